//! The SAT engine: solve, block that assignment, solve again.

use crate::deadline::TimedOut;
use crate::encode::Formula;
use crate::model::Pairing;
use crate::sat::{Cnf, Lit, Runner, SatSolver};
use crate::solve::solutions::{Common, Goal, Solutions};

/// Finds none, one or several solutions, and for [`Goal::Certain`] what they all agree on.
pub(crate) fn solve(
    formula: &Formula<'_>,
    goal: Goal,
    runner: &mut Runner,
) -> Result<Solutions, TimedOut> {
    let (mut cnf, _) = formula.write(runner.solver(formula.pairs.count()))?;
    let size = cnf.size;
    let mut loaded = Loaded {
        formula,
        cnf: &mut cnf,
    };
    let solutions = match loaded.find(&formula.order())? {
        Some(first) => loaded.block(first, goal)?,
        None => Solutions::None,
    };
    runner.record(size, cnf);
    Ok(solutions)
}

/// A formula inside a solver.
pub(crate) struct Loaded<'f> {
    pub(crate) formula: &'f Formula<'f>,
    pub(crate) cnf: &'f mut Cnf<SatSolver>,
}

impl Loaded<'_> {
    /// Goes on from the `first` solution.
    pub(crate) fn block(&mut self, first: Pairing, goal: Goal) -> Result<Solutions, TimedOut> {
        self.cnf
            .clause(&self.formula.pairs.blocking_clause(&first))?;
        let Some(second) = self.find(&[])? else {
            return Ok(Solutions::One(first));
        };
        let common = (goal == Goal::Certain)
            .then(|| self.common(&first, &second))
            .transpose()?;
        Ok(Solutions::Several {
            witnesses: Some([first, second]),
            common,
        })
    }

    pub(crate) fn find(&mut self, assumed: &[Lit]) -> Result<Option<Pairing>, TimedOut> {
        let solver = &mut self.cnf.sink;
        let found = solver.solve(assumed)?;
        Ok(found.then(|| {
            self.formula
                .pairs
                .decode(&solver.model(), self.formula.case)
        }))
    }

    /// Keeps what the solutions so far agree on, and blocks that, until no solution departs from it.
    fn common(&mut self, first: &Pairing, second: &Pairing) -> Result<Common, TimedOut> {
        let formula = self.formula;
        let mut common = Common {
            pairs: first.clone(),
            false_readings: formula.false_readings(first),
        };
        let mut next = Some(second.clone());
        while let Some(solution) = next {
            common.pairs.intersect(&solution);
            let also_false = formula.false_readings(&solution);
            common
                .false_readings
                .retain(|reading| also_false.binary_search(reading).is_ok());
            let mut departs = formula.pairs.blocking_clause(&common.pairs);
            let of_false = formula
                .truths()
                .filter(|(reading, _)| common.false_readings.binary_search(reading).is_ok());
            departs.extend(of_false.map(|(_, is_true)| is_true));
            self.cnf.clause(&departs)?;
            next = self.find(&[])?;
        }
        Ok(common)
    }
}
