//! Selects the k best candidates of one set from a stream. It buffers up to 2k of them, and sorts
//! and halves the buffer whenever it fills.

use crate::matching::data::twins::SetId;

/// The best sets pushed so far. Ties are broken by id, so the order of the pushes does not matter.
pub(crate) struct Shortlist {
    capacity: usize,
    /// Each entry has a score, a set, and the number of readings shared with that set.
    entries: Vec<(f64, SetId, usize)>,
    /// A score below this cannot make the list, so the caller need not push it.
    pub(crate) floor: f64,
}

impl Shortlist {
    pub(crate) fn new(capacity: usize, floor: f64) -> Self {
        Self {
            capacity,
            entries: Vec::with_capacity(2 * capacity),
            floor,
        }
    }

    pub(crate) fn push(&mut self, score: f64, set: SetId, both: usize) {
        self.entries.push((score, set, both));
        if self.entries.len() == 2 * self.capacity {
            self.trim();
            self.floor = self.floor.max(self.entries[self.capacity - 1].0);
        }
    }

    fn trim(&mut self) {
        self.entries
            .sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        self.entries.truncate(self.capacity);
    }

    /// Returns the selected sets, best first, each with its number of shared readings.
    pub(crate) fn finish(mut self) -> impl Iterator<Item = (SetId, usize)> {
        self.trim();
        let entries = self.entries.into_iter();
        let kept = entries.filter(move |&(score, ..)| score >= self.floor);
        kept.map(|(_, set, both)| (set, both))
    }
}
