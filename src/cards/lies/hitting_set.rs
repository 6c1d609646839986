//! Branch and bound over which readings are false: the implicit hitting set method of MaxSAT.
//!
//! Every conflict needs a false reading, so the fewest lies are a cheapest hitting set of the
//! conflicts. Here a set of readings to *drop*, that is to make false, is called a *choice*.
//!
//! Conflicts of two readings are listed at the start. A larger one is added only when the readings
//! that a choice keeps turn out to be inconsistent, and the search is then run again. So its cost
//! grows with the conflicts, and hardly with the size of the case.

mod certain;
mod conflicts;
mod graph;
mod reduce;
mod search;

use certain::Status;
use conflicts::Conflicts;
use graph::Dropped;

use super::bounds::SharedBounds;
use super::merged::Merged;
use super::task::Task;
use crate::cards::imperfect::consistency::{Fit, Instance};
use crate::cards::imperfect::solutions::Solutions;
use crate::cards::settings::Goal;
use crate::model::{IdVec, ReadingId, SolveError};

/// Any reading of a conflict could be the one that is dropped, and finding out would take a search
/// for each. The readings of a conflict longer than this are simply assumed to vary. That is safe,
/// since it only leaves more pairs to check.
const LONG_CONFLICT: usize = 16;

/// Returns the solutions within the ceiling, and the number of nodes that all searches took.
pub(super) fn solve(
    instance: Instance<'_>,
    task: Task<'_>,
) -> Result<(Solutions, u64), SolveError> {
    let kernel = Merged::kernel(instance, task.meter);
    let mut conflicts = Conflicts::new(&kernel)?;
    let counts = &kernel.weights;
    let Some(best) = conflicts.cheapest(counts, task.ceiling as u64 + 1, task.bounds)? else {
        return Ok((Solutions::None, conflicts.nodes));
    };
    let lies = best.cost(counts) as usize;
    task.bounds.at_least(lies);
    task.bounds.at_most(lies);

    let Fit {
        first, mut second, ..
    } = conflicts.fit(&best)?;
    let mut statuses: IdVec<ReadingId, Status> = best.iter().copied().map(Status::of).collect();
    // Start from what the neighbours of the first solution agree on, which saves searches below.
    let mut unrefuted = (task.goal == Goal::Certain)
        .then(|| Merged::new(instance, task.meter).common(&first))
        .transpose()?;
    if let Some(unrefuted) = &unrefuted {
        for (reading, &representative) in kernel.representatives.entries() {
            if best[representative] && unrefuted.false_readings.binary_search(&reading).is_err() {
                statuses[representative] = Status::Varies;
            }
        }
    }
    // Look for other cheapest choices, until the verdict or the status of every reading is known.
    while (task.goal == Goal::Certain || second.is_none())
        && let Some(other) = conflicts.most_different(&best, &statuses)?
    {
        for (reading, &is_false) in other.entries() {
            if statuses[reading] != Status::of(is_false) {
                statuses[reading] = Status::Varies;
            }
        }
        let fit = conflicts.fit(&other)?;
        if let Some(unrefuted) = &mut unrefuted {
            unrefuted.pairs.intersect(&fit.certain);
        }
        second.get_or_insert(fit.first);
        let sets = conflicts.graph.sets.iter();
        for &reading in sets.filter(|set| set.len() > LONG_CONFLICT).flatten() {
            if statuses[reading] == Status::AlwaysTrue {
                statuses[reading] = Status::Varies;
            }
        }
    }
    let solutions = match second {
        None => Solutions::One(first),
        Some(second) => Solutions::Several {
            witnesses: Some([first, second]),
            common: unrefuted
                .map(|unrefuted| certain::common(&mut conflicts, &best, &statuses, unrefuted.pairs))
                .transpose()?,
        },
    };
    Ok((solutions, conflicts.nodes))
}

impl Conflicts<'_> {
    /// Finds another choice with as few lies as `best`, which contradicts as many `statuses` as
    /// possible.
    ///
    /// The two aims are ranked lexicographically, through the weights. Dropping a reading costs
    /// `scale` for each lie, one more if it was always dropped, and one less if it never was. These
    /// corrections add up to less than `scale`.
    fn most_different(
        &mut self,
        best: &Dropped,
        statuses: &IdVec<ReadingId, Status>,
    ) -> Result<Option<Dropped>, SolveError> {
        let scale = 2 * statuses.len() as u64 + 1;
        let weight = |(reading, status): (ReadingId, &Status)| match status {
            Status::AlwaysFalse => scale * self.kernel.weights[reading] + 1,
            Status::AlwaysTrue => scale * self.kernel.weights[reading] - 1,
            Status::Varies => scale * self.kernel.weights[reading],
        };
        let weights = statuses.entries().map(weight).collect();
        self.cheapest(&weights, best.cost(&weights), &SharedBounds::default())
    }
}
