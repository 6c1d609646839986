//! Branch and bound over which readings are false.
//!
//! Every conflict needs a false reading, so the fewest lies are a cheapest hitting set of the
//! conflicts. This is the implicit hitting set method of MaxSAT: conflicts of two readings are listed
//! at the start, and larger ones only when the readings that a search kept turn out to clash. The
//! search is then run again.

use super::certain::{self, Fate};
use super::conflicts::Conflicts;
use super::graph::Dropped;
use crate::model::{IdVec, LieBounds, ReadingId, Rule, SolveError};
use crate::solve::merged::Merged;
use crate::solve::solutions::{Goal, Solutions};
use crate::solve::truthful::{Fit, Truthful};

const LARGE: usize = 16;

/// The solutions with at most `ceiling` lies, and the number of nodes that all searches took.
pub(crate) fn solve(
    truthful: Truthful<'_>,
    ceiling: usize,
    goal: Goal,
    bounds: &mut LieBounds,
) -> Result<(Solutions, u64), SolveError> {
    // Under the exact rule, true readings cancel out below at no more cost.
    if ceiling == 0 || truthful.rule != Rule::Exact {
        match truthful.fit() {
            Ok(Some(fit)) => return Ok((fit.solutions(), 1)),
            fit if ceiling == 0 => return fit.map(|_| (Solutions::None, 1)),
            _ => {}
        }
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
        first, mut second, ..
    } = conflicts.fit(&best)?;
    let mut fates: IdVec<ReadingId, Fate> = best.iter().copied().map(Fate::of).collect();
    let near = (goal == Goal::Certain)
        .then(|| Merged::new(truthful).common(&first))
        .transpose()?;
    if let Some(near) = &near {
        for (reading, &stand_in) in conflicts.merged.entries() {
            if best[stand_in] && near.false_readings.binary_search(&reading).is_err() {
                fates[stand_in] = Fate::Varies;
            }
        }
    }
    while (goal == Goal::Certain || second.is_none())
        && let Some(other) = conflicts.most_different(&best, &fates)?
    {
        for (reading, &is_false) in other.entries() {
            if fates[reading] != Fate::of(is_false) {
                fates[reading] = Fate::Varies;
            }
        }
        if second.is_none() {
            second = Some(conflicts.fit(&other)?.first);
        }
        // A large conflict could lose each of its readings in turn, and take a search for each.
        for &reading in conflicts
            .graph
            .sets
            .iter()
            .filter(|set| set.len() > LARGE)
            .flatten()
        {
            if fates[reading] == Fate::AlwaysTrue {
                fates[reading] = Fate::Varies;
            }
        }
    }
    let solutions = match second {
        None => Solutions::One(first),
        Some(second) => Solutions::Several {
            witnesses: Some([first, second]),
            common: near
                .map(|near| certain::common(&mut conflicts, &best, &fates, near.pairs))
                .transpose()?,
        },
    };
    Ok((solutions, conflicts.nodes))
}

impl Conflicts<'_> {
    /// Another choice of as few lies as `best`, which overturns as many settled `fates` as any does.
    ///
    /// The two aims are ranked by weight. Dropping a reading costs `scale` for each lie, one more if
    /// it was always dropped, and one less if it never was. No sum of those ones reaches `scale`.
    fn most_different(
        &mut self,
        best: &Dropped,
        fates: &IdVec<ReadingId, Fate>,
    ) -> Result<Option<Dropped>, SolveError> {
        let scale = 2 * fates.len() as u64 + 1;
        let weight = |(reading, fate): (ReadingId, &Fate)| match fate {
            Fate::AlwaysFalse => scale * self.counts[reading] + 1,
            Fate::AlwaysTrue => scale * self.counts[reading] - 1,
            Fate::Varies => scale * self.counts[reading],
        };
        let weights = fates.entries().map(weight).collect();
        self.cheapest(&weights, best.cost(&weights), &mut LieBounds::default())
    }
}
