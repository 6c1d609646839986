//! One face for all engines.

use std::time::Duration;

use super::encode::{Encoding, Formula, Options};
use super::engine::Engine;
use super::imperfect::truthful::{Fit, Truthful};
use super::model::error::{LieBounds, SolveError};
use super::model::groups::Groups;
use super::model::ids::ReadingId;
use super::model::incidence::Incidence;
use super::model::puzzle::Puzzle;
use super::model::readings::Readings;
use super::model::solutions::Solutions;
use super::model::tolerance::Tolerance;
use super::model::verdict::{Assignment, Verdict};
use super::report::Report;
use super::{exact, imperfect};
use crate::deadline::Deadline;
use crate::sat::amo::Amo;
use crate::sat::runner::Runner;

/// Solves with the default [`Solver`], which answers every puzzle.
///
/// ```
/// use soothsat::cards::{self, Puzzle, Verdict};
///
/// let puzzle = Puzzle::builder().reading(["I"], ["one"]).reading(["I"], ["two"]).build()?;
/// assert_eq!(cards::solve(&puzzle)?, Verdict::Fooled);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    engine: Engine,
    pub(super) options: Options,
    pub(super) tolerance: Tolerance,
    certain: bool,
    count_derived: bool,
    timeout: Option<Duration>,
}

impl Solver {
    /// [`Engine::Auto`], with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Sets the encoding, for whenever the engine is SAT. Without it, that is [`Encoding::Direct`]
    /// within the judge's sizes and [`Encoding::Pruned`] above them.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = Some(encoding);
        self
    }

    /// Sets how SAT writes "at most one". Without it, that is [`Amo::Pairwise`], except that the
    /// pruned encoding takes [`Amo::Product`] for more than ten.
    pub fn amo(mut self, amo: Amo) -> Self {
        self.options.amo = Some(amo);
        self
    }

    /// Sets whether the pruned encoding of exact readings breaks symmetry, as it does by default:
    /// its first solve assumes that interchangeable cards take their words in order.
    pub fn order(mut self, order: bool) -> Self {
        self.options.skips_order = !order;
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
        self.certain = certain;
        self
    }

    /// Sets whether SAT counts [`Work::clauses_derived`](super::Work::clauses_derived), which slows it down.
    pub fn count_derived(mut self, count: bool) -> Self {
        self.count_derived = count;
        self
    }

    /// Sets a time limit for each puzzle, after which the engine gives up within a fraction of a
    /// second. SAT runs slower with a limit than without.
    ///
    /// ```
    /// use std::time::Duration;
    /// use soothsat::cards::{self, Engine, Family, Generator, SolveError, Solver};
    ///
    /// let text = Generator::new(1).family(Family::Pigeonhole).cards(102).cases()?.next().unwrap();
    /// let puzzle = cards::parse(text.as_bytes()).next().unwrap()?;
    /// let solver = Solver::new().engine(Engine::Backtrack).timeout(Duration::from_millis(10));
    /// assert!(matches!(solver.solve(&puzzle), Err(SolveError::TimedOut(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Finds the verdict, unless the engine gives up.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Verdict, SolveError> {
        self.report(puzzle).map(|report| report.verdict)
    }

    /// Like [`solve`](Self::solve), and tells what it took.
    pub fn report(&self, puzzle: &Puzzle) -> Result<Report, SolveError> {
        self.infer(puzzle)
    }

    /// Like [`report`](Self::report), for readings of any sizes.
    pub fn infer(&self, case: &Readings) -> Result<Report, SolveError> {
        Ok(self.run(case, self.start(case))?.0)
    }

    /// Starts the clock.
    pub(super) fn start<'c>(&self, case: &'c Readings) -> Truthful<'c> {
        Truthful {
            case: &case.incidence,
            rule: self.tolerance.rule,
            deadline: Deadline::after(self.timeout),
        }
    }

    pub(super) fn run(
        &self,
        case: &Readings,
        truthful: Truthful<'_>,
    ) -> Result<(Report, Solutions), SolveError> {
        let mut report = Report::fooled(self.choose(truthful.case));
        let mut bounds = LieBounds::default();
        let solutions =
            self.search(truthful, &mut report, &mut bounds)
                .map_err(|cause| match cause {
                    SolveError::NeedsSearch => cause,
                    _ if self.tolerance.lies.is_none() => cause,
                    _ => SolveError::Unfinished {
                        cause: Box::new(cause),
                        bounds,
                    },
                })?;
        self.spell(case, &solutions, &mut report);
        Ok((report, solutions))
    }

    fn choose(&self, case: &Incidence) -> Engine {
        match self.engine {
            Engine::Auto if self.tolerance.is_exact() && case.has_judge_size() => Engine::Sat,
            Engine::Auto if self.tolerance.ceiling(case.len()) > 0 => Engine::Backtrack,
            Engine::Auto => Engine::Signature,
            engine => engine,
        }
    }

    /// Runs the report's engine, and notes there what it took.
    fn search(
        &self,
        truthful: Truthful<'_>,
        report: &mut Report,
        bounds: &mut LieBounds,
    ) -> Result<Solutions, SolveError> {
        let Self {
            tolerance,
            options,
            certain,
            ..
        } = *self;
        let Truthful { case, deadline, .. } = truthful;
        Ok(match report.engine {
            Engine::Sat => {
                let runner = &mut Runner::new(deadline, self.count_derived);
                let solutions = match tolerance.lies {
                    None => exact::sat::solve(
                        &Formula::new(case, tolerance, options)?,
                        certain,
                        runner,
                    )?,
                    Some(_) => {
                        imperfect::sat::solve(case, tolerance, options, certain, runner, bounds)?
                    }
                };
                (report.formula, report.work) = (Some(runner.size), Some(runner.work));
                solutions
            }
            Engine::Backtrack => {
                let (solutions, nodes) = match tolerance.is_exact() {
                    true => exact::backtrack::solve(case, certain, deadline)?,
                    false => imperfect::backtrack::solve(
                        truthful,
                        tolerance.ceiling(case.len()),
                        certain,
                        bounds,
                    )?,
                };
                report.nodes = Some(nodes);
                solutions
            }
            _ if self.engine == Engine::Signature && tolerance.lies.is_some() => {
                return Err(SolveError::NeedsSearch);
            }
            _ if tolerance.is_exact() => {
                let groups = Groups::of(case);
                deadline.check()?;
                report.groups = Some(groups.len());
                exact::signature::solve(case, &groups, certain)
            }
            _ => truthful.fit()?.map_or(Solutions::None, Fit::solutions),
        })
    }

    /// Puts `solutions` into the report, in the names of the case.
    fn spell(&self, case: &Readings, solutions: &Solutions, report: &mut Report) {
        let first = self.tolerance.lies.and(solutions.first());
        let lies = first.map(|first| case.incidence.false_readings(self.tolerance.rule, first));
        let numbers =
            |readings: &[ReadingId]| readings.iter().map(|reading| reading.number()).collect();
        report.lies = lies.as_ref().map(Vec::len);
        match solutions {
            Solutions::None => {}
            Solutions::One(only) => {
                let assignment = Assignment::new(case, only);
                report.certain = self.certain.then(|| assignment.clone());
                report.false_readings = lies.as_deref().map(numbers);
                report.verdict = Verdict::Damned(assignment);
            }
            Solutions::Several { common, .. } => {
                report.verdict = Verdict::Dazed;
                if let Some(common) = common.as_ref().filter(|_| self.certain) {
                    report.certain = Some(Assignment::new(case, &common.pairs));
                    report.false_readings = lies.map(|_| numbers(&common.false_readings));
                }
            }
        }
    }
}
