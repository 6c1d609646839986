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

// Each module uses only those above it.
mod model;

mod input;

mod encode;

mod exact;

mod imperfect;

mod engine;
mod report;
mod solver;

mod explain;
mod export;
mod generate;
mod likely;

pub use crate::sat::amo::Amo;
pub use crate::sat::runner::Work;
pub use crate::sat::size::FormulaSize;
pub use encode::Encoding;
pub use engine::Engine;
pub use exact::assignments::assignments;
pub use exact::tracker::{PushError, Tracker};
pub use explain::evidence::{Conflict, Evidence};
pub use explain::listing::Group;
pub use explain::reason::{Explanation, Reason, explain};
pub use explain::text::Wording;
pub use export::decode::{DecodeError, Model};
pub use export::{DimacsError, Export, Stage, write_dimacs};
pub use generate::family::Family;
pub use generate::{GenerateError, Generator};
pub use input::builder::PuzzleBuilder;
pub use input::parse::{Cases, parse};
#[cfg(feature = "tables")]
pub use input::tables::{Columns, Joined, Table, TableError};
pub use likely::{LikelyPair, Matcher, Matching};
pub use model::error::{BuildError, LieBounds, SolveError};
pub use model::puzzle::Puzzle;
pub use model::readings::{Reading, Readings};
pub use model::tolerance::{Rule, Tolerance};
pub use model::verdict::{Assignment, Verdict, VerdictKind};
pub use report::Report;
pub use solver::{Solver, solve};
