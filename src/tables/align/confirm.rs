//! Accepts a shift that was searched for only if names that meet again and again confirm it.
//!
//! A search over many shifts always finds a winner. If each name comes once, any good alignment of two
//! rhythms looks like the truth, even between unrelated logs. But a wrong shift seldom brings the same
//! two names together twice, unless they keep a habit, and then a slide does so too.

use super::slides::{Meetings, Timelines};
use super::trials::{NamePair, Trial};
use crate::tables::time::clock::{Clock, Shift};

/// What the times say about the clock.
pub(super) enum Decision {
    Clock(Clock),
    /// These shifts give pairs, the most first, but nothing confirms them.
    Unconfirmed(Vec<Shift>),
    /// No clock gives a sure pair.
    Nothing,
}

/// Returns the sure pairs of a `trial` that keep no habit, if the trial is confirmed, and otherwise none.
/// It is confirmed if those that meet on several visits do so significantly more often than under a slide.
pub(super) fn confirmed<'t>(trial: &'t Trial, timelines: &Timelines) -> Vec<&'t NamePair> {
    let mut total = Meetings::default();
    let mut pairs = Vec::new();
    for pair @ [left, right] in &trial.sure {
        let own = timelines.meetings([left, right], trial.clock);
        if !own.is_habit() {
            pairs.push(pair);
            if let visits @ 2.. = timelines.visits_met([left, right], trial.clock) {
                total.unslid += visits;
                total.slid += own.slid;
            }
        }
    }
    if total.is_significant() {
        pairs
    } else {
        Vec::new()
    }
}

/// Takes the clock of the `best` trial if all its pairs are confirmed. Otherwise habits may have won it
/// that place, so of all that were `tried`, the one with the most confirmed pairs is taken.
pub(super) fn decide(best: &Trial, tried: &[Trial], timelines: &Timelines) -> Decision {
    let mut ranked = Vec::from_iter(tried.iter().filter(|trial| trial.has_pairs));
    ranked.sort_by(|a, b| b.expected.total_cmp(&a.expected));
    let (mut most, mut clock) = (confirmed(best, timelines).len(), best.clock);
    if most < best.sure.len().max(1) {
        for trial in &ranked {
            if trial.sure.len() > most
                && let pairs = confirmed(trial, timelines).len()
                && pairs > most
            {
                (most, clock) = (pairs, trial.clock);
            }
        }
    }
    if most > 0 {
        return Decision::Clock(clock);
    }
    if tried.iter().all(|trial| trial.sure.is_empty()) {
        return Decision::Nothing;
    }
    let mut distinct: Vec<Clock> = Vec::new();
    for trial in ranked {
        let is_distinct = |other: &Clock| {
            (other.shift.0 - trial.clock.shift.0).abs() > other.width().min(trial.clock.width())
        };
        if distinct.iter().all(is_distinct) {
            distinct.push(trial.clock);
        }
    }
    Decision::Unconfirmed(distinct.iter().map(|clock| clock.shift).collect())
}
