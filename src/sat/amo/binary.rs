//! The binary encoding of Frisch and others: n⌈log n⌉ clauses and ⌈log n⌉ helpers.
//!
//! A true literal makes the helpers spell its position in binary, and they can spell only one.

use crate::sat::cnf::{Cnf, Sink, Written};
use crate::sat::lit::Lit;

pub(super) fn write<S: Sink>(cnf: &mut Cnf<S>, lits: &[Lit]) -> Written<S> {
    let bits = cnf.helpers(lits.len().next_power_of_two().ilog2() as usize);
    for (position, &lit) in lits.iter().enumerate() {
        for (place, &bit) in bits.iter().enumerate() {
            let is_set = position >> place & 1 == 1;
            cnf.clause(&[!lit, if is_set { bit } else { !bit }])?;
        }
    }
    Ok(())
}
