//! The judge's puzzle, in which the cards of every reading mean exactly its words.
//!
//! **Start with `sat.rs`**, and then read `variables.rs` and `clauses.rs`. Those three files are the
//! heart of the SAT engine, which is the default for a case of the judge's sizes. The other engines are there to
//! race it, to check it, and to answer cases that are too large for a formula.
//!
//! # Adding an engine
//!
//! 1. Write `exact/NAME.rs`, with a function from an `Incidence` and a `Deadline` to an `Outcome`.
//!    Check the deadline in every loop that can run long.
//! 2. Add it to `Engine` and `Engine::ALL`. The compiler then shows where this file, `imperfect.rs`
//!    and `lies.rs` must dispatch it. `--engine` and the property tests read `Engine::ALL`.
//! 3. Add it to the default contenders in `commands/bench/contender.rs`, and add a function to
//!    `benches/engines.rs`.
//!
//! # Adding an encoding
//!
//! 1. Write `exact/NAME.rs`, and add it to `Encoding` and `Encoding::ALL`.
//! 2. Give it its variables in `Formula::new`, and its clauses in `sat::encode`. The pair variables
//!    come first, and only they may be in the blocking clause.
//!
//! An encoding of "at most one" needs a function in `src/sat/amo.rs`, and a place in `Amo` and
//! `Amo::ALL`. The tests then compare its models with brute force, and its size with its DIMACS header.

// The SAT engine.
pub(super) mod clauses;
pub(super) mod sat;
pub(super) mod variables;

// Its options: the choice of an encoding, a smaller encoding, labels, and certain pairs.
pub(super) mod backbone;
pub(super) mod formula;
pub(super) mod label;
mod pruned;

// The other engines.
mod backtrack;
mod plain_backtrack;
pub(super) mod signature;

// What they all give back, and how they are watched.
mod observer;
pub(super) mod outcome;
pub(super) mod trace;

use formula::Formula;
use observer::Observer;
use outcome::Outcome;
use sat::Answer;
use trace::{Page, Recorder, Tree};

use super::settings::{Engine, Goal, Settings};
use super::statistics::Statistics;
use crate::deadline::Deadline;
use crate::model::{Groups, Incidence, SolveError};
use crate::sat::Cnf;

/// Runs the engine that the `settings` choose, and writes its steps to the `trace` if there is one.
pub(super) fn solve(
    case: &Incidence,
    settings: Settings,
    deadline: Deadline<'_>,
    trace: Option<&mut Page<'_>>,
) -> Result<(Outcome, Statistics), SolveError> {
    match settings.engine() {
        Engine::Sat => by_sat(case, settings, deadline, trace),
        Engine::Auto if case.has_judge_size() || settings.is_plain => {
            by_sat(case, settings, deadline, trace)
        }
        Engine::Backtrack => match trace {
            Some(page) => by_backtracking(case, settings, deadline, &mut Tree::new(page)),
            None => by_backtracking(case, settings, deadline, &mut ()),
        },
        Engine::Signature | Engine::Auto => {
            let groups = Groups::of(case);
            deadline.check()?;
            if let Some(page) = trace {
                page.show_groups(&groups);
            }
            let outcome = signature::solve(case, &groups, settings.goal);
            let groups = Some(groups.len());
            Ok((outcome, Statistics::Signature { groups }))
        }
    }
}

fn by_backtracking(
    case: &Incidence,
    settings: Settings,
    deadline: Deadline<'_>,
    observer: &mut impl Observer,
) -> Result<(Outcome, Statistics), SolveError> {
    let (outcome, nodes) = if settings.is_plain {
        plain_backtrack::solve(case, settings.goal, deadline, observer)?
    } else {
        backtrack::solve(case, settings.goal, deadline, observer)?
    };
    observer.finish();
    Ok((outcome, Statistics::Backtrack { nodes }))
}

/// Sets varisat up, runs [`sat::solve`] on it, and collects its statistics.
fn by_sat(
    case: &Incidence,
    settings: Settings,
    deadline: Deadline<'_>,
    trace: Option<&mut Page<'_>>,
) -> Result<(Outcome, Statistics), SolveError> {
    let formula = Formula::new(case, settings)?;
    let variables = &formula.variables;
    // The judge's cases are far below the limits on size, and measuring them first would slow
    // them down.
    if !case.has_judge_size() {
        sat::encode(&mut Cnf::dry_run(variables.count()), &formula)?;
    }
    let mut solver = settings.sat_solver(variables.count(), deadline, None);
    let answer = match trace {
        None => sat::solve(&mut solver, &formula)?,
        Some(page) => {
            let recorder = Recorder::new(&mut solver.sink, variables, page);
            let mut recorded = Cnf::new(recorder, variables.count());
            let answer = sat::solve(&mut recorded, &formula)?;
            solver.size = recorded.size;
            answer
        }
    };
    let outcome = match answer {
        Answer::Fooled => Outcome::Fooled,
        Answer::Damned(only) => Outcome::Damned(only),
        Answer::Dazed(two) => Outcome::Dazed {
            certain: match settings.goal {
                Goal::Verdict => None,
                Goal::Certain => Some(backbone::certain_pairs(&mut solver, variables, &two)?),
            },
        },
    };
    Ok((outcome, Statistics::of_sat(&solver.sink, solver.size)))
}
