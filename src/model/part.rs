//! Extracts some readings of a case as a case of their own. The names are renumbered, so that work
//! on the part takes time proportional to its size, not to that of the whole case.

use foldhash::{HashMap, HashMapExt};

use super::ids::{CardId, Id, IdVec, Pairing, ReadingId, WordId};
use super::incidence::{Appearances, Incidence};

pub(crate) struct Part {
    pub(crate) case: Incidence,
    /// For each card of the part, its id in the whole case.
    pub(crate) cards: IdVec<CardId, CardId>,
    /// For each word of the part, its id in the whole case.
    pub(crate) words: IdVec<WordId, WordId>,
}

impl Part {
    /// Extracts `readings`, so that reading `n` of the part is `readings[n]`.
    pub(crate) fn of(whole: &Incidence, readings: &[ReadingId]) -> Self {
        let (card_side, cards) = renumbered(&whole.cards, readings);
        let (word_side, words) = renumbered(&whole.words, readings);
        let case = Incidence {
            cards: card_side,
            words: word_side,
        };
        Self { case, cards, words }
    }

    /// Translates an assignment of the part into the ids of the `whole` case.
    pub(crate) fn widen(&self, pairing: &Pairing, whole: &Incidence) -> Pairing {
        let mut wide = whole.no_pairs();
        for (card, word) in pairing.pairs() {
            wide[self.cards[card]] = Some(self.words[word]);
        }
        wide
    }
}

/// Extracts `readings` from one side, and numbers their names in order of appearance. Returns the
/// new side, and the original id of each new id.
pub(super) fn renumbered<I: Id>(
    side: &Appearances<I>,
    readings: &[ReadingId],
) -> (Appearances<I>, IdVec<I, I>) {
    let names: usize = side.of.of(readings).map(<[I]>::len).sum();
    let mut originals: IdVec<I, I> = IdVec::default();
    let mut part = Appearances::default();
    // The new ids are kept in a vector over all names, which is faster than a hash map. If that
    // vector would be much larger than the part, it is left empty and the map is used.
    let is_dense = side.count < 8 * names;
    let mut table: Vec<Option<I>> = vec![None; if is_dense { side.count } else { 0 }];
    let mut map: HashMap<I, Option<I>> = HashMap::new();
    for &reading in readings {
        for &name in &side.of[reading] {
            let slot = table.get_mut(name.index());
            let slot = slot.unwrap_or_else(|| map.entry(name).or_default());
            let new = *slot.get_or_insert_with(|| originals.add(name));
            part.of.push(new);
        }
        part.of.close();
    }
    part.count = originals.len();
    (part, originals)
}
