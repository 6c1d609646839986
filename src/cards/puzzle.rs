//! A case, with its names turned into small integers.

use std::fmt;

use super::builder::PuzzleBuilder;
use super::judge;
use super::lists::Lists;
use super::names::Names;
use crate::text::Printable;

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
#[derive(Clone)]
pub struct Puzzle {
    pub(super) cards: Side,
    pub(super) words: Side,
    /// The line of each reading. Empty unless the puzzle was parsed.
    pub(super) lines: Vec<u64>,
}

/// The cards of a puzzle, or its words, numbered in order of appearance.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Side {
    pub(super) names: Names,
    pub(super) readings: Lists,
}

impl Side {
    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// For each name, the readings in which it appears.
    pub(super) fn signatures(&self) -> Lists {
        self.readings.transpose(self.len())
    }

    fn names_in(&self, reading: usize) -> impl ExactSizeIterator<Item = &str> {
        self.names.get_all(self.readings.get(reading))
    }
}

impl Puzzle {
    /// Starts a puzzle from data. Names are taken as they are: letter case matters, and no word is
    /// a filler.
    ///
    /// ```
    /// let puzzle = soothsat::cards::Puzzle::builder().reading(["10.0.0.7"], ["Ada"]).build()?;
    /// assert_eq!(puzzle.to_string(), "1\n10.0.0.7 -> Ada");
    /// # Ok::<(), soothsat::cards::BuildError>(())
    /// ```
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }

    /// The readings, in order.
    ///
    /// ```
    /// let puzzle = soothsat::cards::Puzzle::builder().reading(["I"], ["one"]).build()?;
    /// assert_eq!(puzzle.readings().len(), 1);
    /// # Ok::<(), soothsat::cards::BuildError>(())
    /// ```
    pub fn readings(&self) -> impl ExactSizeIterator<Item = Reading<'_>> {
        (0..self.cards.readings.len()).map(|index| self.reading(index))
    }

    pub(super) fn reading(&self, index: usize) -> Reading<'_> {
        Reading {
            puzzle: self,
            index,
        }
    }

    pub(super) fn has_judge_size(&self) -> bool {
        let readings = &self.cards.readings;
        self.cards.len().max(self.words.len()) <= judge::MAX_CARDS
            && readings.len() <= judge::MAX_READINGS
            && (readings.iter()).all(|cards| cards.len() <= judge::MAX_CARDS_IN_READING)
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.cards == other.cards && self.words == other.words
    }
}

impl Eq for Puzzle {}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.readings()).finish()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.readings().len())?;
        self.readings()
            .try_for_each(|reading| write!(f, "\n{reading}"))
    }
}

/// Some cards, and in any order the words that they mean.
///
/// ```
/// let puzzle = soothsat::cards::parse("\n1\nII I -> a two one".as_bytes()).next().unwrap()?;
/// let reading = puzzle.readings().next().unwrap();
/// assert!(reading.cards().eq(["II", "I"]));
/// assert!(reading.words().eq(["two", "one"]));
/// assert_eq!(reading.line(), Some(3));
/// # Ok::<(), soothsat::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Reading<'p> {
    puzzle: &'p Puzzle,
    index: usize,
}

impl<'p> Reading<'p> {
    /// The cards, as they were given. [`Reading`] has an example.
    pub fn cards(self) -> impl ExactSizeIterator<Item = &'p str> {
        self.puzzle.cards.names_in(self.index)
    }

    /// The words, as they were given, without fillers. [`Reading`] has an example.
    pub fn words(self) -> impl ExactSizeIterator<Item = &'p str> {
        self.puzzle.words.names_in(self.index)
    }

    /// The line of the input, if the puzzle was parsed. [`Reading`] has an example.
    pub fn line(self) -> Option<u64> {
        self.puzzle.lines.get(self.index).copied()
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
