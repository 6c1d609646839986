//! The result of a trial, which is one contender's run on one suite, and the timing of our own
//! engines.

use std::hint::black_box;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;
use soothsat::cards::{FormulaSize, SolveError, Solver};

use super::referee::Answer;
use super::suite::Suite;
use crate::error::Error;

/// An engine solves the suite again and again for this long, and the best time for each case counts.
const MEASURE_FOR: Duration = Duration::from_millis(300);

/// How a case or a whole trial ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Done,
    TimedOut,
    /// The formula would exceed the limit on its size.
    TooLarge,
    /// The engine reached a size limit other than that of a formula.
    #[serde(rename = "too-large")]
    TooDense,
    /// An external solver stopped at one of its own limits.
    GaveUp,
    /// An external program could not be run, or gave no usable answer.
    Failed,
}

impl Status {
    pub fn of(error: &SolveError) -> Self {
        match error {
            SolveError::Unfinished { cause, .. } => Self::of(cause),
            SolveError::TimedOut(_) => Self::TimedOut,
            SolveError::TooLarge(_) => Self::TooLarge,
            _ => Self::TooDense,
        }
    }
}

/// What a contender did on a case that it solved.
#[derive(Debug)]
pub struct Solved {
    pub answer: Answer,
    pub time: Duration,
    pub formula: Option<FormulaSize>,
    pub nodes: Option<u64>,
}

/// What a contender did on a suite.
#[derive(Debug, Default)]
pub struct Trial {
    /// The result of each case. The list ends early if an external program failed, or if a solution
    /// was stopped.
    pub cases: Vec<Result<Solved, Status>>,
    /// The reason for the status [`Status::Failed`].
    pub error: Option<Error>,
}

impl Trial {
    /// Returns the answer to each case that has been tried.
    pub fn answers(&self) -> impl Iterator<Item = Option<&Answer>> {
        self.cases
            .iter()
            .map(|case| Some(&case.as_ref().ok()?.answer))
    }
}

/// Times one of our engines, which has `limit` for each case.
pub fn of_engine(solver: &Solver, suite: &Suite, limit: Duration, progress: &ProgressBar) -> Trial {
    let limited = solver.clone().timeout(limit);
    let solve = |case| {
        let start = Instant::now();
        let (report, time) = (limited.report(case), start.elapsed());
        progress.inc(1);
        let report = report.map_err(|error| Status::of(&error))?;
        let solved = Solved {
            answer: Answer::of(&report),
            time,
            formula: report.formula,
            nodes: report.nodes,
        };
        (time <= limit).then_some(solved).ok_or(Status::TimedOut)
    };
    let mut cases = Vec::from_iter(suite.cases.iter().map(solve));
    // A time limit slows SAT down, so further rounds run without one. That is safe for the cases that
    // have been seen to end.
    let start = Instant::now();
    while start.elapsed() < MEASURE_FOR && cases.iter().any(Result::is_ok) {
        for (case, result) in suite.cases.iter().zip(&mut cases) {
            if let Ok(solved) = result {
                let start = Instant::now();
                drop(black_box(solver.report(case)));
                solved.time = solved.time.min(start.elapsed());
            }
        }
    }
    Trial { cases, error: None }
}
