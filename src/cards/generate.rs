//! Generates random cases from a seed.
//!
//! A request becomes a list of *plans*, each a size with a verdict (`family`). For each case, `shape`
//! chooses which names appear in which readings, `noise` may make the readings imperfect, and `spell`
//! writes the result as text.

mod family;
mod noise;
mod shape;
mod spell;

use std::iter;

pub use family::Family;
use family::{MAX_SIZE, Plan, THRASH_CORE};

use crate::model::VerdictKind::{self, Damned, Dazed, Fooled};
use crate::model::{Tolerance, judge};
use crate::rng::Rng;
use crate::text::counted;

const DEFAULT_CARDS: usize = 20;

/// The family has no case like the one asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no {family} case {wanted}: {obstacle}")]
pub struct GenerateError {
    family: Family,
    wanted: String,
    obstacle: String,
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
    tolerance: Tolerance,
}

impl Generator {
    /// Makes a generator of [`Family::Judge`].
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            family: Family::default(),
            cards: None,
            readings: None,
            verdict: None,
            tolerance: Tolerance::new(),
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

    /// Sets the number of readings. Without it, the judge's cases have 1 to 20, a dense case has 4,
    /// and a sparse case has one for every two cards.
    pub fn readings(mut self, readings: usize) -> Self {
        self.readings = Some(readings);
        self
    }

    /// Sets the verdict of every case.
    pub fn verdict(mut self, verdict: VerdictKind) -> Self {
        self.verdict = Some(verdict);
        self
    }

    /// Makes the cases as imperfect as `tolerance` allows: true readings get the extra names of its
    /// rule, and as many as its ceiling get one wrong word. With no ceiling, one in ten does. So
    /// the fewest lies are at most that many, and no verdict can be asked for.
    ///
    /// A sparse case then has two readings for each card, of 5 to 10 random cards. The families
    /// from pigeonhole on have lies of their own, and get no more.
    pub fn tolerate(mut self, tolerance: Tolerance) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// Returns an endless stream of cases, each with its count and a final newline.
    ///
    /// # Errors
    ///
    /// Fails if the family has no case with the sizes and the verdict that were asked for.
    pub fn cases(&self) -> Result<impl Iterator<Item = String> + use<>, GenerateError> {
        let (family, rule, plans) = (self.family, self.tolerance.rule, self.plans()?);
        let mut rng = Rng::new(self.seed);
        Ok(iter::repeat_with(move || {
            let size = rng.below(plans.len());
            let plan = rng.pick(&plans[size]);
            let mut shape = shape::of(family, plan, rule, &mut rng);
            if let Some(lies) = plan.lies {
                noise::add(&mut shape, rule, lies, &mut rng);
            }
            spell::case(&shape, family == Family::Judge, &mut rng)
        }))
    }

    /// Lists, for each possible size, a plan for each verdict that a case of that size can have.
    fn plans(&self) -> Result<Vec<Vec<Plan>>, GenerateError> {
        if (self.adds_noise() || self.family.is_noisy()) && self.verdict.is_some() {
            return Err(
                self.impossible("the verdict of an imperfect case is left to chance".into())
            );
        }
        let mut obstacle = "";
        let mut plans: Vec<Vec<Plan>> = Vec::new();
        for (cards, readings) in self.sizes() {
            let mut of_size = Vec::new();
            for plan in self.candidates(cards, readings) {
                match self.family.has(plan) {
                    Ok(()) => of_size.push(plan),
                    Err(why) => obstacle = why,
                }
            }
            if !of_size.is_empty() {
                plans.push(of_size);
            }
        }
        if !plans.is_empty() {
            return Ok(plans);
        }
        Err(self.impossible(match self.enough_readings() {
            Some(readings) => format!("{obstacle}; {readings} readings would do"),
            None => obstacle.into(),
        }))
    }

    /// Lists a plan of this size for each verdict that is wanted, whether or not there is such a case.
    fn candidates(&self, cards: usize, readings: usize) -> impl Iterator<Item = Plan> {
        let verdicts = match (&self.verdict, self.family) {
            (Some(verdict), _) => std::slice::from_ref(verdict),
            (None, Family::Sparse) => &[Damned],
            (None, Family::OneGroup) if self.cards != Some(1) => &[Dazed],
            (None, _) if self.adds_noise() => &[Damned, Dazed],
            (None, Family::Judge | Family::OneGroup) => VerdictKind::ALL,
            (None, _) => &[Fooled],
        };
        let lies = self.lies(readings);
        verdicts.iter().map(move |&verdict| Plan {
            cards,
            readings,
            verdict,
            lies,
        })
    }

    fn adds_noise(&self) -> bool {
        use Family::{Judge, OneGroup, Sparse};
        !self.tolerance.is_exact() && matches!(self.family, Judge | Sparse | OneGroup)
    }

    /// Returns how many of the `readings` get a wrong word, or `None` if the case stays exact.
    fn lies(&self, readings: usize) -> Option<usize> {
        self.adds_noise().then(|| match self.tolerance.lies {
            _ if self.tolerance == self.tolerance.any_lies() => readings / 10,
            lies => lies.unwrap_or(0),
        })
    }

    /// Finds the fewest readings, above the number asked for, with which the request could be met.
    fn enough_readings(&self) -> Option<usize> {
        let &(cards, _) = self.sizes().last()?;
        let cards = self
            .cards
            .map_or(cards..=cards.max(2), |cards| cards..=cards);
        let would_do = |&readings: &usize| {
            let mut plans = cards
                .clone()
                .flat_map(|cards| self.candidates(cards, readings));
            plans.any(|plan| self.family.has(plan).is_ok())
        };
        // This is an exponential search: growing steps find a number that works, and bisection
        // then finds the least.
        let mut too_few = self.readings?;
        let steps = iter::successors(Some(too_few), |&n| {
            (n < MAX_SIZE).then(|| MAX_SIZE.min(n + 1 + n / 32))
        });
        let mut enough = steps.skip(1).find(would_do)?;
        while too_few + 1 < enough {
            match too_few.midpoint(enough) {
                middle if would_do(&middle) => enough = middle,
                middle => too_few = middle,
            }
        }
        Some(enough)
    }

    /// Lists the numbers of cards and readings to try. The last has the fewest cards and the most
    /// readings, which is easiest to meet. So if no size works, its reason is the one to report.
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
            Family::Sparse if self.adds_noise() => cards.saturating_mul(2),
            Family::Cover => cards.div_ceil(3).max(fewest_vertices(cards)),
            Family::Sparse => cards.div_ceil(2).max(5),
            Family::OneGroup => self.lies(0).map_or(1, |lies| lies.saturating_add(1)),
            Family::Pigeonhole => 3,
            Family::Thrash => 3 + cards.saturating_sub(THRASH_CORE) / 2,
            Family::Dense => 4,
            Family::Rival => cards.saturating_mul(2),
            Family::Skewed => cards.saturating_mul(3),
        };
        vec![(cards, self.readings.unwrap_or(readings))]
    }

    fn impossible(&self, obstacle: String) -> GenerateError {
        let wanted = [
            self.verdict.map(|verdict| format!("is {verdict}")),
            self.cards.map(|n| format!("has {}", counted(n, "card"))),
            (self.readings).map(|n| format!("has {}", counted(n, "reading"))),
            self.lies(0)
                .filter(|&n| n > 0)
                .map(|n| format!("has {}", counted(n, "lie"))),
        ];
        GenerateError {
            family: self.family,
            wanted: Vec::from_iter(wanted.into_iter().flatten()).join(" and "),
            obstacle,
        }
    }
}

/// Returns a number of vertices whose graph has room for so many `edges`.
fn fewest_vertices(edges: usize) -> usize {
    edges.saturating_mul(2).isqrt() + 2 - usize::from(edges == 1)
}
