//! The likeliest pairs of noisy readings, each with a confidence.
//!
//! Two tables list the names that were seen under each key, and each misses some. A [`Matcher`]
//! tells which left name is which right name, and how sure that is.

// Names with the same readings are handled as one (`twins`). Each keeps the few on the other side
// that it could go with (`candidates`). A `model` weighs those pairs, and belief propagation turns
// weights into probabilities (`beliefs`). Those two steps take turns (`fit`). The probabilities are
// then lowered as far as `company` explains them, for which each table is its own `control`. Last, the pairs are chosen one-to-one (`choose`).
mod aliases;
mod beliefs;
mod candidates;
mod choose;
mod company;
mod contest;
mod control;
mod fit;
mod model;
mod polya;
mod side;
mod smooth;
mod tally;
mod twins;

use std::time::Duration;

use choose::{Link, Name};
use side::{Side, Two};
use twins::Sides;

use crate::deadline::{Cancel, Deadline, Limits};
use crate::model::{Groups, Readings, SolveError, VerdictKind};

/// A pair with this confidence is called sure.
const SURE: f64 = 0.9;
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
    limits: Limits,
}

/// What a [`Matcher`] found. Each array has the left side's figure, then the right side's.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Matching<'c> {
    /// The pairs, surest first. They are one-to-one, but for aliases.
    pub pairs: Vec<LikelyPair<'c>>,
    /// How many distinct names there are.
    pub names: [usize; 2],
    /// How many of them are in none of the `pairs`.
    pub alone: [usize; 2],
    /// The share of its rows that each side seems to miss, if any pair is likely enough to tell.
    pub missed: Option<[f64; 2]>,
    /// How many pairs would have had a confidence of 0.9 or more, but for the company that names keep.
    pub doubted: usize,
    /// Whether the readings were exact, so that logic answered and no model was fitted.
    pub by_logic: bool,
}

/// Two names that probably go together.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LikelyPair<'c> {
    /// The card.
    pub left: &'c str,
    /// The word.
    pub right: &'c str,
    /// The probability that the pair is right.
    pub confidence: f64,
    /// How many readings have both names.
    pub both: usize,
    /// How many have the left one alone.
    pub left_only: usize,
    /// How many have the right one alone.
    pub right_only: usize,
    /// The next likeliest right name for this left one, if any other has a chance.
    pub runner_up: Option<&'c str>,
    /// Whether one of the names is a second name for a member of another pair.
    pub is_alias: bool,
}

impl Default for Matcher {
    fn default() -> Self {
        Self {
            min_confidence: 0.6,
            aliases: false,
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
        let deadline = self.limits.start();
        let groups = Groups::of(&case.incidence);
        deadline.check()?;
        let sides = Sides::of(case, &groups);
        let by_logic = groups.verdict() != VerdictKind::Fooled;
        let (links, doubted) = match by_logic {
            true => (choose::by_logic(&sides), 0),
            false => self.by_model(&sides, deadline, progress)?,
        };
        let mut pairs: Vec<LikelyPair<'c>> = links.iter().map(|link| spell(link, &sides)).collect();
        let missed = missed(&pairs);
        pairs.retain(|pair| pair.confidence >= self.min_confidence);
        pairs.sort_by(|a, b| {
            (b.confidence.total_cmp(&a.confidence))
                .then_with(|| (b.both, a.left, a.right).cmp(&(a.both, b.left, b.right)))
        });
        let names = [case.cards.len(), case.words.len()];
        let paired = [
            distinct(pairs.iter().map(|pair| pair.left)),
            distinct(pairs.iter().map(|pair| pair.right)),
        ];
        Ok(Matching {
            pairs,
            names,
            alone: [0, 1].map(|side| names[side] - paired[side]),
            missed,
            doubted,
            by_logic,
        })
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

/// A side has missed a row wherever the other name of a pair stands alone.
fn missed(pairs: &[LikelyPair<'_>]) -> Option<[f64; 2]> {
    let likely = pairs
        .iter()
        .filter(|pair| pair.confidence > 0.5 && !pair.is_alias);
    let sum = |count: fn(&LikelyPair<'_>) -> usize| likely.clone().map(count).sum::<usize>() as f64;
    let (both, alone) = (
        sum(|pair| pair.both),
        [sum(|pair| pair.right_only), sum(|pair| pair.left_only)],
    );
    (both > 0.0).then(|| alone.map(|alone| alone / (both + alone)))
}

fn distinct<'c>(names: impl Iterator<Item = &'c str>) -> usize {
    names.collect::<foldhash::HashSet<&str>>().len()
}
