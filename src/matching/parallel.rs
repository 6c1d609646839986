//! Lets a parallel loop keep to a deadline.

use rayon::iter::ParallelIterator;

use crate::deadline::Deadline;

/// Skips the remaining `items` once the work is stopped. The result is then incomplete, so the caller
/// must check the `deadline` afterwards.
pub(super) fn until<T: Send>(
    deadline: Deadline<'_>,
    items: impl ParallelIterator<Item = T>,
) -> impl ParallelIterator<Item = T> {
    items.take_any_while(move |_| deadline.check().is_ok())
}
