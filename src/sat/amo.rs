//! "At most one of these literals is true", as clauses.

mod binary;
mod commander;
mod ladder;
mod pairwise;
mod product;

use std::fmt;

use super::cnf::{Cnf, Sink, Written};
use super::lit::Lit;

/// Up to here, helper variables cost varisat more than the clauses that they save.
const SHORT: usize = 10;

/// How "at most one of n" is written as clauses. It prints in lowercase.
///
/// ```
/// use soothsat::cards::{Amo, Puzzle, Solver, Stage};
///
/// let names: Vec<String> = (0..16).map(|n| n.to_string()).collect();
/// let puzzle = Puzzle::builder().reading(&names, &names).build()?;
/// let size = Solver::new().amo(Amo::Binary).export(&puzzle, Stage::First)?.size();
/// assert_eq!(size.variables, 16 * 16 + 32 * 4); // Four helpers for each card and each word.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amo {
    /// Not both, for each two: n(n - 1)/2 clauses, and no helper variable.
    Pairwise,
    /// A chain of helpers "one so far": about 3n clauses and n helpers.
    Ladder,
    /// Threes, each under a helper: about 3n clauses and n/2 helpers.
    Commander,
    /// A square, with a helper for each row and column: about 2n clauses and 2√n helpers.
    Product,
    /// A helper for each bit of a position: about n log n clauses and log n helpers.
    Binary,
}

impl Amo {
    /// Every encoding of "at most one".
    pub const ALL: &[Self] = &[
        Self::Pairwise,
        Self::Ladder,
        Self::Commander,
        Self::Product,
        Self::Binary,
    ];
}

impl fmt::Display for Amo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pairwise => "pairwise",
            Self::Ladder => "ladder",
            Self::Commander => "commander",
            Self::Product => "product",
            Self::Binary => "binary",
        })
    }
}

/// Which encoding to use for a list of each length.
#[derive(Debug, Clone, Copy)]
pub(crate) enum AmoChoice {
    Always(Amo),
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
            AmoChoice::Always(Amo::Pairwise) => pairwise::write(self, lits),
            AmoChoice::Always(Amo::Ladder) => ladder::write(self, lits),
            AmoChoice::Always(Amo::Commander) => commander::write(self, lits),
            AmoChoice::Always(Amo::Product) => product::write(self, lits, 3),
            AmoChoice::Always(Amo::Binary) => binary::write(self, lits),
            AmoChoice::ByLength => product::write(self, lits, SHORT),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::lit::Var;
    use crate::sat::size::FormulaSize;

    impl Sink for Vec<Vec<Lit>> {
        type Error = ();

        fn add(&mut self, clause: &[Lit], _: &FormulaSize) -> Result<(), ()> {
            self.push(clause.to_vec());
            Ok(())
        }
    }

    fn at_most_one(count: usize, choice: AmoChoice) -> Cnf<Vec<Vec<Lit>>> {
        let lits = Vec::from_iter((0..count).map(|index| Var::new(index).positive()));
        let mut cnf = Cnf::new(Vec::new(), count as u64);
        cnf.at_most_one(&lits, choice).unwrap();
        cnf
    }

    /// Whether the first `known` variables, as the bits of `values`, extend to a model.
    fn extends(cnf: &Cnf<Vec<Vec<Lit>>>, values: u64, known: usize) -> bool {
        let is_false = |lit: &Lit| {
            lit.var().index() < known && (values >> lit.var().index() & 1 == 1) != lit.is_positive()
        };
        !cnf.sink.iter().any(|clause| clause.iter().all(is_false))
            && (known as u64 == cnf.size.variables
                || [0, 1]
                    .iter()
                    .any(|bit| extends(cnf, values | bit << known, known + 1)))
    }

    #[test]
    fn each_has_the_truth_table_of_at_most_one() {
        let named = Amo::ALL.iter().map(|&amo| AmoChoice::Always(amo));
        for choice in named.chain([AmoChoice::ByLength]) {
            for count in 0..=12 {
                let cnf = at_most_one(count, choice);
                for values in 0..1u64 << count {
                    let allowed = values.count_ones() <= 1;
                    assert_eq!(
                        extends(&cnf, values, count),
                        allowed,
                        "{choice:?} {values:0count$b}"
                    );
                }
            }
        }
    }

    #[test]
    fn each_has_the_size_that_it_claims() {
        let sizes = Amo::ALL.iter().map(|&amo| {
            let size = at_most_one(100, AmoChoice::Always(amo)).size;
            (size.variables - 100, size.clauses)
        });
        assert_eq!(
            Vec::from_iter(sizes),
            [(0, 4950), (99, 296), (52, 298), (42, 266), (7, 700)]
        );
    }
}
