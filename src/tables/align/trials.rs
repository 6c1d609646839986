//! Scores a clock by a *trial*: the logs are joined at that clock and matched roughly. The score is
//! the number of right pairs to expect, which is the sum of the confidences.
//!
//! Large logs are tried on a sample. If names have many rows, the sample takes evenly spaced stretches
//! of time. If that is not enough, it is also *thinned*: it takes one name in f from each log, with all
//! its rows, and so keeps one pair in f².

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::logs::{Logs, Row, cut};
use crate::deadline::{Deadline, Limits, Stopped};
use crate::matching::{self, Matcher, SURE};
use crate::model::{Id, Names};
use crate::tables::time::clock::{Clock, HOUR, Micros};

/// How many rows of each log a sample aims at. A trial then takes about a tenth of a second.
const SAMPLE_ROWS: usize = 50_000;
/// A sample leaves the median name at least this many rows, and each log at least this many names.
const FEWEST_ROWS_OF_A_NAME: usize = 30;
const FEWEST_NAMES: usize = 2000;
/// How many stretches of time a sample has, so that it sees a clock that changes.
const STRETCHES: Micros = 16;
/// A window is too wide to try if the average row shares its reading with more rows of the other log.
const MOST_ROWS_MET: usize = 500;
/// A clock must score this much better than one that was tried before it, or be narrower and as good.
const BETTER: f64 = 1.003;
/// To be as good, a narrower clock must also keep this share of the support.
const SUPPORT_KEPT: f64 = 0.95;

/// A left name and a right name.
pub(super) type NamePair = [String; 2];

/// What one clock gave.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) clock: Clock,
    /// The sum of the confidences of all its pairs.
    pub(super) expected: f64,
    /// Whether any pair is more likely than not.
    pub(super) has_pairs: bool,
    pub(super) sure: Vec<NamePair>,
    /// How many readings have both names of a sure pair.
    support: usize,
}

impl Trial {
    /// Summarises every best guess that the matcher made at a `clock`.
    pub(super) fn new(clock: Clock, pairs: &[matching::Pair<&str, &str>]) -> Self {
        let sure = pairs.iter().filter(|pair| pair.confidence >= SURE);
        Self {
            clock,
            expected: pairs.iter().map(|pair| pair.confidence).sum(),
            has_pairs: pairs.iter().any(|pair| pair.confidence > 0.5),
            sure: Vec::from_iter(sure.clone().map(|it| [it.left, it.right].map(String::from))),
            support: sure.map(|pair| pair.both).sum(),
        }
    }

    /// Tells whether this trial should replace an `earlier` trial as the best.
    ///
    /// Most names of a thinned sample have no partner, and their chance pairs add to the score. So there
    /// a wider window, which is slower on the whole logs, must also raise the support.
    fn beats(&self, earlier: &Self, is_thinned: bool) -> bool {
        let keeps = |share: f64| self.support as f64 >= share * earlier.support as f64;
        let is_wider = self.clock.window > earlier.clock.window;
        let adds_only_noise = is_thinned && is_wider && !keeps(BETTER);
        let is_as_good =
            BETTER * self.expected > earlier.expected && self.support > 0 && keeps(SUPPORT_KEPT);
        (self.expected > BETTER * earlier.expected && !adds_only_noise)
            || (is_as_good && self.clock.window < earlier.clock.window)
    }
}

/// Returns the best of the trials whose window is too narrow to take in a step of one hour.
pub(super) fn best_narrow(tried: &[Trial]) -> Option<&Trial> {
    let narrow = tried.iter().filter(|trial| 2 * trial.clock.width() < HOUR);
    narrow.reduce(|best, next| if next.beats(best, false) { next } else { best })
}

/// The trials that have been made on one sample of the logs.
pub(super) struct Trials<'a> {
    logs: &'a Logs,
    /// Whether each name of each log is in the sample.
    is_sampled: [Vec<bool>; 2],
    /// The sample has one stretch of time in this many.
    stride: Micros,
    /// The most pairs that the sample can be expected to hold.
    pub(super) possible: f64,
    /// The sample has one name in this many, by the geometric mean of the two logs.
    pub(super) thinning: f64,
    pub(super) tried: Vec<Trial>,
    pub(super) limits: &'a Limits,
    pub(super) deadline: Deadline<'a>,
}

impl<'a> Trials<'a> {
    /// Chooses the sample, which is the whole logs unless it `may_sample`.
    pub(super) fn new(
        logs: &'a Logs,
        may_sample: bool,
        limits: &'a Limits,
        deadline: Deadline<'a>,
    ) -> Self {
        let names = [logs.cards.len(), logs.words.len()];
        let sample_rows = if may_sample { SAMPLE_ROWS } else { usize::MAX };
        // Each log has this many times the rows that a sample should have.
        let excess = logs.rows.each_ref().map(|rows| rows.len() / sample_rows);
        let median_rows = |side: usize| {
            let mut counts = vec![0; names[side]];
            for row in &logs.rows[side] {
                counts[row.name as usize] += 1;
            }
            *counts.select_nth_unstable(names[side] / 2).1
        };
        let stride = (median_rows(0).min(median_rows(1)) / FEWEST_ROWS_OF_A_NAME)
            .min(excess[0].max(excess[1]))
            .max(1);
        let most = names.map(|names| names / FEWEST_NAMES);
        let thinning = [0, 1].map(|side| (excess[side] / stride).min(most[side]).max(1));
        Self {
            logs,
            is_sampled: [
                one_in(thinning[0], 0, &logs.cards),
                one_in(thinning[1], 1, &logs.words),
            ],
            stride: stride as Micros,
            possible: names[0].min(names[1]) as f64 / (thinning[0] * thinning[1]) as f64,
            thinning: ((thinning[0] * thinning[1]) as f64).sqrt(),
            tried: Vec::new(),
            limits,
            deadline,
        }
    }

    /// Returns the best of the trials so far.
    pub(super) fn best(&self) -> Option<&Trial> {
        let beats = |next: &Trial, best| next.beats(best, self.thinning > 1.0);
        (self.tried.iter()).reduce(|best, next| if beats(next, best) { next } else { best })
    }

    /// Tries a clock, unless it has been tried. If it `may_skip`, a window that crowds too many rows into
    /// each reading is recorded as giving no pairs.
    ///
    /// # Errors
    ///
    /// Fails if the deadline passes.
    pub(super) fn run(&mut self, clock: Clock, may_skip: bool) -> Result<(), Stopped> {
        if self.tried.iter().any(|trial| trial.clock == clock) {
            return Ok(());
        }
        let Self { logs, deadline, .. } = *self;
        let number = self.tried.len() + 1;
        self.limits
            .tell(format_args!("trying clock {number}: {clock}"));
        let shorter = logs.periods[0].length().min(logs.periods[1].length());
        let stretch = (shorter / (STRETCHES * self.stride))
            .max(STRETCHES * clock.width())
            .max(1);
        let is_sampled = |row: &Row| self.is_sampled[usize::from(row.side)][row.name as usize];
        let sampled = logs.rows.iter().flatten().copied().filter(is_sampled);
        let mut rows = logs.merge(sampled, clock);
        rows.retain(|row| {
            (row.time - logs.periods[0].first).div_euclid(stretch) % self.stride == 0
        });
        let case = logs.readings(&cut(&rows, clock.width()));
        let is_crowded =
            self.thinning * case.incidence.meetings() as f64 > (MOST_ROWS_MET * rows.len()) as f64;
        drop(rows);

        let pairs = if is_crowded && may_skip && clock.width() > 0 {
            Vec::new()
        } else {
            // Readings that are too dense to match give no pairs, and another clock may still do.
            Matcher::guess(&case, deadline).map_or(Vec::new(), |found| found.pairs)
        };
        self.tried.push(Trial::new(clock, &pairs));
        deadline.check()
    }
}

/// Chooses one name in `many`. It goes by a hash of their text, so the order of the rows cannot matter.
fn one_in<I: Id>(many: usize, seed: u64, names: &Names<I>) -> Vec<bool> {
    let hash = |id: I| FixedState::with_seed(seed).hash_one(&names[id]);
    I::all(names.len())
        .map(|id| hash(id).is_multiple_of(many as u64))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chance_pairs_do_not_widen_the_window() {
        let trial = |window, expected, support| Trial {
            expected,
            support,
            ..Trial::new(Clock::new(0, window), &[])
        };
        let narrow = trial(14, 251.2, 2414);
        assert!(!trial(114, 252.2, 2414).beats(&narrow, true));
        assert!(trial(114, 252.2, 2500).beats(&narrow, true));
    }
}
