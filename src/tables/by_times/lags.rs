//! How two clocks differ, from the times alone.
//!
//! The *lag* of a left row and a right row is the right time less the left one. Rows of unrelated
//! events spread their lags smoothly, but the two rows of each event have about the same lag. So
//! the shift is where the count of lags has a narrow peak, and the window is as wide as the peak.
//!
//! The counts are the cross-correlation of the two logs, c(d) = Σₜ left(t) · right(t + d), by the
//! fast Fourier transform. The peak is found by a scan statistic: an interval that holds n lags,
//! where its surroundings predict b, scores the signed root of the Poisson deviance,
//! z = √(2 (n ln(n/b) − (n − b))). Rows come in bursts, which widens chance, so z must clear a bar
//! that grows with the root of the two logs' dispersion, as in a quasi-Poisson test.

use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection};

use crate::tables::clock::{Micros, SECOND};

/// The most cells in a transform. A longer log is folded onto itself, which adds to the smooth
/// background and leaves the peak whole.
const MAX_CELLS: i64 = 1 << 20;
/// The widest peak that is looked for.
const WIDEST: Micros = 4 * 3600 * SECOND;
/// A peak fits this many times into the shorter log. All the lags of two short logs make one wide
/// heap, which tells nothing.
const PEAKS_IN_A_LOG: i64 = 32;
/// A peak stands out if chance would hardly give its z, and if it beats the third best by this
/// factor. That is the empirical null: bursts, timetables and the daily rhythm give many peaks.
/// The second best is spared, since a clock that changes for summer time gives two.
const LEAST_Z: f64 = 6.0;
const LEAD: f64 = 1.5;
/// The surroundings reach out until they hold this many lags, or are this many widths long.
const ENOUGH_LAGS: f64 = 60.0;
const MAX_WIDTHS: i64 = 64;

/// The lags from `low` to `high`, both included.
#[derive(Debug, Clone, Copy)]
pub(super) struct Peak {
    pub(super) low: Micros,
    pub(super) high: Micros,
    /// The middle of a second peak that stands out too.
    pub(super) second: Option<Micros>,
}

/// The lags within `reach` of `centre`, counted in cells of one length.
pub(super) struct Lags {
    cell: Micros,
    /// The lag of cell 0, which is the nearest to `centre`.
    origin: Micros,
    /// In cells.
    reach: i64,
    /// The length of the shorter log, in cells.
    shorter: i64,
    logs: [Cells; 2],
    /// Running totals, round a circle.
    totals: Vec<f64>,
}

/// The cells of a log that hold rows, in order, each with how many.
type Cells = Vec<(i64, f64)>;

#[derive(Clone, Copy, Default)]
struct Interval {
    z: f64,
    start: i64,
    width: i64,
}

impl Lags {
    /// Each log has its rows' times, in order.
    pub(super) fn count(logs: [&[Micros]; 2], cell: Micros, centre: Micros, reach: Micros) -> Self {
        // Each log's cells start at its own first time, so that times on a grid fall in them exactly.
        let apart = logs[1][0] - logs[0][0];
        let skipped = (centre - apart + cell / 2).div_euclid(cell);
        let [left, right] = logs.map(|log| (log[log.len() - 1] - log[0]) / cell);
        let needed = left.max(right) + skipped.abs() + 2 * (reach / cell) + 4 * MAX_WIDTHS;
        let length = (needed.min(MAX_CELLS) as usize).next_power_of_two();

        let forward = Radix4::new(length, FftDirection::Forward);
        let logs = logs.map(|log| cells(log, cell));
        let spectrum = |log: &Cells, skipped: i64| {
            let mut circle = vec![Complex::<f64>::default(); length];
            for (cell, rows) in log {
                circle[(cell - skipped).rem_euclid(length as i64) as usize].re += rows;
            }
            forward.process(&mut circle);
            circle
        };
        let (mut product, other) =
            rayon::join(|| spectrum(&logs[0], 0), || spectrum(&logs[1], skipped));
        for (left, right) in product.iter_mut().zip(other) {
            // The inverse transform of a real result is the forward one of the conjugate.
            *left *= right.conj();
        }
        forward.process(&mut product);
        let counts = product
            .iter()
            .map(|count| (count.re / length as f64).round());
        let totals = counts.scan(0.0, |total, count| {
            *total += count;
            Some(*total)
        });
        Self {
            cell,
            origin: apart + skipped * cell,
            reach: reach / cell,
            shorter: left.min(right),
            logs,
            totals: [0.0].into_iter().chain(totals).collect(),
        }
    }

    /// The narrowest peak that stands out. If it `is_pinned`, it must take in the centre.
    pub(super) fn peak(&self, is_pinned: bool) -> Option<Peak> {
        let widest = (WIDEST / self.cell)
            .min(self.reach / 6)
            .min(self.shorter / PEAKS_IN_A_LOG)
            .max(1);
        let widths = std::iter::successors(Some(1), |width| Some(width + (width + 3) / 4));
        let mut best: Option<(Interval, Option<Interval>)> = None;
        for width in widths.take_while(|&width| width <= widest) {
            let starts = (-self.reach - width..=self.reach).step_by((width as usize).div_ceil(16));
            let mut all = Vec::from_iter(starts.map(|start| self.score(start, width)));
            let pinned = (1 - width..=0).map(|start| self.score(start, width));
            let first = if is_pinned {
                highest(pinned)
            } else {
                highest(all.iter().copied())
            };
            let mut next_after = |taken: Interval| {
                all.retain(|other| (other.start - taken.start).abs() > 3 * width);
                highest(all.iter().copied())
            };
            let second = next_after(first);
            let third = next_after(second);
            let stands_out = |peak: &Interval| {
                let dispersion = || {
                    self.logs
                        .iter()
                        .map(|log| allan_factor(log, width))
                        .product::<f64>()
                };
                peak.z > LEAST_Z.max(LEAD * third.z) && peak.z > LEAST_Z * dispersion().sqrt()
            };
            match best {
                // Past the peak's own width its z falls. Wider peaks are the rhythm of the work.
                Some((best, _)) if first.z < 0.8 * best.z => break,
                Some((best, _)) if first.z <= best.z => {}
                _ if stands_out(&first) => best = Some((first, Some(second).filter(stands_out))),
                _ => {}
            }
        }
        let lag = |cell: i64| self.origin + cell * self.cell;
        best.map(|(peak, second)| Peak {
            low: lag(peak.start),
            high: lag(peak.start + peak.width - 1),
            second: second.map(|second| lag(second.start + second.width / 2)),
        })
    }

    fn score(&self, start: i64, width: i64) -> Interval {
        let (n, end) = (self.sum(start, width), start + width);
        // One width is skipped on each side, where the peak's own skirts lie.
        let flanks = |gap: i64, length: i64| {
            [
                self.sum(start - gap - length, length),
                self.sum(end + gap, length),
            ]
        };
        let mut length = 2 * width;
        while n > 0.0
            && length < MAX_WIDTHS * width
            && flanks(width, length).iter().sum::<f64>() < ENOUGH_LAGS
        {
            length *= 2;
        }
        let ([before, after], [far_before, far_after]) =
            (flanks(width, length), flanks(width + length, length));
        // Two logs of one period make a tent of lags, whose top is no peak. So the slopes are drawn on to the middle.
        let (near, far) = ((before + after) / 2.0, (far_before + far_after) / 2.0);
        let drawn_on = near + (near - far) * (0.5 + 1.5 * width as f64 / length as f64);
        let b = (before.max(after).max(drawn_on) + 0.5) * width as f64 / length as f64;
        let z = if n > b {
            (2.0 * (n * libm::log(n / b) - (n - b))).max(0.0).sqrt()
        } else {
            0.0
        };
        Interval { z, start, width }
    }

    fn sum(&self, start: i64, length: i64) -> f64 {
        let cells = self.totals.len() - 1;
        let up_to = |end: i64| {
            let turns = end >> cells.trailing_zeros();
            turns as f64 * self.totals[cells] + self.totals[end as usize & (cells - 1)]
        };
        up_to(start + length) - up_to(start)
    }
}

fn highest(intervals: impl Iterator<Item = Interval>) -> Interval {
    intervals
        .max_by(|a, b| a.z.total_cmp(&b.z))
        .unwrap_or_default()
}

fn cells(log: &[Micros], cell: Micros) -> Cells {
    let cell_of = |time: &Micros| (time - log[0]) / cell;
    let occupied = || log.chunk_by(|a, b| cell_of(a) == cell_of(b));
    // Two batches written at once would make a peak by themselves, so the fullest tenth is winsorised.
    let mut sizes = Vec::from_iter(occupied().map(<[Micros]>::len));
    let tenth = (sizes.len() - 1) * 9 / 10;
    let most = *sizes.select_nth_unstable(tenth).1;
    occupied()
        .map(|rows| (cell_of(&rows[0]), rows.len().min(most) as f64))
        .collect()
}

/// How bursty a log is in bins of `width` cells: Σ (nᵢ₊₁ − nᵢ)² / 2 Σ nᵢ, for nᵢ rows in bin i. It is
/// 1 for independent rows, however their rate drifts, and k if they come k at a time.
fn allan_factor(log: &Cells, width: i64) -> f64 {
    let (mut rows, mut squares, mut last) = (0.0, 0.0, (i64::MIN, 0.0));
    for cells in log.chunk_by(|a, b| a.0 / width == b.0 / width) {
        let (bin, n) = (
            cells[0].0 / width,
            cells.iter().map(|cell| cell.1).sum::<f64>(),
        );
        let before = if last.0 == bin - 1 { last.1 } else { 0.0 };
        // The step up to the first bin is no burst.
        squares += if rows == 0.0 {
            0.0
        } else {
            (n - before).powi(2) + (last.1 - before).powi(2)
        };
        (rows, last) = (rows + n, (bin, n));
    }
    squares / (2.0 * rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allan_factor_counts_the_steps_between_bins() {
        // Bins of 3, 1, 0 and 4 rows.
        let log = vec![(0, 1.0), (9, 2.0), (10, 1.0), (35, 4.0)];
        assert_eq!(allan_factor(&log, 10), (4.0 + 1.0 + 16.0) / 16.0);
    }

    #[test]
    fn the_transform_counts_what_a_double_loop_does() {
        let (left, right) = ([5, 25, 35, 95, 405], [-7, 43, 53, 203]);
        let lags = Lags::count([&left, &right], 10, 31, 500);
        assert_eq!(lags.origin, 28);
        for cell in -50..=50 {
            let apart = left.iter().flat_map(|a| right.iter().map(move |b| b - a));
            let expected = apart.filter(|&lag| lag == 28 + 10 * cell).count();
            assert_eq!(lags.sum(cell, 1), expected as f64, "{cell}");
        }
    }
}
