//! Finding the conflicts of a case, as the search needs them.

use super::graph::{ConflictGraph, Dropped, Weights};
use super::search;
use crate::model::{
    CardId, IdVec, Incidence, LieBounds, Lists, MAX_PAIRS, ReadingId, SolveError, WordId,
};
use crate::solve::conflict::Effort;
use crate::solve::truthful::{Fit, Truthful};

/// Listing all rivals is quadratic if a name is in most readings. After this many steps, a reading
/// gets its list only once it shows up in a conflict.
const EAGER_STEPS: usize = 100_000_000;

/// The conflicts are those of the case's [essence](Truthful::essence). All reading ids here are its
/// own, unless said otherwise.
pub(super) struct Conflicts<'c> {
    pub(super) whole: Truthful<'c>,
    essence: Incidence,
    /// For each reading of the whole case, the one that stands for it.
    pub(super) merged: IdVec<ReadingId, ReadingId>,
    /// How many readings each one stands for.
    pub(super) counts: Weights,
    pub(super) graph: ConflictGraph,
    pub(super) nodes: u64,
    drawn: Lists<CardId, ReadingId>,
    spoken: Lists<WordId, ReadingId>,
    /// Whether a reading's rivals have been listed, or need not be.
    listed: IdVec<ReadingId, bool>,
    /// The reading that last had each name, and that last met each reading.
    card_seen: IdVec<CardId, Option<ReadingId>>,
    word_seen: IdVec<WordId, Option<ReadingId>>,
    met: IdVec<ReadingId, Option<ReadingId>>,
}

impl<'c> Conflicts<'c> {
    pub(super) fn new(whole: Truthful<'c>) -> Result<Self, SolveError> {
        let (essence, merged) = whole.essence();
        let mut counts = Weights::filled(essence.len(), 0);
        merged.iter().for_each(|&reading| counts[reading] += 1);
        let mut conflicts = Self {
            whole,
            merged,
            counts,
            graph: ConflictGraph::new(essence.len()),
            nodes: 0,
            drawn: essence.cards.signatures(),
            spoken: essence.words.signatures(),
            listed: IdVec::filled(essence.len(), false),
            card_seen: IdVec::filled(essence.cards.count, None),
            word_seen: IdVec::filled(essence.words.count, None),
            met: IdVec::filled(essence.len(), None),
            essence,
        };
        for (reading, cards, words) in conflicts.essence.readings() {
            if !whole.rule.fits(cards.len(), words.len()) {
                conflicts.graph.add_set(vec![reading]);
                conflicts.listed[reading] = true;
            }
        }
        let mut steps = 0;
        for reading in conflicts.essence.ids() {
            if steps < EAGER_STEPS {
                steps += conflicts.list_rivals(reading)?;
            }
        }
        Ok(conflicts)
    }

    /// The cheapest choice below `limit` that leaves the other readings true together.
    pub(super) fn cheapest(
        &mut self,
        weights: &Weights,
        mut limit: u64,
        bounds: &mut LieBounds,
    ) -> Result<Option<Dropped>, SolveError> {
        let (mut best, mut hint) = (None, Dropped::filled(weights.len(), false));
        loop {
            self.graph.sort();
            let floor = search::floor(&self.graph, weights, self.whole.deadline)?;
            bounds.proved(floor.min(limit) as usize);
            // Another engine may have proved more.
            if floor.max(bounds.at_least as u64) >= limit {
                return Ok(best);
            }
            // Quick choices bring out most conflicts, and leave the search something to beat.
            let guess = loop {
                self.whole.deadline.spend(self.graph.edges as usize)?;
                let guess = self.graph.greedy(weights, &hint);
                if !self.learn(&guess)? {
                    break guess;
                }
            };
            let cost = guess.cost(weights);
            bounds.found(cost as usize);
            if cost < limit {
                (limit, best) = (cost, Some(guess));
            }
            if bounds.at_least as u64 >= limit {
                return Ok(best);
            }

            self.graph.sort();
            match search::cheapest(
                &self.graph,
                weights,
                limit,
                self.whole.deadline,
                &mut self.nodes,
            )? {
                None => return Ok(best),
                Some(choice) if !self.learn(&choice)? => return Ok(Some(choice)),
                Some(choice) => hint = choice,
            }
            bounds.proved(hint.cost(weights) as usize);
        }
    }

    /// The same choice, for the readings of the whole case.
    pub(super) fn widen(&self, dropped: &Dropped) -> Dropped {
        self.merged
            .iter()
            .map(|&reading| dropped[reading])
            .collect()
    }

    /// The assignments of the whole case that go with a choice from [`Self::cheapest`].
    pub(super) fn fit(&self, dropped: &Dropped) -> Result<Fit, SolveError> {
        let fit = self.whole.fit_within(&self.widen(dropped).kept())?;
        Ok(fit.expect("the kept readings were checked to be true together"))
    }

    /// Adds conflicts among the readings that a choice keeps, and tells whether there were any.
    fn learn(&mut self, dropped: &Dropped) -> Result<bool, SolveError> {
        let conflicts =
            self.whole
                .on(&self.essence)
                .conflicts(&dropped.kept(), usize::MAX, Effort::Search)?;
        let any = !conflicts.is_empty();
        for conflict in conflicts {
            for &reading in &conflict {
                self.list_rivals(reading)?;
            }
            match conflict[..] {
                [a, b] if self.graph.rivals[a].contains(&b) => {}
                [a, b] => self.graph.add_edge(a, b),
                _ => drop(self.graph.add_set(conflict)),
            }
        }
        Ok(any)
    }

    /// Two readings conflict if the names that they share could not make a true reading. Returns
    /// the steps taken.
    fn list_rivals(&mut self, reading: ReadingId) -> Result<usize, SolveError> {
        if std::mem::replace(&mut self.listed[reading], true) {
            return Ok(0);
        }
        let (essence, rule, this) = (&self.essence, self.whole.rule, Some(reading));
        let (cards, words) = (&essence.cards.of[reading], &essence.words.of[reading]);
        cards.iter().for_each(|&card| self.card_seen[card] = this);
        words.iter().for_each(|&word| self.word_seen[word] = this);
        let by_card = cards
            .iter()
            .filter(|_| rule.binds_cards())
            .flat_map(|&card| &self.drawn[card]);
        let by_word = words
            .iter()
            .filter(|_| rule.binds_words())
            .flat_map(|&word| &self.spoken[word]);
        let mut steps = 0;
        for &other in by_card.chain(by_word) {
            steps += 1;
            if !self.listed[other] && self.met[other].replace(reading) != this {
                steps += essence.size(other);
                let cards = essence.cards.of[other]
                    .iter()
                    .filter(|&&card| self.card_seen[card] == this);
                let words = essence.words.of[other]
                    .iter()
                    .filter(|&&word| self.word_seen[word] == this);
                if !rule.fits(cards.count(), words.count()) {
                    self.graph.add_edge(reading, other);
                }
            }
        }
        self.whole.deadline.spend(steps)?;
        if self.graph.edges > MAX_PAIRS {
            return Err(SolveError::TooManyPairs(MAX_PAIRS));
        }
        Ok(steps)
    }
}
