//! Lowers the pairs of *team-mates*: two things that always appear together, so that their names
//! differ only by the rows that the tables lost. Which name is which is then a coin flip. The model
//! can be sure all the same, since it takes a row that two names lost by chance for evidence.
//!
//! Two links are tested if their names are close in both tables. A key *separates* the links if it has
//! both names of one, and neither name of the other. With q and r for the shares of rows that the two
//! tables lose, a key of two team-mates does that with the probability
//!
//! ```text
//! s = 2 q (1 - q) r (1 - r) / (1 - q² r²)
//! ```
//!
//! So the number of such keys among n is Binomial(n, s) for team-mates. For other companions it is taken
//! to be uniform from 0 to n. Team-mates also lose rows at like rates, so the likelihood ratio is multiplied
//! by the Bayes factor of one Dirichlet-multinomial for both links against one for each. EM fits the share of team-mates in this two-group mixture, which gives
//! the probability m that two links are team-mates. The odds that they have swapped partners are then
//! m / (2 - m).

use std::collections::BTreeSet;

use super::choose::{Doubt, Link};
use crate::deadline::{Deadline, Stopped};
use crate::matching::company::control::Control;
use crate::matching::data::side::{Side, Split, Two};
use crate::matching::data::twins::{PerSet, Sides};
use crate::matching::fit::Fitted;
use crate::matching::fit::model::ln_overlap;
use crate::matching::fit::polya::{ln_choose, ln_sequence};
use crate::model::in_both;

/// A link at or below this confidence is taken for two lone names, with which no pair can swap.
const PLAUSIBLE: f64 = 0.25;
/// The share of team-mates is fitted by this many steps of EM.
const STEPS: usize = 20;

/// Caps the confidence of each link at its probability against a swap with its team-mates.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(crate) fn cap(
    sides: &Sides<'_>,
    fitted: &Fitted,
    controls: &Two<Control>,
    links: &mut [Link],
    deadline: Deadline<'_>,
) -> Result<(), Stopped> {
    let mut tested = Vec::new();
    for (step, two) in (0..).zip(neighbouring(sides, controls, links)) {
        deadline.check_at(step)?;
        let ratio = likelihood_ratio(sides, fitted, two.map(|link| &links[link]));
        tested.extend(ratio.map(|ratio| (two, ratio)));
    }
    let posterior = |share: f64, ratio: f64| share * ratio / (share * ratio + 1.0 - share);
    let mut share = 0.5;
    for _ in 0..STEPS {
        let mates: f64 = tested.iter().map(|it| posterior(share, it.1)).sum();
        // This is Laplace's rule of succession.
        share = (mates + 1.0) / (tested.len() as f64 + 2.0);
    }
    // Each link adds up its odds, and keeps the likeliest team-mate, which comes last.
    tested.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut swaps = vec![(0.0, 0); links.len()];
    for ([a, b], ratio) in tested {
        let mates = posterior(share, ratio);
        for [own, other] in [[a, b], [b, a]] {
            swaps[own] = (swaps[own].0 + mates / (2.0 - mates), other);
        }
    }
    for (own, (odds, other)) in swaps.into_iter().enumerate() {
        let doubt = Doubt::Mates(links[other].sets());
        links[own].lower(1.0 / (1.0 + odds), doubt);
    }
    Ok(())
}

/// Returns the indices of every two links whose names are close in one of the tables. Known pairs are
/// left out, since they cannot swap.
fn neighbouring(
    sides: &Sides<'_>,
    controls: &Two<Control>,
    links: &[Link],
) -> BTreeSet<[usize; 2]> {
    let mut link_of: PerSet<Option<usize>> = sides.filled(None);
    for (index, link) in links.iter().enumerate() {
        for side in Side::BOTH {
            let set = link.ends[side].set;
            link_of[side][set] =
                (link.confidence > PLAUSIBLE && !sides[side].is_known(set)).then_some(index);
        }
    }
    let mut found = BTreeSet::new();
    for side in Side::BOTH {
        for (sets, split) in controls[side].couples() {
            if let [Some(a), Some(b)] = sets.map(|set| link_of[side][set])
                && a != b
                && are_close(sides, split, [&links[a], &links[b]])
            {
                found.insert([a.min(b), a.max(b)]);
            }
        }
    }
    found
}

/// Tells whether two names of one table, which have this `split`, could be team-mates. They must be at
/// least half as close as the names of each of their `links`, and share more keys than chance would
/// give to any two names of the tables.
fn are_close(sides: &Sides<'_>, split: Split, links: [&Link; 2]) -> bool {
    let couples = sides[Side::Left].len() as f64 * sides[Side::Right].len() as f64;
    (links.iter()).all(|link| 2.0 * split.closeness() >= link.split.closeness())
        && ln_overlap(split, sides.readings()) < -couples.ln()
}

/// Returns how much likelier the keys that separate two `links` are for team-mates than for other
/// companions, or `None` unless the links are close in both tables.
fn likelihood_ratio(sides: &Sides<'_>, fitted: &Fitted, links: [&Link; 2]) -> Option<f64> {
    let keys = |side: Side, link: &Link| &sides[side].readings[link.ends[side].set];
    for side in Side::BOTH {
        let [a, b] = links.map(|link| keys(side, link));
        let split = Split::new(in_both(a, b).count(), a.len(), b.len());
        are_close(sides, split, links).then_some(())?;
    }
    let has_on = |link: &Link, side: Side, key| sides[side].has(link.ends[side].set, key);
    let has = |link: &Link, key| has_on(link, Side::Left, key) || has_on(link, Side::Right, key);
    let separating = |own: &Link, other: &Link| {
        let shared = in_both(keys(Side::Left, own), keys(Side::Right, own));
        shared.filter(|&key| !has(other, key)).count()
    };
    let [a, b] = links;
    let k = separating(a, b) + separating(b, a);
    let mut all = links
        .map(|link| Side::BOTH.map(|side| keys(side, link)).concat())
        .concat();
    all.sort_unstable();
    all.dedup();
    let n = all.len();

    // The rates of loss are posterior means, under the prior that the model has fitted.
    let prior = fitted.intensities.parameters.shares;
    let pooled = [0, 1, 2].map(|i| a.split.counts()[i] + b.split.counts()[i]);
    let [both, left_only, right_only] = [0, 1, 2].map(|i| prior[i] + pooled[i] as f64);
    let [q, r] = [right_only, left_only].map(|lost| lost / (both + lost));
    let s = 2.0 * q * (1.0 - q) * r * (1.0 - r) / (1.0 - (q * r).powi(2));
    let ln_binomial = ln_choose(n, k) + k as f64 * s.ln() + (n - k) as f64 * (-s).ln_1p();
    // If one link loses far more rows than the other, that alone tells the two apart.
    let ln_alike = ln_sequence(prior, pooled)
        - ln_sequence(prior, a.split.counts())
        - ln_sequence(prior, b.split.counts());
    Some((ln_binomial + ln_alike).exp() * (n + 1) as f64)
}
