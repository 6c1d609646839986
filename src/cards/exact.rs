//! The engines for exact readings.

pub(super) mod assignments;
pub(super) mod backtrack;
pub(super) mod sat;
pub(super) mod signature;
pub(super) mod tracker;
