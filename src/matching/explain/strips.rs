//! Draws the *strips* of an explanation. A strip is a line with one mark for each key, which shows
//! at a glance where two names agree.

use std::collections::BTreeSet;

use crate::model::{ReadingId, Readings};

/// A strip has at most this many marks, so that it fits on a line beside a name.
const MAX_MARKS: usize = 54;

/// Returns the readings to show, in order, and how many there were to choose from. If they do not
/// all fit, the name's `own` readings have first claim on two thirds of the marks, so that a
/// frequent neighbour cannot displace them.
pub(super) fn choose<'a>(
    own: &[ReadingId],
    others: impl Iterator<Item = &'a [ReadingId]>,
) -> (Vec<ReadingId>, usize) {
    let others = others
        .flatten()
        .filter(|reading| own.binary_search(reading).is_err());
    let others = Vec::from_iter(BTreeSet::from_iter(others.copied()));
    let of_own = own.len().min(MAX_MARKS - others.len().min(MAX_MARKS / 3));
    let of_others = others.len().min(MAX_MARKS - of_own);
    let mut shown = [evenly(own, of_own), evenly(&others, of_others)].concat();
    shown.sort_unstable();
    (shown, own.len() + others.len())
}

/// Returns an evenly spaced sample of `count` readings.
fn evenly(all: &[ReadingId], count: usize) -> Vec<ReadingId> {
    (0..count)
        .map(|place| all[place * all.len() / count])
        .collect()
}

/// Returns a strip with `#` for each `shown` reading that is among `own`, and `.` for the others.
pub(super) fn marks(shown: &[ReadingId], own: &[ReadingId]) -> String {
    let mark = |reading| {
        if own.binary_search(reading).is_ok() {
            '#'
        } else {
            '.'
        }
    };
    shown.iter().map(mark).collect()
}

/// Returns the key of a reading, or its number if it has no key.
pub(super) fn key(case: &Readings, reading: ReadingId) -> String {
    case.get(reading)
        .key()
        .map_or_else(|| reading.number().to_string(), String::from)
}
