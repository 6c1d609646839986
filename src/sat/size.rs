//! The size of a formula, and its limits.

// Together these keep varisat within 1 GB.
pub(crate) const MAX_VARIABLES: u64 = 1_000_000;
pub(crate) const MAX_LITERALS: u64 = 20_000_000;

/// The size of a formula, without assumptions or the blocking clause.
///
/// ```
/// use soothsat::cards::{Encoding, Puzzle, Solver};
///
/// let puzzle = Puzzle::builder().reading(["I", "II"], ["one", "two"]).build()?;
/// let size = Solver::new().encoding(Encoding::Pruned).report(&puzzle)?.formula.unwrap();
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

/// A formula has at least this size, which is past a limit.
#[derive(Debug)]
pub(crate) struct TooLarge(pub(crate) FormulaSize);

impl FormulaSize {
    pub(crate) fn of_variables(variables: u64) -> Self {
        Self {
            variables,
            ..Self::default()
        }
    }

    pub(crate) fn within_limits(self) -> Result<Self, TooLarge> {
        if self.variables > MAX_VARIABLES || self.literals > MAX_LITERALS {
            return Err(TooLarge(self));
        }
        Ok(self)
    }
}
