//! Lets the maker of a case pass on what it knows about when the readings took place.

use std::panic::RefUnwindSafe;

use super::ids::ReadingId;
use super::names::Names;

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
