//! The SAT engine for lies, which solves the case as weighted MaxSAT.
//!
//! Each reading has a soft variable "is true" that guards its clauses, and [`Cores`] finds the
//! least cost by unsatisfiable cores. The solver is then restricted to that cost, and the engine
//! blocks its first solution and solves again, as it does for exact readings.
//!
//! The clauses are written only as they are needed (`lazy`). If the user has asked for the direct
//! encoding or for an encoding of "at most one", the whole formula is written at once.

mod cliques;
mod lazy;

use lazy::{LazyFormula, PairLits, truth};

use super::merged::Merged;
use super::task::Task;
use crate::cards::imperfect::consistency::Instance;
use crate::cards::imperfect::formula::Formula;
use crate::cards::imperfect::solutions::{Common, Solutions};
use crate::cards::settings::{Encoding, Goal, Settings};
use crate::cards::statistics::Statistics;
use crate::model::{IdVec, Pairing, ReadingId, SolveError, Tolerance};
use crate::sat::{Cnf, Cores, Lit, LitSet, SatSolver, Step};

/// Returns the solutions within the ceiling, and what the solver did.
pub(super) fn solve(
    instance: Instance<'_>,
    tolerance: Tolerance,
    settings: Settings,
    task: Task<'_>,
) -> Result<(Solutions, Statistics), SolveError> {
    let merged = Merged::new(instance, task.meter);
    let (mut cores, mut variables) = load(&merged, tolerance, settings)?;
    let Task {
        ceiling, bounds, ..
    } = task;
    // Any one reading whose sizes fit the rule can be true, which gives a first upper bound.
    let fitting = merged.case.ids().filter(|&reading| merged.fits(reading));
    let heaviest = fitting.map(|it| merged.weights[it]).max().unwrap_or(0);
    bounds.at_most(instance.case.len() - heaviest as usize);

    let first = loop {
        bounds.at_least(cores.bound as usize);
        if bounds.overall().at_least > ceiling {
            break None;
        }
        if let Some(lazy) = &mut variables.lazy {
            lazy.catch_up(&mut cores, &mut variables.pairs)?;
        }
        if let Step::Model(model) = cores.step()? {
            let pairing = variables.decode(&model);
            bounds.at_most(merged.lies(&pairing));
            if !cores.relax()? {
                debug_assert_eq!(merged.lies(&pairing) as u64, cores.bound);
                break Some(pairing);
            }
        }
    };
    let formula = cores.cnf.size;
    let solutions = match first {
        Some(first) => {
            cores.harden()?;
            block_and_solve_again(&mut cores.cnf, &variables, first, settings.goal)?
        }
        None => Solutions::None,
    };
    let work = cores.work();
    Ok((solutions, Statistics::Sat { formula, work }))
}

/// Looks for a second solution beside the `first`, and then for what all solutions agree on. The
/// `solver` must by now allow only the fewest lies.
fn block_and_solve_again(
    solver: &mut Cnf<SatSolver<'_>>,
    variables: &Variables<'_>,
    first: Pairing,
    goal: Goal,
) -> Result<Solutions, SolveError> {
    let mut other_than = |common: &Common| -> Result<Option<Pairing>, SolveError> {
        solver.clause(&variables.blocking_clause(common))?;
        Ok(solver.solve(&[])?.map(|model| variables.decode(&model)))
    };
    let Some(second) = other_than(&Common::of_pairs(first.clone()))? else {
        return Ok(Solutions::One(first));
    };
    let mut common = None;
    if goal == Goal::Certain {
        // Block what the solutions so far agree on, until no solution departs from it.
        let merged = variables.merged;
        let common = common.insert(merged.common(&first)?);
        common.intersect(&merged.common(&second)?);
        while let Some(next) = other_than(common)? {
            common.intersect(&merged.common(&next)?);
        }
    }
    Ok(Solutions::Several {
        witnesses: Some([first, second]),
        common,
    })
}

/// The variables of the formula: "this reading is true", and "this card means this word".
struct Variables<'m> {
    merged: &'m Merged<'m>,
    truths: IdVec<ReadingId, Lit>,
    pairs: PairLits,
    /// The clauses that are yet to be written, if the formula is written lazily.
    lazy: Option<LazyFormula<'m>>,
}

/// Sets up the solver. The formula is written lazily, unless the `settings` ask for the direct
/// encoding or for an encoding of "at most one".
fn load<'m>(
    merged: &'m Merged<'m>,
    tolerance: Tolerance,
    settings: Settings,
) -> Result<(Cores<'m>, Variables<'m>), SolveError> {
    let case = &merged.case;
    let mut variables = Variables {
        merged,
        truths: case.ids().map(truth).collect(),
        pairs: PairLits::default(),
        lazy: None,
    };
    let instance = merged.whole;
    let cnf = if settings.encoding == Some(Encoding::Direct) || settings.amo.is_some() {
        let formula = Formula::new(case, tolerance, settings)?;
        let pairs = formula.variables.iter();
        variables.pairs = pairs.map(|(lit, card, word)| ((card, word), lit)).collect();
        variables.truths = formula.truths();
        formula.load(settings, instance)?
    } else {
        variables.lazy = Some(LazyFormula::new(merged));
        settings.sat_solver(case.len() as u64, instance.deadline, instance.watcher)
    };
    let mut cores = Cores::new(cnf);
    for (reading, &truth) in variables.truths.entries() {
        if merged.fits(reading) {
            cores.soft(truth, merged.weights[reading]);
        } else {
            cores.bound += merged.weights[reading];
            cores.cnf.clause(&[!truth])?;
        }
    }
    cliques::add_to(merged, &variables.truths, &mut cores)?;
    Ok((cores, variables))
}

impl Variables<'_> {
    fn decode(&self, model: &LitSet) -> Pairing {
        let mut pairing = self.merged.case.no_pairs();
        for (&(card, word), _) in self.pairs.iter().filter(|(_, lit)| model.contains(**lit)) {
            pairing[card] = Some(word);
        }
        pairing
    }

    /// The clause "a pair of `common` does not hold, or one of its false readings is true".
    fn blocking_clause(&self, common: &Common) -> Vec<Lit> {
        let truth = |&reading: &ReadingId| self.truths[self.merged.representatives[reading]];
        let lies = common.false_readings.iter().map(truth);
        let pairs = common.pairs.pairs().map(|pair| !self.pairs[&pair]);
        pairs.chain(lies).collect()
    }
}
