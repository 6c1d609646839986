//! Recover which card means which word, by SAT.
//!
//! A soothsayer draws some cards and speaks the words they mean, in any order. After several such
//! readings, which card means which word? There may be no way to pair them (`Fooled!`), several
//! (`Dazed!`) or exactly one (`Damned!`). Cards and words can stand for anything that is seen in
//! sets: pseudonyms and users, objects and their names, wires and terminals.
//!
//! ```
//! use soothsat::cards::{self, Puzzle, Verdict};
//!
//! let puzzle = Puzzle::builder()
//!     .reading(["IV", "3S"], ["come", "king"])
//!     .reading(["IV"], ["king"])
//!     .build()?;
//!
//! match cards::solve(&puzzle)? {
//!     Verdict::Damned(assignment) => assert_eq!(assignment.word("3S"), Some("come")),
//!     Verdict::Dazed | Verdict::Fooled => unreachable!("these readings leave one way"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Cases in the text format of the contest are read from any reader, one at a time, and verdicts
//! print in that format too:
//!
//! ```
//! use soothsat::cards;
//!
//! for puzzle in cards::parse("1\nI II -> the one will two\n".as_bytes()) {
//!     assert_eq!(cards::solve(&puzzle?)?.to_string(), "Dazed!");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it works
//!
//! The puzzle is a SAT problem. It has one boolean for each card and word, exactly-one constraints
//! for each card and each word, and consistency clauses for each reading. The solver, varisat, finds
//! an assignment; a blocking clause forbids that one; and a second solve looks for another.
//!
//! **To read the code, start with `solve` in `src/cards/exact/sat.rs`**, which is that sentence as one
//! function. `variables.rs` and `clauses.rs`, beside it, are the formula. The scan of Bruno's rally is
//! in `src/bruno.rs`.
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Make a puzzle | [`cards::Puzzle::builder`], [`cards::parse`] |
//! | Solve it | [`cards::solve`], or a [`cards::Solver`] to choose the engine |
//! | Learn why: what is certain, what to draw next, which readings clash | [`cards::Solver::evidence`] |
//! | Watch the steps of an engine | [`cards::Solver::trace`] |
//! | Allow spare words, spare cards or false readings | [`cards::Tolerance`], on [`cards::Readings`] |
//! | Solve it in names of your own type | [`cards::Solver::solve_readings`] |
//! | Stop or watch long work from another thread | [`Cancel`], [`Progress`] |
//! | Take readings one at a time | [`cards::Tracker`] |
//! | List every assignment | [`cards::assignments`] |
//! | Export its formula, decode a model, write a proof | [`cards::Solver::export`] |
//! | Make random cases | [`cards::Generator`] |
//! | Judge a tennis rally | [`bruno`] |
//!
//! # Features
//!
//! With `default-features = false`, the crate is the two puzzles and nothing else.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | The JSON that the command writes, for the results |
//! | `matching` | The module `matching`, which pairs the names of two noisy tables by statistics |
//! | `tables` | `matching`, and the module `tables`, which reads CSV and JSON and joins logs by their times |
//! | `cli`, the default | All of these, and the `soothsat` command |

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

// Each module uses only those above it.
mod progress;
mod remedy;
mod rng;

mod deadline;
mod text;
mod watcher;

mod sat;

mod model;

pub mod bruno;
pub mod cards;

#[cfg(feature = "matching")]
pub mod matching;
#[cfg(feature = "tables")]
pub mod tables;

#[cfg(feature = "serde")]
mod json;

pub use deadline::Cancel;
pub use progress::Progress;
pub use remedy::Remedy;
pub use text::syntax::Syntax;
pub use text::{ChoiceError, ParseError};

/// What the `soothsat` command shares with the library. It is no part of the API, and may change in
/// any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internal {
    pub use crate::tables::output::{FIGURES, guard};
    pub use crate::text::{Printable, align_columns};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "serde", feature = "tables"))]
#[doc = include_str!("../docs/embedding.md")]
struct Embedding;
