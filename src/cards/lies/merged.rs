//! A case in which equal readings are merged into one reading with a weight. All searches work on
//! this form. The module also finds the solutions that follow from a known one without a search.

use super::meter::Meter;
use crate::cards::imperfect::consistency::{Fit, Instance};
use crate::cards::imperfect::solutions::Common;
use crate::model::{
    CardId, Groups, IdVec, Incidence, Lists, Pairing, ReadingId, Rule, SolveError, WordId,
};

/// The cost of making each reading false.
pub(super) type Weights = IdVec<ReadingId, u64>;

pub(super) struct Merged<'c> {
    /// The case as it was given.
    pub(super) whole: Instance<'c>,
    /// Each distinct reading once, with its names sorted.
    pub(super) case: Incidence,
    /// For each reading of the whole case, the merged reading that represents it.
    pub(super) representatives: IdVec<ReadingId, ReadingId>,
    pub(super) weights: Weights,
    pub(super) meter: &'c Meter<'c>,
}

impl<'c> Merged<'c> {
    pub(super) fn new(whole: Instance<'c>, meter: &'c Meter<'c>) -> Self {
        Self::of(whole, whole.case, meter)
    }

    /// The case without the names that cannot cause a conflict: under the exact rule, the groups
    /// with as many cards as words. It has the same conflicts as the case, but not the same
    /// assignments.
    pub(super) fn kernel(whole: Instance<'c>, meter: &'c Meter<'c>) -> Self {
        match whole.rule {
            Rule::Exact => Self::of(whole, &Groups::of(whole.case).unbalanced(whole.case), meter),
            Rule::ExtraWords | Rule::SilentCards => Self::new(whole, meter),
        }
    }

    fn of(whole: Instance<'c>, case: &Incidence, meter: &'c Meter<'c>) -> Self {
        let (case, representatives) = case.merged();
        let mut weights = IdVec::filled(case.len(), 0);
        for &reading in representatives.iter() {
            weights[reading] += 1;
        }
        let watcher = meter.as_watcher();
        Self {
            whole: Instance { watcher, ..whole },
            meter,
            case,
            representatives,
            weights,
        }
    }

    /// Whether the sizes of a reading let it be true.
    pub(super) fn fits(&self, reading: ReadingId) -> bool {
        let (cards, words) = (&self.case.cards.of[reading], &self.case.words.of[reading]);
        self.whole.rule.fits(cards.len(), words.len())
    }

    /// The readings whose sizes let them be true.
    pub(super) fn fitting(&self) -> Vec<ReadingId> {
        self.case.ids().filter(|&it| self.fits(it)).collect()
    }

    /// Whether a true `reading` rules out the pair: it holds a bound name of the pair, but not the
    /// other name.
    pub(super) fn forbids(&self, reading: ReadingId, (card, word): (CardId, WordId)) -> bool {
        let has_card = self.case.cards.of[reading].binary_search(&card).is_ok();
        let has_word = self.case.words.of[reading].binary_search(&word).is_ok();
        match (has_card, has_word) {
            (true, false) => self.whole.rule.binds_cards(),
            (false, true) => self.whole.rule.binds_words(),
            _ => false,
        }
    }

    /// Whether each reading is true under `pairing`.
    pub(super) fn truths(&self, pairing: &Pairing) -> IdVec<ReadingId, bool> {
        let mut truths = IdVec::filled(self.case.len(), true);
        for lie in self.case.false_readings(self.whole.rule, pairing) {
            truths[lie] = false;
        }
        truths
    }

    /// The assignments that make true every reading that `pairing` makes true.
    pub(super) fn fit(&self, pairing: &Pairing) -> Result<Fit, SolveError> {
        let truths = self.truths(pairing);
        let kept = Vec::from_iter(truths.ids().filter(|&reading| truths[reading]));
        let fit = self.whole.on(&self.case).fit_within(&kept)?;
        Ok(fit.expect("the pairing makes them true"))
    }

    /// How many readings of the whole case are false under `pairing`.
    pub(super) fn lies(&self, pairing: &Pairing) -> usize {
        let false_readings = self.case.false_readings(self.whole.rule, pairing);
        let weight = |reading: ReadingId| self.weights[reading] as usize;
        false_readings.into_iter().map(weight).sum()
    }

    /// What `solution` has in common with its neighbours, the solutions that take no search to
    /// find. A neighbour has the same lies, or makes one lie true at the cost of all the true
    /// readings that share a name with it. Without this step, a case with many small independent
    /// ties would take a search for each.
    pub(super) fn common(&self, solution: &Pairing) -> Result<Common, SolveError> {
        let case = &self.case;
        let mut is_true = self.truths(solution);
        let (kept, lies): (Vec<_>, Vec<_>) = case.ids().partition(|&reading| is_true[reading]);
        let mut pairs = self.fit(solution)?.certain;

        let drawn: Lists<CardId, ReadingId> = case.cards.signatures_in(&kept);
        let spoken: Lists<WordId, ReadingId> = case.words.signatures_in(&kept);
        for lie in lies.into_iter().filter(|&lie| self.fits(lie)) {
            let (cards, words) = (&case.cards.of[lie], &case.words.of[lie]);
            let by_card = drawn.of(cards).flatten();
            let touched = by_card.chain(spoken.of(words).flatten()).copied();
            let Some(replaced) = self.few_and_no_heavier(touched, self.weights[lie]) else {
                continue;
            };
            is_true[lie] = true;
            for &card in replaced.iter().flat_map(|&reading| &case.cards.of[reading]) {
                let Some(word) = pairs[card] else { continue };
                let has_word = |it: ReadingId| case.words.of[it].binary_search(&word).is_ok();
                let is_used = |it: &ReadingId| !replaced.contains(it) && has_word(*it);
                let is_in_lie = cards.binary_search(&card).is_ok() && has_word(lie);
                if !is_in_lie && !drawn[card].iter().any(is_used) {
                    pairs[card] = None;
                }
            }
        }
        let is_false = |&reading: &ReadingId| !is_true[self.representatives[reading]];
        let false_readings = self.representatives.ids().filter(is_false).collect();
        Ok(Common {
            pairs,
            false_readings,
        })
    }

    /// Returns `readings` without repeats, or `None` if they weigh more than `most` together or are
    /// more than a few.
    fn few_and_no_heavier(
        &self,
        readings: impl Iterator<Item = ReadingId>,
        mut most: u64,
    ) -> Option<Vec<ReadingId>> {
        const FEW: usize = 8;
        let mut distinct = Vec::new();
        for reading in readings {
            if !distinct.contains(&reading) {
                if distinct.len() == FEW {
                    return None;
                }
                most = most.checked_sub(self.weights[reading])?;
                distinct.push(reading);
            }
        }
        Some(distinct)
    }
}
