//! A lower bound on what the open readings will cost: the weighted clique cover bound, or the
//! matching bound where that is higher.

use super::flow::Flow;
use super::graph::Weights;
use super::reduce::Partial;
use crate::deadline::{Deadline, Stopped};
use crate::model::ReadingId;

/// What a node of the search costs, roughly, in steps of a budget.
const STEPS_PER_EDGE: usize = 6;
const PATIENCE: u32 = 4;
/// In a smaller part, branching is quicker than the matching bound.
const LARGE: usize = 50;

pub(super) struct Bound {
    /// The weight that no clique or set has been charged with yet.
    left: Weights,
    clique: Vec<ReadingId>,
    candidates: Vec<ReadingId>,
    flow: Flow,
    /// How many more times the matching bound is tried without being the higher one. It is slow.
    patience: u32,
}

impl Bound {
    pub(super) fn new(readings: usize) -> Self {
        Self {
            left: Weights::filled(readings, 0),
            clique: Vec::new(),
            candidates: Vec::new(),
            flow: Flow::new(readings),
            patience: PATIENCE,
        }
    }

    /// Leaves `part` sorted by rising degree.
    pub(super) fn of(
        &mut self,
        partial: &Partial<'_>,
        part: &mut [ReadingId],
        deadline: Deadline<'_>,
    ) -> Result<u64, Stopped> {
        let edges: usize = part
            .iter()
            .map(|&reading| {
                partial.graph.rivals[reading].len() + partial.graph.sets_of[reading].len()
            })
            .sum();
        deadline.spend(STEPS_PER_EDGE * edges)?;
        let by_cliques = self.by_cliques(partial, part);
        if self.patience == 0 || part.len() < LARGE {
            return Ok(by_cliques);
        }
        let by_matching = self.flow.bound(partial, part, deadline)?;
        self.patience = if by_matching > by_cliques {
            PATIENCE
        } else {
            self.patience - 1
        };
        Ok(by_cliques.max(by_matching))
    }

    /// Covers the open readings of `part` with cliques of rivals, of which all but one must go, and
    /// then with larger conflicts, of which one must.
    fn by_cliques(&mut self, partial: &Partial<'_>, part: &mut [ReadingId]) -> u64 {
        part.sort_unstable_by_key(|&reading| partial.degree[reading]);
        part.iter()
            .for_each(|&reading| self.left[reading] = partial.weights[reading]);
        let mut bound = 0;
        for &reading in &*part {
            while self.left[reading] > 0 && self.grow_clique(partial, reading) {
                bound += self.charge() * (self.clique.len() as u64 - 1);
            }
        }
        for set in part.iter().flat_map(|&reading| partial.sets(reading)) {
            self.clique.clear();
            self.clique.extend(partial.open(set));
            bound += self.charge();
        }
        bound
    }

    /// Finds a clique round `reading` that has weight left, and tells whether it has two or more.
    fn grow_clique(&mut self, partial: &Partial<'_>, reading: ReadingId) -> bool {
        self.clique.clear();
        self.clique.push(reading);
        self.candidates.clear();
        self.candidates.extend(
            partial
                .rivals(reading)
                .filter(|&rival| self.left[rival] > 0),
        );
        while let Some(&next) = self
            .candidates
            .iter()
            .min_by_key(|&&rival| partial.degree[rival])
        {
            self.clique.push(next);
            self.candidates
                .retain(|&other| partial.graph.are_rivals(next, other));
        }
        self.clique.len() > 1
    }

    /// Takes as much from each reading of `clique` as all of them have.
    fn charge(&mut self) -> u64 {
        let least = self
            .clique
            .iter()
            .map(|&reading| self.left[reading])
            .min()
            .unwrap_or(0);
        self.clique
            .iter()
            .for_each(|&reading| self.left[reading] -= least);
        least
    }
}
