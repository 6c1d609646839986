//! Lazy clause generation: a pair gets its variable only once no assumed reading forbids it.
//!
//! A true reading r needs a partner for each of its bound names:
//!
//! ```text
//! ¬true(r) ∨ pair(name, a) ∨ pair(name, b) ∨ ...
//! ```
//!
//! Most of those pairs are forbidden by some other reading s, called a *witness*: ¬pair(name, a) ∨
//! ¬true(s). While the solver assumes that s is true, we write the resolvent of the two clauses,
//! which has ¬true(s) in place of the pair. A resolvent follows from the whole formula, so every
//! core is a real one. Once s is no longer assumed, the clause is written again. So in a model of
//! all assumptions, every true reading has its pairs.

use std::cell::Cell;
use std::mem;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::cards::lies::merged::Merged;
use crate::deadline::Stopped;
use crate::model::{CardId, Id, IdVec, Lists, ReadingId, SolveError, WordId, in_both};
use crate::sat::{Cores, Lit, Var};

/// A new pair gets a binary clause with each reading that forbids it, which speeds up unit
/// propagation. These clauses are left out for a name that is in more readings than this.
const MAX_TIES: usize = 200;
/// The rough cost of testing whether a reading forbids a pair.
const STEPS_PER_TEST: usize = 3;

pub(super) type PairLits = IndexMap<(CardId, WordId), Lit, RandomState>;

/// The literal "`reading` is true". These are the first variables of the formula.
pub(super) fn truth(reading: ReadingId) -> Lit {
    Var::new(reading.index()).positive()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Card(CardId),
    Word(WordId),
}

/// The clause "if the reading is true, the name has a partner in it".
type Need = (ReadingId, Name);

/// The state of all cards, or of all words.
struct Names<I> {
    /// The readings that hold each name.
    readings: Lists<I, ReadingId>,
    /// The same lists, from which a reading is removed once it is found to be no longer assumed.
    assumed: IdVec<I, Vec<ReadingId>>,
    /// For each name, the literal "one of its pairs so far holds". It is the last rung of a ladder
    /// encoding of "at most one".
    taken: IdVec<I, Option<Lit>>,
}

impl<I: Id> Names<I> {
    fn new(readings: Lists<I, ReadingId>) -> Self {
        Self {
            assumed: readings.iter().map(<[ReadingId]>::to_vec).collect(),
            taken: IdVec::filled(readings.len(), None),
            readings,
        }
    }

    /// Finds an assumed reading of `name` that `forbids` the pair in question.
    fn witness(
        &mut self,
        name: I,
        cores: &Cores<'_>,
        forbids: impl Fn(ReadingId) -> bool,
    ) -> Option<ReadingId> {
        let (readings, mut next) = (&mut self.assumed[name], 0);
        loop {
            match *readings.get(next)? {
                reading if cores.weight(truth(reading)) == 0 => drop(readings.swap_remove(next)),
                reading if forbids(reading) => return Some(reading),
                _ => next += 1,
            }
        }
    }

    /// Extends the at-most-one constraint of `name` by a new `pair`.
    fn add_rung(&mut self, name: I, pair: Lit, cores: &mut Cores<'_>) -> Result<(), Stopped> {
        let Some(before) = self.taken[name].replace(pair) else {
            return Ok(());
        };
        let rung = *self.taken[name].insert(cores.cnf.helper());
        [[!before, !pair], [!before, rung], [!pair, rung]]
            .iter()
            .try_for_each(|clause| cores.cnf.clause(clause))
    }
}

/// Keeps track of which clauses must be written, or written again.
pub(super) struct LazyFormula<'m> {
    merged: &'m Merged<'m>,
    cards: Names<CardId>,
    words: Names<WordId>,
    /// For each witness, the clauses that must be written again when it is no longer assumed.
    dependents: IdVec<ReadingId, Vec<Need>>,
    unwritten: Vec<Need>,
    /// The witnesses that took a long search. A pair of two common names is in many clauses, and
    /// searching again for each would take quadratic time.
    far_witnesses: HashMap<(CardId, WordId), ReadingId>,
}

impl<'m> LazyFormula<'m> {
    pub(super) fn new(merged: &'m Merged<'m>) -> Self {
        let (case, rule, mut unwritten) = (&merged.case, merged.whole.rule, Vec::new());
        let fitting = merged.fitting();
        for &reading in &fitting {
            let (cards, words) = rule.bound(&case.cards.of[reading], &case.words.of[reading]);
            let cards = cards.iter().map(|&card| Name::Card(card));
            let words = words.iter().map(|&word| Name::Word(word));
            unwritten.extend(cards.chain(words).map(|name| (reading, name)));
        }
        Self {
            merged,
            cards: Names::new(case.cards.signatures_in(&fitting)),
            words: Names::new(case.words.signatures_in(&fitting)),
            dependents: IdVec::filled(case.len(), Vec::new()),
            unwritten,
            far_witnesses: HashMap::default(),
        }
    }

    /// Writes the clauses that are new, or have lost a witness.
    pub(super) fn catch_up(
        &mut self,
        cores: &mut Cores<'_>,
        pairs: &mut PairLits,
    ) -> Result<(), SolveError> {
        for lit in cores.released.drain(..) {
            if let Some(needs) = self.dependents.get_mut(lit.var().index()) {
                self.unwritten.append(needs);
            }
        }
        let mut needs = mem::take(&mut self.unwritten);
        needs.sort_unstable();
        needs.dedup();
        let tests = Cell::new(0);
        for need in needs {
            self.write(need, cores, pairs, &tests)?;
            self.merged.meter.spend(STEPS_PER_TEST * tests.take())?;
            cores.cnf.size.within_limits()?;
        }
        Ok(())
    }

    /// Writes the clause of one `need`, with a witness in place of each pair that has one. It
    /// counts its `tests` of whether a reading forbids a pair.
    fn write(
        &mut self,
        need: Need,
        cores: &mut Cores<'_>,
        pairs: &mut PairLits,
        tests: &Cell<usize>,
    ) -> Result<(), Stopped> {
        let (merged, (reading, name)) = (self.merged, need);
        let (cards, words) = match &name {
            Name::Card(card) => (std::slice::from_ref(card), &merged.case.words.of[reading]),
            Name::Word(word) => (&merged.case.cards.of[reading], std::slice::from_ref(word)),
        };
        let (mut clause, mut witnesses) = (vec![!truth(reading)], Vec::new());
        let with_words = |&card| words.iter().map(move |&word| (card, word));
        for pair in cards.iter().flat_map(with_words) {
            let forbids = |reading: ReadingId| {
                tests.set(tests.get() + 1);
                merged.forbids(reading, pair)
            };
            if witnesses.iter().any(|&witness| forbids(witness)) {
                continue;
            }
            if let Some(&lit) = pairs.get(&pair) {
                clause.push(lit);
                continue;
            }
            // A witness that holds the name itself is best, since it tends to forbid the name's
            // other pairs too.
            let rule = merged.whole.rule;
            let (card, word) = pair;
            let (binds_cards, binds_words) = (rule.binds_cards(), rule.binds_words());
            let mut by_card = || binds_cards.then(|| self.cards.witness(card, cores, forbids))?;
            let mut by_word = || binds_words.then(|| self.words.witness(word, cores, forbids))?;
            let tests_before = tests.get();
            let remembered = self.far_witnesses.get(&pair).copied();
            let witness =
                (remembered.filter(|&it| cores.weight(truth(it)) > 0)).or_else(|| match name {
                    Name::Card(_) => by_card().or_else(by_word),
                    Name::Word(_) => by_word().or_else(by_card),
                });
            if tests.get() - tests_before > MAX_TIES {
                self.far_witnesses.extend(witness.map(|it| (pair, it)));
            }
            match witness {
                Some(witness) => witnesses.push(witness),
                None => clause.push(*pairs.entry(pair).or_insert(self.create(pair, cores)?)),
            }
        }
        for witness in witnesses {
            clause.push(!truth(witness));
            self.dependents[witness].push(need);
        }
        cores.cnf.clause(&clause)
    }

    /// Makes the variable of a pair, with its clauses.
    fn create(&mut self, names: (CardId, WordId), cores: &mut Cores<'_>) -> Result<Lit, Stopped> {
        let ((card, word), pair) = (names, cores.cnf.helper());
        let (drawn, spoken) = (&self.cards.readings[card], &self.words.readings[word]);
        // A pair holds only if some true reading uses it. Otherwise a pair that no reading needs
        // would count as a second solution.
        let uses = in_both(drawn, spoken).map(truth);
        cores.cnf.at_least_one(uses.chain([!pair]))?;
        let is_short = |readings: &&[ReadingId]| readings.len() <= MAX_TIES;
        for &reading in [drawn, spoken].into_iter().filter(is_short).flatten() {
            if self.merged.forbids(reading, (card, word)) {
                cores.cnf.clause(&[!pair, !truth(reading)])?;
            }
        }
        self.cards.add_rung(card, pair, cores)?;
        self.words.add_rung(word, pair, cores)?;
        Ok(pair)
    }
}
