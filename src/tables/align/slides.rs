//! Tests one pair of names with time slides, which shift one log on purpose to see what chance gives.
//!
//! A left row *meets* a right name if that name has a row within the clock's window. Two names that
//! record the same events meet at the true shift, and seldom at any other. Two unrelated names that
//! keep the same hours, such as two commuters or two nightly jobs, meet just as well when one log is
//! slid by a day. Such a pair has shown a *habit*, which is no evidence that its names are one.

use foldhash::HashMap;

use super::logs::Logs;
use crate::matching::Chronology;
use crate::model::{Id, Names, ReadingId};
use crate::tables::time::clock::{Clock, HOUR, Micros, SECOND, Shift};

/// A minute, an hour, a day and a week. The period of nearly every schedule divides one of them.
const PERIODS: [Micros; 4] = [60 * SECOND, HOUR, 24 * HOUR, 7 * 24 * HOUR];
/// One count of meetings is significantly larger than another if it leads by this many standard deviations.
const DEVIATIONS: f64 = 3.0;

/// The place and the time of a row, and the number of its *visit*. A visit is a run of a log's
/// consecutive times that all have one name.
type Stamp = (u32, Micros, u32);

/// For each log, the rows of each name, sorted by place and then by time.
pub(super) struct Timelines([HashMap<String, Vec<Stamp>>; 2]);

/// Two logs that were joined at a clock. It is the chronology of their readings.
pub(super) struct Aligned {
    pub(super) timelines: Timelines,
    pub(super) clock: Clock,
}

impl Chronology for Aligned {
    fn order(&self, keys: &Names<ReadingId>) -> Vec<ReadingId> {
        ReadingId::all(keys.len()).collect()
    }

    fn habit(&self, pair: [&str; 2]) -> Option<String> {
        let met = self.timelines.meetings(pair, self.clock);
        met.is_habit().then(|| {
            let (unslid, slid, slide) = (met.unslid, met.slid, Shift(met.slide));
            format!(
                "they meet {unslid} times, and still {slid} times if one log is slid by {slide}"
            )
        })
    }
}

/// How often names meet at a clock, and how often when that clock is slid.
#[derive(Clone, Copy, Default)]
pub(super) struct Meetings {
    pub(super) unslid: usize,
    pub(super) slid: usize,
    /// The slide that gave the most meetings.
    pub(super) slide: Micros,
}

impl Meetings {
    /// Tells whether the clock gives significantly more meetings than the slide. If both are
    /// Poisson counts with the same mean, the variance of their difference is their sum.
    pub(super) fn is_significant(self) -> bool {
        let [unslid, slid] = [self.unslid, self.slid].map(|count| count as f64);
        unslid - slid > DEVIATIONS * (unslid + slid).sqrt()
    }

    /// Tells whether the slide keeps most of the meetings. Very busy names meet often at any shift,
    /// so a significant lead over the slide rules out a habit.
    pub(super) fn is_habit(self) -> bool {
        2 * self.slid > self.unslid && !self.is_significant()
    }
}

impl Timelines {
    pub(super) fn new(logs: &Logs) -> Self {
        Self([by_name(logs, 0, &logs.cards), by_name(logs, 1, &logs.words)])
    }

    /// Returns the rows at which the left name of a `pair` meets its right name.
    pub(super) fn rows_met(&self, pair: [&str; 2], clock: Clock) -> impl Iterator<Item = Stamp> {
        let [left, right] = [0, 1].map(|side| &self.0[side][pair[side]]);
        let window = clock.width();
        left.iter().copied().filter(move |&(place, time, _)| {
            let due = time + clock.shift.0;
            let next = right.get(right.partition_point(|&row| row < (place, due - window, 0)));
            next.is_some_and(|&next| next <= (place, due + window, u32::MAX))
        })
    }

    /// Counts the visits of the left name in which it meets the right name. The rows of one visit, such
    /// as the arrival and the departure of a train, are not independent evidence.
    pub(super) fn visits_met(&self, pair: [&str; 2], clock: Clock) -> usize {
        let mut visits = Vec::from_iter(self.rows_met(pair, clock).map(|(.., visit)| visit));
        visits.dedup();
        visits.len()
    }

    /// Counts the meetings of a `pair` at the `clock`, and at the best of its slides. The slides are
    /// the usual periods, and the median gap of the left name, in case it keeps a period of its own.
    ///
    /// A habit shows in both directions, so a slide scores the smaller of its two counts. A log that
    /// merely writes each event again an hour later shows in one direction only.
    pub(super) fn meetings(&self, pair: [&str; 2], clock: Clock) -> Meetings {
        let count = |slide| self.rows_met(pair, clock.slid(slide)).count();
        let gap = median_gap(self.0[0][pair[0]].iter().map(|&(_, time, _)| time));
        let score = |&slide: &Micros| {
            // The two rows that the gap was measured between meet by construction.
            let free = usize::from(!PERIODS.contains(&slide));
            (count(slide).min(count(-slide)).saturating_sub(free), slide)
        };
        let slides = PERIODS.iter().chain([&gap]);
        let apart = slides.filter(|&&slide| clock.is_apart_from(clock.slid(slide)));
        let (slid, slide) = apart.map(score).max().unwrap_or_default();
        Meetings {
            unslid: count(0),
            slid,
            slide,
        }
    }
}

/// Returns the median distance from one of the `times` to the next, or zero if there is only one.
pub(super) fn median_gap(times: impl Iterator<Item = Micros> + Clone) -> Micros {
    let mut gaps = Vec::from_iter(times.clone().zip(times.skip(1)).map(|(a, b)| b - a));
    gaps.sort_unstable();
    gaps.get(gaps.len() / 2).copied().unwrap_or(0)
}

/// Collects the rows of each of the `names` of one log.
fn by_name<I: Id>(logs: &Logs, side: usize, names: &Names<I>) -> HashMap<String, Vec<Stamp>> {
    let mut stamps = vec![Vec::new(); names.len()];
    let instants = logs.rows[side].chunk_by(|a, b| (a.place, a.time) == (b.place, b.time));
    // For each name, this is the number of the instant after its last row, and its current visit.
    let mut last = vec![(0, 0); names.len()];
    for (instant, rows) in (0..).zip(instants) {
        for row in rows {
            let (next, visit) = &mut last[row.name as usize];
            *visit += u32::from(instant > *next);
            *next = instant + 1;
            stamps[row.name as usize].push((row.place, row.time, *visit));
        }
    }
    let names = I::all(names.len()).map(|id| names[id].to_owned());
    names.zip(stamps).collect()
}
