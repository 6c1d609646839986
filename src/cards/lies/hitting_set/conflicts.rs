//! The outer loop of the implicit hitting set method: find a cheapest choice that hits the known
//! conflicts, test the readings that it keeps, and add the conflicts that the test reveals.

use super::graph::{ConflictGraph, Dropped};
use super::search;
use crate::cards::imperfect::conflict::Effort;
use crate::cards::imperfect::consistency::Fit;
use crate::cards::lies::bounds::SharedBounds;
use crate::cards::lies::merged::{Merged, Weights};
use crate::cards::lies::rivals::RivalFinder;
use crate::model::{MAX_PAIRS, SolveError};

/// The known conflicts of a case's [kernel](Merged::kernel). Reading ids are those of the kernel,
/// unless a comment says otherwise.
pub(super) struct Conflicts<'c> {
    pub(super) kernel: &'c Merged<'c>,
    pub(super) graph: ConflictGraph,
    pub(super) nodes: u64,
    finder: RivalFinder<'c>,
}

impl<'c> Conflicts<'c> {
    pub(super) fn new(kernel: &'c Merged<'c>) -> Result<Self, SolveError> {
        let (finder, rivals) = RivalFinder::start(kernel, &kernel.fitting())?;
        let mut graph = ConflictGraph::new(rivals);
        for reading in kernel.case.ids().filter(|&reading| !kernel.fits(reading)) {
            graph.add_set(vec![reading]);
        }
        Ok(Self {
            kernel,
            graph,
            nodes: 0,
            finder,
        })
    }

    /// Finds the cheapest choice that leaves the kept readings consistent, if it costs less than
    /// `limit`.
    pub(super) fn cheapest(
        &mut self,
        weights: &Weights,
        mut limit: u64,
        bounds: &SharedBounds<'_>,
    ) -> Result<Option<Dropped>, SolveError> {
        let (mut best, mut hint) = (None, Dropped::filled(weights.len(), false));
        // No choice costs less than `least`. It stays valid because conflicts are only ever added.
        let (meter, mut least) = (self.kernel.meter, 0);
        loop {
            // Another search may have found a better choice in the meantime.
            if let Some(lies) = bounds.overall().at_most {
                limit = limit.min(lies as u64 + 1);
            }
            least = least.max(search::lower_bound(&self.graph, weights, meter)?);
            bounds.at_least(least.min(limit) as usize);
            if bounds.overall().at_least as u64 >= limit {
                return Ok(best);
            }
            // Greedy choices reveal most conflicts cheaply, and give the exact search an upper
            // bound.
            let guess = loop {
                meter.spend(self.graph.rivals.pairs as usize)?;
                let guess = self.graph.greedy(weights, &hint);
                if !self.learn(&guess)? {
                    break guess;
                }
            };
            let cost = guess.cost(weights);
            bounds.at_most(cost as usize);
            if cost < limit {
                (limit, best) = (cost, Some(guess));
            }
            if bounds.overall().at_least as u64 >= limit {
                return Ok(best);
            }

            let costs = least..limit;
            match search::cheapest(&self.graph, weights, costs, meter, &mut self.nodes)? {
                None => return Ok(best),
                Some(choice) if !self.learn(&choice)? => return Ok(Some(choice)),
                Some(choice) => hint = choice,
            }
            least = hint.cost(weights);
        }
    }

    /// Translates a choice to the readings of the whole case.
    pub(super) fn expand(&self, dropped: &Dropped) -> Dropped {
        let representatives = self.kernel.representatives.iter();
        representatives.map(|&reading| dropped[reading]).collect()
    }

    /// The assignments of the whole case that go with a choice from [`Self::cheapest`].
    pub(super) fn fit(&self, dropped: &Dropped) -> Result<Fit, SolveError> {
        let fit = self.kernel.whole.fit_within(&self.expand(dropped).kept())?;
        Ok(fit.expect("the kept readings were checked to be true together"))
    }

    /// Adds conflicts among the readings that a choice keeps, and returns whether there were any.
    fn learn(&mut self, dropped: &Dropped) -> Result<bool, SolveError> {
        let kernel = self.kernel.whole.on(&self.kernel.case);
        let conflicts = kernel.conflicts(&dropped.kept(), usize::MAX, Effort::Search)?;
        let any = !conflicts.is_empty();
        for conflict in conflicts {
            // If the first listing of rivals stopped at its limit, complete it for these readings.
            for &reading in &conflict {
                self.finder.list(reading, &mut self.graph.rivals)?;
                if self.graph.rivals.pairs > MAX_PAIRS {
                    return Err(SolveError::TooManyPairs(MAX_PAIRS));
                }
            }
            match conflict[..] {
                [a, b] => self.graph.rivals.add(a, b),
                _ => _ = self.graph.add_set(conflict),
            }
        }
        Ok(any)
    }
}
