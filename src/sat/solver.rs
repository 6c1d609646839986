//! varisat, with a time limit and with its slow spots avoided. No other file names it.

use std::io;

use varisat::{ExtendFormula, ProofFormat};

use super::cnf::Sink;
use super::lit::{Lit, LitSet, Var};
use super::size::FormulaSize;
use crate::deadline::{Deadline, TimedOut};

pub(crate) struct SatSolver {
    varisat: varisat::Solver<'static>,
    deadline: Deadline,
    loaded: u64,
    scratch: Vec<varisat::Lit>,
    /// The negative unit clauses. varisat discards a clause that one of them satisfies, but only
    /// after most of the work of loading it.
    units: LitSet,
    /// The variables that a unit clause makes true. varisat retires them, and then takes quadratic
    /// time to revive them for the blocking clause. It keeps those that are assumed.
    pinned: Vec<varisat::Lit>,
    /// After an empty clause varisat loads no more, but would still create what is assumed.
    has_empty_clause: bool,
}

impl SatSolver {
    pub(crate) fn new(variables: usize, deadline: Deadline) -> Self {
        let mut varisat = varisat::Solver::new();
        // varisat has no time limit, but it stops when it cannot write its proof. Writing one
        // slows it down, so only those who ask for a limit pay.
        if deadline.is_set() {
            varisat.write_proof(Fuse(deadline), ProofFormat::Varisat);
        }
        Self {
            varisat,
            deadline,
            loaded: 0,
            scratch: Vec::with_capacity(32),
            units: LitSet::new(variables),
            pinned: Vec::with_capacity(32),
            has_empty_clause: false,
        }
    }

    /// Whether the clauses can be satisfied with `assumed` true, for this call only.
    pub(crate) fn solve(
        &mut self,
        assumed: impl IntoIterator<Item = Lit>,
    ) -> Result<bool, TimedOut> {
        if !self.has_empty_clause {
            self.scratch.clear();
            self.scratch.append(&mut self.pinned);
            self.scratch.extend(assumed.into_iter().map(to_varisat));
            self.varisat.assume(&self.scratch);
        }
        self.varisat.solve().map_err(|_| self.deadline.missed())
    }

    /// The true literals. Valid only straight after a solve that succeeded.
    pub(crate) fn model(&self) -> LitSet {
        let lits = self.varisat.model().unwrap_or_default();
        let mut model = LitSet::new(lits.len());
        for lit in lits {
            let positive = Var::new(lit.index()).positive();
            model.insert(if lit.is_positive() {
                positive
            } else {
                !positive
            });
        }
        model
    }

    fn load(&mut self, clause: &[Lit]) -> Result<(), TimedOut> {
        self.deadline.check_at(self.loaded)?;
        self.loaded += 1;
        match *clause {
            [] => self.has_empty_clause = true,
            [unit] if unit.is_positive() => self.pinned.push(to_varisat(unit)),
            [unit] => self.units.insert(unit),
            _ => {}
        }
        self.scratch.clear();
        self.scratch.extend(clause.iter().copied().map(to_varisat));
        self.varisat.add_clause(&self.scratch);
        Ok(())
    }
}

impl Sink for SatSolver {
    type Error = TimedOut;

    #[inline]
    fn add(&mut self, clause: &[Lit], _: &FormulaSize) -> Result<(), TimedOut> {
        if clause.iter().any(|&lit| self.units.contains(lit)) {
            return Ok(());
        }
        self.load(clause)
    }
}

fn to_varisat(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

/// A writer that discards everything, and fails after the deadline.
struct Fuse(Deadline);

impl io::Write for Fuse {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map_err(|_| io::ErrorKind::TimedOut)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
