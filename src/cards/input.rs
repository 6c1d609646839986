//! Text or data to readings.

pub(super) mod builder;
mod interner;
pub(super) mod parse;
