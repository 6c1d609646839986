//! Fits the rates of companions to the controls, by size and tightness.
//!
//! The rates are the weights of a mixture. EM fits them beside a fixed component for names that
//! overlap by chance, which the model has already allowed for.
//!
//! Each table has its own rates. If a circle c of companions has Lc lone names on the left and Rc
//! on the right, the couples across the tables number Σ Lc Rc ≤ √(Σ Lc² · Σ Rc²), by the
//! Cauchy-Schwarz inequality. So the geometric mean of the two tables' rates is used, and company in
//! only one table lowers no pair.

use std::array::from_fn;

use rayon::prelude::*;

use super::control::Control;
use super::density::{BySize, GRID, Grid, at_each_tightness, dot};
use crate::matching::data::side::{Side, Split, Two};
use crate::matching::data::twins::{PerSet, Sides};
use crate::matching::fit::model::Intensities;
use crate::matching::fit::polya::ln_choose;

/// The prior number of couples of companions that the control has not seen. It matters only in
/// tables of a few names.
const UNSEEN_COMPANIONS: f64 = 8.0;
/// The positions of the unseen companions on the grid follow Beta(1, β) with this β, so most of
/// them have a low tightness.
const UNSEEN_BETA: f64 = 4.0;
/// The rates of companions are multiplied by this, to correct for the winner's curse: a pair is the
/// best of many couples, so it tends to lie where the control happens to show too few companions.
const SAFETY_FACTOR: f64 = 2.0;
/// Each fit runs this many steps of EM, starting from the rates of the fit before.
const STEPS: usize = 3;
/// A divisor below this is replaced by it, so that odds stay finite.
pub(super) const MIN_DIVISOR: f64 = 1e-60;

/// The rates of companions, as fitted to one control or to several.
pub(super) struct Companions<'a> {
    sides: &'a Sides<'a>,
    rates: Vec<Rates<'a>>,
    /// The share of all couples that are [`UNSEEN_COMPANIONS`].
    unseen: f64,
}

impl<'a> Companions<'a> {
    pub(super) fn new(sides: &'a Sides<'a>, controls: &[&'a Control], model: &Intensities) -> Self {
        // Slides can be repeated at will, so only a table can be too small to show its companions.
        let within = controls.iter().filter(|it| it.ends[0] == it.ends[1]);
        let stride = within.map(|it| it.stride).reduce(f64::min).unwrap_or(0.0);
        Self {
            sides,
            rates: controls.iter().map(|it| Rates::new(it, model)).collect(),
            unseen: UNSEEN_COMPANIONS * stride / lone_couples(sides, &sides.filled(1.0)),
        }
    }

    /// Fits the rates, given the probability that a name of each set is lone.
    pub(super) fn fit(&mut self, p_lone: &PerSet<f64>) {
        for rates in &mut self.rates {
            rates.fit(self.sides, p_lone);
        }
    }

    /// Returns the probability that two lone names across the tables are companions and have one
    /// given split. The split has this `size`, and this `likelihood` at each tightness. `share` is
    /// the fraction of the unseen companions that have that size.
    pub(super) fn rate(&self, size: usize, likelihood: &Grid, share: f64) -> f64 {
        let rate = |rates: &Rates<'_>| dot(&rates.by_size.at(size), likelihood);
        let each = self.rates.iter().map(rate);
        let mean = each.product::<f64>().powf(1.0 / self.rates.len() as f64);
        let unseen = self.unseen * share * dot(&from_fn(unseen_share), likelihood);
        SAFETY_FACTOR * mean + unseen
    }
}

/// The rates of companions in one control.
struct Rates<'a> {
    control: &'a Control,
    /// For each split of the control, its likelihood at each tightness, and its probability if the
    /// two names are independent.
    likelihoods: Vec<(Grid, f64)>,
    /// The share of all couples of lone names that are companions, by size and tightness.
    by_size: BySize<GRID>,
}

impl<'a> Rates<'a> {
    fn new(control: &'a Control, model: &Intensities) -> Self {
        let likelihoods = (0..control.splits.len()).into_par_iter().map(|index| {
            let split = control.splits[index];
            let chance = by_chance(model, control.ends, split);
            (at_each_tightness(split), chance)
        });
        Self {
            control,
            likelihoods: likelihoods.collect(),
            by_size: BySize::new(),
        }
    }

    /// Runs EM. Each step divides every couple between chance and the points of the grid, in
    /// proportion to how well they explain its split.
    fn fit(&mut self, sides: &Sides<'_>, p_lone: &PerSet<f64>) {
        let census = self.control.census(sides, p_lone);
        let names = (p_lone.left.len() + p_lone.right.len()) as f64;
        for _ in 0..STEPS {
            let mut rates = BySize::new();
            for (index, (likelihood, by_chance)) in self.likelihoods.iter().enumerate() {
                let size = self.control.splits[index].either();
                // EM could never raise a rate of zero, so every rate gets a small seed.
                let seed = 1.0 / (names * names * (GRID * size) as f64);
                let old = self.by_size.at(size);
                let odds: Grid = from_fn(|point| (old[point] + seed) * likelihood[point]);
                let total = (odds.iter().sum::<f64>() + by_chance).max(MIN_DIVISOR);
                let scale = census[index] / total;
                rates.add(size, odds.map(|odds| odds * scale));
            }
            self.by_size = rates;
        }
    }
}

/// Returns the expected number of couples of lone names across the tables. Each side counts one
/// name more, as in Laplace's rule of succession.
pub(super) fn lone_couples(sides: &Sides<'_>, p_lone: &PerSet<f64>) -> f64 {
    let lone = |side: Side| {
        let sets = p_lone[side].entries();
        1.0 + sets
            .map(|(set, p_lone)| p_lone * sides[side].name_count(set))
            .sum::<f64>()
    };
    lone(Side::Left) * lone(Side::Right)
}

/// Returns the fraction of the unseen companions at a `point` of the grid, from the density of
/// Beta(1, [`UNSEEN_BETA`]).
fn unseen_share(point: usize) -> f64 {
    let looseness = 1.0 - (point as f64 + 0.5) / GRID as f64;
    UNSEEN_BETA * looseness.powf(UNSEEN_BETA - 1.0) / GRID as f64
}

/// Returns the probability that two independent lone names of the sides `ends` have this split.
///
/// The likelihood for companions ignores how the unshared readings divide between the two names. To
/// be comparable with it, this is multiplied by the number of such divisions.
fn by_chance(model: &Intensities, ends: [Side; 2], split: Split) -> f64 {
    let parameters = &model.parameters;
    let either = split.either();
    let unshared = either - split.both;
    let ways = ln_choose(parameters.readings, either)
        + ln_choose(either, split.both)
        + ln_choose(unshared, split.left_only);
    let Two { left, right } = split.readings();
    let each = model.ln_lone(ends[0], left) + model.ln_lone(ends[1], right);
    let couples = parameters.lone[ends[0]].size * parameters.lone[ends[1]].size;
    (ways + each).exp() / couples * (unshared + 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::fit::polya::tests::assert_close;

    #[test]
    fn the_shares_of_the_unseen_add_up_to_one() {
        assert_close((0..GRID).map(unseen_share).sum(), 1.0, 0.01);
    }
}
