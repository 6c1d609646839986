//! Searches for the clock that gives the most pairs.
//!
//! The peaks of the lags propose clocks, and each gets a trial. The best trial is then refined by hill
//! climbing. The shifts an hour from it are tried too, for [`steps`](super::steps).

use super::lags;
use super::logs::Logs;
use super::trials::{Trial, Trials, best_narrow};
use crate::deadline::{Deadline, Stopped};
use crate::tables::columns::settings::Columns;
use crate::tables::time::clock::{Clock, HOUR, Micros, SECOND, Window, micros};

/// How far a shift is looked for: a day, and room for a delay on top.
pub(super) const REACH: Micros = 26 * HOUR;
/// How many peaks get a trial at first, and how many each later count of the lags adds.
const PEAKS: usize = 8;
const LATER_PEAKS: usize = 2;
/// A clock that gives this share of the possible pairs is not refined, since none could do much better.
const NEARLY_ALL: f64 = 0.98;
/// In logs of more rows than this, such a clock also ends the trials of other shifts, which are slow.
const MANY_ROWS: usize = 20_000;
/// A sample with fewer sure pairs than this is too noisy to choose a clock by.
const FAIR_SAMPLE: usize = 30;
/// Each move of the hill climb is a factor for the window, and a share of the window to add to the shift.
const MOVES: [(f64, f64); 6] = [
    (4.0, 0.0),
    (0.25, 0.0),
    (1.0, -0.2),
    (1.0, 0.2),
    (2.0, 0.0),
    (0.5, 0.0),
];

struct ClockSearch<'a> {
    logs: &'a Logs,
    trials: Trials<'a>,
    /// The shift and the window that the caller has given, if any.
    shift: Option<Micros>,
    window: Option<Micros>,
    /// The resolution of the logs: all times of a log differ by multiples of this.
    tick: Micros,
}

/// Returns the best trial that keeps to what `columns` gives, and then all trials in the order in which
/// they were made.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn find(
    logs: &Logs,
    columns: &Columns,
    deadline: Deadline<'_>,
) -> Result<(Trial, Vec<Trial>), Stopped> {
    let gaps = logs.times.iter().flat_map(|log| log.windows(2));
    let tick = gaps.map(|two| two[1] - two[0]).reduce(gcd);
    let mut search = ClockSearch {
        logs,
        trials: Trials::new(logs, true, &columns.limits, deadline),
        shift: columns.shift.map(|shift| shift.0),
        window: match columns.window {
            Some(Window::Fixed(window)) => Some(micros(window)),
            _ => None,
        },
        tick: tick.unwrap_or(SECOND),
    };
    let equal_times = Clock::new(search.shift.unwrap_or(0), 0);
    search.try_clock(equal_times)?;
    let mut peaks = search.try_peaks(equal_times.shift.0, REACH, PEAKS)?;

    // Logs whose clocks are days apart may well start that far apart. That is worth a look unless half
    // of the possible pairs have been found.
    let starts_apart = logs.periods[1].first - logs.periods[0].first;
    let has_half = 2.0 * search.best().expected >= search.trials.possible;
    if search.shift.is_none() && starts_apart.abs() > REACH / 2 && !has_half {
        let far = search.try_peaks(starts_apart, REACH, LATER_PEAKS)?;
        if !far.iter().all(|it| it.is_apart_from(search.best().clock)) {
            peaks = far;
        }
    }
    search.look_closer(search.most_promising(&peaks))?;
    search.climb()?;

    if search.trials.thinning > 1.0 && search.best().sure.len() < FAIR_SAMPLE {
        let finalist = search.most_promising(&peaks);
        search.trials = Trials::new(logs, false, &columns.limits, deadline);
        search.try_clock(equal_times)?;
        search.try_clock(finalist)?;
    }

    // Summer time is tried even if it is too short to make a peak, or if the shift was given.
    let best = search.best().clone();
    let hides_step = 2 * best.clock.width() >= HOUR;
    let narrow = best_narrow(&search.trials.tried)
        .filter(|_| hides_step)
        .cloned();
    for trial in [&best].into_iter().chain(&narrow).filter(|it| it.has_pairs) {
        search.try_rival(trial.clock.slid(-HOUR))?;
        search.try_rival(trial.clock.slid(HOUR))?;
    }
    Ok((best, search.trials.tried))
}

impl ClockSearch<'_> {
    fn best(&self) -> &Trial {
        let best = self.trials.best();
        best.expect("equal times are always tried first")
    }

    fn is_good_enough(&self, trial: &Trial) -> bool {
        trial.expected >= NEARLY_ALL * self.trials.possible
    }

    /// Returns the best clock so far, or the clearest of the `peaks` while no trial has a sure pair.
    fn most_promising(&self, peaks: &[Clock]) -> Clock {
        match peaks.first() {
            Some(&clearest) if self.best().sure.is_empty() => clearest,
            _ => self.best().clock,
        }
    }

    /// Returns the clock nearest to `clock` that keeps to what the caller has given.
    fn nearest_allowed(&self, clock: Clock) -> Clock {
        // Digits that are fifty times finer than the window would only clutter the summary.
        let unit = SECOND.min(10_i64.pow((clock.width() / 50).max(1).ilog10()));
        let round = |time: Micros| (time + unit / 2).div_euclid(unit) * unit;
        let clock = Clock::new(round(clock.shift.0), round(clock.width()));
        let shift = self.shift.unwrap_or(clock.shift.0);
        // If the given shift is off the peak, the window must reach from one to the other.
        let reaching = (clock.shift.0 - shift).abs() + clock.width() / 2;
        let window = self.window.unwrap_or(clock.width().max(reaching));
        Clock::new(shift, window)
    }

    /// Tries the nearest clock that is allowed. Only a window of our own choice may be too wide to try.
    fn try_clock(&mut self, clock: Clock) -> Result<(), Stopped> {
        self.trials
            .run(self.nearest_allowed(clock), self.window.is_none())
    }

    /// Tries another shift. If large logs already have a clock that is good enough, the shift is only
    /// recorded, since the pairs of that clock can still show a step to it.
    fn try_rival(&mut self, clock: Clock) -> Result<(), Stopped> {
        if self.logs.rows[0].len() > MANY_ROWS && self.is_good_enough(self.best()) {
            self.trials.tried.push(Trial::new(clock, &[]));
            return Ok(());
        }
        self.trials.run(clock, self.window.is_none())
    }

    /// Finds the peaks of the lags within `reach` of `centre`, and tries the clearest `count` of them.
    fn try_peaks(
        &mut self,
        centre: Micros,
        reach: Micros,
        count: usize,
    ) -> Result<Vec<Clock>, Stopped> {
        if self.shift.is_some() && self.window.is_some() {
            return Ok(Vec::new());
        }
        self.trials.limits.tell("counting the lags");
        self.trials.deadline.check()?;
        let logs = [0, 1].map(|side| {
            let times = &self.logs.times[side];
            let period = self.logs.periods[side];
            &times[times.partition_point(|&time| time < period.first)
                ..times.partition_point(|&time| time <= period.last)]
        });
        let peaks = lags::propose(logs, self.tick, centre, reach);
        for &peak in peaks.iter().take(count) {
            let best = self.best().clock;
            if peak.window < best.window && !peak.is_apart_from(best) {
                self.try_clock(peak)?;
            } else {
                self.try_rival(self.nearest_allowed(peak))?;
            }
        }
        Ok(peaks)
    }

    /// For times finer than a second, counts the lags near `clock` again in finer cells. It repeats that
    /// for as long as it finds a better clock that is far narrower.
    fn look_closer(&mut self, mut clock: Clock) -> Result<(), Stopped> {
        while self.tick < SECOND && !self.is_good_enough(self.best()) {
            let width = if clock.width() == 0 {
                SECOND
            } else {
                clock.width()
            };
            self.try_peaks(clock.shift.0, 4 * width, LATER_PEAKS)?;
            let best = self.best().clock;
            // The cells were already fine enough for a window of a hundredth of the width.
            if best == clock || !(1..width / 100).contains(&best.width()) {
                break;
            }
            clock = best;
        }
        Ok(())
    }

    /// Climbs from the best trial. Each move is repeated for as long as it helps.
    fn climb(&mut self) -> Result<(), Stopped> {
        for (factor, share) in MOVES {
            let mut moved_from = None;
            while let Some(best) = self.trials.best()
                && moved_from != Some(best.clock)
                && best.has_pairs
                && !self.is_good_enough(best)
            {
                moved_from = Some(best.clock);
                let ticks = best.clock.width() as f64 / self.tick as f64;
                // A window of zero can grow too: four times a quarter is one tick.
                let [slide, window] = [ticks * share, ticks.max(0.25) * factor]
                    .map(|ticks| ticks.round() as Micros * self.tick);
                self.try_clock(Clock::new(best.clock.shift.0 + slide, window))?;
            }
        }
        Ok(())
    }
}

fn gcd(a: Micros, b: Micros) -> Micros {
    if b == 0 { a } else { gcd(b, a % b) }
}
