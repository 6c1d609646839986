//! Branch and bound over pairs of a card and a word, with the bound of the linear programming (LP)
//! relaxation.
//!
//! It maximises the *weight* of an assignment: the total weight of the readings that it makes true.
//! After solving the relaxation at the root, it bisects the range of possible weights, with one
//! search for each target. It then looks for other assignments of the best weight.

mod alternatives;
mod node;
mod relaxation;
mod rounding;
mod search;

use node::{Node, PairSet};
use search::{LpSearch, StallDetector};

use super::bounds::SharedBounds;
use super::merged::Merged;
use super::task::Task;
use crate::cards::imperfect::consistency::Instance;
use crate::cards::imperfect::solutions::Solutions;
use crate::model::{MAX_PAIRS, SolveError};

/// A case with at most this many lies is left to the hitting-set search, which then has little to
/// branch on. This search would be slow if the few conflicts are long chains.
const FEW_LIES: u64 = 4;

/// Returns the solutions and the number of nodes. `lower_bound` is the number of lies that the
/// hitting-set search has proved. The result is `None` if this search does not suit the case: the
/// root is too large, the lies are few, or the root's bound does not halve the gap above
/// `lower_bound`.
pub(super) fn solve(
    instance: Instance<'_>,
    task: Task<'_>,
    lower_bound: usize,
) -> Result<Option<(Solutions, u64)>, SolveError> {
    let merged = Merged::new(instance, task.meter);
    // The root must leave memory for the nodes below it.
    if merged.case.meetings() > MAX_PAIRS / 5 {
        return Ok(None);
    }
    let (mut search, total) = (LpSearch::new(task.meter), instance.case.len() as u64);
    let mut range = WeightRange {
        bounds: task.bounds,
        total,
        least: total - task.ceiling as u64,
        most: total,
        best: PairSet::default(),
    };
    let Some(root) = range.solve_root(Node::root(&merged)?, lower_bound, &search)? else {
        return Ok(None);
    };
    while let Some(least) = range.next_target() {
        match search.heaviest(root.clone(), least, range.most)? {
            Some(found) => {
                range.accept(found);
                range.limit(range.best.weight);
            }
            None => range.limit(least - 1),
        }
    }
    if range.best.weight < range.least {
        return Ok(Some((Solutions::None, search.nodes)));
    }
    let root = search.tighten(root, range.least)?;
    let root = root.expect("no bound is below the weight of a solution");
    let mut best = merged.case.no_pairs();
    range.best.put_into(&mut best);
    let solutions = alternatives::decide(&merged, &mut search, &root, &best, task.goal)?;
    Ok(Some((solutions, search.nodes)))
}

/// What is known about the weight of a solution. Pruning leaves in the root every assignment that
/// weighs `least` or more.
struct WeightRange<'p> {
    bounds: &'p SharedBounds<'p>,
    /// The weight of all readings.
    total: u64,
    /// A solution weighs at least this much, if there is one within the ceiling.
    least: u64,
    /// No assignment weighs more.
    most: u64,
    /// The heaviest assignment found so far (the incumbent).
    best: PairSet,
}

impl WeightRange<'_> {
    /// Solves the relaxation of the root, and tries rounding it to an assignment after every round.
    /// Returns `None` if the bound stalls before it has halved the gap above `lower_bound` lies, or
    /// if the lies turn out to be few.
    fn solve_root(
        &mut self,
        mut root: Node,
        lower_bound: usize,
        search: &LpSearch<'_>,
    ) -> Result<Option<Node>, SolveError> {
        let (mut progress, mut lowest) = (StallDetector::new(), u64::MAX);
        loop {
            search.improve(&mut root)?;
            if self.best.weight < self.most {
                self.accept(search.round(&root)?);
            }
            let bound = root.bound();
            self.limit(bound.weight());
            self.read_shared_bounds();
            if self.most < self.least {
                return Ok(Some(root));
            }
            root = bound.prune(root, self.least);
            let halfway = self.least.midpoint(self.total - lower_bound as u64);
            lowest = lowest.min(bound.weight());
            let is_behind = lowest > halfway;
            let target = if is_behind { halfway } else { self.least };
            if progress.has_stalled(target, &bound, &root) {
                let has_many_lies = self.total - self.least > FEW_LIES;
                return Ok((has_many_lies && !is_behind).then_some(root));
            }
        }
    }

    /// The weight to search for next, which is the middle of the range that is still open.
    fn next_target(&mut self) -> Option<u64> {
        self.read_shared_bounds();
        let least = self.least.max(self.best.weight + 1);
        (least <= self.most).then(|| (least + self.most).div_ceil(2))
    }

    /// Narrows the range by what other searches have proved.
    fn read_shared_bounds(&mut self) {
        let known = self.bounds.overall();
        self.most = self.most.min(self.total - known.at_least as u64);
        if let Some(lies) = known.at_most {
            self.least = self.least.max(self.total - lies as u64);
        }
    }

    /// Records an assignment.
    fn accept(&mut self, found: PairSet) {
        self.bounds.at_most((self.total - found.weight) as usize);
        self.least = self.least.max(found.weight);
        if found.weight > self.best.weight {
            self.best = found;
        }
    }

    /// Records that the root holds nothing heavier than `most`. Whatever was pruned from it was
    /// lighter than `least`.
    fn limit(&mut self, most: u64) {
        self.most = self.most.min(most.max(self.least - 1));
        self.bounds.at_least((self.total - self.most) as usize);
    }
}
