//! Counts how often each id occurs in some lists, in time proportional to the length of those lists
//! and not to the number of ids (a sparse accumulator).

use std::mem;

use super::ids::{Id, IdVec};

/// A counter for each id. Call [`count`](Self::count), read the counts, and then call
/// [`drain`](Self::drain), which sets them back to zero for the next use.
pub(crate) struct Tally<I> {
    counts: IdVec<I, u32>,
    /// The ids that occurred, in the first `distinct` positions.
    seen: Vec<I>,
    /// The number of distinct ids that occurred. It is `None` if the lists were so long that
    /// scanning every counter is cheaper than filling `seen`.
    distinct: Option<usize>,
}

impl<I: Id> Tally<I> {
    pub(crate) fn new(ids: usize) -> Self {
        Self {
            counts: IdVec::filled(ids, 0),
            seen: vec![I::default(); ids + 1],
            distinct: Some(0),
        }
    }

    /// Counts the ids in `lists`, and returns the total length of the lists.
    pub(crate) fn count<'l>(&mut self, lists: impl Iterator<Item = &'l [I]> + Clone) -> usize
    where
        I: 'l,
    {
        let counts = &mut **self.counts;
        let seen = &mut self.seen[..];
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
                // The id is always written, and kept only if it is new. A branch here would be
                // mispredicted half the time.
                seen[distinct] = id;
                distinct += usize::from(counts[id.index()] == 0);
                counts[id.index()] += 1;
            }
        }
        self.distinct = Some(distinct);
        total
    }

    /// Adds `more(id)` to the count of each id that occurred.
    #[allow(dead_code, reason = "only optional modules use it")]
    pub(crate) fn raise(&mut self, more: impl Fn(I) -> usize) {
        let seen = match self.distinct {
            Some(distinct) => self.seen[..distinct].to_vec(),
            None => Vec::from_iter(self.counts.ids().filter(|&id| self.counts[id] > 0)),
        };
        for id in seen {
            self.counts[id] += more(id) as u32;
        }
    }

    pub(crate) fn get(&self, id: I) -> usize {
        self.counts[id] as usize
    }

    /// Returns the count of `id`, and sets it to zero.
    pub(crate) fn take(&mut self, id: I) -> usize {
        mem::take(&mut self.counts[id]) as usize
    }

    /// Calls `take` with each id that occurred and its count, and resets the counts. It may also
    /// pass other ids, with a count of zero.
    #[inline]
    pub(crate) fn drain(&mut self, mut take: impl FnMut(I, usize)) {
        match self.distinct {
            Some(distinct) => {
                for &id in &self.seen[..distinct] {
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
