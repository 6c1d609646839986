//! The conflict graph of two-reading conflicts, and its clique cover bound.
//!
//! Two readings are *rivals* if they cannot both be true. In a clique of rivals at most one reading
//! is true, so disjoint cliques give a lower bound on the lies. Both engines start from that bound.

use super::merged::{Merged, Weights};
use crate::deadline::Stopped;
use crate::model::{CardId, IdVec, Lists, ReadingId, Tally, WordId};

/// Listing all rivals takes quadratic time if some name is in most readings. So the first listing
/// stops at either of these limits, and leaves the rest for the search to find.
const MAX_STEPS: usize = 100_000_000;
const MAX_RIVALS: u64 = 2_000_000;

/// The graph of the rivals that are known so far.
pub(super) struct Rivals {
    /// The rivals of each reading, in rising order.
    pub(super) of: IdVec<ReadingId, Vec<ReadingId>>,
    /// The number of edges.
    pub(super) pairs: u64,
}

impl Rivals {
    #[inline]
    pub(super) fn has(&self, a: ReadingId, b: ReadingId) -> bool {
        self.of[a].binary_search(&b).is_ok()
    }

    pub(super) fn add(&mut self, a: ReadingId, b: ReadingId) {
        for (reading, rival) in [(a, b), (b, a)] {
            let list = &mut self.of[reading];
            if list.last() < Some(&rival) {
                list.push(rival);
            } else if let Err(place) = list.binary_search(&rival) {
                list.insert(place, rival);
            } else {
                return;
            }
        }
        self.pairs += 1;
    }
}

/// Finds the rivals among some readings, each of whose sizes let it be true.
pub(super) struct RivalFinder<'m> {
    merged: &'m Merged<'m>,
    /// The readings of each card, and below those of each word.
    drawn: Lists<CardId, ReadingId>,
    spoken: Lists<WordId, ReadingId>,
    /// The numbers of cards and words of each reading whose rivals are yet to be listed.
    due: IdVec<ReadingId, Option<(u32, u32)>>,
    /// No reading before this one is due.
    first_due: ReadingId,
    /// Scratch space: how many names each other reading shares with the one being listed.
    shared_cards: Tally<ReadingId>,
    shared_words: Tally<ReadingId>,
}

impl<'m> RivalFinder<'m> {
    /// Lists as many rivals as the limits allow, and returns them with a finder for the rest.
    /// `readings` must be in rising order.
    pub(super) fn start(
        merged: &'m Merged<'m>,
        readings: &[ReadingId],
    ) -> Result<(Self, Rivals), Stopped> {
        let case = &merged.case;
        let mut finder = Self {
            merged,
            drawn: case.cards.signatures_in(readings),
            spoken: case.words.signatures_in(readings),
            due: IdVec::filled(case.len(), None),
            first_due: ReadingId::default(),
            shared_cards: Tally::new(case.len()),
            shared_words: Tally::new(case.len()),
        };
        for &id in readings {
            let (cards, words) = (case.cards.of[id].len(), case.words.of[id].len());
            finder.due[id] = Some((cards as u32, words as u32));
        }
        let of = IdVec::filled(case.len(), Vec::new());
        let (mut rivals, mut steps) = (Rivals { of, pairs: 0 }, 0);
        for &reading in readings {
            if steps < MAX_STEPS && rivals.pairs < MAX_RIVALS {
                finder.first_due = reading;
                steps += finder.list(reading, &mut rivals)?;
            }
        }
        Ok((finder, rivals))
    }

    /// Adds the rivals of `reading`, unless they are already listed, and returns the steps taken.
    /// Two readings are rivals if their intersection or their union has sizes that no true reading
    /// could have.
    pub(super) fn list(
        &mut self,
        reading: ReadingId,
        rivals: &mut Rivals,
    ) -> Result<usize, Stopped> {
        let Some((cards, words)) = self.due[reading].take() else {
            return Ok(0);
        };
        let (case, rule, first) = (&self.merged.case, self.merged.whole.rule, self.first_due);
        let later = |all: &[ReadingId]| all.partition_point(|&other| other < first)..;
        let drawn = self.drawn.of(&case.cards.of[reading]);
        let spoken = self.spoken.of(&case.words.of[reading]);
        let drawn = drawn.map(|all| &all[later(all)]);
        let spoken = spoken.map(|all| &all[later(all)]);
        let steps = self.shared_cards.count(drawn) + self.shared_words.count(spoken);
        let mut found = Vec::new();
        let mut compare = |other: ReadingId, in_cards: usize, in_words: usize| {
            if let Some((its_cards, its_words)) = self.due[other] {
                let all_cards = (cards + its_cards) as usize - in_cards;
                let all_words = (words + its_words) as usize - in_words;
                if !rule.fits(in_cards, in_words) || !rule.fits(all_cards, all_words) {
                    found.push(other);
                }
            }
        };
        self.shared_cards.drain(|other, in_cards| {
            if in_cards > 0 {
                compare(other, in_cards, self.shared_words.take(other));
            }
        });
        self.shared_words.drain(|other, in_words| {
            if in_words > 0 {
                compare(other, 0, in_words);
            }
        });
        found.sort_unstable();
        self.merged.meter.spend(steps / 2 + 4 * found.len())?;
        for other in found {
            rivals.add(reading, other);
        }
        Ok(steps)
    }
}

/// Covers readings with cliques of rivals, greedily. This is the weighted clique cover bound: a
/// clique of k readings that takes weight w from each proves (k - 1) w lies.
pub(super) struct Cliques {
    /// The weight of each reading that no clique has taken yet. A reading with none left takes no
    /// part.
    pub(super) left: Weights,
    /// How many rivals of each reading still have weight.
    degrees: IdVec<ReadingId, usize>,
    /// A bucket queue of readings by degree. A reading stays in the buckets of its earlier degrees
    /// too.
    by_degree: Vec<Vec<ReadingId>>,
    clique: Vec<ReadingId>,
    candidates: Vec<ReadingId>,
}

impl Cliques {
    pub(super) fn new(readings: usize) -> Self {
        Self {
            left: Weights::filled(readings, 0),
            degrees: IdVec::filled(readings, 0),
            by_degree: vec![Vec::new(); readings],
            clique: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// Calls `on_clique` with each clique of the cover, and the weight that it took from each
    /// member.
    pub(super) fn cover(
        &mut self,
        rivals: &Rivals,
        readings: &[ReadingId],
        mut on_clique: impl FnMut(&[ReadingId], u64) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        for &reading in readings.iter().rev() {
            let open = rivals.of[reading]
                .iter()
                .filter(|&&rival| self.left[rival] > 0);
            self.degrees[reading] = open.count();
            self.by_degree[self.degrees[reading]].push(reading);
        }
        // The readings with the fewest rivals go first, since they have the fewest cliques to be
        // in.
        let mut lowest = 0;
        while lowest < readings.len() {
            let Some(reading) = self.by_degree[lowest].pop() else {
                lowest += 1;
                continue;
            };
            while self.degrees[reading] > 0 && self.left[reading] > 0 {
                self.grow(rivals, reading);
                on_clique(&self.clique, charge(&mut self.left, &self.clique))?;
                let spent = self.clique.iter().filter(|&&member| self.left[member] == 0);
                for &rival in spent.flat_map(|&member| &rivals.of[member]) {
                    if self.left[rival] > 0 {
                        self.degrees[rival] -= 1;
                        self.by_degree[self.degrees[rival]].push(rival);
                        lowest = lowest.min(self.degrees[rival]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Sets `self.clique` to a maximal clique around `reading`.
    fn grow(&mut self, rivals: &Rivals, reading: ReadingId) {
        self.clique.clear();
        self.clique.push(reading);
        let open = rivals.of[reading]
            .iter()
            .filter(|&&rival| self.left[rival] > 0);
        self.candidates.extend(open);
        while let Some(&next) = (self.candidates.iter()).min_by_key(|&&rival| self.degrees[rival]) {
            self.clique.push(next);
            self.candidates.retain(|&other| rivals.has(next, other));
        }
    }
}

/// Subtracts the least weight among `readings` from each of them, and returns it.
pub(super) fn charge(left: &mut Weights, readings: &[ReadingId]) -> u64 {
    let least = readings.iter().map(|&it| left[it]).min().unwrap_or(0);
    for &reading in readings {
        left[reading] -= least;
    }
    least
}
