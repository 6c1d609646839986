//! A case with its equal readings merged into weights, and what one solution tells of the others.

use super::solutions::Common;
use super::truthful::Truthful;
use crate::model::{CardId, IdVec, Incidence, Lists, Pairing, ReadingId, SolveError, WordId};

pub(super) struct Merged<'c> {
    pub(super) whole: Truthful<'c>,
    /// Each distinct reading once, with its names sorted.
    pub(super) case: Incidence,
    /// For each reading of the whole case, the one that stands for it.
    pub(super) stand_ins: IdVec<ReadingId, ReadingId>,
    pub(super) weights: IdVec<ReadingId, u64>,
}

impl<'c> Merged<'c> {
    pub(super) fn new(whole: Truthful<'c>) -> Self {
        let (case, stand_ins) = whole.case.merged();
        let mut weights = IdVec::filled(case.len(), 0);
        stand_ins.iter().for_each(|&reading| weights[reading] += 1);
        Self {
            whole,
            case,
            stand_ins,
            weights,
        }
    }

    /// Whether the sizes of a reading let it be true.
    pub(super) fn fits(&self, reading: ReadingId) -> bool {
        self.whole.rule.fits(
            self.case.cards.of[reading].len(),
            self.case.words.of[reading].len(),
        )
    }

    /// How many readings of the whole case are false under `pairing`.
    pub(super) fn lies(&self, pairing: &Pairing) -> usize {
        let false_readings = self.case.false_readings(self.whole.rule, pairing);
        false_readings
            .into_iter()
            .map(|reading| self.weights[reading] as usize)
            .sum()
    }

    /// What a `solution` has in common with the others that take no search to find: those with the
    /// same lies, and those in which one false reading replaces all the true ones that it touches.
    /// Without this, a case with many small doubts would take a search for each.
    pub(super) fn common(&self, solution: &Pairing) -> Result<Common, SolveError> {
        let case = &self.case;
        let lies = case.false_readings(self.whole.rule, solution);
        let mut is_false = IdVec::filled(case.len(), false);
        lies.iter().for_each(|&reading| is_false[reading] = true);
        let kept = Vec::from_iter(case.ids().filter(|&reading| !is_false[reading]));
        let fit = self.whole.on(case).fit_within(&kept)?;
        let mut pairs = fit.map_or_else(|| solution.clone(), |fit| fit.certain);

        let drawn: Lists<CardId, ReadingId> = case.cards.signatures_in(&kept);
        let spoken: Lists<WordId, ReadingId> = case.words.signatures_in(&kept);
        for lie in lies.into_iter().filter(|&lie| self.fits(lie)) {
            let (cards, words) = (&case.cards.of[lie], &case.words.of[lie]);
            let touched = cards
                .iter()
                .flat_map(|&card| &drawn[card])
                .chain(words.iter().flat_map(|&word| &spoken[word]));
            let Some(replaced) = self.no_heavier(touched.copied(), self.weights[lie]) else {
                continue;
            };
            is_false[lie] = false;
            for &card in replaced.iter().flat_map(|&reading| &case.cards.of[reading]) {
                let Some(word) = pairs[card] else { continue };
                let is_used = |reading: &ReadingId| {
                    !replaced.contains(reading)
                        && case.words.of[*reading].binary_search(&word).is_ok()
                };
                let is_in_lie =
                    cards.binary_search(&card).is_ok() && words.binary_search(&word).is_ok();
                if !is_in_lie && !drawn[card].iter().any(is_used) {
                    pairs[card] = None;
                }
            }
        }
        let false_readings = self
            .stand_ins
            .ids()
            .filter(|&reading| is_false[self.stand_ins[reading]])
            .collect();
        Ok(Common {
            pairs,
            false_readings,
        })
    }

    /// The distinct ones of `readings`, unless they weigh more than `most`, or are many.
    fn no_heavier(
        &self,
        readings: impl Iterator<Item = ReadingId>,
        mut most: u64,
    ) -> Option<Vec<ReadingId>> {
        const FEW: usize = 8;
        let mut distinct = Vec::new();
        for reading in readings {
            if !distinct.contains(&reading) {
                most = most
                    .checked_sub(self.weights[reading])
                    .filter(|_| distinct.len() < FEW)?;
                distinct.push(reading);
            }
        }
        Some(distinct)
    }
}
