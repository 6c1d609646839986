//! An exact minimum-weight hitting set of the known conflicts, by branch and reduce.
//!
//! Each node applies the reductions, splits the open readings into connected components, here
//! called *parts*, bounds each part from below, and branches on the reading with the most
//! conflicts. The costs of the parts add up, because no live conflict has readings in two of them,
//! and no decision reaches outside its part.

use std::ops::Range;
use std::{mem, panic, thread};

use super::graph::{ConflictGraph, Dropped};
use super::reduce::{PartialChoice, State};
use crate::cards::lies::merged::Weights;
use crate::cards::lies::meter::Meter;
use crate::cards::lies::rivals::{Cliques, charge};
use crate::cards::lies::shortcut::Shortcut;
use crate::deadline::Stopped;
use crate::model::{IdVec, ReadingId, SolveError};

/// The search recurses once for each branch. The stack of any thread holds this many levels.
const SHALLOW: usize = 200;
/// A deeper search gets a thread of its own, with this many bytes of stack for each level.
const STACK_PER_LEVEL: usize = 4096;
const MAX_DEPTH: usize = 20_000;
/// The rough cost of a node, in steps for each edge of its part.
const STEPS_PER_EDGE: usize = 6;

/// A lower bound on the cost of any choice, from the reductions and cliques at the root.
pub(super) fn lower_bound(
    graph: &ConflictGraph,
    weights: &Weights,
    meter: &Meter<'_>,
) -> Result<u64, Stopped> {
    let (mut search, open) = HittingSetSearch::reduced(graph, weights, meter)?;
    Ok(search.partial.cost + search.lower_bound(&open)?)
}

/// The cheapest choice, if it costs less than the end of `costs`. The caller knows that no choice
/// costs less than their start. The number of branches is added to `nodes`.
pub(super) fn cheapest(
    graph: &ConflictGraph,
    weights: &Weights,
    costs: Range<u64>,
    meter: &Meter<'_>,
    nodes: &mut u64,
) -> Result<Option<Dropped>, SolveError> {
    let (mut search, mut open) = HittingSetSearch::reduced(graph, weights, meter)?;
    let levels = open.len().min(MAX_DEPTH);
    let mut run = || search.finish(&mut open, (0, 0), (costs.start, costs.end), 0);
    let choice = if levels <= SHALLOW {
        run()
    } else {
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(2 * levels * STACK_PER_LEVEL);
            let handle = builder.spawn_scoped(scope, run);
            let result = handle.map_err(|_| SolveError::TooDeep)?.join();
            result.unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    };
    *nodes += search.nodes;
    Ok(choice?.map(|choice| {
        let mut dropped = Dropped::filled(weights.len(), false);
        for reading in choice.dropped {
            dropped[reading] = true;
        }
        debug_assert_eq!(dropped.cost(weights), choice.cost);
        debug_assert!(graph.is_hit_by(&dropped));
        dropped
    }))
}

/// The readings to drop from a part.
#[derive(Default)]
struct Choice {
    dropped: Vec<ReadingId>,
    cost: u64,
}

/// The cheapest choice, or `None` if none costs less than the limit.
type Outcome = Result<Option<Choice>, SolveError>;

struct HittingSetSearch<'g> {
    partial: PartialChoice<'g>,
    cliques: Cliques,
    /// Scratch space, which is all false between uses.
    marked: IdVec<ReadingId, bool>,
    nodes: u64,
    meter: &'g Meter<'g>,
}

impl<'g> HittingSetSearch<'g> {
    /// Starts a search and applies the first reductions. Also returns the readings that stay open.
    fn reduced(
        graph: &'g ConflictGraph,
        weights: &Weights,
        meter: &'g Meter<'g>,
    ) -> Result<(Self, Vec<ReadingId>), Stopped> {
        meter.spend(4 * (weights.len() + graph.rivals.pairs as usize))?;
        let mut partial = PartialChoice::new(graph, weights);
        partial.reduce(meter)?;
        let is_open = |&reading: &ReadingId| partial.state[reading] == State::Open;
        let open = weights.ids().filter(is_open).collect();
        let search = Self {
            partial,
            cliques: Cliques::new(weights.len()),
            marked: IdVec::filled(weights.len(), false),
            nodes: 1,
            meter,
        };
        Ok((search, open))
    }

    /// A lower bound on the cost of `part`. It packs the part with cliques of rivals, of which all
    /// but one reading must be dropped, and then with larger conflicts, of which one must.
    fn lower_bound(&mut self, part: &[ReadingId]) -> Result<u64, Stopped> {
        let (partial, cliques) = (&self.partial, &mut self.cliques);
        let (graph, mut lower_bound, mut edges) = (partial.graph, 0, 0);
        for &reading in part {
            cliques.left[reading] = partial.weights[reading];
            edges += graph.rivals.of[reading].len() + graph.sets_of[reading].len();
        }
        self.meter.spend(STEPS_PER_EDGE * edges)?;
        cliques.cover(&graph.rivals, part, |clique, weight| {
            Shortcut::CliqueBound.fires_if(clique.len() > 2);
            lower_bound += weight * (clique.len() as u64 - 1);
            Ok(())
        })?;
        let mut open = Vec::new();
        for &reading in part {
            if cliques.left[reading] > 0 {
                for set in partial.sets(reading) {
                    open.clear();
                    open.extend(partial.open(set));
                    let weight = charge(&mut cliques.left, &open);
                    Shortcut::ConflictBound.fires_if(weight > 0);
                    lower_bound += weight;
                }
            }
            cliques.left[reading] = 0;
        }
        Ok(lower_bound)
    }

    /// Finds the cheapest choice below `limit` for a connected `part`, by first dropping and then
    /// keeping one reading.
    fn branch(
        &mut self,
        part: &mut [ReadingId],
        lower_bound: u64,
        mut limit: u64,
        depth: usize,
    ) -> Outcome {
        if depth == MAX_DEPTH {
            return Err(SolveError::TooDeep);
        }
        let partial = &self.partial;
        debug_assert!(part.iter().all(|&reading| partial.is_sound_at(reading)));
        let conflicts =
            |&it: &ReadingId| 2 * partial.degree[it] as usize + partial.sets(it).count();
        let busiest = part.iter().copied().max_by_key(conflicts);
        let reading = busiest.unwrap_or_default();
        let before = (partial.trail.len(), partial.cost);
        let mut best = None;
        for state in [State::Dropped, State::Kept] {
            if limit <= lower_bound {
                break;
            }
            self.nodes += 1;
            self.partial.decide(reading, state);
            self.partial.reduce(self.meter)?;
            let decided = &self.partial.trail[before.0..];
            debug_assert!(decided.iter().all(|reading| part.contains(reading)));
            if let Some(choice) = self.finish(part, before, (lower_bound, limit), depth + 1)? {
                debug_assert!((lower_bound..limit).contains(&choice.cost));
                limit = choice.cost;
                best = Some(choice);
            }
            self.partial.undo(before.0);
        }
        Ok(best)
    }

    /// Solves the open ones among `readings` part by part, and adds the decisions made since
    /// `before`, which is an earlier length and cost of the trail. The result costs at least
    /// `least`, and is `None` unless it costs less than `limit`.
    fn finish(
        &mut self,
        readings: &mut [ReadingId],
        before: (usize, u64),
        (least, limit): (u64, u64),
        depth: usize,
    ) -> Outcome {
        let mut choice = Choice {
            dropped: Vec::new(),
            cost: self.partial.cost - before.1,
        };
        let mut parts = Vec::new();
        for part in self.split(readings) {
            parts.push((self.lower_bound(part)?, part));
        }
        let mut bound_of_rest: u64 = parts.iter().map(|(lower_bound, _)| lower_bound).sum();
        if choice.cost + bound_of_rest >= limit {
            return Ok(None);
        }
        Shortcut::PartsOfReadings.fires_if(depth > 0 && parts.len() > 1);
        // The small parts go first, since their exact costs tighten the limit for the large ones.
        parts.sort_by_key(|(_, part)| part.len());
        let mut parts = parts.into_iter();
        while let Some((mut bound, part)) = parts.next() {
            bound_of_rest -= bound;
            if parts.len() == 0 {
                bound = bound.max(least.saturating_sub(choice.cost));
            }
            let Some(found) =
                self.branch(part, bound, limit - choice.cost - bound_of_rest, depth)?
            else {
                return Ok(None);
            };
            choice.cost += found.cost;
            choice.dropped.extend(found.dropped);
        }
        self.add_decided(&mut choice.dropped, before.0);
        Ok(Some(choice))
    }

    /// Adds to `dropped` the readings that the trail drops from `start` on. It walks backwards,
    /// since a folded reading depends on a rival that was decided after it.
    fn add_decided(&mut self, dropped: &mut Vec<ReadingId>, start: usize) {
        for &reading in &*dropped {
            self.marked[reading] = true;
        }
        for &reading in self.partial.trail[start..].iter().rev() {
            self.marked[reading] = match self.partial.state[reading] {
                State::Opposite(rival) => !self.marked[rival],
                state => state == State::Dropped,
            };
            if self.marked[reading] {
                dropped.push(reading);
            }
        }
        for &reading in &*dropped {
            self.marked[reading] = false;
        }
    }

    /// Reorders `readings`, and returns the open ones in parts that share no conflict.
    fn split<'r>(&mut self, mut readings: &'r mut [ReadingId]) -> Vec<&'r mut [ReadingId]> {
        let (partial, marked) = (&self.partial, &mut self.marked);
        let mut is_new = |reading: &ReadingId| !mem::replace(&mut marked[*reading], true);
        let (mut order, mut lengths) = (Vec::with_capacity(readings.len()), Vec::new());
        for root in partial.open(readings) {
            let (start, mut visited) = (order.len(), order.len());
            order.extend(Some(root).filter(&mut is_new));
            while let Some(&reading) = order.get(visited) {
                visited += 1;
                order.extend(partial.rivals(reading).filter(&mut is_new));
                for set in partial.sets(reading) {
                    order.extend(partial.open(set).filter(&mut is_new));
                }
            }
            lengths.extend(Some(order.len() - start).filter(|&length| length > 0));
        }
        for &reading in &order {
            self.marked[reading] = false;
        }
        let is_decided = |reading: &&ReadingId| partial.state[**reading] != State::Open;
        order.extend(readings.iter().filter(is_decided));
        readings.copy_from_slice(&order);
        let part = |length| readings.split_off_mut(..length);
        lengths.into_iter().filter_map(part).collect()
    }
}
