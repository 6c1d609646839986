//! The search for the fewest lies: an assignment under which as few readings as possible are false.
//!
//! The problem is NP-hard. The SAT engine treats it as MaxSAT (`maxsat`), and the backtracking
//! engine as branch and bound (`branch_and_bound`). Each stalls on cases that the other finds easy,
//! so by default they take turns (`portfolio`), and share the bounds that they prove (`bounds`). Both
//! start from cliques of conflicting readings (`rivals`), which often prove nearly all the lies.
//!
//! These terms recur in the modules below:
//!
//! - A *solution* is an assignment with the fewest lies.
//! - A *conflict* is a set of readings that cannot all be true. Two readings that conflict are
//!   *rivals*.
//! - Equal readings are merged into one, whose *weight* is their number.
//! - A name is *bound* if the rule says that it has a partner in each true reading that holds it.
//!   With extra words the cards are bound, with silent cards the words, and otherwise both.
//! - A *step* is a unit of work that is the same in every run: see [`meter`].
//!
//! The code keeps two rules:
//!
//! - **Bounds are exact.** Floating point may choose where to search, but a bound is added up in integers.
//! - **Every shortcut is seen to fire.** Cases small enough for brute force do not reach most reductions
//!   and bounds. So the tests also compare the engines on 40 to 150 readings, and count each `Shortcut`.
//!   Debug builds assert the invariants of the search.

// Each module uses only those above it.
mod bounds;
mod meter;
mod shortcut;

mod merged;
mod portfolio;

mod rivals;
mod task;

mod hitting_set;
mod lp_search;
mod maxsat;

mod branch_and_bound;

#[cfg(test)]
mod tests;

use bounds::SharedBounds;
use meter::Meter;
use task::Task;

use super::imperfect::consistency::Instance;
use super::imperfect::solutions::Solutions;
use super::imperfect::solve_without_lies;
use super::settings::{Engine, Settings};
use super::statistics::Statistics;
use crate::deadline::Limits;
use crate::model::{SolveError, Tolerance};

/// How many steps backtracking takes before SAT has its first turn. Where backtracking is the better
/// engine, that is usually enough for it to finish.
const LEAD: i64 = 8_000_000;
const LEAD_PER_NAME: i64 = 100;

/// Runs the engine that the `settings` choose. If it gives up, the error has the bounds so far.
pub(super) fn solve(
    instance: Instance<'_>,
    tolerance: Tolerance,
    settings: Settings,
    limits: &Limits,
) -> Result<(Solutions, Statistics), SolveError> {
    let Instance { case, deadline, .. } = instance;
    let bounds = SharedBounds::new(limits);
    let task = Task {
        ceiling: tolerance.ceiling(case.len()),
        goal: settings.goal,
        bounds: &bounds,
        meter: &Meter::new(deadline),
    };
    let with_nodes = |(solutions, nodes)| (solutions, Statistics::Backtrack { nodes });
    let by_sat =
        |meter: &Meter<'_>| maxsat::solve(instance, tolerance, settings, Task { meter, ..task });
    let by_backtracking = |meter: &Meter<'_>| {
        branch_and_bound::solve(instance, Task { meter, ..task }).map(with_nodes)
    };
    let briefly = || branch_and_bound::try_briefly(instance, task).map(with_nodes);
    let found = match settings.engine() {
        Engine::Sat => by_sat(task.meter),
        Engine::Backtrack => briefly().map_or_else(|| by_backtracking(task.meter), Ok),
        Engine::Auto if task.ceiling > 0 => {
            let lead = LEAD + LEAD_PER_NAME * case.names() as i64;
            let in_turns = || portfolio::alternate(task.meter, lead, [&by_backtracking, &by_sat]);
            briefly().map_or_else(in_turns, Ok)
        }
        Engine::Auto | Engine::Signature => solve_without_lies(instance, settings),
    };
    found.map_err(|cause| match cause {
        SolveError::Cancelled => cause,
        _ => SolveError::Unfinished {
            cause: Box::new(cause),
            bounds: bounds.overall(),
        },
    })
}
