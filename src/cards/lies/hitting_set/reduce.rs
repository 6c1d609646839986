//! A partial choice of readings, and the reduction rules that extend it without a branch. They are
//! the usual reductions for weighted vertex cover, and each keeps at least one cheapest choice.
//!
//! A reading is *open* until it is decided, and a conflict is *live* until one of its readings is
//! dropped. These invariants hold after `reduce`:
//!
//! 1. Every live conflict has at least two open readings, so both branches on any of them are
//!    legal.
//! 2. The cheapest choice that the branches so far allow costs `cost`, plus the cheapest choice
//!    among the open readings at their present `weights`.
//! 3. A decision changes and queues only readings with which it shared a live conflict. So it stays
//!    within its connected component, even if reductions still apply in the others.
//!
//! None of the invariants depends on which reductions are found, or in what order.

use std::collections::BTreeSet;

use super::graph::{ConflictGraph, SetId};
use crate::cards::lies::merged::Weights;
use crate::cards::lies::meter::Meter;
use crate::cards::lies::shortcut::Shortcut;
use crate::deadline::Stopped;
use crate::model::{IdVec, ReadingId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Kept,
    Dropped,
    /// The reading is dropped if and only if its one rival ends up kept (degree-one folding).
    Opposite(ReadingId),
}

pub(super) struct PartialChoice<'g> {
    pub(super) graph: &'g ConflictGraph,
    pub(super) weights: Weights,
    pub(super) state: IdVec<ReadingId, State>,
    /// How many of each reading's rivals are open.
    pub(super) degree: IdVec<ReadingId, u32>,
    /// How many of each larger conflict's readings are dropped.
    hits: IdVec<SetId, u32>,
    /// The readings that are not open, in the order in which they were decided.
    pub(super) trail: Vec<ReadingId>,
    /// What those decisions cost.
    pub(super) cost: u64,
    /// Open readings to which a reduction may newly apply.
    queue: Vec<ReadingId>,
    queued: IdVec<ReadingId, bool>,
    /// Readings that have lost weight. Their rivals are queued only when the queue runs empty, because
    /// queueing them after every loss takes quadratic time on a star.
    lighter: BTreeSet<ReadingId>,
}

impl<'g> PartialChoice<'g> {
    pub(super) fn new(graph: &'g ConflictGraph, weights: &Weights) -> Self {
        let mut partial = Self {
            graph,
            weights: weights.clone(),
            state: IdVec::filled(weights.len(), State::Open),
            degree: graph.rivals.of.iter().map(|it| it.len() as u32).collect(),
            hits: IdVec::filled(graph.sets.len(), 0),
            trail: Vec::new(),
            cost: 0,
            queue: weights.ids().collect(),
            queued: IdVec::filled(weights.len(), true),
            lighter: BTreeSet::new(),
        };
        partial.keep_twins();
        partial
    }

    /// *Twins* are readings with no rivals and the same conflicts. Only the cheapest of them need
    /// ever be dropped, so this keeps the others. In a long conflict, the search would take
    /// quadratic time to find that out.
    fn keep_twins(&mut self) {
        let (graph, weights) = (self.graph, &self.weights);
        let mut twins = Vec::from_iter(weights.ids().filter(|&reading| {
            graph.rivals.of[reading].is_empty() && !graph.sets_of[reading].is_empty()
        }));
        twins.sort_by_key(|&reading| (&graph.sets_of[reading], weights[reading]));
        for alike in twins.chunk_by(|&a, &b| graph.sets_of[a] == graph.sets_of[b]) {
            for &reading in &alike[1..] {
                Shortcut::Twin.fires();
                self.state[reading] = State::Kept;
            }
        }
    }

    /// The open ones among `readings`.
    #[inline]
    pub(super) fn open(&self, readings: &[ReadingId]) -> impl Iterator<Item = ReadingId> + Clone {
        readings
            .iter()
            .copied()
            .filter(|&reading| self.state[reading] == State::Open)
    }

    #[inline]
    pub(super) fn rivals(&self, reading: ReadingId) -> impl Iterator<Item = ReadingId> + Clone {
        self.open(&self.graph.rivals.of[reading])
    }

    /// The larger conflicts of `reading` that are live.
    #[inline]
    pub(super) fn sets(&self, reading: ReadingId) -> impl Iterator<Item = &'g [ReadingId]> {
        let graph = self.graph;
        let live = graph.sets_of[reading]
            .iter()
            .filter(|&&set| self.hits[set] == 0);
        live.map(|&set| &graph.sets[set][..])
    }

    /// Gives an open `reading` its `state`, and queues the readings that this affects. Keeping a
    /// reading drops its rivals.
    pub(super) fn decide(&mut self, reading: ReadingId, state: State) {
        let graph = self.graph;
        debug_assert!(self.state[reading] == State::Open);
        self.state[reading] = state;
        for &set in &graph.sets_of[reading] {
            // Only live conflicts are followed, since the others may reach into another component.
            if self.hits[set] == 0 {
                for &member in &graph.sets[set] {
                    self.enqueue(member);
                }
            }
            self.hits[set] += u32::from(state == State::Dropped);
        }
        self.trail.push(reading);
        if state != State::Kept {
            self.cost += self.weights[reading];
        }
        if let State::Opposite(rival) = state {
            self.weights[rival] -= self.weights[reading];
            self.lighter.insert(rival);
        }
        for &rival in &graph.rivals.of[reading] {
            self.degree[rival] -= 1;
            if state == State::Kept && self.state[rival] == State::Open {
                self.decide(rival, State::Dropped);
            }
            self.enqueue(rival);
        }
    }

    /// Checks invariant 1 and the stored degree at `reading`.
    pub(super) fn is_sound_at(&self, reading: ReadingId) -> bool {
        let mut rivals = self.graph.rivals.of[reading].iter();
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
            for &rival in &self.graph.rivals.of[reading] {
                self.degree[rival] += 1;
            }
            if state == State::Dropped {
                for &set in &self.graph.sets_of[reading] {
                    self.hits[set] -= 1;
                }
            }
        }
    }

    /// Applies reductions until the queue is empty.
    pub(super) fn reduce(&mut self, meter: &Meter<'_>) -> Result<(), Stopped> {
        /// The clock is read once in so many steps.
        const BATCH: usize = 4096;
        let mut steps = 0;
        while let Some(reading) = self.queue.pop() {
            steps += 1 + self.graph.rivals.of[reading].len() + self.graph.sets_of[reading].len();
            if steps > BATCH {
                meter.spend(std::mem::take(&mut steps))?;
            }
            self.queued[reading] = false;
            if self.state[reading] == State::Open
                && let Some((reading, state)) = self.reduction(reading)
            {
                self.decide(reading, state);
            }
            while self.queue.is_empty()
                && let Some(lighter) = self.lighter.pop_first()
            {
                let rivals = &self.graph.rivals.of[lighter];
                rivals.iter().for_each(|&rival| self.enqueue(rival));
                steps += rivals.len();
            }
        }
        Ok(())
    }

    /// Finds a decision about `reading`, or about a rival of it, that keeps some cheapest choice.
    fn reduction(&self, reading: ReadingId) -> Option<(ReadingId, State)> {
        let (weight, degree) = (self.weights[reading], self.degree[reading]);
        if self.sets(reading).next().is_some() {
            // A reading must be dropped if it is the last open one of a live conflict.
            let is_last = self
                .sets(reading)
                .any(|set| self.open(set).nth(1).is_none());
            Shortcut::LastOfConflict.fires_if(is_last);
            return is_last.then_some((reading, State::Dropped));
        }
        // Keep a reading that weighs as much as all its rivals together.
        let rival_weights = self.rivals(reading).map(|rival| self.weights[rival]);
        if rival_weights.sum::<u64>() <= weight {
            Shortcut::Outweighs.fires();
            return Some((reading, State::Kept));
        }
        if degree == 1 {
            Shortcut::Opposite.fires();
            return Some((reading, State::Opposite(self.rivals(reading).next()?)));
        }
        // Dominance: a rival that weighs no more, and conflicts with all the reading's other
        // rivals, can be dropped. Any choice that keeps it could keep the reading instead.
        let is_dominated = |&rival: &ReadingId| {
            self.degree[rival] >= degree
                && self.weights[rival] <= weight
                && self
                    .rivals(reading)
                    .all(|other| other == rival || self.graph.rivals.has(rival, other))
        };
        let rival = self.rivals(reading).find(is_dominated)?;
        Shortcut::Dominance.fires();
        Some((rival, State::Dropped))
    }
}
