//! `soothsat bench`: times several ways of solving the same cases, and checks that they agree.
//!
//! - A *contender* is what is timed: one of our engines, an external SAT solver, or a user's
//!   solution.
//! - A *suite* is the set of cases that all contenders get. A *sweep* is a series of suites that
//!   differ in the number of cards or of lies.
//! - A *trial* runs one contender on one suite, and gives one *row* of that suite's table.
//! - The *referee* compares the answers of the trials.

mod contender;
#[cfg(unix)]
mod external;
mod flags;
mod plot;
mod referee;
mod row;
mod suite;
mod table;
mod trial;

use std::cmp::Reverse;
use std::io::Write;
use std::time::Duration;

use contender::{Contender, Kind};
pub use flags::Args;
use indicatif::ProgressBar;
use referee::Referee;
use row::Row;
use suite::Suite;
use trial::Trial;

use crate::error::Error;
use crate::io::output::{self, Output};

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let contenders = contender::all(args)?;
    let check = |path| plot::check(args, path);
    let plot_file = args.plot.as_deref().map(check).transpose()?;
    let suites = suite::all(args)?;
    let cases: usize = suites.iter().map(|suite| suite.cases.len()).sum();
    let progress = output::progress(contenders.len() * cases);
    let mut tables = Vec::new();
    let mut errors = Vec::new();
    let mut written = Ok(());
    for suite in &suites {
        let mut rows = Vec::new();
        let mut referee = Referee::default();
        for contender in &contenders {
            progress.set_message(contender.to_string());
            let end = progress.position() + suite.cases.len() as u64;
            let mut trial = run_trial(contender, suite, args.timeout, &progress)?;
            progress.set_position(end);
            rows.push(Row::new(contender, suite, &trial));
            errors.extend(referee.check(contender, trial.answers()).err());
            errors.extend(trial.error.take());
        }
        row::set_ratios(&mut rows);
        written = written.and(progress.suspend(|| write_rows(args, &rows, out)));
        tables.push(rows);
        // If the output is closed, the remaining suites are worth running only for a plot.
        if written.is_err() && args.plot.is_none() {
            break;
        }
    }
    progress.finish_and_clear();
    if let Some(file) = &plot_file {
        plot::save(args, &tables, file)?;
    }
    written?;
    if !args.json {
        let has_processes = contenders.iter().any(|contender| contender.is_external());
        out.write_all(table::footer(suites[0].cases.len(), has_processes).as_bytes())?;
    }
    out.flush()?;
    report_errors(errors)
}

fn run_trial(
    contender: &Contender,
    suite: &Suite,
    limit: Duration,
    progress: &ProgressBar,
) -> Result<Trial, Error> {
    let solver = contender.solver(suite.tolerance);
    match &contender.kind {
        Kind::Engine(_) => Ok(trial::of_engine(&solver, suite, limit, progress)),
        #[cfg(unix)]
        Kind::Solver(command) => external::solver(command, &solver, suite, limit, progress),
        #[cfg(unix)]
        Kind::Solution(command) => external::solution(command, suite, limit),
        #[cfg(not(unix))]
        _ => Err(Error::Usage(
            "other programs can be timed on Unix only".into(),
        )),
    }
}

fn write_rows(args: &Args, rows: &[Row], out: &mut Output) -> Result<(), Error> {
    if args.json {
        rows.iter().try_for_each(|row| output::json(out, row))?;
    } else {
        writeln!(out, "{}", table::render(rows, args.timeout))?;
    }
    Ok(out.flush()?)
}

/// Prints each distinct error but the last, which it returns. A disagreement is sorted last, so
/// that it sets the exit code.
fn report_errors(mut errors: Vec<Error>) -> Result<(), Error> {
    errors.sort_by_key(|error| (Reverse(error.code()), error.to_string()));
    errors.dedup_by_key(|error| error.to_string());
    let last = errors.pop();
    for error in errors {
        output::tell(format_args!("error: {error}"));
    }
    last.map_or(Ok(()), Err)
}
