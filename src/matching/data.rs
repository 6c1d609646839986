//! Prepares the two tables for matching. [`coverage`] leaves out the keys that one table does not
//! cover, [`order`] sorts the keys, [`twins`] groups the names that no reading tells apart, and
//! [`side`] has the small types that every stage uses.

mod coverage;
pub(super) mod order;
pub(super) mod origin;
pub(super) mod side;
pub(super) mod twins;
