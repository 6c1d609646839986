//! Turns the probabilities of candidate pairs into the pairs that are reported. [`choose`] picks a
//! one-to-one matching greedily, [`mates`] lowers the pairs that nothing tells apart, and [`known`]
//! adds the pairs that the user gave.

pub(super) mod choose;
pub(super) mod known;
pub(super) mod mates;
