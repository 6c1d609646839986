//! The backtracking engine: over words for `exact` readings, also in a `plain` way, and over readings with `lies`.

pub(super) mod exact;
pub(super) mod lies;
pub(super) mod plain;

mod bound;
mod certain;
mod conflicts;
mod flow;
mod graph;
mod reduce;
mod search;
