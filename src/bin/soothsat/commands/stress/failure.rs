//! Whether a run failed, and in which way.

use std::fmt;

use crate::support::program::{End, Run};

#[derive(Debug)]
pub struct Failure {
    pub kind: Kind,
    pub expected: String,
    pub run: Run,
}

/// Two failures are the same to the shrinker if their kinds are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    WrongAnswer,
    WhiteSpace,
    /// It did not end with exit code 0.
    Ended(End),
}

impl Failure {
    pub fn of(run: Run, expected: &str) -> Option<Self> {
        let kind = match run.end {
            End::Exited(status) if status.success() => {
                if run.stdout == expected.as_bytes() {
                    return None;
                } else if is_alike(&run.stdout, expected.as_bytes()) {
                    Kind::WhiteSpace
                } else {
                    Kind::WrongAnswer
                }
            }
            end => Kind::Ended(end),
        };
        let expected = expected.into();
        Some(Self {
            kind,
            expected,
            run,
        })
    }
}

/// Whether two pieces of output differ in white space at most.
pub fn is_alike(a: &[u8], b: &[u8]) -> bool {
    without_space(a).eq(without_space(b))
}

fn without_space(output: &[u8]) -> impl Iterator<Item = &u8> {
    output.iter().filter(|byte| !byte.is_ascii_whitespace())
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WrongAnswer => write!(f, "Wrong answer"),
            Self::WhiteSpace => write!(f, "The output differs in white space only"),
            Self::Ended(end) => end.fmt(f),
        }
    }
}
