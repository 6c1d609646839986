//! What every other part speaks of: names, readings, groups, verdicts and errors.

mod assignment;
mod error;
mod groups;
mod ids;
mod incidence;
mod lists;
mod names;
mod numbering;
mod part;
mod readings;
mod tolerance;
mod verdict;

pub use assignment::Assignment;
pub use error::{BuildError, LieBounds, SolveError};
pub(crate) use error::{MAX_NAMES, MAX_PAIRS, MAX_TEXT_MIB, Place, ReadingFault};
pub(crate) use groups::Groups;
pub(crate) use ids::{CardId, GroupId, Id, IdVec, Pairing, ReadingId, WordId, id};
pub(crate) use incidence::{Appearances, Incidence};
pub(crate) use lists::Lists;
pub(crate) use names::Names;
pub(crate) use numbering::Numbering;
pub(crate) use part::Part;
pub use readings::{AsReadings, Puzzle, Reading, Readings};
pub use tolerance::{Rule, Tolerance};
pub use verdict::{Verdict, VerdictKind};

/// The sizes that the judge allows, and its fillers.
pub(crate) mod judge {
    pub(crate) const MAX_READINGS: usize = 20;
    pub(crate) const MAX_CARDS: usize = 20;
    pub(crate) const MAX_CARDS_IN_READING: usize = 10;
    pub(crate) const MAX_NAME: usize = 8;

    /// Words that mean nothing.
    pub(crate) const FILLERS: [&str; 4] = ["a", "an", "the", "will"];
}
