//! Why a verdict on exact readings holds, as data.

use std::fmt;

use super::contradiction::Contradiction;
use super::listing::{Group, Listing};
use crate::cards::exact::assignments::pairings;
use crate::cards::model::groups::Groups;
use crate::cards::model::ids::ReadingId;
use crate::cards::model::puzzle::Puzzle;
use crate::cards::model::verdict::Assignment;

/// Finds the verdict and the reasons for it, in close to linear time on a case of any size.
///
/// ```
/// use soothsat::cards::{self, Puzzle, Reason};
///
/// let puzzle = Puzzle::builder()
///     .reading(["I"], ["one"])
///     .reading(["II"], ["two"])
///     .reading(["I"], ["two"])
///     .build()?;
/// let explanation = cards::explain(&puzzle);
/// let Reason::Fooled { conflict, repairs, .. } = explanation.reason() else { unreachable!() };
/// assert_eq!(conflict, &[1, 3]);
/// assert_eq!(repairs, &[3]);
/// # Ok::<(), cards::BuildError>(())
/// ```
pub fn explain(puzzle: &Puzzle) -> Explanation<'_> {
    let groups = Groups::of(&puzzle.incidence);
    let (first, second) = {
        let mut found = pairings(&puzzle.incidence, groups.clone())
            .map(|pairing| Assignment::new(puzzle, &pairing));
        (found.next(), found.next())
    };
    let listing = Listing::of(puzzle, groups);
    let reason = match (first, second) {
        (Some(assignment), None) => Reason::Damned { assignment },
        (Some(first), Some(second)) => Reason::Dazed {
            witnesses: [first, second],
            next_draw: listing.next_draw(),
        },
        (None, _) => {
            let mut contradiction = Contradiction::of(&listing);
            let repairs = contradiction.repairs();
            let conflict = contradiction.conflict();
            let numbers = |readings: &[ReadingId]| readings.iter().map(|id| id.number()).collect();
            let (shared_cards, shared_words) = listing.shared(&conflict);
            Reason::Fooled {
                shared_cards,
                shared_words,
                conflict: numbers(&conflict),
                repairs: numbers(&repairs),
            }
        }
    };
    Explanation { listing, reason }
}

/// Why a puzzle has its verdict. Readings count from 1, and every list is sorted.
///
/// It prints as text for people: the verdict, then the reasons, shortened if the case is large.
/// That wording may change; a program should use the methods.
///
/// ```
/// use soothsat::cards::{self, Puzzle};
///
/// let puzzle = Puzzle::builder().reading(["II", "I"], ["one", "two"]).build()?;
/// let explanation = cards::explain(&puzzle);
/// assert_eq!(explanation.count(), Some(2));
/// assert_eq!(explanation.groups().len(), 1);
/// assert!(explanation.to_string().starts_with("Dazed!\n  2 assignments fit"));
/// # Ok::<(), cards::BuildError>(())
/// ```
#[derive(Clone)]
pub struct Explanation<'p> {
    pub(super) listing: Listing<'p>,
    reason: Reason<'p>,
}

impl<'p> Explanation<'p> {
    /// The number of valid assignments, or `None` if it is above `u128::MAX`.
    pub fn count(&self) -> Option<u128> {
        if let Reason::Fooled { .. } = self.reason {
            return Some(0);
        }
        let mut factors = self
            .groups()
            .flat_map(|group| 1..=group.cards().len() as u128);
        factors.try_fold(1, u128::checked_mul)
    }

    /// Every name, grouped with those that appear in exactly the same readings.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Group<'_>> + Clone {
        self.listing.iter()
    }

    /// The verdict, with what is particular to it.
    pub fn reason(&self) -> &Reason<'p> {
        &self.reason
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation")
            .field("groups", &Vec::from_iter(self.groups()))
            .field("reason", &self.reason)
            .finish()
    }
}

/// A verdict with its evidence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reason<'p> {
    /// Every group is one card and one word.
    #[non_exhaustive]
    Damned {
        /// The only valid assignment.
        assignment: Assignment,
    },
    /// Every group has as many cards as words, and some have several.
    #[non_exhaustive]
    Dazed {
        /// Two valid assignments that differ.
        witnesses: [Assignment; 2],
        /// Cards to draw together next: half of each group of two or more, rounded down.
        next_draw: Vec<&'p str>,
    },
    /// Some group has more cards than words, or fewer.
    #[non_exhaustive]
    Fooled {
        /// Readings that are Fooled by themselves, and are not once any one of them is dropped.
        conflict: Vec<usize>,
        /// The cards that are in every reading of the conflict.
        shared_cards: Vec<&'p str>,
        /// The words that are in every reading of the conflict. They are more or fewer than the
        /// cards, which is the contradiction.
        shared_words: Vec<&'p str>,
        /// Every reading whose removal alone would leave the puzzle not Fooled. There may be none.
        repairs: Vec<usize>,
    },
}
