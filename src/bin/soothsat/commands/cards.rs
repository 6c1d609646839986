//! `soothsat cards`: solves each case of the card puzzle, and writes the answers as text or as JSON.
//!
//! This module turns the flags into a [`Solver`], and [`pipeline`] runs that solver on all cores. The
//! SAT engine itself is in the library, in `src/cards/exact/sat.rs`.

mod text;

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use soothsat::cards::{Engine, Readings, Report, Solver, Tolerance};

use crate::error::Error;
use crate::flags::args::{self, one_of};
use crate::flags::formula::Shape;
use crate::flags::tables::TableArgs;
use crate::io::advice::{self, Advice};
use crate::io::input;
use crate::io::output::{self, Note, Output};
use crate::io::pipeline::{self, Task};
use crate::io::status::Status;

/// Solve the card puzzle: tell whether cards and words can be paired in one way (Damned!), in several (Dazed!) or in none (Fooled!)
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A case is a number, followed by that many readings, one on each line. A reading `CARDS -> words`
lists some cards and the words that they mean, in any order. The filler words a, an, the and will
are ignored.

Examples:
  printf '2\\nIV 3S -> the king will come\\nIV -> a king\\n' | soothsat cards
  soothsat cards cases.txt --explain
  soothsat cards case.txt --plain --trace
  soothsat cards log.txt --literal --allow extra-words --lies any --certain
  soothsat cards --tables examples/badges.csv examples/logins.csv --lies any
  soothsat cards cases.txt --engine backtrack --json")]
pub struct Args {
    /// The file of cases [default: standard input, which `-` also names]
    file: Option<PathBuf>,
    /// Read one case from two tables: each key gives a reading, whose cards are the left names and whose words are the right names
    #[arg(long, num_args = 2, value_names = ["LEFT", "RIGHT"], conflicts_with_all = ["file", "strict", "literal"], action = clap::ArgAction::Set)]
    tables: Vec<PathBuf>,
    #[command(flatten)]
    tolerance: args::Imperfect,
    /// List the pairs on which all solutions agree, even if the case is Dazed
    #[arg(long)]
    certain: bool,
    /// The algorithm to use; auto uses sat within the judge's limits, signature above them, and both backtrack and sat with --lies [default: auto, or sat if a flag changes the formula]
    #[arg(long, value_parser = one_of(Engine::ALL))]
    engine: Option<Engine>,
    #[command(flatten)]
    shape: Shape,
    /// Write to standard error how much work the engine did on each case; this slows SAT down
    #[arg(long)]
    stats: bool,
    /// Show on standard error the steps that the engine took: the formula, the learned clauses and the blocking clause, or the search tree
    #[arg(long)]
    trace: bool,
    /// Explain each verdict, and suggest what to do next
    #[arg(long)]
    explain: bool,
    /// Write one JSON object for each case
    #[arg(long)]
    json: bool,
    /// Reject any input that the judge's problem statement does not allow
    #[arg(long, conflicts_with = "literal")]
    strict: bool,
    /// Take every name exactly as typed, split only at spaces, and drop no filler words
    #[arg(long)]
    literal: bool,
    /// Give up with exit code 3 if a case takes longer than this
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    threads: args::Threads,
    #[command(flatten)]
    columns: TableArgs,
    /// Leave out the keys that only one table has
    #[arg(long, requires = "tables")]
    shared_keys: bool,
}

impl Args {
    /// Makes the solver that the flags describe, but with this `tolerance`.
    fn solver(&self, tolerance: Tolerance) -> Solver {
        let mut solver = self.shape.solver(tolerance);
        if let Some(engine) = self.engine {
            solver = solver.engine(engine);
        }
        let solver = solver.certain(self.certain).trace(self.trace);
        let solver = solver.count_derived(self.stats);
        solver.timeout(self.timeout.unwrap_or(Duration::MAX))
    }

    pub fn advice(&self) -> Advice {
        let best = advice::best_engine(self.tolerance.lies.is_some());
        let is_sat = self.engine.is_none() && self.shape.is_given();
        let is_other = |engine| ![Engine::Auto, best].contains(&engine);
        let could_switch = is_sat || self.engine.is_some_and(is_other);
        Advice {
            tables: true,
            noisy_tables: !self.tables.is_empty() && self.tolerance.lies.is_some(),
            other_engine: could_switch.then(|| match &self.shape.given()[..] {
                [] => format!("use --engine {best}"),
                flags => format!("use --engine {best} in place of {}", flags.join(" and ")),
            }),
            ..Advice::of(&self.solver(Tolerance::new()), "any")
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<(), Error> {
    let solver = args.solver(args.tolerance.get());
    solver.check()?;
    args.threads.start()?;
    if let [left, right] = &args.tables[..] {
        let columns = args.columns.columns()?.shared_keys(args.shared_keys);
        let [left, right] = args.columns.read([left, right])?;
        let joined = left.join(right, &columns)?;
        output::warn(&joined.warnings);
        args.advice().tell(&joined.remedies);
        return pipeline::answer_now(&Solve { args, solver }, 1, joined.readings, out);
    }
    let input = input::open(args.file.as_deref())?;
    pipeline::run(Solve { args, solver }, input, out)
}

/// The task that the pipeline runs on each case.
struct Solve {
    args: Args,
    solver: Solver,
}

impl Solve {
    /// Runs `work` with the solver. During a search for lies, a status line shows its progress.
    fn with_status_line<T>(&self, number: usize, work: impl FnOnce(&Solver) -> T) -> T {
        let lies = self.args.tolerance.lies;
        match lies.and_then(|_| Status::start(Some(number))) {
            Some(status) => work(&self.solver.clone().tell(&status.progress)),
            None => work(&self.solver),
        }
    }

    /// Writes the answer to case `number`, and returns the engine's report.
    fn write(&self, number: usize, case: &Readings, out: &mut impl Write) -> Result<Report, Error> {
        let gave_up = |source| Error::of_engine(number, source);
        if !self.args.explain {
            let report = self
                .with_status_line(number, |solver| solver.report(case))
                .map_err(gave_up)?;
            if self.args.json {
                write_json(number, case, &report, out)?;
            } else {
                text::plain(case, &report, out)?;
            }
            return Ok(report);
        }
        let evidence = self
            .with_status_line(number, |solver| solver.evidence(case))
            .map_err(gave_up)?;
        if self.args.json {
            write_json(number, case, &evidence, out)?;
            return Ok(evidence.report);
        }
        writeln!(out, "{evidence}")?;
        if evidence.repairs().is_some_and(<[usize]>::is_empty) {
            // A trace must not change standard output.
            let untraced = self.solver.clone().trace(false);
            let clash = untraced.tolerate(Tolerance::new().any_lies()).check();
            let instead = clash.err().map(|it| it.settings[0]);
            let instead = instead.map_or(String::new(), |flag| format!(" in place of --{flag}"));
            let advice = "To find the fewest that are, run again with --lies any";
            writeln!(out, "  {advice}{instead}.")?;
        }
        Ok(evidence.report)
    }
}

fn write_json(
    case: usize,
    readings: &Readings,
    answer: impl Serialize,
    out: &mut impl Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a, A> {
        case: usize,
        #[serde(flatten)]
        answer: A,
        /// For tables, this has the key of each reading, so that a reading's number can be traced to its rows.
        #[serde(skip_serializing_if = "Option::is_none")]
        keys: Option<Vec<&'a str>>,
    }
    let keys = readings.iter().map(|reading| reading.key()).collect();
    output::json(out, &Line { case, answer, keys })
}

impl Task for Solve {
    fn cases(&self, input: impl Read) -> impl Iterator<Item = Result<Readings, Error>> {
        let syntax = args::syntax(self.args.strict, self.args.literal);
        input::Cases::new(input, syntax, self.args.tolerance.get(), self.args.advice())
    }

    fn answer(
        &self,
        case: usize,
        readings: Readings,
        out: &mut impl Write,
    ) -> Result<Vec<Note>, Error> {
        let args = &self.args;
        let report = self.write(case, &readings, out)?;
        let skipped = args.shape.is_given()
            && args.engine == Some(Engine::Auto)
            && report.engine != Engine::Sat;
        let warning = || {
            format!(
                "case {case} is beyond the judge's problem, so --engine auto solves it without SAT, and ignores the flags for the formula; use --engine sat to apply them"
            )
        };
        let notes = [
            skipped.then(|| Note::Once(warning())),
            (report.trace.as_ref())
                .map(|trace| Note::Always(format!("Trace of case {case}.\n{trace}"))),
            args.stats.then(|| Note::Always(text::stats(case, &report))),
        ];
        Ok(notes.into_iter().flatten().collect())
    }
}
