//! The SAT engine: solve, block that assignment, solve again.

use crate::cards::encode::Formula;
use crate::cards::model::error::SolveError;
use crate::cards::model::verdict::Solutions;
use crate::deadline::Deadline;
use crate::sat::size::FormulaSize;
use crate::sat::solver::SatSolver;

pub(crate) fn solve(
    formula: &Formula<'_>,
    deadline: Deadline,
) -> Result<(Solutions, FormulaSize), SolveError> {
    let mut cnf = formula.write(SatSolver::new(formula.pairs.count() as usize, deadline))?;
    let size = cnf.size;
    if !cnf.sink.solve(&formula.order())? {
        return Ok((Solutions::None, size));
    }
    let first = formula.pairs.decode(&cnf.sink.model(), formula.case);
    cnf.clause(&formula.pairs.blocking_clause(&first))?;
    if cnf.sink.solve(&[])? {
        return Ok((Solutions::Several, size));
    }
    Ok((Solutions::One(first), size))
}
