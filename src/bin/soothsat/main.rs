//! The `soothsat` command: arguments in, one subcommand run, an exit code out.

mod advice;
mod allocator;
mod args;
mod bench;
mod bruno;
mod cards;
mod cnf;
mod completions;
mod error;
mod formula;
mod generate;
mod input;
mod json;
mod matching;
mod output;
mod pipeline;
#[cfg(unix)]
mod program;
#[cfg(unix)]
mod stress;
mod tables;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use advice::Advice;
use error::Error;
use output::Output;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

/// Recovers a one-to-one mapping from unordered co-occurrences, by logic or by likelihood. Solves
/// the judge problems "Damned and Fooled" (Jutge P62996) and "Bruno and Tennis" (DMOJ)
#[derive(Debug, Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Example:
  printf '2\\nIV 3S -> the king will come\\nIV -> a king\\n' | soothsat cards

Exit codes:
  0  answered, whatever the verdict
  1  stress found a failure, or bench a disagreement
  2  bad usage, bad input, or a file that cannot be read or written
  3  gave up: time limit, formula too large, or out of memory"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Cards(cards::Args),
    Match(matching::Args),
    Bruno(bruno::Args),
    Cnf(cnf::Args),
    Gen(generate::Args),
    Bench(bench::Args),
    #[cfg(unix)]
    Stress(stress::Args),
    Completions(completions::Args),
}

impl Command {
    fn advice(&self) -> Advice {
        match self {
            Self::Cards(args) => args.advice(),
            Self::Cnf(args) => args.advice(),
            Self::Bench(args) => args.advice(),
            _ => Advice::default(),
        }
    }
}

fn main() -> ExitCode {
    let mut out = Output::new();
    let mut advice = Advice::default();
    let result = match Cli::try_parse() {
        Ok(cli) => {
            advice = cli.command.advice();
            run(cli.command, &mut out)
        }
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map_err(Error::from),
    };
    // The answers go out before the error that ended them. If they cannot, that is the error.
    match out.flush().map_err(Error::from).and(result) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.report(&advice),
    }
}

fn run(command: Command, out: &mut Output) -> Result<(), Error> {
    match command {
        Command::Cards(args) => cards::run(args, out),
        Command::Match(args) => matching::run(&args, out),
        Command::Bruno(args) => bruno::run(&args, out),
        Command::Cnf(args) => cnf::run(&args, out),
        Command::Gen(args) => generate::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
        #[cfg(unix)]
        Command::Stress(args) => stress::run(&args, out),
        Command::Completions(args) => completions::run(&args, Cli::command(), out),
    }
}
