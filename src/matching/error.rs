//! Defines the error of a match.

use std::time::Duration;

use crate::deadline::Stopped;
use crate::model::BuildError;
use crate::text::Printable;

/// The reason why two tables were not matched.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The given time limit ran out.
    #[error("no answer within the time limit of {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    /// A [`Cancel`](crate::Cancel) stopped the work.
    #[error("the work was cancelled")]
    Cancelled,
    /// The readings are too dense to match: too many pairs of names share a key.
    #[error(
        "the tables are too dense: over {limit} pairs of names would have to be compared; the \
         largest reading is {fullest}; leave out such keys, or split them into finer ones"
    )]
    #[non_exhaustive]
    TooDense {
        /// The most comparisons that a match makes.
        limit: u64,
        /// A description of the reading that needs the most comparisons.
        fullest: String,
    },
    /// A setting has an invalid value, which the text explains.
    #[error("{0}")]
    BadSetting(&'static str),
    /// The name to explain is in neither table.
    #[error("neither table has the name `{}`", Printable(.0))]
    UnknownName(String),
    /// The given rows do not make a valid case.
    #[error(transparent)]
    Invalid(#[from] BuildError),
}

impl MatchError {
    /// Returns true if the work reached a limit or was cancelled, and false if the input or a
    /// setting is at fault.
    pub fn is_giving_up(&self) -> bool {
        matches!(
            self,
            Self::TimedOut(_) | Self::Cancelled | Self::TooDense { .. }
        )
    }

    /// Returns whether the time limit ended the work.
    pub fn is_time_out(&self) -> bool {
        matches!(self, Self::TimedOut(_))
    }
}

impl From<Stopped> for MatchError {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::TimedOut(limit) => Self::TimedOut(limit),
            Stopped::Cancelled => Self::Cancelled,
        }
    }
}
