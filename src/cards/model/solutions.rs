//! A verdict in numbers, as an engine finds it.

use super::ids::{Pairing, ReadingId};

pub(crate) enum Solutions {
    None,
    One(Pairing),
    Several {
        /// Two of them. The engines for exact readings need not find any.
        witnesses: Option<[Pairing; 2]>,
        /// Found only on request.
        common: Option<Common>,
    },
}

/// What all solutions agree on.
pub(crate) struct Common {
    pub(crate) pairs: Pairing,
    pub(crate) false_readings: Vec<ReadingId>,
}

impl Common {
    /// For a case without lies.
    pub(crate) fn of_pairs(pairs: Pairing) -> Self {
        Self {
            pairs,
            false_readings: Vec::new(),
        }
    }
}

impl Solutions {
    pub(crate) fn first(&self) -> Option<&Pairing> {
        match self {
            Self::One(first)
            | Self::Several {
                witnesses: Some([first, _]),
                ..
            } => Some(first),
            _ => None,
        }
    }
}
