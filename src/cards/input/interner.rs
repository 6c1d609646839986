//! The cards of a case, or its words, turned into numbers as they come.

use std::hash::BuildHasher;
use std::mem;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::cards::model::error::{MAX_NAMES, MAX_TEXT_MIB, ReadingFault};
use crate::cards::model::ids::{Id, ReadingId};
use crate::cards::model::incidence::Side;
use crate::cards::model::judge::{MAX_CARDS, MAX_CARDS_IN_READING, MAX_NAME, MAX_READINGS};
use crate::cards::model::lists::Lists;
use crate::cards::model::names::Names;
use crate::text::scan::Block;
use crate::text::short;

/// A name as an integer. Up to eight bytes of printable ASCII are their own key, so the judge's
/// names are never compared as text. Any other name has a hash with the top bit set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Key(u64);

impl Key {
    const HASHED: u64 = 1 << 63;

    pub(super) fn short(name: Block) -> Self {
        Self(name.0)
    }

    fn is_short(self) -> bool {
        self.0 < Self::HASHED
    }
}

#[derive(Debug, Clone)]
pub(super) struct Interner<I> {
    /// "card" or "word".
    noun: &'static str,
    names: Names<I>,
    readings: Lists<ReadingId, I>,
    hasher: RandomState,
    seen: HashTable<Seen<I>>,
}

#[derive(Debug, Clone, Copy)]
struct Seen<I> {
    key: Key,
    id: I,
    last_reading: ReadingId,
}

impl<I: Id> Interner<I> {
    pub(super) fn new(noun: &'static str) -> Self {
        Self {
            noun,
            names: room_for_names(),
            readings: room_for_readings(),
            hasher: RandomState::default(),
            seen: HashTable::new(),
        }
    }

    /// The number of distinct names so far.
    pub(super) fn len(&self) -> usize {
        self.seen.len()
    }

    /// The number of closed readings.
    pub(super) fn readings(&self) -> usize {
        self.readings.len()
    }

    /// Adds names to the open reading.
    pub(super) fn add(
        &mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), ReadingFault> {
        for name in names {
            let name = name.as_ref();
            let key = match Block::at(name.as_bytes(), 0).leading(&[b' '..=b'~']) {
                (length, block) if length == name.len() => Key::short(block),
                _ => Key(self.hasher.hash_one(name) | Key::HASHED),
            };
            self.add_keyed(key, || name)?;
        }
        Ok(())
    }

    /// Adds one name whose key is known. Most calls never need its text.
    #[inline(always)]
    pub(super) fn add_keyed<'a>(
        &mut self,
        key: Key,
        text: impl Fn() -> &'a str,
    ) -> Result<(), ReadingFault> {
        if self.readings.total() == MAX_NAMES / 2 {
            return Err(ReadingFault::TooManyNames);
        }
        let (reading, hash) = (ReadingId::new(self.readings()), self.hasher.hash_one(key.0));
        let names = &mut self.names;
        let same = |seen: &Seen<I>| {
            seen.key == key && (key.is_short() || is_named(names, seen.id, text()))
        };
        let id = match self.seen.find_mut(hash, same) {
            Some(seen) if seen.last_reading == reading => return Err(self.repeated(text())),
            Some(seen) => {
                seen.last_reading = reading;
                seen.id
            }
            None => {
                let text = text();
                if names.bytes() + text.len() > MAX_TEXT_MIB << 20 {
                    return Err(ReadingFault::TooMuchText { side: self.noun });
                }
                let id = names.push(text);
                let seen = Seen {
                    key,
                    id,
                    last_reading: reading,
                };
                (self.seen).insert_unique(hash, seen, |seen| self.hasher.hash_one(seen.key.0));
                id
            }
        };
        self.readings.push(id);
        Ok(())
    }

    #[cold]
    fn repeated(&self, name: &str) -> ReadingFault {
        ReadingFault::Repeated {
            side: self.noun,
            name: short(name, 24),
        }
    }

    /// Ends the open reading, and returns its length.
    #[inline]
    pub(super) fn close(&mut self) -> usize {
        self.readings.close()
    }

    /// Hands over the side, and is ready for the next case.
    pub(super) fn take(&mut self) -> (Names<I>, Side<I>) {
        // Clearing a table costs its capacity, which every case after a large one would pay.
        self.seen.clear();
        (self.seen).shrink_to(2 * MAX_CARDS, |seen| self.hasher.hash_one(seen.key.0));
        let names = mem::replace(&mut self.names, room_for_names());
        let of = mem::replace(&mut self.readings, room_for_readings());
        let count = names.len();
        (names, Side { count, of })
    }
}

/// Kept out of line, so that the lookup of a short name is small enough to inline.
#[inline(never)]
fn is_named<I: Id>(names: &Names<I>, id: I, text: &str) -> bool {
    &names[id] == text
}

/// Room for any of the judge's cases, so that none needs a second allocation.
fn room_for_names<I: Id>() -> Names<I> {
    Names::with_capacity(MAX_CARDS, MAX_CARDS * MAX_NAME)
}

fn room_for_readings<I: Id>() -> Lists<ReadingId, I> {
    Lists::with_capacity(MAX_READINGS, MAX_READINGS * MAX_CARDS_IN_READING)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::model::ids::CardId;

    #[test]
    fn names_whose_hashes_collide_stay_apart() {
        let mut interner = Interner::<CardId>::new("card");
        for name in ["a long name", "another long name", "a long name"] {
            interner.add_keyed(Key(u64::MAX), || name).unwrap();
            interner.close();
        }
        assert!(
            interner
                .readings
                .pairs()
                .map(|(_, id)| id.index())
                .eq([0, 1, 0])
        );
    }

    #[test]
    fn only_short_ascii_is_its_own_key() {
        let mut interner = Interner::<CardId>::new("card");
        interner.add(["~~~~~~~~", "123456789", "é", "\0"]).unwrap();
        let short = interner.seen.iter().filter(|seen| seen.key.is_short());
        assert!(short.map(|seen| seen.id.index()).eq([0]));
    }
}
