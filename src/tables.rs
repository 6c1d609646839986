//! Reads two tables that share a key, and joins them into readings that can be solved or matched.
//!
//! Each row of a table has a *key*, such as a day, and a *name* that was seen under that key. The
//! join makes one reading of each key, with the left table's names as its cards and the right
//! table's names as its words. If the keys are times, rows can instead be joined when they are
//! close together.
//!
//! Start at [`Table`], or at [`Matcher::match_tables`](crate::matching::Matcher::match_tables),
//! which also finds the pairs. [`Columns`] holds the settings. This module needs the `tables`
//! feature.

// Each module uses only those above it. `join` runs the stages in this order: `read` parses the
// files, `columns` collects the keys and the names, and then `keys` joins equal keys or `align`
// joins close times.
mod cell;
mod error;
pub(crate) mod output;

mod read;
mod time;

mod keys;

mod columns;

mod align;

mod join;

mod matched;

pub use cell::tidy;
pub use columns::settings::Columns;
pub use error::TableError;
pub use join::Joined;
pub use matched::Matched;
pub use read::Table;
pub use time::clock::{Clock, Period, Shift, Window};
pub use time::format::TimeFormat;
