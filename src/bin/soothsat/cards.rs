//! `soothsat cards`

use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use soothsat::cards::{self, Encoding, Engine, Puzzle, Readings, Reason, Solver, VerdictKind};

use crate::args::{self, one_of};
use crate::error::Error;
use crate::output::{self, Note, Output};
use crate::pipeline::{self, Task};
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
    /// How SAT writes the puzzle as clauses; implies --engine sat [default: direct within the judge's sizes, else pruned]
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
    #[command(flatten)]
    threads: args::Threads,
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
        let solver = self
            .encoding
            .into_iter()
            .fold(Solver::new().engine(engine), Solver::encoding);
        match self.timeout {
            Some(limit) => solver.timeout(limit),
            None => solver,
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Error> {
    let input = input::open(args.file.as_deref())?;
    args.threads.start()?;
    let solver = args.solver();
    pipeline::run(Solve { args, solver }, input, out)
}

struct Solve {
    args: Args,
    solver: Solver,
}

impl Task for Solve {
    fn cases(&self, input: impl Read) -> impl Iterator<Item = Result<Readings, Error>> {
        let syntax = args::syntax(self.args.strict, self.args.literal);
        input::cases(input, syntax).map(|next| Ok(next?.1.into()))
    }

    fn answer(
        &self,
        case: usize,
        readings: Readings,
        out: &mut impl Write,
    ) -> Result<Vec<Note>, Error> {
        let (args, puzzle) = (&self.args, Puzzle::try_from(readings)?);
        let report =
            (self.solver.report(&puzzle)).map_err(|source| Error::GaveUp { case, source })?;
        let explanation = args.explain.then(|| cards::explain(&puzzle));
        if let Some(explanation) = &explanation {
            // The reasons come from the groups. They are shown only under the engine's own verdict.
            let agree = match (explanation.reason(), &report.verdict) {
                (Reason::Damned { assignment, .. }, cards::Verdict::Damned(found)) => {
                    assignment == found
                }
                (Reason::Dazed { .. }, verdict) => verdict.kind() == VerdictKind::Dazed,
                (Reason::Fooled { .. }, verdict) => verdict.kind() == VerdictKind::Fooled,
                _ => false,
            };
            if !agree {
                let engines = [report.engine.to_string(), "the explanation".into()];
                return Err(Error::Disagreement { case, engines });
            }
        }
        if args.json {
            output::json(out, &json::Case::new(case, &report, explanation.as_ref()))?;
        } else if let Some(explanation) = explanation {
            writeln!(out, "{explanation}")?;
        } else {
            writeln!(out, "{}", report.verdict)?;
        }
        let skipped = args.encoding.is_some()
            && args.engine == Some(Engine::Auto)
            && report.engine != Engine::Sat;
        let warning = || {
            format!(
                "case {case} is above the judge's sizes, where auto uses no SAT and no --encoding; --engine sat would"
            )
        };
        Ok(Vec::from_iter(
            skipped.then(|| Note::Once("no SAT", warning())),
        ))
    }
}
