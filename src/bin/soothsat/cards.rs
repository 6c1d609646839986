//! `soothsat cards`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use soothsat::cards::{self, Encoding, Engine, Solver};

use crate::args::{self, one_of};
use crate::error::Error;
use crate::output::{self, Output};
use crate::{input, json};

/// Find which card means which word: Damned! (one way), Dazed! (several) or Fooled! (none)
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A case is a count, then that many readings `CARDS -> words`, one a line.

Examples:
  printf '2\\nIV 3S -> the king will come\\nIV -> a king\\n' | soothsat cards
  soothsat cards cases.txt --explain
  soothsat cards cases.txt --engine backtrack --json")]
pub struct Args {
    /// The cases; standard input if absent or `-`
    file: Option<PathBuf>,
    /// How to solve; auto is SAT within the judge's sizes and signature above them [default: auto]
    #[arg(long, value_parser = one_of(Engine::ALL))]
    engine: Option<Engine>,
    /// How SAT writes the puzzle as clauses; implies --engine sat [default: pruned]
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Say why, and what to do next
    #[arg(long)]
    explain: bool,
    /// Write one JSON object a case
    #[arg(long)]
    json: bool,
    /// Reject all that the judge's statement rules out
    #[arg(long, conflicts_with = "literal")]
    strict: bool,
    /// Take names as typed, between spaces, with no fillers
    #[arg(long)]
    literal: bool,
    /// Give up on a case after this long, with exit code 3
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
}

impl Args {
    fn solver(&self) -> Solver {
        let engine = match (self.engine, self.encoding) {
            (None, None) => Engine::Auto,
            (None, Some(_)) => Engine::Sat,
            (Some(engine @ (Engine::Backtrack | Engine::Signature)), Some(_)) => {
                output::tell(format_args!(
                    "warning: --engine {engine} uses no --encoding"
                ));
                engine
            }
            (Some(engine), _) => engine,
        };
        let encoding = self.encoding.unwrap_or_default();
        let solver = Solver::new().engine(engine).encoding(encoding);
        match self.timeout {
            Some(limit) => solver.timeout(limit),
            None => solver,
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let solver = args.solver();
    let input = input::open(args.file.as_deref(), out)?;
    for next in input::cases(input, args::syntax(args.strict, args.literal)) {
        let (case, puzzle) = next?;
        let report = (solver.report(&puzzle)).map_err(|source| Error::GaveUp { case, source })?;
        let explanation = args.explain.then(|| cards::explain(&puzzle));
        if args.json {
            out.json(&json::Case::new(case, &report, explanation.as_ref()))?;
        } else if let Some(explanation) = explanation {
            writeln!(out, "{explanation}")?;
        } else {
            writeln!(out, "{}", report.verdict)?;
        }
    }
    Ok(())
}
