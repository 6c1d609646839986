//! Defines the public types that explain one name's result. The `explain` module fills them in and
//! prints them.

use super::data::side::{Side, Split};

/// A name rivals another if its closeness is at least this fraction of the other's.
const RIVAL_RATIO: f64 = 0.7;

/// An account of why a name has its partner, or none, from
/// [`Matcher::explain`](super::Matcher::explain). It prints as `soothsat match --explain` does.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// The name that was asked about.
    pub name: String,
    /// The table that has the name.
    pub side: Side,
    /// The reason for the result, in one sentence.
    pub reason: String,
    /// One character for each of the `keys`: `#` if the name is under that key, and `.` if not.
    pub marks: String,
    /// The best few names of the other table, with any partner first.
    pub candidates: Vec<Neighbour>,
    /// The names of the same table that overlap with this name about as much as its best candidate
    /// does. If company lowered that candidate's confidence, the closest are listed in any case.
    pub companions: Vec<Neighbour>,
    /// The keys under which the name, a candidate or a companion appears. If they do not fit on a
    /// line, this is an evenly spaced sample.
    pub keys: Vec<String>,
    /// The number of keys from which `keys` was sampled.
    pub all_keys: usize,
}

/// A name that shares keys with the one explained.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Neighbour {
    /// The neighbour's own name.
    pub name: String,
    /// The probability that the neighbour and the explained name are a pair.
    pub confidence: f64,
    /// The probability of that pair before the correction for company, which is the tendency of
    /// different things to appear under the same keys.
    pub before_company: f64,
    /// How many keys have both names.
    pub both: usize,
    /// How many keys have the explained name but not the neighbour.
    pub name_only: usize,
    /// How many keys have the neighbour but not the explained name.
    pub other_only: usize,
    /// The neighbour's partner, if it has one other than the explained name.
    pub held_by: Option<String>,
    /// One character for each of [`Explanation::keys`]: `#` if the neighbour is under that key, and
    /// `.` if not.
    pub marks: String,
}

impl Neighbour {
    /// Returns the counts of keys, with the explained name as the left one.
    pub(super) fn split(&self) -> Split {
        Split {
            both: self.both,
            left_only: self.name_only,
            right_only: self.other_only,
        }
    }

    /// Returns whether this neighbour is about as close to the explained name as `other` is, or
    /// closer.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        self.split().closeness() >= RIVAL_RATIO * other.split().closeness()
    }
}
