//! Imperfect readings: what the rules of `--allow` and the search for lies have in common.
//!
//! Under a rule other than the exact one, a name may be left without a partner. This module answers
//! a case whose readings must all be true under such a rule. The search for lies builds on its
//! consistency test, its conflicts and its formula.

// Each module uses only those above it.
pub(super) mod solutions;

pub(super) mod consistency;

pub(super) mod conflict;
pub(super) mod formula;

mod sat;

use consistency::{Fit, Instance};
use solutions::Solutions;

use super::settings::{Engine, Settings};
use super::statistics::Statistics;
use crate::model::SolveError;

/// Finds the assignments under which every reading is true.
pub(super) fn solve_without_lies(
    instance: Instance<'_>,
    settings: Settings,
) -> Result<(Solutions, Statistics), SolveError> {
    let statistics = match settings.engine() {
        Engine::Sat => return sat::solve(instance, settings),
        // Bipartite matching answers, so there is nothing to branch on.
        Engine::Backtrack => Statistics::Backtrack { nodes: 0 },
        Engine::Auto | Engine::Signature => Statistics::Signature { groups: None },
    };
    let solutions = instance.fit()?.map_or(Solutions::None, Fit::solutions);
    Ok((solutions, statistics))
}
