//! Adds the pairs that the user knows already to the result, and warns of those that the tables
//! contradict, by a Chernoff bound with a Bonferroni correction.
//!
//! Known pairs also stay in the fit as labelled examples, as in semi-supervised EM: each has
//! probability 1, and its names have no other candidate.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::matching::data::side::{Side, Two};
use crate::matching::data::twins::Sides;
use crate::matching::result::{Matches, Pair};
use crate::model::{Readings, in_both};
use crate::text::{counted, short};

/// The family-wise error rate of the Chernoff test: if all known pairs are right, it flags any of
/// them with at most this probability.
const FALSE_ALARM: f64 = 0.01;
/// At most this many pairs get a warning of their own.
const MAX_WARNINGS: usize = 10;

/// Returns the distinct `given` pairs of which the `case` has both names, and a warning about any others.
/// Those are left out altogether, since a name that is held for a missing partner would look lone.
pub(crate) fn present<'k>(
    given: &'k [(String, String)],
    case: &Readings,
) -> (BTreeSet<(&'k str, &'k str)>, Option<String>) {
    let mut pairs = BTreeSet::from_iter(given.iter().map(|(left, right)| (&**left, &**right)));
    let mut lacking: (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
    for reading in case.iter().filter(|_| !given.is_empty()) {
        reading.cards().for_each(|name| _ = lacking.0.remove(name));
        reading.words().for_each(|name| _ = lacking.1.remove(name));
    }
    let mut absent = Vec::new();
    pairs.retain(|(left, right)| {
        let name = lacking.0.get(left).or(lacking.1.get(right));
        absent.extend(name.copied());
        name.is_none()
    });
    let warning = absent.first().map(|name| {
        let (pairs, name) = (counted(absent.len(), "known pair"), short(name, 40));
        format!("left out {pairs} with a name that the tables lack, such as `{name}`")
    });
    (pairs, warning)
}

/// Puts the `given` pairs, which are [`present`], into what was `found`, with confidence 1 and any
/// warnings about them. A pair that repeats a name of an earlier one is an alias.
pub(crate) fn add<'c>(
    given: &BTreeSet<(&str, &str)>,
    sides: &Sides<'c>,
    found: &mut Matches<&'c str, &'c str>,
) {
    let find = |side: Side, name: &str| {
        let sets = &sides[sides.orient(side)];
        let (&name, set) = sets.known.get_key_value(name)?;
        Some((name, set.map_or(&[][..], |set| &sets.readings[set])))
    };
    let mut seen: Two<HashSet<&str>> = Two::default();
    let known = Vec::from_iter(given.iter().filter_map(|(left, right)| {
        let (left, of_left) = find(Side::Left, left)?;
        let (right, of_right) = find(Side::Right, right)?;
        let both = in_both(of_left, of_right).count();
        let is_new = [seen.left.insert(left), seen.right.insert(right)];
        Some(Pair {
            left,
            right,
            confidence: 1.0,
            both,
            left_only: of_left.len() - both,
            right_only: of_right.len() - both,
            runner_up: None,
            is_alias: is_new.contains(&false),
        })
    }));
    let pairs = &mut found.pairs;
    pairs.retain(|pair| !given.contains(&(pair.left, pair.right)));
    // With every name known, there was nothing left for logic to answer.
    found.by_logic &= given.is_empty() || !pairs.is_empty();
    pairs.extend(known.iter().cloned());
    found.warnings = contradictions(&known, pairs);
}

/// Returns a warning for each `known` pair that shares no reading, or far fewer than the likely
/// pairs among `all` do.
///
/// A pair shares the fraction q of the n readings of its rarer name, and the other pairs share p.
/// By the Chernoff bound, a right pair shares so few with a probability of at most exp(−n KL(q ‖
/// p)).
fn contradictions(known: &[Pair<&str, &str>], all: &[Pair<&str, &str>]) -> Vec<String> {
    let counts = |pair: &Pair<&str, &str>| {
        let rarer = pair.both + pair.left_only.min(pair.right_only);
        (pair.both as f64, rarer as f64)
    };
    let likely = all.iter().filter(|pair| pair.confidence > 0.5).map(counts);
    let (shared, total) = likely.fold((0.0, 0.0), |sum, (both, n)| (sum.0 + both, sum.1 + n));
    let is_contradicted = |pair: &&Pair<&str, &str>| {
        let (both, n) = counts(pair);
        // Laplace's rule of succession keeps p below 1.
        let p = (shared - both + 1.0) / (total - n + 2.0);
        let q = both / n;
        (pair.both == 0 && n > 0.0)
            || (q < p && n * divergence(q, p) > libm::log(known.len() as f64 / FALSE_ALARM))
    };
    let contradicted = Vec::from_iter(known.iter().filter(is_contradicted));
    let mut warnings = Vec::from_iter(contradicted.iter().take(MAX_WARNINGS).map(|pair| {
        format!(
            "the tables speak against the known pair `{}` and `{}`: they share {} of their {}",
            short(pair.left, 40),
            short(pair.right, 40),
            pair.both,
            counted(pair.both + pair.left_only + pair.right_only, "key"),
        )
    }));
    if contradicted.len() > MAX_WARNINGS {
        let all = counted(contradicted.len(), "known pair");
        warnings.push(format!("the tables speak against {all} in all"));
    }
    warnings
}

/// Returns the Kullback-Leibler divergence KL(q ‖ p) between two Bernoulli distributions.
fn divergence(q: f64, p: f64) -> f64 {
    q * libm::log(q / p) + (1.0 - q) * libm::log((1.0 - q) / (1.0 - p))
}

#[cfg(test)]
mod tests {
    use crate::matching::fit::polya::tests::assert_close;

    #[test]
    fn the_divergence_matches_its_closed_form() {
        assert_close(super::divergence(0.25, 0.75), 0.5 * 3_f64.ln(), 1e-12);
    }
}
