//! What every other part speaks of: names, readings, groups, verdicts and errors.

pub(super) mod error;
pub(super) mod groups;
pub(super) mod ids;
pub(super) mod incidence;
pub(super) mod judge;
pub(super) mod lists;
pub(super) mod names;
pub(super) mod part;
pub(super) mod puzzle;
pub(super) mod readings;
pub(super) mod solutions;
pub(super) mod tolerance;
pub(super) mod verdict;
