//! The lower and upper bounds on the fewest lies, which all searches of a case share.
//!
//! A search prunes with the bounds that the others have proved. The user sees them on the progress
//! line, and in the error if the search gives up.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::deadline::Limits;
use crate::model::LieBounds;

#[derive(Default)]
pub(crate) struct SharedBounds<'d> {
    bounds: Mutex<LieBounds>,
    /// Set when this tracks a single search. It points to the bounds that all searches share, which
    /// get every update too.
    parent: Option<&'d Self>,
    /// Its progress line shows each update.
    limits: Option<&'d Limits>,
}

impl<'d> SharedBounds<'d> {
    pub(super) fn new(limits: &'d Limits) -> Self {
        Self {
            limits: Some(limits),
            ..Self::default()
        }
    }

    /// A tracker for one search, which can tell what that search has proved by itself.
    pub(super) fn for_one_search(&'d self) -> Self {
        Self {
            parent: Some(self),
            ..Self::default()
        }
    }

    /// The bounds that were reported to this tracker.
    pub(super) fn own(&self) -> LieBounds {
        *self.lock()
    }

    /// The best bounds that any search has proved.
    pub(super) fn overall(&self) -> LieBounds {
        self.parent.unwrap_or(self).own()
    }

    /// Records a proof that every assignment has at least this many `lies`.
    pub(super) fn at_least(&self, lies: usize) {
        self.change(|bounds| bounds.at_least = bounds.at_least.max(lies));
    }

    /// Records that an assignment with this many `lies` exists.
    pub(super) fn at_most(&self, lies: usize) {
        self.change(|bounds| bounds.at_most = Some(lies.min(bounds.at_most.unwrap_or(lies))));
    }

    fn change(&self, change: impl Fn(&mut LieBounds)) {
        let mut bounds = self.lock();
        change(&mut bounds);
        debug_assert!(bounds.at_most.is_none_or(|most| bounds.at_least <= most));
        self.limits.inspect(|limits| limits.tell(*bounds));
        if let Some(parent) = self.parent {
            parent.change(change);
        }
    }

    fn lock(&self) -> MutexGuard<'_, LieBounds> {
        self.bounds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
