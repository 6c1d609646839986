//! The SAT engine: solve, `block` that assignment, solve again. With `lies`, it first finds their fewest.

mod block;
mod lazy;
mod lies;
mod rivals;

use super::proved::Proved;
use super::solutions::{Goal, Solutions};
use super::truthful::Truthful;
use crate::encode::{Formula, Options};
use crate::model::{SolveError, Tolerance};
use crate::sat::{FormulaSize, SatSolver, Work};

#[derive(Clone, Copy)]
pub(super) struct Sat<'c> {
    pub(super) truthful: Truthful<'c>,
    pub(super) tolerance: Tolerance,
    pub(super) options: Options,
    pub(super) goal: Goal,
    pub(super) count_derived: bool,
}

pub(super) struct Outcome {
    pub(super) solutions: Solutions,
    /// Before the blocking clause.
    pub(super) size: FormulaSize,
    pub(super) work: Work,
}

impl<'c> Sat<'c> {
    pub(super) fn solve(self, proved: &Proved<'_>) -> Result<Outcome, SolveError> {
        if self.tolerance.lies.is_some() {
            return lies::solve(self, proved);
        }
        let formula = Formula::new(self.truthful.case, self.tolerance, self.options)?;
        let mut cnf = formula.write(self.solver(formula.pairs.count()))?;
        // The order is only assumed, but counts as the unit clauses that the export has for it.
        let order = formula.order();
        cnf.size.clauses += order.len() as u64;
        cnf.size.literals += order.len() as u64;
        let size = cnf.size;
        let solutions = match block::find(&mut cnf, &formula, &order)? {
            Some(first) => block::go_on(&mut cnf, &formula, first, self.goal)?,
            None => Solutions::None,
        };
        Ok(Outcome {
            solutions,
            size,
            work: cnf.sink.work(cnf.size),
        })
    }

    fn solver(self, variables: u64) -> SatSolver<'c> {
        SatSolver::new(
            variables as usize,
            self.truthful.deadline,
            self.count_derived,
        )
    }
}
