//! The subcommands. Each has a module with its arguments and a function `run`.

mod bench;
mod bruno;
mod cards;
mod cnf;
mod generate;
mod matching;
#[cfg(unix)]
mod stress;

use std::io::Write;

use clap::Subcommand;

use crate::error::Error;
use crate::io::advice::Advice;
use crate::io::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    Cards(cards::Args),
    Bruno(bruno::Args),
    #[cfg(unix)]
    Stress(stress::Args),
    Cnf(cnf::Args),
    Gen(generate::Args),
    Bench(bench::Args),
    Match(matching::Args),
    /// Write a script that lets your shell complete soothsat's commands and flags
    #[command(after_help = "\
Examples:
  source <(soothsat completions bash)
  soothsat completions fish > ~/.config/fish/completions/soothsat.fish")]
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Describes which flags an error message may suggest for this command.
    pub fn advice(&self) -> Advice {
        match self {
            Self::Cards(args) => args.advice(),
            Self::Cnf(args) => args.advice(),
            Self::Bench(args) => args.advice(),
            _ => Advice::default(),
        }
    }

    /// Runs the subcommand. `grammar` builds the definition of the whole command line, for
    /// `completions`.
    ///
    /// # Errors
    ///
    /// Returns the error that ends the subcommand, which also decides the exit code.
    pub fn run(self, grammar: fn() -> clap::Command, out: &mut Output) -> Result<(), Error> {
        match self {
            Self::Cards(args) => cards::run(args, out),
            Self::Match(args) => matching::run(&args, out),
            Self::Bruno(args) => bruno::run(&args, out),
            Self::Cnf(args) => cnf::run(&args, out),
            Self::Gen(args) => generate::run(&args, out),
            Self::Bench(args) => bench::run(&args, out),
            #[cfg(unix)]
            Self::Stress(args) => stress::run(&args, out),
            Self::Completions { shell } => {
                // The script goes to a buffer first, because clap_complete panics if a write fails.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut grammar(), "soothsat", &mut script);
                Ok(out.write_all(&script)?)
            }
        }
    }
}
