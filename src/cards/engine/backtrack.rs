//! Backtracking with candidate sets, most constrained card first, and forward checking.
//!
//! The candidates of a card are the words that are spoken whenever it is drawn, and only then. Two
//! cards have the same candidates or none in common, so each set is stored once and searched on its
//! own: a dead end in one never retries the choices made in another.
//!
//! The search does not count a set's cards against its words. With that step it would be the
//! signature engine, and their agreement would prove nothing.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Deadline, SolveError};
use crate::cards::lists::Lists;
use crate::cards::{Assignment, Puzzle, Verdict};

/// The verdict, and the number of nodes: the times that a card was given a word.
pub(in crate::cards) fn solve(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<(Verdict, u64), SolveError> {
    let candidates = Candidates::of(puzzle);
    deadline.check()?;
    let Some(Candidates {
        cards,
        mut words,
        mut sets,
    }) = candidates
    else {
        return Ok((Verdict::Fooled, 0));
    };
    // Each choice takes a candidate from the cards of its own set, which therefore stay the most
    // constrained until the set is done.
    sets.sort_by_key(|set| set.words.len());

    let mut search = Search {
        word_of: vec![0; cards.len()],
        choices: Vec::new(),
        nodes: 0,
        deadline,
    };
    let mut unique = true;
    for set in sets {
        let enough = if unique { 2 } else { 1 };
        match search.count(&cards[set.cards], &mut words[set.words], enough)? {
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

/// The cards and the words, ordered so that every candidate set is a range of each.
struct Candidates {
    cards: Vec<u32>,
    words: Vec<u32>,
    sets: Vec<Set>,
}

struct Set {
    cards: Range<usize>,
    words: Range<usize>,
}

impl Candidates {
    /// `None` if the totals differ, a card has no candidate, or a word is no card's candidate.
    fn of(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.cards.len() != puzzle.words.len() {
            return None;
        }
        let (drawn, spoken) = (puzzle.cards.signatures(), puzzle.words.signatures());
        let (cards, words) = (sorted(&drawn), sorted(&spoken));
        let mut sets = Vec::with_capacity(cards.len());
        let (mut card, mut word) = (0, 0);
        while card < cards.len() {
            let readings = drawn.get(cards[card] as usize);
            let run = |names: &[u32], lists: &Lists| {
                let same = |name: &&u32| lists.get(**name as usize) == readings;
                names.iter().take_while(same).count()
            };
            let set = Set {
                cards: card..card + run(&cards[card..], &drawn),
                words: word..word + run(&words[word..], &spoken),
            };
            if set.words.is_empty() {
                return None;
            }
            (card, word) = (set.cards.end, set.words.end);
            sets.push(set);
        }
        (word == words.len()).then_some(Self { cards, words, sets })
    }
}

/// All names, with those that appear in the same readings next to each other.
fn sorted(readings: &Lists) -> Vec<u32> {
    let mut names: Vec<u32> = (0..readings.len() as u32).collect();
    names.sort_unstable_by(|&a, &b| -> Ordering {
        readings.get(a as usize).cmp(readings.get(b as usize))
    });
    names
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
