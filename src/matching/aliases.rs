//! Finds second partners, such as a person's second e-mail address or the next holder of a leased
//! address. Aliases have no statistical model of their own. The one-to-one match runs again on parts
//! of the tables, much as matching pursuit fits one more term to a residual.
//!
//! 1. *Peeling* finds partners that take turns. A pair explains the readings that have both of its
//!    names. Those rows are removed, and the rest are matched, for as long as that finds pairs.
//! 2. *Hiding* finds names that appear together, as the two alpha chains of a T cell do. Peeling
//!    would remove their partner's rows. So the paired names of one table are hidden, and its other
//!    names are matched with the paired names of the other table.
//! 3. The first match took such an alias for a rival and a companion of the first name. So the whole
//!    tables are matched once more, without the aliases that hiding found.
//! 4. Peeling runs again, but removes only the sure pairs. A pair that was uncertain because of its
//!    unexplained rows is thus judged without the rows that its alias explains.
//!
//! A couple keeps the highest confidence that any of these matches gives it. A match of a few leftover
//! names has a poor control, so the correction for company lowers even a true pair.
//! [`Partners::evidence_of_turns`] undoes that where two names clearly take turns.

mod partners;
mod rematch;

use std::cmp::Reverse;

use foldhash::HashSet;
use partners::{Couples, Partners};
use rematch::Found;

use super::data::side::{Side, Two};
use super::data::twins::{SetId, Sides};
use super::pairing::choose::{Link, Name};
use super::result::SURE;
use super::stages::{MAX_CONFIDENCE, Posteriors};
use crate::deadline::{Deadline, Stopped};
use crate::model::in_both;

/// A pair above this confidence is *likely*: it is peeled, and may be reported as an alias. The
/// threshold is above one half, because peeling one pair of a tie would make the other look
/// certain.
const LIKELY: f64 = 0.6;
/// Hiding treats a name as paired above this confidence. The threshold is below one half, because
/// names that appear together divide one pair's probability between them.
const PLAUSIBLE: f64 = 0.25;
/// Hiding takes evidence of turns from the pairs above this confidence, which includes an even tie.
/// Weaker guesses are mostly companions, and one companion may well fill the absences of another.
const AT_LEAST_TIED: f64 = 0.4;
/// Peeling and hiding each repeat at most this often. In each round, a name can gain one partner.
const MAX_ROUNDS: usize = 8;
/// [`suspects`] ignores names with fewer unexplained readings than this. Most paired names have one
/// or two, which the other table missed, and matching those would take most of the time.
const MIN_UNEXPLAINED: usize = 3;

/// Adds the second partners to the one-to-one `links`.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn add(
    sides: &Sides<'_>,
    posteriors: &Posteriors,
    links: &mut Vec<Link>,
    deadline: Deadline<'_>,
) -> Result<(), Stopped> {
    let first = couples(sides, links);
    let mut all = first.clone();
    let first_peeled = |all: &Couples| first_to_peel(sides, posteriors, all);
    let peel_once = |all: &Couples| peel(sides, all, &first_peeled(all), 1, deadline);
    let peeled = repeat(&mut all, peel_once)?;
    let before_hiding = all.clone();
    let mut hidden = 0;
    for side in Side::BOTH {
        hidden += repeat(&mut all, |all| hide(sides, all, side, deadline))?;
    }
    if hidden > 0 {
        let again = without_aliases(sides, &before_hiding, &all, deadline)?;
        raise(&mut all, &again);
    }
    if peeled + hidden > 0 {
        repeat(&mut all, |all| {
            peel(sides, all, &Partners::new(sides, all, SURE), 1, deadline)
        })?;
    }

    for (sets, &confidence) in &all {
        if confidence > LIKELY && first.get(sets) != Some(&confidence) {
            links.extend(new_links(sides, *sets, confidence));
        }
    }
    mark_aliases(links);
    Ok(())
}

/// Returns the couples that one quick round of peeling finds to be sure, each with the side whose
/// name would gain a second partner. They tell a user that [`add`] is worth running.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn suspects(
    sides: &Sides<'_>,
    posteriors: &Posteriors,
    links: &[Link],
    deadline: Deadline<'_>,
) -> Result<Vec<(Side, Two<SetId>)>, Stopped> {
    let first = couples(sides, links);
    let partners = first_to_peel(sides, posteriors, &first);
    let found = peel(sides, &first, &partners, MIN_UNEXPLAINED, deadline)?;
    let sure = found.iter().filter(|it| it.estimate.confidence >= SURE);
    let ends = sure.flat_map(|it| Side::BOTH.map(|side| (side, it.sets)));
    Ok(ends
        .filter(|&(side, sets)| partners.is_second(side, sets))
        .collect())
}

/// Collects the `links` and the known pairs, which need not be one-to-one.
fn couples(sides: &Sides<'_>, links: &[Link]) -> Couples {
    let found = links.iter().map(|link| (link.sets(), link.confidence));
    let known = sides.known.iter().map(|&(sets, _)| (sets, 1.0));
    found.chain(known).collect()
}

/// Returns the pairs to peel first: the likely ones, and those that were sure before the correction
/// for company. A pair with many unexplained rows looks like company among clean pairs, yet it is
/// the likeliest to have an alias.
fn first_to_peel<'a>(sides: &'a Sides<'a>, posteriors: &Posteriors, all: &Couples) -> Partners<'a> {
    let mut couples = all.clone();
    for (&sets, confidence) in &mut couples {
        let edge = posteriors.candidates.between(sets);
        if edge.is_some_and(|edge| posteriors.estimate(edge).before_company > SURE) {
            *confidence = 1.0;
        }
    }
    Partners::new(sides, &couples, LIKELY)
}

/// Adds what `search` finds to `all`, until a round makes no further couple likely or sure. Returns
/// the number of such promotions.
fn repeat(
    all: &mut Couples,
    search: impl Fn(&Couples) -> Result<Vec<Found>, Stopped>,
) -> Result<usize, Stopped> {
    let mut total = 0;
    for _ in 0..MAX_ROUNDS {
        match raise(all, &search(all)?) {
            0 => break,
            promoted => total += promoted,
        }
    }
    Ok(total)
}

/// Gives each couple that was `found` its new confidence, unless it has a higher one. Returns how
/// many of them have become likely or sure.
fn raise(all: &mut Couples, found: &[Found]) -> usize {
    let grade = |confidence: f64| [confidence > LIKELY, confidence > SURE];
    let mut promoted = 0;
    for Found { sets, estimate } in found {
        let confidence = all.entry(*sets).or_default();
        promoted += usize::from(grade(estimate.confidence) > grade(*confidence));
        *confidence = confidence.max(estimate.confidence);
    }
    promoted
}

/// Matches the rows that the `peeled` pairs do not explain, for the names that have at least
/// `least_rows` such rows. Returns only the couples that give a name a second partner.
fn peel(
    sides: &Sides<'_>,
    all: &Couples,
    peeled: &Partners<'_>,
    least_rows: usize,
    deadline: Deadline<'_>,
) -> Result<Vec<Found>, Stopped> {
    let entry = |side: Side, set| {
        let readings = peeled.unexplained(side, set);
        // Twins that share several readings are taken to be names of one thing, and enter as one
        // name. Sharing a single reading is no sign of that, so such twins remain rivals.
        let names = match readings.len() {
            rows if rows < least_rows => 0,
            1 => usize::MAX,
            _ => 1,
        };
        (names, readings)
    };
    let mut found = rematch::of_entries(sides, entry, deadline)?;
    // A couple of two names without any other partner keeps its confidence from the first match.
    let is_second = |sets| Side::BOTH.iter().any(|&side| peeled.is_second(side, sets));
    found.retain(|it| is_second(it.sets));
    let likely = Partners::new(sides, all, LIKELY);
    Ok(with_evidence_of_turns(found, &likely))
}

/// Matches the unpaired names of `own` side with the paired names of the other side.
fn hide(
    sides: &Sides<'_>,
    all: &Couples,
    own: Side,
    deadline: Deadline<'_>,
) -> Result<Vec<Found>, Stopped> {
    let plausible = Partners::new(sides, all, PLAUSIBLE);
    let takes_part = |side: Side, set| plausible.is_paired(side, set) != (side == own);
    let mut found = rematch::of_sets(sides, takes_part, deadline)?;
    // One shared reading is no sign that names appear together: it is a tie with the hidden name.
    found.retain(|it| shared_readings(sides, it.sets) > 1);
    let tied = Partners::new(sides, all, AT_LEAST_TIED);
    Ok(with_evidence_of_turns(found, &tied))
}

/// Matches the tables without the names that have found a partner since `first`, and returns the
/// new estimates for the couples of `first`.
fn without_aliases(
    sides: &Sides<'_>,
    first: &Couples,
    all: &Couples,
    deadline: Deadline<'_>,
) -> Result<Vec<Found>, Stopped> {
    let before = Partners::new(sides, first, PLAUSIBLE);
    let now = Partners::new(sides, all, LIKELY);
    let is_alias = |side: Side, set| now.is_paired(side, set) && !before.is_paired(side, set);
    let mut found = rematch::of_sets(sides, |side, set| !is_alias(side, set), deadline)?;
    found.retain(|it| first.contains_key(&it.sets));
    Ok(found)
}

/// Raises the confidence of couples that take turns. The match has divided each probability by 1 +
/// d, where d is the company odds. This divides d by the Bayes factor against company.
fn with_evidence_of_turns(mut found: Vec<Found>, likely: &Partners<'_>) -> Vec<Found> {
    for Found { sets, estimate } in &mut found {
        let company_odds =
            estimate.before_company / estimate.confidence.max(f64::MIN_POSITIVE) - 1.0;
        let evidence = likely.evidence_of_turns(*sets);
        estimate.confidence = estimate.before_company / (1.0 + company_odds.max(0.0) / evidence);
    }
    found
}

fn shared_readings(sides: &Sides<'_>, sets: Two<SetId>) -> usize {
    let Two { left, right } = Two::from_fn(|side| &sides[side].readings[sets[side]]);
    in_both(left, right).count()
}

/// Returns a link from each name of one set to each name of the other.
fn new_links(sides: &Sides<'_>, sets: Two<SetId>, confidence: f64) -> impl Iterator<Item = Link> {
    let split = sides.split(sets, shared_readings(sides, sets));
    let names = Two::from_fn(|side| {
        let set = sets[side];
        (0..sides[side].names[set].len()).map(move |place| Name { set, place })
    });
    names.left.flat_map(move |left| {
        names.right.clone().map(move |right| Link {
            ends: Two { left, right },
            confidence: confidence.min(MAX_CONFIDENCE),
            split,
            runners_up: Two::default(),
            is_alias: false,
            doubt: None,
        })
    })
}

/// Removes repeated links, and marks the aliases. Of the likely links of a name, the one with the
/// most shared readings is its main pair, and the others are aliases. An unlikely link is removed
/// if an earlier link has one of its names.
fn mark_aliases(links: &mut Vec<Link>) {
    links.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut pairs = HashSet::default();
    links.retain(|link| pairs.insert((link.ends.left, link.ends.right)));
    let likely = links.partition_point(|link| link.confidence > LIKELY);
    links[..likely].sort_by_key(|link| Reverse(link.split.both));
    let mut seen: Two<HashSet<Name>> = Two::default();
    links.retain_mut(|link| {
        let is_new = Side::BOTH.map(|side| seen[side].insert(link.ends[side]));
        link.is_alias = is_new.contains(&false);
        !link.is_alias || link.confidence > LIKELY
    });
}
