//! Holds the pairs that logic or the model found, as sets of twins, and translates them into the
//! names of the case.

use rayon::prelude::*;

use super::data::origin::Chronology;
use super::data::side::{Side, Two};
use super::data::twins::{SetId, Sides};
use super::fit::candidates::EdgeId;
use super::pairing::choose::{Doubt, Link, Name};
use super::result::{Matches, Pair, SURE};
use super::stages::{Estimate, Posteriors};

/// The confidence of a pair that a habit explains as well.
const COIN_FLIP: f64 = 0.5;

/// The internal result of a match, from which the public result and the explanations are made.
pub(crate) struct Outcome<'c> {
    pub(super) sides: Sides<'c>,
    pub(super) links: Vec<Link>,
    /// The model's probabilities, or `None` if the case was exact and no model was fitted.
    pub(super) posteriors: Option<Posteriors>,
    /// The couples that are left out because the `links` are one-to-one. Each comes with the side
    /// whose name would gain a second partner.
    pub(super) suspects: Vec<(Side, Two<SetId>)>,
}

impl<'c> Outcome<'c> {
    /// Returns all pairs, however unlikely. [`Matches::keep_from`] fills in the figures that depend
    /// on which pairs are kept.
    pub(super) fn every_guess(&self) -> Matches<&'c str, &'c str> {
        let doubted = self.posteriors.as_ref().map_or(0, |posteriors| {
            let is_doubted = |edge: &EdgeId| {
                posteriors.uncorrected[*edge] >= SURE && posteriors.corrected[*edge] < SURE
            };
            // The search for aliases may have restored a pair that the correction for company took
            // below 0.9.
            let sure = self.links.iter().filter(|link| link.confidence >= SURE);
            let restored = sure.filter_map(|link| posteriors.candidates.between(link.sets()));
            let doubted = posteriors.uncorrected.ids().filter(is_doubted).count();
            doubted.saturating_sub(restored.filter(is_doubted).count())
        });
        Matches {
            pairs: self.links.iter().map(|link| self.to_pair(link)).collect(),
            unpaired: Vec::new(),
            names: [0; 2],
            alone: [0; 2],
            missed: None,
            keys_left_out: Side::BOTH.map(|side| self.sides.left_out[side]),
            doubted,
            second_partners: self.suspects.len(),
            by_logic: self.posteriors.is_none(),
            warnings: Vec::new(),
            explanations: Vec::new(),
        }
    }

    /// Returns the probability that a given name of one of the `sets` is the partner of a given
    /// name of the other.
    pub(super) fn estimate(&self, sets: Two<SetId>) -> Estimate {
        let estimate = self.before_links(sets);
        let Some(link) = self.links.iter().find(|link| link.sets() == sets) else {
            return estimate;
        };
        let mut estimate = estimate.with_confidence(link.confidence);
        estimate.doubt = link.doubt.clone().or(estimate.doubt);
        estimate
    }

    /// Returns that probability as it was before the pairs were chosen.
    fn before_links(&self, sets: Two<SetId>) -> Estimate {
        let Some(posteriors) = &self.posteriors else {
            let is_counterpart = self.sides.counterpart(Side::Left, sets.left) == Some(sets.right);
            return Estimate::without_company(
                f64::from(is_counterpart) / self.sides[Side::Left].name_count(sets.left),
            );
        };
        let edge = posteriors.candidates.between(sets);
        edge.map_or_else(Estimate::default, |edge| posteriors.estimate(edge))
    }

    /// Lowers to a coin flip each pair whose names merely keep the same hours, and returns how many
    /// there are.
    pub(super) fn lower_habits(&mut self, chronology: &dyn Chronology) -> usize {
        let sides = &self.sides;
        let lower = |link: &mut Link| {
            let name = |side: Side| sides[side].names[link.ends[side].set][link.ends[side].place];
            let is_known = Side::BOTH
                .iter()
                .all(|&it| sides[it].is_known(link.ends[it].set));
            (link.confidence > COIN_FLIP && !is_known).then_some(())?;
            let evidence = chronology.habit(Side::BOTH.map(|side| name(sides.orient(side))))?;
            link.lower(COIN_FLIP, Doubt::Habit(evidence));
            Some(())
        };
        self.links.par_iter_mut().filter_map(lower).count()
    }

    /// Converts a link to a pair of names, with left and right as the case has them.
    fn to_pair(&self, link: &Link) -> Pair<&'c str, &'c str> {
        let [left, right] = Side::BOTH.map(|side| self.sides.orient(side));
        let name = |side: Side, name: Name| self.sides[side].names[name.set][name.place];
        let only = Two {
            left: link.split.left_only,
            right: link.split.right_only,
        };
        Pair {
            left: name(left, link.ends[left]),
            right: name(right, link.ends[right]),
            confidence: link.confidence,
            both: link.split.both,
            left_only: only[left],
            right_only: only[right],
            runner_up: link.runners_up[right].map(|other| name(right, other)),
            is_alias: link.is_alias,
        }
    }
}
