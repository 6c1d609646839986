//! Which card and which word is in which reading. The engines need no more, and see no names.

use super::ids::{CardId, Id, IdVec, Pairing, ReadingId, WordId};
use super::judge;
use super::lists::Lists;
use super::tolerance::Rule;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Incidence {
    pub(crate) cards: Side<CardId>,
    pub(crate) words: Side<WordId>,
}

/// The cards of a case, or its words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Side<I> {
    /// How many distinct names there are.
    pub(crate) count: usize,
    pub(crate) of: Lists<ReadingId, I>,
}

impl<I: Id> Side<I> {
    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = I> + Clone + use<I> {
        I::all(self.count)
    }

    /// The names that are in every reading.
    pub(crate) fn in_all(&self) -> Vec<I> {
        let signatures = self.signatures();
        self.ids()
            .filter(|&name| signatures[name].len() == self.of.len())
            .collect()
    }

    fn cast<J: Id>(&self) -> Side<J> {
        let of = self
            .of
            .iter()
            .map(|names| names.iter().map(|name| name.cast()));
        Side {
            count: self.count,
            of: of.collect(),
        }
    }

    /// For each name, the readings in which it appears.
    pub(crate) fn signatures(&self) -> Lists<I, ReadingId> {
        self.of.transpose(self.count)
    }
}

impl Incidence {
    /// The number of readings.
    pub(crate) fn len(&self) -> usize {
        self.cards.of.len()
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = ReadingId> + Clone + use<> {
        ReadingId::all(self.len())
    }

    /// Each reading, with its cards and its words.
    pub(crate) fn readings(
        &self,
    ) -> impl Iterator<Item = (ReadingId, &[CardId], &[WordId])> + Clone {
        let sides = self.cards.of.entries().zip(self.words.of.iter());
        sides.map(|((reading, cards), words)| (reading, cards, words))
    }

    /// An assignment in which no card has a word yet.
    pub(crate) fn no_pairs(&self) -> Pairing {
        Pairing::filled(self.cards.count, None)
    }

    /// How many cards and words a reading has.
    pub(crate) fn size(&self, reading: ReadingId) -> usize {
        self.cards.of[reading].len() + self.words.of[reading].len()
    }

    /// The case with cards for words and words for cards, which makes silent cards extra words.
    pub(crate) fn turned(&self) -> Self {
        Self {
            cards: self.words.cast(),
            words: self.cards.cast(),
        }
    }

    /// The readings that are false under `pairing`, in rising order.
    pub(crate) fn false_readings(&self, rule: Rule, pairing: &Pairing) -> Vec<ReadingId> {
        let mut last_spoken = IdVec::filled(self.words.count, None);
        let mut false_readings = Vec::new();
        for (reading, cards, words) in self.readings() {
            words
                .iter()
                .for_each(|&word| last_spoken[word] = Some(reading));
            let meant = cards.iter().filter_map(|&card| pairing[card]);
            let pairs = meant
                .filter(|&word| last_spoken[word] == Some(reading))
                .count();
            if !rule.holds(pairs, cards.len(), words.len()) {
                false_readings.push(reading);
            }
        }
        false_readings
    }

    pub(crate) fn has_judge_size(&self) -> bool {
        self.cards.count.max(self.words.count) <= judge::MAX_CARDS
            && self.len() <= judge::MAX_READINGS
            && (self.cards.of.iter()).all(|cards| cards.len() <= judge::MAX_CARDS_IN_READING)
    }
}
