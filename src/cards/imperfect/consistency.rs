//! The consistency test: whether some readings can all be true, and under which assignments.
//!
//! It takes polynomial time under every rule. Exact readings are decided by comparing signatures,
//! and readings with extra names by bipartite matching. The search for lies calls it on many
//! subsets of a case.

use super::solutions::{Common, Solutions};
use crate::cards::exact::signature::pairings;
use crate::cards::extras::Bipartite;
use crate::deadline::{Deadline, Stopped};
use crate::model::{
    CardId, Groups, Id, Incidence, Pairing, Part, ReadingId, Rule, SolveError, WordId,
};
use crate::watcher::Watcher;

/// What is known of the assignments under which some readings are all true.
pub(crate) struct Fit {
    pub(crate) first: Pairing,
    /// Another such assignment, if there is one.
    pub(crate) second: Option<Pairing>,
    /// The pairs that all of them have.
    pub(crate) certain: Pairing,
}

impl Fit {
    fn map(self, change: impl Fn(&Pairing) -> Pairing) -> Self {
        Self {
            first: change(&self.first),
            second: self.second.as_ref().map(&change),
            certain: change(&self.certain),
        }
    }

    pub(crate) fn solutions(self) -> Solutions {
        match self.second {
            None => Solutions::One(self.first),
            Some(second) => Solutions::Several {
                witnesses: Some([self.first, second]),
                common: Some(Common::of_pairs(self.certain)),
            },
        }
    }
}

/// An instance of the problem: a case, the rule that says when a reading is true, and a deadline.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'c> {
    pub(crate) case: &'c Incidence,
    pub(crate) rule: Rule,
    pub(crate) deadline: Deadline<'c>,
    pub(crate) watcher: Option<&'c dyn Watcher>,
}

impl<'c> Instance<'c> {
    /// Another `case` under the same rule and deadline.
    pub(crate) fn on<'o>(self, case: &'o Incidence) -> Instance<'o>
    where
        'c: 'o,
    {
        Instance { case, ..self }
    }

    /// Announces a test of this many `names`, and fails if the work must stop.
    fn before_test(self, names: usize) -> Result<(), Stopped> {
        self.deadline.check()?;
        self.watcher.map_or(Ok(()), |it| it.on_test(names))
    }

    /// The assignments that make every reading true, or `None` if there are none.
    pub(crate) fn fit(self) -> Result<Option<Fit>, SolveError> {
        self.before_test(self.case.names())?;
        Ok(match self.rule {
            Rule::Exact => {
                let groups = Groups::of(self.case);
                let certain = groups.lone_pairs(self.case);
                let mut all = pairings(self.case, groups);
                all.next().map(|first| Fit {
                    first,
                    second: all.next(),
                    certain,
                })
            }
            Rule::ExtraWords => {
                let graph = Bipartite::new(self.case, self.deadline)?;
                let Ok(first) = graph.assign()? else {
                    return Ok(None);
                };
                let certain = graph.certain(&first);
                Some(Fit {
                    second: graph.another(&first, &certain)?,
                    first,
                    certain,
                })
            }
            Rule::SilentCards => {
                let turned = Instance {
                    case: &self.case.turned(),
                    rule: Rule::ExtraWords,
                    ..self
                };
                turned
                    .fit()?
                    .map(|fit| fit.map(|pairing| pairing.turned(self.case.cards.count)))
            }
        })
    }

    /// Like [`fit`](Self::fit), but only `readings` have to be true.
    pub(crate) fn fit_within(self, readings: &[ReadingId]) -> Result<Option<Fit>, SolveError> {
        let part = Part::of(self.case, readings);
        let fit = self.on(&part.case).fit()?;
        Ok(fit.map(|fit| fit.map(|pairing| part.widen(pairing, self.case))))
    }

    /// Narrows down where the conflicts among `readings` lie. It returns subsets of them, the smallest
    /// first, and none if all `readings` can be true together. At least one subset holds a conflict, but
    /// the caller must test each to learn which.
    pub(crate) fn suspects(
        self,
        readings: &[ReadingId],
    ) -> Result<Vec<Vec<ReadingId>>, SolveError> {
        let case = Part::of(self.case, readings).case;
        self.before_test(case.names())?;
        let mut suspects: Vec<Vec<ReadingId>> = match self.rule {
            // The readings of a group with unequal numbers of cards and words conflict, unless the
            // signature of another such group includes them.
            Rule::Exact => {
                let groups = Groups::of(&case);
                let signatures = groups.signatures(&case);
                let uneven = groups.ids().filter(|&group| groups.excess(group) != 0);
                uneven.map(|group| signatures[group].to_vec()).collect()
            }
            Rule::ExtraWords => Bipartite::new(&case, self.deadline)?.suspects()?,
            Rule::SilentCards => Bipartite::new(&case.turned(), self.deadline)?.suspects()?,
        };
        suspects.sort_by_key(Vec::len);
        for reading in suspects.iter_mut().flatten() {
            *reading = readings[reading.index()];
        }
        Ok(suspects)
    }

    /// The cards and the words whose numbers show why `conflict` is one. For exact readings, these
    /// are the names that all its readings share. Otherwise they violate Hall's condition: some
    /// names that need a partner, and their fewer candidates.
    pub(crate) fn shortage(
        self,
        conflict: &[ReadingId],
    ) -> Result<(Vec<CardId>, Vec<WordId>), SolveError> {
        let part = Part::of(self.case, conflict);
        let (cards, words) = match self.rule {
            Rule::Exact => (part.case.cards.in_all(), part.case.words.in_all()),
            Rule::ExtraWords => Bipartite::new(&part.case, self.deadline)?.shortage()?,
            Rule::SilentCards => {
                let turned = part.case.turned();
                let (words, cards) = Bipartite::new(&turned, self.deadline)?.shortage()?;
                let cards = cards.into_iter().map(Id::cast).collect();
                (cards, words.into_iter().map(Id::cast).collect())
            }
        };
        let cards = cards.into_iter().map(|card| part.cards[card]).collect();
        let words = words.into_iter().map(|word| part.words[word]);
        Ok((cards, words.collect()))
    }
}
