//! Finds where the shift between two logs steps by one hour, as it does when one clock changes for
//! summer time.
//!
//! This is change-point detection by Page's cumulative sum (CUSUM). Two shifts are compared on the
//! left rows, in order of time. Only the names of confirmed pairs take part. A row that meets its
//! partner at just one of the shifts is a *vote* for that shift. Each shift keeps a sum, which its own
//! votes raise and the other's votes lower, though never below zero. A shift whose sum reaches a threshold
//! has been in force since that sum was last zero.

use std::collections::BTreeSet;
use std::fmt;

use super::confirm::confirmed;
use super::logs::Logs;
use super::slides::Timelines;
use super::trials::Trial;
use crate::tables::time::clock::{HOUR, Micros, Period, Shift};
use crate::text::counted;

/// A vote for one shift cancels this many for the other. That is the ratio of the log-likelihood ratios,
/// ln(0.5 / 0.1) / ln(0.9 / 0.5), if a shift in force wins nine votes in ten, against five in a tie.
const CANCELLED: usize = 3;
/// The sum at which a shift is taken to be in force.
const THRESHOLD: usize = 9;
/// The true change may lie this many votes before or after the estimate. The first margin is the wider,
/// because one stray vote for the old shift delays the estimate by several votes.
const MARGINS: [usize; 2] = [6, 3];
/// A shift must stay in force for this long. Shifts that take turns more quickly show the rhythm of
/// working days, and no change of a clock.
const SHORTEST_STAY: Micros = 10 * HOUR;

/// Two shifts that take turns. It prints as a warning for the user.
pub(super) struct Steps {
    /// The shift at the start of the logs, and then the other one.
    shifts: [Shift; 2],
    /// The shift that is to hold throughout, once the left times are corrected.
    kept: Shift,
    changes: Vec<Change>,
}

/// A change from one shift to the other, in the times of the left log.
struct Change {
    /// The time from the last vote for the old shift to the first vote for the new one.
    estimate: Period,
    /// The estimate, widened by the [`MARGINS`].
    unsure: Period,
}

impl Steps {
    /// Looks for steps between the shift of the `best` trial and those an hour from it, which are among
    /// the trials that were `tried`. If both have steps, the one that wins the most votes is taken.
    pub(super) fn find(
        best: &Trial,
        tried: &[Trial],
        logs: &Logs,
        timelines: &Timelines,
    ) -> Option<Self> {
        let of_best = confirmed(best, timelines);
        let with = |step: Micros| {
            let clocks = [best.clock, best.clock.slid(step)];
            let other = tried.iter().find(|trial| trial.clock == clocks[1]);
            let of_other = other.map_or(Vec::new(), |trial| confirmed(trial, timelines));
            // A row has no vote if either shift would put its partner beyond the right log.
            let overshoot = |time| clocks.map(|it| logs.periods[1].distance_to(time + it.shift.0));
            let rows_met = |clock| {
                let rows = of_best.iter().chain(&of_other).flat_map(|[left, right]| {
                    let rows = timelines.rows_met([left, right], clock);
                    rows.map(move |(_, time, _)| (time, left))
                });
                BTreeSet::from_iter(rows.filter(|&(time, _)| overshoot(time) == [0, 0]))
            };
            let by_other = Some(rows_met(clocks[1])).filter(|rows| rows.len() >= THRESHOLD)?;
            let by_best = rows_met(clocks[0]);
            let votes = by_best.symmetric_difference(&by_other);
            let votes = votes.map(|row| (row.0, usize::from(by_other.contains(row))));
            let steps = Self::from_votes(&Vec::from_iter(votes), clocks.map(|it| it.shift))?;
            Some((by_other.difference(&by_best).count(), steps))
        };
        let steps = [-HOUR, HOUR].into_iter().filter_map(with);
        Some(steps.max_by_key(|&(votes, _)| votes)?.1)
    }

    /// Runs the cumulative sums. Each vote is a time, and the index of one of the `shifts`.
    fn from_votes(votes: &[(Micros, usize)], shifts: [Shift; 2]) -> Option<Self> {
        let mut sums = [0; 2];
        let mut last_zero = [0; 2];
        // Each turn is the index of a shift, and that of the vote at which it came into force.
        let mut turns: Vec<(usize, usize)> = Vec::new();
        for (index, &(_, winner)) in votes.iter().enumerate() {
            if sums[winner] == 0 {
                last_zero[winner] = index;
            }
            sums[winner] = THRESHOLD.min(sums[winner] + 1);
            sums[1 - winner] = sums[1 - winner].saturating_sub(CANCELLED);
            if sums[winner] == THRESHOLD && turns.last().is_none_or(|turn| turn.0 != winner) {
                turns.push((winner, last_zero[winner]));
            }
        }
        let change = |&(_, start): &(usize, usize)| {
            let [estimate, unsure] = [[1, 1], MARGINS].map(|[before, after]| Period {
                first: votes[start - before].0,
                last: votes[start + after - 1].0,
            });
            Change { estimate, unsure }
        };
        let &(first, _) = turns.first()?;
        let starts = turns.iter().map(|&(_, start)| votes[start].0);
        let ends = starts.clone().skip(1).chain([votes.last()?.0]);
        let shortest = starts.zip(ends).map(|(start, end)| end - start).min()?;
        (turns.len() > 1 && shortest >= SHORTEST_STAY).then(|| Self {
            shifts: [shifts[first], shifts[1 - first]],
            kept: shifts[0],
            changes: turns[1..].iter().map(change).collect(),
        })
    }

    /// Moves a left `time` so that the kept shift holds for it. Returns `None` near a change, where either
    /// shift may hold, and where a clock that was set back shows the same times twice.
    pub(super) fn correct(&self, time: Micros) -> Option<Micros> {
        let is_clear = |change: &Change| change.unsure.distance_to(time) > HOUR;
        let passed = self.changes.partition_point(|it| it.unsure.last < time);
        let corrected = time + self.shifts[passed % 2].0 - self.kept.0;
        self.changes.iter().all(is_clear).then_some(corrected)
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = self.shifts;
        let when = self.changes[0].estimate;
        write!(
            f,
            "the shift steps from {before} to {after}, as when a clock is set, somewhere from {when} by the left log"
        )?;
        if let [_, .., last] = &self.changes[..] {
            let more = counted(self.changes.len() - 1, "more time");
            let when = last.estimate;
            write!(f, ", and changes {more}, last from {when}")?;
        }
        write!(
            f,
            "; each part was given its own shift, and the left rows near a step were left out"
        )
    }
}
