//! Solves weighted MaxSAT by unsatisfiable cores, with the OLL algorithm that the solver RC2 uses.
//!
//! Some literals are *soft*: each may be false, at the cost of its weight. The algorithm raises a
//! lower bound on the cost until a model meets it:
//!
//! 1. Assume that every soft literal is true, and solve. If there is a model, it costs no more than
//!    the bound.
//! 2. Otherwise the solver returns a *core*: a set of soft literals that cannot all be true. Add
//!    the least of their weights to the bound, and subtract it from each of them. A literal with no
//!    weight left is no longer assumed.
//! 3. Step 2 paid for one false literal of the core, but not for a second. So "at most one of them
//!    is false" becomes a soft literal with that weight. If that literal is in a later core, "at
//!    most two of them are false" is added in turn.
//!
//! Each rise of the bound is proved by a small core. A search that lowers an upper bound must
//! instead prove a statement about the sum of all costs, which clause learning is poor at.
//!
//! Step 3 is put off until there is a model, which keeps the cores simple for longer. This is known
//! as weight-aware core extraction.
//!
//! # References
//!
//! - The README of [EvalMaxSAT](https://github.com/FlorentAvellaneda/EvalMaxSAT) traces OLL from
//!   Morgado, Dodaro and Marques-Silva, "Core-Guided MaxSAT with Soft Cardinality Constraints", to
//!   the solver RC2.
//! - The solver Loandra also puts off step 3, after Berg and Järvisalo, "Weight-Aware Core
//!   Extraction in SAT-Based MaxSAT Solving" (2017).

use std::cmp::Reverse;
use std::mem;

use foldhash::HashMap;

use super::cnf::Cnf;
use super::lit::{Lit, LitSet};
use super::solver::{SatSolver, Work};
use super::totalizer::Totalizer;
use crate::deadline::Stopped;

/// The outcome of one call of [`Cores::step`].
pub(crate) enum Step {
    /// A core was found, and the lower bound rose.
    Core,
    /// A model was found. It may cost more than the bound while cores are waiting for step 3.
    Model(LitSet),
}

/// The state of the OLL algorithm.
pub(crate) struct Cores<'d> {
    pub(crate) cnf: Cnf<SatSolver<'d>>,
    /// The lower bound: no model costs less than this.
    pub(crate) bound: u64,
    /// The soft literals that have lost all their weight. The caller drains this list.
    pub(crate) released: Vec<Lit>,
    /// The remaining weight of each soft literal, indexed by its variable.
    weights: Vec<u64>,
    softs: Vec<Lit>,
    /// The cores that are waiting for step 3, each with the weight that it added to the bound.
    waiting: Vec<(Vec<Lit>, u64)>,
    totalizers: Vec<Totalizer>,
    /// For each literal that means "at most k of a core are false", the index of its totalizer, and
    /// k.
    cardinality_lits: HashMap<Lit, (usize, usize)>,
    cores_found: u64,
}

impl<'d> Cores<'d> {
    pub(crate) fn new(cnf: Cnf<SatSolver<'d>>) -> Self {
        Self {
            cnf,
            bound: 0,
            released: Vec::new(),
            weights: Vec::new(),
            softs: Vec::new(),
            waiting: Vec::new(),
            totalizers: Vec::new(),
            cardinality_lits: HashMap::default(),
            cores_found: 0,
        }
    }

    /// Makes `lit` soft with `weight`, or adds to its weight if it is soft already.
    pub(crate) fn soft(&mut self, lit: Lit, weight: u64) {
        self.weights.resize(self.cnf.size.variables as usize, 0);
        if self.weight(lit) == 0 {
            self.softs.push(lit);
        }
        self.weights[lit.var().index()] += weight;
    }

    /// Returns the remaining weight of `lit`. The literal is assumed for as long as this is not 0.
    #[inline]
    pub(crate) fn weight(&self, lit: Lit) -> u64 {
        self.weights.get(lit.var().index()).copied().unwrap_or(0)
    }

    /// Uses the fact that at most one of these soft literals can be true. The bound rises at once
    /// by the cost of all but one, and "one of them is true" becomes soft.
    pub(crate) fn at_most_one(&mut self, lits: &[Lit]) -> Result<(), Stopped> {
        let weight = self.subtract_least_weight(lits);
        let any = self.cnf.helper();
        self.bound += weight * (lits.len() as u64 - 1);
        self.soft(any, weight);
        self.cnf.at_least_one(lits.iter().copied().chain([!any]))
    }

    /// Does steps 1 and 2 once. The clauses must be satisfiable without the assumptions.
    pub(crate) fn step(&mut self) -> Result<Step, Stopped> {
        let weights = &self.weights;
        self.softs.retain(|lit| weights[lit.var().index()] > 0);
        // Heavy literals are assumed first, because a core among them raises the bound most.
        self.softs
            .sort_by_key(|lit| Reverse(weights[lit.var().index()]));
        let solver = &mut self.cnf.sink;
        if solver.is_satisfiable(&self.softs)? {
            return Ok(Step::Model(solver.model()));
        }
        // Solving again with only the core assumed often gives a smaller core.
        let mut core = solver.core();
        while core.len() > 2 && !solver.is_satisfiable(&core)? {
            if mem::replace(&mut core, solver.core()).len() == core.len() {
                break;
            }
        }
        let weight = self.subtract_least_weight(&core);
        self.bound += weight;
        self.cores_found += 1;
        self.waiting.push((core, weight));
        Ok(Step::Core)
    }

    /// Does step 3 for every waiting core, and returns whether there was any. If there was none,
    /// the latest model is optimal.
    pub(crate) fn relax(&mut self) -> Result<bool, Stopped> {
        let waiting = mem::take(&mut self.waiting);
        for (core, weight) in &waiting {
            for lit in core {
                if let Some(&(totalizer, most)) = self.cardinality_lits.get(lit) {
                    self.soft_at_most(totalizer, most + 1, *weight)?;
                }
            }
            let negated = Vec::from_iter(core.iter().map(|&lit| !lit));
            self.totalizers.push(Totalizer::new(&negated));
            self.soft_at_most(self.totalizers.len() - 1, 1, *weight)?;
        }
        Ok(!waiting.is_empty())
    }

    /// Turns the remaining soft literals into unit clauses. Call it once a model is optimal: the
    /// formula then has only the optimal models.
    pub(crate) fn harden(&mut self) -> Result<(), Stopped> {
        mem::take(&mut self.softs)
            .into_iter()
            .try_for_each(|lit| self.cnf.clause(&[lit]))
    }

    pub(crate) fn work(&self) -> Work {
        Work {
            cores: self.cores_found,
            ..self.cnf.sink.work(self.cnf.size)
        }
    }

    /// Subtracts the least weight among `lits` from each of them, and returns that weight.
    fn subtract_least_weight(&mut self, lits: &[Lit]) -> u64 {
        let least = lits.iter().map(|&lit| self.weight(lit)).min().unwrap_or(0);
        for &lit in lits {
            self.weights[lit.var().index()] -= least;
            if self.weight(lit) == 0 {
                self.released.push(lit);
            }
        }
        least
    }

    /// Adds the soft constraint that no more than `most` inputs of a totalizer are true.
    fn soft_at_most(&mut self, totalizer: usize, most: usize, weight: u64) -> Result<(), Stopped> {
        if let Some(more) = self.totalizers[totalizer].more_than(&mut self.cnf, most)? {
            self.cardinality_lits.insert(!more, (totalizer, most));
            self.soft(!more, weight);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deadline::Deadline;
    use crate::rng::Rng;
    use crate::sat::Var;

    /// Solves random weighted hitting sets, and compares the bound with that of trying every
    /// subset.
    #[test]
    fn the_bound_ends_at_the_least_cost() {
        let mut rng = Rng::new(1);
        let lit = |index: usize| Var::new(index).positive();
        for _ in 0..300 {
            let weights = Vec::from_iter((0..9).map(|_| 1 + rng.below(4) as u64));
            let mut draw = |_| rng.permutation(9)[..1 + rng.below(4)].to_vec();
            let sets = Vec::from_iter((0..14).map(&mut draw));
            let has = |dropped: usize, n: usize| dropped >> n & 1 == 1;
            let cost = |dropped| {
                (0..9)
                    .filter(|&n| has(dropped, n))
                    .map(|n| weights[n])
                    .sum()
            };
            let is_hit = |set: &[usize], dropped| set.iter().any(|&n| has(dropped, n));
            let hits = |&dropped: &usize| sets.iter().all(|set| is_hit(set, dropped));

            let solver = SatSolver::new(9, Deadline::default(), None, false);
            let mut cores = Cores::new(Cnf::new(solver, 9));
            (0..9).for_each(|n| cores.soft(lit(n), weights[n]));
            for set in &sets {
                let clause = set.iter().map(|&n| !lit(n));
                cores.cnf.at_least_one(clause).unwrap();
            }
            while matches!(cores.step().unwrap(), Step::Core) || cores.relax().unwrap() {}
            assert_eq!(Some(cores.bound), (0..1 << 9).filter(hits).map(cost).min());
        }
    }
}
