//! What can be wrong with tables, and what to do about it.

use crate::remedy::Remedy;
use crate::text::{Fault, ParseError, Printable, counted};

/// Tables that cannot be read or joined. The message names the table, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct TableError {
    message: String,
    line: Option<u64>,
    remedies: Vec<Remedy>,
}

impl TableError {
    pub(super) fn in_table(name: &str, error: ParseError) -> Self {
        Self {
            message: format!("{}: {error}", Printable(name)),
            line: Some(error.line()),
            remedies: Vec::new(),
        }
    }

    /// A fault of the two tables together.
    pub(super) fn of_both(message: String, remedy: Option<Remedy>) -> Self {
        Self {
            message,
            line: None,
            remedies: Vec::from_iter(remedy),
        }
    }

    /// The line at fault, counted from 1, if the fault is on one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The column that has to be named, if that is what is wrong.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum TableFault {
    #[error("the gzip data is cut short or damaged ({0}); fetch or pack the file again")]
    Gzip(String),
    #[error("the text is over {0} MiB, unpacked; keep only the rows and columns that matter")]
    TooLarge(usize),
    #[error("the table is empty; give it a header and some rows")]
    Empty,
    #[error("there is no header of two or more columns; part them with commas, semicolons or tabs")]
    NoHeader,
    #[error("the first row holds data; put a header with the names of the columns above it")]
    DataForHeader,
    #[error("no row below the header has both a key and a name")]
    NoRows,
    #[error("the row has {}, but the header has {expected}; quote any field that holds a {delimiter:?}", counted(*found, "field"))]
    TooWide {
        found: usize,
        expected: usize,
        delimiter: char,
    },
    #[error("the row has {}, but the header has {expected}; complete the row or remove it", counted(*found, "field"))]
    TooNarrow { found: usize, expected: usize },
    #[error(
        "a quote opens here and is never closed; close it, or write \"\" for a quote inside quotes"
    )]
    UnclosedQuote,
    #[error("this is not a JSON object ({0}); write one whole object on each line")]
    NotAnObject(String),
    #[error("the value of `{0}` is a list or an object; give each name a line of its own")]
    Nested(String),
}

impl TableFault {
    pub(super) fn at(self, line: u64, typed: &str) -> ParseError {
        ParseError::new(line, typed, Fault::rule(self))
    }
}

/// Line `number` of `text`, from 1.
pub(super) fn line_of(text: &str, number: u64) -> &str {
    text.lines().nth(number as usize - 1).unwrap_or_default()
}
