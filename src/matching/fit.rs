//! Fitting the model to the readings by expectation and maximisation, from several starts.

use super::beliefs::{Beliefs, Network};
use super::candidates::{Candidates, EdgeId, Meeting, Prices, SplitId};
use super::model::{Model, Population, Scale};
use super::polya::Sample;
use super::twins::Sides;
use crate::model::IdVec;

/// The shares to start from: both sides miss a little, or one side misses half.
const STARTS: [[f64; 3]; 3] = [[8.0, 1.0, 1.0], [2.0, 0.02, 2.0], [2.0, 2.0, 0.02]];
const MAX_STEPS: usize = 20;
/// Rounds of messages in each step, which goes on from those of the step before, and at the end.
const ROUNDS: usize = 4;
const LAST_ROUNDS: usize = 30;

pub(super) struct Fitted {
    pub(super) scale: Scale,
    pub(super) candidates: Candidates,
    pub(super) beliefs: Beliefs,
    pub(super) probabilities: IdVec<EdgeId, f64>,
}

/// Tells `progress` the share of its stages that are done.
pub(super) fn fit(sides: &Sides<'_>, progress: impl Fn(f64)) -> Fitted {
    // Two scans, a fit from each start, one more fit, and the last messages.
    let mut stages = (1..).map(|done: u32| f64::from(done) / (STARTS.len() + 4) as f64);
    let mut stage_done = || stages.next().map(&progress);
    let starts = STARTS.map(|shares| start(sides, shares));
    // The first candidates are chosen blind. The second choice knows the model, and who is taken.
    let (model, prices, likely) = {
        let free: Prices = [0, 1].map(|side| IdVec::filled(sides[side].len(), 0.0));
        let problem = Problem::new(sides, &starts[0], &free, Vec::new());
        stage_done();
        let mut best = problem.improve(starts[0]);
        stage_done();
        for &start in &starts[1..] {
            let other = problem.improve(start);
            stage_done();
            if other.likelihood > best.likelihood {
                best = other;
            }
        }
        let likely = problem.likely(&best.beliefs);
        (best.model, best.beliefs.totals, likely)
    };
    let problem = Problem::new(sides, &model, &prices, likely);
    stage_done();
    let Attempt {
        model, mut beliefs, ..
    } = problem.improve(model);
    stage_done();
    let (
        Problem {
            candidates,
            network,
            ..
        },
        scale,
    ) = (problem, Scale::new(model));
    network.propagate(&mut beliefs, &candidates, &scale, LAST_ROUNDS);
    let probabilities = network.probabilities(&beliefs, &candidates);
    Fitted {
        scale,
        candidates,
        beliefs,
        probabilities,
    }
}

fn start(sides: &Sides<'_>, shares: [f64; 3]) -> Model {
    let names = [0, 1].map(|side| sides[side].names.total() as f64 + 1.0);
    let pairs = names[0].min(names[1]) / 2.0;
    let population = |size: f64| Population {
        size,
        frequency: [1.0, 1.0],
    };
    Model {
        readings: sides.readings(),
        pairs: population(pairs),
        lone: names.map(|names| population(names - pairs)),
        shares,
    }
}

struct Problem<'a> {
    sides: &'a Sides<'a>,
    candidates: Candidates,
    network: Network,
}

struct Attempt {
    model: Model,
    beliefs: Beliefs,
    likelihood: f64,
}

impl<'a> Problem<'a> {
    fn new(sides: &'a Sides<'a>, model: &Model, prices: &Prices, kept: Vec<Meeting>) -> Self {
        let candidates = Candidates::find(sides, &Scale::new(*model), prices, kept);
        Self {
            sides,
            network: Network::new(sides, &candidates),
            candidates,
        }
    }

    /// The candidates that have a fair chance.
    fn likely(&self, beliefs: &Beliefs) -> Vec<Meeting> {
        let Candidates { edges, splits, .. } = &self.candidates;
        let probabilities = self.network.probabilities(beliefs, &self.candidates);
        let likely = edges
            .entries()
            .filter(|&(edge, _)| probabilities[edge] > 0.01);
        likely
            .map(|(_, edge)| (edge.ends, splits[edge.split][0] as u32))
            .collect()
    }

    fn improve(&self, model: Model) -> Attempt {
        let mut attempt = Attempt {
            model,
            beliefs: self.network.start(),
            likelihood: f64::NEG_INFINITY,
        };
        let settled = 0.02 + 1e-4 * self.sides[0].names.total() as f64;
        for _ in 0..MAX_STEPS {
            let scale = Scale::new(attempt.model);
            self.network
                .propagate(&mut attempt.beliefs, &self.candidates, &scale, ROUNDS);
            let before = attempt.likelihood;
            (attempt.model, attempt.likelihood) = self.refit(&scale, &attempt.beliefs);
            if (attempt.likelihood - before).abs() < settled {
                break;
            }
        }
        attempt
    }

    /// The model that suits `beliefs` best, and Bethe's estimate of the likelihood of the old one.
    fn refit(&self, scale: &Scale, beliefs: &Beliefs) -> (Model, f64) {
        let (sides, candidates, old) = (self.sides, &self.candidates, scale.model);
        let x_ln_x = |x: f64| if x > 1e-12 { x * x.ln() } else { 0.0 };
        let mut likelihood = -old.pairs.size - old.lone[0].size - old.lone[1].size;
        let mut pairs_with: IdVec<SplitId, f64> = IdVec::filled(candidates.splits.len(), 0.0);
        let mut paired = [0, 1].map(|side| IdVec::filled(sides[side].len(), 0.0));
        let probabilities = self.network.probabilities(beliefs, candidates);
        for (edge, &p) in candidates
            .edges
            .iter()
            .zip(probabilities.iter())
            .filter(|(_, p)| **p > 1e-8)
        {
            let many = sides[0].size(edge.ends[0]) * sides[1].size(edge.ends[1]);
            likelihood += many * (p * beliefs.weights[edge.split] - x_ln_x(p) + x_ln_x(1.0 - p));
            pairs_with[edge.split] += many * p;
            (0..2).for_each(|side| paired[side][edge.ends[side]] += many * p);
        }

        let mut model = old;
        let (mut shares, mut spans) = (Sample::new(), Sample::new());
        for (&split, &pairs) in candidates.splits.iter().zip(pairs_with.iter()) {
            shares.add(split, pairs);
            spans.add(old.span(split.iter().sum()), pairs);
        }
        model.shares = shares.fit(old.shares);
        model.pairs = Population {
            size: 1.0 + pairs_with.iter().sum::<f64>(),
            frequency: spans.fit(old.pairs.frequency),
        };
        for side in 0..2 {
            let (mut spans, mut size) = (Sample::new(), 1.0);
            for (twins, readings) in sides[side].readings.entries() {
                let many = sides[side].size(twins);
                let alone = (1.0 - paired[side][twins] / many).max(0.0);
                likelihood += many * (scale.lone(side, readings.len()) - x_ln_x(alone));
                spans.add(old.span(readings.len()), many * alone);
                size += many * alone;
            }
            model.lone[side] = Population {
                size,
                frequency: spans.fit(old.lone[side].frequency),
            };
        }
        (model, likelihood)
    }
}
