//! The [`Solver`]: its settings, and the step from a case to the engines for its kind of readings.

use std::time::Duration;

use super::clash::{self, Clash};
use super::exact::trace::Page;
use super::imperfect::consistency::Instance;
use super::imperfect::solutions::Solutions;
use super::report::Report;
use super::settings::{Encoding, Engine, Goal, Settings};
use super::{exact, imperfect, lies};
use crate::deadline::{Cancel, Limits};
use crate::model::{Assignment, Puzzle, ReadingId, Readings, SolveError, Tolerance, Verdict};
use crate::progress::Progress;
use crate::sat::Amo;

/// Solves a puzzle with the default [`Solver`].
///
/// # Errors
///
/// The default solver has no time limit and answers every puzzle, so this does not fail today.
pub fn solve(puzzle: &Puzzle) -> Result<Verdict, SolveError> {
    Solver::new().solve(puzzle)
}

/// An engine and its options. It keeps nothing between puzzles, so threads can share it.
///
/// ```
/// use soothsat::cards::{Encoding, Engine, Puzzle, Solver};
///
/// let puzzle = Puzzle::builder().reading(["I"], ["one"]).build()?;
/// let solver = Solver::new().engine(Engine::Sat).encoding(Encoding::Direct);
/// assert_eq!(solver.solve(&puzzle)?.to_string(), "Damned!\nI -> one");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Solver {
    pub(super) settings: Settings,
    pub(super) tolerance: Tolerance,
    limits: Limits,
}

impl Solver {
    /// Makes a solver for exact readings, with [`Engine::Auto`] and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine. Without this, the engine is [`Engine::Auto`], or [`Engine::Sat`] if one of
    /// the next four setters shapes its formula.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = Some(engine);
        self
    }

    /// Sets the encoding of the SAT engine. Without this, it is [`Encoding::Direct`] within the
    /// judge's sizes, and [`Encoding::Pruned`] above them or with lies.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.settings.encoding = Some(encoding);
        self
    }

    /// Sets how the SAT engine writes "at most one". Without this, it is [`Amo::Pairwise`], except
    /// that the pruned encoding takes [`Amo::Product`] for more than ten literals. With lies, setting
    /// it makes the engine write its whole formula at once.
    pub fn amo(mut self, amo: Amo) -> Self {
        self.settings.amo = Some(amo);
        self
    }

    /// Sets whether the pruned encoding of exact readings breaks symmetry, as it does by default:
    /// its first solve assumes that interchangeable cards take their words in order. Turning that
    /// off chooses the pruned encoding, unless another is set.
    pub fn order(mut self, order: bool) -> Self {
        self.settings.skips_order = !order;
        self
    }

    /// Sets whether to use the textbook formula and the textbook backtracking on exact readings,
    /// without first ruling out pairs. The formula then has only the exactly-one constraints and the
    /// clauses of the readings, and [`Engine::Auto`] is SAT at every size.
    pub fn plain(mut self, plain: bool) -> Self {
        self.settings.is_plain = plain;
        self
    }

    /// Sets how imperfect the readings may be.
    pub fn tolerate(mut self, tolerance: Tolerance) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// Sets whether to find what all solutions agree on: [`Report::certain`], and for a Dazed case
    /// [`Report::false_readings`].
    pub fn certain(mut self, certain: bool) -> Self {
        self.settings.goal = if certain {
            Goal::Certain
        } else {
            Goal::Verdict
        };
        self
    }

    /// Sets whether SAT counts [`Work::clauses_derived`](crate::cards::Work::clauses_derived), which slows it down.
    pub fn count_derived(mut self, count: bool) -> Self {
        self.settings.counts_derived = count;
        self
    }

    /// Sets whether the report gets a [`trace`](Report::trace) of the steps that the engine took. A
    /// long trace is cut short. It is for the verdict on exact readings, so solving fails with
    /// [`SolveError::BadSetting`] if there is also a tolerance, or if certain pairs are asked for.
    ///
    /// ```
    /// use soothsat::cards::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::builder().reading(["I"], ["one"]).build()?;
    /// let trace = Solver::new().trace(true).report(&puzzle)?.trace.unwrap();
    /// assert!(trace.contains("I is not one   [-1 0]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(mut self, trace: bool) -> Self {
        self.settings.traces = trace;
        self
    }

    /// Sets a time limit for each puzzle, after which the engine gives up within a fraction of a
    /// second. SAT runs slower with a limit than without.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.timeout = Some(limit);
        self
    }

    /// Makes the solver give up with [`SolveError::Cancelled`] once `cancel` is used. Listening for
    /// that slows SAT down as much as a time limit does.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.limits.cancel = Some(cancel.clone());
        self
    }

    /// Makes a search for the fewest lies report in `progress` what it has proved about their number.
    pub fn tell(mut self, progress: &Progress) -> Self {
        self.limits.progress = Some(progress.clone());
        self
    }

    /// Checks that the settings go together.
    ///
    /// Solving fails only for a contradiction. It ignores a setting that has no effect, such as an
    /// encoding for backtracking, so that one solver can race every engine.
    ///
    /// # Errors
    ///
    /// Fails if two settings contradict each other, or if one would have no effect.
    ///
    /// ```
    /// use soothsat::cards::{Encoding, Setting, Solver};
    ///
    /// let clash = Solver::new().encoding(Encoding::Pruned).plain(true).check().unwrap_err();
    /// assert_eq!(clash.settings, [Setting::Encoding(Encoding::Pruned), Setting::Plain]);
    /// ```
    pub fn check(&self) -> Result<(), Clash> {
        clash::check(self.settings, self.tolerance)
    }

    /// Finds the verdict.
    ///
    /// # Errors
    ///
    /// It fails if the time runs out, if it is cancelled, if the formula is too large, or if the
    /// settings do not go together.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Verdict, SolveError> {
        self.report(puzzle).map(|report| report.verdict)
    }

    /// Like [`solve`](Self::solve), but also takes imperfect readings, and tells what the engine did.
    ///
    /// # Errors
    ///
    /// The error is [`SolveError::Invalid`] if a reading fails [`Readings::check`] under this
    /// solver's tolerance, and [`SolveError::NeedsSearch`] or [`SolveError::BadSetting`] if the settings
    /// [clash](Self::check). Any other error means that the engine gave up.
    pub fn report(&self, case: &Readings) -> Result<Report, SolveError> {
        Ok(self.run(case, self.start(case)?)?.0)
    }

    /// Checks the readings and the settings, and starts the clock. All work on a case begins here.
    pub(super) fn start<'c>(&'c self, case: &'c Readings) -> Result<Instance<'c>, SolveError> {
        case.check(self.tolerance).map_err(SolveError::Invalid)?;
        let clash = self.check().err().and_then(Clash::into_error);
        clash.map_or(Ok(()), Err)?;
        Ok(Instance {
            case: &case.incidence,
            rule: self.tolerance.rule,
            deadline: self.limits.start(),
            watcher: None,
        })
    }

    /// Hands the case to the module for its kind of readings.
    pub(super) fn run(
        &self,
        case: &Readings,
        instance: Instance<'_>,
    ) -> Result<(Report, Solutions), SolveError> {
        let mut trace = None;
        let (solutions, statistics) = if self.tolerance.is_exact() {
            let mut page = self.settings.traces.then(|| Page::new(case));
            let shown = page.as_mut();
            let (outcome, statistics) =
                exact::solve(instance.case, self.settings, instance.deadline, shown)?;
            trace = page.map(|page| page.finish(&outcome, &statistics));
            (outcome.into(), statistics)
        } else if self.tolerance.lies.is_none() {
            imperfect::solve_without_lies(instance, self.settings)?
        } else {
            lies::solve(instance, self.tolerance, self.settings, &self.limits)?
        };
        let mut report = Report::new(statistics);
        report.trace = trace;
        self.fill_in(case, &solutions, &mut report);
        Ok((report, solutions))
    }

    /// Puts the `solutions`, which are ids, into the report under the names of the case.
    fn fill_in(&self, case: &Readings, solutions: &Solutions, report: &mut Report) {
        let first = self.tolerance.lies.and(solutions.first());
        let lies = first.map(|first| case.incidence.false_readings(self.tolerance.rule, first));
        let numbers =
            |readings: &[ReadingId]| readings.iter().map(|reading| reading.number()).collect();
        report.lies = lies.as_ref().map(Vec::len);
        match solutions {
            Solutions::None => {}
            Solutions::One(only) => {
                let assignment = Assignment::new(case, only);
                report.certain = (self.settings.goal == Goal::Certain).then(|| assignment.clone());
                report.false_readings = lies.as_deref().map(numbers);
                report.verdict = Verdict::Damned(assignment);
            }
            Solutions::Several { common, .. } => {
                report.verdict = Verdict::Dazed;
                if let (Some(common), Goal::Certain) = (common, self.settings.goal) {
                    report.certain = Some(Assignment::new(case, &common.pairs));
                    report.false_readings = lies.map(|_| numbers(&common.false_readings));
                }
            }
        }
    }
}
