//! Whether a run failed, and in which way.

use std::fmt;
use std::os::unix::process::ExitStatusExt;

use super::program::{End, MAX_STDERR_MIB, MAX_STDOUT_MIB, Run};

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
                } else if without_space(&run.stdout).eq(without_space(expected.as_bytes())) {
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

fn without_space(output: &[u8]) -> impl Iterator<Item = &u8> {
    output.iter().filter(|byte| !byte.is_ascii_whitespace())
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WrongAnswer => write!(f, "Wrong answer"),
            Self::WhiteSpace => write!(f, "The output differs in white space only"),
            Self::Ended(End::Exited(status)) => match status.signal() {
                Some(signal) => {
                    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                    write!(f, "Crash with signal {signal} ({name})")
                }
                None => write!(
                    f,
                    "Crash with exit code {}",
                    status.code().unwrap_or_default()
                ),
            },
            Self::Ended(End::TimedOut(limit)) => {
                write!(
                    f,
                    "Time-out after {} s (--timeout allows more)",
                    limit.as_secs_f64()
                )
            }
            Self::Ended(End::FloodedStdout) => {
                write!(
                    f,
                    "Too much output: over {MAX_STDOUT_MIB} MiB on standard output"
                )
            }
            Self::Ended(End::FloodedStderr) => {
                write!(
                    f,
                    "Too much output: over {MAX_STDERR_MIB} MiB on standard error"
                )
            }
        }
    }
}
