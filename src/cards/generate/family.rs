//! The kinds of generated case, and which sizes and verdicts each has.

use std::ops::RangeInclusive;

use crate::model::VerdictKind::{self, Damned, Dazed, Fooled};
use crate::model::{MAX_NAMES, judge};
use crate::text::parse_as_printed;

/// The most cards or readings to ask for. One reading of that many cards just fits on a line.
pub(super) const MAX_SIZE: usize = 1_000_000;
/// The sizes of a sparse reading that is to be made imperfect.
pub(super) const DRAWN: RangeInclusive<usize> = 5..=10;
/// The fewest cards in the contradiction of a thrash case. With this many, each of them has at
/// least three candidate words, so a search tries the cards with two candidates first.
pub(super) const THRASH_CORE: usize = 14;

/// The size and the verdict of one case that is to be made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub(super) cards: usize,
    pub(super) readings: usize,
    /// The verdict of its readings as exact ones, before any noise is added.
    pub(super) verdict: VerdictKind,
    /// If noise is to be added, how many readings get a wrong word.
    pub(super) lies: Option<usize>,
}

/// A kind of generated case. It prints in lowercase, as in `one-group`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Family {
    /// What the judge allows, with fillers and awkward names: all sizes and all verdicts, each
    /// about equally often. A Fooled case has one wrong word.
    #[default]
    Judge,
    /// Many small readings. Damned, unless another verdict is asked for.
    Sparse,
    /// Every reading holds every card. Dazed, unless there is only one card.
    OneGroup,
    /// Three readings that leave some cards one word short. Fooled, and hard on a naive search.
    Pigeonhole,
    /// Many independent readings of two cards, beside a small pigeonhole case. It is Fooled.
    /// Textbook backtracking refutes the pigeonhole again for every combination of the other
    /// readings' choices, which is called thrashing. Clause learning refutes it once.
    Thrash,
    /// A few readings, each of a random half of the cards, with one wrong word. It is Fooled.
    /// Textbook backtracking sees that at once in most cases, and thrashes in the others.
    Dense,
    /// A random graph: a reading for each vertex, and for each edge a card that its two ends give
    /// different words. Fooled, and its fewest lies are a smallest vertex cover.
    Cover,
    /// Readings of 5 to 10 cards. Half way through them, a tenth of the cards change their words, as
    /// when ids are given out again.
    Rival,
    /// Readings of 1 to 3 cards, drawn by Zipf's law. Three in ten have a wrong word. Under a rule
    /// that allows them, each gets five extra names.
    Skewed,
}

parse_as_printed!(Family, "family");

impl Family {
    /// Every family.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Whether its cases have lies of their own, which leave the verdict to chance.
    pub(super) fn is_noisy(self) -> bool {
        matches!(self, Self::Rival | Self::Skewed)
    }

    /// Checks that the family has a case for this plan, and otherwise says why it has none.
    pub(super) fn has(self, plan: Plan) -> Result<(), &'static str> {
        let (cards, readings, verdict, lies) = (plan.cards, plan.readings, plan.verdict, plan.lies);
        let are_in_range = cards.min(readings) >= 1 && cards.max(readings) <= MAX_SIZE;
        need(are_in_range, "cards and readings go from 1 to 1000000")?;
        need(lies.unwrap_or(0) <= readings, "each lie takes a reading")?;
        self.has_sizes(plan)?;
        match verdict {
            _ if self == Self::Cover || self.is_noisy() => Ok(()),
            _ if self == Self::Sparse && lies.is_some() => Ok(()),
            Damned => need(
                (cards.ilog2() as usize) < readings,
                "r readings tell at most 2^r - 1 cards apart",
            ),
            Fooled if readings < 3 => Err("a contradiction takes three readings"),
            Dazed | Fooled => need(cards > 1, "one card is always Damned"),
        }
    }

    fn has_sizes(self, plan: Plan) -> Result<(), &'static str> {
        let (cards, readings, verdict) = (plan.cards as u64, plan.readings as u64, plan.verdict);
        let too_many = "it would have over 10000000 names";
        let within_limit = |names: u64| need(names <= MAX_NAMES as u64, too_many);
        match self {
            Self::Judge => need(
                plan.cards <= judge::MAX_CARDS.min(plan.readings * judge::MAX_CARDS_IN_READING)
                    && plan.readings <= judge::MAX_READINGS,
                "the judge allows 20 cards and 20 readings, with 10 cards in a reading",
            ),
            Self::Skewed => {
                need(cards <= readings, "it takes a reading for every card")?;
                within_limit(11 * readings)
            }
            Self::Sparse if plan.lies.is_none() => need(
                cards <= readings * readings.div_ceil(2),
                "r readings hold at most r times half of r cards",
            ),
            Self::Sparse | Self::Rival => {
                let has_room = cards <= readings * *DRAWN.start() as u64;
                need(has_room, "it takes a reading for every five cards")?;
                within_limit(2 * readings * (*DRAWN.end() as u64 + 3))
            }
            Self::OneGroup => {
                let only_verdict = if cards == 1 { Damned } else { Dazed };
                let rule = "one group is Damned with one card, and Dazed with more";
                need(verdict == only_verdict, rule)?;
                within_limit(2 * (cards + 3 * u64::from(plan.lies.is_some())) * readings)
            }
            Self::Pigeonhole => need(
                (verdict, readings) == (Fooled, 3),
                "a pigeonhole case is Fooled and has three readings",
            ),
            Self::Thrash => need(
                verdict == Fooled && cards >= THRASH_CORE as u64 + 2 * readings.saturating_sub(3),
                "a thrash case is Fooled, and takes 14 cards for its first three readings and two \
                 for each other",
            ),
            Self::Dense => {
                need(verdict == Fooled, "a dense case is Fooled")?;
                within_limit((cards + 1) * readings)
            }
            Self::Cover => {
                need(verdict == Fooled, "a cover case is Fooled")?;
                need(
                    cards <= readings * (readings - 1) / 2,
                    "r readings make at most r(r - 1)/2 edges, one for each card",
                )?;
                need(
                    readings <= 2 * cards,
                    "every reading needs an edge, and each card joins only two",
                )
            }
        }
    }
}

fn need(holds: bool, obstacle: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(obstacle)
}
