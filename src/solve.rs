//! From readings to a verdict: three engines, and the [`Solver`] that chooses among them.

// Each module uses only those above it.
mod proved;
mod solutions;
mod turns;

mod bipartite;
mod signature;

mod truthful;

mod conflict;
mod merged;

mod rivals;

mod backtrack;
mod owned;
mod report;
mod sat;
mod tracker;

mod solver;

pub(crate) use conflict::{Effort, Neighbours, minimise};
pub use owned::Solved;
pub use report::{Engine, Report};
pub use signature::assignments;
pub(crate) use signature::pairings;
pub(crate) use solutions::Solutions;
pub use solver::{Solver, solve};
pub use tracker::{PushError, Tracker};
pub(crate) use truthful::Truthful;
