//! The `soothsat` command. It parses the arguments, runs one subcommand, and turns its error, if
//! there is one, into a message and an exit code.
//!
//! The library does the solving. The modules here handle flags, files, output and other processes.

// Each module uses only the modules that are declared above it.
mod error;

mod process;

mod io;

mod flags;

mod commands;

use std::io::Write;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use commands::Command;
use error::Error;
use io::advice::Advice;
use io::output::Output;
use process::allocator;
use soothsat::internal::Printable;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

/// Solves two puzzles from online programming judges.
///
/// The card puzzle ("Damned and Fooled", Jutge P62996): each card means one word. In each reading,
/// a soothsayer draws some cards and says their words in any order. Which card means which word?
/// The readings may leave one way to pair them (Damned!), several (Dazed!) or none (Fooled!).
/// `cards` finds out with a SAT solver.
///
/// The tennis puzzle ("Bruno and Tennis", DMOJ): Bruno answers a lob with a lob, and never lobs
/// otherwise. Given the swings of a rally, `bruno` tells whether the second player can be Bruno.
///
/// `match` is a separate tool, which pairs the names in two noisy tables by statistics.
#[derive(Debug, Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Example:
  printf '2\\nIV 3S -> the king will come\\nIV -> a king\\n' | soothsat cards

Exit codes:
  0  answered, whatever the verdict
  1  stress found a failure, or bench found answers that disagree
  2  bad usage, bad input, or a file that cannot be read or written
  3  gave up: the time limit was reached, the case is too large, or memory ran out"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Escapes the control characters in the arguments that `error` quotes, which clap prints as they
/// are.
fn with_printable_values(mut error: clap::Error) -> clap::Error {
    use ContextKind::{InvalidArg, InvalidSubcommand, InvalidValue};
    for kind in [InvalidArg, InvalidValue, InvalidSubcommand] {
        if let Some(ContextValue::String(typed)) = error.get(kind)
            && let shown = Printable(typed).to_string()
            && shown != *typed
        {
            error.insert(kind, ContextValue::String(shown));
            // clap's tip would quote the raw argument again, so it is removed.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

fn main() -> ExitCode {
    #[cfg(unix)]
    allocator::catch_aborts();
    let mut out = Output::new();
    let mut advice = Advice::default();
    let result = match Cli::try_parse() {
        Ok(cli) => {
            advice = cli.command.advice();
            cli.command.run(Cli::command, &mut out)
        }
        Err(usage) if usage.use_stderr() => with_printable_values(usage).exit(),
        Err(help) => help.print().map_err(Error::from),
    };
    // The answers are flushed before the error is printed. If the flush fails, its error is the one
    // reported, unless it only says that the reader has seen enough.
    let flushed = out.flush().err().map(Error::from);
    let failed_flush = flushed.filter(|error| error.code() != 0);
    match failed_flush.map_or(result, Err) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => advice.report(&error),
    }
}
