//! Solves exact readings as they arrive, by incremental partition refinement.
//!
//! A *group* is a set of cards and words that have appeared in exactly the same readings. A new
//! reading fits if it has as many cards as words from each group. It then splits each group into
//! the names that it has and the rest. A pair is certain once its group has only one card.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::{Equivalent, IndexMap};

use crate::model::{Tolerance, VerdictKind};
use crate::text::counted;

/// Takes exact readings one at a time, and knows at each moment which pairs are certain.
///
/// Names can be of any type. Adding a reading takes time proportional to its own size, however many
/// came before it.
///
/// ```
/// use soothsat::cards::{Tracker, VerdictKind};
///
/// let mut tracker: Tracker<u32, &str> = Tracker::new();
/// tracker.push([7, 3], ["ada", "bo"])?;
/// assert_eq!((tracker.verdict(), tracker.word(&3)), (VerdictKind::Dazed, None));
/// assert!(tracker.candidates(&3).eq(&["ada", "bo"]));
/// tracker.push([7], ["ada"])?;
/// assert_eq!(tracker.word(&3), Some(&"bo"));
/// assert!(tracker.push([3], ["ada"]).is_err());
/// assert!(tracker.certain().eq([(&7, &"ada"), (&3, &"bo")]));
/// # Ok::<(), soothsat::cards::PushError>(())
/// ```
#[derive(Clone)]
pub struct Tracker<C, W> {
    cards: Side<C>,
    words: Side<W>,
    /// The groups. The first is [`UNSEEN`].
    groups: Vec<Group>,
    /// The groups that have a name in the reading that is being pushed.
    touched: Vec<usize>,
}

/// The reason why a [`Tracker`] refused a reading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PushError {
    /// A card appears twice in the reading.
    #[error("a card appears twice in the reading; list each card once")]
    RepeatedCard,
    /// A word appears twice in the reading.
    #[error("a word appears twice in the reading; list each word once")]
    RepeatedWord,
    /// The reading is empty, or has unequal numbers of cards and words. A solver refuses such an
    /// exact reading too.
    #[error("the reading has {cards} and {words}; give at least one card, and one word for each", cards = counted(*cards, "card"), words = counted(*words, "word"))]
    Sizes {
        /// The number of cards in the reading.
        cards: usize,
        /// The number of words in the reading.
        words: usize,
    },
    /// No assignment fits both this reading and the readings before it.
    #[error("no assignment fits this reading and those before it")]
    Fooled,
}

/// The group of new names. A name is in it only while its first reading is being checked.
const UNSEEN: usize = 0;
// These two constants index the arrays of a `Group`.
const CARDS: usize = 0;
const WORDS: usize = 1;

#[derive(Clone, Default)]
struct Group {
    /// The number of cards in the group, which equals the number of words.
    size: usize,
    /// The xor of the indexes of the group's cards, and that of its words. In a group of size 1,
    /// these are the indexes of its card and its word.
    index_xor: [usize; 2],
    /// The numbers of the group's cards and words that are in the reading that is being pushed.
    in_reading: [usize; 2],
    /// The group that the names in that reading move to.
    successor: usize,
}

impl<C: Hash + Eq + Clone, W: Hash + Eq + Clone> Tracker<C, W> {
    /// Creates a tracker with no readings.
    pub fn new() -> Self {
        Self {
            cards: Side::new(CARDS),
            words: Side::new(WORDS),
            groups: vec![Group::default()],
            touched: Vec::new(),
        }
    }

    /// Adds a reading.
    ///
    /// # Errors
    ///
    /// Fails if the reading is empty, repeats a name, has unequal numbers of cards and words, or
    /// would make the case Fooled. The tracker is then unchanged.
    pub fn push(
        &mut self,
        cards: impl IntoIterator<Item = C>,
        words: impl IntoIterator<Item = W>,
    ) -> Result<(), PushError> {
        let known = (self.cards.entries.len(), self.words.entries.len());
        let result = self.check(cards, words);
        if result.is_ok() {
            self.split();
        } else {
            self.cards.entries.truncate(known.0);
            self.words.entries.truncate(known.1);
        }
        for group in self.touched.drain(..) {
            self.groups[group].in_reading = [0, 0];
        }
        result
    }

    /// Returns the word that `card` means, if that is certain.
    pub fn word<Q: Hash + Eq + ?Sized>(&self, card: &Q) -> Option<&W>
    where
        C: Borrow<Q>,
    {
        self.words
            .only_name(&self.groups[self.cards.group_of(card)?])
    }

    /// Returns the card that means `word`, if that is certain.
    pub fn card<Q: Hash + Eq + ?Sized>(&self, word: &Q) -> Option<&C>
    where
        W: Borrow<Q>,
    {
        self.cards
            .only_name(&self.groups[self.words.group_of(word)?])
    }

    /// Returns the verdict so far. It is never Fooled, since a reading that would make it so is
    /// refused.
    pub fn verdict(&self) -> VerdictKind {
        if self.groups[UNSEEN + 1..].len() == self.cards.entries.len() {
            VerdictKind::Damned
        } else {
            VerdictKind::Dazed
        }
    }

    /// Returns the words that `card` may still mean, in the order in which they first appeared. A
    /// card that was never drawn has none. Unless the card is certain, this takes time proportional
    /// to the number of all words.
    pub fn candidates<'t, Q: Hash + Eq + ?Sized>(
        &'t self,
        card: &Q,
    ) -> impl Iterator<Item = &'t W> + use<'t, Q, C, W>
    where
        C: Borrow<Q>,
    {
        let group = self.cards.group_of(card).unwrap_or(UNSEEN);
        let Group {
            size, index_xor, ..
        } = self.groups[group];
        let first = if size == 1 { index_xor[WORDS] } else { 0 };
        let words = self.words.entries[first..].iter();
        let own = words.filter(move |(_, entry)| entry.group == group);
        own.map(|(word, _)| word).take(size)
    }

    /// Returns every certain pair, in the order in which the cards first appeared.
    pub fn certain(&self) -> impl Iterator<Item = (&C, &W)> {
        let cards = self.cards.entries.iter();
        cards.filter_map(|(card, entry)| {
            Some((card, self.words.only_name(&self.groups[entry.group])?))
        })
    }

    /// Counts the names of a reading into their groups, and checks that it has as many cards as
    /// words from each group.
    fn check(
        &mut self,
        cards: impl IntoIterator<Item = C>,
        words: impl IntoIterator<Item = W>,
    ) -> Result<(), PushError> {
        let groups = &mut self.groups[..];
        let touched = &mut self.touched;
        (self.cards.count_into_groups(cards, groups, touched)).ok_or(PushError::RepeatedCard)?;
        (self.words.count_into_groups(words, groups, touched)).ok_or(PushError::RepeatedWord)?;
        let (cards, words) = (self.cards.latest.len(), self.words.latest.len());
        Tolerance::new()
            .check(cards, words)
            .map_err(|_| PushError::Sizes { cards, words })?;
        let is_even =
            |&group: &usize| groups[group].in_reading[CARDS] == groups[group].in_reading[WORDS];
        if !touched.iter().all(is_even) {
            return Err(PushError::Fooled);
        }
        Ok(())
    }

    /// Splits each touched group into the names of the checked reading and the rest.
    fn split(&mut self) {
        for &old in &self.touched {
            let next = self.groups.len();
            let group = &mut self.groups[old];
            let size = group.in_reading[CARDS];
            group.successor = if size == group.size { old } else { next };
            if group.successor == next {
                group.size = group.size.saturating_sub(size);
                self.groups.push(Group {
                    size,
                    ..Group::default()
                });
            }
        }
        self.cards.move_to_successors(&mut self.groups);
        self.words.move_to_successors(&mut self.groups);
    }
}

impl<C: Hash + Eq + Clone, W: Hash + Eq + Clone> Default for Tracker<C, W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C, W> fmt::Debug for Tracker<C, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tracker")
            .field("cards", &self.cards.entries.len())
            .finish_non_exhaustive()
    }
}

/// One side of a tracker: its cards, or its words.
#[derive(Clone)]
struct Side<N> {
    /// The index of this side in the arrays of a [`Group`], which is [`CARDS`] or [`WORDS`].
    slot: usize,
    entries: IndexMap<N, Entry, RandomState>,
    /// The indexes in `entries` of the names in the latest reading.
    latest: Vec<usize>,
    /// The number of readings that were pushed, including the refused ones.
    offered: u64,
}

#[derive(Clone, Default)]
struct Entry {
    group: usize,
    /// The value of `offered` when this name was last seen, which reveals a repeat within a
    /// reading.
    last_offered: u64,
}

impl<N: Hash + Eq> Side<N> {
    fn new(slot: usize) -> Self {
        Self {
            slot,
            entries: IndexMap::default(),
            latest: Vec::new(),
            offered: 0,
        }
    }

    fn group_of<Q: Hash + Equivalent<N> + ?Sized>(&self, name: &Q) -> Option<usize> {
        Some(self.entries.get(name)?.group)
    }

    /// Returns the name that `group` has on this side, if it has only one.
    fn only_name(&self, group: &Group) -> Option<&N> {
        let (name, _) = self.entries.get_index(group.index_xor[self.slot])?;
        (group.size == 1).then_some(name)
    }

    /// Counts the `names` of a reading into their groups, and records those groups in `touched`.
    /// Returns `None` if a name is repeated.
    fn count_into_groups(
        &mut self,
        names: impl IntoIterator<Item = N>,
        groups: &mut [Group],
        touched: &mut Vec<usize>,
    ) -> Option<()> {
        self.offered += 1;
        self.latest.clear();
        for name in names {
            let found = self.entries.entry(name);
            let index = found.index();
            let entry = found.or_default();
            if entry.last_offered == self.offered {
                return None;
            }
            entry.last_offered = self.offered;
            let group = &mut groups[entry.group];
            if group.in_reading == [0, 0] {
                touched.push(entry.group);
            }
            group.in_reading[self.slot] += 1;
            self.latest.push(index);
        }
        Some(())
    }

    /// Moves each name of the latest reading to the successor of its group.
    fn move_to_successors(&mut self, groups: &mut [Group]) {
        for &index in &self.latest {
            let group = &mut self.entries[index].group;
            groups[*group].index_xor[self.slot] ^= index;
            *group = groups[*group].successor;
            groups[*group].index_xor[self.slot] ^= index;
        }
    }
}
