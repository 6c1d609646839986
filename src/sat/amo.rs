//! "At most one of these literals is true", as clauses.

mod pairwise;
mod product;

use super::cnf::{Cnf, Sink, Written};
use super::lit::Lit;

/// Up to here, helper variables cost varisat more than the clauses that they save.
const SHORT: usize = 10;

/// Which encoding to use for a list of each length.
#[derive(Debug, Clone, Copy)]
pub(crate) enum AmoChoice {
    Pairwise,
    /// Pairwise for a short list, and product for a long one.
    ByLength,
}

impl<S: Sink> Cnf<S> {
    pub(crate) fn exactly_one(
        &mut self,
        lits: impl Iterator<Item = Lit>,
        choice: AmoChoice,
    ) -> Written<S> {
        self.with_list(lits, |cnf, lits| {
            cnf.clause(lits)?;
            cnf.at_most_one(lits, choice)
        })
    }

    pub(crate) fn at_most_one(&mut self, lits: &[Lit], choice: AmoChoice) -> Written<S> {
        if lits.len() < 2 {
            return Ok(());
        }
        match choice {
            AmoChoice::Pairwise => pairwise::write(self, lits),
            AmoChoice::ByLength => product::write(self, lits, SHORT),
        }
    }
}
