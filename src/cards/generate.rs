//! Seeded families of cases: what was asked for, and whether it exists.

mod shape;
mod spell;

use std::{fmt, iter};

use super::model::error::MAX_NAMES;
use super::model::judge;
use super::model::verdict::VerdictKind::{self, Damned, Dazed, Fooled};
use crate::rng::Rng;
use crate::text::counted;

const DEFAULT_CARDS: usize = 20;
/// The most cards or readings to ask for. One reading of that many cards just fits on a line.
const MAX_SIZE: usize = 1_000_000;

/// A kind of generated case. It prints in lowercase, as in flags.
///
/// ```
/// use soothsat::cards::{Family, Generator};
///
/// let case = Generator::new(1).family(Family::OneGroup).cards(3).cases()?.next().unwrap();
/// assert_eq!(case.lines().count(), 2); // The count, and one reading.
/// # Ok::<(), soothsat::cards::GenerateError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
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
}

impl Family {
    /// Every family.
    ///
    /// ```
    /// let names: Vec<_> = soothsat::cards::Family::ALL.iter().map(|f| f.to_string()).collect();
    /// assert_eq!(names, ["judge", "sparse", "one-group", "pigeonhole"]);
    /// ```
    pub const ALL: &[Self] = &[Self::Judge, Self::Sparse, Self::OneGroup, Self::Pigeonhole];

    /// Whether the family has such a case, or else the rule that stands in the way.
    fn has(self, plan: Plan) -> Result<(), &'static str> {
        let Plan {
            cards,
            readings,
            verdict,
        } = plan;
        let need = |holds: bool, rule: &'static str| holds.then_some(()).ok_or(rule);
        need(
            cards.min(readings) >= 1 && cards.max(readings) <= MAX_SIZE,
            "cards and readings go from 1 to 1000000",
        )?;
        let (many_cards, many_readings) = (cards as u64, readings as u64);
        match self {
            Self::Judge => need(
                cards <= judge::MAX_CARDS.min(readings * judge::MAX_CARDS_IN_READING)
                    && readings <= judge::MAX_READINGS,
                "the judge allows 20 cards and 20 readings, with 10 cards in a reading",
            ),
            Self::Sparse => need(
                many_cards <= many_readings * many_readings.div_ceil(2),
                "r readings hold at most r times half of r cards",
            ),
            Self::OneGroup => need(
                verdict == if cards == 1 { Damned } else { Dazed },
                "one group is Damned with one card, and Dazed with more",
            )
            .and(need(
                2 * many_cards * many_readings <= MAX_NAMES as u64,
                "it would have over 10000000 names",
            )),
            Self::Pigeonhole => need(
                (verdict, readings) == (Fooled, 3),
                "a pigeonhole case is Fooled and has three readings",
            ),
        }?;
        match verdict {
            Damned => need(
                (cards.ilog2() as usize) < readings,
                "r readings tell at most 2^r - 1 cards apart",
            ),
            Fooled if readings < 3 => Err("a contradiction takes three readings"),
            Dazed | Fooled => need(cards > 1, "one card is always Damned"),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Judge => "judge",
            Self::Sparse => "sparse",
            Self::OneGroup => "one-group",
            Self::Pigeonhole => "pigeonhole",
        })
    }
}

/// The family has no case like the one asked for.
///
/// ```
/// use soothsat::cards::{Generator, VerdictKind};
///
/// let error = Generator::new(1).cards(1).verdict(VerdictKind::Dazed).cases().err().unwrap();
/// assert_eq!(
///     error.to_string(),
///     "no judge case is dazed and has 1 card: one card is always Damned",
/// );
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no {family} case {wanted}: {rule}")]
pub struct GenerateError {
    family: Family,
    wanted: String,
    rule: &'static str,
}

#[derive(Debug, Clone, Copy)]
struct Plan {
    cards: usize,
    readings: usize,
    verdict: VerdictKind,
}

/// Makes random cases as text. A seed gives the same bytes on every platform.
///
/// ```
/// use soothsat::cards::{self, Family, Generator, Verdict, VerdictKind};
///
/// let generator = Generator::new(7).family(Family::Sparse).cards(500).readings(100);
/// for text in generator.verdict(VerdictKind::Fooled).cases()?.take(3) {
///     let puzzle = cards::parse(text.as_bytes()).next().unwrap()?;
///     assert_eq!(puzzle.readings().len(), 100);
///     assert_eq!(cards::solve(&puzzle)?, Verdict::Fooled);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Generator {
    seed: u64,
    family: Family,
    cards: Option<usize>,
    readings: Option<usize>,
    verdict: Option<VerdictKind>,
}

impl Generator {
    /// A generator of [`Family::Judge`].
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            family: Family::default(),
            cards: None,
            readings: None,
            verdict: None,
        }
    }

    /// Sets the family.
    pub fn family(mut self, family: Family) -> Self {
        self.family = family;
        self
    }

    /// Sets the number of distinct cards. Without it, the judge's cases have 1 to 20, and all
    /// others 20.
    pub fn cards(mut self, cards: usize) -> Self {
        self.cards = Some(cards);
        self
    }

    /// Sets the number of readings. Without it, the judge's cases have 1 to 20, and a sparse case
    /// has one for every two cards.
    pub fn readings(mut self, readings: usize) -> Self {
        self.readings = Some(readings);
        self
    }

    /// Sets the verdict of every case.
    pub fn verdict(mut self, verdict: VerdictKind) -> Self {
        self.verdict = Some(verdict);
        self
    }

    /// Cases without end, each with its count and a final newline.
    pub fn cases(&self) -> Result<impl Iterator<Item = String> + use<>, GenerateError> {
        let (family, plans) = (self.family, self.plans()?);
        let mut rng = Rng::new(self.seed);
        Ok(iter::repeat_with(move || {
            let size = rng.below(plans.len());
            let plan = rng.pick(&plans[size]);
            let shape = shape::of(family, plan, &mut rng);
            spell::case(&shape, family == Family::Judge, &mut rng)
        }))
    }

    /// For each size that can be had, a plan for each verdict that it can have.
    fn plans(&self) -> Result<Vec<Vec<Plan>>, GenerateError> {
        let verdicts = match (&self.verdict, self.family) {
            (Some(verdict), _) => std::slice::from_ref(verdict),
            (None, Family::Sparse) => &[Damned],
            (None, Family::OneGroup) if self.cards != Some(1) => &[Dazed],
            (None, Family::Pigeonhole) => &[Fooled],
            (None, _) => VerdictKind::ALL,
        };
        let (mut plans, mut obstacle) = (Vec::new(), "");
        for (cards, readings) in self.sizes() {
            let candidates = verdicts.iter().map(|&verdict| Plan {
                cards,
                readings,
                verdict,
            });
            let exists = |plan: &Plan| self.family.has(*plan).map_err(|e| obstacle = e).is_ok();
            plans.push(candidates.filter(exists).collect::<Vec<Plan>>());
        }
        plans.retain(|plans| !plans.is_empty());
        if plans.is_empty() {
            return Err(self.impossible(obstacle));
        }
        Ok(plans)
    }

    /// Each number of cards and readings to try. The last has the fewest cards and the most
    /// readings, so a rule that it breaks is broken by what was asked for.
    fn sizes(&self) -> Vec<(usize, usize)> {
        let cards = self.cards.unwrap_or(DEFAULT_CARDS);
        let readings = match self.family {
            Family::Judge => {
                let range = |given: Option<usize>, most: usize| given.map_or(1..=most, |n| n..=n);
                let readings = range(self.readings, judge::MAX_READINGS);
                let cards = range(self.cards, judge::MAX_CARDS).rev();
                return cards
                    .flat_map(|c| readings.clone().map(move |r| (c, r)))
                    .collect();
            }
            Family::Sparse => cards.div_ceil(2).max(5),
            Family::OneGroup => 1,
            Family::Pigeonhole => 3,
        };
        vec![(cards, self.readings.unwrap_or(readings))]
    }

    fn impossible(&self, rule: &'static str) -> GenerateError {
        let wanted = [
            self.verdict.map(|verdict| format!("is {verdict}")),
            self.cards.map(|n| format!("has {}", counted(n, "card"))),
            (self.readings).map(|n| format!("has {}", counted(n, "reading"))),
        ];
        GenerateError {
            family: self.family,
            wanted: Vec::from_iter(wanted.into_iter().flatten()).join(" and "),
            rule,
        }
    }
}
