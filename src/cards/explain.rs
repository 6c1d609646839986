//! Why a verdict holds, as data.

mod census;
mod contradiction;
mod wording;

use std::fmt;

use super::groups::Groups;
use super::lists::Lists;
use super::puzzle::Side;
use super::{Assignment, Puzzle, assignments};
use census::Census;
pub use census::Group;
use contradiction::Contradiction;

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
    let groups = Groups::of(puzzle);
    let (first, second) = {
        let mut found = assignments::of_groups(puzzle, groups.clone());
        (found.next(), found.next())
    };
    let census = Census::of(puzzle, groups);
    let reason = match (first, second) {
        (Some(assignment), None) => Reason::Damned { assignment },
        (Some(first), Some(second)) => Reason::Dazed {
            witnesses: [first, second],
            next_draw: census.next_draw(),
        },
        (None, _) => {
            let mut contradiction = Contradiction::of(&census);
            let repairs = contradiction.repairs();
            let conflict = contradiction.conflict();
            let numbers = |readings: &[usize]| readings.iter().map(|index| index + 1).collect();
            Reason::Fooled {
                shared_cards: shared(&puzzle.cards, &census.drawn, &conflict),
                shared_words: shared(&puzzle.words, &census.spoken, &conflict),
                conflict: numbers(&conflict),
                repairs: numbers(&repairs),
            }
        }
    };
    Explanation { census, reason }
}

/// The names that are in all of `readings`, sorted.
fn shared<'p>(side: &'p Side, signatures: &Lists, readings: &[usize]) -> Vec<&'p str> {
    let everywhere = |signature: &[u32]| {
        (readings.iter()).all(|&reading| signature.binary_search(&(reading as u32)).is_ok())
    };
    let ids = signatures
        .iter()
        .zip(0..)
        .filter(|(signature, _)| everywhere(signature));
    let mut names: Vec<&str> = ids.map(|(_, id)| side.names.get(id)).collect();
    names.sort_unstable();
    names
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
    census: Census<'p>,
    reason: Reason<'p>,
}

impl<'p> Explanation<'p> {
    /// The number of valid assignments, or `None` if it is above `u128::MAX`. [`Explanation`] has
    /// an example.
    pub fn count(&self) -> Option<u128> {
        if let Reason::Fooled { .. } = self.reason {
            return Some(0);
        }
        let mut factors = self
            .groups()
            .flat_map(|group| 1..=group.cards().len() as u128);
        factors.try_fold(1, u128::checked_mul)
    }

    /// Every name, grouped with those that appear in exactly the same readings. [`Group`] has an
    /// example.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Group<'_>> + Clone {
        self.census.iter()
    }

    /// The verdict, with what is particular to it. [`explain`] has an example.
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

/// A verdict with its evidence. [`explain`] has an example.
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
