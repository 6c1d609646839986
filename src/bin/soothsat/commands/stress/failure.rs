//! Decides whether a run of the solution failed, and classifies the failure.

use std::fmt;

use crate::process::program::{End, Run};

#[derive(Debug)]
pub struct Failure {
    pub kind: Kind,
    pub run: Run,
}

/// The shrinker accepts a smaller input only if its failure is of an equal kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    WrongAnswer,
    /// The output differs from the expected output only in white space.
    WhiteSpace,
    /// The run used more than this limit, in MB.
    Memory(usize),
    /// The run crashed, timed out or wrote too much.
    Ended(End),
}

impl Failure {
    /// Returns the most serious failure of `run`, or `None` if it passed. `megabytes` is the memory
    /// limit.
    pub fn of(run: Run, expected: &str, megabytes: Option<usize>) -> Option<Self> {
        let exceeded = megabytes.filter(|&most| run.peak.is_over(most));
        let kind = match (run.end, exceeded) {
            (End::Exited(status), _) if !status.success() => Kind::Ended(run.end),
            (End::Exited(_), _) if !equal_but_for_space(&run.stdout, expected.as_bytes()) => {
                Kind::WrongAnswer
            }
            (End::Exited(_) | End::TimedOut(_), Some(most)) => Kind::Memory(most),
            (End::Exited(_), None) if run.stdout != expected.as_bytes() => Kind::WhiteSpace,
            (End::Exited(_), None) => return None,
            (end, _) => Kind::Ended(end),
        };
        Some(Self { kind, run })
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self.kind, Kind::Ended(End::TimedOut(_)))
    }
}

/// Whether two pieces of output are equal once their white space is removed.
pub fn equal_but_for_space(a: &[u8], b: &[u8]) -> bool {
    without_space(a).eq(without_space(b))
}

fn without_space(output: &[u8]) -> impl Iterator<Item = &u8> {
    output.iter().filter(|byte| !byte.is_ascii_whitespace())
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::WrongAnswer => write!(f, "Wrong answer"),
            Kind::WhiteSpace => write!(f, "The output differs in white space only"),
            Kind::Memory(most) => {
                let peak = self.run.peak;
                write!(f, "Too much memory: {peak}, ")?;
                write!(f, "where --memory allows {most} MB")?;
                match self.run.end {
                    End::TimedOut(_) => write!(f, ". It also ran out of time"),
                    _ => Ok(()),
                }
            }
            Kind::Ended(end) => end.fmt(f),
        }
    }
}
