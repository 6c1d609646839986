//! `soothsat bench`

mod contender;
#[cfg(unix)]
mod outside;
mod plot;
mod referee;
mod row;
mod suite;
mod table;
mod trial;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use soothsat::cards::{Amo, Encoding, Engine, Family, Rule};

use crate::advice::Advice;
use crate::args::{self, one_of};
use crate::error::Error;
use crate::output::{self, Output};
use referee::Referee;
use row::Row;

/// Time engines, encodings, other SAT solvers and your own solution on the same cases
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Each row is checked against the others, and exit code 1 means that two disagree.
The engines are timed without reading the input. A solver or a solution is timed as a process.

Examples:
  soothsat bench
  soothsat bench cases.txt --amo pairwise --amo ladder
  soothsat bench --solver 'cadical -q' -- python3 mine.py
  soothsat bench --family pigeonhole --cards 10,20,30 --timeout 2 --plot pigeonhole.svg")]
pub struct Args {
    /// The cases, or `-` for standard input [default: 1,000 generated judge cases, or 3 of another family]
    #[arg(conflicts_with_all = ["seed", "family", "cards", "plot"])]
    file: Option<PathBuf>,
    /// Take names as typed, between spaces, with no fillers
    #[arg(long, requires = "file")]
    literal: bool,
    /// The kind of case to generate [default: judge]
    #[arg(long, value_parser = one_of(Family::ALL))]
    family: Option<Family>,
    /// Distinct cards in a generated case; several numbers make a sweep
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', value_parser = args::positive)]
    cards: Vec<usize>,
    /// The seed of the generated cases [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Let a reading have words that no card explains, or cards that no word does
    #[arg(long, value_name = "RULE", value_parser = args::rule())]
    allow: Option<Rule>,
    /// Let up to K readings be false, or `any` number; several numbers make a sweep
    #[arg(long, value_name = "K", value_delimiter = ',', value_parser = args::lies)]
    lies: Vec<usize>,
    /// Time this engine; may be repeated [default: sat, backtrack and signature]
    #[arg(long, value_name = "NAME", value_parser = one_of(Engine::ALL))]
    engine: Vec<Engine>,
    /// Time SAT with this encoding; may be repeated [default: both]
    #[arg(long, value_name = "NAME", value_parser = one_of(Encoding::ALL))]
    encoding: Vec<Encoding>,
    /// Time SAT with this way to write "at most one"; may be repeated
    #[arg(long, value_name = "NAME", value_parser = one_of(Amo::ALL))]
    amo: Vec<Amo>,
    /// Time the pruned encoding without its symmetry breaking
    #[arg(long, conflicts_with_all = ["allow", "lies"])]
    no_order: bool,
    /// Also time this SAT solver, which reads on standard input what `cnf` writes; may be repeated
    #[arg(long, value_name = "COMMAND")]
    solver: Vec<String>,
    /// The time that each row has for all its cases
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = args::seconds)]
    timeout: Duration,
    /// Draw the sweep in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write one JSON object a row
    #[arg(long)]
    json: bool,
    /// Also time your own solution, in one run on all cases; no shell is involved
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn advice(&self) -> Advice {
        let could_lie = !self.no_order && !self.engine.contains(&Engine::Signature);
        Advice {
            literal: true,
            allow: !self.no_order,
            lies: could_lie.then_some("any"),
            ..Advice::default()
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let contenders = contender::all(args)?;
    if let Some(path) = &args.plot {
        plot::check(args, path)?;
    }
    let suites = suite::all(args)?;
    let cases: usize = suites.iter().map(|suite| suite.cases.len()).sum();
    let progress = output::progress(contenders.len() * cases);
    let (mut tables, mut errors, mut written) = (Vec::new(), Vec::new(), Ok(()));
    for suite in &suites {
        let (mut rows, mut referee) = (Vec::new(), Referee::default());
        for contender in &contenders {
            progress.set_message(contender.to_string());
            let end = progress.position() + suite.cases.len() as u64;
            let mut trial = trial::run(contender, suite, args.timeout, &progress)?;
            progress.set_position(end);
            rows.push(Row::new(contender, suite, &trial));
            errors.extend(referee.check(contender, trial.answers).err());
            errors.extend(trial.error.take());
        }
        row::set_ratios(&mut rows);
        written = written.and(progress.suspend(|| write(args, &rows, out)));
        tables.push(rows);
        // With nobody reading, only a plot is worth going on for.
        if written.is_err() && args.plot.is_none() {
            break;
        }
    }
    progress.finish_and_clear();
    if let Some(path) = &args.plot {
        plot::save(args, &tables, path)?;
    }
    written?;
    if !args.json {
        let has_processes = contenders.iter().any(|contender| contender.is_outside());
        write!(
            out,
            "{}",
            table::footer(suites[0].cases.len(), has_processes)
        )?;
    }
    out.flush()?;
    fail(errors)
}

fn write(args: &Args, rows: &[Row], out: &mut Output) -> Result<(), Error> {
    match args.json {
        true => rows.iter().try_for_each(|row| output::json(out, row))?,
        false => writeln!(out, "{}", table::render(rows))?,
    }
    Ok(out.flush()?)
}

/// Tells each error once. A disagreement goes last, and so sets the exit code.
fn fail(mut errors: Vec<Error>) -> Result<(), Error> {
    errors.sort_by_key(|error| (Reverse(error.code()), error.to_string()));
    errors.dedup_by_key(|error| error.to_string());
    let last = errors.pop();
    for error in errors {
        output::tell(format_args!("error: {error}"));
    }
    last.map_or(Ok(()), Err)
}
