//! Turns the weight of each edge into its marginal probability, given that no name is in two pairs.
//! The method is loopy belief propagation (the sum-product algorithm) over bipartite matchings.
//!
//! With w for the weight of an edge, name i sends each candidate j the message
//!
//! ```text
//! m(i → j) = -ln(1 + Σ exp(w(i, k) + m(k → i)))    over its other candidates k
//! ```
//!
//! where the 1 stands for being lone. The *total* of i is ln(1 + Σ ...) over all its candidates,
//! and p(i, j) = exp(w(i, j) + m(j → i) - total(i)). This is exact on a tree, and approximate on a
//! graph with cycles. All values are logarithms, since a weight can be in the thousands.
//!
//! # References
//!
//! - Williams and Lau, [Approximate evaluation of marginal association probabilities with belief
//!   propagation](https://arxiv.org/abs/1209.6299), 2014, use this method for data association.

use rayon::prelude::*;

use super::candidates::{Candidates, EdgeId, SplitId};
use crate::deadline::{Deadline, Stopped};
use crate::matching::data::side::{Side, Two};
use crate::matching::data::twins::{PerSet, SetId};
use crate::model::IdVec;

/// A sum leaves out a term whose logarithm is this far below that of its largest term. Such a term
/// is less than 1.6e-8 of the largest.
const NEGLIGIBLE: f64 = 18.0;
/// The messages have converged once no total changes by this much.
const TOLERANCE: f64 = 1e-3;
/// One job for a thread updates this many sets.
const BLOCK: usize = 1024;

/// An edge, as seen from one of its ends.
struct Port {
    split: SplitId,
    /// The index of the same edge among the other side's ports.
    mirror: u32,
    /// The number of names in the set at the far end.
    far_names: f64,
}

/// The ports of one side, in the order of its sets.
struct Ports {
    all: Vec<Port>,
    /// The index of each set's first port, followed by the number of all ports.
    starts: Vec<usize>,
}

/// The graph of the candidates, which stays fixed while the weights change.
pub(crate) struct Network(Two<Ports>);

/// The state of belief propagation, which each E step takes over from the one before.
#[derive(Clone)]
pub(crate) struct Beliefs {
    pub(crate) weights: IdVec<SplitId, f64>,
    /// The message that each side sends through each of its ports.
    messages: Two<Vec<f64>>,
    /// The total of each set. A name of the set is lone with the probability exp(-total).
    pub(crate) totals: PerSet<f64>,
}

impl Network {
    /// Builds the graph. `size` returns the number of names in a set.
    pub(crate) fn new(candidates: &Candidates, size: impl Fn(Side, SetId) -> f64) -> Self {
        let places = Two::from_fn(|side| {
            let mut places: IdVec<EdgeId, u32> = IdVec::filled(candidates.edges.len(), 0);
            for ((_, edge), place) in candidates.of[side].pairs().zip(0..) {
                places[edge] = place;
            }
            places
        });
        Self(Two::from_fn(|side| {
            let edges = &candidates.of[side];
            let far = side.other();
            let port = |(_, edge): (SetId, EdgeId)| Port {
                split: candidates.edges[edge].split,
                mirror: places[far][edge],
                far_names: size(far, candidates.edges[edge].ends[far]),
            };
            let mut starts = vec![0];
            for own in edges.iter() {
                starts.push(starts[starts.len() - 1] + own.len());
            }
            Ports {
                all: edges.pairs().map(port).collect(),
                starts,
            }
        }))
    }

    /// Returns beliefs in which every message is zero. The caller must set their weights.
    pub(crate) fn start(&self) -> Beliefs {
        Beliefs {
            weights: IdVec::default(),
            messages: Two::from_fn(|side| vec![0.0; self.0[side].all.len()]),
            totals: Two::from_fn(|side| IdVec::filled(self.0[side].starts.len() - 1, 0.0)),
        }
    }

    /// Passes messages under the weights of `beliefs`, until they converge or for at most `rounds`.
    ///
    /// # Errors
    ///
    /// Fails if the `deadline` passes.
    pub(crate) fn propagate(
        &self,
        beliefs: &mut Beliefs,
        rounds: usize,
        deadline: Deadline<'_>,
    ) -> Result<(), Stopped> {
        let Beliefs {
            weights,
            messages: Two { left, right },
            totals,
        } = beliefs;
        self.0.left.send(weights, right, left, &mut totals.left);
        for _ in 0..rounds {
            deadline.check()?;
            self.0.right.send(weights, left, right, &mut totals.right);
            if self.0.left.send(weights, right, left, &mut totals.left) < TOLERANCE {
                break;
            }
        }
        Ok(())
    }

    /// Returns, for each edge, the probability that a given name at one end and a given name at the
    /// other are a pair.
    pub(crate) fn probabilities(
        &self,
        beliefs: &Beliefs,
        candidates: &Candidates,
    ) -> IdVec<EdgeId, f64> {
        // The edges are sorted by their left ends, as the left ports are.
        let edges = candidates.edges.par_iter().zip(&self.0.left.all);
        let all = edges.map(|(edge, port)| {
            let score = beliefs.weights[port.split] + beliefs.messages.right[port.mirror as usize];
            (score - beliefs.totals.left[edge.ends.left]).exp().min(1.0)
        });
        Vec::from_par_iter(all).into_iter().collect()
    }
}

impl Ports {
    /// Updates the `outgoing` messages from the `incoming`. Returns the largest change in a total.
    fn send(
        &self,
        weights: &IdVec<SplitId, f64>,
        incoming: &[f64],
        mut outgoing: &mut [f64],
        totals: &mut [f64],
    ) -> f64 {
        let mut blocks = Vec::new();
        for (totals, first) in totals.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
            let starts = &self.starts[first..=first + totals.len()];
            let messages = outgoing.split_off_mut(..starts[totals.len()] - starts[0]);
            if let Some(messages) = messages {
                blocks.push((starts, messages, totals));
            }
        }
        let changes = blocks.into_par_iter().map(|(starts, messages, totals)| {
            let mut change: f64 = 0.0;
            for (range, total) in starts.windows(2).zip(totals) {
                let ports = &self.all[range[0]..range[1]];
                let scores = &mut messages[range[0] - starts[0]..][..ports.len()];
                for (score, port) in scores.iter_mut().zip(ports) {
                    *score = weights[port.split] + incoming[port.mirror as usize];
                }
                let before = std::mem::replace(total, scores_to_messages(scores, ports));
                change = change.max((*total - before).abs());
            }
            change
        });
        changes.reduce(|| 0.0, f64::max)
    }
}

/// Replaces the score w + m of each port of one set by the message to send through it, which is
/// minus the log-sum of all the other scores. Returns the total of the set.
#[inline]
fn scores_to_messages(scores: &mut [f64], ports: &[Port]) -> f64 {
    let Some(best) = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])) else {
        return 0.0;
    };
    // The best score is added last, since subtracting it from the sum would cancel the other terms.
    let terms = scores.iter().zip(ports).enumerate();
    let others =
        terms.map(|(index, (&score, port))| (score, port.far_names - f64::from(index == best)));
    let lone = (0.0, 1.0);
    let rest = log_sum_exp(others.filter(|&(_, times)| times > 0.0).chain([lone]));
    let total = rest.max(scores[best]) + (-(rest - scores[best]).abs()).exp().ln_1p();
    for score in scores.iter_mut() {
        let share = *score - total;
        *score = if share < -NEGLIGIBLE / 2.0 {
            -total
        } else {
            -total - (-share.exp()).ln_1p()
        };
    }
    scores[best] = -rest;
    total
}

/// Returns ln Σ times · exp(x) over the `terms` (x, times), without overflow.
#[inline]
pub(crate) fn log_sum_exp(terms: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let top = terms
        .clone()
        .fold(f64::NEG_INFINITY, |top, (x, _)| top.max(x));
    let kept = terms.filter(|&(x, _)| x > top - NEGLIGIBLE);
    let sum: f64 = kept.map(|(x, times)| times * (x - top).exp()).sum();
    top + sum.ln()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::fit::candidates::Edge;
    use crate::matching::fit::polya::tests::assert_close;
    use crate::model::Id;
    use crate::rng::Rng;

    /// A sorted list of edges, each as (left, right, weight).
    type Graph = [(usize, usize, f64)];

    fn propagated(graph: &Graph, size: impl Fn(Side, SetId) -> f64) -> Vec<f64> {
        let edges = graph
            .iter()
            .enumerate()
            .map(|(index, &(left, right, _))| Edge {
                ends: Two {
                    left: SetId::new(left),
                    right: SetId::new(right),
                },
                split: SplitId::new(index),
            });
        let candidates =
            Candidates::new(edges.collect(), IdVec::default(), Two { left: 9, right: 9 });
        let network = Network::new(&candidates, size);
        let mut beliefs = network.start();
        beliefs.weights = graph.iter().map(|edge| edge.2).collect();
        network
            .propagate(&mut beliefs, 100, Deadline::default())
            .unwrap();
        network.probabilities(&beliefs, &candidates).to_vec()
    }

    /// Returns the exact probability of each edge, by summing over every matching.
    fn enumerated(graph: &Graph) -> Vec<f64> {
        let mut with = vec![0.0; graph.len()];
        let mut all = 0.0;
        for set in 0..1_u32 << graph.len() {
            let chosen = Vec::from_iter((0..graph.len()).filter(|edge| set >> edge & 1 == 1));
            let touch = |a: usize, b: usize| {
                a < b && (graph[a].0 == graph[b].0 || graph[a].1 == graph[b].1)
            };
            if !chosen.iter().any(|&a| chosen.iter().any(|&b| touch(a, b))) {
                let odds = chosen.iter().map(|&edge| graph[edge].2).sum::<f64>().exp();
                all += odds;
                chosen.iter().for_each(|&edge| with[edge] += odds);
            }
        }
        with.iter().map(|odds| odds / all).collect()
    }

    fn compare(shape: &[(usize, usize)], spread: f64, slack: f64) {
        let mut rng = Rng::new(1);
        for _ in 0..50 {
            let mut weight = || spread * (rng.below(1000) as f64 / 500.0 - 1.0);
            let graph = Vec::from_iter(shape.iter().map(|&(left, right)| (left, right, weight())));
            let found = propagated(&graph, |_, _| 1.0);
            for (found, exact) in found.into_iter().zip(enumerated(&graph)) {
                assert_close(found, exact, slack);
            }
        }
    }

    #[test]
    fn belief_propagation_is_exact_on_a_tree() {
        let tree = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 3)];
        let tree = [&tree[..], &[(2, 2), (3, 2), (3, 4), (4, 4)]].concat();
        compare(&tree, 4.0, 1e-3);
        compare(&tree, 100.0, 1e-3);
    }

    #[test]
    fn belief_propagation_is_close_on_cycles_of_moderate_weights() {
        let complete = Vec::from_iter((0..12).map(|edge| (edge / 4, edge % 4)));
        compare(&complete, 1.5, 0.05);
    }

    #[test]
    fn a_set_of_twins_counts_as_its_names() {
        let as_set = propagated(&[(0, 0, 2.0), (0, 1, 1.0)], |side, set| {
            match (side, set.index()) {
                (Side::Right, 0) => 3.0,
                _ => 1.0,
            }
        });
        let as_names = enumerated(&[(0, 0, 2.0), (0, 1, 2.0), (0, 2, 2.0), (0, 3, 1.0)]);
        assert_close(as_set[0], as_names[0], 1e-9);
        assert_close(as_set[1], as_names[3], 1e-9);
    }

    #[test]
    fn a_log_sum_does_not_overflow() {
        let sum = log_sum_exp([(5000.0, 2.0), (5000.0 + 3_f64.ln(), 1.0), (0.0, 1.0)].into_iter());
        assert_close(sum, 5000.0 + 5_f64.ln(), 1e-9);
    }
}
