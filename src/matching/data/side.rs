//! Defines the small types that every stage uses: a side, a value for each side, and the
//! contingency table of two names.

use std::ops::{Index, IndexMut};

/// One of the two tables. It prints in lowercase, as in JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The table whose names are the cards of the readings.
    Left,
    /// The table whose names are the words.
    Right,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A value for each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Two<T> {
    pub(crate) left: T,
    pub(crate) right: T,
}

impl<T> Two<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self {
            left: value(Side::Left),
            right: value(Side::Right),
        }
    }

    /// Puts `own` on `side`, and `other` on the opposite side.
    pub(crate) fn facing(side: Side, own: T, other: T) -> Self {
        match side {
            Side::Left => Self {
                left: own,
                right: other,
            },
            Side::Right => Self {
                left: other,
                right: own,
            },
        }
    }
}

impl<T> Index<Side> for Two<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
        }
    }
}

impl<T> IndexMut<Side> for Two<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }
}

/// The numbers of readings that have both of two names, only the left one, and only the right one.
/// For two names of the same table, the first counts as the left one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Split {
    pub(crate) both: usize,
    pub(crate) left_only: usize,
    pub(crate) right_only: usize,
}

impl Split {
    /// Creates the split of two names that are in `left` and `right` readings, and share `both`.
    #[inline]
    pub(crate) fn new(both: usize, left: usize, right: usize) -> Self {
        Self {
            both,
            left_only: left - both,
            right_only: right - both,
        }
    }

    /// Returns the number of readings that each name is in.
    pub(crate) fn readings(self) -> Two<usize> {
        Two {
            left: self.both + self.left_only,
            right: self.both + self.right_only,
        }
    }

    /// Returns the number of readings that have at least one of the names.
    #[inline]
    pub(crate) fn either(self) -> usize {
        self.both + self.left_only + self.right_only
    }

    /// Returns the Jaccard index, with the first shared reading counted as a tenth. Any two names
    /// that are compared share one reading, so that reading serves only to break ties.
    #[inline]
    pub(crate) fn closeness(self) -> f64 {
        const FIRST: f64 = 0.1;
        (self.both as f64 - 1.0 + FIRST) / self.either() as f64
    }

    pub(crate) fn counts(self) -> [usize; 3] {
        [self.both, self.left_only, self.right_only]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matching::fit::polya::tests::assert_close;

    #[test]
    fn the_first_shared_reading_counts_for_a_tenth() {
        assert_close(Split::new(3, 8, 5).closeness(), 0.21, 1e-12);
    }
}
