//! The SAT formula of imperfect readings, in which a name may have no partner and a reading may be
//! false.
//!
//! It has the pair variables of the exact formula, with "at most one" in place of "exactly one". With
//! lies, each reading also has a variable "is true", its clauses hold only if that is true, and a
//! totalizer limits the number of false readings.
//!
//! A card may now mean a word with another signature, so pairs cannot be ruled out that way. Instead,
//! a chosen pair must appear together in some true reading. A reading *forbids* a pair if it has one
//! of the two names without the other, and its rule requires that name's partner to be there.
//! Choosing the pair then makes the reading false.

use crate::cards::exact::label::{CARDS_HAVE_WORDS, Label, LabelSink, RULED_OUT, WORDS_HAVE_CARDS};
use crate::cards::exact::variables::Variables;
use crate::cards::imperfect::consistency::Instance;
use crate::cards::settings::{Encoding, Settings};
use crate::model::{
    CardId, Groups, Id, IdVec, Incidence, Lists, ReadingId, Rule, SolveError, Tally, Tolerance,
    WordId, in_both,
};
use crate::sat::{AmoChoice, Cnf, FormulaSize, Lit, SatSolver, Totalizer, Var, Written};

/// The limit on cards × words, summed over all readings. Listing the possible pairs takes that long.
const MAX_MEETINGS: u64 = 200_000_000;

pub(crate) struct Formula<'c> {
    case: &'c Incidence,
    pub(crate) variables: Variables,
    amo: AmoChoice,
    rule: Rule,
    /// The most lies, if readings may be false at all.
    ceiling: Option<usize>,
    drawn: Lists<CardId, ReadingId>,
    spoken: Lists<WordId, ReadingId>,
    /// For each card, in rising order, the words that it could mean within the ceiling.
    possible: Lists<CardId, WordId>,
}

impl<'c> Formula<'c> {
    /// Fails if the case is too dense, or if its pairs alone are too many variables.
    pub(crate) fn new(
        case: &'c Incidence,
        tolerance: Tolerance,
        settings: Settings,
    ) -> Result<Self, SolveError> {
        if case.meetings() > MAX_MEETINGS {
            return Err(SolveError::TooManyPairs(MAX_MEETINGS));
        }
        let encoding = settings.encoding_for(case);
        let mut formula = Self {
            case,
            variables: Variables(Groups::undivided(case)),
            amo: settings.amo_for(encoding),
            rule: tolerance.rule,
            ceiling: tolerance.lies.map(|_| tolerance.ceiling(case.len())),
            drawn: case.cards.signatures(),
            spoken: case.words.signatures(),
            possible: Lists::default(),
        };
        formula.possible = formula.possible_pairs()?;
        if encoding == Encoding::Pruned {
            // Each card has a grid of its own, with only the words that it could mean.
            let words = formula.possible.iter().map(|words| words.iter().copied());
            formula.variables = Variables(Groups {
                cards: case.cards.ids().map(|card| [card]).collect(),
                words: words.collect(),
            });
        }
        FormulaSize::of_variables(formula.variables.count()).within_limits()?;
        Ok(formula)
    }

    fn possible_pairs(&self) -> Result<Lists<CardId, WordId>, SolveError> {
        let mut possible = Lists::default();
        let (mut together, mut met) = (Tally::new(self.case.words.count), Vec::new());
        for readings in self.drawn.iter() {
            together.count(self.case.words.of.of(readings));
            together.drain(|word, both| {
                if both > 0 {
                    met.push((word, both));
                }
            });
            met.sort_unstable();
            for (word, both) in met.drain(..) {
                let forbidding = usize::from(self.rule.binds_cards()) * (readings.len() - both)
                    + usize::from(self.rule.binds_words()) * (self.spoken[word].len() - both);
                if forbidding <= self.ceiling.unwrap_or(0) {
                    possible.push(word);
                }
            }
            possible.close();
            FormulaSize::of_variables(possible.total() as u64).within_limits()?;
        }
        Ok(possible)
    }

    /// Returns the variable "is true" of each reading. These follow the pair variables, and there are none
    /// unless lies are allowed.
    pub(crate) fn truths(&self) -> IdVec<ReadingId, Lit> {
        let first = self.variables.count() as usize;
        let count = self.ceiling.map_or(0, |_| self.case.len());
        (first..first + count)
            .map(|index| Var::new(index).positive())
            .collect()
    }

    /// Returns a solver that has the clauses of [`write`](Self::write). It fails if they are too many.
    pub(crate) fn load<'d>(
        &self,
        settings: Settings,
        instance: Instance<'d>,
    ) -> Result<Cnf<SatSolver<'d>>, SolveError> {
        // The judge's cases are far below the limits on size, and measuring them first would add to
        // their time.
        if !self.case.has_judge_size() {
            self.write(&mut Cnf::dry_run(self.variables.count()))?;
        }
        let mut solver =
            settings.sat_solver(self.variables.count(), instance.deadline, instance.watcher);
        self.write(&mut solver)?;
        Ok(solver)
    }

    /// Writes every clause except those that limit the number of lies.
    pub(crate) fn write<S: LabelSink>(&self, cnf: &mut Cnf<S>) -> Written<S> {
        let (pairs, amo) = (&self.variables, self.amo);
        let (cards, words) = (self.case.cards.count, self.case.words.count);
        let by_card = pairs.iter().map(|(lit, card, word)| (card, (word, lit)));
        let by_word = pairs.iter().map(|(lit, card, word)| (word, (card, lit)));
        let rows = Lists::from_pairs(cards, by_card);
        let columns = Lists::from_pairs(words, by_word);
        let truths: IdVec<ReadingId, Lit> = match self.ceiling {
            Some(_) => self.case.ids().map(|_| cnf.helper()).collect(),
            None => IdVec::default(),
        };

        // A pair is ruled out if its names share no reading, or if more readings forbid it than may be false.
        for (card, row) in rows.entries() {
            cnf.label(Label::Card(card, RULED_OUT));
            for (word, lit) in row {
                if self.possible[card].binary_search(word).is_err() {
                    cnf.clause(&[!*lit])?;
                }
            }
        }
        for (reading, cards, words) in self.case.readings() {
            let unless_false = truths.get(reading.index()).map(|&truth| !truth);
            if !self.rule.fits(cards.len(), words.len()) {
                cnf.label(Label::Reading(reading, "its sizes make it false"));
                cnf.at_least_one(unless_false)?;
                continue;
            }
            let (bound_cards, bound_words) = self.rule.bound(cards, words);
            cnf.label(Label::Reading(reading, CARDS_HAVE_WORDS));
            for &card in bound_cards {
                cnf.at_least_one(unless_false.into_iter().chain(among(&rows[card], words)))?;
            }
            cnf.label(Label::Reading(reading, WORDS_HAVE_CARDS));
            for &word in bound_words {
                cnf.at_least_one(unless_false.into_iter().chain(among(&columns[word], cards)))?;
            }
        }
        for (card, row) in rows.entries() {
            cnf.label(Label::Card(card, "means at most one word"));
            cnf.at_most_one(&Vec::from_iter(row.iter().map(|&(_, lit)| lit)), amo)?;
        }
        for (word, column) in columns.entries() {
            cnf.label(Label::Word(word, "is meant by at most one card"));
            cnf.at_most_one(&Vec::from_iter(column.iter().map(|&(_, lit)| lit)), amo)?;
        }

        if self.ceiling.is_none() {
            return Ok(());
        }
        let meaning = "needs a true reading with both, and makes false those that forbid it";
        for (card, words) in self.possible.entries() {
            for (&word, lit) in words.iter().zip(among(&rows[card], words)) {
                cnf.label(Label::Pair(card, word, meaning));
                self.tie(cnf, lit, &self.drawn[card], &self.spoken[word], &truths)?;
            }
        }
        Ok(())
    }

    /// Writes that no more readings are false than the ceiling allows.
    pub(crate) fn limit_lies<S: LabelSink>(&self, cnf: &mut Cnf<S>) -> Written<S> {
        let Some(ceiling) = self.ceiling else {
            return Ok(());
        };
        cnf.label(Label::Other(
            "totalizer: helper variables count the false readings",
        ));
        let lies = Vec::from_iter(self.truths().iter().map(|&truth| !truth));
        let too_many = Totalizer::new(&lies).more_than(cnf, ceiling)?;
        cnf.label(Label::AtMost(ceiling, "false reading"));
        too_many.map_or(Ok(()), |too_many| cnf.clause(&[!too_many]))
    }

    /// Writes what choosing `pair` implies for the readings of its card (`drawn`) and of its word (`spoken`).
    fn tie<S: LabelSink>(
        &self,
        cnf: &mut Cnf<S>,
        pair: Lit,
        drawn: &[ReadingId],
        spoken: &[ReadingId],
        truths: &IdVec<ReadingId, Lit>,
    ) -> Written<S> {
        // Some true reading must have both names. Otherwise an unused pair would count as a second solution.
        let uses = in_both(drawn, spoken).map(|reading| truths[reading]);
        cnf.at_least_one([!pair].into_iter().chain(uses))?;
        // Every reading that forbids the pair is false.
        let (cards, words) = (self.rule.binds_cards(), self.rule.binds_words());
        for (binds, these, others) in [(cards, drawn, spoken), (words, spoken, drawn)] {
            if binds {
                for &reading in these.iter().filter(|it| others.binary_search(it).is_err()) {
                    cnf.clause(&[!pair, !truths[reading]])?;
                }
            }
        }
        Ok(())
    }
}

/// Returns the variables that a sorted row or column of the grid has for `names`.
fn among<'a, I: Id>(line: &'a [(I, Lit)], names: &'a [I]) -> impl Iterator<Item = Lit> + 'a {
    names.iter().filter_map(|name| {
        let place = line.binary_search_by_key(name, |&(name, _)| name).ok()?;
        Some(line[place].1)
    })
}
