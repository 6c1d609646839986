//! One engine against all cases and the clock.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;
use soothsat::cards::{
    Encoding, Engine, Readings, Report, SolveError, Solver, Stage, Tolerance, Verdict,
};

/// Passes are repeated for this long, and the best one counts.
const MEASURE_FOR: Duration = Duration::from_millis(300);

#[derive(Debug, Clone, Copy)]
pub struct Contender {
    pub engine: Engine,
    pub encoding: Option<Encoding>,
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.engine)?;
        self.encoding
            .map_or(Ok(()), |encoding| write!(f, " {encoding}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Done,
    TimedOut,
    TooLarge,
}

/// How an engine did. Programs rely on these keys. The figures are means over all cases, so an
/// engine that did not finish has none.
#[derive(Debug, Serialize)]
pub struct Row {
    pub engine: String,
    pub encoding: Option<String>,
    pub status: Status,
    pub cases: usize,
    pub answered: usize,
    pub seconds_per_case: Option<f64>,
    pub ratio: Option<f64>,
    pub variables: Option<f64>,
    pub clauses: Option<f64>,
    pub nodes: Option<f64>,
}

/// The row, still without its ratio, and the verdicts that the engine reached.
pub fn run(
    contender: Contender,
    puzzles: &[Readings],
    tolerance: Tolerance,
    limit: Duration,
    progress: &ProgressBar,
) -> (Row, Vec<Verdict>) {
    let encoding = contender.encoding.unwrap_or_default();
    let solver = Solver::new()
        .engine(contender.engine)
        .encoding(encoding)
        .tolerate(tolerance);
    let start = Instant::now();
    let mut reports = Vec::new();
    let outcome: Result<(), SolveError> = puzzles.iter().try_for_each(|puzzle| {
        let left = limit.saturating_sub(start.elapsed());
        reports.push(solver.clone().timeout(left).infer(puzzle)?);
        progress.inc(1);
        Ok(())
    });
    let first_pass = start.elapsed();
    progress.inc((puzzles.len() - reports.len()) as u64);

    let status = match outcome {
        Ok(()) => Status::Done,
        Err(error) if error.is_time_out() => Status::TimedOut,
        Err(_) => Status::TooLarge,
    };
    let (done, cases) = (status == Status::Done, puzzles.len() as f64);
    let mean = |figure: fn(&Report) -> Option<u64>| {
        let total: Option<u64> = reports.iter().map(figure).sum();
        total.filter(|_| done).map(|total| total as f64 / cases)
    };
    let best = done.then(|| best_pass(&solver, puzzles, first_pass, limit));
    let row = Row {
        engine: contender.engine.to_string(),
        encoding: contender.encoding.map(|encoding| encoding.to_string()),
        status,
        cases: puzzles.len(),
        answered: reports.len(),
        seconds_per_case: best.map(|best| best.as_secs_f64() / cases),
        ratio: None,
        variables: mean(|report| report.formula.map(|size| size.variables)),
        clauses: mean(|report| report.formula.map(|size| size.clauses))
            .and_then(|_| exported_clauses(&solver, puzzles))
            .map(|total| total as f64 / cases),
        nodes: mean(|report| report.nodes),
    };
    (
        row,
        reports.into_iter().map(|report| report.verdict).collect(),
    )
}

/// As in the DIMACS headers, which count what the first solve assumes.
fn exported_clauses(solver: &Solver, puzzles: &[Readings]) -> Option<u64> {
    let clauses =
        |puzzle: &Readings| Some(solver.export(puzzle, Stage::First).ok()?.size().clauses);
    puzzles.iter().map(clauses).sum()
}

/// A time limit slows SAT down, so the passes that count run without one: the first pass showed
/// that they end. It stands itself only if another would not fit in the limit.
fn best_pass(solver: &Solver, puzzles: &[Readings], first: Duration, limit: Duration) -> Duration {
    let (start, mut best) = (Instant::now(), first);
    while start.elapsed() < MEASURE_FOR && first + start.elapsed() + best < limit {
        let pass = Instant::now();
        for puzzle in puzzles {
            drop(black_box(solver.infer(puzzle)));
        }
        best = best.min(pass.elapsed());
    }
    best
}

pub fn set_ratios(rows: &mut [Row]) {
    let times = rows.iter().filter_map(|row| row.seconds_per_case);
    let fastest = times.fold(f64::INFINITY, f64::min);
    for row in rows {
        row.ratio = row.seconds_per_case.map(|seconds| seconds / fastest);
    }
}
