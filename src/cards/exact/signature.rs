//! The linear-time engine: count the cards and the words of each group.

use crate::cards::model::groups::Groups;
use crate::cards::model::incidence::Incidence;
use crate::cards::model::solutions::{Common, Solutions};
use crate::cards::model::verdict::VerdictKind;

pub(crate) fn solve(case: &Incidence, groups: &Groups, certain: bool) -> Solutions {
    match groups.verdict() {
        VerdictKind::Fooled => Solutions::None,
        VerdictKind::Damned => Solutions::One(groups.in_order(case)),
        VerdictKind::Dazed => Solutions::Several {
            witnesses: None,
            common: certain.then(|| Common::of_pairs(groups.lone_pairs(case))),
        },
    }
}
