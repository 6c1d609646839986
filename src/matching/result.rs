//! Defines the public result of a match, and applies the minimum confidence to it.

use foldhash::HashSet;

use super::explanation::Explanation;
use crate::model::{Appearances, Id, IdVec, Incidence, Names, Readings};

/// A pair with at least this confidence is called *sure*.
pub(crate) const SURE: f64 = 0.9;

/// The pairs that a [`Matcher`](super::Matcher) found, with figures for a summary. Each array has
/// the left side's figure, then the right side's.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Matches<L, R> {
    /// The pairs, in order of falling confidence. They are one-to-one, except for aliases.
    pub pairs: Vec<Pair<L, R>>,
    /// The names that are in none of the `pairs`: the left ones, and then the right ones.
    pub unpaired: Vec<Alone<L, R>>,
    /// How many distinct names each side has.
    pub names: [usize; 2],
    /// How many names of each side are `unpaired`.
    pub alone: [usize; 2],
    /// The estimated share of its rows that each side misses, or `None` if no pair is likely enough
    /// to estimate it from.
    pub missed: Option<[f64; 2]>,
    /// How many keys of each side were left out, because the other side does not cover them. The
    /// counts of a [`Pair`] do not include those keys.
    pub keys_left_out: [usize; 2],
    /// How many pairs fell from a confidence of 0.9 or more to below it because different things
    /// also appear under the same keys, as colleagues do or as their runs of keys happen to.
    pub doubted: usize,
    /// How many names seem to have a second partner, which [`Matcher::aliases`](super::Matcher::aliases)
    /// would add. This quick estimate sees only partners that take turns. With aliases, it is 0.
    pub second_partners: usize,
    /// Whether the readings were exact, so that logic answered and no model was fitted.
    pub by_logic: bool,
    /// Warnings about known pairs that the tables contradict or lack, and about pairs whose names may
    /// only keep the same hours.
    pub warnings: Vec<String>,
    /// The answers to [`Matcher::explain`](super::Matcher::explain), if that was set.
    pub explanations: Vec<Explanation>,
}

/// Two names that probably go together.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Pair<L, R> {
    /// The name in the left table, which is a card of the readings.
    pub left: L,
    /// The name in the right table, which is a word of the readings.
    pub right: R,
    /// The probability that the pair is right.
    pub confidence: f64,
    /// How many readings have both names.
    pub both: usize,
    /// How many readings have the left name but not the right one.
    pub left_only: usize,
    /// How many readings have the right name but not the left one.
    pub right_only: usize,
    /// The next likeliest partner of the left name, if it has another candidate.
    pub runner_up: Option<R>,
    /// Whether one of the names is a second name for a member of another pair.
    pub is_alias: bool,
}

/// A name without a partner, and how many readings have it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Alone<L, R> {
    /// A name of the left table, and its number of readings.
    Left(L, usize),
    /// A name of the right table, and its number of readings.
    Right(R, usize),
}

impl<L, R> Matches<L, R> {
    /// Converts every left name with `left`, and every right name with `right`.
    pub(crate) fn rename<A, B>(
        self,
        left: impl Fn(L) -> A,
        right: impl Fn(R) -> B,
    ) -> Matches<A, B> {
        let pair = |pair: Pair<L, R>| Pair {
            left: left(pair.left),
            right: right(pair.right),
            confidence: pair.confidence,
            both: pair.both,
            left_only: pair.left_only,
            right_only: pair.right_only,
            runner_up: pair.runner_up.map(&right),
            is_alias: pair.is_alias,
        };
        let alone = |alone: Alone<L, R>| match alone {
            Alone::Left(name, readings) => Alone::Left(left(name), readings),
            Alone::Right(name, readings) => Alone::Right(right(name), readings),
        };
        Matches {
            pairs: self.pairs.into_iter().map(pair).collect(),
            unpaired: self.unpaired.into_iter().map(alone).collect(),
            names: self.names,
            alone: self.alone,
            missed: self.missed,
            keys_left_out: self.keys_left_out,
            doubted: self.doubted,
            second_partners: self.second_partners,
            by_logic: self.by_logic,
            warnings: self.warnings,
            explanations: self.explanations,
        }
    }
}

impl Matches<&str, &str> {
    /// Copies the names, so that the result can outlive the readings.
    pub fn into_owned(self) -> Matches<String, String> {
        self.rename(String::from, String::from)
    }
}

impl<'c> Matches<&'c str, &'c str> {
    /// Keeps the pairs with a confidence of at least `least`, sorts them, and lists the other names
    /// of the `case` as unpaired.
    pub(super) fn keep_from(&mut self, least: f64, case: &'c Readings) {
        let pairs = &mut self.pairs;
        self.missed = miss_rates(pairs);
        pairs.retain(|pair| pair.confidence >= least);
        pairs.sort_by(|a, b| {
            (b.confidence.total_cmp(&a.confidence))
                .then_with(|| (b.both, a.left, a.right).cmp(&(a.both, b.left, b.right)))
        });
        let Incidence { cards, words } = &case.incidence;
        let left = unpaired(&case.cards, cards, pairs.iter().map(|pair| pair.left));
        let right = unpaired(&case.words, words, pairs.iter().map(|pair| pair.right));
        self.names = [case.cards.len(), case.words.len()];
        self.alone = [left.len(), right.len()];
        let left = left.into_iter().map(|(name, n)| Alone::Left(name, n));
        let right = right.into_iter().map(|(name, n)| Alone::Right(name, n));
        self.unpaired = left.chain(right).collect();
    }
}

/// Returns the names that are not `paired`, sorted, each with its number of readings.
fn unpaired<'c, I: Id>(
    names: &'c Names<I>,
    appearances: &Appearances<I>,
    paired: impl Iterator<Item = &'c str>,
) -> Vec<(&'c str, usize)> {
    let paired = HashSet::from_iter(paired);
    let mut counts = IdVec::filled(names.len(), 0);
    for (_, name) in appearances.of.pairs() {
        counts[name] += 1;
    }
    let all = counts.entries().map(|(name, &count)| (&names[name], count));
    let mut unpaired = Vec::from_iter(all.filter(|(name, _)| !paired.contains(name)));
    unpaired.sort_unstable();
    unpaired
}

/// Estimates the share of its rows that each side misses. A side has missed a row wherever the
/// other name of a likely pair appears without its partner.
fn miss_rates(pairs: &[Pair<&str, &str>]) -> Option<[f64; 2]> {
    let is_likely = |pair: &&Pair<&str, &str>| pair.confidence > 0.5 && !pair.is_alias;
    let likely = pairs.iter().filter(is_likely);
    let sum = |count: fn(&Pair<_, _>) -> usize| likely.clone().map(count).sum::<usize>() as f64;
    let both = sum(|pair| pair.both);
    let alone = [sum(|pair| pair.right_only), sum(|pair| pair.left_only)];
    (both > 0.0).then(|| alone.map(|alone| alone / (both + alone)))
}
