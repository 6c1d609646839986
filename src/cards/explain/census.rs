//! The groups of a puzzle, in the order and the form in which they are shown.

use std::fmt;

use crate::cards::Puzzle;
use crate::cards::groups::Groups;
use crate::cards::lists::Lists;

/// The cards and words that appear in exactly the same readings. Those cards can mean those words,
/// in any order, and no others.
///
/// ```
/// use soothsat::cards::{self, Puzzle};
///
/// let builder = Puzzle::builder().reading(["III"], ["three"]);
/// let puzzle = builder.reading(["II", "I"], ["two", "one"]).build()?;
/// let explanation = cards::explain(&puzzle);
/// let group = explanation.groups().next().unwrap();
/// assert!(group.cards().eq(["I", "II"]));
/// assert!(group.words().eq(["one", "two"]));
/// assert!(group.readings().eq([2]));
/// # Ok::<(), cards::BuildError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Group<'e> {
    census: &'e Census<'e>,
    index: usize,
}

impl<'e> Group<'e> {
    /// The cards. In a Fooled puzzle there may be none. [`Group`] has an example.
    pub fn cards(self) -> impl ExactSizeIterator<Item = &'e str> + Clone {
        (self.census.puzzle.cards.names).get_all(self.census.groups.cards.get(self.index))
    }

    /// The words. In a Fooled puzzle there may be none. [`Group`] has an example.
    pub fn words(self) -> impl ExactSizeIterator<Item = &'e str> + Clone {
        (self.census.puzzle.words.names).get_all(self.census.groups.words.get(self.index))
    }

    /// The readings in which they appear. [`Group`] has an example.
    pub fn readings(self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let signature = self.census.signature(self.index).iter();
        signature.map(|&index| index as usize + 1)
    }
}

impl fmt::Debug for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Group")
            .field("cards", &Vec::from_iter(self.cards()))
            .field("words", &Vec::from_iter(self.words()))
            .field("readings", &Vec::from_iter(self.readings()))
            .finish()
    }
}

/// The groups of a puzzle, sorted by name, with their signatures.
#[derive(Clone)]
pub(super) struct Census<'p> {
    pub(super) puzzle: &'p Puzzle,
    pub(super) groups: Groups,
    order: Vec<usize>,
    pub(super) drawn: Lists,
    pub(super) spoken: Lists,
}

impl<'p> Census<'p> {
    pub(super) fn of(puzzle: &'p Puzzle, mut groups: Groups) -> Self {
        let (cards, words) = (&puzzle.cards.names, &puzzle.words.names);
        let mut order: Vec<usize> = (0..groups.len()).collect();
        for &group in &order {
            (groups.cards.get_mut(group)).sort_unstable_by_key(|&id| cards.get(id));
            (groups.words.get_mut(group)).sort_unstable_by_key(|&id| words.get(id));
        }
        order.sort_by_cached_key(|&group| {
            let first_card = cards.get_all(groups.cards.get(group)).next();
            (first_card, words.get_all(groups.words.get(group)).next())
        });
        Self {
            puzzle,
            groups,
            order,
            drawn: puzzle.cards.signatures(),
            spoken: puzzle.words.signatures(),
        }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Group<'_>> + Clone {
        self.order.iter().map(|&index| Group {
            census: self,
            index,
        })
    }

    pub(super) fn signature(&self, group: usize) -> &[u32] {
        match self.groups.cards.get(group).first() {
            Some(&card) => self.drawn.get(card as usize),
            None => self.spoken.get(self.groups.words.get(group)[0] as usize),
        }
    }

    /// Halving every group at once singles out all cards in the fewest draws.
    pub(super) fn next_draw(&self) -> Vec<&'p str> {
        let halves = self
            .groups
            .cards
            .iter()
            .flat_map(|cards| &cards[..cards.len() / 2]);
        let mut draw: Vec<&str> = halves.map(|&id| self.puzzle.cards.names.get(id)).collect();
        draw.sort_unstable();
        draw
    }
}
