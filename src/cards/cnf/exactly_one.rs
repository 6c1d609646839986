//! "Exactly one of these variables is true", as clauses.
//!
//! At least one is a single clause. At most one is a clause for each two variables, or for a long
//! run Chen's product encoding: lay the run out as a square, let each variable switch on a helper
//! for its row and one for its column, and allow at most one row and one column.

use super::grid::Run;
use super::{Encoding, FormulaSize, Literal, Sink};

pub(super) struct ExactlyOne {
    encoding: Encoding,
    next_helper: Literal,
    clause: Vec<Literal>,
}

impl ExactlyOne {
    pub(super) fn new(encoding: Encoding, first_helper: Literal) -> Self {
        Self {
            encoding,
            next_helper: first_helper,
            clause: Vec::new(),
        }
    }

    pub(super) fn write<S: Sink>(&mut self, run: Run, sink: &mut S) -> Result<(), S::Error> {
        self.clause.clear();
        self.clause
            .extend((0..run.count).map(|index| run.get(index)));
        sink.clause(&self.clause)?;
        self.at_most_one(run, sink)
    }

    fn at_most_one<S: Sink>(&mut self, run: Run, sink: &mut S) -> Result<(), S::Error> {
        let Some((rows, columns)) = square(self.encoding, run.count) else {
            for a in 0..run.count {
                for b in a + 1..run.count {
                    sink.clause(&[-run.get(a), -run.get(b)])?;
                }
            }
            return Ok(());
        };
        let (rows, columns) = (self.helpers(rows), self.helpers(columns));
        for index in 0..run.count {
            sink.clause(&[-run.get(index), rows.get(index / columns.count)])?;
            sink.clause(&[-run.get(index), columns.get(index % columns.count)])?;
        }
        self.at_most_one(rows, sink)?;
        self.at_most_one(columns, sink)
    }

    fn helpers(&mut self, count: usize) -> Run {
        let run = Run {
            first: self.next_helper,
            step: 1,
            count,
        };
        self.next_helper = run.get(count);
        run
    }
}

/// The rows and columns for a run of `count`, unless it is to be written pairwise.
fn square(encoding: Encoding, count: usize) -> Option<(usize, usize)> {
    /// Up to here, helper variables cost varisat more than the clauses that they save.
    const PAIRWISE: usize = 10;
    (encoding != Encoding::Direct && count > PAIRWISE).then(|| {
        let rows = count.isqrt();
        (rows, count.div_ceil(rows))
    })
}

/// What [`ExactlyOne::write`] adds for a run of `count`.
pub(super) fn size(encoding: Encoding, count: usize) -> FormulaSize {
    FormulaSize::clauses(1, count as u64).plus(at_most_one_size(encoding, count))
}

fn at_most_one_size(encoding: Encoding, count: usize) -> FormulaSize {
    let many = count as u64;
    match square(encoding, count) {
        None => FormulaSize::clauses(many * many.saturating_sub(1) / 2, 2),
        Some((rows, columns)) => FormulaSize::variables((rows + columns) as u64)
            .plus(FormulaSize::clauses(2 * many, 2))
            .plus(at_most_one_size(encoding, rows))
            .plus(at_most_one_size(encoding, columns)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Sink for Vec<Vec<Literal>> {
        type Error = ();

        fn clause(&mut self, literals: &[Literal]) -> Result<(), ()> {
            self.push(literals.to_vec());
            Ok(())
        }
    }

    /// A helper is positive only where it is implied, so it is best left off until then.
    fn allows(clauses: &[Vec<Literal>], mut on: Vec<Literal>, inputs: Literal) -> bool {
        clauses.iter().all(|clause| match clause[..] {
            [when, helper] if helper > inputs => {
                on.extend(on.contains(&-when).then_some(helper));
                true
            }
            _ => clause.iter().any(|&l| on.contains(&l.abs()) == (l > 0)),
        })
    }

    #[test]
    fn allows_each_one_and_neither_none_nor_two() {
        // 125 is long enough for the helpers to get helpers.
        for count in (0..=17).chain([125]) {
            let (mut clauses, last) = (Vec::new(), count as Literal);
            let (first, step) = (1, 1);
            let mut writer = ExactlyOne::new(Encoding::Pruned, last + 1);
            writer
                .write(Run { first, step, count }, &mut clauses)
                .unwrap();
            let size = size(Encoding::Pruned, count);
            assert_eq!(size.clauses, clauses.len() as u64);
            assert_eq!(size.variables, (writer.next_helper - last - 1) as u64);
            assert!(!allows(&clauses, vec![], last));
            for a in 1..=last {
                assert!(allows(&clauses, vec![a], last));
                assert!((1..a).all(|b| !allows(&clauses, vec![a, b], last)));
            }
        }
    }
}
