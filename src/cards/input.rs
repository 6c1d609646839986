//! Text or data to readings.

pub(super) mod builder;
mod interner;
pub(super) mod parse;
mod rows;
#[cfg(feature = "tables")]
pub(super) mod tables;
