//! Backtracking as a textbook has it, which knows no signatures. The candidates of a card are the
//! words that all its readings have. The card with the fewest left goes next (minimum remaining
//! values), and the word that it takes is struck from all others (forward checking).

use super::observer::{Observer, Step};
use super::outcome::Outcome;
use crate::cards::settings::Goal;
use crate::deadline::{Deadline, Stopped};
use crate::model::{
    CardId, IdVec, Incidence, Lists, MAX_PAIRS, Pairing, SolveError, Tally, WordId,
};

/// The search reads the clock each time that it has looked at this many cards.
const WORK_BETWEEN_CHECKS: usize = 50_000;

/// Returns the verdict, and the number of nodes, which is how often a card was given a word.
pub(super) fn solve(
    case: &Incidence,
    goal: Goal,
    deadline: Deadline<'_>,
    observer: &mut impl Observer,
) -> Result<(Outcome, u64), SolveError> {
    deadline.check()?;
    if case.cards.count != case.words.count {
        observer.step(0, Step::Refuted("the numbers of cards and of words differ"));
        return Ok((Outcome::Fooled, 0));
    }
    let candidates = candidates(case, deadline)?;
    let mut search = Search {
        wanted_by: candidates.transpose(case.words.count),
        candidates,
        nodes: 0,
        deadline,
        observer,
    };
    let mut found = search.run(2, None)?.into_iter();
    let outcome = match (found.next(), found.next()) {
        (None, _) => Outcome::Fooled,
        (Some(only), None) => Outcome::Damned(only),
        (Some(_), Some(_)) if goal != Goal::Certain => Outcome::Dazed { certain: None },
        (Some(mut pairs), Some(second)) => {
            pairs.intersect(&second);
            // A pair is certain if there is no solution without it.
            for card in pairs.ids() {
                let Some(word) = pairs[card] else { continue };
                for other in search.run(1, Some((card, word)))? {
                    pairs.intersect(&other);
                }
            }
            Outcome::Dazed {
                certain: Some(pairs),
            }
        }
    };
    Ok((outcome, search.nodes))
}

/// Lists for each card the words that are in every one of its readings.
fn candidates(
    case: &Incidence,
    deadline: Deadline<'_>,
) -> Result<Lists<CardId, WordId>, SolveError> {
    let mut candidates = Lists::default();
    let mut times = Tally::new(case.words.count);
    for readings in case.cards.signatures().iter() {
        deadline.check()?;
        times.count(case.words.of.of(readings));
        let spoken = case.words.of.of(readings).take(1).flatten().copied();
        candidates.push_list(spoken.filter(|&word| times.get(word) == readings.len()));
        times.drain(|_, _| {});
        if candidates.total() as u64 > MAX_PAIRS {
            return Err(SolveError::TooManyPairs(MAX_PAIRS));
        }
    }
    Ok(candidates)
}

struct Search<'d, O> {
    candidates: Lists<CardId, WordId>,
    /// For each word, the cards that have it as a candidate.
    wanted_by: Lists<WordId, CardId>,
    nodes: u64,
    deadline: Deadline<'d>,
    observer: &'d mut O,
}

impl<O: Observer> Search<'_, O> {
    /// Finds up to `enough` assignments that do not have the `banned` pair.
    fn run(
        &mut self,
        enough: usize,
        banned: Option<(CardId, WordId)>,
    ) -> Result<Vec<Pairing>, Stopped> {
        let mut word_of = Pairing::filled(self.candidates.len(), None);
        let mut found = Vec::new();
        let mut is_taken: IdVec<WordId, bool> = IdVec::filled(self.wanted_by.len(), false);
        // How many candidates of each card are not taken.
        let mut left: IdVec<CardId, usize> = self.candidates.iter().map(<[WordId]>::len).collect();
        // The stack holds each card that is being tried, with the candidates that it has yet to try.
        let mut stack: Vec<(CardId, std::slice::Iter<'_, WordId>)> = Vec::new();
        let mut work = WORK_BETWEEN_CHECKS;
        loop {
            // Each node looks at every card, so a large case needs the clock more often.
            work += word_of.len();
            if work >= WORK_BETWEEN_CHECKS {
                work = 0;
                self.deadline.check()?;
            }
            let open = word_of.ids().filter(|&card| word_of[card].is_none());
            if let Some(card) = open.min_by_key(|&card| left[card]) {
                let candidates = &self.candidates[card];
                if left[card] == 0 {
                    self.observer
                        .step(stack.len(), Step::DeadEnd(card, candidates));
                }
                stack.push((card, candidates.iter()));
            } else {
                self.observer.step(stack.len(), Step::Found);
                found.push(word_of.clone());
            }
            if found.len() >= enough {
                return Ok(found);
            }
            // Go back to the latest card that has an untried candidate, and give it that word.
            loop {
                let Some((card, untried)) = stack.last_mut() else {
                    return Ok(found);
                };
                if let Some(word) = word_of[*card].take() {
                    is_taken[word] = false;
                    for &other in &self.wanted_by[word] {
                        left[other] += 1;
                    }
                }
                if let Some(&word) =
                    untried.find(|&&word| !is_taken[word] && banned != Some((*card, word)))
                {
                    word_of[*card] = Some(word);
                    is_taken[word] = true;
                    for &other in &self.wanted_by[word] {
                        left[other] -= 1;
                    }
                    let choice = Step::Choice(*card, word);
                    self.observer.step(stack.len() - 1, choice);
                    self.nodes += 1;
                    break;
                }
                stack.pop();
            }
        }
    }
}
