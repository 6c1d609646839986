//! A partial choice of readings, and the steps that extend it without a branch. They are the usual
//! reductions for weighted vertex cover, and each keeps at least one cheapest choice.
//!
//! A conflict is *live* until one of its readings is dropped. These invariants hold after `reduce`:
//!
//! 1. Every live conflict has two open readings or more, so either branch on one of them is legal.
//! 2. `cost`, plus the cheapest choice among the open readings at their present `weights`, is the
//!    cheapest choice that the branches so far allow.
//! 3. A decision changes and queues only readings with which it shared a live conflict. So it stays
//!    within its part, whichever reductions are still to be had in the others.
//!
//! None of them needs every reduction to be found, or found in any order.

use super::graph::{ConflictGraph, SetId, Weights};
use crate::deadline::{Deadline, Stopped};
use crate::model::{IdVec, ReadingId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Kept,
    Dropped,
    /// Dropped if, and only if, its one rival ends up kept.
    Opposite(ReadingId),
}

pub(super) struct Partial<'g> {
    pub(super) graph: &'g ConflictGraph,
    pub(super) weights: Weights,
    pub(super) state: IdVec<ReadingId, State>,
    /// How many of each reading's rivals are open.
    pub(super) degree: IdVec<ReadingId, u32>,
    /// The readings that are not open, in the order in which they were decided.
    pub(super) trail: Vec<ReadingId>,
    /// What those decisions cost.
    pub(super) cost: u64,
    /// Open readings to which a reduction may newly apply.
    queue: Vec<ReadingId>,
    queued: IdVec<ReadingId, bool>,
}

impl<'g> Partial<'g> {
    pub(super) fn new(graph: &'g ConflictGraph, weights: &Weights) -> Self {
        let mut partial = Self {
            graph,
            weights: weights.clone(),
            state: IdVec::filled(weights.len(), State::Open),
            degree: graph
                .rivals
                .iter()
                .map(|rivals| rivals.len() as u32)
                .collect(),
            trail: Vec::new(),
            cost: 0,
            queue: weights.ids().collect(),
            queued: IdVec::filled(weights.len(), true),
        };
        partial.keep_spares();
        partial
    }

    /// Of readings with no rivals and the same conflicts, only the cheapest need ever be dropped.
    /// The other reductions would take quadratic time to see that in a long conflict.
    fn keep_spares(&mut self) {
        let (graph, weights) = (self.graph, &self.weights);
        let mut spares = Vec::from_iter(weights.ids().filter(|&reading| {
            graph.rivals[reading].is_empty() && !graph.sets_of[reading].is_empty()
        }));
        spares.sort_by_key(|&reading| (&graph.sets_of[reading], weights[reading]));
        for alike in spares.chunk_by(|&a, &b| graph.sets_of[a] == graph.sets_of[b]) {
            alike[1..]
                .iter()
                .for_each(|&reading| self.state[reading] = State::Kept);
        }
        self.queue
            .retain(|&reading| self.state[reading] == State::Open);
    }

    /// Those of `readings` that are open.
    #[inline]
    pub(super) fn open(
        &self,
        readings: &'g [ReadingId],
    ) -> impl Iterator<Item = ReadingId> + Clone {
        readings
            .iter()
            .copied()
            .filter(|&reading| self.state[reading] == State::Open)
    }

    #[inline]
    pub(super) fn rivals(&self, reading: ReadingId) -> impl Iterator<Item = ReadingId> + Clone {
        self.open(&self.graph.rivals[reading])
    }

    /// The larger conflicts of `reading` that are live.
    #[inline]
    pub(super) fn sets(&self, reading: ReadingId) -> impl Iterator<Item = &'g [ReadingId]> {
        let graph = self.graph;
        let sets = graph.sets_of[reading]
            .iter()
            .map(|&set: &SetId| &graph.sets[set][..]);
        sets.filter(|set| self.is_live(set))
    }

    #[inline]
    fn is_live(&self, set: &[ReadingId]) -> bool {
        set.iter()
            .all(|&member| self.state[member] != State::Dropped)
    }

    pub(super) fn decide(&mut self, reading: ReadingId, state: State) {
        let graph = self.graph;
        debug_assert!(self.state[reading] == State::Open);
        // Before the decision can hit them. A conflict that is not live may reach into another part.
        for &set in &graph.sets_of[reading] {
            if self.is_live(&graph.sets[set]) {
                for &member in &graph.sets[set] {
                    self.enqueue(member);
                }
            }
        }
        self.state[reading] = state;
        self.trail.push(reading);
        if state != State::Kept {
            self.cost += self.weights[reading];
        }
        if let State::Opposite(rival) = state {
            self.weights[rival] -= self.weights[reading];
            graph.rivals[rival]
                .iter()
                .for_each(|&other| self.enqueue(other));
        }
        for &rival in &graph.rivals[reading] {
            self.degree[rival] -= 1;
            if state == State::Kept && self.state[rival] == State::Open {
                self.decide(rival, State::Dropped);
            }
            self.enqueue(rival);
        }
    }

    /// Invariant 1, and that the degrees are right.
    pub(super) fn is_sound_at(&self, reading: ReadingId) -> bool {
        let mut rivals = self.graph.rivals[reading].iter();
        self.degree[reading] as usize == self.rivals(reading).count()
            && rivals.all(|&rival| self.state[rival] != State::Kept)
            && self.sets(reading).all(|set| self.open(set).count() >= 2)
    }

    #[inline]
    fn enqueue(&mut self, reading: ReadingId) {
        if self.state[reading] == State::Open && !self.queued[reading] {
            self.queued[reading] = true;
            self.queue.push(reading);
        }
    }

    /// Takes back all decisions but the first `count`.
    pub(super) fn undo(&mut self, count: usize) {
        for reading in self.trail.drain(count..).rev() {
            let state = std::mem::replace(&mut self.state[reading], State::Open);
            if state != State::Kept {
                self.cost -= self.weights[reading];
            }
            if let State::Opposite(rival) = state {
                self.weights[rival] += self.weights[reading];
            }
            self.graph.rivals[reading]
                .iter()
                .for_each(|&rival| self.degree[rival] += 1);
        }
    }

    pub(super) fn reduce(&mut self, deadline: Deadline<'_>) -> Result<(), Stopped> {
        /// The clock is read once in so many steps.
        const BATCH: usize = 4096;
        let mut steps = 0;
        while let Some(reading) = self.queue.pop() {
            steps += 1
                + self.graph.rivals[reading].len()
                + self.graph.sets_of[reading]
                    .iter()
                    .map(|&set| self.graph.sets[set].len())
                    .sum::<usize>();
            if steps > BATCH {
                deadline.spend(std::mem::take(&mut steps))?;
            }
            self.queued[reading] = false;
            if self.state[reading] == State::Open
                && let Some((reading, state)) = self.reduction(reading)
            {
                self.decide(reading, state);
            }
        }
        Ok(())
    }

    /// A decision that is safe, about `reading` or a rival of it.
    fn reduction(&self, reading: ReadingId) -> Option<(ReadingId, State)> {
        let (weight, degree) = (self.weights[reading], self.degree[reading]);
        let (mut sets, mut has_cheaper_member) = (0, false);
        for set in self.sets(reading) {
            let others = self.open(set).filter(|&member| member != reading);
            match others.map(|member| self.weights[member]).min() {
                // It is the last that could hit this conflict.
                None => return Some((reading, State::Dropped)),
                Some(least) => has_cheaper_member = least <= weight,
            }
            sets += 1;
        }
        if sets > 0 {
            // Another can hit its only conflict for no more.
            return (sets == 1 && degree == 0 && has_cheaper_member)
                .then_some((reading, State::Kept));
        }
        // It outweighs all its rivals together.
        if self
            .rivals(reading)
            .map(|rival| self.weights[rival])
            .sum::<u64>()
            <= weight
        {
            return Some((reading, State::Kept));
        }
        if degree == 1 {
            return self
                .rivals(reading)
                .next()
                .map(|rival| (reading, State::Opposite(rival)));
        }
        // A rival that weighs no more, and has all the same rivals, can always give way to it.
        let gives_way = |&rival: &ReadingId| {
            self.degree[rival] >= degree
                && self.weights[rival] <= weight
                && self
                    .rivals(reading)
                    .all(|other| other == rival || self.graph.are_rivals(rival, other))
        };
        self.rivals(reading)
            .find(gives_way)
            .map(|rival| (rival, State::Dropped))
    }
}
