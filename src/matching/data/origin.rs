//! Lets a join of two tables pass on what it knows about the readings, so that they match in the same
//! way whoever runs the matcher.

use std::any::Any;
use std::panic::RefUnwindSafe;

use crate::model::{Names, ReadingId, Readings};

/// How some readings were made. It travels as their attachment.
pub(crate) struct Origin {
    pub(crate) chronology: Box<dyn Chronology>,
    /// Whether the times may have been misread, so that an exact agreement proves nothing.
    pub(crate) may_be_misread: bool,
    /// The reason why no rows were joined, if the times did not settle a clock.
    pub(crate) why_apart: Option<String>,
}

impl Origin {
    pub(crate) fn of(case: &Readings) -> Option<&Self> {
        let attachment: &dyn Any = case.attachment.as_deref()?;
        attachment.downcast_ref()
    }
}

/// Answers questions about time that the text of the keys cannot answer.
pub(crate) trait Chronology: Send + Sync + RefUnwindSafe {
    /// Returns all readings in order of time, given their `keys`.
    fn order(&self, keys: &Names<ReadingId>) -> Vec<ReadingId>;

    /// Tells whether a card and a word merely keep the same hours. If they do, it returns a clause
    /// that gives the evidence.
    fn habit(&self, _pair: [&str; 2]) -> Option<String> {
        None
    }
}
