//! Making a failing input smaller, for as long as it fails in the same way.

use std::collections::{HashSet, VecDeque};
use std::iter;
use std::time::{Duration, Instant};

use super::Input;
use super::failure::Failure;
use crate::error::Error;
use crate::program::{End, Program};

// No new run starts once any of these is spent.
const MAX_RUNS: usize = 2000;
const MAX_TIME_OUTS: usize = 6;
const MAX_TIME: Duration = Duration::from_secs(30);

pub struct Shrunk<I> {
    pub input: I,
    pub failure: Failure,
    /// What cut the shrinking short, if anything did. The failure is still worth showing.
    pub stop: Option<Stop>,
}

pub enum Stop {
    OutOfBudget,
    Error(Error),
}

pub fn shrink<I: Input>(
    input: I,
    failure: Failure,
    program: &Program<'_>,
    limit: Duration,
) -> Shrunk<I> {
    let mut shrinker = Shrinker {
        program,
        limit,
        tried: HashSet::from([input.text()]),
        input,
        failure,
        start: Instant::now(),
        time_outs: 0,
    };
    Shrunk {
        stop: shrinker.run_passes().err(),
        input: shrinker.input,
        failure: shrinker.failure,
    }
}

struct Shrinker<'a, I> {
    program: &'a Program<'a>,
    limit: Duration,
    input: I,
    failure: Failure,
    tried: HashSet<String>,
    start: Instant,
    time_outs: usize,
}

impl<I: Input> Shrinker<'_, I> {
    /// A fine step can open the way for a coarse one, so the passes repeat until none helps.
    fn run_passes(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.input.text();
            I::PASSES.iter().try_for_each(|&pass| self.run_pass(pass))?;
            if self.input.text() == before {
                return Ok(());
            }
        }
    }

    fn run_pass(&mut self, pass: fn(&I) -> Vec<I>) -> Result<(), Stop> {
        let (mut candidates, mut refused) = (VecDeque::from(pass(&self.input)), 0);
        while let Some(candidate) = candidates.pop_front() {
            if self.adopt(candidate)? {
                // The steps that were just refused would most likely be refused again.
                candidates = pass(&self.input).into_iter().skip(refused).collect();
            } else {
                refused += 1;
            }
        }
        Ok(())
    }

    /// Takes `candidate` as the input if it is new, the judge allows it, and it fails alike.
    fn adopt(&mut self, candidate: I) -> Result<bool, Stop> {
        let text = candidate.text();
        if self.tried.contains(&text) {
            return Ok(false);
        }
        let Some(expected) = candidate.expected() else {
            return Ok(false);
        };
        self.tried.insert(text.clone());
        if self.tried.len() > MAX_RUNS
            || self.time_outs == MAX_TIME_OUTS
            || self.start.elapsed() > MAX_TIME
        {
            return Err(Stop::OutOfBudget);
        }
        let run = self
            .program
            .run(text.as_bytes(), self.limit)
            .map_err(Stop::Error)?;
        self.time_outs += usize::from(matches!(run.end, End::TimedOut(_)));
        match Failure::of(run, &expected) {
            Some(failure) if failure.kind == self.failure.kind => {
                (self.input, self.failure) = (candidate, failure);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

/// `items` without a run of them: each half, then each quarter, down to each single item.
pub fn without_runs<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let half = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    let lengths = iter::successors(half(&items.len()), half);
    lengths.flat_map(move |length| {
        (0..items.len()).step_by(length).map(move |start| {
            let end = items.len().min(start + length);
            [&items[..start], &items[end..]].concat()
        })
    })
}
