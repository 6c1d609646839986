//! A check of the chosen pairs against luck, which does not lean on the fitted populations.
//!
//! Among millions of unrelated pairs some look good, and a population of pairs also helps to fit how
//! often names appear, so the model finds a few in any two tables. Here the counts of a pair's names
//! are taken as given, and only their overlap is evidence.

use foldhash::{HashMap, HashMapExt};

use super::choose::Link;
use super::model::{Scale, split};
use super::polya::rising;
use super::twins::Sides;

/// People match tables that they take to be related.
const ODDS_OF_BEING_RELATED: f64 = 10.0;

/// Lowers all confidences as far as the tables may be unrelated, and that of a pair as far as its
/// overlap looks like chance.
pub(super) fn discount(links: &mut [Link], sides: &Sides<'_>, scale: &Scale) {
    let mut known: HashMap<[usize; 3], f64> = HashMap::new();
    let mut gains = Vec::with_capacity(links.len());
    for link in links.iter_mut() {
        let [own, other] = [0, 1].map(|side| sides[side].readings[link.ends[side].0].len());
        let evidence = *known
            .entry([link.both, own, other])
            .or_insert_with(|| evidence(scale, link.both, own, other));
        link.confidence = link.confidence.min(evidence.exp());
        // Twins can be paired in any order, and each order is as good.
        gains.push(evidence + ((1 + link.ends[0].1.min(link.ends[1].1)) as f64).ln());
    }

    // The best m pairs against the number of ways to pick m pairs, for the m that does best.
    gains.sort_unstable_by(|a, b| b.total_cmp(a));
    let [these, those] = [0, 1].map(|side| sides[side].names.total() as f64);
    let (mut sum, mut best) = (-these.min(those).ln(), f64::NEG_INFINITY);
    for (gain, before) in gains.into_iter().zip((0..).map(f64::from)) {
        sum += gain - ((these - before) * (those - before) / (before + 1.0)).ln();
        best = best.max(sum);
    }
    let related = 1.0 / (1.0 + (-best).exp() / ODDS_OF_BEING_RELATED);
    links.iter_mut().for_each(|link| link.confidence *= related);
}

/// The logarithm of how much likelier it is for a pair than by chance that names in `own` and in
/// `other` readings share `both`.
fn evidence(scale: &Scale, both: usize, own: usize, other: usize) -> f64 {
    let readings = scale.model.readings;
    let choose =
        |of: usize, count: usize| rising((of - count + 1) as f64, count) - rising(1.0, count);
    let by_chance = |shared: usize| {
        choose(own, shared) + choose(readings - own, other - shared) - choose(readings, other)
    };
    let paired = |shared: usize| scale.paired(split(0, shared, own, other));
    let overlaps = (own + other).saturating_sub(readings)..=own.min(other);
    let terms = Vec::from_iter(overlaps.map(|shared| paired(shared) + by_chance(shared)));
    let top = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    paired(both)
        - top
        - terms
            .iter()
            .map(|term| (term - top).exp())
            .sum::<f64>()
            .ln()
}
