//! Running a solution on one input after another, until it fails in earnest.

use std::collections::BTreeMap;
use std::time::Duration;

use indicatif::ProgressBar;

use super::failure::Kind;
use super::problem::Input;
use super::runner::{Failed, Runner, Sample};
use crate::support::error::Error;
use crate::support::program::{End, Peak};

pub struct Findings<I> {
    pub failed: Option<Failed<I>>,
    /// A difference in white space, if `failed` is something worse.
    pub white_space: Option<Failed<I>>,
    /// How many cases passed, by verdict.
    pub passed: BTreeMap<String, usize>,
    /// The slowest run, and how many cases it held.
    pub slowest: (Duration, usize),
    pub peak: Peak,
    /// Runs that timed out, but not when they were repeated.
    pub unconfirmed: usize,
}

/// The `opening` runs first, and is not counted among the cases.
pub fn search<I: Input>(
    opening: Option<Sample<I>>,
    samples: impl Iterator<Item = Sample<I>>,
    runner: &Runner<'_>,
    progress: &ProgressBar,
) -> Result<Findings<I>, Error> {
    let mut findings = Findings {
        failed: None,
        white_space: None,
        passed: BTreeMap::new(),
        slowest: (Duration::ZERO, 0),
        peak: Peak::default(),
        unconfirmed: 0,
    };
    let uncounted = usize::from(opening.is_some());
    for (index, sample) in opening.into_iter().chain(samples).enumerate() {
        let mut run = runner.run(&sample.text)?;
        // A busy machine can cause one time-out.
        if run.end == End::TimedOut(runner.limit) {
            run = runner.run(&sample.text)?;
            findings.unconfirmed += usize::from(run.end != End::TimedOut(runner.limit));
        }
        let (time, cases) = (run.time, sample.input.cases());
        if run.peak > findings.peak {
            findings.peak = run.peak;
        }
        findings.slowest = findings.slowest.max((time, cases));
        match runner.judge(run, &sample.expected) {
            None if index < uncounted => continue,
            None => {
                for verdict in sample.expected.lines().filter(|line| !line.contains("->")) {
                    *findings
                        .passed
                        .entry(verdict.trim_end_matches('!').into())
                        .or_default() += 1;
                }
            }
            // It could hide a real bug, so the search goes on.
            Some(failure) if failure.kind == Kind::WhiteSpace => {
                findings.failed.get_or_insert(Failed { sample, failure });
            }
            Some(failure) => {
                findings.white_space = findings.failed.replace(Failed { sample, failure });
                break;
            }
        }
        progress.inc(cases as u64);
    }
    Ok(findings)
}
