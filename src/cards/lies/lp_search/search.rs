//! Finds the heaviest assignment of a node, by depth-first branch and bound.
//!
//! At each node the search tightens the bound, splits the node into parts, rounds the relaxation to
//! an assignment, and branches on a fractional pair. It relies on three facts. Pruning for a weight
//! `least` keeps every assignment of that weight or more. Parts share no name, so their weights add
//! up. No assignment outweighs the bound of its node.

use foldhash::HashSet;

use super::node::{NameId, NeedId, Node, PairId, PairSet};
use super::relaxation::Bound;
use super::rounding::round;
use crate::cards::lies::meter::Meter;
use crate::cards::lies::shortcut::Shortcut;
use crate::model::{IdVec, MAX_PAIRS, SolveError};

/// The search recurses once for each pair that it takes. The stack of any thread holds this many
/// levels.
const MAX_DEPTH: usize = 150;
/// The iterations of the relaxation in one *round*. Each round ends with a bound, which costs about
/// as much as eight iterations.
const ITERATIONS: usize = 32;
/// How many rounds in a row may make no progress before a node branches. The bound oscillates as it
/// falls, so one is too few.
const MAX_IDLE_ROUNDS: u32 = 2;

pub(super) struct LpSearch<'d> {
    meter: &'d Meter<'d>,
    pub(super) nodes: u64,
    /// The sizes of the nodes from the root to the present one, which limit the memory in use.
    path: Vec<usize>,
}

/// Detects when further rounds of the relaxation have stopped making progress.
pub(super) struct StallDetector {
    /// The bound and the number of pairs after the last round that made progress.
    bound: f64,
    pairs: usize,
    idle_rounds: u32,
}

impl StallDetector {
    pub(super) fn new() -> Self {
        Self {
            bound: f64::MAX,
            pairs: usize::MAX,
            idle_rounds: 0,
        }
    }

    /// Records a round. Returns true once [`MAX_IDLE_ROUNDS`] rounds in a row have neither taken
    /// the bound a tenth of the way to `target`, nor removed a twentieth of the pairs.
    pub(super) fn has_stalled(&mut self, target: u64, bound: &Bound, node: &Node) -> bool {
        let bound = bound.fractional();
        let step = (bound - target as f64).max(0.2) / 10.0;
        self.idle_rounds += 1;
        if bound < self.bound - step || node.pairs.len() < self.pairs - self.pairs / 20 {
            (self.bound, self.pairs, self.idle_rounds) =
                (bound.min(self.bound), node.pairs.len(), 0);
        }
        self.idle_rounds >= MAX_IDLE_ROUNDS
    }
}

impl<'d> LpSearch<'d> {
    pub(super) fn new(meter: &'d Meter<'d>) -> Self {
        Self {
            meter,
            nodes: 0,
            path: Vec::new(),
        }
    }

    /// Runs one round of the relaxation.
    pub(super) fn improve(&self, node: &mut Node) -> Result<(), SolveError> {
        self.meter.spend((ITERATIONS + 8) * node.size() / 3)?;
        node.improve(ITERATIONS);
        Ok(())
    }

    pub(super) fn round(&self, node: &Node) -> Result<PairSet, SolveError> {
        self.meter.spend(4 * node.size())?;
        Ok(round(node))
    }

    /// Finds the heaviest assignment, if it weighs `least` or more. The search stops early at one
    /// that weighs `enough`.
    pub(super) fn heaviest(
        &mut self,
        node: Node,
        least: u64,
        enough: u64,
    ) -> Result<Option<PairSet>, SolveError> {
        self.path.push(node.size());
        if self.path.len() > MAX_DEPTH || self.path.iter().sum::<usize>() as u64 > MAX_PAIRS {
            return Err(SolveError::TooDeep);
        }
        let found = self.branch(node, least, enough);
        self.path.pop();
        found
    }

    /// The body of [`heaviest`](Self::heaviest). The branch that takes a pair is a recursive call,
    /// and the branch without it is the next pass of the loop.
    fn branch(
        &mut self,
        mut node: Node,
        mut least: u64,
        enough: u64,
    ) -> Result<Option<PairSet>, SolveError> {
        // `fixed` holds the solved parts that were split off the node.
        let (mut fixed, mut best) = (PairSet::default(), None);
        loop {
            self.nodes += 1;
            let Some(tight) = self.tighten(node, least.saturating_sub(fixed.weight))? else {
                return Ok(best);
            };
            let Some((solved, largest)) =
                self.solve_parts(tight, least.saturating_sub(fixed.weight))?
            else {
                return Ok(best);
            };
            fixed = fixed.and(&solved);
            let most = fixed.weight + largest.bound().weight();
            let rounded = self.round(&largest)?;
            let pair = branching_pair(&largest, &rounded);
            let mut found = rounded.and(&fixed);
            if let Some(pair) = pair
                && found.weight < enough.min(most)
            {
                let names = largest.pairs[pair].names;
                let fits = |other: PairId| {
                    let [first, second] = largest.pairs[other].names;
                    (first == names[0]) == (second == names[1])
                };
                let least = least.max(found.weight + 1) - fixed.weight;
                let taken = largest.keep(|_| true, fits);
                if let Some(better) = self.heaviest(taken, least, enough - fixed.weight)? {
                    found = better.and(&fixed);
                }
            }
            debug_assert!(found.weight <= most);
            if found.weight >= least {
                (least, best) = (found.weight + 1, Some(found));
            }
            match pair {
                Some(pair) if least <= enough.min(most) => {
                    node = largest.keep(|_| true, |other| other != pair);
                }
                _ => return Ok(best),
            }
        }
    }

    /// Improves the prices and prunes the node, until that stalls. Returns `None` once the bound is
    /// below `least`.
    pub(super) fn tighten(&self, mut node: Node, least: u64) -> Result<Option<Node>, SolveError> {
        let mut progress = StallDetector::new();
        loop {
            let bound = node.bound();
            if bound.weight() < least {
                Shortcut::LinearBound.fires();
                return Ok(None);
            }
            node = bound.prune(node, least);
            if progress.has_stalled(least, &bound, &node) {
                return Ok(Some(node));
            }
            self.improve(&mut node)?;
        }
    }

    /// Solves every part but the largest, and returns their assignment and the largest part.
    /// Returns `None` if the parts together cannot reach `least`.
    fn solve_parts(
        &mut self,
        node: Node,
        least: u64,
    ) -> Result<Option<(PairSet, Node)>, SolveError> {
        let (mut solved, mut parts) = node.split();
        drop(node);
        let bounds = Vec::from_iter(parts.iter().map(|part| part.bound().weight()));
        let mut rest: u64 = bounds.iter().sum();
        if solved.weight + rest < least {
            return Ok(None);
        }
        let largest = parts.pop().unwrap_or_default();
        for (part, most) in parts.into_iter().zip(bounds) {
            Shortcut::PartsOfPairs.fires();
            rest -= most;
            let least = least.saturating_sub(solved.weight + rest);
            let Some(found) = self.heaviest(part, least, most)? else {
                return Ok(None);
            };
            solved = solved.and(&found);
        }
        Ok(Some((solved, largest)))
    }
}

/// Chooses the pair to branch on: the most fractional one, weighted by its stake.
///
/// Many shares are fractional only because of ties, and branching on those does not lower the
/// bound. The gap between the bound and the `rounded` assignment lies where that assignment
/// violates complementary slackness. So a pair's stake counts the prices that are wasted near it:
/// that of a name left without a partner, and that of a need which is met in a false reading.
fn branching_pair(node: &Node, rounded: &PairSet) -> Option<PairId> {
    let taken = HashSet::from_iter(&rounded.pairs);
    let is_taken = node.pairs.iter().map(|pair| taken.contains(&pair.id));
    let is_taken: IdVec<PairId, bool> = is_taken.collect();
    let mut unpaid = node.name_prices.clone();
    for (_, pair) in node.pairs.entries().filter(|&(id, _)| is_taken[id]) {
        for name in pair.names {
            unpaid[name] = 0.0;
        }
    }
    let price = |names: [NameId; 2]| unpaid[names[0]] + unpaid[names[1]];
    let mut stakes: IdVec<PairId, f32> = node.pairs.iter().map(|pair| price(pair.names)).collect();
    for needs in node.needs_of.iter() {
        let is_met = |need: &&NeedId| node.options[**need].iter().any(|&pair| is_taken[pair]);
        let met = needs.iter().filter(is_met);
        let is_false = met.clone().count() < needs.len();
        let waste: f32 = met
            .map(|&need| node.needs[need].price * f32::from(is_false))
            .sum();
        for &need in needs {
            for &pair in &node.options[need] {
                // The small terms break ties, in favour of a pair that meets many needs with high
                // prices.
                stakes[pair] += waste + 0.1 * node.needs[need].price + 0.01;
            }
        }
    }
    let score = |pair: PairId| {
        let share = node.pairs[pair].share;
        (share * (1.01 - share) + 1e-6) * stakes[pair]
    };
    (node.pairs.ids()).max_by(|&a, &b| score(a).total_cmp(&score(b)))
}
