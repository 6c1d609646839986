//! The card puzzle: "Damned and Fooled" (Jutge P62996), by Edgar Gonzalez.
//!
//! Each card means exactly one word, and no two cards mean the same word. A *reading* is a set of
//! cards and the set of words that they mean. A [`Puzzle`] is a list of readings, and its
//! [`Verdict`] says whether none, several or exactly one [`Assignment`] fits them all.
//!
//! ```
//! use soothsat::cards::{self, Engine, Solver};
//!
//! let text = "2\nI II -> one two\nII III -> the two will three\n";
//! let solver = Solver::new().engine(Engine::Backtrack);
//! for puzzle in cards::parse(text.as_bytes()) {
//!     let verdict = solver.solve(&puzzle?)?;
//!     assert_eq!(verdict.to_string(), "Damned!\nI -> one\nII -> two\nIII -> three");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignments;
mod builder;
mod cnf;
mod engine;
mod explain;
mod generate;
mod groups;
mod interner;
mod judge;
mod lists;
mod names;
mod parse;
mod puzzle;
mod solver;
mod verdict;

pub use assignments::assignments;
pub use builder::{BuildError, PuzzleBuilder};
pub use cnf::{DimacsError, Encoding, FormulaSize, Stage, write_dimacs};
pub use engine::{Engine, SolveError};
pub use explain::{Explanation, Group, Reason, explain};
pub use generate::{Family, GenerateError, Generator};
pub use parse::{Cases, parse};
pub use puzzle::{Puzzle, Reading};
pub use solver::{Report, Solver, solve};
pub use verdict::{Assignment, Verdict, VerdictKind};
