//! Parses the input of the card puzzle as a stream of cases. `docs/input.md` describes the format.
//!
//! `parser` reads a count and then that many readings. It tries each reading on `fast_path`, which
//! knows only the judge's spelling, and gives any other line to `sides`. `fillers` and
//! `punctuation` then refuse input that could silently be misread.

mod fast_path;
mod fault;
mod fillers;
mod parser;
mod punctuation;
mod sides;

use std::io::Read;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use parser::Parser;

use crate::model::{Puzzle, Readings, Tolerance};
use crate::text::ParseError;
use crate::text::syntax::Syntax;

/// Reads cases one at a time, and yields each as soon as its last line has arrived. If a further
/// reading has arrived with it, the count was too low, and the case is an error. The reader does not need
/// to be buffered.
///
/// # Errors
///
/// The iterator yields an error, and then ends, if the input cannot be read, breaks the rules of
/// its [`Syntax`], or is past a size limit.
pub fn parse<R: Read>(reader: R) -> Cases<R> {
    Cases {
        parser: Parser::new(reader),
        item: PhantomData,
    }
}

/// The iterator that [`parse`] returns. It ends after the first error.
#[derive(Debug)]
pub struct Cases<R, T = Puzzle> {
    parser: Parser<R>,
    item: PhantomData<fn() -> T>,
}

impl<R: Read, T> Cases<R, T> {
    /// Sets the syntax of the input. The default is [`Syntax::Lenient`].
    #[must_use]
    pub fn syntax(mut self, syntax: Syntax) -> Self {
        self.parser.lines.set_syntax(syntax);
        self
    }

    /// Returns the numbers of the lines that were skipped as titles. They are known once the first
    /// case has been read.
    pub fn title_lines(&self) -> &[u64] {
        &self.parser.lines.titles
    }

    /// Removes and returns the warnings so far, which have the form of errors. An input gets at
    /// most one. It says that punctuation was kept as part of a literal name, where that cannot
    /// change the verdict.
    pub fn take_warnings(&mut self) -> Vec<ParseError> {
        Vec::from_iter(self.parser.punctuation.warning.take())
    }

    /// Stops reading before the end of the input.
    ///
    /// # Errors
    ///
    /// Fails if the next line is a reading, because the count of the last case was then too low.
    pub fn stop(self) -> Result<(), ParseError> {
        self.parser.stop()
    }

    /// Accepts every reading that `tolerance` allows. The iterator then yields [`Readings`], in
    /// which the numbers of cards and words may differ.
    ///
    /// With such readings, counting the words does not always reveal that a name was dropped as a
    /// filler. Where it does not, a filler that looks like a name, as `Will` does in `Will Bo`, is an error.
    pub fn tolerate(mut self, tolerance: Tolerance) -> Cases<R, Readings> {
        self.parser.tolerance = tolerance;
        Cases {
            parser: self.parser,
            item: PhantomData,
        }
    }
}

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.parser.next()?.map(Puzzle))
    }
}

impl<R: Read> Iterator for Cases<R, Readings> {
    type Item = Result<Readings, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.parser.next()
    }
}

impl<R: Read> FusedIterator for Cases<R> {}
impl<R: Read> FusedIterator for Cases<R, Readings> {}
