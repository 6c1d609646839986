//! The cases of `--hard`, on which a backtracking search is slowest, and the report's explanation
//! of why such a case is slow. All of them are within the judge's limits.

use std::ops::Range;

use soothsat::cards::judge::{MAX_CARDS, MAX_READINGS};
use soothsat::cards::{self, Evidence, Family, Generator, Puzzle, Solver, VerdictKind};

use super::batch::{Case, Reading, parse_case};
use super::names;

/// The steps in which the names are shuffled. Each is coprime to 20, so it visits each of the 20
/// names once.
const STRIDES: [usize; 7] = [3, 7, 9, 11, 13, 17, 19];

/// A reading, as the indices of its cards and of its words.
type Outline = (Vec<usize>, Vec<usize>);

/// Makes hard case number `index`. Eight kinds of case take turns. The first round has the simple
/// names in alphabetical order, and later rounds shuffle them.
pub fn case(seed: u64, index: usize) -> Case {
    // In a true reading, card n means word n. The words are listed in reverse order.
    let true_reading = |names: Range<usize>| (names.clone().collect(), names.rev().collect());
    let one = |card: usize, word: usize| (vec![card], vec![word]);
    let singles = |names: Range<usize>| names.map(|name| true_reading(name..name + 1));
    let nines = [true_reading(0..9), true_reading(9..18)].into_iter();
    let generator = Generator::new(seed).cards(MAX_CARDS);
    let (kind, round) = (index % 8, index / 8);
    let mut outline: Vec<Outline> = match kind {
        // Fooled: every order of the first 18 cards fits, and the contradiction is in the last two.
        0 => nines
            .chain([one(18, 18), one(19, 18), one(19, 19)])
            .collect(),
        // Damned: one order fits, and the readings that single it out come last.
        1 => nines
            .chain([0..8, 9..17, 18..20].into_iter().flat_map(singles))
            .collect(),
        // Dazed: every order fits, so a solution must stop at the second.
        2 => (0..MAX_READINGS)
            .map(|n| true_reading(n % 2 * 10..n % 2 * 10 + 10))
            .collect(),
        // Fooled: some cards have one word too few between them, though each card has a candidate.
        3 => return first_case(generator.family(Family::Pigeonhole).cards(18)),
        // Dazed: the first card tries the word that the last card needs, and 8! orders lie between
        // them.
        6 => vec![((0..10).collect(), (0..10).collect()), one(9, 0)],
        // Dazed: this is the trap of kind 6, with 10! times as many orders to try before it shows.
        7 => vec![
            ((0..9).chain([19]).collect(), (0..10).collect()),
            ((9..19).collect(), (10..20).collect()),
            one(19, 0),
        ],
        _ => {
            // Kinds 4 and 5 are random cases of the largest size.
            let verdict = VerdictKind::ALL[(2 * round + kind) % 3];
            return first_case(generator.readings(MAX_READINGS).verdict(verdict));
        }
    };
    let stride = match round {
        0 => 1,
        _ => STRIDES[seed as usize % STRIDES.len()],
    };
    let order = (0..MAX_CARDS).map(|index| (round + index * stride) % MAX_CARDS);
    let names = names::simple().map(|side| order.clone().map(|index| side[index]).collect());
    // A solution may work through the readings from the last one, so every second round reverses
    // them.
    if round % 2 == 1 {
        outline.reverse();
    }
    let reading = |(cards, words): &Outline| Reading::numbered(&names, cards, words);
    outline.iter().map(reading).collect()
}

fn first_case(generator: Generator) -> Case {
    let text = generator.cases().ok().and_then(|mut cases| cases.next());
    parse_case(&text.expect("the family has this size"))
}

/// Explains how many assignments a search may have to try on `puzzle`, and how to avoid the search.
pub fn difficulty(puzzle: &Puzzle) -> String {
    let sizes = group_sizes(puzzle);
    let orders: u64 = sizes.iter().map(|&size| factorial(size)).product();
    let cards: usize = sizes.iter().sum();
    if cards <= 6 {
        return "It should not be slow: the case is tiny. Look for an endless loop, or for a wait for more input.".into();
    }
    let mut text = format!(
        "The case has {cards} cards, which can take their words in {} orders.\n",
        factorial(cards)
    );
    if orders > 1 {
        let together = sizes.iter().filter(|&&size| size > 1).map(usize::to_string);
        text += &format!(
            "Some are always drawn together, in groups of {}. Within the groups alone there are {orders} orders.\n",
            Vec::from_iter(together).join(" and "),
        );
    }
    text += match cards::solve(puzzle).map(|verdict| verdict.kind()) {
        Ok(VerdictKind::Dazed) => {
            "It is Dazed, so a search can stop at the second assignment that fits. But if it notices a wrong choice late, it can still try all the orders.\n"
        }
        Ok(VerdictKind::Fooled) => {
            "It is Fooled, so a search that finds the contradiction late tries all the orders.\n"
        }
        _ => "It is Damned, so a search that checks the readings late tries all the orders.\n",
    };
    text + "No search is needed: a card can mean only a word that is in exactly the same readings."
}

/// The number of cards in each group of cards that appear in exactly the same readings.
fn group_sizes(puzzle: &Puzzle) -> Vec<usize> {
    let evidence = Solver::new().evidence(puzzle);
    let groups = evidence.iter().filter_map(Evidence::groups).flatten();
    groups.map(|group| group.cards().len()).collect()
}

/// Computes n! for n up to 20, which is the judge's limit on cards and the most that fits in a
/// `u64`.
fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}
