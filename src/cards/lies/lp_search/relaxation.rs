//! The linear programming relaxation of a node, and the upper bound that it gives.
//!
//! Let reading r, of weight w(r), be true to a degree t(r), and let pair p be taken with a share
//! x(p), both from 0 to 1. No assignment weighs more than
//!
//! ```text
//! max Σ w(r) t(r)   where   t(r) ≤ Σ x(p) over the options of n,   for each need n of r
//!                           Σ x(p) ≤ 1 over the pairs of a,        for each name a
//! ```
//!
//! Lagrangian relaxation moves these constraints into the objective. Their multipliers, or
//! *prices*, are y(n) ≥ 0 for each need and u(a) ≥ 0 for each name:
//!
//! ```text
//! slack(r) = w(r) − Σ y(n) over the needs of r
//! gain(p)  = Σ y(n) over the needs that p meets − u(second name of p)
//! bound    = Σ u(second names) + Σ max(0, slack(r)) + Σ max(0, top gain of each first name)
//! ```
//!
//! By weak duality this is an upper bound whatever the prices are. So floating point only chooses
//! the prices, and need not converge. The bound itself is added up exactly, in integers.

use super::node::{NameId, Node, OpenId, PairId};
use crate::cards::lies::shortcut::Shortcut;
use crate::model::{IdVec, MAX_NAMES};

/// A weight of one, in the fixed-point integers of a bound.
const UNIT: i64 = 1 << 24;
/// Scales the primal steps up and the dual steps down, for readings of mean weight one. It changes
/// only the speed: half or twice as much is up to 1.5 times as slow on most cases.
const BALANCE: f32 = 0.2;
/// Every variable moves this many times as far as plain PDHG would move it (over-relaxation). It
/// changes only the speed. At 1 there is no such effect, and from 2 on the method diverges.
const OVER_RELAXATION: f32 = 1.5;

/// The Lagrangian bound of a node at its present prices.
pub(super) struct Bound {
    total: i64,
    /// The reduced cost of each pair: every assignment with it lies at least this far below the
    /// bound.
    pair_costs: IdVec<PairId, i64>,
    /// The same for every assignment that makes a reading true.
    reading_costs: IdVec<OpenId, i64>,
}

impl Bound {
    /// The bound, rounded down to a whole weight.
    pub(super) fn weight(&self) -> u64 {
        (self.total / UNIT) as u64
    }

    /// The bound with its fraction, which shows whether it is still falling.
    pub(super) fn fractional(&self) -> f64 {
        self.total as f64 / UNIT as f64
    }

    /// Reduced-cost fixing: removes the pairs and readings that no assignment of weight `least` or
    /// more can have.
    pub(super) fn prune(&self, node: Node, least: u64) -> Node {
        let gap = self.total - least as i64 * UNIT;
        let fixes_pair = self.pair_costs.iter().any(|&cost| cost > gap);
        let fixes_reading = self.reading_costs.iter().any(|&cost| cost > gap);
        Shortcut::PairFixed.fires_if(fixes_pair);
        Shortcut::ReadingFixed.fires_if(fixes_reading);
        if !fixes_pair && !fixes_reading {
            return node;
        }
        let is_affordable = |reading| self.reading_costs[reading] <= gap;
        node.keep(is_affordable, |pair| self.pair_costs[pair] <= gap)
    }
}

/// Converts a price to fixed point. No price need exceed the weight of the largest case, and with
/// that cap only the total of a bound can overflow.
fn in_units(price: f32) -> i64 {
    (price.min(MAX_NAMES as f32) * UNIT as f32) as i64
}

impl Node {
    /// Computes the bound and the reduced costs from the present prices.
    pub(super) fn bound(&self) -> Bound {
        let weights = self.readings.iter().map(|reading| reading.weight as i64);
        let mut slacks: IdVec<OpenId, i64> = weights.map(|weight| weight * UNIT).collect();
        let mut gains: IdVec<PairId, i64> = IdVec::filled(self.pairs.len(), 0);
        for (need, options) in self.needs.iter().zip(self.options.iter()) {
            let price = in_units(need.price).min(self.readings[need.reading].weight as i64 * UNIT);
            slacks[need.reading] -= price;
            for &pair in options {
                gains[pair] += price;
            }
        }
        // Each name's term of the bound: the top gain of a first name, or the price of a second
        // name.
        let mut terms: IdVec<NameId, i64> = IdVec::filled(self.name_prices.len(), 0);
        for (pair, gain) in self.pairs.iter().zip(gains.iter_mut()) {
            let [first, second] = pair.names;
            terms[second] = in_units(self.name_prices[second]);
            *gain -= terms[second];
            terms[first] = terms[first].max(*gain);
        }
        let all_terms = terms.iter().chain(slacks.iter());
        let total = all_terms.fold(0, |sum: i64, &term| sum.saturating_add(term.max(0)));

        let costs = self.pairs.iter().zip(gains.iter());
        let pair_costs: IdVec<PairId, i64> = costs
            .map(|(pair, gain)| terms[pair.names[0]] - gain)
            .collect();
        // A true reading takes a different pair for each of its first names, so their least reduced
        // costs add up.
        let mut reading_costs: IdVec<OpenId, i64> =
            slacks.iter().map(|slack| (-slack).max(0)).collect();
        for (need, options) in self.needs.iter().zip(self.options.iter()) {
            if need.is_first {
                let least = options.iter().map(|&pair| pair_costs[pair]).min();
                let cost = &mut reading_costs[need.reading];
                *cost = cost.saturating_add(least.unwrap_or(0));
            }
        }
        Bound {
            total,
            pair_costs,
            reading_costs,
        }
    }

    /// Improves the prices by the primal-dual hybrid gradient method (PDHG, or Chambolle-Pock). Each
    /// step is divided by the number of terms that it touches, which is diagonal preconditioning.
    ///
    /// ```text
    /// x' = clamp(x + τ (gain − u(first name)))    t' = clamp(t + τ slack)
    /// x̄  = 2x' − x                                t̄  = 2t' − t
    /// y' = max(0, y + σ (t̄ − Σ x̄))                u' = max(0, u + σ (Σ x̄ − 1))
    /// ```
    ///
    /// Each variable then moves [`OVER_RELAXATION`] times the way to its new value, within its range.
    pub(super) fn improve(&mut self, iterations: usize) {
        let weight: u64 = self.readings.iter().map(|reading| reading.weight).sum();
        let balance = BALANCE * self.readings.len() as f32 / weight as f32;
        let mut pair_steps: IdVec<PairId, f32> = IdVec::filled(self.pairs.len(), 2.0);
        for (_, pair) in self.options.pairs() {
            pair_steps[pair] += 1.0;
        }
        for step in pair_steps.iter_mut() {
            *step = balance / *step;
        }
        let degrees = self.degrees();
        let mut shares: IdVec<PairId, f32> = IdVec::filled(self.pairs.len(), 0.0);
        let mut loads: IdVec<NameId, f32> = IdVec::filled(self.name_prices.len(), 0.0);
        for _ in 0..iterations {
            // `shares` first holds the sum of the prices of each pair's needs, and then its x̄.
            shares.fill(0.0);
            for (need, options) in self.needs.iter().zip(self.options.iter()) {
                if need.price > 0.0 {
                    for &pair in options {
                        shares[pair] += need.price;
                    }
                }
            }
            loads.fill(0.0);
            let pairs = self.pairs.iter_mut().zip(pair_steps.iter());
            for ((pair, step), share) in pairs.zip(shares.iter_mut()) {
                let [first, second] = pair.names;
                let profit = *share - self.name_prices[first] - self.name_prices[second];
                *share = advance(&mut pair.share, step * profit);
                if *share != 0.0 {
                    loads[first] += *share;
                    loads[second] += *share;
                }
            }
            for (reading, needs) in self.readings.iter_mut().zip(self.needs_of.iter()) {
                let paid: f32 = needs.iter().map(|&need| self.needs[need].price).sum();
                let step = balance / needs.len().max(1) as f32;
                let truth = advance(&mut reading.truth, step * (reading.weight as f32 - paid));
                for &need in needs {
                    let (options, price) = (&self.options[need], &mut self.needs[need].price);
                    let met: f32 = options.iter().map(|&pair| shares[pair]).sum();
                    let step = OVER_RELAXATION / (balance * (options.len() + 1) as f32);
                    *price = (*price + step * (truth - met)).max(0.0);
                }
            }
            for (name, &degree) in degrees.entries() {
                let step = OVER_RELAXATION / (balance * degree as f32);
                self.name_prices[name] =
                    (self.name_prices[name] + step * (loads[name] - 1.0)).max(0.0);
            }
        }
    }
}

/// Takes one step of a primal variable x within 0 and 1, and returns its extrapolation x̄.
#[inline]
fn advance(value: &mut f32, step: f32) -> f32 {
    let before = *value;
    let change = (before + step).clamp(0.0, 1.0) - before;
    *value = (before + OVER_RELAXATION * change).clamp(0.0, 1.0);
    before + 2.0 * change
}
