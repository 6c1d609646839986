//! The pairs worth a thought: for each set of twins, the best few of those that it meets.

use std::array::from_fn;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use super::model::{Scale, split};
use super::tally::Tally;
use super::twins::{Sides, TwinsId};
use crate::model::{Id, IdVec, Lists, id};

/// Each set keeps its share of this many candidates, within the two bounds.
const BUDGET: usize = 200_000;
const FEWEST: usize = 8;
const MOST: usize = 64;
/// A candidate whose weight is this far below a set's best, or below zero, has no chance.
const HOPELESS: f64 = 25.0;

const SMALL: usize = 40;

id!(EdgeId);
id!(SplitId);

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [TwinsId; 2],
    pub(super) split: SplitId,
}

pub(super) struct Candidates {
    /// Sorted by their ends.
    pub(super) edges: IdVec<EdgeId, Edge>,
    /// For each side, the edges of each set.
    pub(super) of: [Lists<TwinsId, EdgeId>; 2],
    /// The distinct splits of the edges, which are few.
    pub(super) splits: IdVec<SplitId, [usize; 3]>,
}

/// For each side, how much is to be taken off the weight of a pair with each set, because that set
/// has better offers.
pub(super) type Prices = [IdVec<TwinsId, f64>; 2];

/// Two sets, and how many readings they share.
pub(super) type Meeting = ([TwinsId; 2], u32);

impl Candidates {
    /// Those in `found` are kept in any case.
    pub(super) fn find(
        sides: &Sides<'_>,
        scale: &Scale,
        prices: &Prices,
        mut found: Vec<Meeting>,
    ) -> Self {
        let keep = (BUDGET / (sides[0].len() + sides[1].len())).clamp(FEWEST, MOST);
        for side in 0..2 {
            let others = &sides[1 - side];
            let offer = |other: TwinsId| {
                let count = others.readings[other].len();
                (count, scale.lone(1 - side, count) + prices[1 - side][other])
            };
            let scan = Scan {
                sides,
                side,
                scale,
                keep,
                small: (0..SMALL)
                    .map(|own| {
                        from_fn(|count| from_fn(|both| paired(scale, side, both, own, count)))
                    })
                    .collect(),
                others: others.names.ids().map(offer).collect(),
            };
            let sets = (0..sides[side].len()).into_par_iter().map(TwinsId::new);
            let best = sets.map_init(
                || Tally::new(others.len()),
                |tally, twins| scan.best(twins, tally),
            );
            found.par_extend(best.flatten_iter());
        }
        found.par_sort_unstable();
        found.dedup();

        let mut splits: IdVec<SplitId, [usize; 3]> = IdVec::default();
        let mut known: HashMap<[usize; 3], SplitId> = HashMap::new();
        let edge = |(ends, both): Meeting| {
            let counts = split(
                0,
                both as usize,
                sides[0].readings[ends[0]].len(),
                sides[1].readings[ends[1]].len(),
            );
            let split = *known.entry(counts).or_insert_with(|| {
                splits.push(counts);
                SplitId::new(splits.len() - 1)
            });
            Edge { ends, split }
        };
        let edges: IdVec<EdgeId, Edge> = found.into_iter().map(edge).collect();
        let of = [0, 1].map(|side| {
            Lists::from_pairs(
                sides[side].len(),
                edges.entries().map(|(id, edge)| (edge.ends[side], id)),
            )
        });
        Self { edges, of, splits }
    }

    pub(super) fn between(&self, ends: [TwinsId; 2]) -> Option<EdgeId> {
        let edges = &self.of[0][ends[0]];
        Some(
            edges[edges
                .binary_search_by_key(&ends, |&edge| self.edges[edge].ends)
                .ok()?],
        )
    }
}

/// The search for the candidates of one side.
struct Scan<'a> {
    sides: &'a Sides<'a>,
    side: usize,
    scale: &'a Scale,
    keep: usize,
    /// How well each pair of rare names does, by their counts of readings and those that they share.
    small: Vec<[[f64; SMALL]; SMALL]>,
    /// For each set of the other side, its readings and what it takes off a pair's score.
    others: IdVec<TwinsId, (usize, f64)>,
}

impl Scan<'_> {
    fn best(&self, twins: TwinsId, tally: &mut Tally) -> Vec<Meeting> {
        let readings = &self.sides[self.side].readings[twins];
        tally.count(readings, &self.sides[1 - self.side].in_reading);
        let mut best: Vec<(f64, TwinsId, usize)> = Vec::with_capacity(2 * self.keep);
        let trim = |best: &mut Vec<(f64, TwinsId, usize)>| {
            best.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            best.truncate(self.keep);
        };
        let mut floor = self.scale.lone(self.side, readings.len()) - HOPELESS;
        // Returns the new floor.
        let mut offer = |candidate: (f64, TwinsId, usize), floor: f64| {
            best.push(candidate);
            if best.len() < 2 * self.keep {
                return floor.max(candidate.0 - HOPELESS);
            }
            trim(&mut best);
            floor.max(best[self.keep - 1].0).max(candidate.0 - HOPELESS)
        };
        let small = self.small.get(readings.len());
        tally.drain(
            #[inline(always)]
            |other, both| {
                let (count, cost) = self.others[other];
                let score = match small.and_then(|table| table.get(count)) {
                    Some(row) => row[both],
                    None => paired(self.scale, self.side, both, readings.len(), count),
                } - cost;
                if score >= floor {
                    floor = offer((score, other, both), floor);
                }
            },
        );
        trim(&mut best);
        best.retain(|&(score, ..)| score >= floor);
        let ends = |other: TwinsId| {
            if self.side == 0 {
                [twins, other]
            } else {
                [other, twins]
            }
        };
        best.iter()
            .map(|&(_, other, both)| (ends(other), both as u32))
            .collect()
    }
}

/// Names that never meet are no pair, and nor are counts that cannot occur.
fn paired(scale: &Scale, side: usize, both: usize, own: usize, other: usize) -> f64 {
    if both == 0 || both > own.min(other) || own + other - both > scale.model.readings {
        return f64::NEG_INFINITY;
    }
    scale.paired(split(side, both, own, other))
}
