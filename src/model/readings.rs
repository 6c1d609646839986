//! Defines the public types of a case: [`Readings`], one [`Reading`] of them, and [`Puzzle`].

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::error::BuildError;
use super::ids::{CardId, Id, ReadingId, WordId};
use super::incidence::Incidence;
use super::names::Names;
use super::tolerance::Tolerance;
use crate::text::Printable;

/// The readings of one case. A reading may have more cards than words, or fewer.
///
/// A [`Puzzle`] is the special case in which the numbers are equal. It dereferences to `Readings`,
/// so it can be passed wherever these are expected.
///
/// ```
/// use soothsat::cards::{Readings, Rule, Solver, Tolerance};
///
/// let case = Readings::new([(vec!["A"], vec!["x", "y"]), (vec!["A", "B"], vec!["x", "z"])])?;
/// let solver = Solver::new().tolerate(Tolerance::new().allow(Rule::ExtraWords));
/// assert_eq!(solver.report(&case)?.verdict.to_string(), "Damned!\nA -> x\nB -> z");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Readings {
    pub(crate) cards: Names<CardId>,
    pub(crate) words: Names<WordId>,
    pub(crate) incidence: Incidence,
    /// The line number of each reading. The list is empty unless the case was parsed from text.
    pub(crate) lines: Vec<u64>,
    /// The key of each reading. The list is empty unless the case was made from the rows of tables.
    pub(crate) keys: Names<ReadingId>,
    /// Whatever the maker of the case wants to pass on with it. No engine looks at this.
    #[allow(dead_code, reason = "only optional modules read it")]
    pub(crate) attachment: Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
}

impl Readings {
    /// Returns the readings, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Reading<'_>> {
        self.incidence.ids().map(|id| self.get(id))
    }

    /// Returns reading `number`, if there is one. Readings count from 1, as in every report.
    pub fn reading(&self, number: usize) -> Option<Reading<'_>> {
        let index = number.checked_sub(1)?;
        (index < self.incidence.len()).then(|| self.get(ReadingId::new(index)))
    }

    /// Checks the numbers of cards and words in each reading. A [`Solver`](crate::cards::Solver)
    /// makes this check itself.
    ///
    /// # Errors
    ///
    /// Fails at the first reading whose sizes `tolerance` does not accept, such as one card with
    /// two words in exact readings.
    pub fn check(&self, tolerance: Tolerance) -> Result<(), BuildError> {
        for (id, cards, words) in self.incidence.readings() {
            if let Err(fault) = tolerance.check(cards.len(), words.len()) {
                return Err(BuildError::new(id.number(), fault).at(self.get(id).place_text()));
            }
        }
        Ok(())
    }

    pub(crate) fn get(&self, id: ReadingId) -> Reading<'_> {
        Reading { case: self, id }
    }
}

impl PartialEq for Readings {
    fn eq(&self, other: &Self) -> bool {
        self.cards == other.cards && self.words == other.words && self.incidence == other.incidence
    }
}

impl Eq for Readings {}

impl fmt::Debug for Readings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Display for Readings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.iter().len())?;
        self.iter().try_for_each(|reading| write!(f, "\n{reading}"))
    }
}

/// One reading: some cards, and the words that were spoken for them, in any order.
#[derive(Clone, Copy)]
pub struct Reading<'p> {
    case: &'p Readings,
    id: ReadingId,
}

impl<'p> Reading<'p> {
    /// Returns the cards, in the order in which they were given.
    pub fn cards(self) -> impl ExactSizeIterator<Item = &'p str> {
        self.case.cards.of(&self.case.incidence.cards.of[self.id])
    }

    /// Returns the words without the fillers, in the order in which they were given.
    pub fn words(self) -> impl ExactSizeIterator<Item = &'p str> {
        self.case.words.of(&self.case.incidence.words.of[self.id])
    }

    /// Returns the line number of the reading, if the case was parsed from text.
    pub fn line(self) -> Option<u64> {
        self.case.lines.get(self.id.index()).copied()
    }

    /// Returns the key that the reading's rows share, if the case was made from rows.
    pub fn key(self) -> Option<&'p str> {
        (self.id.index() < self.case.keys.len()).then(|| &self.case.keys[self.id])
    }

    /// Returns the reading's number with its line or its key, as in `3 (line 4)`.
    pub fn place(self) -> impl fmt::Display {
        self.place_text()
    }

    pub(crate) fn place_text(self) -> String {
        let number = self.id.number();
        match (self.line(), self.key()) {
            (Some(line), _) => format!("{number} (line {line})"),
            (_, Some(key)) => format!("{number} (key {})", Printable(key)),
            _ => number.to_string(),
        }
    }
}

impl fmt::Debug for Reading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cards()).finish()?;
        f.write_str(" -> ")?;
        f.debug_list().entries(self.words()).finish()
    }
}

impl fmt::Display for Reading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for card in self.cards() {
            write!(f, "{} ", Printable(card))?;
        }
        f.write_str("->")?;
        self.words()
            .try_for_each(|word| write!(f, " {}", Printable(word)))
    }
}

/// A case in which every reading has as many words as cards.
///
/// It prints in the judge's format, without fillers or a final newline. Two puzzles are equal if
/// they list the same names in the same order, whatever lines they came from.
#[derive(Clone, PartialEq, Eq)]
pub struct Puzzle(pub(crate) Readings);

impl Puzzle {
    /// Returns the readings, in order.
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

/// The conversion fails at the first reading that has unequal numbers of cards and words.
impl TryFrom<Readings> for Puzzle {
    type Error = BuildError;

    fn try_from(case: Readings) -> Result<Self, BuildError> {
        case.check(Tolerance::new())?;
        Ok(Self(case))
    }
}
