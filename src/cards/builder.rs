//! Readings to a [`Puzzle`]: names become numbers, and each reading is checked.

use std::hash::BuildHasher;
use std::mem;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::judge;
use super::lists::Lists;
use super::names::{Name, Names};
use super::puzzle::{Puzzle, Side};
use crate::text::{counted, short};

/// The most cards and words in a puzzle, repeats counted. Half of them are cards.
pub(super) const MAX_NAMES: usize = 10_000_000;
/// The most text in the distinct cards of a puzzle, and in its distinct words.
const MAX_TEXT_MIB: usize = 128;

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
    #[error("{} but {}; give one word for each card", counted(*cards, "card"), counted(*words, "word"))]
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
    pub(super) cards: SideBuilder,
    pub(super) words: SideBuilder,
    error: Option<BuildError>,
}

impl Default for PuzzleBuilder {
    fn default() -> Self {
        Self {
            cards: SideBuilder::new("card"),
            words: SideBuilder::new("word"),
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
            let reading = self.cards.side.readings.len() + 1;
            let added = (self.cards.add_all(cards))
                .and_then(|()| self.words.add_all(words))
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

#[derive(Debug, Clone)]
pub(super) struct SideBuilder {
    /// "card" or "word".
    noun: &'static str,
    side: Side,
    hasher: RandomState,
    ids: HashTable<u32>,
    seen: Vec<Seen>,
}

/// All that a lookup needs to know of a name, short of its text.
#[derive(Debug, Clone, Copy)]
struct Seen {
    head: u64,
    length: u32,
    last_reading: u32,
}

impl SideBuilder {
    fn new(noun: &'static str) -> Self {
        Self {
            noun,
            side: judge_sized_side(),
            hasher: RandomState::default(),
            // Half empty, so that a lookup seldom probes twice.
            ids: HashTable::with_capacity(2 * judge::MAX_CARDS),
            seen: Vec::new(),
        }
    }

    /// The number of distinct names so far.
    pub(super) fn len(&self) -> usize {
        self.seen.len()
    }

    fn add_all(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Flaw> {
        (names.into_iter()).try_for_each(|name| self.add(Name::new(name.as_ref())))
    }

    /// Adds a name to the open reading.
    #[inline(always)]
    pub(super) fn add(&mut self, name: Name<'_>) -> Result<(), Flaw> {
        if self.side.readings.total() == MAX_NAMES / 2 {
            return Err(Flaw::TooManyNames);
        }
        let reading = self.side.readings.len() as u32;
        let known = self.ids.find(hash(&self.hasher, name), |&id| {
            let seen = self.seen[id as usize];
            (seen.head, seen.length as usize) == (name.head, name.text.len())
                && (name.is_all_head() || self.side.names.get(id) == name.text)
        });
        let id = match known {
            Some(&id) => {
                if mem::replace(&mut self.seen[id as usize].last_reading, reading) == reading {
                    return Err(self.repeated(name));
                }
                id
            }
            None => self.introduce(name, reading)?,
        };
        self.side.readings.push(id);
        Ok(())
    }

    fn introduce(&mut self, name: Name<'_>, reading: u32) -> Result<u32, Flaw> {
        let names = &mut self.side.names;
        if names.bytes() + name.text.len() > MAX_TEXT_MIB << 20 {
            return Err(Flaw::TooMuchText { side: self.noun });
        }
        let id = names.len() as u32;
        names.push(name.text);
        self.seen.push(Seen {
            head: name.head,
            length: name.text.len() as u32,
            last_reading: reading,
        });
        let rehash = |&id: &u32| {
            let (text, head) = (names.get(id), self.seen[id as usize].head);
            hash(&self.hasher, Name { text, head })
        };
        self.ids.insert_unique(hash(&self.hasher, name), id, rehash);
        Ok(id)
    }

    #[cold]
    fn repeated(&self, name: Name<'_>) -> Flaw {
        Flaw::Repeated {
            side: self.noun,
            name: short(name.text, 24),
        }
    }

    /// Ends the open reading, and returns its length.
    fn close(&mut self) -> usize {
        let readings = &mut self.side.readings;
        readings.close();
        readings.get(readings.len() - 1).len()
    }

    fn take(&mut self) -> Side {
        // Clearing a table costs its capacity, which every case after a large one would pay.
        if self.len() > judge::MAX_CARDS {
            return mem::replace(self, Self::new(self.noun)).side;
        }
        self.ids.clear();
        self.seen.clear();
        mem::replace(&mut self.side, judge_sized_side())
    }
}

#[inline(always)]
fn hash(hasher: &RandomState, name: Name<'_>) -> u64 {
    if name.is_all_head() {
        hasher.hash_one(name.head)
    } else {
        hasher.hash_one(name.text)
    }
}

/// Room for any of the judge's cases, so that none needs a second allocation.
fn judge_sized_side() -> Side {
    use judge::{MAX_CARDS, MAX_CARDS_IN_READING, MAX_NAME, MAX_READINGS};
    Side {
        names: Names::with_capacity(MAX_CARDS, MAX_CARDS * MAX_NAME),
        readings: Lists::with_capacity(MAX_READINGS, MAX_READINGS * MAX_CARDS_IN_READING),
    }
}
