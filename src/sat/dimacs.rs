//! The DIMACS format, which every SAT solver reads.

use std::fmt::Display;
use std::io::{self, Write};

use super::cnf::Sink;
use super::lit::Lit;
use super::size::FormulaSize;

pub(crate) struct Dimacs<W>(pub(crate) W);

impl<W: Write> Dimacs<W> {
    pub(crate) fn comment(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.0, "c {text}")
    }

    pub(crate) fn header(&mut self, size: FormulaSize) -> io::Result<()> {
        writeln!(self.0, "p cnf {} {}", size.variables, size.clauses)
    }
}

impl<W: Write> Sink for Dimacs<W> {
    type Error = io::Error;

    fn add(&mut self, clause: &[Lit], _: &FormulaSize) -> io::Result<()> {
        for lit in clause {
            write!(self.0, "{lit} ")?;
        }
        self.0.write_all(b"0\n")
    }
}
