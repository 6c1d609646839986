//! Estimates densities of couples over their size and their tightness.
//!
//! The *size* n of a couple is the number of readings that have either name. Its *tightness* is the
//! expected fraction of those that have both. Tightness lies on a fixed grid, with a beta-binomial
//! kernel at each point. Size is smoothed by linear binning between knots at the powers of two.

use std::array::from_fn;
use std::f64::consts::FRAC_PI_2;
use std::sync::LazyLock;

use libm::lgamma;

use crate::matching::data::side::Split;
use crate::matching::fit::polya::{ln_choose, ln_rising};

/// The number of points on the grid of tightness.
pub(crate) const GRID: usize = 32;
/// The α + β of the beta distribution at each point. With this value, the kernels of neighbouring
/// points just overlap, however many readings there are.
const CONCENTRATION: f64 = 400.0;
/// The number of knots, which is one for each power of two that a size can reach.
const KNOTS: usize = u32::BITS as usize;

/// A value for each point on the grid of tightness.
pub(crate) type Grid = [f64; GRID];

pub(crate) fn dot(a: &Grid, b: &Grid) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Returns the likelihood of a split at each point of the grid. It equals the exponential of
/// [`ln_truncated`](crate::matching::fit::polya::ln_truncated), but computes the common terms once.
pub(crate) fn at_each_tightness(split: Split) -> Grid {
    /// The α and β of each point, each with its ln Γ.
    static POINTS: LazyLock<[[(f64, f64); 2]; GRID]> = LazyLock::new(|| {
        from_fn(|point| {
            let angle = FRAC_PI_2 * (point as f64 + 0.5) / GRID as f64;
            let tightness = angle.sin().powi(2);
            [tightness, 1.0 - tightness].map(|it| (CONCENTRATION * it, lgamma(CONCENTRATION * it)))
        })
    });
    let (k, n) = (split.both, split.either());
    let ways = ln_choose(n, k);
    let all = ln_rising(CONCENTRATION, n);
    let rising = |(a, ln_gamma): (f64, f64), count: usize| lgamma(a + count as f64) - ln_gamma;
    POINTS.map(|[alpha, beta]| {
        let some = -(rising(beta, n) - all).exp_m1();
        (ways + rising(alpha, k) + rising(beta, n - k) - all).exp() / some
    })
}

/// Returns the point of the grid that is nearest to a split. The points are evenly spaced in arcsin
/// √t, the variance-stabilising transform of a binomial proportion t.
pub(crate) fn point(split: Split) -> usize {
    let angle = (split.both as f64 / split.either() as f64).sqrt().asin();
    ((angle / FRAC_PI_2 * GRID as f64) as usize).min(GRID - 1)
}

/// `N` densities over the size of a couple. Rates are kept by size because rare names keep
/// different company from frequent ones.
pub(crate) struct BySize<const N: usize>([[f64; N]; KNOTS]);

impl<const N: usize> BySize<N> {
    pub(crate) fn new() -> Self {
        Self([[0.0; N]; KNOTS])
    }

    pub(crate) fn add(&mut self, size: usize, counts: [f64; N]) {
        for (knot, weight) in knots(size) {
            for (sum, count) in self.0[knot].iter_mut().zip(counts) {
                *sum += weight * count;
            }
        }
    }

    /// Returns the smoothed counts for this one `size`.
    pub(crate) fn at(&self, size: usize) -> [f64; N] {
        let [low, high] = knots(size).map(|(knot, weight)| (&self.0[knot], weight / width(knot)));
        from_fn(|index| low.0[index] * low.1 + high.0[index] * high.1)
    }

    pub(crate) fn total(&self) -> f64 {
        self.0.as_flattened().iter().sum()
    }
}

/// Returns the two knots on either side of `size`, as exponents of two, and the weight of each.
fn knots(size: usize) -> [(usize, f64); 2] {
    let low = size.ilog2() as usize;
    let towards_high = size as f64 / (1_u64 << low) as f64 - 1.0;
    [(low, 1.0 - towards_high), (low + 1, towards_high)]
}

/// Returns the sum of a knot's weights over all sizes.
fn width(knot: usize) -> f64 {
    if knot == 0 {
        1.0
    } else {
        0.75 * (1_u64 << knot) as f64
    }
}

/// Returns how much one couple of this `size` adds to the density at its own size.
pub(crate) fn own_share(size: usize) -> f64 {
    let share = |&(knot, weight): &(usize, f64)| weight * weight / width(knot);
    knots(size).iter().map(share).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::fit::polya::ln_truncated;
    use crate::matching::fit::polya::tests::assert_close;

    #[test]
    fn a_count_is_spread_over_the_sizes_near_it() {
        for size in [1, 2, 3, 11, 100] {
            let mut density = BySize::new();
            density.add(size, [1.0]);
            assert_close(density.total(), 1.0, 1e-12);
            assert_close((1..1000).map(|n| density.at(n)[0]).sum(), 1.0, 1e-12);
            assert_close(density.at(size)[0], own_share(size), 1e-12);
        }
    }

    #[test]
    fn a_split_is_likeliest_at_its_own_tightness() {
        // sin²(π/2 · 10.5/32) is 0.243.
        let split = Split::new(243, 943, 300);
        let chances = at_each_tightness(split);
        assert_eq!(point(split), 10);
        let alpha = CONCENTRATION * (FRAC_PI_2 * 10.5 / 32.0).sin().powi(2);
        let expected = ln_truncated([alpha, CONCENTRATION - alpha], 243, 1000);
        assert_close(chances[10].ln(), expected, 1e-9);
        assert!(chances.iter().all(|&chance| chance <= chances[10]));
    }
}
