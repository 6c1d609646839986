//! The SAT engine.

pub(super) mod exact;
pub(super) mod lies;
