//! Defines the generative model of the two tables, and the match weight that follows from it. The
//! model is a mixture in which different things appear independently: it knows nothing of company.
//!
//! Names come from three *populations*: the pairs, the lone left names and the lone right names.
//! Each population is a Poisson process over sets of readings. A member is in each reading with its
//! own frequency, which is drawn from a beta distribution. In a reading that has a pair, both names
//! are logged, or only the left, or only the right. The probabilities of those three outcomes are
//! the pair's *shares*, which are drawn from a Dirichlet distribution.
//!
//! The *intensity* is the expected number of members that are in one given set of n of the K
//! readings. With Pólya for the Dirichlet-multinomial probability of a sequence, it is
//!
//! ```text
//! lone(n)       = size · n/K · Pólya(frequency; n - 1, K - n)
//! paired(split) = size · n/K · Pólya(frequency; n - 1, K - n) · Pólya(shares; split)
//! ```
//!
//! The frequency is applied to n - 1 readings, because a name that is in none is never observed.
//!
//! # References
//!
//! - The RecordLinkage manual, [Stochastic record
//!   linkage](https://rdrr.io/cran/RecordLinkage/man/stochastic.html), describes the match weights
//!   of Fellegi and Sunter.

use super::polya::{ln_choose, ln_rising, ln_sequence};
use crate::matching::data::side::{Side, Split, Two};

/// Terms are looked up in a table for counts up to this, and computed for larger ones.
const TABULATED: usize = 1024;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Population {
    /// The expected number of members.
    pub(crate) size: f64,
    /// The parameters (α, β) of the beta distribution of the members' frequencies.
    pub(crate) frequency: [f64; 2],
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameters {
    pub(crate) readings: usize,
    pub(crate) pairs: Population,
    pub(crate) lone: Two<Population>,
    /// The α of the Dirichlet distribution of a pair's shares, in the order of [`Split::counts`].
    pub(crate) shares: [f64; 3],
}

impl Parameters {
    /// Returns the successes and failures that a member in `count` readings adds to the fit of the
    /// frequencies. Its first reading is not counted.
    pub(crate) fn in_and_out(&self, count: usize) -> [usize; 2] {
        [count - 1, self.readings - count]
    }

    fn ln_intensity(&self, population: Population, count: usize) -> f64 {
        let first = count as f64 / self.readings as f64;
        (population.size * first).ln() + ln_sequence(population.frequency, self.in_and_out(count))
    }

    fn term(&self, term: Term, count: usize) -> f64 {
        match term {
            Term::Share(share) => ln_rising(self.shares[share], count),
            Term::Lone(_) | Term::Either if count == 0 => 0.0,
            Term::Lone(side) => self.ln_intensity(self.lone[side], count),
            Term::Either => {
                self.ln_intensity(self.pairs, count) - ln_rising(self.shares.iter().sum(), count)
            }
        }
    }
}

/// One term of a log intensity. Each is a function of a single count, so it can be tabulated.
#[derive(Clone, Copy)]
enum Term {
    /// This term depends on the count at the given index of [`Split::counts`].
    Share(usize),
    /// This term is the whole log intensity of a lone name.
    Lone(Side),
    /// This term depends on the number of readings that have either name of a pair.
    Either,
}

/// The log intensities under one choice of parameters, with their terms tabulated.
pub(crate) struct Intensities {
    pub(crate) parameters: Parameters,
    shares: [Vec<f64>; 3],
    lone: Two<Vec<f64>>,
    either: Vec<f64>,
}

impl Intensities {
    pub(crate) fn new(parameters: Parameters) -> Self {
        let counts = 0..=TABULATED.min(parameters.readings);
        let table = |term: Term| counts.clone().map(|n| parameters.term(term, n)).collect();
        Self {
            parameters,
            shares: [0, 1, 2].map(|share| table(Term::Share(share))),
            lone: Two::from_fn(|side| table(Term::Lone(side))),
            either: table(Term::Either),
        }
    }

    #[inline]
    fn look_up(&self, table: &[f64], term: Term, count: usize) -> f64 {
        let listed = table.get(count).copied();
        listed.unwrap_or_else(|| self.parameters.term(term, count))
    }

    /// Returns the log intensity of a lone name of `side` that is in `count` readings.
    #[inline]
    pub(crate) fn ln_lone(&self, side: Side, count: usize) -> f64 {
        self.look_up(&self.lone[side], Term::Lone(side), count)
    }

    /// Returns the log intensity of a pair with this `split`.
    #[inline]
    pub(crate) fn ln_paired(&self, split: Split) -> f64 {
        let counts = split.counts();
        let share = |i: usize| self.look_up(&self.shares[i], Term::Share(i), counts[i]);
        self.look_up(&self.either, Term::Either, split.either()) + share(0) + share(1) + share(2)
    }

    /// Returns the log odds that two names are a pair rather than both lone. This is the match weight
    /// of Fellegi and Sunter, with its prior.
    pub(crate) fn weight(&self, split: Split) -> f64 {
        let Two { left, right } = split.readings();
        self.ln_paired(split) - self.ln_lone(Side::Left, left) - self.ln_lone(Side::Right, right)
    }

    /// Returns the most that the [`weight`](Self::weight) of a split may be once the fit is over. The fit
    /// itself must do without it, since EM converges only on a true likelihood.
    ///
    /// The fitted distributions have thin tails, so two names that are far busier than all others
    /// would pass for a pair on that ground alone. But being equally busy shows at most which
    /// partner a name would have. Only the overlap can show that it has one, and the Bayes factor
    /// of the overlap is at most 1 / P(overlap by chance). So the odds are capped at
    ///
    /// ```text
    /// (pairs / lone names) / P(overlap by chance)
    /// ```
    ///
    /// For two names that are in every reading, this is just the prior odds of having a partner.
    pub(crate) fn cap(&self, split: Split) -> f64 {
        let Parameters { pairs, lone, .. } = self.parameters;
        let prior_odds = pairs.size / lone.left.size.max(lone.right.size);
        prior_odds.ln() - ln_overlap(split, self.parameters.readings)
    }
}

/// Returns the log probability that two independent names share exactly `split.both` of all the
/// `readings`, given how many each is in. This is the hypergeometric distribution.
pub(crate) fn ln_overlap(split: Split, readings: usize) -> f64 {
    let Two { left, right } = split.readings();
    ln_choose(left, split.both) + ln_choose(readings - left, split.right_only)
        - ln_choose(readings, right)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::fit::polya::tests::assert_close;

    #[test]
    fn the_intensities_add_up_to_the_sizes() {
        let population = |size| Population {
            size,
            frequency: [0.7, 3.0],
        };
        let intensities = |readings| {
            Intensities::new(Parameters {
                readings,
                pairs: population(30.0),
                lone: Two {
                    left: population(5.0),
                    right: population(8.0),
                },
                shares: [8.0, 1.0, 2.0],
            })
        };
        // This case has more readings than are tabulated.
        let many = intensities(1500);
        let lone = (1..=1500).map(|n| (ln_choose(1500, n) + many.ln_lone(Side::Right, n)).exp());
        assert_close(lone.sum(), 8.0, 1e-6);

        // Each of six readings has both names, one of them, or neither.
        let few = intensities(6);
        let split = |code: usize| {
            let count = |kind| (0..6).filter(|n| code >> (2 * n) & 3 == kind).count();
            Split {
                both: count(1),
                left_only: count(2),
                right_only: count(3),
            }
        };
        let intensities = (1..1 << 12).map(|code| few.ln_paired(split(code)).exp());
        assert_close(intensities.sum(), 30.0, 1e-9);
        let apart = few.ln_lone(Side::Left, 2) + few.ln_lone(Side::Right, 1);
        let expected = few.ln_paired(split(0b10_01)) - apart;
        assert_close(few.weight(split(0b10_01)), expected, 1e-12);
    }
}
