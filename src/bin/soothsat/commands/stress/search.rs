//! Running a solution on one input after another, until it fails in earnest.

use std::collections::BTreeMap;
use std::time::Duration;

use indicatif::ProgressBar;

use super::failure::{Failure, Kind};
use super::problem::Input;
use crate::support::error::Error;
use crate::support::program::{End, Program};

/// An input, and the text that the solution reads for it.
pub struct Sample<I> {
    pub input: I,
    pub text: String,
}

impl<I: Input> Sample<I> {
    pub fn new(input: I) -> Self {
        Self {
            text: input.text(),
            input,
        }
    }
}

pub struct Findings<I> {
    pub failure: Option<(Sample<I>, Failure)>,
    /// A difference in white space, if `failure` is something worse.
    pub white_space: Option<Failure>,
    /// How many cases passed, by verdict.
    pub passed: BTreeMap<String, usize>,
    /// The slowest run, and how many cases it held.
    pub slowest: (Duration, usize),
    /// Runs that timed out, but not when they were repeated.
    pub unconfirmed: usize,
}

pub fn search<I: Input>(
    samples: impl Iterator<Item = Sample<I>>,
    program: &Program<'_>,
    limit: Duration,
    progress: &ProgressBar,
) -> Result<Findings<I>, Error> {
    let mut findings = Findings {
        failure: None,
        white_space: None,
        passed: BTreeMap::new(),
        slowest: (Duration::ZERO, 0),
        unconfirmed: 0,
    };
    for sample in samples {
        let expected = sample
            .input
            .expected()
            .expect("the judge allows every sample");
        let mut run = program.run(sample.text.as_bytes(), limit)?;
        // A busy machine can cause one time-out.
        if run.end == End::TimedOut(limit) {
            run = program.run(sample.text.as_bytes(), limit)?;
            findings.unconfirmed += usize::from(run.end != End::TimedOut(limit));
        }
        let verdicts = expected.lines().filter(|line| !line.contains("->"));
        let cases = verdicts.clone().count();
        findings.slowest = findings.slowest.max((run.time, cases));
        match Failure::of(run, &expected) {
            None => verdicts.for_each(|verdict| {
                *findings
                    .passed
                    .entry(verdict.trim_end_matches('!').into())
                    .or_default() += 1
            }),
            // It could hide a real bug, so the search goes on.
            Some(failure) if failure.kind == Kind::WhiteSpace => {
                findings.failure.get_or_insert((sample, failure));
            }
            Some(failure) => {
                findings.white_space = findings
                    .failure
                    .replace((sample, failure))
                    .map(|(_, failure)| failure);
                break;
            }
        }
        progress.inc(cases as u64);
    }
    Ok(findings)
}
