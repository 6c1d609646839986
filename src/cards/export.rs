//! Exports the formula of a case for any other SAT or MaxSAT solver.
//!
//! An [`Export`] does not store its clauses. It runs the engine's own encoding again for each use:
//! to measure the formula, to write it as DIMACS, to check a model against it, or to refute it with
//! a DRAT proof.

mod comments;
mod decode;
mod formula;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use comments::{Commented, Parts};
pub use decode::{DecodeError, Model};

use formula::Formula;

use super::settings::Engine;
use super::solver::Solver;
use crate::model::{Readings, SolveError, VerdictKind};
use crate::sat::{Dimacs, DryRun, FormulaSize, ProofError, Prover, Wcnf};
use crate::text::Printable;

const SOFT_LABEL: &str = "soft clauses: each false reading costs 1";

/// Selects which of the SAT engine's two solves a formula stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The formula of the first solve, which is satisfiable unless the case is Fooled.
    First,
    /// The formula of the second solve, with the blocking clause. It is satisfiable only if the
    /// case is Dazed.
    Blocked,
}

/// The reason why [`Export::prove`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DimacsError {
    /// The solver gave up, for example because the time limit ran out.
    #[error(transparent)]
    Formula(#[from] SolveError),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The formula is satisfiable, so there is no proof. Nothing was written.
    #[error("the formula is satisfiable, so there is nothing to prove")]
    Satisfiable,
}

impl Solver {
    /// Returns the formula that this solver gives to varisat at `stage`, ready for any other SAT
    /// solver.
    ///
    /// With lies, the engine adds clauses only as it needs them, but the export has all of them.
    /// The first stage then allows as many lies as the ceiling does. The second allows only the
    /// fewest, so exporting it takes a search.
    ///
    /// # Errors
    ///
    /// Fails if a reading does not pass [`Readings::check`], if the formula is too large, or if the
    /// search for the solution to block gives up.
    ///
    /// ```
    /// use soothsat::cards::{Puzzle, Solver, Stage};
    ///
    /// let puzzle = Puzzle::builder().reading(["I", "II"], ["one", "two"]).build()?;
    /// let export = Solver::new().export(&puzzle, Stage::First)?;
    /// assert_eq!((export.size().variables, export.size().clauses), (4, 12));
    /// export.write(std::io::sink())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export<'c>(&self, case: &'c Readings, stage: Stage) -> Result<Export<'c>, SolveError> {
        // The solution to block comes from the fastest engine, so that a case on which SAT stalls
        // can still be exported. A Fooled case has no solution, so both its stages are the same.
        let instance = self.start(case)?;
        let mut tolerance = self.tolerance;
        let mut verdict = OnceLock::new();
        let blocked = match (stage, tolerance.lies) {
            (Stage::First, _) => None,
            (Stage::Blocked, None) => instance.fit()?.map(|fit| fit.first),
            (Stage::Blocked, Some(_)) => {
                let (report, solutions) = self.fastest().run(case, instance)?;
                tolerance.lies = report.lies.or(tolerance.lies);
                verdict = report.verdict.kind().into();
                solutions.first().cloned()
            }
        };
        let mut formula = Formula::new(&case.incidence, tolerance, self.settings)?;
        formula.blocked = blocked;
        Ok(Export {
            verdict,
            ..Export::new(case, formula, self)?
        })
    }

    /// Returns the search for the fewest lies as a MaxSAT problem, in which each reading is a soft
    /// clause of weight 1. Any number of readings may be false, unless the tolerance has a ceiling.
    ///
    /// # Errors
    ///
    /// Fails if the settings clash, or if the formula is too large.
    pub fn export_wcnf<'c>(
        &self,
        case: &'c Readings,
        format: Wcnf,
    ) -> Result<Export<'c>, SolveError> {
        let mut solver = self.clone();
        let unlimited = self.tolerance.any_lies();
        solver.tolerance.lies = self.tolerance.lies.or(unlimited.lies);
        solver.start(case)?;
        let mut formula = Formula::new(&case.incidence, solver.tolerance, self.settings)?;
        formula.has_ceiling = solver.tolerance != unlimited;
        Ok(Export {
            wcnf: Some(format),
            ..Export::new(case, formula, &solver)?
        })
    }

    /// Returns this solver with the engine that finds a verdict fastest.
    fn fastest(&self) -> Self {
        let engine = match self.tolerance.lies {
            Some(_) => Engine::Auto,
            None => Engine::Signature,
        };
        self.clone().engine(engine).plain(false).certain(false)
    }
}

/// One formula of a case, as [`Solver::export`] and [`Solver::export_wcnf`] return it.
pub struct Export<'c> {
    case: &'c Readings,
    formula: Formula<'c>,
    size: FormulaSize,
    has_labels: bool,
    wcnf: Option<Wcnf>,
    /// The solver that finds the verdict, and whose limits apply to a proof.
    fastest: Solver,
    /// The verdict is cached, because with lies it takes a search.
    verdict: OnceLock<VerdictKind>,
}

impl<'c> Export<'c> {
    fn new(case: &'c Readings, formula: Formula<'c>, solver: &Solver) -> Result<Self, SolveError> {
        Ok(Self {
            case,
            size: formula.write(DryRun)?.size,
            formula,
            has_labels: false,
            wcnf: None,
            fastest: solver.fastest(),
            verdict: OnceLock::new(),
        })
    }

    /// Returns the size of the formula, including any clauses that break symmetry and the blocking
    /// clause.
    pub fn size(&self) -> FormulaSize {
        self.size
    }

    /// Sets whether [`write`](Self::write) puts a comment before each run of clauses, to say what
    /// they mean.
    #[must_use]
    pub fn labels(self, has_labels: bool) -> Self {
        Self { has_labels, ..self }
    }

    /// Returns whether the formula has a model. The answer follows from the verdict on the case, so
    /// the formula itself is not solved.
    ///
    /// # Errors
    ///
    /// Fails if the search for the verdict gives up.
    pub fn is_satisfiable(&self) -> Result<bool, SolveError> {
        // Without a ceiling, there is always the model that makes every reading false.
        if !self.formula.has_ceiling {
            return Ok(true);
        }
        let verdict = match self.verdict.get() {
            Some(&known) => known,
            None => self.fastest.report(self.case)?.verdict.kind(),
        };
        Ok(match self.verdict.get_or_init(|| verdict) {
            VerdictKind::Fooled => false,
            VerdictKind::Damned => self.formula.blocked.is_none(),
            VerdictKind::Dazed => true,
        })
    }

    /// Writes varisat's proof that the formula has no model, as DRAT text that ends with the empty
    /// clause. The writer does not need to be buffered.
    ///
    /// # Errors
    ///
    /// Fails if the formula is satisfiable, if the solver's time limit runs out or it is cancelled,
    /// or if the writer fails.
    pub fn prove(&self, writer: impl Write) -> Result<(), DimacsError> {
        let deadline = self.fastest.start(self.case)?.deadline;
        if self.is_satisfiable()? {
            return Err(DimacsError::Satisfiable);
        }
        let proved = Prover::refute(|it| Ok(self.formula.write(it)?.sink), deadline, writer);
        proved.map_err(|error| match error {
            ProofError::Satisfiable => DimacsError::Satisfiable,
            ProofError::Stopped(limit) => DimacsError::Formula(limit.into()),
            ProofError::Io(error) => DimacsError::Io(error),
        })
    }

    /// Writes the formula as DIMACS, with a comment that names the card and the word of each pair
    /// variable. The writer does not need to be buffered.
    ///
    /// # Errors
    ///
    /// Fails only if the writer does.
    pub fn write(&self, writer: impl Write) -> io::Result<()> {
        let truths = self.formula.truths();
        let mut file = Dimacs {
            writer: BufWriter::new(writer),
            wcnf: self.wcnf,
            soft: truths.len() as u64,
        };
        // The comments normally come before the header, since toulbar2 misreads comments that
        // follow it in a MaxSAT file. But drat-trim takes the first word that starts with `cnf` for
        // the header, even in a comment. So a CNF file in which a name has `cnf` starts with its
        // header.
        let is_header_first = self.wcnf.is_none()
            && self.case.iter().any(|reading| {
                let mut texts = reading.cards().chain(reading.words()).chain(reading.key());
                texts.any(|text| text.contains("cnf"))
            });
        if is_header_first {
            file.header(self.size)?;
        }
        for (lit, card, word) in self.formula.variables().iter() {
            let card = Printable(&self.case.cards[card]);
            let word = Printable(&self.case.words[word]);
            file.comment(format_args!("{lit} {card} -> {word}"))?;
        }
        for (reading, lit) in truths.entries() {
            let place = self.case.get(reading).place();
            file.comment(format_args!("{lit} reading {place} is true"))?;
        }
        // For toulbar2, the labels of a classic MaxSAT file come first too, with the numbers of their clauses.
        let are_labels_first = self.has_labels && self.wcnf == Some(Wcnf::Classic);
        if are_labels_first {
            self.formula
                .write(Commented::new(&mut file, self.case, Parts::Labels))?;
            let (first, what) = (self.size.clauses + 1, SOFT_LABEL);
            file.comment(format_args!("from clause {first}: {what}"))?;
        }
        if !is_header_first {
            file.header(self.size)?;
        }
        let has_labels = self.has_labels && !are_labels_first;
        let parts = if has_labels {
            Parts::Both
        } else {
            Parts::Clauses
        };
        self.formula
            .write(Commented::new(&mut file, self.case, parts))?;
        if self.wcnf.is_some() {
            if has_labels {
                file.comment(SOFT_LABEL)?;
            }
            for &truth in truths.iter() {
                file.soft(truth)?;
            }
        }
        file.writer.flush()
    }
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
