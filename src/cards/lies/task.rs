//! What a search for the fewest lies is asked to do.

use super::bounds::SharedBounds;
use super::meter::Meter;
use crate::cards::settings::Goal;

#[derive(Clone, Copy)]
pub(super) struct Task<'t> {
    /// The most lies that a solution may have.
    pub(super) ceiling: usize,
    pub(super) goal: Goal,
    /// Where the search reports the bounds that it proves.
    pub(super) bounds: &'t SharedBounds<'t>,
    /// Where the search is charged for its work.
    pub(super) meter: &'t Meter<'t>,
}
