//! SAT with lies: find the least bound on them, and then solve, block, solve as ever.

use crate::encode::{Formula, Options};
use crate::model::{Incidence, LieBounds, SolveError, Tolerance};
use crate::sat::Runner;
use crate::solve::sat::exact::Loaded;
use crate::solve::solutions::{Goal, Solutions};

/// A low ceiling makes a small formula, so a high one is approached in steps from here.
const FIRST_CEILING: usize = 16;

pub(crate) fn solve(
    case: &Incidence,
    tolerance: Tolerance,
    options: Options,
    goal: Goal,
    runner: &mut Runner,
    bounds: &mut LieBounds,
) -> Result<Solutions, SolveError> {
    let last = tolerance.ceiling(case.len());
    let mut ceiling = last.min(FIRST_CEILING);
    loop {
        let formula = Formula::new(case, tolerance.lies(ceiling), options)?;
        let (mut cnf, more_than) = formula.write(runner.solver(formula.pairs.count()))?;
        let size = cnf.size;
        let mut loaded = Loaded {
            formula: &formula,
            cnf: &mut cnf,
        };

        // Each solution lowers the bound, until there is none below it.
        let (mut best, mut assumed) = (None, None);
        while let Some(pairing) = loaded.find(assumed.as_slice())? {
            let lies = formula.false_readings(&pairing).len();
            bounds.at_most = Some(lies);
            best = Some((pairing, lies));
            if lies == bounds.at_least {
                break;
            }
            assumed = Some(!more_than[lies - 1]);
        }
        let solutions = match best {
            Some((first, lies)) => {
                bounds.at_least = lies;
                loaded.cnf.clause(&[!more_than[lies]])?;
                Some(loaded.block(first, goal)?)
            }
            None => (ceiling == last).then_some(Solutions::None),
        };
        runner.record(size, cnf);
        if let Some(solutions) = solutions {
            return Ok(solutions);
        }
        bounds.at_least = ceiling + 1;
        ceiling = last.min(ceiling + ceiling / 2);
    }
}
