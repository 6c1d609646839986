//! The SAT engine: encode the case, solve, block the assignment that was found, and solve again.
//!
//! The formula has one boolean for each card and word, "this card means this word" (`variables.rs`).
//! Its clauses say that the pairs are one-to-one, and that every reading holds (`clauses.rs`). Each
//! model of the formula is therefore an assignment that fits the readings, and two solves tell
//! whether there are none, one or several:
//!
//! | First solve   | Second solve  | Verdict   |
//! |---------------|---------------|-----------|
//! | unsatisfiable | not needed    | `Fooled!` |
//! | satisfiable   | unsatisfiable | `Damned!` |
//! | satisfiable   | satisfiable   | `Dazed!`  |

use super::formula::Formula;
use super::label::LabelSink;
use super::{clauses, pruned};
use crate::cards::settings::Encoding;
use crate::deadline::Stopped;
use crate::model::Pairing;
use crate::sat::{Cnf, Solve, Written};

/// The verdict, with the assignments that show it. A `Pairing` holds the word of each card.
pub(super) enum Answer {
    Fooled,
    Damned(Pairing),
    Dazed([Pairing; 2]),
}

/// Finds the verdict. The `solver` is varisat, and has no clauses yet. It fails only if a time
/// limit runs out or the work is cancelled.
pub(super) fn solve(
    solver: &mut Cnf<impl Solve + LabelSink>,
    formula: &Formula<'_>,
) -> Result<Answer, Stopped> {
    // Encode: each card and each word has exactly one partner, and every reading holds.
    let variables = &formula.variables;
    encode(solver, formula)?;

    // Solve. The direct encoding has no assumptions. In the pruned encoding they fix one
    // order of interchangeable cards, and the second solve must drop them.
    let Some(model) = solver.solve(&formula.assumptions)? else {
        return Ok(Answer::Fooled);
    };
    let first = variables.decode(&model);

    // Block: at least one pair of the first assignment must now be false.
    clauses::block(solver, variables, &first)?;

    // Solve again.
    Ok(match solver.solve(&[])? {
        None => Answer::Damned(first),
        Some(model) => Answer::Dazed([first, variables.decode(&model)]),
    })
}

/// Writes the clauses of the formula. `cnf` passes them on to varisat or, for an export, to a file.
pub(crate) fn encode<S: LabelSink>(cnf: &mut Cnf<S>, formula: &Formula<'_>) -> Written<S> {
    // The pruned encoding is a smaller variant of the direct one below. SAT takes it on request, or
    // if it is asked to solve a case beyond the judge's sizes.
    if formula.encoding == Encoding::Pruned {
        return pruned::encode(cnf, &formula.variables, formula.amo);
    }
    let grid = formula.variables.only_grid();
    // The unit clauses go first, so that the later clauses which they make true can be skipped and
    // need not be loaded into varisat.
    if !formula.is_plain {
        clauses::rule_out_pairs(cnf, grid, formula.case)?;
    }
    clauses::readings_hold(cnf, grid, formula.case)?;
    clauses::exactly_one(cnf, grid, formula.amo)
}
