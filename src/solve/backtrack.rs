//! The backtracking engine: over words for `exact` readings, and over readings with `lies`.

pub(super) mod exact;
pub(super) mod lies;

mod bound;
mod certain;
mod conflicts;
mod graph;
mod reduce;
mod search;
