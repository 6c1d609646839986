//! Counts the work of a search in *steps*, and runs a search as a coroutine that pauses when its steps
//! are used up.
//!
//! A step takes a few nanoseconds. Unlike time, the count is the same in every run, so searches that
//! take turns by steps always give the same output. Neither varisat nor a recursive search can be
//! stopped and resumed, so a [`Coroutine`] has a thread of its own. Only one thread runs at a time.

use std::sync::Mutex;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{Builder, Scope};

use crate::deadline::{Deadline, Stopped};
use crate::model::SolveError;
use crate::watcher::Watcher;

/// The rough cost of a consistency test: a fixed part, and a part for each name.
const STEPS_PER_TEST: usize = 400;
const STEPS_PER_NAME: usize = 10;
/// The rough cost of writing a clause and loading it into varisat.
const STEPS_PER_CLAUSE: usize = 20;
const STACK: usize = 8 << 20;

/// Charges a search for its work.
#[derive(Default)]
pub(super) struct Meter<'m> {
    deadline: Deadline<'m>,
    /// The meter of the search that this one is a part of, which is charged too.
    parent: Option<&'m Meter<'m>>,
    /// The steps that are left, or `None` if there is no limit. They go negative when overdrawn.
    left: Option<AtomicI64>,
    /// How a coroutine says that it has paused, and then receives more steps.
    channel: Option<(Sender<()>, Mutex<Receiver<i64>>)>,
}

impl<'m> Meter<'m> {
    /// Makes a meter that stops a search only at the `deadline`.
    pub(super) fn new(deadline: Deadline<'m>) -> Self {
        Self {
            deadline,
            ..Self::default()
        }
    }

    /// Makes a meter for a part of this search, which stops that part after so many `steps`.
    pub(super) fn limited_to(&'m self, steps: i64) -> Self {
        Self {
            parent: Some(self),
            left: Some(steps.into()),
            ..Self::default()
        }
    }

    /// Returns this meter as a watcher, if it has steps to count. Being watched slows varisat down.
    pub(super) fn as_watcher(&self) -> Option<&dyn Watcher> {
        self.left.is_some().then_some(self)
    }

    /// Charges some `steps`. In a coroutine whose turn is over, it waits here for the next turn.
    ///
    /// # Errors
    ///
    /// Fails at the deadline, or if the steps are used up and no more will come.
    pub(super) fn spend(&self, steps: usize) -> Result<(), Stopped> {
        match self.parent {
            Some(parent) => parent.spend(steps)?,
            None => self.deadline.check()?,
        }
        let Some(left) = &self.left else {
            return Ok(());
        };
        left.fetch_sub(steps as i64, Relaxed);
        while left.load(Relaxed) < 0 {
            left.fetch_add(self.next_turn().ok_or(Stopped::Cancelled)?, Relaxed);
        }
        Ok(())
    }

    fn next_turn(&self) -> Option<i64> {
        let (pause, turns) = self.channel.as_ref()?;
        pause.send(()).ok()?;
        turns.lock().ok()?.recv().ok()
    }
}

impl Watcher for Meter<'_> {
    fn on_test(&self, names: usize) -> Result<(), Stopped> {
        self.spend(STEPS_PER_TEST + STEPS_PER_NAME * names)
    }

    fn on_load(&self, clauses: usize) -> Result<(), Stopped> {
        self.spend(STEPS_PER_CLAUSE * clauses)
    }

    /// The work behind a byte grows with the proof, because learned clauses slow varisat down.
    fn on_proof(&self, bytes: usize, total: usize) -> Result<(), Stopped> {
        self.spend(bytes * (3 + total / 125_000).min(48))
    }
}

/// A search that has been given its meter, and returns its result.
pub(super) type Search<'s, T> = &'s (dyn Fn(&Meter<'_>) -> Result<T, SolveError> + Sync);

/// A search that runs only during [`resume`](Self::resume). Dropping it abandons the search.
pub(super) struct Coroutine<'s, 'e, T> {
    scope: &'s Scope<'s, 'e>,
    parent: &'s Meter<'s>,
    search: Search<'s, T>,
    running: Option<Running<T>>,
}

/// The ends of the channels to a search that has started.
struct Running<T> {
    turns: Sender<i64>,
    pauses: Receiver<()>,
    result: Receiver<Result<T, SolveError>>,
}

impl<'s, 'e, T: Send + 's> Coroutine<'s, 'e, T> {
    /// Prepares a `search` whose steps are charged to the `parent` too.
    pub(super) fn new(
        scope: &'s Scope<'s, 'e>,
        parent: &'s Meter<'s>,
        search: Search<'s, T>,
    ) -> Self {
        Self {
            scope,
            parent,
            search,
            running: None,
        }
    }

    /// Lets the search take so many more `steps`. Returns its result, or `None` if it has paused.
    pub(super) fn resume(&mut self, steps: i64) -> Option<Result<T, SolveError>> {
        match &self.running {
            Some(running) => _ = running.turns.send(steps),
            None => self.running = self.start(steps),
        }
        let Some(running) = &self.running else {
            // If the system refuses a thread, the search runs here, without a pause.
            return Some((self.search)(self.parent));
        };
        let has_ended = running.pauses.recv().is_err();
        has_ended.then(|| running.result.recv().expect("the search has panicked"))
    }

    /// Runs the search to its end.
    pub(super) fn finish(&mut self) -> Result<T, SolveError> {
        loop {
            if let Some(result) = self.resume(i64::MAX / 2) {
                return result;
            }
        }
    }

    fn start(&self, steps: i64) -> Option<Running<T>> {
        let ((turns, next_turns), (pause, pauses)) = (mpsc::channel(), mpsc::channel());
        let (finish, result) = mpsc::channel();
        let meter = Meter {
            channel: Some((pause, next_turns.into())),
            ..self.parent.limited_to(steps)
        };
        let search = self.search;
        let run = move || {
            let in_time = meter.spend(0).map_err(SolveError::from);
            _ = finish.send(in_time.and_then(|()| search(&meter)));
        };
        let thread = Builder::new().stack_size(STACK);
        thread.spawn_scoped(self.scope, run).ok()?;
        Some(Running {
            turns,
            pauses,
            result,
        })
    }
}
