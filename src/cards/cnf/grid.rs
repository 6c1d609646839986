//! How pair variables are numbered: group by group, then card by card, then word by word.

use super::Literal;
use crate::cards::groups::Groups;

/// The pair variables of one group: a row for each card, a column for each word.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) cards: usize,
    pub(super) words: usize,
    first: Literal,
}

/// The grid of each group. Their variables must be known to fit in a [`Literal`].
pub(super) fn grids(groups: &Groups) -> impl Iterator<Item = Grid> {
    groups.iter().scan(1, |next, (cards, words)| {
        let grid = Grid {
            cards: cards.len(),
            words: words.len(),
            first: *next,
        };
        *next = grid.end();
        Some(grid)
    })
}

impl Grid {
    pub(super) fn pair(self, row: usize, column: usize) -> Literal {
        self.first + (row * self.words + column) as Literal
    }

    /// The variable after the last of this grid.
    pub(super) fn end(self) -> Literal {
        self.pair(self.cards, 0)
    }

    pub(super) fn is_empty(self) -> bool {
        self.end() == self.first
    }

    pub(super) fn is_lone_pair(self) -> bool {
        (self.cards, self.words) == (1, 1)
    }

    pub(super) fn row(self, row: usize) -> Run {
        Run {
            first: self.pair(row, 0),
            step: 1,
            count: self.words,
        }
    }

    pub(super) fn column(self, column: usize) -> Run {
        Run {
            first: self.pair(0, column),
            step: self.words,
            count: self.cards,
        }
    }

    pub(super) fn diagonal(self) -> impl Iterator<Item = Literal> {
        (0..self.cards.min(self.words)).map(move |index| self.pair(index, index))
    }
}

/// Evenly spaced variables.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: Literal,
    pub(super) step: usize,
    pub(super) count: usize,
}

impl Run {
    pub(super) fn get(self, index: usize) -> Literal {
        self.first + (index * self.step) as Literal
    }
}
