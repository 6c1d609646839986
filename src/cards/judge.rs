//! The sizes that the judge allows, and its fillers.

pub(super) const MAX_READINGS: usize = 20;
pub(super) const MAX_CARDS: usize = 20;
pub(super) const MAX_CARDS_IN_READING: usize = 10;
pub(super) const MAX_NAME: usize = 8;

/// Words that mean nothing.
pub(super) const FILLERS: [&str; 4] = ["a", "an", "the", "will"];
