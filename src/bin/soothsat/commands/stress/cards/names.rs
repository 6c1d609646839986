//! Renames the cards and words of a case, and has the shrinking passes that simplify names.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use soothsat::cards::judge::FILLERS;

use super::batch::{Batch, Case, Reading};

/// Card names that cause no trouble. They avoid `A`, which looks like a filler, and digits, which a
/// solution may sort as numbers.
const SIMPLE_CARDS: &str = "B C D E F G H I J K L M N O P Q R S T U";
const SIMPLE_WORDS: &str =
    "bee cat dog eel fox gnu hen ibis jay kiwi lark mole newt owl pig quail rat seal toad urchin";

/// The 20 simple cards and the 20 simple words, each in alphabetical order.
pub fn simple() -> [Vec<&'static str>; 2] {
    [SIMPLE_CARDS, SIMPLE_WORDS].map(|names| names.split(' ').collect())
}

/// Makes every name simple. All cases are renamed alike, since a bug may need two cases to share a
/// name.
pub fn all_simple(batch: &Batch) -> Vec<Batch> {
    vec![renamed(batch, &renaming(batch))]
}

/// Lists the result of [`all_simple`], and then each batch in which just one name is made simple.
pub fn simpler(batch: &Batch) -> Vec<Batch> {
    let all = renaming(batch);
    let each = all.iter().map(|(&old, &new)| BTreeMap::from([(old, new)]));
    let renamings = [all.clone()].into_iter().chain(each);
    renamings
        .map(|renaming| renamed(batch, &renaming))
        .collect()
}

/// Maps old names to new ones, so that `batch` would use only the first few simple names.
fn renaming(batch: &Batch) -> BTreeMap<&str, &str> {
    let mut renaming = BTreeMap::new();
    for (names, simple) in of(batch.readings()).into_iter().zip(simple()) {
        let simple = BTreeSet::from_iter(simple.into_iter().take(names.len()));
        let names = BTreeSet::from_iter(names);
        renaming.extend(names.difference(&simple).zip(simple.difference(&names)));
    }
    renaming
}

/// Shortens a name that cannot be made simple, because the bug needs its digits or its length. The
/// name becomes a small number, or loses one character.
pub fn shorter(batch: &Batch) -> Vec<Batch> {
    let readings = batch.readings();
    let names = readings.flat_map(|reading| reading.cards.iter().chain(&reading.words));
    let names = BTreeSet::from_iter(names.map(|name| &**name));
    let mut batches = Vec::new();
    let [_, simple_words] = simple();
    let awkward = names.iter().filter(|name| !simple_words.contains(name));
    for &name in awkward.take(100) {
        let has_digit = name.contains(|c: char| c.is_ascii_digit());
        let numbers = [1, 2, 9, 10, 11].iter().filter(|_| has_digit);
        let cut = (0..name.len()).map(|at| [&name[..at], &name[at + 1..]].concat());
        for new in numbers.map(u8::to_string).chain(cut) {
            if !new.is_empty() && (new.len(), &*new) < (name.len(), name) && !names.contains(&*new)
            {
                batches.push(renamed(batch, &BTreeMap::from([(name, &*new)])));
            }
        }
    }
    batches
}

fn renamed(batch: &Batch, renaming: &BTreeMap<&str, &str>) -> Batch {
    let cases = batch.0.iter().map(|case| renamed_case(case, renaming));
    Batch(cases.collect())
}

fn renamed_case(case: &Case, renaming: &BTreeMap<&str, &str>) -> Case {
    let all = |names: &[Rc<str>]| {
        let renamed = |name: &str| renaming.get(name).map(|&new| new.into());
        let new = |name: &Rc<str>| renamed(name).unwrap_or(name.clone());
        names.iter().map(new).collect()
    };
    let reading = |reading: &Reading| Reading {
        cards: all(&reading.cards),
        words: all(&reading.words),
    };
    case.iter().map(reading).collect()
}

/// The distinct cards of `readings`, and their distinct words without the fillers, each sorted.
pub fn of<'r>(readings: impl Iterator<Item = &'r Reading> + Clone) -> [Vec<&'r str>; 2] {
    let cards = BTreeSet::from_iter(readings.clone().flat_map(|reading| &reading.cards));
    let words = BTreeSet::from_iter(readings.flat_map(|reading| &reading.words));
    [cards, words].map(|names| {
        let names = names.into_iter().map(|name| &**name);
        names.filter(|name| !FILLERS.contains(name)).collect()
    })
}

/// Renames the cards and the words of `case`, in sorted order, to the first few of the `new` ones.
pub fn replaced(case: &Case, new: &[Vec<impl AsRef<str>>; 2]) -> Case {
    let sides = of(case.iter()).into_iter().zip(new);
    let renaming = sides.flat_map(|(old, new)| old.into_iter().zip(new.iter().map(AsRef::as_ref)));
    renamed_case(case, &renaming.collect())
}
