//! The Dirichlet-multinomial distribution: counts whose shares vary from name to name.

use foldhash::HashMap;
use libm::lgamma;

/// The logarithm of a (a + 1) ... (a + n - 1).
pub(super) fn rising(a: f64, n: usize) -> f64 {
    if n == 0 {
        0.0
    } else {
        lgamma(a + n as f64) - lgamma(a)
    }
}

/// The logarithm of the chance of one given sequence with these `counts`.
pub(super) fn chance<const D: usize>(alpha: [f64; D], counts: [usize; D]) -> f64 {
    let each = alpha.iter().zip(counts).map(|(&a, n)| rising(a, n));
    each.sum::<f64>() - rising(alpha.iter().sum(), counts.iter().sum())
}

/// Weighted observations. The likelihood needs only a histogram of each count, and of their sum.
pub(super) struct Sample<const D: usize> {
    counts: [Histogram; D],
    sums: Histogram,
}

type Histogram = HashMap<usize, f64>;

impl<const D: usize> Sample<D> {
    pub(super) fn new() -> Self {
        Self {
            counts: std::array::from_fn(|_| Histogram::default()),
            sums: Histogram::default(),
        }
    }

    pub(super) fn add(&mut self, counts: [usize; D], weight: f64) {
        if weight > 1e-6 {
            for (histogram, n) in self.counts.iter_mut().zip(counts) {
                *histogram.entry(n).or_default() += weight;
            }
            *self.sums.entry(counts.iter().sum()).or_default() += weight;
        }
    }

    /// The likeliest alpha near `start`, with a weak normal prior on its logarithm. It climbs along
    /// each logarithm in turn, and then along all together, which changes only the spread.
    pub(super) fn fit(self, start: [f64; D]) -> [f64; D] {
        // Sorted, so that the sums come out the same in every run.
        let sorted = |histogram: Histogram| {
            let mut bars = Vec::from_iter(histogram);
            bars.sort_unstable_by_key(|&(n, _)| n);
            bars
        };
        let (counts, sums) = (self.counts.map(sorted), sorted(self.sums));
        let total = |bars: &[(usize, f64)], a: f64| {
            let base = lgamma(a);
            bars.iter()
                .map(|&(n, weight)| weight * (lgamma(a + n as f64) - base))
                .sum::<f64>()
        };
        let score = |logs: [f64; D]| {
            let alpha = logs.map(f64::exp);
            let each = (0..D).map(|d| total(&counts[d], alpha[d]) - logs[d] * logs[d] / 18.0);
            each.sum::<f64>() - total(&sums, alpha.iter().sum())
        };
        let mut logs = start.map(f64::ln);
        let mut height = score(logs);
        for _ in 0..8 {
            let before = height;
            for direction in 0..=D {
                let moved = |by: f64| {
                    std::array::from_fn(|d| {
                        (logs[d]
                            + if direction == d || direction == D {
                                by
                            } else {
                                0.0
                            })
                        .clamp(-12.0, 12.0)
                    })
                };
                if let Some((by, higher)) = climb(height, |by| score(moved(by))) {
                    (logs, height) = (moved(by), higher);
                }
            }
            if height - before < 0.01 {
                break;
            }
        }
        logs.map(f64::exp)
    }
}

/// One Newton step along a line that starts at `height`, halved until it leads up.
fn climb(height: f64, along: impl Fn(f64) -> f64) -> Option<(f64, f64)> {
    const PROBE: f64 = 0.05;
    let (back, on) = (along(-PROBE), along(PROBE));
    let (slope, bend) = (
        (on - back) / (2.0 * PROBE),
        (2.0 * height - on - back) / (PROBE * PROBE),
    );
    let step = (slope / bend.max(1e-9)).clamp(-2.0, 2.0);
    [1.0, 0.5, 0.25, 0.125]
        .into_iter()
        .map(|share| (share * step, along(share * step)))
        .find(|&(_, higher)| higher > height)
}
