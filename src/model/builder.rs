//! Builds a [`Puzzle`] or [`Readings`] from data, checking each reading as it is added.

use super::interner::Interner;
use super::rows::of_sides;
use super::{BuildError, CardId, Names, Puzzle, ReadingFault, Readings, Tolerance, WordId};

impl Puzzle {
    /// Starts a puzzle from data. Names are taken as they are: letter case matters, and no word is
    /// a filler.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }
}

impl Readings {
    /// Builds a case from the cards and the words of each reading. Names are taken as they are, and
    /// a reading may have more cards than words, or fewer.
    ///
    /// # Errors
    ///
    /// Fails if there is no reading, if a reading repeats a name or has none, or if the case is
    /// past a size limit.
    pub fn new<C, W>(readings: impl IntoIterator<Item = (C, W)>) -> Result<Self, BuildError>
    where
        C: IntoIterator<Item: AsRef<str>>,
        W: IntoIterator<Item: AsRef<str>>,
    {
        let mut builder = PuzzleBuilder::default();
        let any_sizes = Tolerance::new().any_lies();
        for (cards, words) in readings {
            builder.add(cards, words, any_sizes)?;
        }
        builder.finish()
    }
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
    pub(crate) cards: Interner<CardId>,
    pub(crate) words: Interner<WordId>,
    /// The first fault so far. Readings that come after it are ignored.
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
    /// Adds a reading: some cards and the same number of words, each listed once, in any order. A
    /// fault in it is reported by [`build`](Self::build).
    pub fn reading(
        mut self,
        cards: impl IntoIterator<Item = impl AsRef<str>>,
        words: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        if self.error.is_none() {
            self.error = self.add(cards, words, Tolerance::new()).err();
        }
        self
    }

    /// Returns the puzzle.
    ///
    /// # Errors
    ///
    /// Fails at the first reading that repeats a name, has no names, has unequal numbers of cards
    /// and words, or takes the case past 10,000,000 names or 128 MiB of distinct cards or words. It
    /// also fails if there is no reading.
    pub fn build(mut self) -> Result<Puzzle, BuildError> {
        match self.error.take() {
            Some(error) => Err(error),
            None => self.finish().map(Puzzle),
        }
    }

    /// Adds a whole reading, whose numbers of cards and words `tolerance` must accept.
    pub(crate) fn add(
        &mut self,
        cards: impl IntoIterator<Item = impl AsRef<str>>,
        words: impl IntoIterator<Item = impl AsRef<str>>,
        tolerance: Tolerance,
    ) -> Result<(), BuildError> {
        let number = self.cards.readings() + 1;
        let error = |fault| BuildError::new(number, fault);
        self.cards.add(cards).map_err(error)?;
        self.words.add(words).map_err(error)?;
        self.close_reading(tolerance).map(drop).map_err(error)
    }

    /// Ends the reading whose names were just added to the interners, and returns its number of
    /// cards.
    #[inline]
    pub(crate) fn close_reading(&mut self, tolerance: Tolerance) -> Result<usize, ReadingFault> {
        let cards = self.cards.close();
        tolerance.check(cards, self.words.close()).map(|()| cards)
    }

    fn finish(mut self) -> Result<Readings, BuildError> {
        match self.cards.readings() {
            0 => Err(BuildError::new(1, ReadingFault::Missing)),
            _ => Ok(self.take(Vec::new())),
        }
    }

    /// Returns the readings so far, with their line numbers. The builder keeps its hash tables, so
    /// that the next case can reuse them.
    pub(crate) fn take(&mut self, lines: Vec<u64>) -> Readings {
        let mut case = of_sides(self.cards.take(), self.words.take(), Names::default());
        case.lines = lines;
        case
    }
}
