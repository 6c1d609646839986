//! Readings to a [`Puzzle`], each checked as it comes.

use super::interner::Interner;
use super::puzzle::Puzzle;
use crate::text::counted;

/// The most cards and words in a puzzle, repeats counted. Half of them are cards.
pub(super) const MAX_NAMES: usize = 10_000_000;
/// The most text in the distinct cards of a puzzle, and in its distinct words.
pub(super) const MAX_TEXT_MIB: usize = 128;

/// Readings that make no puzzle.
///
/// ```
/// let error = soothsat::cards::Puzzle::builder().reading(["I", "I"], ["one", "two"]).build();
/// assert_eq!(
///     error.unwrap_err().to_string(),
///     "reading 1: the card `I` appears twice; list each card once",
/// );
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("reading {reading}: {flaw}")]
pub struct BuildError {
    reading: usize,
    flaw: Flaw,
}

impl BuildError {
    /// The reading at fault, counted from 1.
    ///
    /// ```
    /// let builder = soothsat::cards::Puzzle::builder().reading(["I"], ["one"]);
    /// assert_eq!(builder.reading(["II"], ["x", "y"]).build().unwrap_err().reading(), 2);
    /// ```
    pub fn reading(&self) -> usize {
        self.reading
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("there is none; give at least one reading")]
    Missing,
    #[error("there are no cards and no words; give at least one of each")]
    Empty,
    #[error("the {side} `{name}` appears twice; list each {side} once")]
    Repeated { side: &'static str, name: String },
    #[error(
        "{} but {}; give one word for each card",
        counted(*cards, "card"), counted(*words, "word")
    )]
    Unequal { cards: usize, words: usize },
    #[error("the case has over {MAX_NAMES} names, repeats counted; split it")]
    TooManyNames,
    #[error("the case has over {MAX_TEXT_MIB} MiB of distinct {side}s; use shorter names")]
    TooMuchText { side: &'static str },
}

/// Collects the readings of a [`Puzzle`].
///
/// ```
/// let mut builder = soothsat::cards::Puzzle::builder();
/// for (cards, words) in [("I II", "one two"), ("II", "two")] {
///     builder = builder.reading(cards.split(' '), words.split(' '));
/// }
/// assert_eq!(builder.build()?.readings().len(), 2);
/// # Ok::<(), soothsat::cards::BuildError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct PuzzleBuilder {
    pub(super) cards: Interner,
    pub(super) words: Interner,
    error: Option<BuildError>,
}

impl Default for PuzzleBuilder {
    fn default() -> Self {
        Self {
            cards: Interner::new("card"),
            words: Interner::new("word"),
            error: None,
        }
    }
}

impl PuzzleBuilder {
    /// Adds a reading: some cards and as many words, each once, in any order.
    ///
    /// ```
    /// let ids: Vec<String> = vec!["u7".into(), "u9".into()];
    /// let builder = soothsat::cards::Puzzle::builder().reading(&ids, ["Ada", "Bo"]);
    /// assert!(builder.build().is_ok());
    /// ```
    pub fn reading(
        mut self,
        cards: impl IntoIterator<Item = impl AsRef<str>>,
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        if self.error.is_none() {
            let reading = self.cards.readings() + 1;
            let added = (self.cards.add(cards))
                .and_then(|()| self.words.add(words))
                .and_then(|()| self.close_reading());
            self.error = added.err().map(|flaw| BuildError { reading, flaw });
        }
        self
    }

    /// The puzzle, or the first fault in its readings: a repeated name, no names, unequal numbers
    /// of cards and words, over 10,000,000 names in all, or no reading.
    ///
    /// ```
    /// assert!(soothsat::cards::Puzzle::builder().build().is_err());
    /// ```
    pub fn build(mut self) -> Result<Puzzle, BuildError> {
        match self.error {
            Some(error) => Err(error),
            None if self.cards.len() == 0 => Err(BuildError {
                reading: 1,
                flaw: Flaw::Missing,
            }),
            None => Ok(self.take(Vec::new())),
        }
    }

    /// Ends the reading whose names were just added. Returns how many cards it has.
    #[inline]
    pub(super) fn close_reading(&mut self) -> Result<usize, Flaw> {
        match (self.cards.close(), self.words.close()) {
            (0, 0) => Err(Flaw::Empty),
            (cards, words) if cards == words => Ok(cards),
            (cards, words) => Err(Flaw::Unequal { cards, words }),
        }
    }

    /// Hands over the puzzle, and keeps the tables for the next one.
    pub(super) fn take(&mut self, lines: Vec<u64>) -> Puzzle {
        Puzzle {
            cards: self.cards.take(),
            words: self.words.take(),
            lines,
        }
    }
}
