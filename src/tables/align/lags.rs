//! Proposes clocks from the times alone, by cross-correlation and a scan statistic.
//!
//! The *lag* of a left row and a right row is the right time less the left one. Rows of unrelated
//! events spread their lags smoothly, but the two rows of each event have about the same lag. So a
//! peak in the count of lags proposes its median as the shift, and its width as the window.
//!
//! The counts are the cross-correlation of the two logs, c(d) = Σₜ left(t) · right(t + d), by the
//! fast Fourier transform. Peaks are ranked by a scan statistic: an interval that holds n lags, where
//! its flanks predict b, scores z = (n − b) / √(b + 3). A peak need not be significant,
//! since each is then tried by matching.

use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection};

use crate::tables::time::clock::{Clock, HOUR, Micros, SECOND};

/// The most cells in a transform. A longer log is folded onto itself, which adds to the smooth
/// background and leaves the peak whole.
const MAX_CELLS: i64 = 1 << 20;
/// Lags are counted in cells of a second, or in shorter ones if the reach would have fewer cells than this.
const CELLS_IN_REACH: i64 = 1 << 12;
/// The widest peak that is looked for. A peak must also fit `PEAKS_IN_A_LOG` times into the shorter
/// log, since all the lags of two short logs make one wide heap.
const WIDEST: Micros = 4 * HOUR;
const PEAKS_IN_A_LOG: i64 = 16;
/// Peaks in one place count as two if one is this many times as wide: a spike, and the burst round it.
const OTHER_WIDTH: i64 = 6;

/// A run of cells, and its score.
#[derive(Clone, Copy, Default)]
struct Interval {
    z: f64,
    start: i64,
    width: i64,
}

impl Interval {
    /// Tells whether the two are the same peak, being close together and of about the same width.
    fn is_like(self, other: Self) -> bool {
        let (narrow, wide) = (self.width.min(other.width), self.width.max(other.width));
        (self.start - other.start).abs() <= 2 * wide && wide < OTHER_WIDTH * narrow
    }
}

/// Returns a clock for each peak within `reach` of the shift `centre`, the clearest first. Each of the
/// `logs` is its distinct times in order, which differ by multiples of `tick`.
pub(super) fn propose(
    logs: [&[Micros]; 2],
    tick: Micros,
    centre: Micros,
    reach: Micros,
) -> Vec<Clock> {
    let [left, right] = logs.map(|log| (log[0], log[log.len() - 1]));
    let low = (centre - reach).max(right.0 - left.1);
    let high = (centre + reach).min(right.1 - left.0);
    if low > high {
        return Vec::new();
    }
    let centre = low.midpoint(high);
    let reach = (high - low) / 2;
    // Times to the minute would give a peak at every minute, in cells of a second.
    let cell = tick * ((reach / CELLS_IN_REACH).min(SECOND) / tick).max(1);
    // Times on a grid fall in its cells exactly. Others can lag by one cell more.
    let (anchors, blur) = if cell == tick {
        ([left.0, right.0], 0)
    } else {
        ([0, 0], cell)
    };
    let skipped = (centre - (anchors[1] - anchors[0])).div_euclid(cell);
    let cells = [0, 1].map(|side| {
        let cell_of =
            |time: &Micros| (time - anchors[side]).div_euclid(cell) - skipped * side as i64;
        occupied(logs[side], cell_of)
    });
    let reach = reach / cell + 1;
    let shorter = (left.1 - left.0).min(right.1 - right.0);
    let widest = (WIDEST.min(shorter / PEAKS_IN_A_LOG) / cell)
        .min(reach / 4)
        .max(1);
    let lags = Lags::count(&cells, reach + 4 * widest);

    let mut peaks = Vec::new();
    let widths = std::iter::successors(Some(1), |width| Some(width + (width + 2) / 3));
    for width in widths.take_while(|&width| width <= widest) {
        let starts = (-reach - width..=reach).step_by((width as usize).div_ceil(8));
        let scored = starts.map(|start| lags.score(start, width));
        let mut all = Vec::from_iter(scored.filter(|it| it.z > 0.0));
        // Three peaks are kept at each width: the true one, one for summer time, and one to spare.
        for _ in 0..3 {
            let top = all.iter().copied().max_by(|a, b| a.z.total_cmp(&b.z));
            let top = top.unwrap_or_default();
            all.retain(|other| !other.is_like(top));
            if top.z > 0.0 {
                peaks.push(top);
            }
        }
    }
    peaks.sort_by(|a, b| b.z.total_cmp(&a.z));
    let mut kept: Vec<Interval> = Vec::new();
    for peak in peaks {
        if !kept.iter().any(|other| other.is_like(peak)) {
            kept.push(peak);
        }
    }
    let origin = anchors[1] - anchors[0] + skipped * cell;
    let shift = |peak| origin + lags.median(peak) * cell;
    let clock = |&peak: &Interval| Clock::new(shift(peak), (peak.width - 1) * cell + blur);
    kept.iter().map(clock).collect()
}

/// Lists the cells that hold times, in order, each with its number of times.
fn occupied(log: &[Micros], cell_of: impl Fn(&Micros) -> i64) -> Vec<(i64, usize)> {
    let cells = || log.chunk_by(|a, b| cell_of(a) == cell_of(b));
    // Two batches written at once would make a peak by themselves, so the fullest tenth is winsorised.
    let mut sizes = Vec::from_iter(cells().map(<[Micros]>::len));
    let tenth = (sizes.len() - 1) * 9 / 10;
    let most = *sizes.select_nth_unstable(tenth).1;
    cells()
        .map(|times| (cell_of(&times[0]), times.len().min(most)))
        .collect()
}

/// The running totals of the circular cross-correlation, so that any interval is summed in one step.
struct Lags(Vec<f64>);

impl Lags {
    /// Computes the cross-correlation. Lags of up to `reach` cells are counted exactly, unless the
    /// logs are so long that they are folded.
    fn count(logs: &[Vec<(i64, usize)>; 2], reach: i64) -> Self {
        let [left, right] = logs.each_ref().map(|log| (log[0].0, log[log.len() - 1].0));
        let needed = (right.1 - left.0).max(left.1 - right.0).max(reach) + reach + 1;
        let length = (needed.min(MAX_CELLS) as usize).next_power_of_two();
        let forward = Radix4::new(length, FftDirection::Forward);
        let spectrum = |log: &[(i64, usize)]| {
            let mut circle = vec![Complex::<f64>::default(); length];
            for &(cell, times) in log {
                circle[cell.rem_euclid(length as i64) as usize].re += times as f64;
            }
            forward.process(&mut circle);
            circle
        };
        let (mut product, other) = rayon::join(|| spectrum(&logs[0]), || spectrum(&logs[1]));
        for (left, right) in product.iter_mut().zip(other) {
            // The inverse transform of a real result is the forward one of the conjugate.
            *left *= right.conj();
        }
        forward.process(&mut product);
        let totals = product.iter().scan(0.0, |total, count| {
            *total += (count.re / length as f64).round();
            Some(*total)
        });
        Self([0.0].into_iter().chain(totals).collect())
    }

    /// Scores an interval against the fuller of its two flanks.
    fn score(&self, start: i64, width: i64) -> Interval {
        // Each flank is two widths long. One is skipped before it, where the peak's own skirts lie.
        let [before, after] =
            [start - 3 * width, start + 2 * width].map(|from| self.sum(from, 2 * width));
        let n = self.sum(start, width);
        let b = before.max(after) / 2.0;
        let z = (n - b) / (b + 3.0).sqrt();
        Interval { z, start, width }
    }

    /// Returns the cell that holds the median lag of an interval.
    fn median(&self, Interval { start, width, .. }: Interval) -> i64 {
        let is_past_half = |&cell: &i64| 2.0 * self.sum(start, cell + 1) >= self.sum(start, width);
        start + (0..width).find(is_past_half).unwrap_or(0)
    }

    /// Counts the lags in `length` cells from `start`, which may be negative.
    fn sum(&self, start: i64, length: i64) -> f64 {
        let cells = self.0.len() - 1;
        let up_to = |end: i64| {
            let turns = end >> cells.trailing_zeros();
            turns as f64 * self.0[cells] + self.0[end as usize & (cells - 1)]
        };
        up_to(start + length) - up_to(start)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_transform_counts_what_a_double_loop_does() {
        let (left, right) = ([0, 2, 3, 9, 40], [-4, 1, 2, 17]);
        let logs = [&left[..], &right].map(|log| log.iter().map(|&cell| (cell, 1)).collect());
        let lags = super::Lags::count(&logs, 50);
        for cell in -50..=50 {
            let apart = left.iter().flat_map(|a| right.iter().map(move |b| b - a));
            let expected = apart.filter(|&lag| lag == cell).count();
            assert_eq!(lags.sum(cell, 1), expected as f64, "{cell}");
        }
    }
}
