//! The wrapper around varisat, a CDCL SAT solver. It adds a time limit, and avoids varisat's slow
//! spots. No module outside this one and its children names varisat.
//!
//! On a small formula, most of varisat's work is loading the clauses. So a clause is skipped if
//! earlier clauses already force one of its literals, and a negative unit clause is held back until
//! another loaded clause has its variable. Every other clause goes in as it was written. Nothing is
//! shortened or added, so each verdict and each model is varisat's own.

mod listener;
mod prover;

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;

use listener::{Derived, Listener, Log};
pub(crate) use prover::{ProofError, Prover};
use varisat::{ExtendFormula, ProofFormat};

use super::cnf::{FormulaSize, Sink, Solve};
use super::lit::{Lit, LitSet, Var};
use crate::deadline::{Deadline, Stopped};
use crate::watcher::Watcher;

/// The clock is read, and the watcher is told, once for this many loaded clauses.
const BATCH: u64 = 1024;

/// What the SAT engine did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The number of variables in the formula.
    pub variables: u64,
    /// The number of clauses, including those that were added later, such as the blocking clause.
    pub clauses_written: u64,
    /// How many of the clauses varisat was given. Earlier unit clauses satisfied the others.
    pub clauses_loaded: u64,
    /// How often varisat was asked to solve.
    pub solves: u64,
    /// With lies, the number of unsatisfiable cores that varisat found.
    pub cores: u64,
    /// The number of clauses that varisat learned, shortened or found as units by propagation. This
    /// is more than its number of conflicts. It is counted only on [request](crate::cards::Solver::count_derived).
    pub clauses_derived: Option<u64>,
}

pub(crate) struct SatSolver<'d> {
    varisat: varisat::Solver<'d>,
    deadline: Deadline<'d>,
    watcher: Option<&'d dyn Watcher>,
    loaded: u64,
    solves: u64,
    size_at_first_solve: FormulaSize,
    /// What the proof has shown, if derived clauses are counted.
    log: Option<Rc<RefCell<Log>>>,
    scratch: Vec<varisat::Lit>,
    /// For each of our variables, varisat's number for it, once a loaded clause has had it.
    theirs: Vec<Option<varisat::Var>>,
    /// For each of varisat's variables, our number for it.
    ours: Vec<Var>,
    /// Literals that the clauses so far force, as far as one pass of unit propagation shows.
    forced: LitSet,
    /// The variables that a unit clause makes true, which the next solve also assumes. Otherwise
    /// varisat would remove them, and take quadratic time to restore them for the blocking clause.
    pinned: Vec<varisat::Lit>,
    /// The negations of cores of one literal. Every later solve must assume them, or varisat gives
    /// their slots to other variables, and later cores are wrong.
    refuted: Vec<varisat::Lit>,
    /// After an empty clause varisat loads nothing more, so assumptions would only cost time.
    has_empty_clause: bool,
}

impl<'d> SatSolver<'d> {
    /// Makes a solver with room for so many `variables`. Clauses may bring more.
    pub(crate) fn new(
        variables: usize,
        deadline: Deadline<'d>,
        watcher: Option<&'d dyn Watcher>,
        count_derived: bool,
    ) -> Self {
        let mut varisat = varisat::Solver::new();
        // Writing a proof slows varisat down, so it does that only if something listens.
        let log = count_derived.then(Rc::default);
        if deadline.is_set() || watcher.is_some() || count_derived {
            let listener = Listener::new(deadline, watcher, log.clone());
            varisat.write_proof(listener, ProofFormat::Varisat);
        }
        Self {
            varisat,
            deadline,
            watcher,
            loaded: 0,
            solves: 0,
            size_at_first_solve: FormulaSize::default(),
            log,
            scratch: Vec::with_capacity(32),
            theirs: vec![None; variables],
            ours: Vec::with_capacity(variables),
            forced: LitSet::new(variables),
            pinned: Vec::with_capacity(32),
            refuted: Vec::new(),
            has_empty_clause: false,
        }
    }

    /// Tells whether the clauses can be satisfied with `assumed` true, for this call only.
    pub(super) fn is_satisfiable(&mut self, assumed: &[Lit]) -> Result<bool, Stopped> {
        if !self.has_empty_clause {
            self.translate(assumed);
            self.pinned.append(&mut self.scratch);
            self.pinned.extend(&self.refuted);
            self.varisat.assume(&self.pinned);
            self.pinned.clear();
        }
        self.solves += 1;
        self.deadline.check()?;
        self.varisat.solve().map_err(|_| self.deadline.cause())
    }

    /// Returns the true variables. Call it only straight after a solve that succeeded.
    pub(super) fn model(&self) -> LitSet {
        let mut model = LitSet::new(self.theirs.len());
        for lit in self.varisat.model().unwrap_or_default() {
            if lit.is_positive() {
                model.insert(self.ours[lit.index()].positive());
            }
        }
        model
    }

    /// Returns assumed literals that cannot all hold. Call it only straight after a solve that failed.
    pub(super) fn core(&mut self) -> Vec<Lit> {
        let core = self.varisat.failed_core().unwrap_or_default();
        if let [only] = *core
            && !self.refuted.contains(&!only)
        {
            self.refuted.push(!only);
        }
        core.iter().map(|&lit| self.our_name(lit)).collect()
    }

    /// What varisat has derived since the last call, if derived clauses are counted.
    pub(crate) fn take_derived(&mut self) -> Derived<Lit> {
        let take = |log: &Rc<RefCell<Log>>| mem::take(&mut log.borrow_mut().recent);
        let recent = self.log.as_ref().map(take).unwrap_or_default();
        let renamed =
            |clause: &Vec<varisat::Lit>| clause.iter().map(|&lit| self.our_name(lit)).collect();
        Derived {
            first_learned: recent.first_learned.iter().map(renamed).collect(),
            learned: recent.learned,
            units: recent.units,
            shortened: recent.shortened,
        }
    }

    /// The size of the formula before any blocking clause.
    pub(crate) fn size_at_first_solve(&self) -> FormulaSize {
        self.size_at_first_solve
    }

    /// What it took to solve a formula that has `size` by now.
    pub(crate) fn work(&self, size: FormulaSize) -> Work {
        Work {
            variables: size.variables,
            clauses_written: size.clauses,
            clauses_loaded: self.loaded,
            solves: self.solves,
            cores: 0,
            clauses_derived: self.log.as_ref().map(|log| log.borrow().total),
        }
    }

    fn our_name(&self, lit: varisat::Lit) -> Lit {
        let ours = self.ours[lit.index()].positive();
        if lit.is_positive() { ours } else { !ours }
    }

    fn load(&mut self, clause: &[Lit]) -> Result<(), Stopped> {
        if self.loaded % BATCH == BATCH - 1 {
            self.deadline.check()?;
            (self.watcher).map_or(Ok(()), |it| it.on_load(BATCH as usize))?;
        }
        self.translate(clause);
        self.varisat.add_clause(&self.scratch);
        self.loaded += 1;
        match *clause {
            [] => self.has_empty_clause = true,
            [unit] if unit.is_positive() => self.pinned.push(self.scratch[0]),
            _ => {}
        }
        let mut open = clause.iter().filter(|&&lit| !self.forced.contains(!lit));
        if let (Some(&last), None) = (open.next(), open.next()) {
            self.forced.insert(last);
        }
        Ok(())
    }

    /// Puts `lits` into `scratch`, under varisat's numbers.
    fn translate(&mut self, lits: &[Lit]) {
        self.scratch.clear();
        for &lit in lits {
            let var = self
                .known(lit.var())
                .unwrap_or_else(|| self.introduce(lit.var()));
            self.scratch.push(var.lit(lit.is_positive()));
        }
    }

    #[inline]
    fn known(&self, var: Var) -> Option<varisat::Var> {
        *self.theirs.get(var.index())?
    }

    /// Names a variable for varisat, and loads its negative unit clause if that was held back.
    fn introduce(&mut self, var: Var) -> varisat::Var {
        let theirs = varisat::Var::from_index(self.ours.len());
        self.ours.push(var);
        if var.index() >= self.theirs.len() {
            self.theirs.resize(var.index() + 1, None);
        }
        self.theirs[var.index()] = Some(theirs);
        if self.forced.contains(!var.positive()) {
            self.varisat.add_clause(&[theirs.negative()]);
            self.loaded += 1;
        }
        theirs
    }
}

impl Solve for SatSolver<'_> {
    fn solve(&mut self, assumed: &[Lit], size: FormulaSize) -> Result<Option<LitSet>, Stopped> {
        if self.solves == 0 {
            self.size_at_first_solve = size;
        }
        Ok(self.is_satisfiable(assumed)?.then(|| self.model()))
    }
}

impl Sink for SatSolver<'_> {
    type Error = Stopped;

    #[inline]
    fn add(&mut self, clause: &[Lit], _: &FormulaSize) -> Result<(), Stopped> {
        match *clause {
            [unit] if !unit.is_positive() && self.known(unit.var()).is_none() => {
                self.forced.insert(unit);
                Ok(())
            }
            _ if clause.iter().any(|&lit| self.discards(lit)) => Ok(()),
            _ => self.load(clause),
        }
    }

    #[inline]
    fn discards(&self, lit: Lit) -> bool {
        self.forced.contains(lit)
    }
}
