//! Cores that need no solver. Two readings are *rivals* if they cannot both be true, and of a clique
//! of rivals all but one are false.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::deadline::Stopped;
use crate::model::{Appearances, Id, IdVec, Lists, ReadingId};
use crate::sat::{Cores, Lit};
use crate::solve::merged::Merged;

/// The listing of rivals ends after this many steps, since it is quadratic if a name is in most
/// readings. The solver finds those that are missed.
const MAX_STEPS: usize = 20_000_000;
const MAX_RIVALS: usize = 2_000_000;
/// A larger clique of readings that share one side is paid for without listing its rivals.
const CROWD: usize = 64;

type Rivals = Lists<ReadingId, ReadingId>;

/// Writes a clause for each two rivals, and pays for a greedy cover of the readings by cliques.
pub(super) fn pay_for(
    merged: &Merged<'_>,
    truths: &IdVec<ReadingId, Lit>,
    cores: &mut Cores<'_>,
) -> Result<(), Stopped> {
    pay_for_crowds(merged, &merged.case.cards, truths, cores)?;
    pay_for_crowds(merged, &merged.case.words, truths, cores)?;
    let assumed = Vec::from_iter(
        truths
            .ids()
            .filter(|&reading| cores.weight(truths[reading]) > 0),
    );
    let rivals = list(merged, &assumed)?;
    for (a, b) in rivals.pairs().filter(|(a, b)| a < b) {
        cores.cnf.clause(&[!truths[a], !truths[b]])?;
    }

    // Those with the fewest rivals left go first, since they have the fewest cliques to be in.
    let mut degrees: IdVec<ReadingId, usize> = rivals.iter().map(<[ReadingId]>::len).collect();
    let mut queue = BinaryHeap::from_iter(
        assumed
            .iter()
            .map(|&reading| Reverse((degrees[reading], reading))),
    );
    while let Some(Reverse((degree, reading))) = queue.pop() {
        while degree == degrees[reading] && cores.weight(truths[reading]) > 0 {
            let mut open = Vec::from_iter(
                rivals[reading]
                    .iter()
                    .copied()
                    .filter(|&rival| cores.weight(truths[rival]) > 0),
            );
            let mut clique = vec![reading];
            while let Some(&next) = open.iter().min_by_key(|&&rival| degrees[rival]) {
                clique.push(next);
                open.retain(|other| rivals[next].binary_search(other).is_ok());
            }
            if clique.len() < 2 {
                break;
            }
            cores.at_most_one(&Vec::from_iter(clique.iter().map(|&member| truths[member])))?;
            let spent = clique
                .iter()
                .filter(|&&member| cores.weight(truths[member]) == 0);
            for &rival in spent.flat_map(|&member| &rivals[member]) {
                degrees[rival] -= 1;
                if cores.weight(truths[rival]) > 0 {
                    queue.push(Reverse((degrees[rival], rival)));
                }
            }
        }
    }
    Ok(())
}

/// Distinct readings with as many cards as words, and the same names on one `side`, are all rivals.
fn pay_for_crowds<I: Id>(
    merged: &Merged<'_>,
    side: &Appearances<I>,
    truths: &IdVec<ReadingId, Lit>,
    cores: &mut Cores<'_>,
) -> Result<(), Stopped> {
    let is_even = |&reading: &ReadingId| 2 * side.of[reading].len() == merged.case.size(reading);
    let mut even = Vec::from_iter(truths.ids().filter(is_even));
    even.sort_by_key(|&reading| &side.of[reading]);
    for crowd in even.chunk_by(|&a, &b| side.of[a] == side.of[b]) {
        let mut clique = Vec::from_iter(crowd.iter().map(|&reading| truths[reading]));
        loop {
            clique.retain(|&truth| cores.weight(truth) > 0);
            if clique.len() <= CROWD {
                break;
            }
            cores.at_most_one(&clique)?;
        }
    }
    Ok(())
}

/// Two readings are rivals if what they share, or what they have between them, could not be a true reading.
fn list(merged: &Merged<'_>, readings: &[ReadingId]) -> Result<Rivals, Stopped> {
    let (case, rule) = (&merged.case, merged.whole.rule);
    let (drawn, spoken) = (
        case.cards.signatures_in(readings),
        case.words.signatures_in(readings),
    );
    let mut shared: IdVec<ReadingId, [usize; 2]> = IdVec::filled(case.len(), [0; 2]);
    let (mut met, mut found, mut steps) = (Vec::new(), Vec::new(), 0);
    for &reading in readings {
        let (cards, words) = (&case.cards.of[reading], &case.words.of[reading]);
        let by_card = cards.iter().map(|&card| (0, &drawn[card]));
        let before = steps;
        for (side, others) in by_card.chain(words.iter().map(|&word| (1, &spoken[word]))) {
            for &other in others.iter().take_while(|&&other| other < reading) {
                met.extend((shared[other] == [0; 2]).then_some(other));
                shared[other][side] += 1;
                steps += 1;
            }
        }
        met.sort_unstable();
        for other in met.drain(..) {
            let [in_cards, in_words] = std::mem::take(&mut shared[other]);
            let all_cards = cards.len() + case.cards.of[other].len() - in_cards;
            let all_words = words.len() + case.words.of[other].len() - in_words;
            if !rule.fits(in_cards, in_words) || !rule.fits(all_cards, all_words) {
                found.push((reading, other));
            }
        }
        merged.whole.deadline.spend(steps - before)?;
        if steps > MAX_STEPS || found.len() > MAX_RIVALS {
            break;
        }
    }
    // Each list comes out sorted: the earlier rivals, and then the later ones.
    let later = found.iter().map(|&(reading, other)| (other, reading));
    Ok(Lists::from_pairs(
        case.len(),
        found.iter().copied().chain(later),
    ))
}
