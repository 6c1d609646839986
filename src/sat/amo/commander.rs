//! Klieber and Kwon's commander encoding: about 3n clauses and n/2 helpers.
//!
//! Split the literals into squads, in each of which at most one is true. That one switches on the
//! squad's commander, and at most one commander may be on.

use super::pairwise;
use crate::sat::cnf::{Cnf, Sink, Written};
use crate::sat::lit::Lit;

/// The size that gives the fewest clauses.
const SQUAD: usize = 3;

pub(super) fn write<S: Sink>(cnf: &mut Cnf<S>, lits: &[Lit]) -> Written<S> {
    if lits.len() <= SQUAD {
        return pairwise::write(cnf, lits);
    }
    let commanders = cnf.helpers(lits.len().div_ceil(SQUAD));
    for (squad, &commander) in lits.chunks(SQUAD).zip(&commanders) {
        pairwise::write(cnf, squad)?;
        for &lit in squad {
            cnf.clause(&[!lit, commander])?;
        }
    }
    write(cnf, &commanders)
}
