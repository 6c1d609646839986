//! The errors and warnings of reading and joining tables.
//!
//! A `TableFault` is what is wrong with one line. It becomes a [`TableError`] once the line and the
//! table's name are added. A message gives the cause and, after a semicolon, a way to go on. It
//! names no flag: the command and Python turn each [`Remedy`] into a hint in their own terms.

use crate::deadline::Stopped;
use crate::matching::MatchError;
use crate::model::ReadingFault;
use crate::remedy::Remedy;
use crate::text::{ParseError, Printable, counted};

/// The reason why tables cannot be read or joined. Its message names the cause, and the table and
/// the line if one is at fault. Its source is the [`ParseError`] of that line, or a [`MatchError`].
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct TableError(Box<Cause>);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{}: {source}", Printable(table))]
    Line { table: String, source: ParseError },
    #[error("{0}")]
    Whole(String, Vec<Remedy>),
    #[error("{0}")]
    Match(#[source] MatchError),
}

impl From<Stopped> for TableError {
    fn from(stopped: Stopped) -> Self {
        MatchError::from(stopped).into()
    }
}

impl From<MatchError> for TableError {
    fn from(error: MatchError) -> Self {
        Self(Cause::Match(error).into())
    }
}

impl TableError {
    /// Reports an error on a line of the table that is called `name`.
    pub(super) fn in_table(name: &str, source: ParseError) -> Self {
        let table = name.into();
        Self(Cause::Line { table, source }.into())
    }

    /// Reports a fault that lies on no one line, such as a bad setting or a mismatch between the
    /// tables.
    pub(super) fn new(message: String, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        Self(Cause::Whole(message, Vec::from_iter(remedies)).into())
    }

    /// Returns the line at fault, counted from 1, if the fault is on one line.
    pub fn line(&self) -> Option<u64> {
        match &*self.0 {
            Cause::Line { source, .. } => Some(source.line()),
            _ => None,
        }
    }

    /// Returns why the work gave up, if it met a limit or was cancelled. In that case the tables
    /// may well be valid.
    pub fn gave_up(&self) -> Option<MatchError> {
        match &*self.0 {
            Cause::Match(error) if error.is_giving_up() => Some(error.clone()),
            _ => None,
        }
    }

    /// Returns the settings that may get past this error.
    pub fn remedies(&self) -> &[Remedy] {
        match &*self.0 {
            Cause::Line { source, .. } => source.remedies(),
            Cause::Whole(_, remedies) => remedies,
            Cause::Match(_) => &[],
        }
    }
}

/// The warnings of a join, and the settings that may answer them.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) warnings: Vec<String>,
    pub(super) remedies: Vec<Remedy>,
}

impl Notes {
    /// Moves the notes of `other` to the end of these.
    pub(super) fn append(&mut self, other: &mut Self) {
        self.warnings.append(&mut other.warnings);
        self.remedies.append(&mut other.remedies);
        self.remedies.dedup();
    }

    /// Adds a warning about one `table`.
    pub(super) fn warn_of(&mut self, table: &str, text: String) {
        self.warnings.push(format!("{}: {text}", Printable(table)));
    }
}

/// What can be wrong with one line of a table.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TableFault {
    #[error(
        "this is not text, since it has the control character NUL; save a workbook as CSV, or unpack the file if it is an archive"
    )]
    Binary,
    #[error("a byte here is not valid text in this charset; save the file as CSV in UTF-8")]
    BadByte,
    #[error("the gzip data is cut short or damaged ({0}); fetch or pack the file again")]
    Gzip(String),
    #[error(
        "the table has over {0} MiB of text once it is unpacked; keep only the rows and columns that matter"
    )]
    TooLarge(usize),
    #[error("the table is empty; add a header and some rows")]
    Empty,
    #[error(
        "there is no header of two or more columns; separate the columns with commas, semicolons, tabs or pipes"
    )]
    NoHeader,
    #[error(
        "the first row holds data, since `{0}` is like the cells below it; put a header above it"
    )]
    DataForHeader(String),
    #[error(
        "this looks like a second header, with other columns or another order; give all rows the same columns, or rename the key column if this row is data"
    )]
    SecondHeader,
    #[error(
        "every row has one field more than the header: the first, as when R writes row names, or the last, as Windows writes event logs; give that column a name in the header"
    )]
    RowNames,
    #[error(
        "the quote here swallows the rows below it, down to line {0}; remove it, or quote its whole field and double it; if those lines are one cell, save the table as JSON"
    )]
    StrayQuote(u64),
    #[error(
        "`{0}` is not a time; write it as 2024-01-31T09:30:00Z, or as seconds or milliseconds since 1970"
    )]
    NoTime(String),
    #[error("`{0}` is not in the time format: {1}")]
    NotInFormat(String, String),
    #[error("`{0}` names a zone but gives no offset; add one, as in +01:00, or drop the zone")]
    BareZone(String),
    #[error(
        "among `{0}` and the times above it, only some have an offset from UTC; give all of them one, or none"
    )]
    SomeOffsets(String),
    #[error(
        "`{0}` is a long number that was rounded, so it may stand for several different ones; export the table again with that column as text"
    )]
    Rounded(String),
    #[error(
        "the row has no {0}, and skipping a row could change an exact verdict; complete the row, or match the tables, which allows for missing rows"
    )]
    Incomplete(&'static str),
    #[error(
        "`{0}` counts as an empty cell, and skipping a row could change an exact verdict; complete the row, or say which words count as empty"
    )]
    Placeholder(String),
    #[error(
        "the row looks like a total, and skipping a row could change an exact verdict; remove it, or if it is data, change its key"
    )]
    Total,
    #[error(
        "`{0}` has no year or no date, and could lie before or after the row above it; write the times in full, or sort the rows by time if they do not start over"
    )]
    Recurs(String),
    #[error(r#"CSV does not escape a quote as \"; write "" for a quote inside quotes"#)]
    Backslash,
    #[error("the object has two values for `{0}`; keep one")]
    TwoValues(String),
    #[error(transparent)]
    Limit(#[from] ReadingFault),
    #[error("the work was stopped")]
    Stopped,
    #[error(
        "the keys do not settle whether the day or the month comes first; write the dates as 2024-01-31"
    )]
    DayOrMonth,
    #[error("`{name}` has another partner on line {line}; keep one of the two, or allow aliases")]
    Clash { name: String, line: u64 },
    #[error("no row below the header has both a key and a name")]
    NoRows,
    #[error("the row has {}, but the header has {expected}; quote any field that holds a {delimiter:?}", counted(*found, "field"))]
    TooWide {
        found: usize,
        expected: usize,
        delimiter: char,
    },
    #[error("the row has {}, but the header has {expected}; complete the row or remove it", counted(*found, "field"))]
    WrongWidth { found: usize, expected: usize },
    #[error(
        "a quote opens here and is never closed; close it, or write \"\" for a quote inside quotes"
    )]
    UnclosedQuote,
    #[error("this is not a JSON object ({0}); write a whole object for each row")]
    NotAnObject(String),
    #[error("JSON has no NaN or Infinity; write null for a missing value")]
    NotANumber,
    #[error("the value of `{0}` is a list or an object; flatten it, with an object for each row")]
    Nested(String),
}

impl TableFault {
    /// Places the fault on a `line`, and adds its remedies. The message quotes `source_line`,
    /// unless that is empty.
    pub(super) fn at(self, line: u64, source_line: &str) -> ParseError {
        let remedies: &[Remedy] = match self {
            Self::NoTime(_) | Self::NotInFormat(..) | Self::BareZone(_) | Self::DayOrMonth => {
                &[Remedy::TimeFormat]
            }
            Self::DataForHeader(_) => &[Remedy::NoHeader, Remedy::KeyColumn],
            Self::Placeholder(_) => &[Remedy::Missing],
            // A `\"` ends its field in the wrong place, so it is the likely cause of any of these
            // faults.
            Self::TooWide { .. }
            | Self::WrongWidth { .. }
            | Self::UnclosedQuote
            | Self::StrayQuote(_)
                if source_line.contains(r#"\""#) =>
            {
                return Self::Backslash.at(line, source_line);
            }
            _ => &[],
        };
        ParseError::new(line, source_line, self).with(remedies)
    }
}

/// Returns the line of `text` with this `number`, counted from 1.
pub(super) fn line_of(text: &str, number: u64) -> &str {
    text.lines().nth(number as usize - 1).unwrap_or_default()
}
