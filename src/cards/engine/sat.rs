//! The SAT engine: solve, block that assignment, solve again. No other file names varisat.

use varisat::{ExtendFormula, Lit};

use super::{Deadline, SolveError};
use crate::cards::cnf::{Formula, Literal, Sink};
use crate::cards::{Assignment, Verdict};

pub(in crate::cards) fn solve(
    formula: &Formula<'_>,
    deadline: Deadline,
) -> Result<Verdict, SolveError> {
    let mut sat = Varisat::new(deadline);
    formula.write(&mut sat)?;
    if !sat.solve()? {
        return Ok(Verdict::Fooled);
    }
    let word_of = formula.decode(sat.true_variables());
    sat.clause(&formula.blocking_clause(&word_of))?;
    Ok(if sat.solve()? {
        Verdict::Dazed
    } else {
        Verdict::Damned(Assignment::new(formula.puzzle, &word_of))
    })
}

struct Varisat {
    solver: varisat::Solver<'static>,
    clause: Vec<Lit>,
    clauses: u64,
    deadline: Deadline,
}

impl Varisat {
    fn new(deadline: Deadline) -> Self {
        Self {
            solver: varisat::Solver::new(),
            clause: Vec::new(),
            clauses: 0,
            deadline,
        }
    }

    fn solve(&mut self) -> Result<bool, SolveError> {
        self.solver.solve().map_err(|_| self.deadline.missed())
    }

    /// In rising order. Valid only straight after a solve that succeeded.
    fn true_variables(&self) -> impl Iterator<Item = Literal> + use<> {
        let model = self.solver.model().into_iter().flatten();
        (model.filter(|lit| lit.is_positive())).map(|lit| lit.to_dimacs() as Literal)
    }
}

impl Sink for Varisat {
    type Error = SolveError;

    fn clause(&mut self, literals: &[Literal]) -> Result<(), SolveError> {
        self.deadline.check_at(self.clauses)?;
        self.clauses += 1;
        self.clause.clear();
        self.clause.extend(literals.iter().copied().map(lit));
        self.solver.add_clause(&self.clause);
        Ok(())
    }
}

fn lit(literal: Literal) -> Lit {
    Lit::from_dimacs(literal as isize)
}
