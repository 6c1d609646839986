//! What the readings allow.

use std::cmp::Ordering;
use std::fmt;

use super::ids::{Id, Pairing, id};
use super::names::Names;
use super::readings::Readings;
use crate::text::Printable;

/// How many assignments fit the readings. It prints as the judge expects, without a final newline.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Exactly one: this one.
    Damned(Assignment),
    /// More than one.
    Dazed,
    /// None.
    Fooled,
}

impl Verdict {
    /// The verdict without its assignment.
    pub fn kind(&self) -> VerdictKind {
        match self {
            Self::Damned(_) => VerdictKind::Damned,
            Self::Dazed => VerdictKind::Dazed,
            Self::Fooled => VerdictKind::Fooled,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damned(assignment) if assignment.iter().len() == 0 => f.write_str("Damned!"),
            Self::Damned(assignment) => write!(f, "Damned!\n{assignment}"),
            Self::Dazed => f.write_str("Dazed!"),
            Self::Fooled => f.write_str("Fooled!"),
        }
    }
}

/// A [`Verdict`] without its assignment. It prints in lowercase, as in JSON and in flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum VerdictKind {
    /// Exactly one assignment.
    Damned,
    /// More than one.
    Dazed,
    /// None.
    Fooled,
}

impl VerdictKind {
    /// The three kinds.
    pub const ALL: &[Self] = &[Self::Damned, Self::Dazed, Self::Fooled];
}

/// A word for every card, or in imperfect readings for some. It prints as one line `CARD -> word` a card.
///
/// ```
/// use soothsat::cards::{self, Puzzle, Verdict};
///
/// let puzzle = Puzzle::builder().reading(["2"], ["two"]).reading(["10"], ["ten"]).build()?;
/// let Verdict::Damned(assignment) = cards::solve(&puzzle)? else { unreachable!() };
/// assert_eq!(assignment.word("2"), Some("two"));
/// assert_eq!(assignment.word("3"), None);
/// assert!(assignment.iter().eq([("10", "ten"), ("2", "two")]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Assignment {
    /// Both in the byte order of the cards.
    cards: Names<Rank>,
    words: Names<Rank>,
}

id!(Rank);

impl Assignment {
    pub(crate) fn new(case: &Readings, pairing: &Pairing) -> Self {
        let mut cards = Names::with_capacity(pairing.len(), case.cards.bytes());
        let mut words = Names::with_capacity(pairing.len(), case.words.bytes());
        for card in case.cards.sorted() {
            if let Some(word) = pairing[card] {
                cards.push(&case.cards[card]);
                words.push(&case.words[word]);
            }
        }
        Self { cards, words }
    }

    /// The word that `card` means, if it has one.
    pub fn word(&self, card: &str) -> Option<&str> {
        let mut range = 0..self.iter().len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let (found, word) = self.pair(middle);
            match found.cmp(card) {
                Ordering::Less => range.start = middle + 1,
                Ordering::Equal => return Some(word),
                Ordering::Greater => range.end = middle,
            }
        }
        None
    }

    /// Every `(card, word)`, in the byte order of the cards.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        (0..self.cards.len()).map(|index| self.pair(index))
    }

    fn pair(&self, index: usize) -> (&str, &str) {
        (&self.cards[Rank::new(index)], &self.words[Rank::new(index)])
    }
}

impl fmt::Debug for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "";
        for (card, word) in self.iter() {
            f.write_str(before)?;
            Printable(card).fmt(f)?;
            f.write_str(" -> ")?;
            Printable(word).fmt(f)?;
            before = "\n";
        }
        Ok(())
    }
}
