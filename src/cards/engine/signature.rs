//! The linear-time engine: count the cards and the words of each group.

use super::{Deadline, SolveError};
use crate::cards::groups::Groups;
use crate::cards::{Assignment, Puzzle, Verdict};

pub(in crate::cards) fn solve(puzzle: &Puzzle, deadline: Deadline) -> Result<Verdict, SolveError> {
    let groups = Groups::of(puzzle);
    deadline.check()?;
    Ok(if !groups.are_balanced() {
        Verdict::Fooled
    } else if groups.iter().any(|(cards, _)| cards.len() > 1) {
        Verdict::Dazed
    } else {
        Verdict::Damned(Assignment::new(puzzle, &groups.in_order()))
    })
}
