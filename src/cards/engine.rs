//! The ways to a verdict, by name.

use std::fmt;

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
    /// On imperfect readings it is signature, or backtracking if there may be lies.
    #[default]
    Auto,
    /// Encodes the puzzle as clauses, solves, blocks the assignment found, and solves again.
    Sat,
    /// Searches, most constrained card first. Takes factorial time on a pigeonhole case.
    /// On imperfect readings it is a branch and bound over which are false.
    Backtrack,
    /// Groups the names by the readings in which they appear. Takes linear time on exact readings.
    /// Under another rule it matches the groups. It cannot allow lies.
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
