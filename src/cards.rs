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

// Each module uses only those above it. Start with `exact`.
mod settings;
mod statistics;

mod exact;

mod extras;

mod imperfect;

mod lies;

mod clash;
mod report;

mod solver;

mod explain;
mod export;

mod typed_names;

mod generate;
mod parse;
mod tracker;

pub use crate::model::PuzzleBuilder;
pub use crate::model::{
    Assignment, BuildError, LieBounds, Puzzle, Reading, Readings, Rule, SolveError, Tolerance,
    Verdict, VerdictKind, judge,
};
pub use crate::sat::{Amo, FormulaSize, Wcnf, Work};
pub use clash::{Clash, Setting};
pub use exact::signature::assignments;
pub use explain::{Conflict, Evidence, Group};
pub use export::{DecodeError, DimacsError, Export, Model, Stage};
pub use generate::{Family, GenerateError, Generator};
pub use parse::{Cases, parse};
pub use report::Report;
pub use settings::{Encoding, Engine};
pub use solver::{Solver, solve};
pub use tracker::{PushError, Tracker};
pub use typed_names::Solved;
