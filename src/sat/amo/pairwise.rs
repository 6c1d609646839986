//! Not both, for each two literals: n(n - 1)/2 clauses, and no helper variable.

use crate::sat::cnf::{Cnf, Sink, Written};
use crate::sat::lit::Lit;

pub(super) fn write<S: Sink>(cnf: &mut Cnf<S>, lits: &[Lit]) -> Written<S> {
    for (index, &first) in lits.iter().enumerate() {
        cnf.excludes(first, &lits[index + 1..])?;
    }
    Ok(())
}
