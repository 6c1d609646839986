//! Times the contenders that run as separate processes: a SAT solver, and a user's solution.
//!
//! A solution reads all cases in one run. A SAT solver is run once for each formula, and the
//! verdict follows from its answers as it does in our own engine: solve, block the assignment, and
//! solve again.

use std::ffi::OsString;
use std::time::Duration;

use indicatif::ProgressBar;
use soothsat::cards::{DecodeError, FormulaSize, Readings, Solver, Stage, Tolerance, VerdictKind};
use soothsat::internal::Printable;

use super::contender::Kind;
use super::referee::Answer;
use super::suite::Suite;
use super::trial::{Solved, Status, Trial};
use crate::error::Error;
use crate::process::program::{End, Program, Run};

const MAX_STDOUT_MIB: usize = 256;
/// The exit codes of a SAT solver that has answered. Besides 0, these are 10 for satisfiable, 20
/// for unsatisfiable, and clasp's 30 for a model that is known to be the only one.
const ANSWER_CODES: [i32; 4] = [0, 10, 20, 30];
/// The exit code of CryptoMiniSat when it reaches one of its own limits.
const GAVE_UP_CODE: i32 = 15;

/// The reason why a case was not solved.
enum EarlyStop {
    GaveUp(Status),
    /// The program crashed, or its output is no answer. The text says which.
    Unusable(String),
    Error(Error),
}

impl From<Error> for EarlyStop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// Times the SAT solver `command` on the formulas that `encoder` writes. It has `limit` for all formulas
/// of a case, and the time to write them is not counted.
///
/// # Errors
///
/// Fails if a signal stops this process, or if a temporary file cannot be written. A failure of the
/// solver is recorded in the trial instead.
pub fn solver(
    command: &[OsString],
    encoder: &Solver,
    suite: &Suite,
    limit: Duration,
    progress: &ProgressBar,
) -> Result<Trial, Error> {
    let mut session = SolverSession {
        program: Program::new(command, MAX_STDOUT_MIB)?,
        encoder,
        limit,
        time: Duration::ZERO,
        size: FormulaSize::default(),
    };
    let mut trial = Trial::default();
    for case in &suite.cases {
        session.time = Duration::ZERO;
        match session.answer(case, suite) {
            Ok(answer) => trial.cases.push(Ok(Solved {
                answer,
                time: session.time,
                formula: Some(session.size),
                nodes: None,
            })),
            Err(stop) => record(&mut trial, command, stop)?,
        }
        if trial.error.is_some() {
            break;
        }
        progress.inc(1);
    }
    Ok(trial)
}

/// The state of a SAT solver's trial, which spans many runs of the solver.
struct SolverSession<'a> {
    program: Program<'a>,
    encoder: &'a Solver,
    limit: Duration,
    /// How long the solver has run on the present case.
    time: Duration,
    /// The size of the latest formula without a blocking clause.
    size: FormulaSize,
}

impl SolverSession<'_> {
    fn answer(&mut self, case: &Readings, suite: &Suite) -> Result<Answer, EarlyStop> {
        let mut lies = None;
        let has_model = if let Some(most) = suite.most_lies {
            lies = self.fewest_lies(case, suite.tolerance, most.min(case.iter().len() - 1))?;
            lies.is_some()
        } else {
            self.solve(case, suite.tolerance, Stage::First)?
        };
        let kind = if !has_model {
            VerdictKind::Fooled
        } else if self.solve(case, suite.tolerance, Stage::Blocked)? {
            VerdictKind::Dazed
        } else {
            VerdictKind::Damned
        };
        Ok(Answer::new(kind, None, lies))
    }

    /// Finds the fewest lies that make `case` satisfiable, or `None` if `most` are not enough. This
    /// is exponential search: the allowed number doubles until there is a model, and binary search
    /// follows.
    fn fewest_lies(
        &mut self,
        case: &Readings,
        tolerance: Tolerance,
        most: usize,
    ) -> Result<Option<usize>, EarlyStop> {
        let (mut low, mut high) = (0, 0);
        while !self.solve(case, tolerance.lies(high), Stage::First)? {
            if high == most {
                return Ok(None);
            }
            (low, high) = (high + 1, most.min(2 * high + 1));
        }
        while low < high {
            match low.midpoint(high) {
                middle if self.solve(case, tolerance.lies(middle), Stage::First)? => high = middle,
                middle => low = middle + 1,
            }
        }
        Ok(Some(high))
    }

    /// Runs the solver on one formula, and returns whether it is satisfiable. If the solver prints
    /// a model, the model is checked.
    fn solve(
        &mut self,
        case: &Readings,
        tolerance: Tolerance,
        stage: Stage,
    ) -> Result<bool, EarlyStop> {
        let time_left = self.limit.saturating_sub(self.time);
        let encoder = self.encoder.clone().tolerate(tolerance).timeout(self.limit);
        let export = encoder
            .export(case, stage)
            .map_err(|error| EarlyStop::GaveUp(Status::of(&error)))?;
        let mut formula = Vec::new();
        export.write(&mut formula).map_err(Error::from)?;
        let run = self.program.run(&formula, time_left)?;
        self.time += run.time;
        if stage == Stage::First {
            self.size = export.size();
        }
        // Solvers differ in their exit codes, so the printed answer counts first.
        let End::Exited(status) = run.end else {
            return Err(bad_end(&run));
        };
        match export.decode(&run.stdout[..]) {
            Ok(model) => Ok(model.is_some()),
            Err(DecodeError::NoValues) => Ok(true),
            Err(DecodeError::GaveUp(_)) => Err(EarlyStop::GaveUp(Status::GaveUp)),
            Err(_) if status.code() == Some(GAVE_UP_CODE) => Err(EarlyStop::GaveUp(Status::GaveUp)),
            Err(error) => {
                check_end(&run, &ANSWER_CODES).and(Err(EarlyStop::Unusable(error.to_string())))
            }
        }
    }
}

/// Times one run of a solution on all cases, as a judge would.
///
/// # Errors
///
/// Fails as [`solver`] does.
pub fn solution(command: &[OsString], suite: &Suite, limit: Duration) -> Result<Trial, Error> {
    let (mut answers, mut time) = (Vec::new(), Duration::ZERO);
    let run = Program::new(command, MAX_STDOUT_MIB)?.run(&suite.text, limit);
    let outcome = run.map_err(EarlyStop::Error).and_then(|run| {
        time = run.time;
        let read = read_answers(&run.stdout, suite, &mut answers);
        // If the run was cut off, its last answer may be incomplete, so that answer is dropped.
        check_end(&run, &[0])
            .and(read)
            .inspect_err(|_| drop(answers.pop()))?;
        if answers.len() < suite.cases.len() {
            let (answered, cases) = (answers.len(), suite.cases.len());
            let why = format!("it answers {answered} of {cases} cases");
            return Err(EarlyStop::Unusable(why));
        }
        Ok(())
    });
    let time = time.div_f64(answers.len().max(1) as f64);
    let solved = |answer| {
        Ok(Solved {
            answer,
            time,
            formula: None,
            nodes: None,
        })
    };
    let mut trial = Trial {
        cases: answers.into_iter().map(solved).collect(),
        error: None,
    };
    outcome.or_else(|stop| record(&mut trial, command, stop))?;
    Ok(trial)
}

/// Parses a solution's output into `answers`, up to the first line that makes no sense.
fn read_answers(stdout: &[u8], suite: &Suite, answers: &mut Vec<Answer>) -> Result<(), EarlyStop> {
    for (number, line) in (1..).zip(String::from_utf8_lossy(stdout).lines().map(str::trim)) {
        let kind = match line {
            "Damned!" => Some(VerdictKind::Damned),
            "Dazed!" => Some(VerdictKind::Dazed),
            "Fooled!" => Some(VerdictKind::Fooled),
            _ => None,
        };
        let bad_line =
            |what| EarlyStop::Unusable(format!("line {number} is {what}: {}", excerpt(line)));
        let is_expected = answers.len() < suite.cases.len();
        let pairs = answers.last_mut().and_then(|answer| answer.pairs.as_mut());
        match (kind, pairs) {
            (Some(kind), _) if is_expected => {
                answers.push(Answer::new(kind, Some("".into()), None))
            }
            (None, Some(pairs)) if line.contains(" -> ") => {
                if !pairs.is_empty() {
                    pairs.push('\n');
                }
                pairs.push_str(line);
            }
            // With lies, the lines under an answer may name the false readings.
            (None, pairs) if line.is_empty() || (pairs.is_some() && suite.most_lies.is_some()) => {}
            (Some(_), _) => return Err(bad_line("an extra verdict after the last case")),
            (None, _) => return Err(bad_line("neither a verdict nor a pair")),
        }
    }
    Ok(())
}

/// Fails unless the run exited with one of these `codes`.
fn check_end(run: &Run, codes: &[i32]) -> Result<(), EarlyStop> {
    match run.end {
        End::Exited(status) if status.code().is_some_and(|code| codes.contains(&code)) => Ok(()),
        _ => Err(bad_end(run)),
    }
}

/// Describes a run that timed out, crashed or wrote too much.
fn bad_end(run: &Run) -> EarlyStop {
    let stderr = String::from_utf8_lossy(&run.stderr);
    match (run.end, stderr.trim().lines().last()) {
        (End::TimedOut(_), _) => EarlyStop::GaveUp(Status::TimedOut),
        (end, Some(line)) => EarlyStop::Unusable(format!(
            "{end}; the last line on its standard error is {}",
            excerpt(line)
        )),
        (end, None) => EarlyStop::Unusable(end.to_string()),
    }
}

fn excerpt(line: &str) -> String {
    let start = String::from_iter(line.chars().take(100));
    format!("`{}`", Printable(&start))
}

/// Records in `trial` why its next case was not solved. Only an error that concerns the whole
/// benchmark is returned.
fn record(trial: &mut Trial, command: &[OsString], stop: EarlyStop) -> Result<(), Error> {
    let name = Kind::Solver(command.to_vec()).to_string();
    let (status, error) = match stop {
        EarlyStop::GaveUp(status) => (status, None),
        EarlyStop::Unusable(why) => (Status::Failed, Some(Error::Unusable { name, why })),
        EarlyStop::Error(error @ Error::CannotRun { .. }) => (Status::Failed, Some(error)),
        EarlyStop::Error(error) => return Err(error),
    };
    trial.cases.push(Err(status));
    trial.error = error;
    Ok(())
}
