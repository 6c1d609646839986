//! Counting how many of some readings each name is in, at the cost of those readings alone.

use std::mem;

use super::ids::{Id, IdVec};

/// It is all zeros again once it has been drained.
pub(crate) struct Tally<I> {
    counts: IdVec<I, u32>,
    /// The first `distinct` are the ids that came up. `None` if most did, and no list was kept.
    met: Vec<I>,
    distinct: Option<usize>,
}

impl<I: Id> Tally<I> {
    pub(crate) fn new(ids: usize) -> Self {
        Self {
            counts: IdVec::filled(ids, 0),
            met: vec![I::default(); ids + 1],
            distinct: Some(0),
        }
    }

    /// Counts the ids of `lists`, and returns how many it went through.
    pub(crate) fn count<'l>(&mut self, lists: impl Iterator<Item = &'l [I]> + Clone) -> usize
    where
        I: 'l,
    {
        let (counts, met) = (&mut **self.counts, &mut self.met[..]);
        let total = lists.clone().map(<[I]>::len).sum();
        if total > counts.len() / 2 {
            for list in lists {
                for id in list {
                    counts[id.index()] += 1;
                }
            }
            self.distinct = None;
            return total;
        }
        let mut distinct = 0;
        for list in lists {
            for &id in list {
                // Written in any case, and kept only if it is new: a branch here would be a coin flip.
                met[distinct] = id;
                distinct += usize::from(counts[id.index()] == 0);
                counts[id.index()] += 1;
            }
        }
        self.distinct = Some(distinct);
        total
    }

    /// Adds `more` to the count of each id that came up.
    pub(crate) fn raise(&mut self, more: impl Fn(I) -> usize) {
        let met = match self.distinct {
            Some(distinct) => self.met[..distinct].to_vec(),
            None => Vec::from_iter(self.counts.ids().filter(|&id| self.counts[id] > 0)),
        };
        for id in met {
            self.counts[id] += more(id) as u32;
        }
    }

    pub(crate) fn get(&self, id: I) -> usize {
        self.counts[id] as usize
    }

    pub(crate) fn take(&mut self, id: I) -> usize {
        mem::take(&mut self.counts[id]) as usize
    }

    /// Gives `take` each id that came up with its count, and maybe others with a count of zero.
    #[inline]
    pub(crate) fn drain(&mut self, mut take: impl FnMut(I, usize)) {
        match self.distinct {
            Some(distinct) => {
                for &id in &self.met[..distinct] {
                    take(id, mem::take(&mut self.counts[id]) as usize);
                }
            }
            None => {
                for (index, count) in self.counts.iter_mut().enumerate() {
                    take(I::new(index), mem::take(count) as usize);
                }
            }
        }
    }
}
