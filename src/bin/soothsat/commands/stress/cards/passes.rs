//! The passes that shrink a batch of card cases. Each pass lists simpler variants of a batch.

use std::collections::BTreeSet;
use std::rc::Rc;

use soothsat::cards::judge::FILLERS;

use super::batch::{Batch, Case, MAX_BATCH, Reading, parse_case};
use super::names;
use crate::commands::stress::shrink::without_chunks;

/// The passes, from coarse to fine: cases, readings, cards with their words, fillers and names.
pub const ALL: &[fn(&Batch) -> Vec<Batch>] = &[
    |batch| without_chunks(&batch.0).map(Batch).collect(),
    // This pass costs one run. It comes early because a time-out may leave no budget for the later
    // passes.
    names::all_simple,
    |batch| in_each_case(batch, |case| without_chunks(case).map(Case::from).collect()),
    |batch| in_each_case(batch, without_a_card_and_its_word),
    without_fillers,
    |batch| in_each_case(batch, |case| in_each(case, fewer_fillers)),
    // This pass has the most variants, so it runs after the others have made the case small.
    |batch| in_each_case(batch, |case| in_each(case, one_card_shorter)),
    names::simpler,
    names::shorter,
];

/// Lists the copies of `items` in which one item is replaced by one of its `variants`.
fn in_each<T: Clone, List: From<Vec<T>>>(
    items: &[T],
    variants: impl Fn(&T) -> Vec<T>,
) -> Vec<List> {
    let mut all = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let with = |variant: T| [&items[..index], &[variant], &items[index + 1..]].concat();
        all.extend(variants(item).into_iter().map(with).map(List::from));
    }
    all
}

fn in_each_case(batch: &Batch, variants: impl Fn(&Case) -> Vec<Case>) -> Vec<Batch> {
    // Each variant is a copy of the whole batch, so a long batch must lose cases first.
    if batch.0.len() > 4 * MAX_BATCH {
        return Vec::new();
    }
    in_each(&batch.0, variants).into_iter().map(Batch).collect()
}

impl Reading {
    /// Every combination of one of this reading's cards with one of its words.
    fn pairs(&self) -> impl Iterator<Item = (&Rc<str>, &Rc<str>)> {
        (self.cards.iter()).flat_map(|card| self.words.iter().map(move |word| (card, word)))
    }

    fn without(&self, card: &str, word: &str) -> Self {
        let mut rest = self.clone();
        rest.cards.retain(|name| **name != *card);
        rest.words.retain(|name| **name != *word);
        rest
    }
}

/// Lists the cases that result from removing one card and its word from every reading. A reading that
/// has just one of the two would become uneven, so it is dropped.
fn without_a_card_and_its_word(case: &Case) -> Vec<Case> {
    let mut smaller = Vec::new();
    for (card, word) in BTreeSet::from_iter(case.iter().flat_map(Reading::pairs)) {
        let balanced =
            |reading: &&Reading| reading.cards.contains(card) == reading.words.contains(word);
        let balanced: Vec<&Reading> = case.iter().filter(balanced).collect();
        // The word counts as the card's own if at most one reading has just one of them. That reading is
        // the one with the wrong word, in a Fooled case.
        if balanced.len() + 1 >= case.len() {
            let rest = balanced.iter().map(|reading| reading.without(card, word));
            smaller.push(rest.filter(|reading| !reading.cards.is_empty()).collect());
        }
    }
    smaller
}

/// Removes one card and one word from a single reading.
fn one_card_shorter(reading: &Reading) -> Vec<Reading> {
    let pairs = reading.pairs();
    Vec::from_iter(pairs.map(|(card, word)| reading.without(card, word)))
}

/// Removes all fillers of a reading, and then chunks of them.
fn fewer_fillers(reading: &Reading) -> Vec<Reading> {
    let indices = || 0..reading.words.len();
    let is_filler = |&index: &usize| FILLERS.contains(&&*reading.words[index]);
    let fillers = Vec::from_iter(indices().filter(is_filler));
    let keeping = |kept: Vec<usize>| {
        let indices =
            indices().filter(|index| !is_filler(index) || kept.binary_search(index).is_ok());
        Reading {
            cards: reading.cards.clone(),
            words: indices.map(|index| reading.words[index].clone()).collect(),
        }
    };
    let choices = [Vec::new()].into_iter().chain(without_chunks(&fillers));
    choices.map(keeping).collect()
}

/// Removes all fillers of all cases in one step.
fn without_fillers(batch: &Batch) -> Vec<Batch> {
    let puzzles = batch.puzzles().into_iter().flatten();
    let cases = puzzles.map(|puzzle| parse_case(&puzzle.to_string()));
    vec![Batch(cases.collect())]
}
