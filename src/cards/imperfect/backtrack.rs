//! Branch and bound over which readings are false.
//!
//! Every conflict needs a false reading, so the fewest lies are a cheapest hitting set of the
//! conflicts. Those of two readings are listed at the start. Larger ones are found only when the
//! readings that a search kept turn out to clash, and the search is then run again.

mod bound;
mod certain;
mod conflicts;
mod graph;
mod reduce;
mod search;

use super::truthful::{Fit, Truthful};
use crate::cards::model::error::{LieBounds, SolveError};
use crate::cards::model::ids::{IdVec, ReadingId};
use crate::cards::model::solutions::Solutions;
use conflicts::Conflicts;
use graph::Dropped;

/// The solutions with at most `ceiling` lies, and the number of nodes that all searches took.
pub(crate) fn solve(
    truthful: Truthful<'_>,
    ceiling: usize,
    certain: bool,
    bounds: &mut LieBounds,
) -> Result<(Solutions, u64), SolveError> {
    if ceiling == 0 {
        return Ok((truthful.fit()?.map_or(Solutions::None, Fit::solutions), 1));
    }
    let mut conflicts = Conflicts::new(truthful)?;
    let counts = conflicts.counts.clone();
    let Some(best) = conflicts.cheapest(&counts, ceiling as u64 + 1, bounds)? else {
        return Ok((Solutions::None, conflicts.nodes));
    };
    let lies = best.cost(&counts) as usize;
    *bounds = LieBounds {
        at_least: lies,
        at_most: Some(lies),
    };

    let Fit {
        first,
        mut second,
        certain: pairs,
    } = conflicts.fit(&best)?;
    // For each reading, whether it is false, for as long as all solutions found agree on that.
    let mut agreed: IdVec<_, Option<bool>> = best.iter().copied().map(Some).collect();
    while (certain || second.is_none())
        && let Some(other) = conflicts.departing(&best, &agreed)?
    {
        for (reading, &is_false) in other.entries() {
            agreed[reading].take_if(|was_false| *was_false != is_false);
        }
        if second.is_none() {
            second = Some(conflicts.fit(&other)?.first);
        }
    }
    let solutions = match second {
        None => Solutions::One(first),
        Some(second) => Solutions::Several {
            witnesses: Some([first, second]),
            common: certain
                .then(|| certain::common(&mut conflicts, &best, &agreed, pairs))
                .transpose()?,
        },
    };
    Ok((solutions, conflicts.nodes))
}

impl Conflicts<'_> {
    /// Another choice of as few lies as `best`, which departs from what is `agreed` in as many
    /// readings as any does.
    fn departing(
        &mut self,
        best: &Dropped,
        agreed: &IdVec<ReadingId, Option<bool>>,
    ) -> Result<Option<Dropped>, SolveError> {
        // A lie outweighs all the nudges together.
        let scale = 2 * agreed.len() as u64 + 1;
        let nudged = self
            .counts
            .iter()
            .zip(agreed.iter())
            .map(|(count, agreed)| match agreed {
                Some(true) => scale * count + 1,
                Some(false) => scale * count - 1,
                None => scale * count,
            });
        let weights = nudged.collect();
        self.cheapest(&weights, best.cost(&weights), &mut LieBounds::default())
    }
}
