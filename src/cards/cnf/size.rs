//! The size of a formula, worked out before any of it is built.

use super::{Encoding, exactly_one, readings};
use crate::cards::Puzzle;
use crate::cards::groups::Groups;

// Together these keep varisat within 1 GB.
pub(in crate::cards) const MAX_VARIABLES: u64 = 1_000_000;
pub(in crate::cards) const MAX_LITERALS: u64 = 20_000_000;

/// The size of a formula, without assumptions or the blocking clause.
/// A figure too large to hold is `u64::MAX`.
///
/// ```
/// use soothsat::cards::{Puzzle, Solver};
///
/// let puzzle = Puzzle::builder().reading(["I", "II"], ["one", "two"]).build()?;
/// let size = Solver::new().report(&puzzle)?.formula.unwrap();
/// assert_eq!((size.variables, size.clauses, size.literals), (4, 8, 16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormulaSize {
    /// Pair variables and helper variables.
    pub variables: u64,
    /// Clauses.
    pub clauses: u64,
    /// Literals in all clauses together.
    pub literals: u64,
}

impl FormulaSize {
    pub(super) fn variables(variables: u64) -> Self {
        Self {
            variables,
            ..Self::default()
        }
    }

    pub(super) fn clauses(clauses: u64, width: u64) -> Self {
        Self {
            variables: 0,
            clauses,
            literals: clauses * width,
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            variables: self.variables.saturating_add(other.variables),
            clauses: self.clauses.saturating_add(other.clauses),
            literals: self.literals.saturating_add(other.literals),
        }
    }

    fn times(self, count: u64) -> Self {
        Self {
            variables: self.variables.saturating_mul(count),
            clauses: self.clauses.saturating_mul(count),
            literals: self.literals.saturating_mul(count),
        }
    }
}

/// What [`Formula::write`](super::Formula::write) will write.
pub(super) fn of(puzzle: &Puzzle, encoding: Encoding, groups: &Groups) -> FormulaSize {
    let mut size = FormulaSize::default();
    for (cards, words) in groups.iter() {
        let (cards, words) = (cards.len() as u64, words.len() as u64);
        size = size.plus(FormulaSize::variables(cards * words));
        size = size.plus(exactly_one::size(encoding, words as usize).times(cards));
        if (cards, words) != (1, 1) {
            size = size.plus(exactly_one::size(encoding, cards as usize).times(words));
        }
    }
    if encoding == Encoding::Direct {
        size = size.plus(readings::size(puzzle));
    }
    size
}
