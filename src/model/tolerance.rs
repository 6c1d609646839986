//! Defines how imperfect the readings may be: the [`Rule`] that says when a reading is true, and
//! the [`Tolerance`] that adds how many readings may be false.

use super::error::ReadingFault;
use crate::text::parse_as_printed;

/// The condition under which an assignment makes a reading true. It prints in lowercase, as in
/// `extra-words`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// The reading's cards mean exactly its words.
    #[default]
    Exact,
    /// Each of the reading's cards means one of its words. It may have more words than cards.
    ExtraWords,
    /// Each of the reading's words is meant by one of its cards. It may have more cards than words.
    SilentCards,
}

parse_as_printed!(Rule, "rule");

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Exact, Self::ExtraWords, Self::SilentCards];

    /// Returns the *bound* names of a reading: those that must have their partners in it if it is
    /// true.
    ///
    /// If the reading has as many cards as words, binding one side binds the other too. Returning
    /// both then spares a SAT solver a pigeonhole proof.
    pub(crate) fn bound<'r, C, W>(self, cards: &'r [C], words: &'r [W]) -> (&'r [C], &'r [W]) {
        match self {
            Self::ExtraWords if cards.len() != words.len() => (cards, &[]),
            Self::SilentCards if cards.len() != words.len() => (&[], words),
            _ => (cards, words),
        }
    }

    /// Returns whether each card of a true reading must mean one of its words.
    pub(crate) fn binds_cards(self) -> bool {
        self != Self::SilentCards
    }

    /// Returns whether each word of a true reading must be meant by one of its cards.
    pub(crate) fn binds_words(self) -> bool {
        self != Self::ExtraWords
    }

    /// Returns whether a reading is true, given its numbers of `cards` and `words`, and the number
    /// of the assignment's `pairs` that lie wholly within it.
    pub(crate) fn holds(self, pairs: usize, cards: usize, words: usize) -> bool {
        (!self.binds_cards() || pairs == cards) && (!self.binds_words() || pairs == words)
    }

    /// Returns whether any assignment can make a reading of these sizes true.
    pub(crate) fn fits(self, cards: usize, words: usize) -> bool {
        self.holds(cards.min(words), cards, words)
    }
}

/// How imperfect the readings may be: a [`Rule`], and a ceiling on the number of *lies*, which are
/// false readings.
///
/// A *solution* is an assignment that makes the fewest readings false, and has only pairs that some
/// true reading uses. A case is Fooled if the fewest lies exceed the ceiling, or if no reading can
/// be true.
///
/// ```
/// use soothsat::cards::{Readings, Solver, Tolerance};
///
/// let case = Readings::new([(["A"], ["x"]), (["A"], ["x"]), (["A"], ["y"])])?;
/// let report = Solver::new().tolerate(Tolerance::new().lies(1)).report(&case)?;
/// assert_eq!(report.verdict.to_string(), "Damned!\nA -> x");
/// assert_eq!(report.false_readings, Some(vec![3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Tolerance {
    pub(crate) rule: Rule,
    pub(crate) lies: Option<usize>,
}

impl Tolerance {
    /// Returns the tolerance of the judge's problem: exact readings, and no lies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rule that says when a reading is true.
    pub fn allow(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Lets up to `most` readings be false. A reading whose sizes
    /// cannot meet the rule then counts as false, and is no longer an error.
    pub fn lies(self, most: usize) -> Self {
        Self {
            lies: Some(most),
            ..self
        }
    }

    /// Lets any number of readings be false, as long as one is true.
    pub fn any_lies(self) -> Self {
        self.lies(usize::MAX)
    }

    pub(crate) fn is_exact(self) -> bool {
        self == Self::new()
    }

    /// Returns the most lies that a case with this many `readings` may have without being Fooled.
    pub(crate) fn ceiling(self, readings: usize) -> usize {
        self.lies.unwrap_or(0).min(readings - 1)
    }

    /// Checks the sizes of a reading. It passes if it has a name, and either can be true or is
    /// allowed to be false.
    #[inline]
    pub(crate) fn check(self, cards: usize, words: usize) -> Result<(), ReadingFault> {
        if cards + words == 0 {
            return Err(ReadingFault::Empty);
        }
        if self.rule.fits(cards, words) || self.lies.is_some() {
            return Ok(());
        }
        Err(ReadingFault::Uneven {
            cards,
            words,
            is_exact: self.rule == Rule::Exact,
        })
    }
}
