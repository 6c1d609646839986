//! The sizes that the judge allows, and its fillers. The command includes this file too.

pub(crate) const MAX_READINGS: usize = 20;
pub(crate) const MAX_CARDS: usize = 20;
pub(crate) const MAX_CARDS_IN_READING: usize = 10;
pub(crate) const MAX_NAME: usize = 8;

/// Words that mean nothing.
pub(crate) const FILLERS: [&str; 4] = ["a", "an", "the", "will"];
