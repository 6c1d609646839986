//! The SAT engine for readings with extra names and no lies. It takes the steps of `exact/sat.rs`,
//! on the formula of imperfect readings.

use super::consistency::Instance;
use super::formula::Formula;
use super::solutions::{Common, Solutions};
use crate::cards::exact::{backbone, clauses};
use crate::cards::settings::{Goal, Settings};
use crate::cards::statistics::Statistics;
use crate::model::{SolveError, Tolerance};

pub(super) fn solve(
    instance: Instance<'_>,
    settings: Settings,
) -> Result<(Solutions, Statistics), SolveError> {
    let tolerance = Tolerance::new().allow(instance.rule);
    let formula = Formula::new(instance.case, tolerance, settings)?;
    let variables = &formula.variables;
    let mut solver = formula.load(settings, instance)?;

    let Some(model) = solver.solve(&[])? else {
        let statistics = Statistics::of_sat(&solver.sink, solver.size);
        return Ok((Solutions::None, statistics));
    };
    let first = variables.decode(&model);
    clauses::block(&mut solver, variables, &first)?;
    let Some(model) = solver.solve(&[])? else {
        let statistics = Statistics::of_sat(&solver.sink, solver.size);
        return Ok((Solutions::One(first), statistics));
    };
    let witnesses = [first, variables.decode(&model)];
    let certain = match settings.goal {
        Goal::Verdict => None,
        Goal::Certain => Some(backbone::certain_pairs(&mut solver, variables, &witnesses)?),
    };
    let solutions = Solutions::Several {
        witnesses: Some(witnesses),
        common: certain.map(Common::of_pairs),
    };
    Ok((solutions, Statistics::of_sat(&solver.sink, solver.size)))
}
