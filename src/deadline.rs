//! When work must stop: at a time limit, when it is cancelled, or when other work has found the answer.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::{Duration, Instant};

use rayon::iter::ParallelIterator;

use crate::progress::Progress;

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
    pub(crate) progress: Option<Progress>,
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
            progress: self.progress.as_ref(),
            turn: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stopped {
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

    /// Tells whether there were so many left.
    pub(crate) fn spend(&self, steps: usize) -> bool {
        self.0.fetch_sub(steps as i64, Relaxed) >= steps as i64
    }

    pub(crate) fn add(&self, steps: i64) {
        self.0.fetch_add(steps, Relaxed);
    }
}

/// Is told of each piece of work, and may wait before it answers whether to go on.
type Turn<'d> = &'d (dyn Fn(usize) -> bool + Sync);

#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline<'d> {
    limit: Duration,
    end: Option<Instant>,
    cancel: Option<&'d AtomicBool>,
    progress: Option<&'d Progress>,
    turn: Option<Turn<'d>>,
}

impl<'d> Deadline<'d> {
    pub(crate) fn taking_turns(self, turn: Turn<'d>) -> Self {
        Self {
            turn: Some(turn),
            ..self
        }
    }

    /// Tells whoever watches how far the work has come.
    pub(crate) fn tell(self, news: impl Display) {
        if let Some(progress) = self.progress {
            *progress.line() = news.to_string();
        }
    }

    pub(crate) fn is_set(self) -> bool {
        self.end.is_some() || self.cancel.is_some() || self.turn.is_some()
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

    /// Passes over the `items` that are left when the work is stopped, so check afterwards.
    pub(crate) fn cut_short<T: Send>(
        self,
        items: impl ParallelIterator<Item = T>,
    ) -> impl ParallelIterator<Item = T> {
        items.take_any_while(move |_| self.check().is_ok())
    }

    /// Checks on one `step` in many, since the clock costs more than a step.
    pub(crate) fn check_at(self, step: u64) -> Result<(), Stopped> {
        if step.is_multiple_of(1024) {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Counts `steps` against the turn, and tells whether the work is still wanted.
    pub(crate) fn take_turn(self, steps: usize) -> bool {
        self.turn.is_none_or(|goes_on| goes_on(steps))
    }

    /// Counts `steps`, and checks.
    pub(crate) fn spend(self, steps: usize) -> Result<(), Stopped> {
        if !self.take_turn(steps) {
            return Err(Stopped::Cancelled);
        }
        self.check()
    }
}
