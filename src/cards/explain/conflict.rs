//! Describes a *conflict*, which is a minimal set of readings that cannot all be true. The usual
//! name for such a set is a minimal unsatisfiable subset (MUS).

use super::writer::MAX_ROWS;
use crate::cards::imperfect::conflict::{Effort, Neighbours, minimise};
use crate::cards::imperfect::consistency::Instance;
use crate::model::{IdVec, Pairing, ReadingId, Readings, SolveError};

/// A set of readings that cannot all be true. It is minimal: without any one of its readings, the
/// others can be true. A conflict of thousands of readings may have some to spare, since finding those
/// would take too long.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict<'c> {
    /// The numbers of the readings, sorted and counted from 1.
    pub readings: Vec<usize>,
    /// If the conflict explains a lie, the reading that is false in the solution. The others are
    /// true in it.
    pub false_reading: Option<usize>,
    /// Cards that cannot be paired with `words`, because their numbers differ. In exact readings,
    /// these are the cards that all readings of the conflict share. With extra words, they are
    /// cards that can only mean one of `words`.
    pub cards: Vec<&'c str>,
    /// The words that `cards` would have to pair with. With silent cards, only one of `cards` can
    /// mean each of them.
    pub words: Vec<&'c str>,
}

/// Returns a conflict for each of the first [`MAX_ROWS`] readings that are false in `solution`.
/// Each consists of that reading and of true readings that contradict it.
pub(super) fn against_lies<'c>(
    case: &'c Readings,
    instance: Instance<'_>,
    solution: &Pairing,
) -> Result<Vec<Conflict<'c>>, SolveError> {
    let lies = case.incidence.false_readings(instance.rule, solution);
    let mut is_false = IdVec::filled(case.incidence.len(), false);
    for &lie in &lies {
        is_false[lie] = true;
    }
    let neighbours = Neighbours::new(&case.incidence);
    let clash = |readings: &[ReadingId]| instance.clash(readings);
    let mut conflicts = Vec::new();
    for &lie in lies.iter().take(MAX_ROWS) {
        // Some true readings contradict the lie, or there would be a solution with one lie fewer.
        if let Some(mut near) = neighbours.grow(vec![lie], &is_false, clash)? {
            let others = near.split_off(1);
            let mut set = minimise(&case.incidence, &[lie], others, Effort::Explanation, clash)?;
            set.push(lie);
            conflicts.push(Conflict::new(case, instance, set, Some(lie))?);
        }
    }
    Ok(conflicts)
}

impl<'c> Conflict<'c> {
    /// Describes the conflict `set`, and finds the names that cannot be paired in it.
    pub(super) fn new(
        case: &'c Readings,
        instance: Instance<'_>,
        mut set: Vec<ReadingId>,
        lie: Option<ReadingId>,
    ) -> Result<Self, SolveError> {
        set.sort_unstable();
        let (cards, words) = instance.shortage(&set)?;
        Ok(Self {
            readings: set.into_iter().map(ReadingId::number).collect(),
            false_reading: lie.map(ReadingId::number),
            cards: case.cards.sorted_of(&cards),
            words: case.words.sorted_of(&words),
        })
    }
}
