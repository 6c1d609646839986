//! When work must stop: at a time limit, or when it is cancelled. Long loops poll a [`Deadline`].

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::progress::Progress;

/// Stops a [`Solver`](crate::cards::Solver) or any other long work from another
/// thread. Its clones share one flag, and a cancellation cannot be undone.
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
    /// Makes a flag that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes all work that listens to it give up, within a fraction of a second.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }
}

/// The time limit, the cancel switch and the progress line that a caller has set.
#[derive(Debug, Clone, Default)]
pub(crate) struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<Progress>,
}

impl Limits {
    /// Shows `news` on the caller's progress line, if there is one.
    pub(crate) fn tell(&self, news: impl Display) {
        if let Some(progress) = &self.progress {
            *progress.line() = news.to_string();
        }
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Deadline<'_> {
        Deadline {
            limit: self.timeout.unwrap_or(Duration::MAX),
            end: self
                .timeout
                .and_then(|limit| Instant::now().checked_add(limit)),
            cancel: self.cancel.as_ref().map(|cancel| &*cancel.0),
        }
    }
}

/// Why work was given up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stopped {
    TimedOut(Duration),
    Cancelled,
}

/// Tells running work whether to go on. The default never stops it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline<'d> {
    limit: Duration,
    end: Option<Instant>,
    cancel: Option<&'d AtomicBool>,
}

impl Deadline<'_> {
    /// Whether anything can stop the work. If not, it need not poll.
    pub(crate) fn is_set(self) -> bool {
        self.end.is_some() || self.cancel.is_some()
    }

    /// The cause to report for work that is known to have been stopped.
    pub(crate) fn cause(self) -> Stopped {
        self.check().err().unwrap_or(Stopped::TimedOut(self.limit))
    }

    /// Fails if the work was cancelled or its time is up.
    pub(crate) fn check(self) -> Result<(), Stopped> {
        if self.cancel.is_some_and(|cancel| cancel.load(Relaxed)) {
            return Err(Stopped::Cancelled);
        }
        match self.end {
            Some(end) if Instant::now() >= end => Err(Stopped::TimedOut(self.limit)),
            _ => Ok(()),
        }
    }

    /// Checks only on every 1,024th `step`, since reading the clock costs more than a step.
    pub(crate) fn check_at(self, step: u64) -> Result<(), Stopped> {
        if step.is_multiple_of(1024) {
            self.check()
        } else {
            Ok(())
        }
    }
}
