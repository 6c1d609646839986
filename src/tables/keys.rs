//! Joins two tables by equal keys, whose spellings may differ.
//!
//! `normal_form` says when two spellings are the same key. `distinct` merges such spellings within
//! one table, and `equijoin` joins them across the two tables. `calendar` puts them in order of time.

pub(super) mod calendar;
pub(super) mod distinct;
pub(super) mod equijoin;
pub(super) mod normal_form;
mod styles;
