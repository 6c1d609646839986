//! The hypergraph of known conflicts: sets of readings of which at least one must be dropped.

use crate::cards::lies::merged::Weights;
use crate::cards::lies::rivals::Rivals;
use crate::model::{IdVec, ReadingId, id};

id!(SetId);

/// A choice: for each reading, whether it is taken to be false.
pub(super) type Dropped = IdVec<ReadingId, bool>;

impl Dropped {
    pub(super) fn cost(&self, weights: &Weights) -> u64 {
        let dropped = self.entries().filter(|(_, is_dropped)| **is_dropped);
        dropped.map(|(reading, _)| weights[reading]).sum()
    }

    pub(super) fn kept(&self) -> Vec<ReadingId> {
        self.ids().filter(|&reading| !self[reading]).collect()
    }
}

pub(super) struct ConflictGraph {
    /// The conflicts of two readings.
    pub(super) rivals: Rivals,
    /// All other conflicts.
    pub(super) sets: IdVec<SetId, Vec<ReadingId>>,
    /// For each reading, the `sets` that hold it.
    pub(super) sets_of: IdVec<ReadingId, Vec<SetId>>,
}

impl ConflictGraph {
    pub(super) fn new(rivals: Rivals) -> Self {
        Self {
            sets: IdVec::default(),
            sets_of: IdVec::filled(rivals.of.len(), Vec::new()),
            rivals,
        }
    }

    pub(super) fn add_set(&mut self, readings: Vec<ReadingId>) -> SetId {
        let set = self.sets.add(readings);
        for &reading in &self.sets[set] {
            self.sets_of[reading].push(set);
        }
        set
    }

    pub(super) fn remove_set(&mut self, set: SetId) {
        for reading in std::mem::take(&mut self.sets[set]) {
            self.sets_of[reading].retain(|&other| other != set);
        }
    }

    /// Whether every conflict has a dropped reading.
    pub(super) fn is_hit_by(&self, dropped: &Dropped) -> bool {
        let is_hit = |set: &SetId| self.sets[*set].iter().any(|&member| dropped[member]);
        dropped.kept().into_iter().all(|reading| {
            self.rivals.of[reading].iter().all(|&rival| dropped[rival])
                && self.sets_of[reading].iter().all(is_hit)
        })
    }

    /// A greedy choice that hits every conflict. It starts with everything dropped, and keeps each
    /// reading that it can. The readings that `hint` keeps go first, and among them those whose
    /// rivals weigh least in proportion to their own weight.
    pub(super) fn greedy(&self, weights: &Weights, hint: &Dropped) -> Dropped {
        let mut order: Vec<ReadingId> = weights.ids().collect();
        order.sort_by_cached_key(|&reading| {
            let rivals: u64 = self.rivals.of[reading].iter().map(|&it| weights[it]).sum();
            let sets = self.sets_of[reading].len() as f64;
            let pressure = rivals as f64 / weights[reading] as f64 + sets / 2.0;
            (hint[reading], pressure.to_bits())
        });
        let mut dropped = Dropped::filled(weights.len(), true);
        // How many readings each conflict has that are still dropped.
        let mut hits: IdVec<SetId, usize> = self.sets.iter().map(Vec::len).collect();
        for reading in order {
            let sets = &self.sets_of[reading];
            if self.rivals.of[reading].iter().all(|&rival| dropped[rival])
                && sets.iter().all(|&set| hits[set] > 1)
            {
                dropped[reading] = false;
                for &set in sets {
                    hits[set] -= 1;
                }
            }
        }
        dropped
    }
}
