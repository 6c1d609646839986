//! The reasons for a verdict: first as data, and then as text.

mod contradiction;
pub(super) mod evidence;
pub(super) mod listing;
pub(super) mod reason;
pub(super) mod text;
mod wording;
