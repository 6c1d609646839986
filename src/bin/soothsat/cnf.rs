//! `soothsat cnf`

use std::path::PathBuf;
use std::time::Duration;

use soothsat::cards::{Encoding, Readings, Solver, Stage};

use crate::advice::{self, Advice};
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
    #[command(flatten)]
    tolerance: args::Imperfect,
    /// How the puzzle is written as clauses [default: direct within the judge's sizes, else pruned]
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Write the formula of the second solve, which blocks the first assignment
    #[arg(long)]
    block: bool,
    /// Take names as typed, between spaces, with no fillers
    #[arg(long)]
    literal: bool,
    /// Give up after this long on the search that --block needs with --lies, with exit code 3
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
}

impl Args {
    pub fn advice(&self) -> Advice {
        let best = advice::best_engine(self.tolerance.lies.is_some());
        Advice {
            literal: true,
            allow: true,
            lies: Some("1"),
            tables: None,
            way_out: Some(format!("`soothsat cards --engine {best}` needs no formula")),
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let (case, puzzle) = chosen(args)?;
    let stage = if args.block {
        Stage::Blocked
    } else {
        Stage::First
    };
    let solver = args.encoding.into_iter().fold(
        Solver::new().tolerate(args.tolerance.get()),
        Solver::encoding,
    );
    let solver = args.timeout.into_iter().fold(solver, Solver::timeout);
    let export = solver
        .export(&puzzle, stage)
        .map_err(|source| Error::GaveUp { case, source })?;
    Ok(export.write(out)?)
}

fn chosen(args: &Args) -> Result<(usize, Readings), Error> {
    let input = input::open(args.file.as_deref())?;
    let mut cases = input::cases(
        input,
        args::syntax(false, args.literal),
        args.tolerance.get(),
    );
    let wanted = args.case.unwrap_or(1);
    let mut last = 0;
    while let Some(case) = cases.next().transpose()? {
        last += 1;
        if last == wanted {
            if args.case.is_none() && cases.next().transpose()?.is_some() {
                let message = "the input has several cases; choose one with --case";
                return Err(Error::Usage(message.into()));
            }
            return Ok((wanted, case));
        }
    }
    Err(match last {
        0 => Error::NoCases,
        _ => Error::Usage(format!(
            "the input ends with case {last}, so there is no case {wanted}"
        )),
    })
}
