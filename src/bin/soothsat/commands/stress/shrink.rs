//! Making a failing input smaller, for as long as it fails in the same way: delta debugging, in
//! passes from coarse to fine.

use std::collections::{HashSet, VecDeque};
use std::iter;
use std::time::{Duration, Instant};

use super::failure::{Failure, Kind};
use super::problem::Input;
use super::search::Sample;
use crate::support::error::Error;
use crate::support::program::{End, Program};

// No new run starts once any of these is spent.
const MAX_RUNS: usize = 2000;
const MAX_TIME_OUTS: usize = 6;
const MAX_TIME: Duration = Duration::from_secs(30);

pub struct Shrunk<I> {
    pub sample: Sample<I>,
    pub failure: Failure,
    /// What cut the shrinking short, if anything did. The failure is still worth showing.
    pub stop: Option<Stop>,
}

pub enum Stop {
    OutOfBudget,
    Error(Error),
}

pub fn shrink<I: Input>(
    sample: Sample<I>,
    failure: Failure,
    program: &Program<'_>,
    limit: Duration,
) -> Shrunk<I> {
    let mut shrinker = Shrinker {
        program,
        limit,
        tried: HashSet::from([sample.text.clone()]),
        sample,
        failure,
        start: Instant::now(),
        time_outs: 0,
    };
    Shrunk {
        stop: shrinker.run_passes().err(),
        sample: shrinker.sample,
        failure: shrinker.failure,
    }
}

struct Shrinker<'a, I> {
    program: &'a Program<'a>,
    limit: Duration,
    sample: Sample<I>,
    failure: Failure,
    tried: HashSet<String>,
    start: Instant,
    time_outs: usize,
}

impl<I: Input> Shrinker<'_, I> {
    /// A fine step can open the way for a coarse one, so the passes repeat until none helps.
    fn run_passes(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.sample.text.clone();
            I::PASSES.iter().try_for_each(|&pass| self.run_pass(pass))?;
            if self.sample.text == before {
                return Ok(());
            }
        }
    }

    fn run_pass(&mut self, pass: fn(&I) -> Vec<I>) -> Result<(), Stop> {
        let (mut candidates, mut refused) = (VecDeque::from(pass(&self.sample.input)), 0);
        while let Some(candidate) = candidates.pop_front() {
            if self.adopt(candidate)? {
                // The steps that were just refused would most likely be refused again.
                candidates = pass(&self.sample.input).into_iter().skip(refused).collect();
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
        // An input that is only just too slow would pass when it is tried again.
        let time_out = End::TimedOut(self.limit);
        let limit = match self.failure.kind == Kind::Ended(time_out) {
            true => self.limit.saturating_add(self.limit / 2),
            false => self.limit,
        };
        let mut run = self
            .program
            .run(text.as_bytes(), limit)
            .map_err(Stop::Error)?;
        if run.end == End::TimedOut(limit) {
            (run.end, self.time_outs) = (time_out, self.time_outs + 1);
        }
        match Failure::of(run, &expected) {
            Some(failure) if failure.kind == self.failure.kind => {
                (self.sample, self.failure) = (
                    Sample {
                        input: candidate,
                        text,
                    },
                    failure,
                );
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

/// `items` without a run of them: each half, then each quarter, down to each single item.
pub fn without_runs<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let half = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    // All candidates are held at once, so a very long list loses only long runs.
    let shortest = (items.len().saturating_pow(2) / 1_000_000).min(items.len() / 4);
    let lengths =
        iter::successors(half(&items.len()), half).take_while(move |&length| length >= shortest);
    lengths.flat_map(move |length| {
        (0..items.len()).step_by(length).map(move |start| {
            let end = items.len().min(start + length);
            [&items[..start], &items[end..]].concat()
        })
    })
}
