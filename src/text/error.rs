//! All that can be wrong with input, and what to do about it.

use std::error::Error;
use std::{fmt, io};

use super::short;
use crate::remedy::Remedy;

pub(super) const MAX_LINE_MIB: usize = 16;
const SAVE_AS_TEXT: &str = "unpack the file, or save it as UTF-8 text";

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

    #[cfg(feature = "tables")]
    pub(crate) fn is_not_text(&self) -> bool {
        matches!(*self.fault, Fault::NotText)
    }

    /// The settings of which each alone would accept the line. None is one that was already made.
    pub fn remedies(&self) -> &[Remedy] {
        self.remedies
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The reader's own error, if the reader failed rather than the text.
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

/// What can be wrong with any text. Each reader words its own faults, which become `Rule`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot read the input: {0}")]
    Io(io::Error),
    #[error("a byte here is not valid text; {SAVE_AS_TEXT}")]
    NotText,
    #[error("the control character {0:?} is not text; remove it, {SAVE_AS_TEXT}")]
    Control(char),
    #[error("the line is over {MAX_LINE_MIB} MiB; check that this is the right file")]
    LineTooLong,
    #[error("{0}")]
    Rule(Box<dyn Error + Send + Sync>),
}

impl Fault {
    pub(crate) fn rule(fault: impl Error + Send + Sync + 'static) -> Self {
        Self::Rule(Box::new(fault))
    }
}
