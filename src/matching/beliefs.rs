//! Belief propagation over matchings: from the weight of each pair to its probability, given that
//! no name is in two pairs.
//!
//! Each name tells each candidate how free it is: one over the odds of all its other options, being
//! alone among them. All of that is in logarithms, since a weight can be in the thousands.

use rayon::prelude::*;

use super::candidates::{Candidates, EdgeId, Prices, SplitId};
use super::model::Scale;
use super::twins::{Sides, TwinsId};
use crate::model::IdVec;

/// A term this far below the largest of a sum is left out of it.
const NEGLIGIBLE: f64 = 18.0;
/// How many sets make one job for a thread.
const BLOCK: usize = 1024;

/// One side's view of the edges, in the order of its own sets.
struct View {
    /// For each edge: its split, its place in the other view, and the twins at its other end.
    edges: Vec<(SplitId, u32, f64)>,
    /// Where the edges of each set start, and at the end their number.
    starts: Vec<usize>,
}

/// The shape of the problem, which stays as the weights change.
pub(super) struct Network([View; 2]);

#[derive(Clone)]
pub(super) struct Beliefs {
    pub(super) weights: IdVec<SplitId, f64>,
    /// What each side tells the other along each edge, in the order of its view.
    told: [Vec<f64>; 2],
    /// The odds of all options of a name together. One over that is its chance of being alone.
    pub(super) totals: Prices,
}

impl Network {
    pub(super) fn new(sides: &Sides<'_>, candidates: &Candidates) -> Self {
        let places = candidates.of.each_ref().map(|of| {
            let mut places: IdVec<EdgeId, u32> = IdVec::filled(candidates.edges.len(), 0);
            of.pairs()
                .zip(0..)
                .for_each(|((_, edge), place)| places[edge] = place);
            places
        });
        Self([0, 1].map(|side| {
            let (of, other) = (&candidates.of[side], 1 - side);
            let view = |(_, id): (TwinsId, EdgeId)| {
                let edge = candidates.edges[id];
                (
                    edge.split,
                    places[other][id],
                    sides[other].size(edge.ends[other]),
                )
            };
            let mut starts = vec![0];
            of.iter()
                .for_each(|edges| starts.push(starts[starts.len() - 1] + edges.len()));
            View {
                edges: of.pairs().map(view).collect(),
                starts,
            }
        }))
    }

    pub(super) fn start(&self) -> Beliefs {
        Beliefs {
            weights: IdVec::default(),
            told: self.0.each_ref().map(|view| vec![0.0; view.edges.len()]),
            totals: self
                .0
                .each_ref()
                .map(|view| IdVec::filled(view.starts.len() - 1, 0.0)),
        }
    }

    /// Passes messages under the weights of `scale`, until they settle or `rounds` are over.
    pub(super) fn propagate(
        &self,
        beliefs: &mut Beliefs,
        candidates: &Candidates,
        scale: &Scale,
        rounds: usize,
    ) {
        beliefs.weights = candidates
            .splits
            .iter()
            .map(|&split| scale.weight(split))
            .collect();
        let Beliefs {
            weights,
            told: [of_0, of_1],
            totals,
        } = beliefs;
        self.0[0].speak(weights, of_1, of_0, &mut totals[0]);
        for _ in 0..rounds {
            self.0[1].speak(weights, of_0, of_1, &mut totals[1]);
            if self.0[0].speak(weights, of_1, of_0, &mut totals[0]) < 1e-3 {
                break;
            }
        }
    }

    /// For each edge, the probability that one given name at each end make a pair.
    pub(super) fn probabilities(
        &self,
        beliefs: &Beliefs,
        candidates: &Candidates,
    ) -> IdVec<EdgeId, f64> {
        // The edges are sorted by side 0, so its view has them in their own order.
        let edges = candidates.edges.par_iter().zip(&self.0[0].edges);
        let all: Vec<f64> = edges
            .map(|(edge, &(split, place, _))| {
                (beliefs.weights[split] + beliefs.told[1][place as usize]
                    - beliefs.totals[0][edge.ends[0]])
                    .exp()
                    .min(1.0)
            })
            .collect();
        all.into_iter().collect()
    }
}

impl View {
    /// Updates what this side tells, from what it `heard`. Returns the largest change in a total.
    fn speak(
        &self,
        weights: &IdVec<SplitId, f64>,
        heard: &[f64],
        mut told: &mut [f64],
        totals: &mut [f64],
    ) -> f64 {
        let mut blocks = Vec::new();
        for (totals, first) in totals.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
            let starts = &self.starts[first..=first + totals.len()];
            blocks.extend(
                told.split_off_mut(..starts[totals.len()] - starts[0])
                    .map(|told| (starts, told, totals)),
            );
        }
        let changes = blocks.into_par_iter().map(|(starts, told, totals)| {
            let mut change: f64 = 0.0;
            for (range, total) in starts.windows(2).zip(totals) {
                let (edges, told) = (
                    &self.edges[range[0]..range[1]],
                    &mut told[range[0] - starts[0]..range[1] - starts[0]],
                );
                for (score, &(split, place, _)) in told.iter_mut().zip(edges) {
                    *score = weights[split] + heard[place as usize];
                }
                let before = std::mem::replace(total, answer(told, |index| edges[index].2));
                change = change.max((*total - before).abs());
            }
            change
        });
        changes.reduce(|| 0.0, f64::max)
    }
}

/// Turns the `scores` of one name's candidates into what it tells each. Returns its total.
#[inline]
fn answer(scores: &mut [f64], twins: impl Fn(usize) -> f64) -> f64 {
    let Some(best) = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])) else {
        return 0.0;
    };
    // The best is left out and added afterwards, since taking it off a sum would lose the rest.
    let others = || {
        scores
            .iter()
            .enumerate()
            .map(|(index, &score)| (score, twins(index) - f64::from(index == best)))
            .filter(|&(_, many)| many > 0.0)
    };
    let top = others().fold(0.0, |top: f64, (score, _)| top.max(score));
    let terms = others()
        .chain([(0.0, 1.0)])
        .filter(|&(score, _)| score > top - NEGLIGIBLE);
    let rest = top
        + terms
            .map(|(score, many)| many * (score - top).exp())
            .sum::<f64>()
            .ln();
    let total = rest.max(scores[best]) + (-(rest - scores[best]).abs()).exp().ln_1p();
    for score in scores.iter_mut() {
        *score = if *score < total - NEGLIGIBLE / 2.0 {
            -total
        } else {
            -total - (-(*score - total).exp()).ln_1p()
        };
    }
    scores[best] = -rest;
    total
}
