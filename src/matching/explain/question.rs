//! Holds the name to explain, together with the results that its explanation draws on.

use crate::matching::data::side::{Side, Two};
use crate::matching::outcome::Outcome;
use crate::matching::result::Pair;
use crate::model::Readings;

/// A request to explain one name of one side.
pub(crate) struct Question<'a> {
    pub(crate) case: &'a Readings,
    pub(crate) name: &'a str,
    /// The side of the case that the name is sought on, before
    /// [`Sides`](crate::matching::data::twins::Sides) may have swapped the two.
    pub(crate) side: Side,
    pub(crate) outcome: &'a Outcome<'a>,
    /// The pairs that are reported.
    pub(crate) pairs: &'a [Pair<&'a str, &'a str>],
}

impl Question<'_> {
    /// Returns each partner of the name, with the pair that joins them.
    pub(super) fn partners(&self) -> impl Iterator<Item = (&str, &Pair<&str, &str>)> + Clone {
        let is_own = |pair: &&Pair<&str, &str>| ends(pair)[self.side] == self.name;
        let own = self.pairs.iter().filter(is_own);
        own.map(|pair| (ends(pair)[self.side.other()], pair))
    }
}

pub(super) fn ends<'c>(pair: &Pair<&'c str, &'c str>) -> Two<&'c str> {
    Two {
        left: pair.left,
        right: pair.right,
    }
}
