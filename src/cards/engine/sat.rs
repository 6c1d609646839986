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
    let mut sat = Varisat::new(formula.size.variables as usize, deadline);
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

/// varisat, with a time limit and with its slow spots avoided. Nothing here changes an answer.
struct Varisat {
    solver: varisat::Solver<'static>,
    deadline: Deadline,
    clauses: u64,
    scratch: Vec<Lit>,
    /// Which variables a unit clause makes false. varisat discards a clause that this satisfies,
    /// but only after most of the work of loading it.
    is_false: Vec<bool>,
    /// The variables that a unit clause makes true. varisat retires them, and then takes quadratic
    /// time to revive them for the blocking clause. It keeps those that are assumed.
    known_true: Vec<Lit>,
    /// After an empty clause varisat loads no more, but would still create what is assumed.
    has_empty_clause: bool,
}

impl Varisat {
    fn new(variables: usize, deadline: Deadline) -> Self {
        let mut solver = varisat::Solver::new();
        // varisat has no time limit, but it stops when it cannot write its proof. Writing one
        // slows it down, so only those who ask for a limit pay.
        if deadline.end.is_some() {
            solver.write_proof(Fuse(deadline), ProofFormat::Varisat);
        }
        Self {
            solver,
            deadline,
            clauses: 0,
            scratch: Vec::with_capacity(MAX_CARDS),
            is_false: vec![false; variables + 1],
            known_true: Vec::with_capacity(MAX_CARDS),
            has_empty_clause: false,
        }
    }

    /// Whether the clauses can be satisfied with `assumed` true, for this call only.
    fn solve(&mut self, assumed: impl IntoIterator<Item = Literal>) -> Result<bool, SolveError> {
        if !self.has_empty_clause {
            self.scratch.clear();
            self.scratch.append(&mut self.known_true);
            self.scratch.extend(assumed.into_iter().map(lit));
            self.solver.assume(&self.scratch);
        }
        self.solver.solve().map_err(|_| self.deadline.missed())
    }

    /// In rising order. Valid only straight after a solve that succeeded.
    fn true_variables(&self) -> impl Iterator<Item = Literal> + use<> {
        let model = self.solver.model().into_iter().flatten();
        (model.filter(|lit| lit.is_positive())).map(|lit| lit.to_dimacs() as Literal)
    }

    fn load(&mut self, literals: &[Literal]) -> Result<(), SolveError> {
        self.deadline.check_at(self.clauses)?;
        self.clauses += 1;
        match *literals {
            [] => self.has_empty_clause = true,
            [unit @ ..0] => self.is_false[-unit as usize] = true,
            [unit] => self.known_true.push(lit(unit)),
            _ => {}
        }
        self.scratch.clear();
        self.scratch.extend(literals.iter().copied().map(lit));
        self.solver.add_clause(&self.scratch);
        Ok(())
    }
}

impl Sink for Varisat {
    type Error = SolveError;

    #[inline]
    fn clause(&mut self, literals: &[Literal]) -> Result<(), SolveError> {
        let holds = |&literal: &Literal| literal < 0 && self.is_false[-literal as usize];
        if literals.iter().any(holds) {
            return Ok(());
        }
        self.load(literals)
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
