//! Runs the one-to-one match on a part of the tables, and translates its pairs back to the sets of
//! the whole tables.

use foldhash::HashMap;

use crate::deadline::{Deadline, Stopped};
use crate::matching::data::side::{Side, Two};
use crate::matching::data::twins::{SetId, Sides};
use crate::matching::pairing::choose::Link;
use crate::matching::stages::{self, Estimate};
use crate::model::{Appearances, Id, Lists, Names, ReadingId, rows};

/// A pair that the match of a part found. Its sets are those of the whole tables.
pub(super) struct Found {
    pub(super) sets: Two<SetId>,
    pub(super) estimate: Estimate,
}

/// The most names that one set puts into a part, and the readings that they have there.
type Entry = (usize, Vec<ReadingId>);

/// Matches the part of the `whole` that has all the rows of the sets to `keep`.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn of_sets(
    whole: &Sides<'_>,
    keep: impl Fn(Side, SetId) -> bool,
    deadline: Deadline<'_>,
) -> Result<Vec<Found>, Stopped> {
    let entry = |side: Side, set| {
        let names = if keep(side, set) { usize::MAX } else { 0 };
        (names, whole[side].readings[set].to_vec())
    };
    of_entries(whole, entry, deadline)
}

/// Matches the part of the `whole` that has this `entry` for each set. Returns the best guesses,
/// except those with several twins at both ends, since no match can tell which goes with which.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn of_entries(
    whole: &Sides<'_>,
    entry: impl Fn(Side, SetId) -> Entry,
    deadline: Deadline<'_>,
) -> Result<Vec<Found>, Stopped> {
    let (cards, of_cards, left) = table(whole, Side::Left, &entry);
    let (words, of_words, right) = table(whole, Side::Right, &entry);
    if left.is_empty() || right.is_empty() {
        return Ok(Vec::new());
    }
    let set_of = Two { left, right };
    let part = rows::of_sides((cards, of_cards), (words, of_words), Names::default());
    let sides = whole.of_part(&part);
    let (links, posteriors) = stages::run(&sides, deadline, |_| {})?;
    let found = |link: &Link| {
        let edge = posteriors.candidates.between(link.sets())?;
        let sets = Two::from_fn(|side| {
            let name = link.ends[sides.orient(side)];
            set_of[side][sides[sides.orient(side)].names[name.set][name.place]]
        });
        let is_single = |side: Side| whole[side].name_count(sets[side]) == 1.0;
        Side::BOTH.into_iter().any(is_single).then(|| Found {
            sets,
            estimate: posteriors.estimate(edge).with_confidence(link.confidence),
        })
    };
    Ok(links.iter().filter_map(found).collect())
}

/// Builds the names and the rows of one `side` of a part, and a map from each name to its set in
/// the `whole`.
fn table<'c, I: Id>(
    whole: &Sides<'c>,
    side: Side,
    entry: impl Fn(Side, SetId) -> Entry,
) -> (Names<I>, Appearances<I>, HashMap<&'c str, SetId>) {
    let mut names = Names::default();
    let mut set_of = HashMap::default();
    let mut readings_of: Lists<I, ReadingId> = Lists::default();
    for (set, members) in whole[side].names.entries() {
        let (count, readings) = entry(side, set);
        for &name in members.iter().take(count) {
            names.push(name);
            readings_of.push_list(readings.iter().copied());
            set_of.insert(name, set);
        }
    }
    let rows = Appearances {
        count: names.len(),
        of: readings_of.transpose(whole[side].in_reading.len()),
    };
    (names, rows, set_of)
}
