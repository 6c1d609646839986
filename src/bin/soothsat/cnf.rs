//! `soothsat cnf`

use std::path::PathBuf;

use soothsat::cards::{Encoding, Puzzle, Solver, Stage};

use crate::args::{self, one_of};
use crate::error::Error;
use crate::input;
use crate::output::Output;

/// Write one case of the card puzzle as DIMACS, for any SAT solver
#[derive(Debug, clap::Args)]
#[command(after_help = "\
The formula is satisfiable unless the case is Fooled. With --block, only if it is Dazed.

Examples:
  printf '1\\nI II -> one two\\n' | soothsat cnf
  soothsat cnf cases.txt --case 3 --block | cadical")]
pub struct Args {
    /// The cases; standard input if absent or `-`
    file: Option<PathBuf>,
    /// Which case, from 1; needed if there are several
    #[arg(long, value_name = "K", value_parser = args::positive)]
    case: Option<usize>,
    /// How the puzzle is written as clauses [default: direct within the judge's sizes, else pruned]
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Write the formula of the second solve, which blocks the first assignment
    #[arg(long)]
    block: bool,
    /// Take names as typed, between spaces, with no fillers
    #[arg(long)]
    literal: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let (case, puzzle) = chosen(args)?;
    let stage = if args.block {
        Stage::Blocked
    } else {
        Stage::First
    };
    let solver = args
        .encoding
        .into_iter()
        .fold(Solver::new(), Solver::encoding);
    let export = solver
        .export(&puzzle, stage)
        .map_err(|source| Error::GaveUp { case, source })?;
    Ok(export.write(out)?)
}

fn chosen(args: &Args) -> Result<(usize, Puzzle), Error> {
    let input = input::open(args.file.as_deref())?;
    let mut cases = input::cases(input, args::syntax(false, args.literal));
    let wanted = args.case.unwrap_or(1);
    let mut last = 0;
    while let Some((case, puzzle)) = cases.next().transpose()? {
        if case == wanted {
            if args.case.is_none() && cases.next().transpose()?.is_some() {
                let message = "the input has several cases; choose one with --case";
                return Err(Error::Usage(message.into()));
            }
            return Ok((case, puzzle));
        }
        last = case;
    }
    Err(match last {
        0 => Error::NoCases,
        _ => Error::Usage(format!(
            "the input ends with case {last}; choose a --case up to that"
        )),
    })
}
