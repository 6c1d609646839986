//! Encodes the constraint "at most one of these literals is true" (AMO) as clauses, in five ways.
//!
//! The pairwise encoding needs a quadratic number of clauses. The other four need fewer, at the
//! price of *helper* (auxiliary) variables.
//!
//! # References
//!
//! Each of these implementations names the paper that it follows.
//!
//! - Ladder: toysolver's `SAT.Encoder.Cardinality`, after Sinz, "Towards an Optimal CNF Encoding of
//!   Boolean Cardinality Constraints".
//! - Commander: Sat4j's `tools.encoding.Commander`, after Klieber and Kwon, "Efficient CNF Encoding
//!   for Selecting 1 from N Objects" (2007).
//! - Product: pindakaas's `ProductEncoder`, after Chen, "A New SAT Encoding of the At-Most-One
//!   Constraint" (2010).
//! - Binary: Sat4j's `tools.encoding.Binary`, after Frisch, Peugniez, Doggett and Nightingale,
//!   "Solving Non-Boolean Satisfiability Problems with Stochastic Local Search" (2005).

use super::cnf::{Cnf, Sink, Written};
use super::lit::Lit;
use crate::text::parse_as_printed;

/// The longest list that is written pairwise by default. Up to this length, helper variables cost
/// varisat more time than the clauses that they save.
const MAX_PAIRWISE: usize = 10;
/// The number of literals under one commander. Three gives the fewest clauses.
const SQUAD_SIZE: usize = 3;

/// An encoding of "at most one of n literals is true" as clauses. It prints in lowercase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Amo {
    /// Forbids each two literals together. It takes n(n - 1)/2 clauses and no helper variables.
    Pairwise,
    /// Uses a chain of helpers that each say "one of the literals so far is true". It takes about
    /// 3n clauses and n helpers.
    Ladder,
    /// Splits the literals into threes, each with a helper that says "one of these is true". It
    /// takes about 3n clauses and n/2 helpers.
    Commander,
    /// Lays the literals out in a square, with a helper for each row and each column. It takes
    /// about 2n clauses and 2√n helpers.
    Product,
    /// Uses a helper for each bit of the true literal's position. It takes about n log n clauses
    /// and log n helpers.
    Binary,
}

parse_as_printed!(Amo, "encoding of \"at most one\"");

impl Amo {
    /// Every encoding of "at most one".
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// The choice of an encoding for each list of literals.
#[derive(Debug, Clone, Copy)]
pub(crate) enum AmoChoice {
    Always(Amo),
    /// Uses the pairwise encoding for a short list, and the product encoding for a long one.
    ByLength,
}

impl<S: Sink> Cnf<S> {
    /// Writes "exactly one of `lits` is true": one clause for "at least one", and then "at most
    /// one".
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
            AmoChoice::Always(Amo::Pairwise) => self.pairwise(lits),
            AmoChoice::Always(Amo::Ladder) => self.ladder(lits),
            AmoChoice::Always(Amo::Commander) => self.commander(lits),
            AmoChoice::Always(Amo::Product) => self.product(lits, 3),
            AmoChoice::Always(Amo::Binary) => self.binary(lits),
            AmoChoice::ByLength => self.product(lits, MAX_PAIRWISE),
        }
    }

    /// Writes the pairwise encoding: the clause `¬a ∨ ¬b` for each two literals.
    fn pairwise(&mut self, lits: &[Lit]) -> Written<S> {
        for (index, &first) in lits.iter().enumerate() {
            self.excludes(first, &lits[index + 1..])?;
        }
        Ok(())
    }

    /// Writes the ladder encoding in the form of Sinz's sequential counter, with 3n - 4 clauses and
    /// n - 1 helpers.
    ///
    /// Each literal but the last has a helper, its *rung*, which says "this literal or an earlier
    /// one is true". A literal may be true only if the rung before it is false.
    fn ladder(&mut self, lits: &[Lit]) -> Written<S> {
        let rungs = self.helpers(lits.len() - 1);
        for (index, &rung) in rungs.iter().enumerate() {
            self.clause(&[!lits[index], rung])?;
            self.clause(&[!rung, !lits[index + 1]])?;
            if let Some(&next) = rungs.get(index + 1) {
                self.clause(&[!rung, next])?;
            }
        }
        Ok(())
    }

    /// Writes Klieber and Kwon's commander encoding.
    ///
    /// The literals are split into *squads*, and at most one literal of each squad may be true. A
    /// true literal implies its squad's helper, the *commander*. The same encoding then allows at
    /// most one commander to be true.
    fn commander(&mut self, lits: &[Lit]) -> Written<S> {
        if lits.len() <= SQUAD_SIZE {
            return self.pairwise(lits);
        }
        let commanders = self.helpers(lits.len().div_ceil(SQUAD_SIZE));
        for (squad, &commander) in lits.chunks(SQUAD_SIZE).zip(&commanders) {
            self.pairwise(squad)?;
            for &lit in squad {
                self.clause(&[!lit, commander])?;
            }
        }
        self.commander(&commanders)
    }

    /// Writes Chen's product encoding.
    ///
    /// The literals are laid out in a square. Each implies a helper for its row and a helper for
    /// its column, and the same encoding then allows at most one row and one column to be true.
    ///
    /// A list of up to `max_pairwise` literals is written pairwise. That limit must be at least 3,
    /// since three literals would make one row of three columns, and the recursion would not end.
    fn product(&mut self, lits: &[Lit], max_pairwise: usize) -> Written<S> {
        if lits.len() <= max_pairwise {
            return self.pairwise(lits);
        }
        let rows = self.helpers(lits.len().isqrt());
        let columns = self.helpers(lits.len().div_ceil(rows.len()));
        for (index, &lit) in lits.iter().enumerate() {
            self.clause(&[!lit, rows[index / columns.len()]])?;
            self.clause(&[!lit, columns[index % columns.len()]])?;
        }
        self.product(&rows, max_pairwise)?;
        self.product(&columns, max_pairwise)
    }

    /// Writes the binary (bitwise) encoding, with n⌈log n⌉ clauses and ⌈log n⌉ helpers.
    ///
    /// A true literal forces the helpers to spell its position in binary. They can spell only one
    /// position, so only one literal can be true.
    fn binary(&mut self, lits: &[Lit]) -> Written<S> {
        let bits = self.helpers(lits.len().next_power_of_two().ilog2() as usize);
        for (position, &lit) in lits.iter().enumerate() {
            for (place, &bit) in bits.iter().enumerate() {
                let is_set = position >> place & 1 == 1;
                self.clause(&[!lit, if is_set { bit } else { !bit }])?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::cnf::FormulaSize;
    use crate::sat::lit::Var;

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

    /// Returns whether the formula has a model in which the first `known` variables are the bits of
    /// `values`.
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
    fn each_encoding_has_the_truth_table_of_at_most_one() {
        let named = Amo::ALL.iter().map(|&amo| AmoChoice::Always(amo));
        for choice in named.chain([AmoChoice::ByLength]) {
            for count in 0..=12 {
                let cnf = at_most_one(count, choice);
                for values in 0..1u64 << count {
                    let allowed = values.count_ones() <= 1;
                    let is_model = extends(&cnf, values, count);
                    assert_eq!(is_model, allowed, "{choice:?} {values:0count$b}");
                }
            }
        }
    }

    #[test]
    fn each_encoding_has_its_documented_size() {
        let sizes = Amo::ALL.iter().map(|&amo| {
            let size = at_most_one(100, AmoChoice::Always(amo)).size;
            (size.variables - 100, size.clauses)
        });
        let expected = [(0, 4950), (99, 296), (52, 298), (42, 266), (7, 700)];
        assert_eq!(Vec::from_iter(sizes), expected);
    }
}
