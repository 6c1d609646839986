//! All that can be wrong with input, and what to do about it.

use std::error::Error;
use std::{fmt, io};

use super::titles::MAX_TITLES;
use super::{MAX_LINE_MIB, short};
use crate::remedy::Remedy;

/// Input that cannot be read. The message names the line, the cause and the remedy.
///
/// ```
/// let error = soothsat::bruno::parse("2\nlob\nlobb\n".as_bytes()).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "line 3: `lobb` is not a swing; write backhand, forehand or lob\n  3 | lobb",
/// );
/// ```
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}{}", Quote(*line, excerpt))]
pub struct ParseError {
    line: u64,
    excerpt: Box<str>,
    fault: Box<Fault>,
    remedies: &'static [Remedy],
}

impl ParseError {
    pub(crate) fn new(line: u64, typed: &str, fault: Fault) -> Self {
        Self {
            line,
            excerpt: short(typed.trim(), 72).into(),
            fault: Box::new(fault),
            remedies: &[],
        }
    }

    pub(crate) fn with(self, remedies: &'static [Remedy]) -> Self {
        Self { remedies, ..self }
    }

    /// The settings of which each alone would accept the line. None is one that was already made.
    pub fn remedies(&self) -> &[Remedy] {
        self.remedies
    }

    /// The line at fault, counted from 1.
    ///
    /// ```
    /// let error = soothsat::bruno::parse("# odd\n3\n".as_bytes()).unwrap_err();
    /// assert_eq!(error.line(), 2);
    /// ```
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The reader's own error, if the reader failed rather than the text.
    ///
    /// ```
    /// let error = soothsat::bruno::parse("tennis".as_bytes()).unwrap_err();
    /// assert!(error.io_error().is_none());
    /// ```
    pub fn io_error(&self) -> Option<&io::Error> {
        match &*self.fault {
            Fault::Io(error) => Some(error),
            _ => None,
        }
    }
}

struct Quote<'a>(u64, &'a str);

impl fmt::Display for Quote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(_, "") => Ok(()),
            Self(line, excerpt) => write!(f, "\n  {line} | {excerpt}"),
        }
    }
}

/// The faults that both puzzles share. Each parser words its own, and passes them as `Rule`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot read the input: {0}")]
    Io(io::Error),
    #[error("the byte {0:#04x} is not valid text; save the file as UTF-8")]
    NotText(u8),
    #[error("the control character {0:?} is not text; remove it, or save the file as UTF-8")]
    Control(char),
    #[error("the line is over {MAX_LINE_MIB} MiB; check that this is the right file")]
    LineTooLong,
    #[error("this is {0}")]
    Binary(&'static str),
    #[cfg(feature = "tables")]
    #[error(
        "the text is over {most_mib} MiB, unpacked; keep only the rows and columns that matter"
    )]
    TooLarge { most_mib: usize },
    #[error("there is no count in this text; start with the number of readings or swings")]
    NoCount,
    #[error("this looks like a table, and has no count")]
    Table,
    #[error("the judge does not allow comments; remove them")]
    Comment,
    #[error("the judge does not allow a byte-order mark; save the file as UTF-8 without one")]
    ByteOrderMark,
    #[error("the judge does not take a lone CR for a line end; save the file with LF line ends")]
    LoneCr,
    #[error("the judge does not allow the unseen character U+{:04X}; type the line again", u32::from(*.0))]
    Unseen(char),
    #[error("still no count after {MAX_TITLES} title lines; start each title with `#`")]
    TooManyTitles,
    #[error("expected a count; write the number of readings or swings here, in digits")]
    NotACount,
    #[error("the count is too large; write at most {most}")]
    CountTooLarge { most: u64 },
    #[error("{0}")]
    Rule(Box<dyn Error + Send + Sync>),
}

impl Fault {
    pub(crate) fn rule(fault: impl Error + Send + Sync + 'static) -> Self {
        Self::Rule(Box::new(fault))
    }
}
