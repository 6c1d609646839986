//! `soothsat stress`: search for an input on which a solution fails, shrink it, and show it.

mod bruno;
mod cards;
mod failure;
mod report;
mod shrink;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use crate::args;
use crate::error::Error;
use crate::output::{self, Output};
use crate::program::Program;
use failure::Failure;
use shrink::Stop;

/// A hundred times the longest right answer.
const MAX_STDOUT_MIB: usize = 1;
const DEFAULT_CASES: usize = 1000;
const DEFAULT_SECONDS: &str = "2";

/// Find the smallest input on which your own solution is wrong
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Your solution reads standard input and writes standard output, as it does for the judge.
Exit code 1 means that it failed.

Examples:
  soothsat stress cards -- python3 mine.py
  soothsat stress bruno --save failing.txt -- ./a.out")]
pub struct Args {
    /// The problem that it solves
    problem: Problem,
    /// Repeats an earlier run [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases or rallies to try
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES, value_parser = args::positive)]
    cases: usize,
    /// The time for one run, which holds up to 25 cases of cards or one rally
    #[arg(long, value_name = "SECS", default_value = DEFAULT_SECONDS, value_parser = args::seconds)]
    timeout: Duration,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Your solution and its arguments; no shell is involved
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Problem {
    Cards,
    Bruno,
}

/// What one run of a solution reads.
trait Input: Sized + 'static {
    /// The ways to shrink an input, from coarse to fine. They may propose what the judge forbids.
    const PASSES: &[fn(&Self) -> Vec<Self>];

    /// Inputs with `cases` cases in all, small ones first.
    fn search(seed: u64, cases: usize) -> impl Iterator<Item = Self>;

    fn text(&self) -> String;

    /// The right output, or `None` if the judge would not allow this input.
    fn expected(&self) -> Option<String>;

    fn explanation(&self) -> String;
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    match args.problem {
        Problem::Cards => stress::<cards::Batch>(args, out),
        Problem::Bruno => stress::<bruno::Rally>(args, out),
    }
}

fn stress<I: Input>(args: &Args, out: &mut Output) -> Result<(), Error> {
    let seed = args.seed.unwrap_or_else(args::random_seed);
    let program = Program::new(&args.command, MAX_STDOUT_MIB)?;
    let progress = output::progress(args.cases).with_message("searching");
    let mut passed: BTreeMap<String, usize> = BTreeMap::new();
    for input in I::search(seed, args.cases) {
        let expected = input
            .expected()
            .expect("the generators keep to the judge's limits");
        let run = program.run(input.text().as_bytes(), args.timeout)?;
        if let Some(failure) = Failure::of(run, &expected) {
            progress.set_message("shrinking");
            let shrunk = shrink::shrink(input, failure, &program, args.timeout);
            progress.finish_and_clear();
            // Saved first, so that a closed pipe cannot lose it.
            let saved = save(args, &shrunk.input.text());
            write!(out, "{}", report::failure(&shrunk, &repeat(args, seed)))?;
            return saved.and(Err(match shrunk.stop {
                Some(Stop::Error(error)) => error,
                Some(Stop::OutOfBudget) | None => Error::SolutionFailed,
            }));
        }
        for verdict in expected.lines().filter(|line| !line.contains("->")) {
            *passed
                .entry(verdict.trim_end_matches('!').into())
                .or_default() += 1;
            progress.inc(1);
        }
    }
    progress.finish_and_clear();
    let counts = Vec::from_iter(
        passed
            .iter()
            .map(|(verdict, count)| format!("{count} {verdict}")),
    );
    writeln!(
        out,
        "All {} passed, with seed {seed}: {}.",
        args.cases,
        counts.join(", ")
    )?;
    Ok(())
}

/// Far enough apart that neighbouring seeds share no cases.
fn case_seed(seed: u64, index: usize) -> u64 {
    seed.rotate_left(32).wrapping_add(index as u64)
}

fn save(args: &Args, text: &str) -> Result<(), Error> {
    let Some(path) = &args.save else {
        return Ok(());
    };
    fs::write(path, text).map_err(|source| Error::file("write", path, source))
}

/// The command line that makes this run again.
fn repeat(args: &Args, seed: u64) -> String {
    let problem = format!("{:?}", args.problem).to_lowercase();
    let mut line = format!("soothsat stress {problem} --seed {seed}");
    if args.cases != DEFAULT_CASES {
        line += &format!(" --cases {}", args.cases);
    }
    if args::seconds(DEFAULT_SECONDS) != Ok(args.timeout) {
        line += &format!(" --timeout {}", args.timeout.as_secs_f64());
    }
    line += " --";
    for word in args.command.iter().map(|word| word.to_string_lossy()) {
        line += " ";
        // Only a zero byte cannot be quoted, and no argument holds one.
        line += &shlex::try_quote(&word).unwrap_or_default();
    }
    line
}
