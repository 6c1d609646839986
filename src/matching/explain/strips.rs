//! A mark for each key, so that the eye sees where names agree.

use std::collections::BTreeSet;

use crate::model::{ReadingId, Readings};

/// What fits on a line beside a name.
const MARKS: usize = 54;

/// The readings to show, in order, and how many there are in all. If they are too many, two thirds
/// of the room go to the name's `own`, so that a busy neighbour cannot crowd those out.
pub(super) fn choose<'a>(
    own: &[ReadingId],
    others: impl Iterator<Item = &'a [ReadingId]>,
) -> (Vec<ReadingId>, usize) {
    let others = others
        .flatten()
        .filter(|reading| own.binary_search(reading).is_err());
    let others = Vec::from_iter(BTreeSet::from_iter(others.copied()));
    let of_own = own.len().min(MARKS - others.len().min(MARKS / 3));
    let mut shown = [
        evenly(own, of_own),
        evenly(&others, others.len().min(MARKS - of_own)),
    ]
    .concat();
    shown.sort_unstable();
    (shown, own.len() + others.len())
}

fn evenly(all: &[ReadingId], count: usize) -> Vec<ReadingId> {
    (0..count)
        .map(|place| all[place * all.len() / count])
        .collect()
}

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

/// A reading without a key goes by its number.
pub(super) fn key(case: &Readings, reading: ReadingId) -> String {
    case.get(reading)
        .key()
        .map_or_else(|| reading.number().to_string(), String::from)
}
