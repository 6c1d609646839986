//! Bruno and Tennis (DMOJ, GFSSOC '15 Fall Practice P2).
//!
//! Two players take turns to swing. The second may be Bruno, who lobs exactly when his opponent
//! has just lobbed.
//!
//! ```
//! use soothsat::bruno;
//!
//! let rally = bruno::parse("2\nlob\nlob\n".as_bytes())?;
//! assert_eq!(bruno::judge(&rally).to_string(), "Possible Bruno");
//! # Ok::<(), soothsat::ParseError>(())
//! ```

mod explain;
mod generate;
mod parse;

use std::borrow::Borrow;
use std::fmt;

pub use explain::{Explanation, Misfit, explain};
pub use generate::generate;
pub use parse::{Swings, parse, swings};

/// One stroke of a rally. It prints as the judge writes it.
///
/// ```
/// assert_eq!(soothsat::bruno::Swing::Lob.to_string(), "lob");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Swing {
    /// `backhand`
    Backhand,
    /// `forehand`
    Forehand,
    /// `lob`
    Lob,
}

impl Swing {
    /// The three swings.
    ///
    /// ```
    /// # use soothsat::bruno::Swing;
    /// assert!(Swing::ALL.contains(&Swing::Lob));
    /// ```
    pub const ALL: [Self; 3] = [Self::Backhand, Self::Forehand, Self::Lob];

    fn name(self) -> &'static str {
        match self {
            Self::Backhand => "backhand",
            Self::Forehand => "forehand",
            Self::Lob => "lob",
        }
    }
}

impl fmt::Display for Swing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether the second player can be Bruno. It prints as the judge expects.
///
/// ```
/// assert_eq!(soothsat::bruno::Verdict::BruNo.to_string(), "BruNO");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Neither player lobs.
    NotEnoughInformation,
    /// There is a lob, and the second player lobs exactly when the first just did.
    PossibleBruno,
    /// The second player plays a swing that Bruno would not.
    BruNo,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NotEnoughInformation => "Not enough information",
            Self::PossibleBruno => "Possible Bruno",
            Self::BruNo => "BruNO",
        })
    }
}

/// Judges a rally in one pass and constant memory. A last swing with no reply is ignored.
///
/// ```
/// use soothsat::bruno::{self, Swing, Verdict};
///
/// assert_eq!(bruno::judge([Swing::Forehand, Swing::Lob]), Verdict::BruNo);
/// ```
pub fn judge(rally: impl IntoIterator<Item = impl Borrow<Swing>>) -> Verdict {
    explain(rally).verdict
}
