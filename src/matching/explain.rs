//! Explains why one name has its partner, or none. It ranks the name's neighbours in both tables,
//! by probability and then by Jaccard index, and gathers their counts into an [`Explanation`].

pub(super) mod question;
mod second;
mod strips;
mod text;

use question::{Question, ends};

use super::data::side::{Side, Split, Two};
use super::data::twins::SetId;
use super::explanation::{Explanation, Neighbour};
use super::stages::Estimate;
use crate::model::{Reading, Tally};

/// An explanation lists at most this many names of the other table, so that it fits on one screen.
const MAX_CANDIDATES: usize = 4;
/// An explanation lists at most this many names of the same table.
const MAX_COMPANIONS: usize = 2;
/// Candidates below this probability are ranked by closeness alone.
const MIN_RANKED: f64 = 0.01;

impl Question<'_> {
    /// Returns the explanation, or `None` if the side in question does not have the name.
    pub(super) fn answer(&self) -> Option<Explanation> {
        let has_name = |reading: &Reading<'_>| match self.side {
            Side::Left => reading.cards().any(|card| card == self.name),
            Side::Right => reading.words().any(|word| word == self.name),
        };
        let with_gaps = self.case.iter().filter(has_name).count();
        if with_gaps == 0 {
            return None;
        }
        let sides = &self.outcome.sides;
        let own = sides.orient(self.side);
        let far = own.other();
        // A name that is only in gaps has no set.
        let set = sides[own].find(self.name);
        let covered = set.map_or(&[][..], |set| &sides[own].readings[set]);
        let near = |side, most| set.map_or(Vec::new(), |set| self.neighbours(set, side, most));
        let mut candidates = near(self.side.other(), MAX_CANDIDATES);
        let mut companions = near(self.side, MAX_COMPANIONS);
        let is_rival = |it: &Neighbour, best| it.rivals(best) || text::is_lowered_by_company(best);
        companions.retain(|(_, it)| candidates.first().is_some_and(|best| is_rival(it, &best.1)));

        let shown = (candidates.iter().map(|&(set, _)| &sides[far].readings[set]))
            .chain(companions.iter().map(|&(set, _)| &sides[own].readings[set]));
        let (readings, all_keys) = strips::choose(covered, shown);
        for (side, neighbours) in [(far, &mut candidates), (own, &mut companions)] {
            for (set, neighbour) in neighbours {
                neighbour.marks = strips::marks(&readings, &sides[side].readings[*set]);
            }
        }
        let [candidates, companions] =
            [candidates, companions].map(|all| Vec::from_iter(all.into_iter().map(|(_, it)| it)));
        Some(Explanation {
            name: self.name.into(),
            side: self.side,
            reason: self.reason(&candidates, &companions, with_gaps - covered.len()),
            marks: strips::marks(&readings, covered),
            candidates,
            companions,
            keys: Vec::from_iter(readings.iter().map(|&it| strips::key(self.case, it))),
            all_keys,
        })
    }

    /// Returns at most `most` neighbours of `own` on `side`: first its partners, then the likeliest
    /// candidates, and then the closest names.
    fn neighbours(&self, own: SetId, side: Side, most: usize) -> Vec<(SetId, Neighbour)> {
        let sides = &self.outcome.sides;
        let own_side = sides.orient(self.side);
        let readings = &sides[own_side].readings[own];
        let sets = &sides[sides.orient(side)];
        let mut tally = Tally::new(sets.len());
        tally.count(sets.in_reading.of(readings));
        let is_across = side != self.side;
        let partners = Vec::from_iter(self.partners().filter(|_| is_across));
        let mut all = Vec::new();
        for (set, name) in sets.names.pairs() {
            let pair = partners.iter().find(|&&(partner, _)| partner == name);
            let fitted = is_across.then(|| self.outcome.estimate(Two::facing(own_side, own, set)));
            let fitted = fitted.unwrap_or_default();
            let estimate = match pair {
                Some((_, pair)) => fitted.with_confidence(pair.confidence),
                None => fitted,
            };
            let split = Split::new(tally.get(set), readings.len(), sets.reading_count(set));
            if pair.is_some() || (split.both > 0 && (is_across || name != self.name)) {
                let likelihood = estimate.before_company.max(MIN_RANKED);
                let rank = (pair.is_some(), likelihood, split.closeness());
                all.push((rank, set, name, estimate, split));
            }
        }
        all.sort_by(|(a, ..), (b, ..)| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
        let neighbour = |(_, set, name, estimate, split): (_, SetId, &str, Estimate, Split)| {
            let holders = self.pairs.iter().map(ends).filter(|it| it[side] == name);
            let mut holders = holders.map(|ends| ends[side.other()]);
            let neighbour = Neighbour {
                name: name.into(),
                confidence: estimate.confidence,
                before_company: estimate.before_company,
                both: split.both,
                name_only: split.left_only,
                other_only: split.right_only,
                held_by: holders
                    .find(|&holder| !is_across || holder != self.name)
                    .map(String::from),
                marks: String::new(),
            };
            (set, neighbour)
        };
        all.into_iter().take(most).map(neighbour).collect()
    }
}
