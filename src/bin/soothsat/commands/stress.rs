//! `soothsat stress`: finds a small input on which a user's own solution fails.
//!
//! The method is differential testing: the solution runs on generated inputs, and its output is
//! compared with this library's. The command has three steps.
//!
//! 1. [`search`] tries one input after another until the solution fails.
//! 2. [`diagnose`] makes that input smaller, with [`shrink`], and looks for the cause.
//! 3. [`report`] writes the result.
//!
//! The steps are generic over the trait [`Input`], which [`cards`] and [`bruno`] implement. A *run*
//! is one execution of the solution, and a *case* is one card puzzle or one rally.

mod bruno;
mod cards;
mod diagnose;
mod failure;
mod problem;
mod report;
mod runner;
mod search;
mod shrink;

use std::ffi::{OsStr, OsString};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use problem::Input;
use runner::{Runner, Test};
use search::Findings;
use shrink::EarlyStop;
use soothsat::bruno::Swing;

use crate::error::Error;
use crate::flags::args;
use crate::io::input;
use crate::io::output::{self, Output};
use crate::io::output_file::{Content, OutputFile};
use crate::process::program::Program;

/// The most output that one run may write. It is a hundred times the longest correct output for a
/// generated input.
const MAX_STDOUT_MIB: usize = 1;
const DEFAULT_SECONDS: &str = "2";
/// What `--save` writes. An input of either puzzle starts with a count, followed by a reading or a
/// swing.
const FAILING_INPUT: Content = Content {
    flag: "--save",
    name: "a test input",
    is_start: |text| {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_swing = |line: &str| Swing::ALL.iter().any(|swing| swing.to_string() == line);
        lines.next().is_none_or(|line| line.parse::<u64>().is_ok())
            && (lines.next()).is_none_or(|line| line.contains("->") || is_swing(line))
    },
};

/// Test your own solution, and show a small input on which it fails
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Your solution must read standard input and write standard output, as it does for the online judge.
It is run on generated inputs, and the first input on which it fails is made as small as possible.
Exit code 1 means that your solution failed.

Examples:
  soothsat stress cards -- python3 mine.py
  soothsat stress cards --hard -- python3 mine.py
  soothsat stress bruno --save failing.txt -- ./a.out
  soothsat stress bruno --input failing.txt -- ./a.out")]
pub struct Args {
    /// The puzzle that your solution solves
    problem: Problem,
    /// The seed of the generated inputs; give the seed of an earlier test to repeat it [default:
    /// random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases or rallies to try [default: 1000, or 60 with --hard]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    cases: Option<usize>,
    /// Try the largest cases that the judge allows, and those on which a search is slowest
    #[arg(long)]
    hard: bool,
    /// Try only the input in this file, which must be valid for the judge
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "cases", "hard"])]
    input: Option<PathBuf>,
    /// The time limit for one run of your solution, which gets up to 25 card cases or one rally
    #[arg(long, value_name = "SECS", default_value = DEFAULT_SECONDS, value_parser = args::seconds)]
    timeout: Duration,
    /// Count it as a failure if a run uses more memory than this; the judge allows 16 MB for bruno
    #[arg(long, value_name = "MB", value_parser = args::positive)]
    memory: Option<usize>,
    /// Write the failing input to this file; an existing file is replaced only if it is a test
    /// input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The command that runs your solution, with its arguments; it is not passed to a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Problem {
    Cards,
    Bruno,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    match args.problem {
        Problem::Cards => stress::<cards::Batch>(args, out),
        Problem::Bruno => stress::<bruno::Rally>(args, out),
    }
}

fn stress<I: Input>(args: &Args, out: &mut Output) -> Result<(), Error> {
    let seed = args.seed.unwrap_or_else(args::random_seed);
    let cases = args.cases.unwrap_or(if args.hard { 60 } else { 1000 });
    let check =
        |path| OutputFile::check(&FAILING_INPUT, path, args.input.as_deref(), &args.command);
    let save = args.save.as_deref().map(check).transpose()?;
    let read = |path| Test::read(&input::read(path)?);
    let own = args.input.as_deref().map(read).transpose()?;
    let are_generated = own.is_none();
    // The output for a user's own input may be twice as long as that input.
    let extra_mib = own.as_ref().map_or(0, |own| (2 * own.text.len()) >> 20);
    let tests: Box<dyn Iterator<Item = Test<I>>> = match own {
        Some(own) => Box::new([own].into_iter()),
        None if args.hard => Box::new(I::hard(seed).take(cases).map(Test::new)),
        None => Box::new(I::generate(seed, cases).map(Test::new)),
    };
    let runner = Runner {
        program: Program::new(&args.command, MAX_STDOUT_MIB + extra_mib)?.measuring_memory()?,
        limit: args.timeout,
        megabytes: args.memory,
    };
    let progress = output::progress(cases).with_message("searching");
    let mut findings = Findings::default();
    let Some(mut counterexample) = findings.search(tests, are_generated, &runner, &progress)?
    else {
        progress.finish_and_clear();
        let seed = are_generated.then_some(seed);
        let report = report::success::<I>(&findings, seed, args.timeout, args.hard);
        return Ok(write!(out, "{report}")?);
    };
    progress.set_message("shrinking");
    let diagnosis = diagnose::diagnose(&mut counterexample, &runner);
    progress.finish_and_clear();
    // The input is saved before the report is written, so that a closed pipe cannot lose it.
    let saved = save.map_or(Ok(()), |file| file.write(&counterexample.test.text));
    let repeat = repeat(args, seed);
    let report = report::failure(&counterexample, &diagnosis, &findings, args.hard, &repeat);
    // A reader that has closed the pipe does not make the solution right.
    if let Err(error) = write!(out, "{report}")
        && error.kind() != ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }
    saved.and(Err(match diagnosis {
        Err(EarlyStop::Error(error)) => error,
        Err(EarlyStop::OutOfBudget) | Ok(_) => Error::SolutionFailed,
    }))
}

/// The command line that repeats this test.
fn repeat(args: &Args, seed: u64) -> String {
    let problem = format!("{:?}", args.problem).to_lowercase();
    // Quoting fails only on a zero byte, which no argument can contain.
    let quoted = |word: &OsStr| shlex::try_join([&*word.to_string_lossy()]).unwrap_or_default();
    let mut line = format!("soothsat stress {problem}");
    match &args.input {
        Some(path) => line += &format!(" --input {}", quoted(path.as_ref())),
        None => line += &format!(" --seed {seed}"),
    }
    if args.hard {
        line += " --hard";
    }
    if let Some(cases) = args.cases {
        line += &format!(" --cases {cases}");
    }
    if args::seconds(DEFAULT_SECONDS) != Ok(args.timeout) {
        line += &format!(" --timeout {}", args.timeout.as_secs_f64());
    }
    if let Some(megabytes) = args.memory {
        line += &format!(" --memory {megabytes}");
    }
    let words = args.command.iter().map(|word| format!(" {}", quoted(word)));
    line + " --" + &String::from_iter(words)
}
