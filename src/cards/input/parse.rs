//! The cases of a text, as an iterator.

mod doubts;
mod fast_path;
mod fault;
mod parser;
mod sides;

use std::io::Read;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use crate::cards::model::puzzle::Puzzle;
use crate::cards::model::readings::Readings;
use crate::cards::model::tolerance::Tolerance;
use crate::text::{ParseError, Syntax};
use parser::Parser;

/// Reads cases one at a time, each as soon as its last line is in. The reader needs no buffer of
/// its own.
///
/// ```
/// let text = "1\nI -> one\n2\nI II -> one two\nII -> the two\n";
/// let puzzles: Vec<_> = soothsat::cards::parse(text.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(puzzles.len(), 2);
/// # Ok::<(), soothsat::ParseError>(())
/// ```
pub fn parse<R: Read>(reader: R) -> Cases<R> {
    Cases {
        parser: Parser::new(reader),
        item: PhantomData,
    }
}

/// The iterator that [`parse`] returns. It ends after the first error.
///
/// ```
/// let mut cases = soothsat::cards::parse("1\nI -> one\n1\nII two\n".as_bytes());
/// assert!(cases.next().unwrap().is_ok());
/// assert_eq!(cases.next().unwrap().unwrap_err().line(), 4);
/// assert!(cases.next().is_none());
/// ```
#[derive(Debug)]
pub struct Cases<R, T = Puzzle> {
    parser: Parser<R>,
    item: PhantomData<fn() -> T>,
}

impl<R: Read, T> Cases<R, T> {
    /// Sets how the input is read.
    ///
    /// ```
    /// use soothsat::{Syntax, cards};
    ///
    /// let mut cases = cards::parse("1\niv -> king\n".as_bytes()).syntax(Syntax::Strict);
    /// assert!(cases.next().unwrap().is_err());
    /// ```
    #[must_use]
    pub fn syntax(mut self, syntax: Syntax) -> Self {
        self.parser.lines.syntax = syntax;
        self
    }

    /// The lines that were skipped as titles, known once the first case is read.
    ///
    /// ```
    /// let mut cases = soothsat::cards::parse("Sample Input\n1\nI -> one\n".as_bytes());
    /// cases.next();
    /// assert_eq!(cases.title_lines(), [1]);
    /// ```
    pub fn title_lines(&self) -> &[u64] {
        self.parser.lines.titles()
    }

    /// Takes the warnings so far, about literal names that were accepted but may not be what was
    /// meant. Each has the form of an error, and each kind is given once.
    ///
    /// ```
    /// use soothsat::{Remedy, Syntax, cards};
    ///
    /// let mut cases = cards::parse("1\na, b -> x, y\n".as_bytes()).syntax(Syntax::Literal);
    /// assert!(cases.next().unwrap().is_ok());
    /// assert_eq!(cases.take_warnings()[0].remedies(), [Remedy::Tables]);
    /// ```
    pub fn take_warnings(&mut self) -> Vec<ParseError> {
        self.parser.doubts.take()
    }

    /// Stops before the end of the input. Fails if a reading comes next, since the count of the
    /// last case was then too low.
    ///
    /// ```
    /// let mut cases = soothsat::cards::parse("1\nI -> one\nII -> two\n".as_bytes());
    /// assert!(cases.next().unwrap().is_ok());
    /// assert!(cases.stop().is_err());
    /// ```
    pub fn stop(self) -> Result<(), ParseError> {
        self.parser.stop()
    }

    /// Accepts the readings that `tolerance` does, and so yields [`Readings`] of any sizes.
    ///
    /// ```
    /// use soothsat::cards::{self, Rule, Tolerance};
    ///
    /// let tolerance = Tolerance::new().allow(Rule::ExtraWords);
    /// let mut cases = cards::parse("1\nI -> one two\n".as_bytes()).tolerate(tolerance);
    /// assert!(cases.next().unwrap().is_ok());
    /// ```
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
