//! Implements `Serialize` for pairs and lone names, with the keys that `docs/matching.md` lists.

use serde::{Serialize, Serializer};

use super::result::{Alone, Pair};

#[derive(Serialize)]
struct Row<'a, L, R> {
    left: Option<&'a L>,
    right: Option<&'a R>,
    confidence: Option<f64>,
    both: usize,
    left_only: usize,
    right_only: usize,
    runner_up: Option<&'a R>,
}

/// Serializes as a line of `match --json`.
impl<L: Serialize, R: Serialize> Serialize for Pair<L, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = Row {
            left: Some(&self.left),
            right: Some(&self.right),
            confidence: Some(self.confidence),
            both: self.both,
            left_only: self.left_only,
            right_only: self.right_only,
            runner_up: self.runner_up.as_ref(),
        };
        row.serialize(serializer)
    }
}

/// Serializes as a [`Pair`] does, with `null` for the other name and for the confidence.
impl<L: Serialize, R: Serialize> Serialize for Alone<L, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (left, right, left_only, right_only) = match self {
            Self::Left(name, readings) => (Some(name), None, *readings, 0),
            Self::Right(name, readings) => (None, Some(name), 0, *readings),
        };
        let row = Row {
            left,
            right,
            confidence: None,
            both: 0,
            left_only,
            right_only,
            runner_up: None,
        };
        row.serialize(serializer)
    }
}
