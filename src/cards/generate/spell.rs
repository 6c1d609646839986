//! Writes the shape of a case as text. It invents the names, shuffles them and adds fillers.

use std::iter;

use super::shape::{Shape, Signature};
use crate::model::judge::{FILLERS, MAX_NAME};
use crate::rng::Rng;

/// Cards that look like fillers, or that sort differently as numbers. `A`, the classic trap, comes
/// most often.
const AWKWARD_CARDS: [&str; 12] = [
    "A", "A", "A", "AN", "THE", "WILL", "10", "2", "02", "0", "IV", "3S",
];
/// Words that contain a filler, or are part of one.
const AWKWARD_WORDS: [&str; 10] = [
    "thee", "then", "he", "and", "man", "n", "aa", "at", "wills", "ill",
];
const CARD_LETTERS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WORD_LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// Returns the text of a case. An `awkward` one has fillers, and names that trip up a careless solution.
pub(super) fn case(shape: &Shape, awkward: bool, rng: &mut Rng) -> String {
    let (count, word_count) = (shape.cards.len(), shape.words.len());
    let (cards, words) = if awkward {
        let cards = if rng.one_in(5) {
            awkward_names(count, &["10", "2", "02", "0"], &CARD_LETTERS[..10], rng)
        } else {
            awkward_names(count, &AWKWARD_CARDS, CARD_LETTERS, rng)
        };
        let words = awkward_names(word_count, &AWKWARD_WORDS, WORD_LETTERS, rng);
        (cards, words)
    } else {
        let cards = (1..=count).map(|number| format!("C{number}")).collect();
        let words = rng.permutation(word_count).into_iter().map(word);
        (cards, words.collect())
    };
    let mut drawn = by_reading(&shape.cards, &cards, shape.readings);
    let mut spoken = by_reading(&shape.words, &words, shape.readings);

    let mut text = format!("{}\n", shape.readings);
    for reading in rng.permutation(shape.readings) {
        let (cards, words) = (&mut drawn[reading], &mut spoken[reading]);
        while awkward && !rng.one_in(3) {
            words.push(rng.pick(&FILLERS));
        }
        rng.shuffle(cards);
        rng.shuffle(words);
        text.extend([&cards.join(" "), " -> ", &words.join(" "), "\n"]);
    }
    text
}

fn by_reading<'a>(
    signatures: &[Signature],
    names: &'a [String],
    count: usize,
) -> Vec<Vec<&'a str>> {
    let mut readings = vec![Vec::new(); count];
    for (signature, name) in signatures.iter().zip(names) {
        for &reading in signature {
            readings[reading].push(name.as_str());
        }
    }
    readings
}

fn awkward_names(count: usize, awkward: &[&str], letters: &[u8], rng: &mut Rng) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    while names.len() < count {
        let name: String = if rng.one_in(3) {
            rng.pick(awkward).into()
        } else {
            let length = 1 + rng.below(MAX_NAME);
            (0..length).map(|_| char::from(rng.pick(letters))).collect()
        };
        if !names.contains(&name) && !FILLERS.contains(&name.as_str()) {
            names.push(name);
        }
    }
    names
}

/// `number` in letters, after an `x` so that it is never a filler.
fn word(number: usize) -> String {
    let digits = iter::successors(Some(number), |rest| (*rest >= 26).then_some(rest / 26));
    let letters = digits.map(|rest| char::from(WORD_LETTERS[rest % 26]));
    iter::once('x').chain(letters).collect()
}
