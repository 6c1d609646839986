//! Evaluates and fits the Dirichlet-multinomial, or Pólya, distribution. It describes counts of
//! outcomes whose probabilities vary from name to name. With two outcomes it is the beta-binomial.
//!
//! With B for the multivariate beta function, one given sequence of outcomes has the probability
//!
//! ```text
//! Pólya(α; counts) = B(α + counts) / B(α)
//! ```
//!
//! [`Sample::fit`] finds the maximum a posteriori α by coordinate ascent with Newton steps.

use std::array::from_fn;
use std::collections::BTreeMap;

use libm::lgamma;

/// The prior on each ln α is normal, with mean zero and this standard deviation.
const PRIOR_SPREAD: f64 = 3.0;
/// Each |ln α| is at most this. Beyond it, differences of `lgamma` lose their precision.
const MAX_LOG: f64 = 12.0;
/// An observation with no more weight than this is ignored, which keeps the histograms short.
const MIN_WEIGHT: f64 = 1e-6;
/// A fit ends after this many sweeps over the coordinates.
const MAX_SWEEPS: usize = 8;
/// A fit also ends after a sweep that raises the log posterior by less than this.
const MIN_GAIN: f64 = 0.01;

/// Returns the log of the rising factorial: ln a(a + 1)...(a + n - 1) = ln Γ(a + n) - ln Γ(a).
pub(crate) fn ln_rising(a: f64, n: usize) -> f64 {
    if n == 0 {
        0.0
    } else {
        lgamma(a + n as f64) - lgamma(a)
    }
}

/// Returns the log of the binomial coefficient.
pub(crate) fn ln_choose(n: usize, k: usize) -> f64 {
    ln_rising((n - k + 1) as f64, k) - ln_rising(1.0, k)
}

/// Returns the log probability of one given sequence with these `counts`: ln Pólya(α; counts).
pub(crate) fn ln_sequence<const D: usize>(alpha: [f64; D], counts: [usize; D]) -> f64 {
    let each = alpha.iter().zip(counts).map(|(&a, n)| ln_rising(a, n));
    each.sum::<f64>() - ln_rising(alpha.iter().sum(), counts.iter().sum())
}

/// Returns the log probability of `k` successes in `n` trials, given that there is at least one.
/// This is the zero-truncated beta-binomial distribution.
pub(crate) fn ln_truncated(alpha: [f64; 2], k: usize, n: usize) -> f64 {
    let some = -ln_sequence(alpha, [0, n]).exp_m1();
    ln_choose(n, k) + ln_sequence(alpha, [k, n - k]) - some.ln()
}

/// A weighted sample of vectors of `D` counts. It keeps only a histogram of each count and of their
/// sum, which are sufficient statistics.
pub(crate) struct Sample<const D: usize> {
    counts: [Histogram; D],
    sums: Histogram,
}

/// The total weight of each count. The map is ordered, so that sums round alike in every run.
type Histogram = BTreeMap<usize, f64>;

impl<const D: usize> Sample<D> {
    pub(crate) fn new() -> Self {
        Self {
            counts: from_fn(|_| Histogram::new()),
            sums: Histogram::new(),
        }
    }

    pub(crate) fn add(&mut self, counts: [usize; D], weight: f64) {
        if weight > MIN_WEIGHT {
            for (histogram, n) in self.counts.iter_mut().zip(counts) {
                *histogram.entry(n).or_default() += weight;
            }
            *self.sums.entry(counts.iter().sum()).or_default() += weight;
        }
    }

    /// Returns the maximum a posteriori α near `start`, found by coordinate ascent on ln α. Each
    /// sweep ends with a step along all coordinates together, which changes only the concentration.
    pub(crate) fn fit(&self, start: [f64; D]) -> [f64; D] {
        let mut logs = start.map(f64::ln);
        let mut height = self.ln_posterior(logs);
        for _ in 0..MAX_SWEEPS {
            let before = height;
            for axis in (0..D).map(Some).chain([None]) {
                let moved = |by: f64| {
                    from_fn(|d| {
                        if axis.is_none_or(|axis| axis == d) {
                            (logs[d] + by).clamp(-MAX_LOG, MAX_LOG)
                        } else {
                            logs[d]
                        }
                    })
                };
                if let Some((by, higher)) = newton_step(height, |by| self.ln_posterior(moved(by))) {
                    (logs, height) = (moved(by), higher);
                }
            }
            if height - before < MIN_GAIN {
                break;
            }
        }
        logs.map(f64::exp)
    }

    /// Returns Σ weight · ln Pólya(α; counts) - Σ (ln α)² / 2σ², where `logs` is ln α.
    fn ln_posterior(&self, logs: [f64; D]) -> f64 {
        let total = |histogram: &Histogram, a: f64| {
            let base = lgamma(a);
            let term = |(&n, weight): (&usize, &f64)| weight * (lgamma(a + n as f64) - base);
            histogram.iter().map(term).sum::<f64>()
        };
        let alpha = logs.map(f64::exp);
        let each: f64 = (0..D).map(|d| total(&self.counts[d], alpha[d])).sum();
        let penalty = |log: &f64| -(log / PRIOR_SPREAD).powi(2) / 2.0;
        let prior: f64 = logs.iter().map(penalty).sum();
        each - total(&self.sums, alpha.iter().sum()) + prior
    }
}

/// Takes one step of Newton's method towards a maximum of `along`, whose value at 0 is `height`.
/// The step is halved up to three times until it leads uphill. Returns the step and the new height,
/// or `None` if no step does.
fn newton_step(height: f64, along: impl Fn(f64) -> f64) -> Option<(f64, f64)> {
    /// The derivatives are central differences over this distance.
    const PROBE: f64 = 0.05;
    const LONGEST: f64 = 2.0;
    let (back, on) = (along(-PROBE), along(PROBE));
    let slope = (on - back) / (2.0 * PROBE);
    let curvature = (2.0 * height - on - back) / (PROBE * PROBE);
    let step = (slope / curvature.max(f64::EPSILON)).clamp(-LONGEST, LONGEST);
    let mut tries = [1.0, 0.5, 0.25, 0.125]
        .into_iter()
        .map(|share| (share * step, along(share * step)));
    tries.find(|&(_, higher)| higher > height)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    #[track_caller]
    pub(crate) fn assert_close(found: f64, expected: f64, slack: f64) {
        let error = (found - expected).abs();
        assert!(error <= slack, "{found} is not {expected}");
    }

    #[test]
    fn the_formulas_give_values_that_are_known_exactly() {
        assert_close(ln_rising(0.5, 3).exp(), 0.5 * 1.5 * 2.5, 1e-12);
        assert_close(ln_choose(10, 3).exp(), 120.0, 1e-9);
        // Pólya's urn with 2, 1 and 1 balls gives the first colour twice, and then the third.
        let found = ln_sequence([2.0, 1.0, 1.0], [2, 0, 1]).exp();
        assert_close(found, 2.0 / 4.0 * 3.0 / 5.0 / 6.0, 1e-12);
        // Under a uniform share, all counts are equally likely.
        assert_close(ln_truncated([1.0, 1.0], 2, 5).exp(), 0.2, 1e-12);
        let chances = (1..=9).map(|k| ln_truncated([0.3, 4.0], k, 9).exp());
        assert_close(chances.sum(), 1.0, 1e-12);
    }

    #[test]
    fn a_fit_finds_the_alpha_of_its_sample() {
        let mut sample = Sample::new();
        assert_close(sample.fit([5.0, 0.2])[0], 1.0, 0.01);
        for k in 0..=30 {
            let chance = ln_choose(30, k) + ln_sequence([6.0, 2.0], [k, 30 - k]);
            sample.add([k, 30 - k], 1e5 * chance.exp());
        }
        let [a, b] = sample.fit(sample.fit([1.0, 1.0]));
        assert_close(a, 6.0, 0.05);
        assert_close(b, 2.0, 0.02);
    }
}
