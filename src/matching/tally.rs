//! Counting how many readings one set of twins shares with each of the others, and keeping the best.

use std::mem;

use super::twins::TwinsId;
use crate::model::{Id, IdVec, Lists, ReadingId};

/// It is all zeros again once it has been drained.
pub(super) struct Tally {
    counts: IdVec<TwinsId, u32>,
    /// The first `distinct` are the sets that came up. `None` if most did, and no list was kept.
    met: Vec<TwinsId>,
    distinct: Option<usize>,
}

impl Tally {
    pub(super) fn new(sets: usize) -> Self {
        Self {
            counts: IdVec::filled(sets, 0),
            met: vec![TwinsId::default(); sets + 1],
            distinct: Some(0),
        }
    }

    /// Counts the sets that `lists` has for `readings`.
    pub(super) fn count(&mut self, readings: &[ReadingId], lists: &Lists<ReadingId, TwinsId>) {
        let (counts, met) = (&mut **self.counts, &mut self.met[..]);
        let lists = readings.iter().map(|&reading| &lists[reading]);
        if lists.clone().map(<[TwinsId]>::len).sum::<usize>() > counts.len() / 2 {
            lists.flatten().for_each(|twins| counts[twins.index()] += 1);
            self.distinct = None;
            return;
        }
        let mut distinct = 0;
        lists.flatten().for_each(|&twins| {
            // Written in any case, and kept only if it is new: a branch here would be a coin flip.
            met[distinct] = twins;
            distinct += usize::from(counts[twins.index()] == 0);
            counts[twins.index()] += 1;
        });
        self.distinct = Some(distinct);
    }

    pub(super) fn get(&self, twins: TwinsId) -> usize {
        self.counts[twins] as usize
    }

    /// Gives `take` each set that came up with its count, and maybe others with a count of zero.
    #[inline]
    pub(super) fn drain(&mut self, mut take: impl FnMut(TwinsId, usize)) {
        match self.distinct {
            Some(distinct) => {
                for &twins in &self.met[..distinct] {
                    take(twins, mem::take(&mut self.counts[twins]) as usize);
                }
            }
            None => {
                for (index, count) in self.counts.iter_mut().enumerate() {
                    take(TwinsId::new(index), mem::take(count) as usize);
                }
            }
        }
    }
}

/// The best few of the sets on offer. Ties go by id, so the order of the offers does not matter.
pub(super) struct Shortlist {
    room: usize,
    /// Each with its score, and the readings that it shares.
    entries: Vec<(f64, TwinsId, usize)>,
    /// An offer below this has no chance of a place.
    pub(super) floor: f64,
}

impl Shortlist {
    /// The list of each of so many `sets` has its share of a budget, within two bounds.
    pub(super) fn new(sets: usize, floor: f64) -> Self {
        const BUDGET: usize = 200_000;
        const FEWEST: usize = 8;
        const MOST: usize = 64;
        let room = (BUDGET / sets).clamp(FEWEST, MOST);
        Self {
            room,
            entries: Vec::with_capacity(2 * room),
            floor,
        }
    }

    pub(super) fn push(&mut self, score: f64, twins: TwinsId, both: usize) {
        self.entries.push((score, twins, both));
        if self.entries.len() == 2 * self.room {
            self.trim();
            self.floor = self.floor.max(self.entries[self.room - 1].0);
        }
    }

    fn trim(&mut self) {
        self.entries
            .sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        self.entries.truncate(self.room);
    }

    /// The sets, best first, and the readings that each shares.
    pub(super) fn finish(mut self) -> impl Iterator<Item = (TwinsId, usize)> {
        self.trim();
        let kept = self
            .entries
            .into_iter()
            .filter(move |&(score, ..)| score >= self.floor);
        kept.map(|(_, twins, both)| (twins, both))
    }
}
