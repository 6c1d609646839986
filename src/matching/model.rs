//! How the readings are taken to have come about.
//!
//! Names come from three populations: pairs, and the lone names of each side. A member of any is
//! in each reading with a frequency of its own. Where a pair is, both of its names show, or only
//! one, with shares of its own. The weight of two names is the logarithm of how much likelier
//! their readings are if they are a pair than if each is alone.

use super::polya::{chance, rising};

/// Counts up to here are looked up, and larger ones worked out.
const TABLE: usize = 1024;

#[derive(Debug, Clone, Copy)]
pub(super) struct Population {
    /// How many members it is expected to have.
    pub(super) size: f64,
    /// The beta distribution of their frequencies.
    pub(super) frequency: [f64; 2],
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Model {
    pub(super) readings: usize,
    pub(super) pairs: Population,
    pub(super) lone: [Population; 2],
    /// The Dirichlet distribution of a pair's shares: both names, only side 0, only side 1.
    pub(super) shares: [f64; 3],
}

impl Model {
    /// What a frequency is fitted to. One reading is taken off, since no name is seen in none.
    pub(super) fn span(&self, count: usize) -> [usize; 2] {
        [count - 1, self.readings - count]
    }

    /// The logarithm of how many members are expected to be in one given set of `count` readings.
    fn expected(&self, population: Population, count: usize) -> f64 {
        let first = count as f64 / self.readings as f64;
        (population.size * first).ln() + chance(population.frequency, self.span(count))
    }

    fn term(&self, term: Term, count: usize) -> f64 {
        match term {
            Term::Share(share) => rising(self.shares[share], count),
            _ if count == 0 => 0.0,
            Term::Lone(side) => self.expected(self.lone[side], count),
            Term::Either => {
                self.expected(self.pairs, count) - rising(self.shares.iter().sum(), count)
            }
        }
    }
}

/// The parts of a weight, each a function of one count of readings.
#[derive(Clone, Copy)]
enum Term {
    Share(usize),
    Lone(usize),
    Either,
}

/// A model, made quick to ask.
pub(super) struct Scale {
    pub(super) model: Model,
    shares: [Vec<f64>; 3],
    lone: [Vec<f64>; 2],
    either: Vec<f64>,
}

impl Scale {
    pub(super) fn new(model: Model) -> Self {
        let table = |term: Term| {
            (0..=TABLE.min(model.readings))
                .map(|count| model.term(term, count))
                .collect()
        };
        Self {
            model,
            shares: [0, 1, 2].map(|share| table(Term::Share(share))),
            lone: [0, 1].map(|side| table(Term::Lone(side))),
            either: table(Term::Either),
        }
    }

    #[inline]
    fn look_up(&self, table: &[f64], term: Term, count: usize) -> f64 {
        table
            .get(count)
            .copied()
            .unwrap_or_else(|| self.model.term(term, count))
    }

    /// How well a name of `side` in `count` readings does alone.
    #[inline]
    pub(super) fn lone(&self, side: usize, count: usize) -> f64 {
        self.look_up(&self.lone[side], Term::Lone(side), count)
    }

    /// How well two names do as a pair, if `split` readings have both, only side 0, only side 1.
    #[inline]
    pub(super) fn paired(&self, split: [usize; 3]) -> f64 {
        let share =
            |share: usize| self.look_up(&self.shares[share], Term::Share(share), split[share]);
        self.look_up(&self.either, Term::Either, split[0] + split[1] + split[2])
            + share(0)
            + share(1)
            + share(2)
    }

    pub(super) fn weight(&self, split: [usize; 3]) -> f64 {
        self.paired(split) - self.lone(0, split[0] + split[1]) - self.lone(1, split[0] + split[2])
    }
}

/// The split of a name of `side` in `own` readings and another in `other`, `both` of them shared.
#[inline]
pub(super) fn split(side: usize, both: usize, own: usize, other: usize) -> [usize; 3] {
    if side == 0 {
        [both, own - both, other - both]
    } else {
        [both, other - both, own - both]
    }
}
