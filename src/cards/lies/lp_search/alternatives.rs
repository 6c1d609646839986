//! Given one solution, finds out whether it is the only one, and what all solutions agree on.
//!
//! Another solution either has the same true readings, which takes no search to test, or makes one
//! of the first solution's lies true. A pair is certain if no assignment of the same weight lacks
//! it. Each such question is a search in only those parts of the root that it touches.

use super::node::Node;
use super::search::LpSearch;
use crate::cards::imperfect::consistency::Fit;
use crate::cards::imperfect::solutions::{Common, Solutions};
use crate::cards::lies::merged::Merged;
use crate::cards::settings::Goal;
use crate::model::{CardId, IdVec, Pairing, ReadingId, SolveError, WordId};
use crate::rng::Rng;

/// Decides the verdict, and the certain pairs if the `goal` asks for them. `root` must hold every
/// solution, and `best` must be one.
pub(super) fn decide(
    merged: &Merged<'_>,
    search: &mut LpSearch<'_>,
    root: &Node,
    best: &Pairing,
    goal: Goal,
) -> Result<Solutions, SolveError> {
    let Fit {
        first, mut second, ..
    } = merged.fit(best)?;
    let mut others = Alternatives::new(merged, search, root, &first);
    for lie in merged.case.ids() {
        if second.is_none()
            && let Some(other) = others.with_true(lie)?
        {
            second = Some(merged.fit(&other)?.first);
        }
    }
    let Some(second) = second else {
        return Ok(Solutions::One(first));
    };
    let common = match goal {
        Goal::Certain => Some(others.common(&first, &second)?),
        Goal::Verdict => None,
    };
    let witnesses = Some([first, second]);
    Ok(Solutions::Several { witnesses, common })
}

/// Searches for solutions that differ from the first in a given way.
struct Alternatives<'a, 'd> {
    merged: &'a Merged<'a>,
    search: &'a mut LpSearch<'d>,
    /// The first solution, with the pairs that compete with no other.
    base: Pairing,
    /// Whether each reading is true in the first solution.
    is_true: IdVec<ReadingId, bool>,
    /// The connected components of the root.
    parts: Vec<Node>,
    /// The part that holds each reading. A reading in no part is the same in every solution.
    part_of: IdVec<ReadingId, Option<usize>>,
}

impl<'a, 'd> Alternatives<'a, 'd> {
    fn new(
        merged: &'a Merged<'a>,
        search: &'a mut LpSearch<'d>,
        root: &Node,
        first: &Pairing,
    ) -> Self {
        let ((free, parts), mut base) = (root.split(), first.clone());
        free.put_into(&mut base);
        let mut part_of = IdVec::filled(merged.case.len(), None);
        for (place, part) in parts.iter().enumerate() {
            for reading in part.readings.iter() {
                part_of[reading.id] = Some(place);
            }
        }
        Self {
            merged,
            search,
            base,
            is_true: merged.truths(first),
            parts,
            part_of,
        }
    }

    /// Intersects the two known solutions with one that differs in each remaining lie and pair.
    fn common(&mut self, first: &Pairing, second: &Pairing) -> Result<Common, SolveError> {
        let merged = self.merged;
        let mut common = merged.common(first)?;
        common.intersect(&merged.common(second)?);
        for (reading, &lie) in merged.representatives.entries() {
            if common.false_readings.binary_search(&reading).is_ok()
                && let Some(other) = self.with_true(lie)?
            {
                common.intersect(&merged.common(&other)?);
            }
        }
        let drawn = merged.case.cards.signatures();
        // The order is random because, along a chain, each new solution may refute only the next pair.
        let mut pairs = Vec::from_iter(first.pairs());
        Rng::new(0).shuffle(&mut pairs);
        for (card, word) in pairs {
            if common.pairs[card].is_some()
                && let Some(other) = self.without((card, word), &drawn[card])?
            {
                common.intersect(&merged.common(&other)?);
            }
        }
        Ok(common)
    }

    /// Finds a solution in which `lie`, a false reading of the first, is true. The reading's weight
    /// is raised by one, so that only such solutions outweigh the first. If there is none, the
    /// reading is removed from its part, which shortens later searches.
    fn with_true(&mut self, lie: ReadingId) -> Result<Option<Pairing>, SolveError> {
        let place = match self.part_of[lie] {
            Some(place) if !self.is_true[lie] => place,
            _ => return Ok(None),
        };
        let (part, mut other) = (&self.parts[place], self.base.clone());
        let is_allowed = |pair| !self.merged.forbids(lie, part.pairs[pair].id);
        let mut node = part.keep(|_| true, is_allowed);
        if let Some(reading) = node.readings.iter_mut().find(|reading| reading.id == lie) {
            reading.weight += 1;
            if self.solve_again(place, node, 1, &mut other)? {
                return Ok(Some(other));
            }
        }
        let part = &self.parts[place];
        self.parts[place] = part.keep(|reading| part.readings[reading].id != lie, |_| true);
        self.part_of[lie] = None;
        Ok(None)
    }

    /// Finds a solution that lacks a `pair` of the first. `readings` are those that hold its card.
    fn without(
        &mut self,
        pair: (CardId, WordId),
        readings: &[ReadingId],
    ) -> Result<Option<Pairing>, SolveError> {
        let words = &self.merged.case.words.of;
        let has_pair =
            |id: ReadingId| readings.binary_search(&id).is_ok() && words[id].contains(&pair.1);
        let is_user = |id: &&ReadingId| self.is_true[**id] && has_pair(**id);
        let places = readings.iter().filter(is_user).map(|&id| self.part_of[id]);
        let Some(mut places) = places.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        places.sort_unstable();
        places.dedup();
        let mut other = self.base.clone();
        for place in places {
            let part = &self.parts[place];
            // A pair that competes with no other was split off the part. Its readings have no other
            // way to be true, so they are removed with it.
            let is_free = part.pairs.iter().all(|other| other.id != pair);
            let stays = |reading| !(is_free && has_pair(part.readings[reading].id));
            let node = part.keep(stays, |other| part.pairs[other].id != pair);
            if !self.solve_again(place, node, 0, &mut other)? {
                return Ok(None);
            }
        }
        Ok(Some(other))
    }

    /// Searches `node` for the weight that part `place` has in the first solution, plus `more`. If
    /// it succeeds, the result replaces that part of `pairing`.
    fn solve_again(
        &mut self,
        place: usize,
        node: Node,
        more: u64,
        pairing: &mut Pairing,
    ) -> Result<bool, SolveError> {
        let part = &self.parts[place];
        let kept = part.readings.iter().filter(|open| self.is_true[open.id]);
        let weight = kept.map(|open| open.weight).sum::<u64>() + more;
        let Some(found) = self.search.heaviest(node, weight, weight)? else {
            return Ok(false);
        };
        debug_assert_eq!(found.weight, weight);
        for pair in part.pairs.iter() {
            pairing[pair.id.0] = None;
        }
        found.put_into(pairing);
        Ok(true)
    }
}
