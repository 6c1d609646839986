//! What the readings allow.

use std::fmt;

use super::assignment::Assignment;
use crate::text::parse_as_printed;

/// How many assignments fit the readings. It prints as the judge expects, without a final newline.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Exactly one: this one.
    Damned(Assignment),
    /// More than one.
    Dazed,
    /// None.
    Fooled,
}

impl Verdict {
    pub(crate) fn assignment(&self) -> Option<&Assignment> {
        match self {
            Self::Damned(assignment) => Some(assignment),
            Self::Dazed | Self::Fooled => None,
        }
    }

    /// The verdict without its assignment.
    pub fn kind(&self) -> VerdictKind {
        match self {
            Self::Damned(_) => VerdictKind::Damned,
            Self::Dazed => VerdictKind::Dazed,
            Self::Fooled => VerdictKind::Fooled,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damned(assignment) if assignment.is_empty() => f.write_str("Damned!"),
            Self::Damned(assignment) => write!(f, "Damned!\n{assignment}"),
            Self::Dazed => f.write_str("Dazed!"),
            Self::Fooled => f.write_str("Fooled!"),
        }
    }
}

/// A [`Verdict`] without its assignment. It prints in lowercase, as in JSON and in flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum VerdictKind {
    /// Exactly one assignment.
    Damned,
    /// More than one.
    Dazed,
    /// None.
    Fooled,
}

parse_as_printed!(VerdictKind, "verdict");

impl VerdictKind {
    /// The three kinds.
    pub const ALL: &[Self] = &[Self::Damned, Self::Dazed, Self::Fooled];
}
