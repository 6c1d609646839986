//! The encodings: a puzzle as integer clauses, written to a sink.
//!
//! Both encodings are one construction over different groups. Each group has a variable for every
//! pair of its cards and words, and an exactly-one constraint for every card and every word.

mod dimacs;
mod exactly_one;
mod grid;
mod readings;
mod size;

use std::fmt;

use super::groups::Groups;
use super::{Puzzle, SolveError};
pub use dimacs::{DimacsError, Stage, write_dimacs};
use exactly_one::ExactlyOne;
use grid::Grid;
pub use size::FormulaSize;
pub(super) use size::{MAX_LITERALS, MAX_VARIABLES};

/// How the SAT engine writes a puzzle as clauses. It prints in lowercase, as in flags.
///
/// ```
/// use soothsat::cards::{Encoding, Engine, Puzzle, Solver};
///
/// let puzzle = Puzzle::builder().reading(["I"], ["one"]).reading(["II"], ["two"]).build()?;
/// let variables = |encoding| {
///     let solver = Solver::new().engine(Engine::Sat).encoding(encoding);
///     solver.report(&puzzle).unwrap().formula.unwrap().variables
/// };
/// assert_eq!((variables(Encoding::Direct), variables(Encoding::Pruned)), (4, 2));
/// # Ok::<(), soothsat::cards::BuildError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The direct formula without the pairs that some reading forbids.
    #[default]
    Pruned,
    /// A variable for every pair of a card and a word, exactly one pair for every card and every
    /// word, and consistency clauses for every reading.
    Direct,
}

impl Encoding {
    /// Every encoding.
    ///
    /// ```
    /// let names: Vec<_> = soothsat::cards::Encoding::ALL.iter().map(|e| e.to_string()).collect();
    /// assert_eq!(names, ["pruned", "direct"]);
    /// ```
    pub const ALL: &[Self] = &[Self::Pruned, Self::Direct];
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pruned => "pruned",
            Self::Direct => "direct",
        })
    }
}

/// As in DIMACS: variables count from 1, and a minus negates.
pub(super) type Literal = i32;

/// Where clauses go: a solver, or a file.
pub(super) trait Sink {
    type Error;

    fn clause(&mut self, literals: &[Literal]) -> Result<(), Self::Error>;
}

/// A formula that is known to fit the limits, and has yet to be written.
pub(super) struct Formula<'p> {
    pub(super) puzzle: &'p Puzzle,
    pub(super) size: FormulaSize,
    encoding: Encoding,
    groups: Groups,
}

impl<'p> Formula<'p> {
    pub(super) fn new(puzzle: &'p Puzzle, encoding: Encoding) -> Result<Self, SolveError> {
        let groups = match encoding {
            Encoding::Pruned => Groups::of(puzzle),
            Encoding::Direct => Groups::undivided(puzzle),
        };
        let size = size::of(puzzle, encoding, &groups);
        if size.variables > MAX_VARIABLES || size.literals > MAX_LITERALS {
            return Err(SolveError::TooLarge(size));
        }
        Ok(Self {
            puzzle,
            size,
            encoding,
            groups,
        })
    }

    fn grids(&self) -> impl Iterator<Item = Grid> {
        grid::grids(&self.groups)
    }

    /// Every pair variable, with its card and its word.
    fn pairs(&self) -> impl Iterator<Item = (Literal, (u32, u32))> {
        let pairs = self.groups.iter().flat_map(|(cards, words)| {
            (cards.iter()).flat_map(move |&card| words.iter().map(move |&word| (card, word)))
        });
        pairs
            .enumerate()
            .map(|(index, pair)| (index as Literal + 1, pair))
    }

    pub(super) fn write<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let first_helper = self.grids().last().map_or(1, Grid::end);
        let mut exactly_one = ExactlyOne::new(self.encoding, first_helper);
        // A name with no pair left makes an empty clause, after which a solver skips the rest.
        let hopeless = self.grids().filter(|grid| grid.is_empty());
        for grid in hopeless.chain(self.grids().filter(|grid| !grid.is_empty())) {
            // Once pruned, the readings' clauses would only repeat the ones below.
            if self.encoding == Encoding::Direct {
                readings::write(self.puzzle, grid, sink)?;
            }
            // Every card means exactly one word.
            for row in 0..grid.cards {
                exactly_one.write(grid.row(row), sink)?;
            }
            // Every word is meant by exactly one card. For a lone pair, that was just said.
            if !grid.is_lone_pair() {
                for column in 0..grid.words {
                    exactly_one.write(grid.column(column), sink)?;
                }
            }
        }
        Ok(())
    }

    /// What the first solve may assume: that the cards of a pruned group, being interchangeable,
    /// take its words in order. That spares a pigeonhole case its factorial search. It also leaves
    /// one assignment of many, so the second solve must not assume it.
    pub(super) fn order(&self) -> impl Iterator<Item = Literal> {
        let pruned = self.encoding == Encoding::Pruned;
        let grids = self
            .grids()
            .filter(move |grid| pruned && !grid.is_lone_pair());
        grids.flat_map(Grid::diagonal)
    }

    /// The word of each card, from the true variables of a model in rising order.
    pub(super) fn decode(&self, model: impl Iterator<Item = Literal>) -> Vec<u32> {
        let mut model = model.peekable();
        let mut word_of = vec![0; self.puzzle.cards.len()];
        self.pairs().for_each(|(variable, (card, word))| {
            if model.next_if_eq(&variable).is_some() {
                word_of[card as usize] = word;
            }
        });
        word_of
    }

    /// "Some card means another word than in `word_of`". It holds pair variables only: with a
    /// helper variable in it, the same assignment could come back as a second one.
    pub(super) fn blocking_clause(&self, word_of: &[u32]) -> Vec<Literal> {
        let mut clause = Vec::with_capacity(word_of.len());
        self.pairs().for_each(|(variable, (card, word))| {
            if word_of[card as usize] == word {
                clause.push(-variable);
            }
        });
        clause
    }
}
