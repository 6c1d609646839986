//! Every valid assignment, one at a time.

use std::iter::{self, FusedIterator};

use super::groups::Groups;
use super::{Assignment, Puzzle};

/// Every assignment that fits the readings, each once, made only when asked for. There are none if
/// the puzzle is Fooled, and may be astronomically many if it is Dazed.
///
/// ```
/// use soothsat::cards::{self, Puzzle};
///
/// let puzzle = Puzzle::builder().reading(["I", "II", "III"], ["x", "y", "z"]).build()?;
/// assert_eq!(cards::assignments(&puzzle).count(), 6);
/// assert_eq!(cards::assignments(&puzzle).filter(|a| a.word("I") == Some("x")).count(), 2);
/// # Ok::<(), cards::BuildError>(())
/// ```
pub fn assignments(puzzle: &Puzzle) -> impl FusedIterator<Item = Assignment> {
    of_groups(puzzle, Groups::of(puzzle))
}

/// The same, for a caller that has the groups already. Their words must be in rising order.
pub(super) fn of_groups(
    puzzle: &Puzzle,
    mut groups: Groups,
) -> impl FusedIterator<Item = Assignment> {
    let mut more = groups.are_balanced();
    let next = move || {
        let assignment = more.then(|| Assignment::new(puzzle, &groups.in_order()))?;
        // An odometer: a group that has been through every order starts over, and turns the next.
        more = (0..groups.len()).any(|group| next_order(groups.words.get_mut(group)));
        Some(assignment)
    };
    iter::from_fn(next).fuse()
}

/// Steps to the next permutation. After the last it returns false, and leaves `items` sorted.
fn next_order(items: &mut [u32]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        items.reverse();
        return false;
    };
    let (head, tail) = items.split_at_mut(pivot + 1);
    tail.reverse();
    let successor = tail.partition_point(|&item| item < head[pivot]);
    std::mem::swap(&mut head[pivot], &mut tail[successor]);
    true
}
