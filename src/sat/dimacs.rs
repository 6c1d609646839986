//! The DIMACS format, which every SAT solver reads.

use std::fmt::Display;
use std::io::{self, Write};

use super::cnf::{FormulaSize, Sink};
use super::lit::Lit;
use crate::text::head;

/// Some checkers read a line into a buffer of 1,000 bytes.
const COMMENT_BYTES: usize = 990;

pub(crate) struct Dimacs<W>(pub(crate) W);

impl<W: Write> Dimacs<W> {
    /// A long comment goes on in lines that start with `c ...`.
    pub(crate) fn comment(&mut self, text: impl Display) -> io::Result<()> {
        let text = text.to_string();
        let (mut start, mut rest) = ("c ", &text[..]);
        while !rest.is_empty() {
            let (line, later) = rest.split_at(head(rest, COMMENT_BYTES).len());
            writeln!(self.0, "{start}{line}")?;
            (start, rest) = ("c ...", later);
        }
        Ok(())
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
