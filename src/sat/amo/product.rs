//! Chen's product encoding: about 2n clauses and 2√n helpers.
//!
//! Lay the literals out as a square. Each switches on a helper for its row and one for its column,
//! and at most one row and one column may be on.

use super::pairwise;
use crate::sat::cnf::{Cnf, Sink, Written};
use crate::sat::lit::Lit;

/// Lists of up to `short` literals are written pairwise. Three make no square, so it is at least 3.
pub(super) fn write<S: Sink>(cnf: &mut Cnf<S>, lits: &[Lit], short: usize) -> Written<S> {
    if lits.len() <= short {
        return pairwise::write(cnf, lits);
    }
    let rows = cnf.helpers(lits.len().isqrt());
    let columns = cnf.helpers(lits.len().div_ceil(rows.len()));
    for (index, &lit) in lits.iter().enumerate() {
        cnf.clause(&[!lit, rows[index / columns.len()]])?;
        cnf.clause(&[!lit, columns[index % columns.len()]])?;
    }
    write(cnf, &rows, short)?;
    write(cnf, &columns, short)
}
