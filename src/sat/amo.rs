//! "At most one of these literals is true", as clauses.

use super::cnf::{Cnf, Sink, Written};
use super::lit::Lit;
use crate::text::parse_as_printed;

/// Up to here, helper variables cost varisat more than the clauses that they save.
const SHORT: usize = 10;
/// The size of a commander's squad that gives the fewest clauses.
const SQUAD: usize = 3;

/// How "at most one of n" is written as clauses. It prints in lowercase.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Amo {
    /// Not both, for each two: n(n - 1)/2 clauses, and no helper variable.
    Pairwise,
    /// A chain of helpers "one so far": about 3n clauses and n helpers.
    Ladder,
    /// Groups of three, each with a helper that says "one of these": about 3n clauses and n/2 helpers.
    Commander,
    /// A square, with a helper for each row and column: about 2n clauses and 2√n helpers.
    Product,
    /// A helper for each bit of a position: about n log n clauses and log n helpers.
    Binary,
}

parse_as_printed!(Amo, "encoding of \"at most one\"");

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
            AmoChoice::Always(Amo::Pairwise) => self.pairwise(lits),
            AmoChoice::Always(Amo::Ladder) => self.ladder(lits),
            AmoChoice::Always(Amo::Commander) => self.commander(lits),
            AmoChoice::Always(Amo::Product) => self.product(lits, 3),
            AmoChoice::Always(Amo::Binary) => self.binary(lits),
            AmoChoice::ByLength => self.product(lits, SHORT),
        }
    }

    /// Not both, for each two literals: n(n - 1)/2 clauses, and no helper variable.
    fn pairwise(&mut self, lits: &[Lit]) -> Written<S> {
        for (index, &first) in lits.iter().enumerate() {
            self.excludes(first, &lits[index + 1..])?;
        }
        Ok(())
    }

    /// The ladder, in the form of Sinz's sequential counter: 3n - 4 clauses and n - 1 helpers.
    ///
    /// Each literal but the last has a rung, "this literal or an earlier one is true". A literal may be
    /// true only if the rung before it is off.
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

    /// Klieber and Kwon's commander encoding: about 3n clauses and n/2 helpers.
    ///
    /// Split the literals into squads, in each of which at most one is true. That one switches on the
    /// squad's commander, and at most one commander may be on.
    fn commander(&mut self, lits: &[Lit]) -> Written<S> {
        if lits.len() <= SQUAD {
            return self.pairwise(lits);
        }
        let commanders = self.helpers(lits.len().div_ceil(SQUAD));
        for (squad, &commander) in lits.chunks(SQUAD).zip(&commanders) {
            self.pairwise(squad)?;
            for &lit in squad {
                self.clause(&[!lit, commander])?;
            }
        }
        self.commander(&commanders)
    }

    /// Chen's product encoding: about 2n clauses and 2√n helpers.
    ///
    /// Lay the literals out as a square. Each switches on a helper for its row and one for its column,
    /// and at most one row and one column may be on.
    ///
    /// Lists of up to `short` literals are written pairwise. Three make no square, so it is at least 3.
    fn product(&mut self, lits: &[Lit], short: usize) -> Written<S> {
        if lits.len() <= short {
            return self.pairwise(lits);
        }
        let rows = self.helpers(lits.len().isqrt());
        let columns = self.helpers(lits.len().div_ceil(rows.len()));
        for (index, &lit) in lits.iter().enumerate() {
            self.clause(&[!lit, rows[index / columns.len()]])?;
            self.clause(&[!lit, columns[index % columns.len()]])?;
        }
        self.product(&rows, short)?;
        self.product(&columns, short)
    }

    /// The binary encoding of Frisch and others: n⌈log n⌉ clauses and ⌈log n⌉ helpers.
    ///
    /// A true literal makes the helpers spell its position in binary, and they can spell only one.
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
