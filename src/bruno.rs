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
mod parse;

use std::borrow::Borrow;

pub use explain::{Explanation, Misfit, explain};
pub use parse::{Swings, parse, swings};

use crate::rng::Rng;
use crate::text::parse_as_printed;

/// One stroke of a rally. It prints as the judge writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Swing {
    /// `backhand`
    Backhand,
    /// `forehand`
    Forehand,
    /// `lob`
    Lob,
}

parse_as_printed!(Swing, "swing");

impl Swing {
    /// The three swings.
    pub const ALL: [Self; 3] = [Self::Backhand, Self::Forehand, Self::Lob];
}

/// Whether the second player can be Bruno. It prints as the judge expects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum Verdict {
    /// Neither player lobs.
    #[strum(to_string = "Not enough information")]
    NotEnoughInformation,
    /// There is a lob, and the second player lobs exactly when the first just did.
    #[strum(to_string = "Possible Bruno")]
    PossibleBruno,
    /// The second player plays a swing that Bruno would not.
    #[strum(to_string = "BruNO")]
    BruNo,
}

parse_as_printed!(Verdict, "verdict");

impl Verdict {
    const ALL: [Self; 3] = [Self::NotEnoughInformation, Self::PossibleBruno, Self::BruNo];
}

/// Judges a rally in one pass and constant memory. A last swing with no reply is ignored.
pub fn judge(rally: impl IntoIterator<Item = impl Borrow<Swing>>) -> Verdict {
    explain(rally).verdict
}

/// A random rally of twice `exchanges` swings. Over many seeds each verdict comes equally often,
/// and a `BruNO` rally has just one wrong reply. A seed gives the same rally everywhere.
pub fn generate(seed: u64, exchanges: usize) -> impl Iterator<Item = Swing> {
    use Verdict::{BruNo, NotEnoughInformation, PossibleBruno};

    let mut rng = Rng::new(seed);
    let verdict = rng.pick(&Verdict::ALL);
    let deciding = rng.below(exchanges);
    let other_lobs = verdict != NotEnoughInformation && !rng.one_in(3);
    (0..exchanges).flat_map(move |exchange| {
        let lobs = match verdict {
            PossibleBruno if exchange == deciding => [true, true],
            BruNo if exchange == deciding => rng.pick(&[[true, false], [false, true]]),
            _ => [other_lobs && rng.one_in(3); 2],
        };
        lobs.map(|lob| match lob {
            true => Swing::Lob,
            false => rng.pick(&[Swing::Backhand, Swing::Forehand]),
        })
    })
}
