//! When work must stop: at a time limit, when it is cancelled, or when its budget is spent.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::{Duration, Instant};

/// Stops a [`Solver`](crate::cards::Solver) or a [`Matcher`](crate::matching::Matcher) from another
/// thread. Its clones are one switch, which stays off once it is thrown.
///
/// ```
/// use soothsat::Cancel;
/// use soothsat::cards::{Puzzle, SolveError, Solver};
///
/// let (cancel, puzzle) = (Cancel::new(), Puzzle::builder().reading(["I"], ["one"]).build()?);
/// let solver = Solver::new().cancel_on(&cancel);
/// std::thread::spawn(move || cancel.cancel()).join().unwrap();
/// assert_eq!(solver.solve(&puzzle), Err(SolveError::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// One that has not cancelled anything yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes all work that listens to it give up, within a fraction of a second.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

/// What a caller has asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    /// Starts the clock.
    pub(crate) fn start(&self) -> Deadline<'_> {
        Deadline {
            limit: self.timeout.unwrap_or(Duration::MAX),
            end: self
                .timeout
                .and_then(|limit| Instant::now().checked_add(limit)),
            cancel: self.cancel.as_ref().map(|cancel| &*cancel.0),
            budget: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stopped {
    /// Also for a budget, whose owner can tell the two apart.
    TimedOut(Duration),
    Cancelled,
}

/// So many steps of work, each of a few nanoseconds. Unlike time, it ends at the same point in every run.
#[derive(Debug)]
pub(crate) struct Budget(AtomicI64);

impl Budget {
    pub(crate) fn new(steps: i64) -> Self {
        Self(steps.into())
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0.load(Relaxed) < 0
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Deadline<'d> {
    limit: Duration,
    end: Option<Instant>,
    cancel: Option<&'d AtomicBool>,
    budget: Option<&'d Budget>,
}

impl<'d> Deadline<'d> {
    pub(crate) fn within(self, budget: &'d Budget) -> Self {
        Self {
            budget: Some(budget),
            ..self
        }
    }

    pub(crate) fn is_set(self) -> bool {
        self.end.is_some() || self.cancel.is_some() || self.budget.is_some()
    }

    /// Why the work was stopped.
    pub(crate) fn missed(self) -> Stopped {
        self.check().err().unwrap_or(Stopped::TimedOut(self.limit))
    }

    pub(crate) fn check(self) -> Result<(), Stopped> {
        if self.cancel.is_some_and(|cancel| cancel.load(Relaxed)) {
            return Err(Stopped::Cancelled);
        }
        match self.end {
            Some(end) if Instant::now() >= end => Err(Stopped::TimedOut(self.limit)),
            _ => Ok(()),
        }
    }

    /// Checks on one `step` in many, since the clock costs more than a step.
    pub(crate) fn check_at(self, step: u64) -> Result<(), Stopped> {
        if step.is_multiple_of(1024) {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Checks, and takes `steps` off the budget.
    pub(crate) fn spend(self, steps: usize) -> Result<(), Stopped> {
        match self.budget {
            Some(budget) if budget.0.fetch_sub(steps as i64, Relaxed) < steps as i64 => {
                Err(self.missed())
            }
            _ => self.check(),
        }
    }
}
