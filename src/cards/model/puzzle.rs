//! Readings that were checked: each has as many words as cards.

use std::fmt;
use std::ops::Deref;

use super::error::BuildError;
use super::readings::{Reading, Readings};
use super::tolerance::Tolerance;

/// One case: a list of readings.
///
/// It prints in the judge's format, without fillers or a final newline. Two puzzles are equal if
/// they list the same names in the same order, whatever lines they came from.
///
/// ```
/// let puzzle = soothsat::cards::parse("1\niv, 3s → The king will come.".as_bytes()).next();
/// assert_eq!(puzzle.unwrap()?.to_string(), "1\nIV 3S -> king come");
/// # Ok::<(), soothsat::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Puzzle(pub(crate) Readings);

impl Puzzle {
    /// The readings, in order.
    ///
    /// ```
    /// let puzzle = soothsat::cards::Puzzle::builder().reading(["I"], ["one"]).build()?;
    /// assert_eq!(puzzle.readings().len(), 1);
    /// # Ok::<(), soothsat::cards::BuildError>(())
    /// ```
    pub fn readings(&self) -> impl ExactSizeIterator<Item = Reading<'_>> {
        self.0.iter()
    }
}

impl Deref for Puzzle {
    type Target = Readings;

    fn deref(&self) -> &Readings {
        &self.0
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Puzzle> for Readings {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.0
    }
}

/// Fails at the first reading that has more cards than words, or fewer.
impl TryFrom<Readings> for Puzzle {
    type Error = BuildError;

    fn try_from(case: Readings) -> Result<Self, BuildError> {
        case.check(Tolerance::new())?;
        Ok(Self(case))
    }
}
