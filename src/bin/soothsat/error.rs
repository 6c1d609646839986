//! The error type of the command. Each error has a message and an exit code.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use soothsat::ParseError;
use soothsat::cards::{BuildError, Clash, DecodeError, GenerateError, SolveError};
use soothsat::internal::Printable;
use soothsat::tables::TableError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The arguments make no sense, alone or with this input.
    #[error("{0}")]
    Usage(String),
    /// The names of settings in the library are those of their flags.
    #[error("--{first} cannot take --{second}, since {0}", first = .0.settings[0], second = .0.settings[1])]
    Clash(#[from] Clash),
    #[error("the input has no cases; give it at least one")]
    NoCases,
    /// Two of our own engines gave different answers.
    #[error("case {case}: {} and {} disagree; this is a bug in soothsat", engines[0], engines[1])]
    Disagreement { case: usize, engines: [String; 2] },
    /// An external program in `bench` gave a different answer from an earlier contender.
    #[error("case {case}: {} and {} disagree", engines[0], engines[1])]
    WrongAnswer { case: usize, engines: [String; 2] },
    /// An external program in `bench` crashed, or wrote something that is no answer.
    #[error("`{name}` gave no usable answer: {why}")]
    Unusable { name: String, why: String },
    #[error(transparent)]
    Input(#[from] ParseError),
    #[error(transparent)]
    Reading(#[from] BuildError),
    #[error(transparent)]
    Table(#[from] TableError),
    /// A table is not valid text. The string has the `--charset` flags to suggest.
    #[error("{0}\nhint: {1} reads it as Excel saves it in Western Europe and the Americas")]
    Charset(Box<Error>, String),
    /// The generator cannot make the requested kind of case.
    #[error(transparent)]
    Impossible(#[from] GenerateError),
    /// `cnf --decode` cannot use the solver's answer in the file `name`.
    #[error("{}: {source}", Printable(name))]
    Model { name: String, source: DecodeError },
    #[error("cannot {verb} {path:?}: {source}")]
    File {
        verb: &'static str,
        path: PathBuf,
        source: io::Error,
    },
    #[error("cannot run {name:?}: {why}")]
    CannotRun { name: String, why: String },
    /// `stress` found a failure. Its report is already written, so this message is not shown.
    #[error("the solution failed")]
    SolutionFailed,
    #[error("stopped by signal {0}")]
    Interrupted(u8),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot start the threads: {0}; give fewer --threads, or allow more memory")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// An engine reached a limit on time or size.
    #[error("case {case}: {}", gave_up_on_case(source))]
    GaveUp { case: usize, source: SolveError },
}

impl Error {
    /// Converts the error of an engine on a `case`.
    pub fn of_engine(case: usize, source: SolveError) -> Self {
        match source {
            SolveError::Invalid(error) => error.into(),
            source => Self::GaveUp { case, source },
        }
    }

    pub fn file(verb: &'static str, path: &Path, source: io::Error) -> Self {
        Self::File {
            verb,
            path: path.to_owned(),
            source,
        }
    }

    /// The exit code, as `docs/limits.md` lists them.
    pub fn code(&self) -> u8 {
        match self {
            // A closed pipe means that the reader has seen enough, which is no failure.
            Self::Output(error) if error.kind() == ErrorKind::BrokenPipe => 0,
            Self::SolutionFailed | Self::Disagreement { .. } | Self::WrongAnswer { .. } => 1,
            Self::GaveUp { .. } | Self::Threads(_) => 3,
            Self::Table(error) if error.gave_up().is_some() => 3,
            Self::Interrupted(signal) => 128 + signal,
            _ => 2,
        }
    }
}

/// The message of `error` for a case. The library's own message for a time-out is about any kind of
/// work, and this one says that the verdict is missing.
fn gave_up_on_case(error: &SolveError) -> String {
    let SolveError::TimedOut(limit) = error else {
        return error.to_string();
    };
    let seconds = limit.as_secs_f64();
    format!("no verdict within the time limit of {seconds} s")
}
