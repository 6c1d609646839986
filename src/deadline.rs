//! The end of the time for one case.

use std::time::{Duration, Instant};

/// This time limit ran out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TimedOut(pub(crate) Duration);

#[derive(Debug, Clone, Copy)]
pub(crate) struct Deadline {
    limit: Duration,
    end: Option<Instant>,
}

impl Deadline {
    pub(crate) fn after(limit: Option<Duration>) -> Self {
        Self {
            limit: limit.unwrap_or(Duration::MAX),
            end: limit.and_then(|limit| Instant::now().checked_add(limit)),
        }
    }

    pub(crate) fn is_set(self) -> bool {
        self.end.is_some()
    }

    pub(crate) fn missed(self) -> TimedOut {
        TimedOut(self.limit)
    }

    pub(crate) fn check(self) -> Result<(), TimedOut> {
        match self.end {
            Some(end) if Instant::now() >= end => Err(self.missed()),
            _ => Ok(()),
        }
    }

    /// Checks on one `step` in many, since the clock costs more than a step.
    pub(crate) fn check_at(self, step: u64) -> Result<(), TimedOut> {
        if step.is_multiple_of(1024) {
            self.check()
        } else {
            Ok(())
        }
    }
}
