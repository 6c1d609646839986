//! Fits the [`model`] to the readings by expectation-maximisation (EM), from several starts.
//!
//! The E step turns the weights of the candidate pairs into probabilities by belief propagation,
//! and holds the known pairs at 1. The M step fits the populations and the miss rates to those
//! probabilities. The start with the highest Bethe likelihood wins. Its parameters choose the
//! candidates again, and EM runs once more on those.

pub(super) mod belief_propagation;
pub(super) mod candidates;
pub(super) mod model;
pub(super) mod polya;
pub(super) mod shortlist;

use super::data::side::{Side, Split, Two};
use super::data::twins::{PerSet, Sides};
use crate::deadline::{Deadline, Stopped};
use crate::model::IdVec;
use belief_propagation::{Beliefs, Network};
use candidates::{Candidates, Edge, EdgeId, Overlap, SplitId};
use model::{Intensities, Parameters, Population};
use polya::Sample;

/// The values of [`Parameters::shares`] that EM starts from: both sides miss a few rows, or one
/// side misses half. From the first start alone, a table that lost most of its rows would seem to
/// have no pairs.
const STARTS: [[f64; 3]; 3] = [[8.0, 1.0, 1.0], [2.0, 0.02, 2.0], [2.0, 2.0, 0.02]];
/// EM ends after this many steps, even if it has not converged.
const MAX_STEPS: usize = 20;
/// EM ends after this many steps in a rough match.
const ROUGH_STEPS: usize = 8;
/// EM has converged once a step changes the log-likelihood by less than this, plus
/// [`TOLERANCE_PER_NAME`] for each left name.
const TOLERANCE: f64 = 0.02;
const TOLERANCE_PER_NAME: f64 = 1e-4;
/// Each E step passes at most this many rounds of messages. A few are enough, since it continues
/// from the messages of the step before.
const ROUNDS: usize = 4;
/// The final probabilities come from at most this many rounds of messages.
const LAST_ROUNDS: usize = 30;
/// An edge above this probability in the first fit stays a candidate in the second.
const MIN_KEPT: f64 = 0.01;
/// An edge at or below this probability is left out of the likelihood and the M step.
const NEGLIGIBLE: f64 = 1e-8;

/// The fitted model, and the probabilities that it gives.
pub(super) struct Fitted {
    pub(super) intensities: Intensities,
    pub(super) candidates: Candidates,
    pub(super) beliefs: Beliefs,
    /// The probability of each edge if different things appear independently of each other.
    pub(super) uncorrected: IdVec<EdgeId, f64>,
}

/// Chooses the candidate pairs and fits the model. `progress` is called with the share of the work
/// that is done.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn fit(
    sides: &Sides<'_>,
    deadline: Deadline<'_>,
    progress: impl Fn(f64),
) -> Result<Fitted, Stopped> {
    // The stages are a scan for candidates, a fit from each start, a second scan, a last fit, and
    // the caller's correction for company.
    let mut stages = (1..).map(|done: u32| f64::from(done) / (STARTS.len() + 4) as f64);
    let mut stage_done = || stages.next().map(&progress);
    let starts = STARTS.map(|shares| start(sides, shares));

    // The first scan has only starting values. The second has fitted parameters, and knows which
    // names already have a likely partner.
    let first = Problem::new(sides, starts[0], &sides.filled(0.0), Vec::new(), deadline)?;
    stage_done();
    let mut best = first.run_em(starts[0])?;
    if sides.is_rough {
        return first.finish(best);
    }
    for &start in &starts[1..] {
        stage_done();
        let other = first.run_em(start)?;
        if other.likelihood > best.likelihood {
            best = other;
        }
    }
    let kept = first.kept_edges(&best.beliefs);
    let parameters = best.parameters;
    let prices = std::mem::take(&mut best.beliefs.totals);
    drop((first, best));
    stage_done();
    let problem = Problem::new(sides, parameters, &prices, kept, deadline)?;
    stage_done();
    let attempt = problem.run_em(parameters)?;
    stage_done();
    problem.finish(attempt)
}

/// Returns starting parameters, in which half of the smaller side's names are paired and the
/// frequencies are uniformly distributed.
fn start(sides: &Sides<'_>, shares: [f64; 3]) -> Parameters {
    let names = Two::from_fn(|side| sides[side].names.total() as f64 + 1.0);
    let pairs = names.left.min(names.right) / 2.0;
    let population = |size: f64| Population {
        size,
        frequency: [1.0, 1.0],
    };
    Parameters {
        readings: sides.readings(),
        pairs: population(pairs),
        lone: Two::from_fn(|side| population(names[side] - pairs)),
        shares,
    }
}

/// One choice of candidates, with everything that stays fixed while EM runs on them.
struct Problem<'a> {
    sides: &'a Sides<'a>,
    candidates: Candidates,
    network: Network,
    deadline: Deadline<'a>,
}

/// The result of EM from one start.
struct Attempt {
    parameters: Parameters,
    beliefs: Beliefs,
    likelihood: f64,
}

impl<'a> Problem<'a> {
    fn new(
        sides: &'a Sides<'a>,
        parameters: Parameters,
        prices: &PerSet<f64>,
        kept: Vec<Overlap>,
        deadline: Deadline<'a>,
    ) -> Result<Self, Stopped> {
        let candidates =
            Candidates::find(sides, &Intensities::new(parameters), prices, kept, deadline)?;
        let network = Network::new(&candidates, |side, set| sides[side].name_count(set));
        Ok(Self {
            sides,
            candidates,
            network,
            deadline,
        })
    }

    /// Returns the edges that are likely enough to stay candidates in the second scan.
    fn kept_edges(&self, beliefs: &Beliefs) -> Vec<Overlap> {
        let candidates = &self.candidates;
        let probabilities = self.network.probabilities(beliefs, candidates);
        let overlap =
            |(edge, _): (&Edge, f64)| (edge.ends, candidates.splits[edge.split].both as u32);
        let edges = self.non_negligible(&probabilities);
        edges.filter(|&(_, p)| p > MIN_KEPT).map(overlap).collect()
    }

    fn has_converged(&self, change: f64) -> bool {
        change.abs() < TOLERANCE + TOLERANCE_PER_NAME * self.sides[Side::Left].names.total() as f64
    }

    fn run_em(&self, mut parameters: Parameters) -> Result<Attempt, Stopped> {
        let mut beliefs = self.network.start();
        let mut likelihood = f64::NEG_INFINITY;
        let steps = if self.sides.is_rough {
            ROUGH_STEPS
        } else {
            MAX_STEPS
        };
        for _ in 0..steps {
            let intensities = Intensities::new(parameters);
            let weight = |split| intensities.weight(split);
            let probabilities = self.e_step(weight, &mut beliefs, ROUNDS)?;
            let p_lone = self.p_lone(&probabilities);
            let before = likelihood;
            likelihood = self.bethe_likelihood(&intensities, &beliefs, &probabilities, &p_lone);
            parameters = self.m_step(parameters, &probabilities, &p_lone);
            if self.has_converged(likelihood - before) {
                break;
            }
        }
        Ok(Attempt {
            parameters,
            beliefs,
            likelihood,
        })
    }

    /// Runs a last, longer E step under the parameters of `attempt`.
    fn finish(self, attempt: Attempt) -> Result<Fitted, Stopped> {
        let intensities = Intensities::new(attempt.parameters);
        let mut beliefs = attempt.beliefs;
        let capped = |split| intensities.weight(split).min(intensities.cap(split));
        let uncorrected = self.e_step(capped, &mut beliefs, LAST_ROUNDS)?;
        Ok(Fitted {
            intensities,
            candidates: self.candidates,
            beliefs,
            uncorrected,
        })
    }

    /// Returns the probability of each edge. A known pair gets 1, whatever its weight.
    fn e_step(
        &self,
        weight: impl Fn(Split) -> f64,
        beliefs: &mut Beliefs,
        rounds: usize,
    ) -> Result<IdVec<EdgeId, f64>, Stopped> {
        beliefs.weights = self.candidates.splits.iter().copied().map(weight).collect();
        self.network.propagate(beliefs, rounds, self.deadline)?;
        let mut probabilities = self.network.probabilities(beliefs, &self.candidates);
        let known = self.sides.known.iter();
        for edge in known.filter_map(|&(ends, _)| self.candidates.between(ends)) {
            probabilities[edge] = 1.0;
        }
        Ok(probabilities)
    }

    /// Returns the edges above [`NEGLIGIBLE`], each with its probability.
    fn non_negligible(&self, probabilities: &[f64]) -> impl Iterator<Item = (&Edge, f64)> {
        let edges = self.candidates.edges.iter();
        (edges.zip(probabilities.iter().copied())).filter(|&(_, p)| p > NEGLIGIBLE)
    }

    /// Returns, for a name of each set, the probability that it is lone.
    fn p_lone(&self, probabilities: &IdVec<EdgeId, f64>) -> PerSet<f64> {
        let ends = self.candidates.edges.iter().map(|edge| edge.ends);
        self.sides.p_lone(ends.zip(probabilities.iter().copied()))
    }

    /// Fits the parameters to the probabilities. Each population gets one more member than it seems
    /// to have, as in Laplace's rule of succession, so that none dies out.
    fn m_step(
        &self,
        old: Parameters,
        probabilities: &IdVec<EdgeId, f64>,
        p_lone: &PerSet<f64>,
    ) -> Parameters {
        let sides = self.sides;
        let candidates = &self.candidates;
        let mut pairs_with: IdVec<SplitId, f64> = IdVec::filled(candidates.splits.len(), 0.0);
        for (edge, p) in self.non_negligible(probabilities) {
            pairs_with[edge.split] += sides.couple_count(edge.ends) * p;
        }
        let (mut shares, mut frequencies) = (Sample::new(), Sample::new());
        for (&split, &pairs) in candidates.splits.iter().zip(pairs_with.iter()) {
            shares.add(split.counts(), pairs);
            frequencies.add(old.in_and_out(split.either()), pairs);
        }
        let lone = |side: Side| {
            let mut frequencies = Sample::new();
            let mut size = 1.0;
            for (set, p_lone) in p_lone[side].entries() {
                let names = sides[side].name_count(set) * p_lone;
                frequencies.add(old.in_and_out(sides[side].reading_count(set)), names);
                size += names;
            }
            Population {
                size,
                frequency: frequencies.fit(old.lone[side].frequency),
            }
        };
        Parameters {
            readings: old.readings,
            pairs: Population {
                size: 1.0 + pairs_with.iter().sum::<f64>(),
                frequency: frequencies.fit(old.pairs.frequency),
            },
            lone: Two::from_fn(lone),
            shares: shares.fit(old.shares),
        }
    }

    /// Returns the Bethe approximation of the log-likelihood. With p and w for the probability and
    /// the weight of an edge, and q for the probability that a name is lone, it is
    ///
    /// ```text
    /// Σ edges (p w - p ln p + (1 - p) ln(1 - p)) + Σ names (ln lone - q ln q) - Σ populations size
    /// ```
    fn bethe_likelihood(
        &self,
        intensities: &Intensities,
        beliefs: &Beliefs,
        probabilities: &IdVec<EdgeId, f64>,
        p_lone: &PerSet<f64>,
    ) -> f64 {
        let sides = self.sides;
        let Parameters { pairs, lone, .. } = intensities.parameters;
        let x_ln_x = |x: f64| if x > 0.0 { x * x.ln() } else { 0.0 };
        let mut sum = -pairs.size - lone.left.size - lone.right.size;
        for (edge, p) in self.non_negligible(probabilities) {
            sum += sides.couple_count(edge.ends)
                * (p * beliefs.weights[edge.split] - x_ln_x(p) + x_ln_x(1.0 - p));
        }
        for side in Side::BOTH {
            for (set, &q) in p_lone[side].entries() {
                sum += sides[side].name_count(set)
                    * (intensities.ln_lone(side, sides[side].reading_count(set)) - x_ln_x(q));
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::fit::polya::tests::assert_close;
    use crate::model::Readings;

    /// Two names are a pair or both alone, so the likelihood has two terms.
    #[test]
    fn the_bethe_likelihood_of_one_edge_is_exact() {
        let left = [("1", "a"), ("2", "a"), ("3", "a")];
        let case = Readings::from_rows(left, [("1", "x"), ("2", "x")]).unwrap();
        let sides = Sides::of(&case, &[]);
        let parameters = start(&sides, STARTS[0]);
        let (prices, deadline) = (sides.filled(0.0), Deadline::default());
        let problem = Problem::new(&sides, parameters, &prices, Vec::new(), deadline).unwrap();
        let beliefs = problem.run_em(parameters).unwrap().beliefs;
        let intensities = Intensities::new(parameters);
        let odds = beliefs.weights[problem.candidates.edges.iter().next().unwrap().split].exp();
        let p = odds / (1.0 + odds);
        let (paired, lone) = (IdVec::filled(1, p), sides.filled(1.0 - p));
        let found = problem.bethe_likelihood(&intensities, &beliefs, &paired, &lone);
        // The starting sizes add up to 3: one pair, and one lone name on each side.
        let both_alone =
            intensities.ln_lone(Side::Left, 3) + intensities.ln_lone(Side::Right, 2) - 3.0;
        assert_close(found, both_alone + odds.ln_1p(), 1e-9);
    }
}
