//! The data model that the rest of the crate shares.
//!
//! A *name* is a card or a word, and a *side* is all the cards of a case or all its words.
//! [`Readings`] holds a case: the text of its names, and an [`Incidence`] that says, in integer
//! ids, which names are in which reading. The engines see only the incidence. They return a
//! [`Pairing`] of ids, which becomes an [`Assignment`] of names in the [`Verdict`].
//!
//! The *signature* of a name is the set of readings that it appears in, and [`Groups`] collects the
//! names that have the same signature.

mod assignment;
mod builder;
mod error;
mod groups;
mod ids;
mod incidence;
pub(crate) mod interner;
pub mod judge;
mod lists;
mod names;
mod numbering;
mod part;
mod readings;
pub(crate) mod rows;
mod tally;
mod tolerance;
mod verdict;

pub use assignment::Assignment;
pub use builder::PuzzleBuilder;
pub use error::{BuildError, LieBounds, SolveError};
pub(crate) use error::{MAX_NAMES, MAX_PAIRS, MAX_TEXT_MIB, ReadingFault};
pub(crate) use groups::Groups;
pub(crate) use ids::{CardId, GroupId, Id, IdVec, Pairing, ReadingId, WordId, id};
pub(crate) use incidence::{Appearances, Incidence};
pub(crate) use lists::{Lists, in_both};
pub(crate) use names::Names;
pub(crate) use numbering::Numbering;
pub(crate) use part::Part;
pub use readings::{Puzzle, Reading, Readings};
pub(crate) use tally::Tally;
pub use tolerance::{Rule, Tolerance};
pub use verdict::{Verdict, VerdictKind};
