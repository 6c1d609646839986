//! Which card and which word is in which reading. The engines need no more, and see no names.

use super::ids::{CardId, Id, Pairing, ReadingId, WordId};
use super::judge;
use super::lists::Lists;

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

    pub(crate) fn has_judge_size(&self) -> bool {
        self.cards.count.max(self.words.count) <= judge::MAX_CARDS
            && self.len() <= judge::MAX_READINGS
            && (self.cards.of.iter()).all(|cards| cards.len() <= judge::MAX_CARDS_IN_READING)
    }
}
