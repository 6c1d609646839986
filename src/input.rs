//! Text or data to readings.

mod syntax;

mod script;

mod counts;

mod interner;

mod builder;
pub(crate) mod rows;

mod parse;

pub use builder::PuzzleBuilder;
#[cfg(feature = "tables")]
pub(crate) use counts::MAX_TITLES;
pub(crate) use counts::count;
#[cfg(feature = "tables")]
pub(crate) use interner::Dictionary;
pub use parse::{Cases, parse};
pub(crate) use script::Script;
pub use syntax::Syntax;
