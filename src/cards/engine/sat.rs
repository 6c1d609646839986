//! The SAT engine: solve, block that assignment, solve again. No other file names varisat.

use std::io;

use varisat::{ExtendFormula, Lit, ProofFormat};

use super::{Deadline, SolveError};
use crate::cards::cnf::{Formula, Literal, Sink};
use crate::cards::judge::MAX_CARDS;
use crate::cards::{Assignment, Verdict};

pub(in crate::cards) fn solve(
    formula: &Formula<'_>,
    deadline: Deadline,
) -> Result<Verdict, SolveError> {
    let mut sat = Varisat::new(deadline);
    formula.write(&mut sat)?;
    if !sat.solve(formula.order())? {
        return Ok(Verdict::Fooled);
    }
    let word_of = formula.decode(sat.true_variables());
    sat.clause(&formula.blocking_clause(&word_of))?;
    Ok(if sat.solve([])? {
        Verdict::Dazed
    } else {
        Verdict::Damned(Assignment::new(formula.puzzle, &word_of))
    })
}

struct Varisat {
    solver: varisat::Solver<'static>,
    scratch: Vec<Lit>,
    /// The literals of the unit clauses. varisat retires the variable of a unit, and takes time in
    /// the number of retired variables to revive each one for the blocking clause. It keeps those
    /// that are assumed, and assuming what a clause already says changes no answer.
    units: Vec<Lit>,
    has_empty_clause: bool,
    clauses: u64,
    deadline: Deadline,
}

impl Varisat {
    fn new(deadline: Deadline) -> Self {
        let mut solver = varisat::Solver::new();
        // varisat has no time limit, but it stops when it cannot write its proof. Writing one
        // slows it down, so only those who ask for a limit pay.
        if deadline.end.is_some() {
            solver.write_proof(Fuse(deadline), ProofFormat::Varisat);
        }
        Self {
            solver,
            scratch: Vec::with_capacity(MAX_CARDS),
            units: Vec::with_capacity(MAX_CARDS),
            has_empty_clause: false,
            clauses: 0,
            deadline,
        }
    }

    /// Whether the clauses can be satisfied with `assumed` true, for this call only.
    fn solve(&mut self, assumed: impl IntoIterator<Item = Literal>) -> Result<bool, SolveError> {
        self.scratch.clear();
        self.scratch.append(&mut self.units);
        // Assuming a variable creates it, which is wasted on a formula with an empty clause.
        if !self.has_empty_clause {
            self.scratch.extend(assumed.into_iter().map(lit));
        }
        self.solver.assume(&self.scratch);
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
        self.scratch.clear();
        self.scratch.extend(literals.iter().copied().map(lit));
        self.solver.add_clause(&self.scratch);
        match self.scratch[..] {
            [] => self.has_empty_clause = true,
            [unit] if !self.has_empty_clause => self.units.push(unit),
            _ => {}
        }
        Ok(())
    }
}

fn lit(literal: Literal) -> Lit {
    Lit::from_dimacs(literal as isize)
}

/// A writer that discards everything, and fails after the deadline.
struct Fuse(Deadline);

impl io::Write for Fuse {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
