//! Finds the names that stay for a *run* of keys, and makes a negative control by sliding their keys.
//!
//! The model counts each key as fresh evidence, but a manager or a storm is there for several keys
//! on end, and the runs of two unrelated names often coincide. No table shows that by itself, since
//! two holders of one post never meet. A *slide* rotates a name's keys in their natural order, as in
//! a circular-shift permutation test. That keeps every run and breaks every true pair.
//!
//! A name *keeps runs* if the gaps between its keys are shorter than chance would make them. Among
//! n keys that are scattered over K, a gap of g or less has the mid-p value
//!
//! ```text
//! p(g) = 1 - (1 - (g - ½) / K)ⁿ
//! ```
//!
//! and by Fisher's method, -Σ ln p(g) over m such gaps has the mean m and the variance m.

use super::control::Control;
use crate::deadline::Deadline;
use crate::matching::data::side::Side;
use crate::matching::data::twins::{SetId, Sides};
use crate::model::{IdVec, ReadingId};

/// A name keeps runs if Fisher's sum lies this many standard deviations above its mean.
const DEVIATIONS: f64 = 2.0;
/// Each set is slid this many times, or else the control's sampling error would pass for company.
const ROUNDS: usize = 8;
/// The least and the most slides of all sets together. Even so, every set is slid at least once.
const SLIDES: [usize; 2] = [512, 4096];
/// The fractional parts of the multiples of this number, the golden ratio less one, are evenly spread.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// The left sets that keep runs.
pub(super) struct Runs<'a> {
    sides: &'a Sides<'a>,
    /// The position of each reading in the natural order.
    ranks: IdVec<ReadingId, usize>,
    keeps_runs: IdVec<SetId, bool>,
}

impl<'a> Runs<'a> {
    /// Returns `None` if no left name keeps runs, or if the keys have no order.
    pub(super) fn find(sides: &'a Sides<'a>) -> Option<Self> {
        let (sets, keys) = (&sides[Side::Left], sides.order.len());
        if keys == 0 {
            return None;
        }
        let mut ranks = IdVec::filled(sets.in_reading.len(), 0);
        for (rank, &reading) in sides.order.iter().enumerate() {
            ranks[reading] = rank;
        }
        let of_set = |readings: &[ReadingId]| readings.iter().map(|&it| ranks[it]).collect();
        let mut keeps_runs =
            IdVec::from_iter(sets.readings.iter().map(|it| are_bunched(of_set(it), keys)));
        // A name with one key has no gaps to test, so it follows the majority of the other names.
        let tested = sets.readings.iter().filter(|it| it.len() > 1).count();
        if 2 * keeps_runs.iter().filter(|&&it| it).count() > tested {
            for set in sets.names.ids() {
                keeps_runs[set] |= sets.reading_count(set) == 1;
            }
        }
        keeps_runs.contains(&true).then_some(Self {
            sides,
            ranks,
            keeps_runs,
        })
    }

    pub(super) fn has(&self, set: SetId) -> bool {
        self.keeps_runs[set]
    }

    /// Compares these sets, with their keys slid, with the right sets. The other left sets are probes
    /// without neighbours. The caller must check the `deadline` afterwards.
    pub(super) fn slide(&self, deadline: Deadline<'_>) -> Control {
        let (sets, order) = (&self.sides[Side::Left], &self.sides.order);
        let slides = (ROUNDS * sets.probes.len()).clamp(SLIDES[0], SLIDES[1]);
        let probes = sets.probes.repeat(slides.div_ceil(sets.probes.len()));
        let readings = |probe: usize, set| {
            // A slide is a quarter to three quarters of a turn, so that a run leaves its partner's.
            let turn = 0.25 + 0.5 * (probe as f64 * GOLDEN).fract();
            let slide = (turn * order.len() as f64).round() as usize;
            let slid = |&reading: &ReadingId| order[(self.ranks[reading] + slide) % order.len()];
            let own = sets.readings[set].iter().filter(|_| self.has(set));
            own.map(slid).collect()
        };
        Control::scan(self.sides, Side::BOTH, probes, readings, deadline)
    }
}

/// Tells whether the `ranks` of a name's keys, among all `keys`, lie closer together than by chance.
fn are_bunched(mut ranks: Vec<usize>, keys: usize) -> bool {
    ranks.sort_unstable();
    let p = |gap: usize| 1.0 - (1.0 - (gap as f64 - 0.5) / keys as f64).powi(ranks.len() as i32);
    let sum: f64 = ranks.windows(2).map(|two| -p(two[1] - two[0]).ln()).sum();
    let gaps = ranks.len() as f64 - 1.0;
    sum > gaps + DEVIATIONS * gaps.sqrt()
}

#[cfg(test)]
mod tests {
    use super::are_bunched;

    #[test]
    fn runs_are_bunched_and_scattered_keys_are_not() {
        let (short, weekly) = (vec![7, 8], vec![5, 10, 15, 20, 25]);
        for run in [short, weekly, vec![50, 3, 4, 51], (0..150).collect()] {
            assert!(are_bunched(run, 600));
        }
        let all = Vec::from_iter(0..600);
        for scattered in [vec![7], vec![7, 200], vec![5, 90, 300, 333], all] {
            assert!(!are_bunched(scattered, 600));
        }
    }
}
