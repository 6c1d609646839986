//! The engines for imperfect readings.
//!
//! Without lies, a case is a bipartite matching. With them it is NP-hard, and needs a search.

pub(super) mod backtrack;
pub(super) mod conflict;
mod matching;
pub(super) mod sat;
pub(super) mod truthful;
