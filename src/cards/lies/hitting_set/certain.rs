//! Finds the pairs that every solution has, without a visit to each of up to 2^n cheapest choices.
//!
//! A pair is uncertain only if some cheapest choice drops a reading from every set of readings that
//! forces the pair. So such sets are added to the conflicts for a while, until either a cheapest
//! choice hits them all or none can.

use super::conflicts::Conflicts;
use super::graph::Dropped;
use crate::cards::imperfect::conflict::{Effort, Neighbours, minimise};
use crate::cards::imperfect::solutions::Common;
use crate::cards::lies::bounds::SharedBounds;
use crate::model::{CardId, Id, IdVec, Pairing, Part, ReadingId, SolveError, WordId};
use crate::rng::Rng;

/// Whether a reading is true in the solutions found so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    AlwaysTrue,
    AlwaysFalse,
    /// It is true in some and false in others, or that is assumed to save a search.
    Varies,
}

impl Status {
    pub(super) fn of(is_false: bool) -> Self {
        if is_false {
            Self::AlwaysFalse
        } else {
            Self::AlwaysTrue
        }
    }
}

/// Returns what all solutions agree on. `statuses` must hold for all cheapest choices. `pairs` are
/// the candidates, each of which is forced by the readings that `best` keeps.
pub(super) fn common(
    conflicts: &mut Conflicts<'_>,
    best: &Dropped,
    statuses: &IdVec<ReadingId, Status>,
    mut pairs: Pairing,
) -> Result<Common, SolveError> {
    let may_be_false = |&status: &Status| status != Status::AlwaysTrue;
    let sometimes_false: Dropped = statuses.iter().map(may_be_false).collect();
    let settled = conflicts.fit(&sometimes_false)?.certain;
    let refuter = Refuter {
        neighbours: Neighbours::new(conflicts.kernel.whole.case),
        sometimes_false: conflicts.expand(&sometimes_false),
        best,
    };
    // The order is random because, along a chain, each new choice may refute only the next pair.
    let order = Rng::new(0).permutation(pairs.len());
    for card in order.into_iter().map(CardId::new) {
        if let Some(word) = pairs[card]
            && settled[card].is_none()
            && let Some(choice) = refuter.choice_without(conflicts, card, word)?
        {
            pairs.intersect(&conflicts.fit(&choice)?.certain);
        }
    }
    let merged = &conflicts.kernel.representatives;
    let is_false = |&reading: &ReadingId| statuses[merged[reading]] == Status::AlwaysFalse;
    let false_readings = merged.ids().filter(is_false).collect();
    Ok(Common {
        pairs,
        false_readings,
    })
}

/// Looks for a solution that lacks a given pair.
struct Refuter<'a> {
    neighbours: Neighbours<'a>,
    /// For each reading of the whole case, whether some solution may drop it.
    sometimes_false: Dropped,
    best: &'a Dropped,
}

impl Refuter<'_> {
    /// Finds a cheapest choice whose kept readings do not force the pair, if there is one.
    fn choice_without(
        &self,
        conflicts: &mut Conflicts<'_>,
        card: CardId,
        word: WordId,
    ) -> Result<Option<Dropped>, SolveError> {
        let (whole, counts) = (conflicts.kernel.whole, &conflicts.kernel.weights);
        let forces = |readings: &[ReadingId]| {
            let part = Part::of(whole.case, readings);
            let fit = whole.on(&part.case).fit()?;
            let is_it = |(c, w): (CardId, WordId)| (part.cards[c], part.words[w]) == (card, word);
            Ok(fit.is_some_and(|fit| fit.certain.pairs().any(is_it)))
        };
        let (mut choice, mut added) = (Some(self.best.clone()), Vec::new());
        while let Some(dropped) = choice.as_ref().map(|choice| conflicts.expand(choice)) {
            let own = self.neighbours.drawn[card].iter().copied();
            let own = own.filter(|&reading| !dropped[reading]);
            let Some(near) = self.neighbours.grow(own.collect(), &dropped, forces)? else {
                break;
            };
            let (loose, fixed): (Vec<ReadingId>, Vec<ReadingId>) = near
                .into_iter()
                .partition(|&reading| self.sometimes_false[reading]);
            let forcing = minimise(whole.case, &fixed, loose, Effort::Search, forces)?;
            let merged = &conflicts.kernel.representatives;
            let mut set = Vec::from_iter(forcing.into_iter().map(|reading| merged[reading]));
            set.sort_unstable();
            set.dedup();
            added.push(conflicts.graph.add_set(set));
            choice =
                conflicts.cheapest(counts, self.best.cost(counts) + 1, &SharedBounds::default())?;
        }
        for set in added {
            conflicts.graph.remove_set(set);
        }
        Ok(choice)
    }
}
