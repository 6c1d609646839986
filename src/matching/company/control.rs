//! Collects the empirical null for the false discovery rate: couples that are known to be no pairs,
//! and so show how close two names come by company alone.
//!
//! Each table is its own negative control. Two names of one table are no pair, but they keep company
//! just as names across the tables do. [`runs`](super::runs) makes one more control, with slid keys.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use rayon::prelude::*;

use crate::deadline::Deadline;
use crate::matching::data::side::{Side, Split};
use crate::matching::data::twins::{PerSet, SetId, Sides};
use crate::matching::fit::shortlist::Shortlist;
use crate::matching::parallel;
use crate::model::{IdVec, ReadingId, Tally};

/// A side is sampled if comparing its sets with each other takes more steps than this, which is a
/// few seconds' work, and more than twice the steps of comparing them with the other side's.
const MAX_SCAN_COST: u64 = 500_000_000;
/// Every name counts as lone with at least this probability, so that a control is never empty.
const MIN_P_LONE: f64 = 0.02;
/// A probe keeps this many neighbours in the other table. Only the closest could pass for its partner.
const NEIGHBOURS_ACROSS: usize = 4;

/// Some sets, the *probes*, each with its nearest neighbours.
pub(crate) struct Control {
    /// The side of the probes, and that of their neighbours.
    pub(crate) ends: [Side; 2],
    probes: Vec<SetId>,
    /// Each couple is a probe and a neighbour, with an index into `splits`.
    couples: Vec<([SetId; 2], u32)>,
    /// The distinct splits of the couples. Couples with one split are fitted together.
    pub(crate) splits: IndexSet<Split, RandomState>,
    /// How many sets one probe stands for.
    pub(crate) stride: f64,
}

impl Control {
    /// Compares the sets of one `side` with each other, or an evenly spaced sample of them with all.
    /// The caller must check the `deadline` afterwards.
    pub(crate) fn within(sides: &Sides<'_>, side: Side, deadline: Deadline<'_>) -> Self {
        let budget = MAX_SCAN_COST.max(2 * sides.scan_cost(Side::Left, Side::Right));
        let stride = sides.scan_cost(side, side).div_ceil(budget).max(1) as usize;
        let probes = sides[side].probes.iter().copied().step_by(stride).collect();
        let readings = |_, set| sides[side].readings[set].to_vec();
        Self::scan(sides, [side; 2], probes, readings, deadline)
    }

    /// Finds the neighbours of the `probes`. `readings` is given the index of a probe and its set.
    pub(super) fn scan(
        sides: &Sides<'_>,
        ends: [Side; 2],
        probes: Vec<SetId>,
        readings: impl Fn(usize, SetId) -> Vec<ReadingId> + Sync,
        deadline: Deadline<'_>,
    ) -> Self {
        let [own, far] = ends.map(|side| &sides[side]);
        let counts: IdVec<SetId, usize> = far.readings.iter().map(<[_]>::len).collect();
        let found = parallel::until(deadline, probes.par_iter().enumerate()).map_init(
            || Tally::new(far.len()),
            |tally, (index, &set)| {
                far.count_shared(&readings(index, set), tally);
                neighbours(sides, ends, set, &counts, tally)
            },
        );
        let mut splits = IndexSet::default();
        let couple = |([set, other], both): ([SetId; 2], u32)| {
            let split = Split::new(both as usize, own.reading_count(set), counts[other]);
            ([set, other], splits.insert_full(split).0 as u32)
        };
        let couples = Vec::from_par_iter(found.flatten_iter()).into_iter();
        Self {
            ends,
            couples: couples.map(couple).collect(),
            splits,
            stride: own.probes.len().max(1) as f64 / probes.len().max(1) as f64,
            probes,
        }
    }

    /// Returns each probe with each of its neighbours, closest first, and their split.
    pub(crate) fn couples(&self) -> impl Iterator<Item = ([SetId; 2], Split)> + Clone {
        (self.couples.iter()).map(|&(sets, split)| (sets, self.splits[split as usize]))
    }

    /// Returns, for each of the `splits`, its share of all couples that start with a probe.
    ///
    /// A couple is weighted by the probability that both of its names are lone. Without that weight, a
    /// fixed phrase whose words all have partners would count against every pair.
    pub(crate) fn census(&self, sides: &Sides<'_>, p_lone: &PerSet<f64>) -> Vec<f64> {
        let [own, far] = self.ends;
        let one = |side: Side, set: SetId| p_lone[side][set].max(MIN_P_LONE);
        let names = |side: Side, set: SetId| one(side, set) * sides[side].name_count(set);
        // A name makes no couple with itself.
        let itself = |set: SetId| f64::from(own == far) * one(own, set);
        let total: f64 = p_lone[far].ids().map(|set| names(far, set)).sum();
        let of_probe = |&set: &SetId| names(own, set) * (total - itself(set));
        let all = f64::MIN_POSITIVE.max(self.probes.iter().map(of_probe).sum());
        let mut shares = vec![0.0; self.splits.len()];
        for &([set, other], split) in &self.couples {
            let others = names(far, other) - f64::from(set == other) * itself(set);
            shares[split as usize] += names(own, set) * others / all;
        }
        shares
    }
}

/// Returns the sets that are closest to the probe `own`, each with the number of readings that the
/// `tally` says it shares. A set of several twins can be its own neighbour.
fn neighbours(
    sides: &Sides<'_>,
    [side, far]: [Side; 2],
    own: SetId,
    counts: &IdVec<SetId, usize>,
    tally: &mut Tally<SetId>,
) -> Vec<([SetId; 2], u32)> {
    let count = sides[side].reading_count(own);
    let most = if side == far {
        sides.max_candidates()
    } else {
        NEIGHBOURS_ACROSS
    };
    let mut closest = Shortlist::new(most, 0.0);
    // Twins with equally many counterparts in the other table are probably pairs, not lone
    // companions.
    let has_spare_twins =
        sides[side].name_count(own) > 1.0 && !sides.has_equal_counterpart(side, own);
    let may_meet_itself = side != far || has_spare_twins;
    // A set that shares fewer readings than this is below the floor, however few it is in.
    let mut least = 1;
    tally.drain(
        #[inline(always)]
        |other, both| {
            if both >= least && (other != own || may_meet_itself) {
                let closeness = Split::new(both, count, counts[other]).closeness();
                if closeness >= closest.floor {
                    closest.push(closeness, other, both);
                    least = 1 + (closest.floor * count as f64) as usize;
                }
            }
        },
    );
    let couple = |(other, both): (SetId, usize)| ([own, other], both as u32);
    closest.finish().map(couple).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Readings;

    #[test]
    fn a_couple_counts_as_far_as_both_its_names_are_lone() {
        let left = [("1", "a"), ("2", "a"), ("2", "b"), ("3", "c")];
        let case = Readings::from_rows(left, [("1", "x")]).unwrap();
        let sides = Sides::of(&case, &[]);
        let control = |side| Control::within(&sides, side, Deadline::default());
        let census = |side| control(side).census(&sides, &sides.filled(0.5));
        // Of the six ordered couples, only (a, b) and (b, a) share a reading.
        assert_eq!(census(Side::Left), [1.0 / 6.0; 2]);
        assert!(census(Side::Right).is_empty());
    }
}
