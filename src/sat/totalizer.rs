//! Bailleux and Boufkhad's totalizer, which counts true literals in unary.

use super::cnf::{Cnf, Sink, Written};
use super::lit::Lit;

impl<S: Sink> Cnf<S> {
    /// Returns literals of which number `k`, from 0, is forced when more than `k` of `lits` are
    /// true. So its negation says "at most `k`". There is one for each `k` up to `most`.
    pub(crate) fn totalizer(&mut self, lits: &[Lit], most: usize) -> Written<S, Vec<Lit>> {
        if lits.len() < 2 {
            return Ok(lits.to_vec());
        }
        let (left, right) = lits.split_at(lits.len() / 2);
        let (left, right) = (self.totalizer(left, most)?, self.totalizer(right, most)?);
        let sum = self.helpers(lits.len().min(most + 1));
        for half in [&left, &right] {
            for (&count, &total) in half.iter().zip(&sum) {
                self.clause(&[!count, total])?;
            }
        }
        // More than `k` on the left and more than `j` on the right make more than `k + j + 1`.
        for (k, &on_left) in left.iter().enumerate() {
            for (&on_right, &total) in right.iter().zip(sum.iter().skip(k + 1)) {
                self.clause(&[!on_left, !on_right, total])?;
            }
        }
        Ok(sum)
    }
}
