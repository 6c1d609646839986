//! Chooses the candidate pairs, a step that record linkage calls blocking. An inverted index finds
//! the sets that share a reading with each set, and only the few with the highest scores become
//! edges.

use std::array::from_fn;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::model::Intensities;
use super::shortlist::Shortlist;
use crate::deadline::{Deadline, Stopped};
use crate::matching::data::side::{Side, Split, Two};
use crate::matching::data::twins::{PerSet, SetId, Sides};
use crate::matching::parallel;
use crate::model::{Id, IdVec, Lists, Tally, id};

/// A candidate is dropped if its log odds are this far below those of the set's best candidate, or
/// this far below zero.
const MAX_SCORE_GAP: f64 = 25.0;
/// A name in fewer readings than this is rare. The scores of two rare names come from a table.
const RARE: usize = 40;

id!(EdgeId);
id!(SplitId);

/// A left and a right set whose names may be pairs.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) ends: Two<SetId>,
    pub(crate) split: SplitId,
}

/// The bipartite graph of all edges.
pub(crate) struct Candidates {
    /// The edges, sorted by their left and then their right ends.
    pub(crate) edges: IdVec<EdgeId, Edge>,
    /// The edges of each set.
    pub(crate) of: Two<Lists<SetId, EdgeId>>,
    /// The distinct splits of the edges. Many edges share a split, so its weight is computed once.
    pub(crate) splits: IdVec<SplitId, Split>,
}

/// A left and a right set, and the number of readings that they share.
pub(crate) type Overlap = (Two<SetId>, u32);

impl Candidates {
    /// Finds the best candidates of every set, and adds them to those already `found`.
    ///
    /// A set's *price* is subtracted from the score of every pair with it, so that a set with a
    /// good partner displaces few candidates elsewhere. A name of a known pair gets no other
    /// candidate.
    ///
    /// # Errors
    ///
    /// Fails if the `deadline` passes.
    pub(crate) fn find(
        sides: &Sides<'_>,
        intensities: &Intensities,
        prices: &PerSet<f64>,
        mut found: Vec<Overlap>,
        deadline: Deadline<'_>,
    ) -> Result<Self, Stopped> {
        for side in Side::BOTH {
            let scan = Scan::new(sides, side, intensities, prices);
            let sets = (0..sides[side].len()).into_par_iter().map(SetId::new);
            let sets = sets.filter(|&set| !sides[side].is_known(set));
            let tally = || Tally::new(scan.others.len());
            let best =
                parallel::until(deadline, sets).map_init(tally, |it, set| scan.best(set, it));
            found.par_extend(best.flatten_iter());
            deadline.check()?;
        }
        found.extend(&sides.known);
        found.par_sort_unstable();
        found.dedup();

        let mut splits: IndexSet<Split, RandomState> = IndexSet::default();
        let edge = |(ends, both): Overlap| {
            let (split, _) = splits.insert_full(sides.split(ends, both as usize));
            Edge {
                ends,
                split: SplitId::new(split),
            }
        };
        let edges = found.into_iter().map(edge).collect();
        let sets = Two::from_fn(|side| sides[side].len());
        Ok(Self::new(edges, splits.into_iter().collect(), sets))
    }

    pub(crate) fn new(
        edges: IdVec<EdgeId, Edge>,
        splits: IdVec<SplitId, Split>,
        sets: Two<usize>,
    ) -> Self {
        let ends = |side: Side| edges.entries().map(move |(id, edge)| (edge.ends[side], id));
        let of = Two::from_fn(|side| Lists::from_pairs(sets[side], ends(side)));
        Self { edges, of, splits }
    }

    /// Returns the edge that joins two sets, if they are candidates for each other.
    pub(crate) fn between(&self, ends: Two<SetId>) -> Option<EdgeId> {
        let edges = &self.of.left[ends.left];
        let place = edges.binary_search_by_key(&ends, |&edge| self.edges[edge].ends);
        place.ok().map(|place| edges[place])
    }

    pub(crate) fn split(&self, edge: EdgeId) -> Split {
        self.splits[self.edges[edge].split]
    }
}

/// The search for the candidates of one side.
struct Scan<'a> {
    sides: &'a Sides<'a>,
    side: Side,
    intensities: &'a Intensities,
    /// A table of [`Self::ln_paired`] for rare names, indexed by its three arguments.
    rare: Vec<[[f64; RARE]; RARE]>,
    /// For each set of the other side, its number of readings and the cost of pairing with it. The
    /// cost is its log intensity as a lone name, plus its price.
    others: IdVec<SetId, (usize, f64)>,
}

impl<'a> Scan<'a> {
    fn new(
        sides: &'a Sides<'a>,
        side: Side,
        intensities: &'a Intensities,
        prices: &PerSet<f64>,
    ) -> Self {
        let across = side.other();
        let other = |set: SetId| {
            let count = sides[across].reading_count(set);
            let price = if sides[across].is_known(set) {
                f64::MAX
            } else {
                prices[across][set]
            };
            (count, intensities.ln_lone(across, count) + price)
        };
        let others = sides[across].names.ids().map(other).collect();
        let scan = Self {
            sides,
            side,
            intensities,
            rare: Vec::new(),
            others,
        };
        let table = |own: usize| from_fn(|other| from_fn(|both| scan.ln_paired(own, other, both)));
        Self {
            rare: (0..RARE).map(table).collect(),
            ..scan
        }
    }

    /// Returns the best candidates of `set`. `tally` is scratch space.
    fn best(&self, set: SetId, tally: &mut Tally<SetId>) -> Vec<Overlap> {
        let side = self.side;
        let readings = &self.sides[side].readings[set];
        self.sides[side.other()].count_shared(readings, tally);
        let ln_lone = self.intensities.ln_lone(side, readings.len());
        let mut best = Shortlist::new(self.sides.max_candidates(), ln_lone - MAX_SCORE_GAP);
        let rare = self.rare.get(readings.len());
        tally.drain(
            #[inline(always)]
            |other, both| {
                let (count, cost) = self.others[other];
                let score = match rare.and_then(|table| table.get(count)) {
                    Some(row) => row[both],
                    None => self.ln_paired(readings.len(), count, both),
                } - cost;
                if score >= best.floor {
                    best.push(score, other, both);
                    best.floor = best.floor.max(score - MAX_SCORE_GAP);
                }
            },
        );
        let overlap = |(other, both): (SetId, usize)| (Two::facing(side, set, other), both as u32);
        best.finish().map(overlap).collect()
    }

    /// Returns the log intensity of a pair whose names are in `own` and `other` readings and share
    /// `both`. It is -∞ if they share none, or if the counts are impossible.
    fn ln_paired(&self, own: usize, other: usize, both: usize) -> f64 {
        let readings = self.intensities.parameters.readings;
        if both == 0 || both > own.min(other) || own + other - both > readings {
            return f64::NEG_INFINITY;
        }
        let Two { left, right } = Two::facing(self.side, own, other);
        self.intensities.ln_paired(Split::new(both, left, right))
    }
}
