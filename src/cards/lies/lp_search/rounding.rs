//! A rounding heuristic, which turns the fractional shares of the relaxation into an assignment.
//! The heavier that assignment is, the more the bound can prune.

use super::node::{NameId, Node, OpenId, PairId, PairSet};
use crate::model::{IdVec, Lists};

/// Takes pairs greedily, the largest shares first. One pass of local search then moves each first
/// name to its best free partner.
pub(super) fn round(node: &Node) -> PairSet {
    let mut rounding = Rounding::new(node);
    let share = |pair: PairId| node.pairs[pair].share;
    let mut order = Vec::from_iter(node.pairs.ids().filter(|&pair| share(pair) > 0.0));
    order.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
    for pair in order {
        if rounding.is_free(pair) {
            rounding.toggle(pair);
        }
    }
    let by_name = node.pairs.entries().map(|(id, pair)| (pair.names[0], id));
    let mut pairs = Vec::new();
    for options in Lists::from_pairs(node.name_prices.len(), by_name).iter() {
        pairs.extend(rounding.choose(options).map(|pair| node.pairs[pair].id));
    }
    let readings = node.readings.entries();
    let kept = readings.filter(|&(id, _)| rounding.missing[id] == 0);
    let weight = kept.map(|(_, reading)| reading.weight).sum();
    PairSet { pairs, weight }
}

struct Rounding<'n> {
    node: &'n Node,
    /// For each pair, the readings in which it gives a first name its partner.
    serves: Lists<PairId, OpenId>,
    /// The pair that each name is in at present.
    held: IdVec<NameId, Option<PairId>>,
    /// How many first names of each reading lack a partner in it.
    missing: IdVec<OpenId, u32>,
}

impl<'n> Rounding<'n> {
    fn new(node: &'n Node) -> Self {
        let mut missing = IdVec::filled(node.readings.len(), 0);
        for need in node.needs.iter().filter(|need| need.is_first) {
            missing[need.reading] += 1;
        }
        let served = (node.options.pairs()).filter(|&(need, _)| node.needs[need].is_first);
        let served = served.map(|(need, pair)| (pair, node.needs[need].reading));
        Self {
            node,
            serves: Lists::from_pairs(node.pairs.len(), served),
            held: IdVec::filled(node.name_prices.len(), None),
            missing,
        }
    }

    /// Gives one first name the free pair among its `options` that makes the most weight true.
    fn choose(&mut self, options: &[PairId]) -> Option<PairId> {
        if let Some(held) = self.held[self.node.pairs[*options.first()?].names[0]] {
            self.toggle(held);
        }
        let score = |&pair: &PairId| {
            let completed = self.serves[pair]
                .iter()
                .filter(|&&id| self.missing[id] == 1);
            let weight: u64 = completed.map(|&id| self.node.readings[id].weight).sum();
            (weight, self.serves[pair].len())
        };
        let free = options.iter().copied().filter(|&pair| self.is_free(pair));
        let best = free.max_by_key(score)?;
        self.toggle(best);
        Some(best)
    }

    fn is_free(&self, pair: PairId) -> bool {
        let names = self.node.pairs[pair].names;
        names.iter().all(|&name| self.held[name].is_none())
    }

    /// Takes a free pair, or releases one that is held.
    fn toggle(&mut self, pair: PairId) {
        let takes = self.is_free(pair);
        for name in self.node.pairs[pair].names {
            self.held[name] = takes.then_some(pair);
        }
        for &reading in &self.serves[pair] {
            if takes {
                self.missing[reading] -= 1;
            } else {
                self.missing[reading] += 1;
            }
        }
    }
}
