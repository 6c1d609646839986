//! Readings that make no case, and engines that give up.

use std::time::Duration;

use crate::deadline::TimedOut;
use crate::sat::size::{FormulaSize, MAX_LITERALS, MAX_VARIABLES, TooLarge};
use crate::text::counted;

/// The most cards and words in a puzzle, repeats counted. Half of them are cards.
pub(crate) const MAX_NAMES: usize = 10_000_000;
/// The most text in the distinct cards of a puzzle, and in its distinct words.
pub(crate) const MAX_TEXT_MIB: usize = 128;

/// Readings that make no puzzle.
///
/// ```
/// let error = soothsat::cards::Puzzle::builder().reading(["I", "I"], ["one", "two"]).build();
/// assert_eq!(
///     error.unwrap_err().to_string(),
///     "reading 1: the card `I` appears twice; list each card once",
/// );
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("reading {reading}: {fault}")]
pub struct BuildError {
    pub(crate) reading: usize,
    pub(crate) fault: ReadingFault,
}

impl BuildError {
    /// The reading at fault, counted from 1.
    ///
    /// ```
    /// let builder = soothsat::cards::Puzzle::builder().reading(["I"], ["one"]);
    /// assert_eq!(builder.reading(["II"], ["x", "y"]).build().unwrap_err().reading(), 2);
    /// ```
    pub fn reading(&self) -> usize {
        self.reading
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReadingFault {
    #[error("there is none; give at least one reading")]
    Missing,
    #[error("there are no cards and no words; give at least one of each")]
    Empty,
    #[error("the {side} `{name}` appears twice; list each {side} once")]
    Repeated { side: &'static str, name: String },
    #[error(
        "{} but {}; give one word for each card",
        counted(*cards, "card"), counted(*words, "word")
    )]
    Unequal { cards: usize, words: usize },
    #[error("the case has over {MAX_NAMES} names, repeats counted; split it")]
    TooManyNames,
    #[error("the case has over {MAX_TEXT_MIB} MiB of distinct {side}s; use shorter names")]
    TooMuchText { side: &'static str },
}

/// The engine gave up. [`Engine::Signature`] without a time limit never does.
///
/// ```
/// use soothsat::cards::{Engine, Puzzle, SolveError, Solver};
///
/// let names: Vec<String> = (0..5000).map(|n| n.to_string()).collect();
/// let puzzle = Puzzle::builder().reading(&names, &names).build()?;
/// let result = Solver::new().engine(Engine::Sat).solve(&puzzle);
/// assert!(matches!(result, Err(SolveError::TooLarge(_))));
/// # Ok::<(), soothsat::cards::BuildError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The formula would have at least this size, which is past the limit. None of it was built.
    #[error(
        "the formula is too large: at least {} variables and {} literals, where the limits are \
         {MAX_VARIABLES} and {MAX_LITERALS}",
        .0.variables, .0.literals
    )]
    TooLarge(FormulaSize),
    /// This time limit ran out.
    #[error("no verdict within the time limit of {} s", .0.as_secs_f64())]
    TimedOut(Duration),
}

impl From<TimedOut> for SolveError {
    fn from(TimedOut(limit): TimedOut) -> Self {
        Self::TimedOut(limit)
    }
}

impl From<TooLarge> for SolveError {
    fn from(TooLarge(size): TooLarge) -> Self {
        Self::TooLarge(size)
    }
}
