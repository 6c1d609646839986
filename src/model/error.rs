//! Defines the size limits of a case, the error for invalid readings, and the error for work that
//! was not finished.

use std::fmt;
use std::time::Duration;

use crate::deadline::Stopped;
use crate::remedy::Remedy;
use crate::sat::{FormulaSize, MAX_LITERALS, MAX_VARIABLES, TooLarge};
use crate::text::counted;

/// The most cards and words in a case, counting repeats. Each side may have half of them.
pub(crate) const MAX_NAMES: usize = 10_000_000;
/// The most text, in MiB, in the distinct cards of a case. The words have the same limit.
pub(crate) const MAX_TEXT_MIB: usize = 128;

/// The most pairs of names, of groups or of readings that an engine keeps in memory.
pub(crate) const MAX_PAIRS: u64 = 20_000_000;

/// The error for readings that do not make a valid case. The message names the reading and the
/// cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct BuildError {
    number: usize,
    /// The reading's number as the message shows it, with its line or its key if it has one.
    place: String,
    fault: ReadingFault,
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fault {
            ReadingFault::Missing | ReadingFault::NoRows => self.fault.fmt(f),
            _ => write!(f, "reading {}: {}", self.place, self.fault),
        }
    }
}

impl BuildError {
    /// Creates the error for reading `number`, counted from 1.
    pub(crate) fn new(number: usize, fault: ReadingFault) -> Self {
        Self {
            number,
            place: number.to_string(),
            fault,
        }
    }

    /// Sets how the message refers to the reading.
    pub(super) fn at(self, place: String) -> Self {
        Self { place, ..self }
    }

    /// Converts the error for a caller whose names were replaced by numbers. Those numbers would
    /// mean nothing to the caller, so the message leaves them out.
    pub(crate) fn without_names(mut self) -> SolveError {
        if let ReadingFault::Repeated { side, .. } = self.fault {
            self.fault = ReadingFault::RepeatedUnnamed { side };
        }
        SolveError::Invalid(self)
    }

    /// Returns the number of the reading at fault, counted from 1.
    pub fn reading(&self) -> usize {
        self.number
    }

    /// Returns the settings that would each make the reading acceptable.
    pub fn remedies(&self) -> &[Remedy] {
        self.fault.remedies()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReadingFault {
    #[error("the case is empty; give at least one reading")]
    Missing,
    #[error("both tables are empty; give at least one row")]
    NoRows,
    #[error("there are no cards and no words; give at least one of each")]
    Empty,
    #[error("the {side} `{name}` appears twice; list each {side} once")]
    Repeated { side: &'static str, name: String },
    #[error("a {side} appears twice; list each {side} once")]
    RepeatedUnnamed { side: &'static str },
    #[error(
        "{} but {}; give {}",
        counted(*cards, "card"), counted(*words, "word"),
        if *is_exact || cards > words { "one word for each card" } else { "one card for each word" }
    )]
    Uneven {
        cards: usize,
        words: usize,
        is_exact: bool,
    },
    #[error("the case has over {MAX_NAMES} names, repeats counted; split it")]
    TooManyNames,
    #[error("the table has over {} rows; keep only those that matter", MAX_NAMES / 2)]
    TooManyRows,
    #[error("the case has over {MAX_TEXT_MIB} MiB of distinct {side}s; use shorter names")]
    TooMuchText { side: &'static str },
}

impl ReadingFault {
    pub(crate) fn remedies(&self) -> &'static [Remedy] {
        match self {
            Self::Uneven {
                is_exact: false, ..
            } => &[Remedy::Lies],
            Self::Uneven { cards, words, .. } if cards < words => {
                &[Remedy::ExtraWords, Remedy::Lies]
            }
            Self::Uneven { .. } => &[Remedy::SilentCards, Remedy::Lies],
            _ => &[],
        }
    }
}

/// The bounds on the fewest lies that a search has proved so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LieBounds {
    /// Every assignment makes at least this many readings false.
    pub at_least: usize,
    /// Some assignment makes at most this many readings false. It is `None` until one has been
    /// found.
    pub at_most: Option<usize>,
}

impl fmt::Display for LieBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fewest lies are ")?;
        match self.at_most {
            Some(most) if most == self.at_least => write!(f, "exactly {most}"),
            Some(most) => write!(f, "at least {} and at most {most}", self.at_least),
            None => write!(f, "at least {}", self.at_least),
        }
    }
}

/// The reason why a case was not solved. On exact readings, the signature engine gives
/// up only at a time limit or when it is cancelled.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The formula is past the size limit. It would have at least the given size.
    #[error(
        "the formula is too large: at least {} variables and {} literals, where the limits are \
         {MAX_VARIABLES} and {MAX_LITERALS}",
        .0.variables, .0.literals
    )]
    TooLarge(FormulaSize),
    /// The given time limit ran out.
    #[error("no answer within the time limit of {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    /// A [`Cancel`](crate::Cancel) stopped the work.
    #[error("the work was cancelled")]
    Cancelled,
    /// The engine would have to compare more pairs than the given limit.
    #[error("the case is too dense: over {0} pairs of names or readings would have to be compared")]
    TooManyPairs(u64),
    /// The branch and bound reached its depth limit.
    #[error("the search for the fewest lies went past its depth limit")]
    TooDeep,
    /// The signature engine was asked to allow lies, which takes a search that it cannot do.
    #[error("the signature engine cannot search for lies")]
    NeedsSearch,
    /// Two settings contradict each other, as the text explains.
    #[error("{0}")]
    BadSetting(&'static str),
    /// The given readings do not make a valid case.
    #[error(transparent)]
    Invalid(BuildError),
    /// A search for the fewest lies gave up.
    #[error("{cause}; {bounds}")]
    #[non_exhaustive]
    Unfinished {
        /// The reason why the search gave up.
        cause: Box<SolveError>,
        /// The bounds that the search had proved by then.
        bounds: LieBounds,
    },
}

impl SolveError {
    /// Returns true if the work reached a limit or was cancelled, and false if the input or a
    /// setting is at fault.
    pub fn is_giving_up(&self) -> bool {
        use SolveError::{BadSetting, Invalid, NeedsSearch};
        !matches!(self, NeedsSearch | BadSetting(_) | Invalid(_))
    }

    /// Returns whether the time limit ended the work.
    pub fn is_time_out(&self) -> bool {
        match self {
            Self::Unfinished { cause, .. } => cause.is_time_out(),
            error => matches!(error, Self::TimedOut(_)),
        }
    }
}

impl From<Stopped> for SolveError {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::TimedOut(limit) => Self::TimedOut(limit),
            Stopped::Cancelled => Self::Cancelled,
        }
    }
}

impl From<TooLarge> for SolveError {
    fn from(TooLarge(size): TooLarge) -> Self {
        Self::TooLarge(size)
    }
}
