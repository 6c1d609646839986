//! One face for all engines.

use std::time::Duration;

use super::encode::{Encoding, Formula};
use super::engine::Engine;
use super::exact::{backtrack, sat, signature};
use super::model::error::SolveError;
use super::model::puzzle::Puzzle;
use super::model::verdict::Verdict;
use crate::deadline::Deadline;
use crate::sat::size::FormulaSize;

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
    pub(super) encoding: Option<Encoding>,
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
        self.encoding = Some(encoding);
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
        let deadline = Deadline::after(self.timeout);
        match self.engine {
            Engine::Auto if puzzle.incidence.has_judge_size() => self.by_sat(puzzle, deadline),
            Engine::Sat => self.by_sat(puzzle, deadline),
            Engine::Backtrack => {
                let (solutions, nodes) = backtrack::solve(&puzzle.incidence, deadline)?;
                Ok(Report {
                    nodes: Some(nodes),
                    ..Report::new(solutions.verdict(puzzle), Engine::Backtrack)
                })
            }
            Engine::Auto | Engine::Signature => {
                let verdict = signature::solve(&puzzle.incidence, deadline)?.verdict(puzzle);
                Ok(Report::new(verdict, Engine::Signature))
            }
        }
    }

    fn by_sat(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Report, SolveError> {
        let formula = Formula::new(&puzzle.incidence, self.encoding)?;
        let (solutions, size) = sat::solve(&formula, deadline)?;
        Ok(Report {
            formula: Some(size),
            ..Report::new(solutions.verdict(puzzle), Engine::Sat)
        })
    }
}

/// A verdict, and what it took to find.
///
/// ```
/// use soothsat::cards::{Engine, Puzzle, Solver};
///
/// let puzzle = Puzzle::builder().reading(["I"], ["one"]).build()?;
/// assert_eq!(Solver::new().report(&puzzle)?.engine, Engine::Sat);
/// assert_eq!(Solver::new().engine(Engine::Backtrack).report(&puzzle)?.nodes, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The engine that found it, which is never [`Engine::Auto`].
    pub engine: Engine,
    /// From SAT: the size of the formula.
    pub formula: Option<FormulaSize>,
    /// From backtracking: how many times a card was given a word.
    pub nodes: Option<u64>,
}

impl Report {
    fn new(verdict: Verdict, engine: Engine) -> Self {
        Self {
            verdict,
            engine,
            formula: None,
            nodes: None,
        }
    }
}
