//! The likeliest pairs of noisy readings, each with a confidence.
//!
//! Two tables list the names that were seen under each key, and each misses some. A [`Matcher`]
//! tells which left name is which right name, and how sure that is.

// Names with the same readings are handled as one (`twins`). Each keeps the few on the other side
// that it could go with (`candidates`). A `model` weighs those pairs, and belief propagation turns
// weights into probabilities (`beliefs`). Those two steps take turns (`fit`). The probabilities are
// then lowered as far as `company` explains them, for which each table is its own `control`. Last,
// the pairs are chosen one-to-one (`choose`).
mod aliases;
mod beliefs;
mod candidates;
mod choose;
mod company;
mod contest;
mod control;
mod fit;
mod known;
mod model;
mod polya;
mod result;
mod shortlist;
mod side;
mod smooth;
mod twins;

use std::cell::RefCell;
use std::hash::Hash;
use std::time::Duration;

use choose::{Link, Name};
use known::Known;
pub use result::{Alone, LikelyPair, Matches, Matching, Pair};
use side::{Side, Two};
use twins::Sides;

use crate::deadline::{Cancel, Deadline, Limits};
use crate::model::{BuildError, Groups, Numbering, Readings, SolveError, VerdictKind};

/// A pair with this confidence is called sure.
pub(crate) const SURE: f64 = 0.9;
/// No model is ever surer than this. Only logic gives 1.
const SUREST: f64 = 0.9999;
/// The most times that two sets of twins may share a reading. That takes about a minute to count.
const MAX_TALLIED: u64 = 10_000_000_000;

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
    is_hasty: bool,
    limits: Limits,
}

impl Default for Matcher {
    fn default() -> Self {
        Self {
            min_confidence: 0.6,
            aliases: false,
            is_hasty: false,
            limits: Limits::default(),
        }
    }
}

impl Matcher {
    /// A least confidence of 0.6, which hides coin flips, and no aliases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the pairs below `confidence`. With 0, every best guess is given.
    pub fn min_confidence(mut self, confidence: f64) -> Self {
        self.min_confidence = confidence;
        self
    }

    /// Sets whether a leftover name may join a pair, as a second e-mail address does.
    pub fn aliases(mut self, aliases: bool) -> Self {
        self.aliases = aliases;
        self
    }

    /// Sets a time limit, after which it gives up within a fraction of a second.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.timeout = Some(limit);
        self
    }

    /// Makes it give up with [`SolveError::Cancelled`] once `cancel` is used. That costs what a time limit does.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.limits.cancel = Some(cancel.clone());
        self
    }

    /// Finds the pairs. If the readings are exact and not Fooled, logic answers: each pair in a
    /// group of k has the confidence 1/k.
    pub fn run<'c>(&self, case: &'c Readings) -> Result<Matching<'c>, SolveError> {
        self.run_with_progress(case, |_| {})
    }

    /// The same, and tells `progress` now and then about what share of the work is done.
    pub fn run_with_progress<'c>(
        &self,
        case: &'c Readings,
        progress: impl Fn(f64),
    ) -> Result<Matching<'c>, SolveError> {
        self.run_given(case, &[] as &[(&str, &str)], progress)
    }

    /// The same, with some pairs `known`. They are given confidence 1, and their names are taken
    /// out before the rest are matched. One that the readings speak against gets a warning.
    pub fn run_given<'c>(
        &self,
        case: &'c Readings,
        known: &[(impl AsRef<str>, impl AsRef<str>)],
        progress: impl Fn(f64),
    ) -> Result<Matching<'c>, SolveError> {
        let deadline = self.limits.start();
        let mut found = if known.is_empty() {
            self.every_guess(case, deadline, progress)?
        } else {
            let known = Known::new(case, known);
            known.add_to(self.every_guess(&known.rest(), deadline, progress)?)
        };
        found.keep_from(self.min_confidence, case);
        Ok(found)
    }

    /// Matches two tables in memory, whose rows are `(key, name)` of any types. Nothing is cleaned.
    /// Names that no key tells apart are taken in the order in which they first appear.
    ///
    /// ```
    /// let (ids, users) = ([(1, 70), (1, 71), (2, 71)], [(1, "ada"), (1, "bo"), (2, "bo")]);
    /// let found = soothsat::matching::Matcher::new().match_rows(ids, users)?;
    /// assert!(found.pairs.iter().map(|pair| (pair.left, pair.right)).eq([(71, "bo"), (70, "ada")]));
    /// # Ok::<(), soothsat::cards::SolveError>(())
    /// ```
    pub fn match_rows<K, L, R>(
        &self,
        left: impl IntoIterator<Item = (K, L)>,
        right: impl IntoIterator<Item = (K, R)>,
    ) -> Result<Matches<L, R>, SolveError>
    where
        K: Hash + Eq + Clone,
        L: Hash + Eq + Clone,
        R: Hash + Eq + Clone,
    {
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
        let case = case.map_err(BuildError::without_names)?;
        Ok(self
            .run(&case)?
            .rename(|label| lefts.name(label), |label| rights.name(label)))
    }

    /// Every guess. One that `is_hasty` is rough, but enough to tell which of two cases has more pairs.
    #[cfg(feature = "tables")]
    pub(crate) fn guess<'c>(
        case: &'c Readings,
        is_hasty: bool,
        deadline: Deadline<'_>,
    ) -> Result<Matching<'c>, SolveError> {
        let mut matcher = Self::new();
        matcher.is_hasty = is_hasty;
        matcher.every_guess(case, deadline, |_| {})
    }

    fn every_guess<'c>(
        &self,
        case: &'c Readings,
        deadline: Deadline<'_>,
        progress: impl Fn(f64),
    ) -> Result<Matching<'c>, SolveError> {
        let groups = Groups::of(&case.incidence);
        deadline.check()?;
        let mut sides = Sides::of(case, &groups);
        sides.is_hasty = self.is_hasty;
        let by_logic = groups.verdict() != VerdictKind::Fooled;
        let (links, doubted) = match by_logic {
            true => (choose::by_logic(&sides), 0),
            false => self.by_model(&sides, deadline, progress)?,
        };
        let pairs = links.iter().map(|link| spell(link, &sides)).collect();
        Ok(Matches::new(pairs, doubted, by_logic))
    }

    /// The links, and how many company made doubtful.
    fn by_model(
        &self,
        sides: &Sides<'_>,
        deadline: Deadline<'_>,
        progress: impl Fn(f64),
    ) -> Result<(Vec<Link>, usize), SolveError> {
        if sides.meetings(Side::Left, Side::Right) > MAX_TALLIED {
            return Err(SolveError::TooManyPairs(MAX_TALLIED));
        }
        let fitted = fit::fit(sides, deadline, progress)?;
        let mut links = choose::by_belief(sides, &fitted);
        if self.aliases {
            aliases::add(sides, &fitted, &mut links, deadline)?;
        }
        links
            .iter_mut()
            .for_each(|link| link.confidence = link.confidence.min(SUREST));
        let edges = fitted.naive.iter().zip(fitted.probabilities.iter());
        Ok((
            links,
            edges
                .filter(|&(&naive, &now)| naive >= SURE && now < SURE)
                .count(),
        ))
    }
}

/// A link in the names of the case, and with its sides as the case has them.
fn spell<'c>(link: &Link, sides: &Sides<'c>) -> LikelyPair<'c> {
    let left = if sides.is_turned {
        Side::Right
    } else {
        Side::Left
    };
    let right = left.other();
    let name = |side: Side, name: Name| sides[side].names[name.twins][name.place];
    let only = Two {
        left: link.split.left_only,
        right: link.split.right_only,
    };
    LikelyPair {
        left: name(left, link.ends[left]),
        right: name(right, link.ends[right]),
        confidence: link.confidence,
        both: link.split.both,
        left_only: only[left],
        right_only: only[right],
        runner_up: link.runners_up[right].map(|other| name(right, other)),
        is_alias: link.is_alias,
    }
}
