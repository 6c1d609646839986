//! One row of a benchmark's table: the result of one contender on one suite.

use serde::Serialize;

use super::contender::{Contender, Kind};
use super::suite::Suite;
use super::trial::{Solved, Status, Trial};

/// The fields are the documented keys of `bench --json`. A contender has means only if it solved all
/// cases.
#[derive(Debug, Serialize)]
pub struct Row {
    #[serde(skip)]
    pub name: String,
    /// The name of the engine, or the command of an external program.
    engine: String,
    encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amo: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    plain: bool,
    /// For an external program, either "solver" or "solution".
    #[serde(skip_serializing_if = "Option::is_none")]
    process: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lies: Option<usize>,
    /// The reason why a case was not solved: a failure if there was one, and otherwise the first.
    pub status: Status,
    /// How many cases ended with that status.
    #[serde(skip)]
    pub stopped: usize,
    #[serde(skip)]
    pub tried: usize,
    pub cases: usize,
    pub answered: usize,
    /// The time of each case that was solved. For a solution, each is the mean.
    pub seconds: Vec<Option<f64>>,
    pub seconds_per_case: Option<f64>,
    pub ratio: Option<f64>,
    pub variables: Option<f64>,
    pub clauses: Option<f64>,
    pub nodes: Option<f64>,
}

impl Row {
    /// Makes a row whose ratio is left for [`set_ratios`] to fill in.
    pub fn new(contender: &Contender, suite: &Suite, trial: &Trial) -> Self {
        let Contender { kind, shape } = contender;
        let cases = suite.cases.len();
        let solved = |case: usize| trial.cases.get(case)?.as_ref().ok();
        let mean = |figure: fn(&Solved) -> Option<f64>| {
            let total: Option<f64> = (0..cases).map(|case| figure(solved(case)?)).sum();
            Some(total? / cases as f64)
        };
        let stops = trial.cases.iter().filter_map(|case| case.as_ref().err());
        let status = stops.clone().min_by_key(|&&it| it != Status::Failed);
        let status = status.copied().unwrap_or(Status::Done);
        Self {
            name: contender.to_string(),
            engine: kind.to_string(),
            encoding: shape.encoding.map(|encoding| encoding.to_string()),
            amo: shape.amo.map(|amo| amo.to_string()),
            order: shape.no_order.then_some(false),
            plain: shape.plain,
            process: match kind {
                Kind::Engine(_) => None,
                Kind::Solver(_) => Some("solver"),
                Kind::Solution(_) => Some("solution"),
            },
            cards: suite.cards,
            lies: suite.lies,
            status,
            tried: trial.cases.len(),
            stopped: stops.filter(|&&it| it == status).count(),
            cases,
            answered: (0..cases).filter_map(solved).count(),
            seconds: (0..cases)
                .map(|case| Some(solved(case)?.time.as_secs_f64()))
                .collect(),
            seconds_per_case: mean(|it| Some(it.time.as_secs_f64())),
            ratio: None,
            variables: mean(|it| Some(it.formula?.variables as f64)),
            clauses: mean(|it| Some(it.formula?.clauses as f64)),
            nodes: mean(|it| Some(it.nodes? as f64)),
        }
    }

    /// Whether the row is that of a solution, which is timed only on all cases together.
    pub fn is_solution(&self) -> bool {
        self.process == Some("solution")
    }

    /// Returns the times of the solved cases, in rising order.
    pub fn sorted_seconds(&self) -> Vec<f64> {
        let mut seconds = Vec::from_iter(self.seconds.iter().flatten().copied());
        seconds.sort_by(f64::total_cmp);
        seconds
    }
}

/// Sets the ratio of each row's time to the time of the fastest row.
pub fn set_ratios(rows: &mut [Row]) {
    let times = rows.iter().filter_map(|row| row.seconds_per_case);
    let fastest = times.fold(f64::INFINITY, f64::min);
    for row in rows {
        row.ratio = row.seconds_per_case.map(|seconds| seconds / fastest);
    }
}
