//! Lowers the probability of each pair by its local false discovery rate, with an empirical null.
//!
//! The model takes different things to appear independently, but colleagues share weekdays and
//! team-mates share matches. Such things are *companions*, and their correlation is *company*. Two
//! lone companions can look like a pair, and so can two names that stay for the same run of keys. The
//! [`control`]s show how often that happens: they are the empirical null.
//!
//! The *size* n of a couple is the number of readings that have either name. If k of those have
//! both, the *company odds* that the two are companions rather than a pair are
//!
//! ```text
//! odds(k, n) = Σⱼ Cⱼ(n) · BetaBinomial(k; n, tⱼ) / (P(n) · BetaBinomial(k; n, shares))
//! ```
//!
//! and the local false discovery rate is odds / (1 + odds). P(n) is the number of pairs of size n.
//! The tⱼ are a grid of *tightness*, which is the expected value of k/n for two companions. Cⱼ(n)
//! is the number of lone couples across the tables, times the rate of companions with that size and
//! tightness in the controls, which [`rates`] fits.
//!
//! The odds depend on how many names are lone, and that depends on the odds, so the two are
//! iterated to a fixed point. False pairs could support each other there, since each one makes lone
//! names seem rarer. So the iteration starts from the lower bounds that the [`Competition`] gives,
//! and where keys are few, an uncertain pair counts for less than its probability: see
//! [`FEW_KEYS`].
//!
//! # References
//!
//! - Efron, Turnbull and Narasimhan, [locfdr
//!   Vignette](https://rdrr.io/cran/locfdr/f/inst/doc/locfdr-example.pdf), 2015.

pub(super) mod control;
pub(super) mod density;
mod rates;
mod runs;
pub(super) mod target_decoy;

use std::collections::BTreeMap;

use super::data::side::{Side, Split, Two};
use super::data::twins::{PerSet, SetId, Sides};
use super::fit::Fitted;
use super::fit::candidates::{Edge, EdgeId, SplitId};
use super::fit::polya::{Sample, ln_truncated};
use crate::deadline::{Deadline, Stopped};
use crate::model::IdVec;
use control::Control;
use density::{BySize, Grid, at_each_tightness, own_share};
use rates::{Companions, MIN_DIVISOR, lone_couples};
use runs::Runs;
use target_decoy::Competition;

/// When lone names are counted, a pair with probability p counts as p¹⁺ᵞ, where γ = (`FEW_KEYS` / K)⁴
/// for K keys. This makes the estimated share of nulls conservative where evidence is scarce.
///
/// Few keys leave many pairs uncertain, and their errors go together, so the plain sum of their
/// probabilities can be far above their true number. The formula is empirical: without this margin,
/// one sure pair in six is wrong among team-mates with 15 or 30 keys. From 100 keys it hardly matters.
const FEW_KEYS: f64 = 45.0;
/// The upper limit on γ, which applies up to 30 keys. With a larger γ, a tiny table would lose even
/// its clear pairs.
const MAX_GAMMA: f64 = 5.0;
/// The prior number of pairs. One half is the Jeffreys prior for a Poisson rate.
const UNSEEN_PAIRS: f64 = 0.5;
/// An edge above this probability is *active*, and takes part in the iteration. The other edges are
/// only divided by the final divisors.
const MIN_ACTIVE: f64 = 1e-3;
/// The iteration ends after this many steps, even if it has not converged.
const MAX_STEPS: usize = 40;
/// The iteration has converged once a step changes the number of pairs by less than this fraction.
const TOLERANCE: f64 = 2e-4;

/// Returns the probability of each edge after the correction for company, as the `controls` within the
/// two tables show it.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn correct(
    sides: &Sides<'_>,
    fitted: &Fitted,
    controls: &Two<Control>,
    competition: &Competition,
    deadline: Deadline<'_>,
) -> Result<IdVec<EdgeId, f64>, Stopped> {
    let controls = [&controls.left, &controls.right];
    Pairs::new(sides, fitted, |_| true).converge(&controls, competition, deadline)
}

/// Returns the probability of each edge if only the slid keys correct it. It is 1 for an edge whose
/// names keep no runs.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn against_slides(
    sides: &Sides<'_>,
    fitted: &Fitted,
    deadline: Deadline<'_>,
) -> Result<IdVec<EdgeId, f64>, Stopped> {
    let Some(runs) = Runs::find(sides) else {
        return Ok(IdVec::filled(fitted.uncorrected.len(), 1.0));
    };
    let pairs = Pairs::new(sides, fitted, |ends| runs.has(ends.left));
    let slid = runs.slide(deadline);
    let competition = Competition::with_slides(sides, &fitted.candidates, &slid, |it| runs.has(it));
    let mut corrected = pairs.converge(&[&slid], &competition, deadline)?;
    for (p, edge) in corrected.iter_mut().zip(fitted.candidates.edges.iter()) {
        if !runs.has(edge.ends.left) {
            *p = 1.0;
        }
    }
    Ok(corrected)
}

/// Returns what the probability of an edge is divided by, which is the larger divisor of its
/// `ends`.
fn divisor(divisors: &PerSet<f64>, ends: Two<SetId>) -> f64 {
    divisors.left[ends.left].max(divisors.right[ends.right])
}

/// An edge whose probability before the correction is above [`MIN_ACTIVE`].
struct ActiveEdge {
    id: EdgeId,
    ends: Two<SetId>,
    split: SplitId,
    uncorrected: f64,
    /// The lower bound on the probability, from the [`Competition`]. It is 1 for a known pair.
    lower_bound: f64,
    /// The probability in the current step of the iteration.
    current: f64,
}

/// The current estimate of the pairs.
struct Pairs<'a> {
    sides: &'a Sides<'a>,
    fitted: &'a Fitted,
    splits: &'a IdVec<SplitId, Split>,
    active: Vec<ActiveEdge>,
    /// The edges that would be active if they took part, with their probabilities.
    settled: Vec<(Two<SetId>, f64)>,
    /// For each split of an active edge, its likelihood at each tightness.
    likelihoods: BTreeMap<SplitId, Grid>,
    /// The density of the sizes of the pairs before the correction. Unseen pairs and unseen
    /// companions are assumed to have the same distribution of sizes.
    found: BySize<1>,
    /// The Dirichlet parameters of a pair's shares, which each step fits again.
    shares: [f64; 3],
}

impl<'a> Pairs<'a> {
    /// Starts from the uncorrected probabilities of the edges that `take_part`.
    fn new(
        sides: &'a Sides<'a>,
        fitted: &'a Fitted,
        takes_part: impl Fn(Two<SetId>) -> bool,
    ) -> Self {
        let splits = &fitted.candidates.splits;
        let mut found = BySize::new();
        let mut likelihoods = BTreeMap::new();
        let (mut active, mut settled) = (Vec::new(), Vec::new());
        for (id, &Edge { ends, split }) in fitted.candidates.edges.entries() {
            let uncorrected = fitted.uncorrected[id];
            if uncorrected > MIN_ACTIVE && !takes_part(ends) {
                settled.push((ends, uncorrected));
            } else if uncorrected > MIN_ACTIVE {
                let counts = splits[split];
                found.add(counts.either(), [uncorrected * sides.couple_count(ends)]);
                let likelihood = likelihoods.entry(split);
                likelihood.or_insert_with(|| at_each_tightness(counts));
                active.push(ActiveEdge {
                    id,
                    ends,
                    split,
                    uncorrected,
                    lower_bound: f64::from(sides[Side::Left].is_known(ends.left)),
                    current: uncorrected,
                });
            }
        }
        Self {
            sides,
            fitted,
            splits,
            active,
            settled,
            likelihoods,
            found,
            shares: fitted.intensities.parameters.shares,
        }
    }

    /// Iterates from the lower bounds that the `competition` gives to a fixed point, and returns the probability of every edge.
    fn converge(
        mut self,
        controls: &[&Control],
        competition: &Competition,
        deadline: Deadline<'_>,
    ) -> Result<IdVec<EdgeId, f64>, Stopped> {
        for edge in self.active.iter_mut().filter(|it| it.lower_bound < 1.0) {
            let (split, likelihood) = (self.splits[edge.split], &self.likelihoods[&edge.split]);
            let bound = competition.lower_bound(edge.ends, split, likelihood);
            edge.lower_bound = edge.uncorrected.min(bound);
            edge.current = edge.lower_bound;
        }
        let mut p_lone = self.p_lone();
        let fitted = self.fitted;
        let mut companions = Companions::new(self.sides, controls, &fitted.intensities);
        let mut divisors = self.sides.filled(1.0);
        for _ in 0..MAX_STEPS {
            deadline.check()?;
            let before = self.expected();
            companions.fit(&p_lone);
            divisors = self.step(&companions, &p_lone);
            if (self.expected() - before).abs() < TOLERANCE * (before + 1.0) {
                break;
            }
            p_lone = self.p_lone();
        }
        let edges = (fitted.uncorrected.iter()).zip(fitted.candidates.edges.iter());
        let mut corrected = IdVec::from_iter(edges.map(|(p, it)| p / divisor(&divisors, it.ends)));
        for edge in &self.active {
            corrected[edge.id] = edge.current;
        }
        Ok(corrected)
    }

    /// Returns the sum of the current probabilities, which measures the number of pairs.
    fn expected(&self) -> f64 {
        self.active.iter().map(|edge| edge.current).sum()
    }

    /// Returns, for a name of each set, a conservative estimate of the probability that it is lone.
    fn p_lone(&self) -> PerSet<f64> {
        let gamma = (FEW_KEYS / self.sides.readings() as f64).powi(4);
        let gamma = gamma.min(MAX_GAMMA);
        let discounted = |edge: &ActiveEdge| {
            // Between sets of k twins, a probability of 1/k means that all of them are paired.
            let paired = (edge.current * self.sides.couple_count(edge.ends).sqrt()).min(1.0);
            (edge.ends, edge.current * paired.powf(gamma))
        };
        let active = self.active.iter().map(discounted);
        self.sides
            .p_lone(active.chain(self.settled.iter().copied()))
    }

    /// Updates the probability of each active edge, and returns the divisor of each set.
    ///
    /// Each edge of a name has an alternative, that its two names are companions, with the
    /// probability p · odds. To normalise, every edge of the name is divided by 1 + Σ p · odds.
    fn step(&mut self, companions: &Companions<'_>, p_lone: &PerSet<f64>) -> PerSet<f64> {
        let sides = self.sides;
        let mut pairs_with: IdVec<SplitId, f64> = IdVec::filled(self.splits.len(), 0.0);
        for edge in &self.active {
            pairs_with[edge.split] += edge.current * sides.couple_count(edge.ends);
        }
        let mut sizes = BySize::new();
        let mut shares = Sample::new();
        for &id in self.likelihoods.keys() {
            sizes.add(self.splits[id].either(), [pairs_with[id]]);
            shares.add(self.splits[id].counts(), pairs_with[id]);
        }
        self.shares = shares.fit(self.shares);

        // The company odds of a split are this value divided by the number of pairs of its size.
        let mut odds: IdVec<SplitId, f64> = IdVec::filled(self.splits.len(), 0.0);
        let couples = lone_couples(sides, p_lone);
        let total = self.found.total();
        let [both, left_only, right_only] = self.shares;
        let share = |size: usize| self.found.at(size)[0] / total;
        for (id, likelihood) in &self.likelihoods {
            let split = self.splits[*id];
            let size = split.either();
            let as_pair = ln_truncated([both, left_only + right_only], split.both, size).exp();
            let rate = companions.rate(size, likelihood, share(size));
            odds[*id] = couples * rate / as_pair.max(MIN_DIVISOR);
        }
        let mut divisors = sides.filled(1.0);
        for edge in &self.active {
            let size = self.splits[edge.split].either();
            // The edge is left out of the count of pairs, so that it is not evidence for itself.
            let others = (sizes.at(size)[0] - edge.current * own_share(size)).max(0.0);
            let company_odds = odds[edge.split] / (others + UNSEEN_PAIRS * share(size));
            for side in Side::BOTH {
                let names = sides[side.other()].name_count(edge.ends[side.other()]);
                divisors[side][edge.ends[side]] += edge.uncorrected * names * company_odds;
            }
        }
        // A large circle of companions adds all of its couples to the rates. That overstates the
        // odds for two names far from any such circle, and the lower bound protects those.
        for edge in &mut self.active {
            edge.current = (edge.uncorrected / divisor(&divisors, edge.ends)).max(edge.lower_bound);
        }
        divisors
    }
}
