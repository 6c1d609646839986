//! Cards and words grouped by signature: the set of readings in which a name appears.
//!
//! A card can mean a word exactly when both are in one group.

use super::lists::Lists;
use super::puzzle::Puzzle;

#[derive(Debug, Clone)]
pub(super) struct Groups {
    pub(super) cards: Lists,
    pub(super) words: Lists,
}

impl Groups {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        Self::within(puzzle, 0..puzzle.readings().len())
    }

    /// The groups that `readings` alone make, of the names in them. Takes linear time: all names
    /// start in one class, and each reading moves its own names to new classes.
    pub(super) fn within(puzzle: &Puzzle, readings: impl Iterator<Item = usize>) -> Self {
        let (cards, words) = (&puzzle.cards, &puzzle.words);
        let mut classes: Vec<u32> = vec![0; cards.len() + words.len()];
        let (of_card, of_word) = classes.split_at_mut(cards.len());
        // Where the names of each class last moved to.
        let mut moved_to: Vec<u32> = vec![0; 1 + cards.readings.total() + words.readings.total()];
        let mut unused = 1;
        for reading in readings {
            let first_new = unused;
            for (side, class_of) in [(cards, &mut *of_card), (words, &mut *of_word)] {
                for &name in side.readings.get(reading) {
                    let class = &mut class_of[name as usize];
                    let target = &mut moved_to[*class as usize];
                    let stale = *target < first_new;
                    *target = if stale { unused } else { *target };
                    unused += u32::from(stale);
                    *class = *target;
                }
            }
        }

        // Number the classes that still have names from 1, in order of appearance.
        let mut numbers = moved_to;
        numbers.fill(0);
        let mut count = 0;
        for class in classes.iter_mut().filter(|class| **class != 0) {
            let number = &mut numbers[*class as usize];
            if *number == 0 {
                count += 1;
                *number = count;
            }
            *class = *number;
        }
        let members = |numbers: &[u32]| {
            let pairs = numbers.iter().zip(0..);
            let pairs = pairs.filter_map(|(number, name)| Some((number.checked_sub(1)?, name)));
            Lists::deal(count as usize, pairs)
        };
        Self {
            cards: members(&classes[..cards.len()]),
            words: members(&classes[cards.len()..]),
        }
    }

    /// All cards and words as one group: what is known before any reading is looked at.
    pub(super) fn undivided(puzzle: &Puzzle) -> Self {
        let all = |count: usize| Lists::deal(1, (0..count as u32).map(|name| (0, name)));
        Self {
            cards: all(puzzle.cards.len()),
            words: all(puzzle.words.len()),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cards.len()
    }

    /// The cards and the words of each group.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u32], &[u32])> + Clone {
        self.cards.iter().zip(self.words.iter())
    }

    /// Whether every group has as many cards as words, which is when an assignment exists.
    pub(super) fn are_balanced(&self) -> bool {
        self.iter().all(|(cards, words)| cards.len() == words.len())
    }

    /// The word of each card, when the cards of balanced groups take their words in order.
    pub(super) fn in_order(&self) -> Vec<u32> {
        let mut word_of = vec![0; self.cards.total()];
        for (&card, &word) in self
            .iter()
            .flat_map(|(cards, words)| cards.iter().zip(words))
        {
            word_of[card as usize] = word;
        }
        word_of
    }
}
