//! Small cases that catch two common shortcuts, which random cases almost never expose.
//!
//! The *signature* of a name is the set of readings in which it appears. A solution that hashes or
//! packs signatures carelessly confuses two of them, so one kind of trap has two signatures that
//! collide. A solution that counts the assignments in a small integer overflows, so the other kind
//! has a count that wraps round.

use std::ops::RangeInclusive;

use soothsat::cards::VerdictKind;
use soothsat::cards::judge::MAX_READINGS;

use super::batch::{Case, Reading};
use super::names;

/// Pairs of signatures that collide, as the numbers of their readings.
const COLLISIONS: [[&[usize]; 2]; 9] = [
    // These are equal when their numbers are joined as text or as decimal digits.
    [&[1, 2], &[12]],
    // These have the same sum and the same xor.
    [&[1, 2], &[3]],
    // These have the same sum, xor, length, first number and last number.
    [&[1, 2, 5, 6], &[1, 3, 4, 6]],
    // These have the same sum and the same sum of squares.
    [&[1, 5, 6], &[2, 3, 7]],
    // These have the same product.
    [&[2, 6], &[3, 4]],
    // These have the same sum if readings are counted from 0.
    [&[1, 2], &[2]],
    // In a mask of 8 or 16 bits, the next three pairs collide if it loses the last readings, loses
    // the first readings, or wraps round.
    [&[1, 17], &[1, 18]],
    [&[1, 18], &[2, 18]],
    [&[2], &[18]],
];
/// Read as digits in base b, the signatures [1, 3 + b] and [2, 3] are the same number. A base of 20
/// or more has no such collision within the judge's 20 readings.
const BASES: RangeInclusive<usize> = 2..=16;
/// Sizes of groups of interchangeable cards. The number of assignments is the product of their
/// factorials: 8! × 8! × 4! is 0 in 16 bits, and 8! × 8! × 2! is negative in both 16 and 32 bits.
const OVERFLOWS: [&[usize]; 2] = [&[8, 8, 4], &[8, 8, 2]];

/// All traps that have this `verdict`.
pub fn all(verdict: VerdictKind) -> Vec<Case> {
    let in_bases = BASES.map(|base| [vec![1, 3 + base], vec![2, 3]]);
    let listed = COLLISIONS.iter().map(|sets| sets.map(Vec::from));
    let numbers = listed.chain(in_bases);
    // A solution may count its readings from 0 or from 1.
    let from =
        |set: &Vec<usize>, first: usize| Vec::from_iter(set.iter().map(|number| number - first));
    let collisions =
        numbers.flat_map(|sets| [0, 1].map(|first| sets.each_ref().map(|set| from(set, first))));
    match verdict {
        VerdictKind::Damned => collisions
            .map(|sets| with_signatures(&sets, &sets))
            .collect(),
        // One more reading is added to signature `a` among the cards and to `b` among the words. No
        // card then matches a word, yet each reading still has as many cards as words.
        VerdictKind::Fooled => collisions
            .filter_map(|[a, b]| {
                let last = a.iter().chain(&b).max()? + 1;
                let longer = |set: &[usize]| [set, &[last]].concat();
                (last < MAX_READINGS)
                    .then(|| with_signatures(&[longer(&a), b.clone()], &[a, longer(&b)]))
            })
            .collect(),
        VerdictKind::Dazed => OVERFLOWS
            .iter()
            .map(|sizes| {
                let groups = sizes.iter().enumerate();
                let sets =
                    Vec::from_iter(groups.flat_map(|(reading, &size)| vec![vec![reading]; size]));
                with_signatures(&sets, &sets)
            })
            .collect(),
    }
}

/// Makes a case whose cards and words have these signatures. A reading that would be empty gets one
/// extra card and word. The names are in alphabetical order, so the first assignment that a search
/// tries is a good one.
fn with_signatures(cards: &[Vec<usize>], words: &[Vec<usize>]) -> Case {
    let present = |sets: &[Vec<usize>], index: usize| {
        let mut present = Vec::from_iter((0..sets.len()).filter(|&n| sets[n].contains(&index)));
        if present.is_empty() {
            present.push(sets.len());
        }
        present
    };
    let names = names::simple();
    let last = cards.iter().flatten().max().copied().unwrap_or_default();
    let reading = |index| Reading::numbered(&names, &present(cards, index), &present(words, index));
    (0..=last).map(reading).collect()
}
