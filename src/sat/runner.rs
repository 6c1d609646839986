//! The solvers of one case, and what they did between them.

use super::cnf::{Cnf, FormulaSize};
use super::solver::SatSolver;
use crate::deadline::Deadline;

/// What the SAT engine did. With lies it may build several formulas, and these are their sums.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Formulas built.
    pub formulas: u64,
    /// Their variables.
    pub variables: u64,
    /// Their clauses, and those added between solves, such as the blocking clause.
    pub clauses_written: u64,
    /// Those that varisat was given. The others were already true.
    pub clauses_loaded: u64,
    /// Calls of varisat's `solve`.
    pub solves: u64,
    /// Clauses in varisat's proof: those that it learned, shortened or propagated to units. They
    /// outnumber its conflicts. Counted only on [request](crate::cards::Solver::count_derived).
    pub clauses_derived: Option<u64>,
}

pub(crate) struct Runner {
    deadline: Deadline,
    pub(crate) work: Work,
    /// The size of the latest formula, as it was first solved.
    pub(crate) size: FormulaSize,
}

impl Runner {
    pub(crate) fn new(deadline: Deadline, count_derived: bool) -> Self {
        let work = Work {
            clauses_derived: count_derived.then_some(0),
            ..Work::default()
        };
        Self {
            deadline,
            work,
            size: FormulaSize::default(),
        }
    }

    pub(crate) fn solver(&self, variables: u64) -> SatSolver {
        SatSolver::new(
            variables as usize,
            self.deadline,
            self.work.clauses_derived.is_some(),
        )
    }

    /// Adds up a formula that is done with. It had `size` before its first solve.
    pub(crate) fn record(&mut self, size: FormulaSize, cnf: Cnf<SatSolver>) {
        self.size = size;
        self.work.formulas += 1;
        self.work.variables += cnf.size.variables;
        self.work.clauses_written += cnf.size.clauses;
        self.work.clauses_loaded += cnf.sink.loaded;
        self.work.solves += cnf.sink.solves;
        if let Some(derived) = &mut self.work.clauses_derived {
            *derived += cnf.sink.derived();
        }
    }
}
