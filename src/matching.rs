//! Pairs the names of two noisy tables, and gives each pair a probability of being right.
//!
//! Each table lists the names that were seen under each *key*, such as a day, and each misses some
//! rows. All rows with one key make a *reading*. A [`Matcher`] tells which left name is which right
//! name from the readings that they share. This is probabilistic record linkage, with co-occurrence
//! as the only evidence.
//!
//! A mixture model, fitted by expectation-maximisation (EM) and belief propagation, gives the
//! probabilities. A local false discovery rate then corrects them for *company*: the tendency of
//! different things, such as two colleagues, to appear under the same keys.

// Each module uses only those above it. Read `stages.rs` first: it runs the stages in order, and
// defines the terms that they share.
mod error;
mod parallel;

mod data;

mod explanation;

mod result;

mod fit;

mod company;

mod pairing;

mod stages;

mod aliases;

mod outcome;

mod explain;
#[cfg(feature = "serde")]
mod json;

use std::cell::RefCell;
use std::hash::Hash;
use std::time::Duration;

#[cfg(feature = "tables")]
pub(crate) use data::order::natural_order;
#[cfg(feature = "tables")]
pub(crate) use data::origin::{Chronology, Origin};
pub use data::side::Side;
use data::twins::Sides;
pub use error::MatchError;
use explain::question::Question;
pub use explanation::{Explanation, Neighbour};
use outcome::Outcome;
use pairing::{choose, known};
#[cfg(feature = "tables")]
pub(crate) use result::SURE;
pub use result::{Alone, Matches, Pair};

use crate::deadline::{Cancel, Deadline, Limits};
use crate::model::{Numbering, Reading, Readings};
use crate::progress::Progress;
use crate::text::counted;

/// A match is refused if counting the shared readings takes more steps than this, which is about a
/// minute's work.
const MAX_SCAN_COST: u64 = 10_000_000_000;

/// Finds the likeliest pairs when most readings are a little wrong. There is nothing to tune.
///
/// The cards are the *left* names and the words the *right* ones. The result depends neither on
/// the order of the readings nor on the threads, which are those of the current rayon pool.
///
/// ```
/// use soothsat::cards::Readings;
/// use soothsat::matching::Matcher;
///
/// // Who was in on each of 40 days. The right log missed one visit in five.
/// let visits = (0..40_u32).flat_map(|day| (0..6).map(move |who| (day, who)));
/// let visits = visits.filter(|(day, who)| (day * day + 7 * who * day + who) % 11 < 3);
/// let row = |prefix| move |(day, who): (u32, u32)| (day.to_string(), format!("{prefix}{who}"));
/// let seen = visits.clone().enumerate().filter(|(n, _)| n % 5 != 0).map(|(_, visit)| visit);
/// let case = Readings::from_rows(visits.map(row("id")), seen.map(row("user")))?;
///
/// let matching = Matcher::new().min_confidence(0.9).run(&case)?;
/// assert_eq!(matching.pairs.len(), 6);
/// assert!(matching.pairs.iter().all(|pair| pair.left[2..] == pair.right[4..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Matcher {
    min_confidence: f64,
    aliases: bool,
    known: Vec<(String, String)>,
    explained: Option<String>,
    limits: Limits,
}

impl Default for Matcher {
    fn default() -> Self {
        Self {
            min_confidence: 0.6,
            aliases: false,
            known: Vec::new(),
            explained: None,
            limits: Limits::default(),
        }
    }
}

impl Matcher {
    /// Creates a matcher that gives one-to-one pairs with a confidence of at least 0.6. That
    /// threshold hides ties, whose confidence is about 0.5.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the pairs below `confidence`, which is a probability from 0 to 1. With 0, every
    /// best guess is given.
    pub fn min_confidence(mut self, confidence: f64) -> Self {
        self.min_confidence = confidence;
        self
    }

    /// Sets whether a name may have several partners, as a person with two e-mail addresses does,
    /// or an address that passes to another user.
    pub fn aliases(mut self, aliases: bool) -> Self {
        self.aliases = aliases;
        self
    }

    /// Sets the pairs `(left, right)` that are known already. They get confidence 1, and a warning if
    /// the readings speak against them. They stay in the fit, as examples of what a pair looks like.
    pub fn known(
        mut self,
        pairs: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let owned = pairs.into_iter().map(|pair| (pair.0.into(), pair.1.into()));
        self.known = owned.collect();
        self
    }

    /// Asks why `name` has its partner, or none. The answer is in [`Matches::explanations`], once for
    /// each side that has such a name.
    ///
    /// ```
    /// let case = soothsat::cards::Readings::new([(["I", "II"], ["one", "two"])])?;
    /// let matcher = soothsat::matching::Matcher::new().known([("I", "one")]).explain("two");
    /// let why = &matcher.run(&case)?.explanations[0];
    /// assert!(why.reason.starts_with("two goes with II") && why.side == soothsat::matching::Side::Right);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(mut self, name: impl Into<String>) -> Self {
        self.explained = Some(name.into());
        self
    }

    /// Keeps `progress` up to date with an estimate of the share of the work that is done.
    pub fn tell(mut self, progress: &Progress) -> Self {
        self.limits.progress = Some(progress.clone());
        self
    }

    /// Sets a time limit. The matcher gives up within a fraction of a second after it has passed.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.timeout = Some(limit);
        self
    }

    /// Makes the matcher give up with [`MatchError::Cancelled`] once `cancel` is used. Watching for
    /// that costs as much as watching a time limit.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.limits.cancel = Some(cancel.clone());
        self
    }

    /// Finds the pairs. If the readings are exact and not Fooled, no model is fitted: where k left
    /// and k right names are in the same readings, each of their pairs has the confidence 1/k.
    ///
    /// # Errors
    ///
    /// Fails if the minimum confidence is not from 0 to 1, if neither side has the name to explain,
    /// if the readings hold too many names to compare, or if the match runs out of time or is
    /// cancelled.
    pub fn run<'c>(&self, case: &'c Readings) -> Result<Matches<&'c str, &'c str>, MatchError> {
        self.check(case)?;
        let deadline = self.limits.start();
        let tell = |percent: f64| self.limits.tell(format_args!("matching, {percent:.0}%"));
        let progress = |done: f64| tell(100.0 * done);
        let (known, of_absent) = known::present(&self.known, case);
        let sides = Sides::of(case, &Vec::from_iter(known.iter().copied()));
        let mut outcome = outcome(case, sides, deadline, progress)?;
        // If logic answered, every row is explained, and no name can have a second partner.
        if let Some(posteriors) = &outcome.posteriors {
            let sides = &outcome.sides;
            if self.aliases {
                aliases::add(sides, posteriors, &mut outcome.links, deadline)?;
            } else {
                outcome.suspects = aliases::suspects(sides, posteriors, &outcome.links, deadline)?;
            }
        }
        let origin = data::origin::Origin::of(case);
        let habits = origin.map_or(0, |it| outcome.lower_habits(&*it.chronology));
        let mut found = outcome.every_guess();
        found.by_logic &= origin.is_none_or(|it| !it.may_be_misread);
        known::add(&known, &outcome.sides, &mut found);
        found.warnings.extend(of_absent);
        if habits > 0 {
            found.warnings.push(format!(
                "{} may only keep the same hours, since the names meet about as often when one log is slid in time; times alone cannot make such a pair sure",
                counted(habits, "pair")
            ));
        }
        found.keep_from(self.min_confidence, case);
        if let Some(name) = &self.explained {
            let questions = Side::BOTH.map(|side| Question {
                case,
                name,
                side,
                outcome: &outcome,
                pairs: &found.pairs,
            });
            found.explanations = questions.iter().filter_map(Question::answer).collect();
        }
        Ok(found)
    }

    /// Returns an error for a setting that is out of range, or that names something not in `case`.
    fn check(&self, case: &Readings) -> Result<(), MatchError> {
        if !(0.0..=1.0).contains(&self.min_confidence) {
            return Err(MatchError::BadSetting(
                "the least confidence must be a probability from 0 to 1, such as 0.9",
            ));
        }
        let mut names = case.iter().flat_map(|it| it.cards().chain(it.words()));
        match &self.explained {
            Some(name) if !names.any(|own| own == name) => {
                Err(MatchError::UnknownName(name.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Matches two tables in memory, whose rows are `(key, name)` of any types. Nothing is cleaned.
    /// Names that no key tells apart are taken in the order in which they first appear.
    ///
    /// # Errors
    ///
    /// It fails as [`run`](Self::run) does, and also if both tables are empty, or if
    /// [`known`](Self::known) or [`explain`](Self::explain) was set, since those take names as text.
    ///
    /// ```
    /// let (ids, users) = ([(1, 70), (1, 71), (2, 71)], [(1, "ada"), (1, "bo"), (2, "bo")]);
    /// let found = soothsat::matching::Matcher::new().match_rows(ids, users)?;
    /// assert!(found.pairs.iter().map(|pair| (pair.left, pair.right)).eq([(71, "bo"), (70, "ada")]));
    /// # Ok::<(), soothsat::matching::MatchError>(())
    /// ```
    pub fn match_rows<K, L, R>(
        &self,
        left: impl IntoIterator<Item = (K, L)>,
        right: impl IntoIterator<Item = (K, R)>,
    ) -> Result<Matches<L, R>, MatchError>
    where
        K: Hash + Eq + Clone,
        L: Hash + Eq + Clone,
        R: Hash + Eq + Clone,
    {
        if !self.known.is_empty() || self.explained.is_some() {
            return Err(MatchError::BadSetting(
                "known pairs and explanations need names as text; use Readings::from_rows and Matcher::run",
            ));
        }
        // The two tables are read one after the other, and share their keys.
        let keys = RefCell::new(Numbering::new());
        let (mut lefts, mut rights) = (Numbering::new(), Numbering::new());
        let case = Readings::from_rows(
            left.into_iter()
                .map(|(key, name)| (keys.borrow_mut().label(key), lefts.label(name))),
            right
                .into_iter()
                .map(|(key, name)| (keys.borrow_mut().label(key), rights.label(name))),
        );
        let mut case = case?;
        // The labels are in the order of the rows, but the slides need the order of the keys.
        let keys = keys.into_inner();
        let spelled = |label| data::order::spelled(&keys.name(label));
        case.keys = case.iter().filter_map(Reading::key).map(spelled).collect();
        Ok(self
            .run(&case)?
            .rename(|label| lefts.name(label), |label| rights.name(label)))
    }

    /// Returns every best guess of a rough fit, which is just accurate enough to tell which of two
    /// cases has more pairs.
    ///
    /// # Errors
    ///
    /// Fails if the readings hold too many names to compare, or if the `deadline` passes.
    #[cfg(feature = "tables")]
    pub(crate) fn guess<'c>(
        case: &'c Readings,
        deadline: Deadline<'_>,
    ) -> Result<Matches<&'c str, &'c str>, MatchError> {
        let mut sides = Sides::of(case, &[]);
        sides.is_rough = true;
        Ok(outcome(case, sides, deadline, |_| {})?.every_guess())
    }
}

/// Finds the one-to-one pairs, by logic if the case is exact and otherwise by the model.
fn outcome<'c>(
    case: &'c Readings,
    mut sides: Sides<'c>,
    deadline: Deadline<'_>,
    progress: impl Fn(f64),
) -> Result<Outcome<'c>, MatchError> {
    deadline.check()?;
    let (links, posteriors) = if sides.is_exact() {
        (choose::by_logic(&sides), None)
    } else {
        check_density(case, &sides)?;
        if !sides.is_rough {
            sides.sort_keys(case);
        }
        let (links, posteriors) = stages::run(&sides, deadline, progress)?;
        (links, Some(posteriors))
    };
    Ok(Outcome {
        sides,
        links,
        posteriors,
        suspects: Vec::new(),
    })
}

/// Fails if counting the shared readings would take too long, and names the reading with the most couples.
fn check_density(case: &Readings, sides: &Sides<'_>) -> Result<(), MatchError> {
    if sides.scan_cost(Side::Left, Side::Right) <= MAX_SCAN_COST {
        return Ok(());
    }
    let fullest = case
        .iter()
        .max_by_key(|it| it.cards().len() * it.words().len());
    let fullest = fullest.expect("a case has a reading");
    let (place, left) = (fullest.place(), fullest.cards().len());
    let right = fullest.words().len();
    Err(MatchError::TooDense {
        limit: MAX_SCAN_COST,
        fullest: format!("reading {place}, with {left} left and {right} right names"),
    })
}
