//! Makes varisat write a proof of unsatisfiability, as text in the DRAT format.
//!
//! The proof must be about exactly the clauses of the DIMACS file, so every clause is loaded, under
//! the file's numbers. While varisat writes DRAT, it panics on an assumption and on a clause that is
//! added after a solve. So a proof gets a fresh solver, which solves once.

use std::io::{self, Write};

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use crate::deadline::{Deadline, Stopped};
use crate::sat::cnf::{FormulaSize, Sink};
use crate::sat::lit::Lit;

pub(crate) enum ProofError {
    Satisfiable,
    Stopped(Stopped),
    Io(io::Error),
}

pub(crate) struct Prover<'w> {
    varisat: varisat::Solver<'w>,
    deadline: Deadline<'w>,
}

impl Prover<'_> {
    /// Refutes the clauses that `load` writes. The proof ends with the empty clause.
    pub(crate) fn refute(
        load: impl FnOnce(Prover<'_>) -> Result<Prover<'_>, Stopped>,
        deadline: Deadline<'_>,
        writer: impl Write,
    ) -> Result<(), ProofError> {
        let mut proof = Proof {
            writer,
            deadline,
            error: None,
            end: *b"  \n",
        };
        let mut varisat = varisat::Solver::new();
        varisat.write_proof(&mut proof, ProofFormat::Drat);
        let solved = load(Prover { varisat, deadline })
            .map_err(ProofError::Stopped)?
            .solve();
        match (solved, proof.error.take()) {
            (_, Some(error)) => Err(ProofError::Io(error)),
            (Err(_), None) => Err(ProofError::Stopped(deadline.cause())),
            (Ok(true), None) => Err(ProofError::Satisfiable),
            (Ok(false), None) => proof.finish().map_err(ProofError::Io),
        }
    }

    fn solve(mut self) -> Result<bool, SolverError> {
        let satisfiable = self.varisat.solve()?;
        self.varisat.close_proof()?;
        Ok(satisfiable)
    }
}

impl Sink for Prover<'_> {
    type Error = Stopped;

    fn add(&mut self, clause: &[Lit], size: &FormulaSize) -> Result<(), Stopped> {
        let translate = |lit: &Lit| varisat::Lit::from_index(lit.var().index(), lit.is_positive());
        self.varisat
            .add_clause(&Vec::from_iter(clause.iter().map(translate)));
        self.deadline.check_at(size.clauses)
    }
}

/// Passes the proof on to a writer. At the deadline it fails, which stops varisat. An error of the
/// writer itself is kept, so that it is not reported as a time-out.
struct Proof<'w, W> {
    writer: W,
    deadline: Deadline<'w>,
    error: Option<io::Error>,
    /// The last bytes written, which tell whether the proof ends with the empty clause.
    end: [u8; 3],
}

impl<W: Write> Proof<'_, W> {
    /// Ends the proof with the empty clause, which varisat leaves out if two unit clauses contradict
    /// each other while they are loaded.
    fn finish(mut self) -> io::Result<()> {
        if self.end != *b"\n0\n" {
            self.writer.write_all(b"0\n")?;
        }
        self.writer.flush()
    }
}

impl<W: Write> Write for Proof<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.error.is_none() {
            self.error = self.writer.write_all(bytes).err();
        }
        if self.error.is_some() || self.deadline.check().is_err() {
            return Err(io::ErrorKind::Other.into());
        }
        for &byte in &bytes[bytes.len().saturating_sub(3)..] {
            self.end = [self.end[1], self.end[2], byte];
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
