//! Every way for a command to fail, with its message and its exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use soothsat::ParseError;
use soothsat::cards::{BuildError, GenerateError, SolveError};

use crate::output;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("the input has no cases; give it at least one")]
    NoCases,
    #[error("case {case}: {} and {} disagree; this is a bug in soothsat", engines[0], engines[1])]
    Disagreement { case: usize, engines: [String; 2] },
    #[error(transparent)]
    Input(#[from] ParseError),
    #[error(transparent)]
    Reading(#[from] BuildError),
    #[error(transparent)]
    Impossible(#[from] GenerateError),
    #[error("cannot {verb} {path:?}: {source}")]
    File {
        verb: &'static str,
        path: PathBuf,
        source: io::Error,
    },
    #[error("cannot run {name:?}: {source}; {hint}")]
    CannotRun {
        name: String,
        source: io::Error,
        hint: &'static str,
    },
    #[error("the solution failed")]
    SolutionFailed,
    #[error("stopped by signal {0}")]
    Interrupted(u8),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("case {case}: {source}; {}", way_out(source))]
    GaveUp { case: usize, source: SolveError },
}

fn way_out(error: &SolveError) -> &'static str {
    match error {
        SolveError::TimedOut(_) => "raise --timeout, or use --engine signature",
        _ => "`soothsat cards --engine signature` answers a case of any size",
    }
}

impl Error {
    pub fn file(verb: &'static str, path: &Path, source: io::Error) -> Self {
        Self::File {
            verb,
            path: path.to_owned(),
            source,
        }
    }

    pub fn threads(source: impl Display) -> Self {
        Self::Usage(format!(
            "cannot start the threads: {source}; give fewer --threads"
        ))
    }

    pub fn report(self) -> ExitCode {
        let code = match &self {
            // Whoever reads our output has seen enough.
            Self::Output(error) if error.kind() == ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            // The report says it all.
            Self::SolutionFailed => return ExitCode::FAILURE,
            Self::Interrupted(signal) => 128 + signal,
            Self::Disagreement { .. } => 1,
            Self::GaveUp { .. } => 3,
            _ => 2,
        };
        output::tell(format_args!("error: {self}"));
        ExitCode::from(code)
    }
}
