//! One face for all engines.

use std::time::Duration;

use super::report::{Engine, Report};
use super::solutions::Goal;
use super::truthful::{Fit, Truthful};
use super::{backtrack, sat, signature};
use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula, Options};
use crate::model::{
    AsReadings, Assignment, Groups, Incidence, LieBounds, Puzzle, ReadingId, Readings, SolveError,
    Tolerance, Verdict,
};
use crate::sat::{Amo, Runner};
use crate::solve::solutions::Solutions;

/// Solves with the default [`Solver`], which answers every puzzle.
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
    pub(crate) options: Options,
    pub(crate) tolerance: Tolerance,
    goal: Goal,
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
        self.goal = if certain {
            Goal::Certain
        } else {
            Goal::Verdict
        };
        self
    }

    /// Sets whether SAT counts [`Work::clauses_derived`](crate::cards::Work::clauses_derived), which slows it down.
    pub fn count_derived(mut self, count: bool) -> Self {
        self.count_derived = count;
        self
    }

    /// Sets a time limit for each puzzle, after which the engine gives up within a fraction of a
    /// second. SAT runs slower with a limit than without.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Finds the verdict, unless the engine gives up.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Verdict, SolveError> {
        self.report(puzzle).map(|report| report.verdict)
    }

    /// Like [`solve`](Self::solve), for readings of any sizes, and tells what it took.
    pub fn report<C: AsReadings>(&self, case: &C) -> Result<Report, SolveError> {
        let case = case.as_readings();
        Ok(self.run(case, self.start(case))?.0)
    }

    #[doc(hidden)]
    pub fn infer(&self, case: &Readings) -> Result<Report, SolveError> {
        self.report(case)
    }

    /// Starts the clock.
    pub(crate) fn start<'c>(&self, case: &'c Readings) -> Truthful<'c> {
        Truthful {
            case: &case.incidence,
            rule: self.tolerance.rule,
            deadline: Deadline::after(self.timeout),
        }
    }

    pub(crate) fn run(
        &self,
        case: &Readings,
        truthful: Truthful<'_>,
    ) -> Result<(Report, Solutions), SolveError> {
        let mut report = Report::fooled(self.engine);
        let mut bounds = LieBounds::default();
        let solutions = self
            .search(self.engine, truthful, &mut report, &mut bounds)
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

    /// The engine that [`Engine::Auto`] stands for.
    fn choose(&self, case: &Incidence) -> Engine {
        match self.tolerance.lies {
            None if self.tolerance.is_exact() && case.has_judge_size() => Engine::Sat,
            _ if self.tolerance.ceiling(case.len()) > 0 => Engine::Backtrack,
            _ => Engine::Signature,
        }
    }

    /// Runs `engine`, and notes in the report what it took.
    fn search(
        &self,
        engine: Engine,
        truthful: Truthful<'_>,
        report: &mut Report,
        bounds: &mut LieBounds,
    ) -> Result<Solutions, SolveError> {
        let (tolerance, options, goal) = (self.tolerance, self.options, self.goal);
        let Truthful { case, deadline, .. } = truthful;
        report.engine = engine;
        match engine {
            Engine::Auto => self.search(self.choose(case), truthful, report, bounds),
            Engine::Sat => {
                let runner = &mut Runner::new(deadline, self.count_derived);
                let solutions = match tolerance.lies {
                    None => {
                        sat::exact::solve(&Formula::new(case, tolerance, options)?, goal, runner)?
                    }
                    Some(_) => sat::lies::solve(case, tolerance, options, goal, runner, bounds)?,
                };
                (report.formula, report.work) = (Some(runner.size), Some(runner.work));
                Ok(solutions)
            }
            Engine::Backtrack => {
                let (solutions, nodes) = match tolerance.is_exact() {
                    true => backtrack::exact::solve(case, goal, deadline)?,
                    false => backtrack::lies::solve(
                        truthful,
                        tolerance.ceiling(case.len()),
                        goal,
                        bounds,
                    )?,
                };
                report.nodes = Some(nodes);
                Ok(solutions)
            }
            Engine::Signature if self.engine == engine && tolerance.lies.is_some() => {
                Err(SolveError::NeedsSearch)
            }
            Engine::Signature if tolerance.is_exact() => {
                let groups = Groups::of(case);
                deadline.check()?;
                report.groups = Some(groups.len());
                Ok(signature::solve(case, &groups, goal))
            }
            Engine::Signature => Ok(truthful.fit()?.map_or(Solutions::None, Fit::solutions)),
        }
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
                report.certain = (self.goal == Goal::Certain).then(|| assignment.clone());
                report.false_readings = lies.as_deref().map(numbers);
                report.verdict = Verdict::Damned(assignment);
            }
            Solutions::Several { common, .. } => {
                report.verdict = Verdict::Dazed;
                if let Some(common) = common.as_ref().filter(|_| self.goal == Goal::Certain) {
                    report.certain = Some(Assignment::new(case, &common.pairs));
                    report.false_readings = lies.map(|_| numbers(&common.false_readings));
                }
            }
        }
    }
}
