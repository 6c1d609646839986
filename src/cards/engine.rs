//! The three ways to a verdict, and how they give up.

pub(super) mod backtrack;
pub(super) mod sat;
pub(super) mod signature;

use std::fmt;
use std::time::{Duration, Instant};

use super::cnf::{FormulaSize, MAX_LITERALS, MAX_VARIABLES};

/// A way to find the verdict. All give the same one. It prints in lowercase, as in JSON and flags.
///
/// ```
/// use soothsat::cards::{Engine, Puzzle, Solver, Verdict};
///
/// let puzzle = Puzzle::builder().reading(["I", "II"], ["one", "two"]).build()?;
/// assert_eq!(Solver::new().engine(Engine::Signature).solve(&puzzle)?, Verdict::Dazed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// SAT within the judge's sizes (20 readings, 20 cards, 10 cards a reading), else signature.
    #[default]
    Auto,
    /// Encodes the puzzle as clauses, solves, blocks the assignment found, and solves again.
    Sat,
    /// Searches, most constrained card first. Takes factorial time on a pigeonhole case.
    Backtrack,
    /// Groups the names by the readings in which they appear. Takes linear time on every case.
    Signature,
}

impl Engine {
    /// Every engine.
    ///
    /// ```
    /// let names: Vec<_> = soothsat::cards::Engine::ALL.iter().map(|e| e.to_string()).collect();
    /// assert_eq!(names, ["auto", "sat", "backtrack", "signature"]);
    /// ```
    pub const ALL: &[Self] = &[Self::Auto, Self::Sat, Self::Backtrack, Self::Signature];
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Sat => "sat",
            Self::Backtrack => "backtrack",
            Self::Signature => "signature",
        })
    }
}

/// The engine gave up. [`Engine::Signature`] without a time limit never does.
///
/// ```
/// use soothsat::cards::{Engine, Puzzle, SolveError, Solver};
///
/// let names: Vec<String> = (0..5000).map(|n| n.to_string()).collect();
/// let puzzle = Puzzle::builder().reading(&names, &names).build()?;
/// let result = Solver::new().engine(Engine::Sat).solve(&puzzle);
/// assert!(matches!(result, Err(SolveError::TooLarge(_))));
/// # Ok::<(), soothsat::cards::BuildError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The formula would have this size, which is past the limit. None of it was built.
    #[error(
        "the formula is too large: {} variables and {} literals, where the limits are \
         {MAX_VARIABLES} and {MAX_LITERALS}",
        .0.variables, .0.literals
    )]
    TooLarge(FormulaSize),
    /// This time limit ran out.
    #[error("no verdict within the time limit of {} s", .0.as_secs_f64())]
    TimedOut(Duration),
}

/// The end of the time for one case.
#[derive(Debug, Clone, Copy)]
pub(super) struct Deadline {
    limit: Duration,
    end: Option<Instant>,
}

impl Deadline {
    pub(super) fn after(limit: Option<Duration>) -> Self {
        Self {
            limit: limit.unwrap_or(Duration::MAX),
            end: limit.and_then(|limit| Instant::now().checked_add(limit)),
        }
    }

    fn missed(self) -> SolveError {
        SolveError::TimedOut(self.limit)
    }

    fn check(self) -> Result<(), SolveError> {
        match self.end {
            Some(end) if Instant::now() >= end => Err(self.missed()),
            _ => Ok(()),
        }
    }

    /// Checks on one `step` in many, since the clock costs more than a step.
    fn check_at(self, step: u64) -> Result<(), SolveError> {
        if step.is_multiple_of(1024) {
            self.check()
        } else {
            Ok(())
        }
    }
}
