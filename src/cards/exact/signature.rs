//! The linear-time engine: count the cards and the words of each group.

use crate::cards::model::groups::Groups;
use crate::cards::model::incidence::Incidence;
use crate::cards::model::verdict::{Solutions, VerdictKind};
use crate::deadline::{Deadline, TimedOut};

pub(crate) fn solve(case: &Incidence, deadline: Deadline) -> Result<Solutions, TimedOut> {
    let groups = Groups::of(case);
    deadline.check()?;
    Ok(match groups.verdict() {
        VerdictKind::Fooled => Solutions::None,
        VerdictKind::Damned => Solutions::One(groups.in_order(case)),
        VerdictKind::Dazed => Solutions::Several,
    })
}
