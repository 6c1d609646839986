//! Chooses the *shape* of a case, which is the list of readings that each card and each word appears
//! in. The names themselves are chosen later. There is a function for each family.

use std::iter;

use foldhash::{HashSet, HashSetExt};

use super::family::{DRAWN, Family, Plan};
use crate::model::Rule;
use crate::model::VerdictKind::{Dazed, Fooled};
use crate::model::judge::MAX_CARDS_IN_READING;
use crate::rng::Rng;

/// The readings in which a name appears. They are in rising order until noise is added.
pub(super) type Signature = Vec<usize>;

pub(super) struct Shape {
    pub(super) readings: usize,
    pub(super) cards: Vec<Signature>,
    pub(super) words: Vec<Signature>,
}

impl Shape {
    fn new(readings: usize, cards: Vec<Signature>, words: Vec<Signature>) -> Self {
        Self {
            readings,
            cards,
            words,
        }
    }
}

/// Makes a random shape for a plan that `family` can meet.
pub(super) fn of(family: Family, plan: Plan, rule: Rule, rng: &mut Rng) -> Shape {
    let readings = plan.readings;
    // A Fooled case is a true one with one word changed. For a few tiny cases no such change
    // exists, and then another case is drawn.
    loop {
        let cards = match family {
            Family::Judge => judge(plan, rng),
            Family::Sparse if plan.lies.is_some() => drawn(plan, rng),
            Family::Cover => return cover(plan, rng),
            Family::Rival => return rival(plan, rng),
            Family::Skewed => return skewed(plan, rule, rng),
            Family::Sparse => sparse(plan, rng),
            Family::Dense => return dense(plan, rng),
            Family::OneGroup => vec![(0..readings).collect(); plan.cards],
            Family::Pigeonhole | Family::Thrash => return pigeonhole(plan),
        };
        let mut words = cards.clone();
        if plan.verdict != Fooled || mishear(&mut words, rng) {
            return Shape::new(readings, cards, words);
        }
    }
}

/// Makes a case of the judge's kind. It starts from the smallest signatures that give the verdict,
/// and then adds cards to readings as long as the verdict stays. A signature is a bit set here.
fn judge(plan: Plan, rng: &mut Rng) -> Vec<Signature> {
    let (cards, readings) = (plan.cards, plan.readings);
    let apart = plan.verdict != Dazed && cards < 1 << readings;
    let mut sets: Vec<u32> = if apart {
        // Taking the sets with the fewest bits keeps every reading within the judge's size.
        let singles = (0..readings).map(|reading| 1 << reading);
        let with_bits = |bits| (1..1 << readings).filter(move |s: &u32| s.count_ones() == bits);
        let larger = [2, 3, 4].into_iter().flat_map(with_bits);
        singles.chain(larger).take(cards).collect()
    } else {
        (0..cards).map(|card| 1 << (card % readings)).collect()
    };
    // For a Dazed case, another card gets the signature of card 0, and the two are always added together.
    let twin = (plan.verdict == Dazed).then(|| readings.min(cards - 1));
    if let Some(twin) = twin {
        sets[twin] = sets[0];
    }
    for bit in (0..readings).map(|reading| 1 << reading) {
        let target = 1 + rng.below(cards.min(MAX_CARDS_IN_READING));
        for card in rng.permutation(cards) {
            let size = sets.iter().filter(|&set| set & bit != 0).count();
            if size >= target {
                break;
            }
            let grown = sets[card] | bit;
            match twin {
                Some(twin) if card == 0 || card == twin => {
                    if size + 2 <= MAX_CARDS_IN_READING {
                        (sets[0], sets[twin]) = (grown, grown);
                    }
                }
                _ if apart && sets.contains(&grown) => {}
                _ => sets[card] = grown,
            }
        }
    }
    let signature = |set: &u32| (0..readings).filter(|r| set >> r & 1 == 1).collect();
    sets.iter().map(signature).collect()
}

/// The readings form a ring. Each card is in one of them and in another less than halfway on, and
/// no two cards take the same step from the same start.
fn sparse(plan: Plan, rng: &mut Rng) -> Vec<Signature> {
    let readings = plan.readings;
    let distinct = plan.cards - usize::from(plan.verdict == Dazed);
    let steps = readings.div_ceil(2);
    let first_steps: Vec<usize> = (0..readings).map(|_| rng.below(steps)).collect();
    let mut cards = vec![Signature::new(); distinct];
    let mut empty = vec![true; readings];
    for (card, signature) in cards.iter_mut().enumerate() {
        let start = card % readings;
        let end = (start + (first_steps[start] + card / readings) % steps) % readings;
        signature.extend([start, end]);
        (empty[start], empty[end]) = (false, false);
    }
    for reading in (0..readings).filter(|&reading| empty[reading]) {
        cards[rng.below(distinct)].push(reading);
    }
    for signature in &mut cards {
        signature.sort_unstable();
        signature.dedup();
    }
    if plan.verdict == Dazed {
        cards.push(cards[rng.below(distinct)].clone());
    }
    cards
}

/// Each reading draws half of the cards. A card that none has drawn takes the place of one that has
/// other readings. Then one word of one reading is replaced by a word that the reading lacks.
fn dense(plan: Plan, rng: &mut Rng) -> Shape {
    let (readings, half) = (plan.readings, plan.cards.div_ceil(2));
    loop {
        let mut cards = vec![Signature::new(); plan.cards];
        for reading in 0..readings {
            for &card in &rng.permutation(plan.cards)[..half] {
                cards[card].push(reading);
            }
        }
        for card in 0..plan.cards {
            while cards[card].is_empty() {
                let other = &mut cards[rng.below(plan.cards)];
                if other.len() > 1 {
                    cards[card] = vec![other.remove(rng.below(other.len()))];
                }
            }
        }
        let mut words = cards.clone();
        let [reading, said, heard] = [readings, plan.cards, plan.cards].map(|end| rng.below(end));
        if let [Ok(old), Err(new)] = [said, heard].map(|it| words[it].binary_search(&reading)) {
            words[said].remove(old);
            words[heard].insert(new, reading);
            // If the change has only swapped two words, an assignment still exists.
            if words[said] != cards[heard] {
                return Shape::new(readings, cards, words);
            }
        }
    }
}

/// Each reading draws 5 to 10 cards. First every card is put into one reading, so that none is left out.
fn drawn(plan: Plan, rng: &mut Rng) -> Vec<Signature> {
    let mut cards = vec![Signature::new(); plan.cards];
    for reading in 0..plan.readings {
        let size = plan.cards.min(DRAWN.start() + rng.below(DRAWN.count()));
        let mut hand: Vec<usize> = (reading..plan.cards).step_by(plan.readings).collect();
        while hand.len() < size {
            let card = rng.below(plan.cards);
            if !hand.contains(&card) {
                hand.push(card);
            }
        }
        for card in hand {
            cards[card].push(reading);
        }
    }
    cards
}

/// From the middle on, each of a tenth of the cards has the word of the next of them.
fn rival(plan: Plan, rng: &mut Rng) -> Shape {
    let (readings, cards) = (plan.readings, drawn(plan, rng));
    let moved = &rng.permutation(plan.cards)[..plan.cards.div_ceil(10).max(2).min(plan.cards)];
    let mut words = cards.clone();
    for (&card, &word) in moved.iter().zip(moved.iter().cycle().skip(1)) {
        words[word].retain(|&reading| reading < readings / 2);
        let is_late = |reading: &&usize| **reading >= readings / 2;
        words[word].extend(cards[card].iter().filter(is_late));
    }
    Shape::new(readings, cards, words)
}

/// Name n is drawn in proportion to 1/(n + 1). Each card is also dealt to one reading.
fn skewed(plan: Plan, rule: Rule, rng: &mut Rng) -> Shape {
    const EXTRAS: usize = 5;
    let weights = (1..=plan.cards).map(|rank| (1 << 26) / rank);
    let totals = Vec::from_iter(weights.scan(0, |total, weight| {
        *total += weight;
        Some(*total)
    }));
    let fill = |hand: &mut Vec<usize>, more: usize, rng: &mut Rng| {
        let size = plan.cards.min(hand.len() + more);
        while hand.len() < size {
            let drawn = rng.below(totals[plan.cards - 1]);
            let name = totals.partition_point(|&total| total <= drawn);
            if !hand.contains(&name) {
                hand.push(name);
            }
        }
    };
    let mut sides = [(); 2].map(|()| vec![Signature::new(); plan.cards]);
    for reading in 0..plan.readings {
        let mut cards = Vec::from_iter((reading < plan.cards).then_some(reading));
        let more = 1 + rng.below(3) - cards.len();
        fill(&mut cards, more, rng);
        let mut words = cards.clone();
        if rng.below(10) < 3 && cards.len() < plan.cards {
            fill(&mut words, 1, rng);
            words.swap_remove(rng.below(cards.len()));
        }
        match rule {
            Rule::Exact => {}
            Rule::ExtraWords => fill(&mut words, EXTRAS, rng),
            Rule::SilentCards => fill(&mut cards, EXTRAS, rng),
        }
        for (side, hand) in sides.iter_mut().zip([cards, words]) {
            for name in hand {
                side[name].push(reading);
            }
        }
    }
    let [cards, words] = sides;
    Shape::new(plan.readings, cards, words)
}

/// A card for each edge of a random graph, and a word for each end of it. The first edges touch
/// every vertex, since a reading cannot be empty.
fn cover(plan: Plan, rng: &mut Rng) -> Shape {
    let readings = plan.readings;
    let mut first = (0..readings).step_by(2).map(|a| (a, (a + 1) % readings));
    let (mut cards, mut edges) = (Vec::new(), HashSet::new());
    while cards.len() < plan.cards {
        let (a, b) = first
            .next()
            .unwrap_or_else(|| (rng.below(readings), rng.below(readings)));
        if a != b && edges.insert((a.min(b), a.max(b))) {
            cards.push(vec![a.min(b), a.max(b)]);
        }
    }
    let words = Vec::from_iter(cards.iter().flatten().map(|&end| vec![end]));
    Shape::new(readings, cards, words)
}

/// The first three readings form four groups. Two groups have a card too many and two a word too
/// many, so every reading has as many cards as words. Each further reading, which only a thrash
/// case has, gets two cards and two words of its own.
fn pigeonhole(plan: Plan) -> Shape {
    let independent = (3..plan.readings).flat_map(|reading| [vec![reading], vec![reading]]);
    let mut cards = Vec::from_iter(independent);
    let mut words = cards.clone();
    let count = plan.cards - cards.len();
    let signatures = [vec![0, 1], vec![2], vec![1], vec![0, 2]];
    for (group, signature) in signatures.iter().enumerate() {
        let pairs = (count + 1 - group) / 4;
        let crowded = group < 2;
        cards.extend(iter::repeat_n(signature, pairs + usize::from(crowded)).cloned());
        words.extend(iter::repeat_n(signature, pairs + usize::from(!crowded)).cloned());
    }
    Shape::new(plan.readings, cards, words)
}

/// Tries to replace one word of one reading by another word of the case, so that no assignment is
/// left and every word is still spoken somewhere.
fn mishear(words: &mut [Signature], rng: &mut Rng) -> bool {
    for _ in 0..100 {
        let (said, heard) = (rng.below(words.len()), rng.below(words.len()));
        let mut rest = words[said].clone();
        let reading = rest.remove(rng.below(rest.len()));
        // If the other word had the signature `rest`, the change would only swap the two words, and
        // an assignment would still exist.
        if let Err(place) = words[heard].binary_search(&reading)
            && !rest.is_empty()
            && rest != words[heard]
        {
            words[said] = rest;
            words[heard].insert(place, reading);
            return true;
        }
    }
    false
}
