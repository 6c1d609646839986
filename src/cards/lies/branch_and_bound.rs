//! The backtracking engine for lies, which chooses between two kinds of branch and bound.
//!
//! [`hitting_set`] branches on readings. It starts at once, and is quick if the lies are few or the
//! conflicts are small. [`lp_search`] branches on pairs. It must first solve a linear relaxation
//! over all pairs that share a reading, and is quick where conflicts are many and large.
//!
//! So the hitting-set search has a head start. When that is used up, it is suspended while the LP
//! search solves its root. If the root's bound halves the gap that the first search had left, and
//! the lies are more than a few, the LP search goes on to the answer. Otherwise the hitting-set
//! search resumes.

use std::thread;

use super::meter::{Coroutine, Meter};
use super::task::Task;
use super::{hitting_set, lp_search};
use crate::cards::imperfect::consistency::{Fit, Instance};
use crate::cards::imperfect::solutions::Solutions;
use crate::model::{Rule, SolveError};

/// The head start, in steps for each time that a card and a word share a reading. It is about a
/// quarter of what the root of the LP search costs.
const STEPS_PER_MEETING: i64 = 100;
/// The head start grows by this much once the hitting-set search has found an assignment. Until
/// then it is still collecting conflicts, and a case with that many suits the LP search.
const STEPS_AFTER_ASSIGNMENT: i64 = 3_000_000;
/// A case of up to this many names is first tried for this many steps, or about as long as threads take to start.
const SMALL_CASE: usize = 1000;
const BRIEF_STEPS: i64 = 30_000;

/// Returns the solutions within the ceiling, and the number of nodes that the search took.
pub(super) fn solve(
    instance: Instance<'_>,
    task: Task<'_>,
) -> Result<(Solutions, u64), SolveError> {
    if let Some(solutions) = without_search(instance, task)? {
        return Ok((solutions, 1));
    }
    let bounds = &task.bounds.for_one_search();
    let own = Task { bounds, ..task };
    let by_readings = |meter: &Meter<'_>| hitting_set::solve(instance, Task { meter, ..own });
    thread::scope(|scope| {
        let mut search = Coroutine::new(scope, task.meter, &by_readings);
        if let Some(result) = search.resume(STEPS_PER_MEETING * instance.case.meetings() as i64) {
            return result;
        }
        if bounds.own().at_most.is_some()
            && let Some(result) = search.resume(STEPS_AFTER_ASSIGNMENT)
        {
            return result;
        }
        // A search that has proved the fewest lies is never replaced. If the LP search gives up, the
        // other one resumes, and will notice a time limit by itself.
        let proved = bounds.own();
        if proved.at_most != Some(proved.at_least)
            && let Ok(Some(answer)) = lp_search::solve(instance, task, proved.at_least)
        {
            return Ok(answer);
        }
        search.finish()
    })
}

/// Tries a small case for a few steps, since most such cases take less time than starting a thread.
pub(super) fn try_briefly(instance: Instance<'_>, task: Task<'_>) -> Option<(Solutions, u64)> {
    (instance.case.names() <= SMALL_CASE).then_some(())?;
    let meter = &task.meter.limited_to(BRIEF_STEPS);
    match without_search(instance, task).ok()? {
        Some(solutions) => Some((solutions, 1)),
        None => hitting_set::solve(instance, Task { meter, ..task }).ok(),
    }
}

/// Answers if no lie is needed, or none is allowed. Under the exact rule the kernel of a case without
/// lies has no names, so the search finds that out just as quickly.
fn without_search(instance: Instance<'_>, task: Task<'_>) -> Result<Option<Solutions>, SolveError> {
    if task.ceiling == 0 {
        return Ok(Some(
            instance.fit()?.map_or(Solutions::None, Fit::solutions),
        ));
    }
    let fit = (instance.rule != Rule::Exact).then(|| instance.fit().ok()?);
    Ok(fit.flatten().map(Fit::solutions))
}
