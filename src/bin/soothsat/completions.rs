//! `soothsat completions`

use std::io::Write;

use clap::Command;
use clap_complete::Shell;

use crate::error::Error;
use crate::output::Output;

/// Write a script that makes your shell complete our commands and flags
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  source <(soothsat completions bash)
  soothsat completions fish > ~/.config/fish/completions/soothsat.fish")]
pub struct Args {
    /// Your shell
    shell: Shell,
}

pub fn run(args: &Args, mut command: Command, out: &mut Output) -> Result<(), Error> {
    // Not straight to the output: clap_complete panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "soothsat", &mut script);
    Ok(out.write_all(&script)?)
}
