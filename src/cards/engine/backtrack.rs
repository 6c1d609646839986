//! Backtracking with candidate sets, most constrained card first, and forward checking.
//!
//! The candidates of a card are the words that are spoken whenever it is drawn, and only then. Two
//! cards have the same candidates or none in common, so each set is stored once and searched on its
//! own: a dead end in one never retries the choices made in another.
//!
//! The search does not count a set's cards against its words. With that step it would be the
//! signature engine, and their agreement would prove nothing.

use foldhash::{HashMap, HashMapExt};

use super::{Deadline, SolveError};
use crate::cards::lists::Lists;
use crate::cards::{Assignment, Puzzle, Verdict};

/// The verdict, and the number of nodes: the times that a card was given a word.
pub(in crate::cards) fn solve(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<(Verdict, u64), SolveError> {
    let (cards, mut words) = candidate_sets(puzzle, deadline)?;
    let unplaceable = cards.iter().chain(words.iter()).any(<[u32]>::is_empty);
    if unplaceable || cards.total() != words.total() {
        return Ok((Verdict::Fooled, 0));
    }
    // Each choice takes a candidate from the cards of its own set, which therefore stay the most
    // constrained until the set is done.
    let mut sets: Vec<usize> = (0..words.len()).collect();
    sets.sort_by_key(|&set| words.get(set).len());

    let mut search = Search {
        word_of: vec![0; cards.total()],
        choices: Vec::new(),
        nodes: 0,
        deadline,
    };
    let mut unique = true;
    for set in sets {
        let enough = if unique { 2 } else { 1 };
        match search.count(cards.get(set), words.get_mut(set), enough)? {
            0 => return Ok((Verdict::Fooled, search.nodes)),
            found => unique &= found == 1,
        }
    }
    let verdict = if unique {
        Verdict::Damned(Assignment::new(puzzle, &search.word_of))
    } else {
        Verdict::Dazed
    };
    Ok((verdict, search.nodes))
}

/// For each candidate set, the cards that have it and the words in it.
fn candidate_sets(puzzle: &Puzzle, deadline: Deadline) -> Result<(Lists, Lists), SolveError> {
    let (drawn, spoken) = (puzzle.cards.signatures(), puzzle.words.signatures());
    let mut numbers: HashMap<&[u32], u32> = HashMap::with_capacity(drawn.len());
    let mut set_of: Vec<u32> = Vec::with_capacity(drawn.len() + spoken.len());
    for readings in drawn.iter().chain(spoken.iter()) {
        deadline.check_at(set_of.len() as u64)?;
        let next = numbers.len() as u32;
        set_of.push(*numbers.entry(readings).or_insert(next));
    }
    let members = |sets: &[u32]| Lists::deal(numbers.len(), sets.iter().copied().zip(0..));
    let (of_card, of_word) = set_of.split_at(drawn.len());
    Ok((members(of_card), members(of_word)))
}

struct Search {
    word_of: Vec<u32>,
    /// The stack, on the heap: for each card that has a word, where that word stood.
    choices: Vec<usize>,
    nodes: u64,
    deadline: Deadline,
}

impl Search {
    /// Counts the ways to give `cards` distinct `words`, and stops at `enough`.
    fn count(&mut self, cards: &[u32], words: &mut [u32], enough: u8) -> Result<u8, SolveError> {
        self.choices.clear();
        let (mut found, mut next) = (0, 0);
        loop {
            // Taken words are swapped to the front. So `words[depth..]` is what forward checking
            // leaves to every later card, and a wipe-out shows at once.
            let depth = self.choices.len();
            if depth == cards.len() {
                found += 1;
                if found == enough {
                    return Ok(found);
                }
            } else if next < words.len() {
                self.deadline.check_at(self.nodes)?;
                self.nodes += 1;
                words.swap(depth, next);
                self.word_of[cards[depth] as usize] = words[depth];
                self.choices.push(next);
                next = depth + 1;
                continue;
            }
            let Some(choice) = self.choices.pop() else {
                return Ok(found);
            };
            words.swap(depth - 1, choice);
            next = choice + 1;
        }
    }
}
