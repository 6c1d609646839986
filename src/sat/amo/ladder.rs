//! The ladder, in the form of Sinz's sequential counter: 3n - 4 clauses and n - 1 helpers.
//!
//! Each literal but the last has a rung, "this literal or an earlier one is true". A literal may be
//! true only if the rung before it is off.

use crate::sat::cnf::{Cnf, Sink, Written};
use crate::sat::lit::Lit;

pub(super) fn write<S: Sink>(cnf: &mut Cnf<S>, lits: &[Lit]) -> Written<S> {
    let rungs = cnf.helpers(lits.len() - 1);
    for (index, &rung) in rungs.iter().enumerate() {
        cnf.clause(&[!lits[index], rung])?;
        cnf.clause(&[!rung, !lits[index + 1]])?;
        if let Some(&next) = rungs.get(index + 1) {
            cnf.clause(&[!rung, next])?;
        }
    }
    Ok(())
}
