//! The consistency clauses of the direct encoding.

use super::grid::Grid;
use super::{FormulaSize, Sink};
use crate::cards::Puzzle;
use crate::cards::groups::Groups;

/// Writes what the readings say about `all`, the grid of every card and every word.
pub(super) fn write<S: Sink>(puzzle: &Puzzle, all: Grid, sink: &mut S) -> Result<(), S::Error> {
    // A card does not mean a word if some reading holds just one of them. That follows from the
    // other clauses, but a solver that is told first can drop most of those as they come.
    let (drawn, spoken) = (puzzle.cards.signatures(), puzzle.words.signatures());
    for (card, drawn) in drawn.iter().enumerate() {
        for (word, spoken) in spoken.iter().enumerate() {
            if drawn != spoken {
                sink.clause(&[-all.pair(card, word)])?;
            }
        }
    }

    let pair = |card: u32, word: u32| all.pair(card as usize, word as usize);
    let mut clause = Vec::new();
    for (cards, words) in puzzle
        .cards
        .readings
        .iter()
        .zip(puzzle.words.readings.iter())
    {
        // Each card of the reading means one of its words.
        for &card in cards {
            clause.clear();
            clause.extend(words.iter().map(|&word| pair(card, word)));
            sink.clause(&clause)?;
        }
        // Each word of the reading is meant by one of its cards.
        for &word in words {
            clause.clear();
            clause.extend(cards.iter().map(|&card| pair(card, word)));
            sink.clause(&clause)?;
        }
    }
    Ok(())
}

/// What [`write()`] adds, found without a visit to every pair.
pub(super) fn size(puzzle: &Puzzle) -> FormulaSize {
    let pairs = |cards: usize, words: usize| cards as u64 * words as u64;
    let groups = Groups::of(puzzle);
    let allowed: u64 = groups.iter().map(|(c, w)| pairs(c.len(), w.len())).sum();
    let forbidden =
        FormulaSize::clauses(pairs(puzzle.cards.len(), puzzle.words.len()) - allowed, 1);
    let widths = puzzle.cards.readings.iter().map(|cards| cards.len() as u64);
    widths.fold(forbidden, |size, width| {
        size.plus(FormulaSize::clauses(2 * width, width))
    })
}
