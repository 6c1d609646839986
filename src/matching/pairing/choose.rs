//! Chooses one-to-one pairs: directly for an exact case, and otherwise by greedy matching in order
//! of probability. A check of two-pair swaps then caps the confidences.

use crate::matching::data::side::{Side, Split, Two};
use crate::matching::data::twins::{PerSet, SetId, Sides};
use crate::matching::fit::Fitted;
use crate::matching::fit::candidates::{Candidates, EdgeId};
use crate::matching::result::SURE;
use crate::model::IdVec;

/// An explanation names a correction if it lowers a confidence by at least this much.
pub(crate) const MIN_EFFECT: f64 = 0.1;

/// One name, given by its set of twins and its index in that set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub(crate) set: SetId,
    pub(crate) place: usize,
}

/// A chosen pair, before its names are looked up.
pub(crate) struct Link {
    pub(crate) ends: Two<Name>,
    pub(crate) confidence: f64,
    pub(crate) split: Split,
    /// For each end, the next likeliest name to take its place.
    pub(crate) runners_up: Two<Option<Name>>,
    pub(crate) is_alias: bool,
    /// The rule that lowered the confidence after the pair was chosen, if one did.
    pub(crate) doubt: Option<Doubt>,
}

/// A control that explains a pair's evidence about as well as the pair does.
#[derive(Clone)]
pub(crate) enum Doubt {
    /// The names keep runs, which coincide as well when the keys are slid.
    Runs,
    /// The names have these team-mates, from whom they differ only as lost rows would make them.
    Mates(Two<SetId>),
    /// The names meet about as often when one log is slid in time, as this clause says.
    Habit(String),
}

impl Link {
    /// Lowers the confidence to `cap`, and records the `doubt` if it is a reason for the result.
    pub(crate) fn lower(&mut self, cap: f64, doubt: Doubt) {
        if cap < SURE && cap < self.confidence + MIN_EFFECT {
            self.doubt = Some(doubt);
        }
        self.confidence = self.confidence.min(cap);
    }

    pub(crate) fn sets(&self) -> Two<SetId> {
        Two::from_fn(|side| self.ends[side].set)
    }
}

/// Pairs the names of an exact case, in which each set has a counterpart of the same size on the
/// other side. Between two sets of k names, each pair has the confidence 1/k.
pub(crate) fn by_logic(sides: &Sides<'_>) -> Vec<Link> {
    let mut links = Vec::new();
    let sets = sides[Side::Left].names.ids();
    let counterparts = sets.filter_map(|left| Some((left, sides.counterpart(Side::Left, left)?)));
    for (left, right) in counterparts {
        let sets = Two { left, right };
        let size = sides[Side::Left].names[left].len();
        links.extend((0..size).map(|place| {
            let ends = Two::from_fn(|side| Name {
                set: sets[side],
                place,
            });
            Link {
                ends,
                confidence: 1.0 / size as f64,
                split: sides.split(sets, sides[Side::Left].reading_count(left)),
                runners_up: Two::from_fn(|side| twin(sides, side, ends[side])),
                is_alias: false,
                doubt: None,
            }
        }));
    }
    links
}

/// Takes the edges in order of falling probability, and makes links of each for as long as both of
/// its sets have a free name.
pub(crate) fn greedily(
    sides: &Sides<'_>,
    candidates: &Candidates,
    probabilities: &IdVec<EdgeId, f64>,
) -> Vec<Link> {
    let mut order: Vec<EdgeId> = probabilities.ids().collect();
    order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    let mut taken: PerSet<usize> = sides.filled(0);
    let mut chosen = Vec::new();
    for edge in order {
        let sets = candidates.edges[edge].ends;
        let free = |side: Side| sides[side].names[sets[side]].len() - taken[side][sets[side]];
        for _ in 0..free(Side::Left).min(free(Side::Right)) {
            let next = |side: Side| Name {
                set: sets[side],
                place: taken[side][sets[side]],
            };
            chosen.push((edge, Two::from_fn(next)));
            for side in Side::BOTH {
                taken[side][sets[side]] += 1;
            }
        }
    }
    let link = |(edge, ends): (EdgeId, Two<Name>)| {
        let sizes = Two::from_fn(|side| sides[side].name_count(ends[side].set));
        Link {
            ends,
            confidence: probabilities[edge].min(1.0 / sizes.left.max(sizes.right)),
            split: candidates.split(edge),
            runners_up: Two::from_fn(|side| {
                twin(sides, side, ends[side])
                    .or_else(|| rival(candidates, probabilities, side, edge))
            }),
            is_alias: false,
            doubt: None,
        }
    };
    chosen.into_iter().map(link).collect()
}

/// Caps the confidence of each link at its probability against swapping partners with another link.
///
/// Two links and the two edges that would swap their partners form a cycle of length four. Belief
/// propagation counts the evidence on such a cycle repeatedly, which makes a near tie look sure.
pub(crate) fn cap_swaps(fitted: &Fitted, links: &mut [Link]) {
    let edge = |link: &Link| fitted.candidates.between(link.sets());
    let mut held = IdVec::filled(fitted.candidates.of.right.len(), None);
    for link in links.iter().rev() {
        held[link.ends.right.set] = edge(link);
    }
    for link in links {
        let cap = edge(link).map_or(1.0, |edge| against_swaps(fitted, edge, &held));
        link.confidence = link.confidence.min(cap);
    }
}

/// Returns 1 / (1 + Σ odds of each swap) for `edge`. `held` has the first chosen edge of each right
/// set.
fn against_swaps(fitted: &Fitted, edge: EdgeId, held: &IdVec<SetId, Option<EdgeId>>) -> f64 {
    let candidates = &fitted.candidates;
    let edges = &candidates.edges;
    let weight = |edge: EdgeId| fitted.beliefs.weights[edges[edge].split];
    let Two { left, right } = edges[edge].ends;
    let odds_of_swap = |&instead: &EdgeId| {
        let other = held[edges[instead].ends.right]?;
        let left_of_other = edges[other].ends.left;
        (instead != edge && left_of_other != left).then_some(())?;
        let in_return = candidates.between(Two::facing(Side::Left, left_of_other, right))?;
        Some((weight(instead) + weight(in_return) - weight(edge) - weight(other)).exp())
    };
    let swaps = candidates.of.left[left].iter().filter_map(odds_of_swap);
    1.0 / (1.0 + swaps.sum::<f64>())
}

/// Returns another name of the same set, if it has one.
fn twin(sides: &Sides<'_>, side: Side, name: Name) -> Option<Name> {
    let size = sides[side].names[name.set].len();
    (size > 1).then(|| Name {
        place: (name.place + 1) % size,
        ..name
    })
}

/// Returns the likeliest name to replace the end of `edge` on `side`.
fn rival(
    candidates: &Candidates,
    probabilities: &IdVec<EdgeId, f64>,
    side: Side,
    edge: EdgeId,
) -> Option<Name> {
    let edges = &candidates.edges;
    let far = side.other();
    let others = candidates.of[far][edges[edge].ends[far]]
        .iter()
        .filter(|&&other| other != edge);
    let best = others.max_by(|&&a, &&b| probabilities[a].total_cmp(&probabilities[b]))?;
    Some(Name {
        set: edges[*best].ends[side],
        place: 0,
    })
}
