//! Finds small sets of readings that prove something: that they conflict, or that they force a
//! pair.
//!
//! A *conflict* is a set of readings that cannot all be true. Sets are made minimal by deletion, as
//! for a minimal unsatisfiable subset (MUS) of a formula.

use foldhash::{HashSet, HashSetExt};

use super::consistency::Instance;
use crate::model::{CardId, IdVec, Incidence, Lists, ReadingId, SolveError, WordId};

/// How many names [`minimise`] may look at before it settles for a set that is not minimal. Proving
/// a conflict of n readings minimal takes n tests, and a conflict can be as long as the case.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// The least effort, since a search is correct with any conflict.
    Search = 0,
    /// About a second of work.
    Explanation = 10_000_000,
}

/// Whatever the effort, minimising goes on until this many readings are known to be needed. A
/// minimal conflict of exact readings is never that long: with k readings it needs a name for
/// each of their 2^k - 1 non-empty subsets, which would be past the limit on names.
const ALWAYS_MINIMAL: usize = 25;

/// A monotone test on sets of readings: once it holds, it holds for every superset.
pub(crate) trait Claim: Fn(&[ReadingId]) -> Result<bool, SolveError> {}

impl<F: Fn(&[ReadingId]) -> Result<bool, SolveError>> Claim for F {}

impl Instance<'_> {
    /// Whether `readings` cannot all be true.
    pub(crate) fn clash(self, readings: &[ReadingId]) -> Result<bool, SolveError> {
        Ok(!self.suspects(readings)?.is_empty())
    }

    /// Up to `most` disjoint conflicts among `readings`. There is at least one unless the readings
    /// can all be true.
    pub(crate) fn conflicts(
        self,
        readings: &[ReadingId],
        most: usize,
        effort: Effort,
    ) -> Result<Vec<Vec<ReadingId>>, SolveError> {
        let (mut conflicts, mut used) = (Vec::new(), HashSet::new());
        for suspect in self.suspects(readings)? {
            let is_new = !suspect.iter().any(|reading| used.contains(reading));
            if conflicts.len() < most && is_new && self.clash(&suspect)? {
                let clash = |some: &[ReadingId]| self.clash(some);
                let conflict = minimise(self.case, &[], suspect, effort, clash)?;
                used.extend(conflict.iter().copied());
                conflicts.push(conflict);
            }
        }
        Ok(conflicts)
    }
}

/// Removes readings for as long as `claim` still holds of the rest together with the `fixed` ones.
///
/// It deletes from the end, so the earliest readings stay. It tries to delete a run of readings at
/// once: twice as many after a success, and half as many after a failure.
pub(crate) fn minimise(
    case: &Incidence,
    fixed: &[ReadingId],
    mut readings: Vec<ReadingId>,
    effort: Effort,
    claim: impl Claim,
) -> Result<Vec<ReadingId>, SolveError> {
    // The readings from `end` on are known to be needed.
    let (mut end, mut run, mut spent) = (readings.len(), readings.len().div_ceil(2), 0);
    while end > 0 && (spent < effort as usize || readings.len() - end < ALWAYS_MINIMAL) {
        let start = end.saturating_sub(run);
        let rest = [fixed, &readings[..start], &readings[end..]].concat();
        spent += rest.iter().map(|&it| case.size(it)).sum::<usize>();
        if claim(&rest)? {
            readings.drain(start..end);
            (end, run) = (start, (2 * run).min(start.div_ceil(2)));
        } else if end - start == 1 {
            end = start;
        } else {
            run = (end - start) / 2;
        }
    }
    Ok(readings)
}

/// Finds the readings near a given one, so that a local claim costs only local work.
pub(crate) struct Neighbours<'c> {
    case: &'c Incidence,
    pub(crate) drawn: Lists<CardId, ReadingId>,
    spoken: Lists<WordId, ReadingId>,
}

impl<'c> Neighbours<'c> {
    pub(crate) fn new(case: &'c Incidence) -> Self {
        Self {
            case,
            drawn: case.cards.signatures(),
            spoken: case.words.signatures(),
        }
    }

    /// Adds to `near` the readings that are not `dropped` and share a name with it, breadth first,
    /// until `claim` holds. Returns `None` if it never does.
    pub(crate) fn grow(
        &self,
        mut near: Vec<ReadingId>,
        dropped: &IdVec<ReadingId, bool>,
        claim: impl Claim,
    ) -> Result<Option<Vec<ReadingId>>, SolveError> {
        let mut seen: HashSet<ReadingId> = near.iter().copied().collect();
        let (mut seen_cards, mut seen_words) = (HashSet::new(), HashSet::new());
        let mut visited = 0;
        while !claim(&near)? {
            // The set at least doubles between two tests, so that the total work is linear in its size.
            let before = near.len();
            while visited < near.len() && (visited < before || near.len() < 2 * before) {
                let reading = near[visited];
                visited += 1;
                let cards = self.case.cards.of[reading].iter();
                let words = self.case.words.of[reading].iter();
                let cards = cards.filter(|&&card| seen_cards.insert(card));
                let words = words.filter(|&&word| seen_words.insert(word));
                let drawn = cards.flat_map(|&card| &self.drawn[card]);
                let others = drawn.chain(words.flat_map(|&word| &self.spoken[word]));
                near.extend(others.filter(|&&other| !dropped[other] && seen.insert(other)));
            }
            if near.len() == before {
                return Ok(None);
            }
        }
        Ok(Some(near))
    }
}
