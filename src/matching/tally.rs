//! Counting how many readings one set of twins shares with each of the others.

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
