//! The DIMACS format, which every SAT solver reads.

use std::fmt::Display;
use std::io::{self, Write};

use super::cnf::{FormulaSize, Sink};
use super::lit::Lit;
use crate::text::head;

/// Some checkers read a line into a buffer of 1,000 bytes.
const COMMENT_BYTES: usize = 990;

pub(crate) struct Dimacs<W> {
    pub(crate) writer: W,
    /// Whether it is WCNF, as the MaxSAT Evaluation has had it since 2022: no header, and an `h`
    /// before each clause that must hold.
    pub(crate) is_weighted: bool,
}

impl<W: Write> Dimacs<W> {
    /// A long comment goes on in lines that start with `c ...`.
    pub(crate) fn comment(&mut self, text: impl Display) -> io::Result<()> {
        let text = text.to_string();
        let (mut start, mut rest) = ("c ", &text[..]);
        while !rest.is_empty() {
            let (line, later) = rest.split_at(head(rest, COMMENT_BYTES).len());
            writeln!(self.writer, "{start}{line}")?;
            (start, rest) = ("c ...", later);
        }
        Ok(())
    }

    pub(crate) fn header(&mut self, size: FormulaSize) -> io::Result<()> {
        match self.is_weighted {
            true => Ok(()),
            false => writeln!(self.writer, "p cnf {} {}", size.variables, size.clauses),
        }
    }

    /// That `lit` is false costs 1.
    pub(crate) fn soft(&mut self, lit: Lit) -> io::Result<()> {
        writeln!(self.writer, "1 {lit} 0")
    }
}

impl<W: Write> Sink for Dimacs<W> {
    type Error = io::Error;

    fn add(&mut self, clause: &[Lit], _: &FormulaSize) -> io::Result<()> {
        if self.is_weighted {
            self.writer.write_all(b"h ")?;
        }
        for lit in clause {
            write!(self.writer, "{lit} ")?;
        }
        self.writer.write_all(b"0\n")
    }
}
