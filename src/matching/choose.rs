//! From probabilities to one-to-one pairs.

use foldhash::HashMap;

use super::candidates::EdgeId;
use super::fit::Fitted;
use super::twins::{Sides, TwinsId};
use crate::model::{GroupId, IdVec};

/// A name: its set of twins, and its place there.
pub(super) type Name = (TwinsId, usize);

/// A pair, with an entry for each side in each array.
pub(super) struct Link {
    pub(super) ends: [Name; 2],
    pub(super) confidence: f64,
    pub(super) both: usize,
    /// The name that would take each end's place next.
    pub(super) runners_up: [Option<Name>; 2],
    pub(super) is_alias: bool,
}

/// For exact readings that are not Fooled, in which each set of twins has its like on the other side.
pub(super) fn by_logic(sides: &Sides<'_>) -> Vec<Link> {
    let like: HashMap<GroupId, TwinsId> = sides[1]
        .groups
        .entries()
        .map(|(twins, &group)| (group, twins))
        .collect();
    let mut links = Vec::new();
    for (twins, group) in sides[0].groups.entries() {
        let size = sides[0].names[twins].len();
        links.extend((0..size).map(|place| {
            let ends = [(twins, place), (like[group], place)];
            Link {
                ends,
                confidence: 1.0 / size as f64,
                both: sides[0].readings[twins].len(),
                runners_up: [0, 1].map(|side| twin(sides, side, ends[side])),
                is_alias: false,
            }
        }));
    }
    links
}

/// Takes the likeliest pairs first, for as long as both of their names are free.
pub(super) fn by_belief(sides: &Sides<'_>, fitted: &Fitted) -> Vec<Link> {
    let Fitted {
        candidates,
        probabilities,
        ..
    } = fitted;
    let mut order: Vec<EdgeId> = probabilities.ids().collect();
    order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    let mut taken = [0, 1].map(|side| IdVec::filled(sides[side].len(), 0));
    let mut held = [0, 1].map(|side| IdVec::filled(sides[side].len(), None));
    let mut chosen = Vec::new();
    for edge in order {
        let ends = candidates.edges[edge].ends;
        while (0..2).all(|side| taken[side][ends[side]] < sides[side].names[ends[side]].len()) {
            chosen.push((
                edge,
                [0, 1].map(|side| (ends[side], taken[side][ends[side]])),
            ));
            for side in 0..2 {
                taken[side][ends[side]] += 1;
                held[side][ends[side]].get_or_insert(edge);
            }
        }
    }
    let link = |(edge, ends): (EdgeId, [Name; 2])| Link {
        ends,
        confidence: probabilities[edge]
            .min(against_swaps(fitted, edge, &held[1]))
            .min(1.0 / sides[1].size(ends[1].0).max(sides[0].size(ends[0].0))),
        both: candidates.splits[candidates.edges[edge].split][0],
        runners_up: [0, 1]
            .map(|side| twin(sides, side, ends[side]).or_else(|| rival(fitted, side, edge))),
        is_alias: false,
    };
    chosen.into_iter().map(link).collect()
}

/// The chance of a chosen `edge` against swapping partners with another. Messages that go round
/// such a square count their evidence again and again, and would make a near tie look sure.
fn against_swaps(fitted: &Fitted, edge: EdgeId, held: &IdVec<TwinsId, Option<EdgeId>>) -> f64 {
    let (candidates, edges) = (&fitted.candidates, &fitted.candidates.edges);
    let weight = |edge: EdgeId| fitted.beliefs.weights[edges[edge].split];
    let [left, right] = edges[edge].ends;
    let swap = |&instead: &EdgeId| {
        let other = held[edges[instead].ends[1]]
            .filter(|&other| instead != edge && edges[other].ends[0] != left)?;
        let in_return = candidates.between([edges[other].ends[0], right])?;
        Some((weight(instead) + weight(in_return) - weight(edge) - weight(other)).exp())
    };
    1.0 / (1.0 + candidates.of[0][left].iter().filter_map(swap).sum::<f64>())
}

fn twin(sides: &Sides<'_>, side: usize, (twins, place): Name) -> Option<Name> {
    let size = sides[side].names[twins].len();
    (size > 1).then(|| (twins, (place + 1) % size))
}

/// The likeliest name of `side` for the other end of `edge`, after that of `edge` itself.
fn rival(fitted: &Fitted, side: usize, edge: EdgeId) -> Option<Name> {
    let (edges, probabilities) = (&fitted.candidates.edges, &fitted.probabilities);
    let others = fitted.candidates.of[1 - side][edges[edge].ends[1 - side]]
        .iter()
        .filter(|&&other| other != edge);
    let best = others.max_by(|&&a, &&b| probabilities[a].total_cmp(&probabilities[b]))?;
    Some((edges[*best].ends[side], 0))
}
