//! Groups the names of each side into sets of *twins*: names that are in exactly the same readings,
//! so that no evidence can tell them apart. The later stages work on these sets, not on names.
//!
//! The gaps that [`coverage`] finds are left out first, and a name that is only in gaps has no set.
//! A name of a known pair is always a set of its own. The order of the sets depends on the names
//! alone, so the order of the rows cannot matter.

use std::ops::Index;

use foldhash::{HashMap, HashSet};

use super::side::{Side, Split, Two};
use super::{coverage, order};
use crate::model::{GroupId, Groups, Id, IdVec, Lists, Names, ReadingId, Readings, Tally};
use crate::model::{Incidence, VerdictKind, id, in_both};

/// A reading with more sets than this, such as a nightly batch, is *crowded*. Scanning it once for
/// each of its sets would take quadratic time.
const CROWDED: usize = 1000;

id!(SetId);

/// A value for each set of each side.
pub(crate) type PerSet<T> = Two<IdVec<SetId, T>>;

/// The sets of twins of one side.
pub(crate) struct TwinSets<'c> {
    /// The names of each set, sorted. The sets are sorted by their first names.
    pub(crate) names: Lists<SetId, &'c str>,
    /// The readings that each set is in, in ascending order.
    pub(crate) readings: Lists<SetId, ReadingId>,
    /// The sets that each reading has.
    pub(crate) in_reading: Lists<ReadingId, SetId>,
    /// The names of known pairs. Each is a set of its own, or in no set if all its readings are
    /// gaps.
    pub(crate) known: HashMap<&'c str, Option<SetId>>,
    /// The sets that a control compares with others. Known names that are twins count only once,
    /// since comparing each with all the rest would take quadratic time.
    pub(crate) probes: Vec<SetId>,
    /// The group of each set, or `None` for a known name. A group holds the names of both sides
    /// that are in the same readings.
    groups: IdVec<SetId, Option<GroupId>>,
    /// The set that each group has on this side, not counting known names.
    of_group: IdVec<GroupId, Option<SetId>>,
}

/// The sets of both sides, which are the input of every stage.
pub(crate) struct Sides<'c> {
    sides: Two<TwinSets<'c>>,
    /// The known pairs whose names share a reading, each with the number that they share.
    pub(crate) known: Vec<(Two<SetId>, u32)>,
    /// The readings that are not gaps, in the natural order of their keys. The list is empty if that
    /// order is not known or not needed.
    pub(crate) order: Vec<ReadingId>,
    /// How many keys of each side of the case were left out as gaps.
    pub(crate) left_out: Two<usize>,
    /// Whether the case has no gaps, and some one-to-one mapping explains all of its readings.
    is_balanced: bool,
    /// Whether the left side here holds the words of the case. The data decides this, so that
    /// swapping the two tables does not change the result.
    is_swapped: bool,
    /// Whether an approximate answer will do. A rough match keeps fewer candidates and fits from
    /// one start, which takes about a tenth of the time.
    pub(crate) is_rough: bool,
}

impl<'c> Sides<'c> {
    /// Groups the names of a `case` in which some pairs (card, word) are `known`.
    pub(crate) fn of(case: &'c Readings, known: &[(&str, &str)]) -> Self {
        let (rows, left_out) = coverage::without_gaps(&case.incidence);
        Self::new(case, &rows, left_out, known)
    }

    /// Fills in the [`order`](Self::order) of the readings of the `case`.
    pub(crate) fn sort_keys(&mut self, case: &Readings) {
        let mut order = order::of(case);
        let has = |side: Side, key: ReadingId| !self[side].in_reading[key].is_empty();
        order.retain(|&key| has(Side::Left, key) || has(Side::Right, key));
        self.order = order;
    }

    /// Groups the names of a `part` of this case, for a rough match. The part has the same gaps as
    /// the whole: a key that lost one side's rows when the part was made is not a gap.
    pub(crate) fn of_part<'p>(&self, part: &'p Readings) -> Sides<'p> {
        Sides {
            is_rough: true,
            order: self.order.clone(),
            ..Sides::new(part, &part.incidence, self.left_out, &[])
        }
    }

    /// Groups the names by `rows`, which are those of the `case` without the gaps that were
    /// `left_out`.
    fn new(
        case: &'c Readings,
        rows: &Incidence,
        left_out: Two<usize>,
        known: &[(&str, &str)],
    ) -> Self {
        let groups = Groups::of(rows);
        let signatures = groups.signatures(rows);
        let readings = rows.len();
        let (left, right) = known.iter().copied().unzip();
        let (cards, words) = rayon::join(
            || TwinSets::of(&case.cards, &left, &groups.cards, &signatures, readings),
            || TwinSets::of(&case.words, &right, &groups.words, &signatures, readings),
        );
        let is_swapped = cards.sort_key().gt(words.sort_key());
        let side_of_cards = if is_swapped { Side::Right } else { Side::Left };
        let overlap = |&(card, word): &(&str, &str)| {
            let (card, word) = ((*cards.known.get(card)?)?, (*words.known.get(word)?)?);
            let both = in_both(&cards.readings[card], &words.readings[word]).count();
            (both > 0).then_some((Two::facing(side_of_cards, card, word), both as u32))
        };
        Self {
            known: known.iter().filter_map(overlap).collect(),
            sides: Two::facing(side_of_cards, cards, words),
            order: Vec::new(),
            left_out,
            is_balanced: left_out == Two::default() && groups.verdict() != VerdictKind::Fooled,
            is_swapped,
            is_rough: false,
        }
    }

    /// Returns whether logic can answer: the case is exact, and no known pair contradicts it.
    pub(crate) fn is_exact(&self) -> bool {
        let is_settled = |side: Side| {
            let mut sets = self[side].names.ids();
            sets.all(|set| self[side].is_known(set) || self.has_equal_counterpart(side, set))
        };
        self.is_balanced && Side::BOTH.into_iter().all(is_settled)
    }

    /// Returns whether the other side has as many names as `set` in exactly the same readings.
    pub(crate) fn has_equal_counterpart(&self, side: Side, set: SetId) -> bool {
        let is_equal = |other| self[side.other()].name_count(other) == self[side].name_count(set);
        self.counterpart(side, set).is_some_and(is_equal)
    }

    /// Converts a side of the case to the side that holds its names here, or the reverse.
    pub(crate) fn orient(&self, side: Side) -> Side {
        if self.is_swapped { side.other() } else { side }
    }

    /// Returns how many candidates a set keeps. That is its share of a fixed budget, from 8 to 64.
    pub(crate) fn max_candidates(&self) -> usize {
        const BUDGET: usize = 200_000;
        const FEWEST: usize = 8;
        let most = if self.is_rough { FEWEST } else { 64 };
        (BUDGET / (self.sides.left.len() + self.sides.right.len()).max(1)).clamp(FEWEST, most)
    }

    /// Returns the number of readings that both sides cover.
    pub(crate) fn readings(&self) -> usize {
        self.sides.left.in_reading.len() - self.left_out.left - self.left_out.right
    }

    /// Returns the set of the other side that is in exactly the same readings as `set`.
    pub(crate) fn counterpart(&self, side: Side, set: SetId) -> Option<SetId> {
        self[side.other()].of_group[self[side].groups[set]?]
    }

    /// Returns the number of steps that [`TwinSets::count_shared`] takes to compare every probe of
    /// side `a` with those of side `b`.
    pub(crate) fn scan_cost(&self, a: Side, b: Side) -> u64 {
        let of_set = |readings: &[ReadingId]| {
            let limit = self[b].scan_limit(readings);
            let sizes = self[b].in_reading.of(readings).map(<[_]>::len);
            sizes.filter(|&sets| sets <= limit).sum::<usize>() as u64
        };
        self[a].readings.of(&self[a].probes).map(of_set).sum()
    }

    /// Returns the split of two sets that share `both` readings.
    pub(crate) fn split(&self, ends: Two<SetId>, both: usize) -> Split {
        let Two { left, right } = Two::from_fn(|side| self[side].reading_count(ends[side]));
        Split::new(both, left, right)
    }

    /// Returns the number of couples that have one name in each of two sets.
    pub(crate) fn couple_count(&self, ends: Two<SetId>) -> f64 {
        self.sides.left.name_count(ends.left) * self.sides.right.name_count(ends.right)
    }

    /// Returns, for a name of each set, the probability that it is in none of the `pairs`.
    pub(crate) fn p_lone(&self, pairs: impl Iterator<Item = (Two<SetId>, f64)>) -> PerSet<f64> {
        let mut p_lone = self.filled(1.0);
        for (ends, probability) in pairs {
            for side in Side::BOTH {
                let paired = probability * self[side.other()].name_count(ends[side.other()]);
                p_lone[side][ends[side]] = f64::max(p_lone[side][ends[side]] - paired, 0.0);
            }
        }
        p_lone
    }

    /// Returns a table that has `value` for every set.
    pub(crate) fn filled<T: Clone>(&self, value: T) -> PerSet<T> {
        Two::from_fn(|side| IdVec::filled(self[side].len(), value.clone()))
    }
}

impl<'c> Index<Side> for Sides<'c> {
    type Output = TwinSets<'c>;

    fn index(&self, side: Side) -> &TwinSets<'c> {
        &self.sides[side]
    }
}

impl<'c> TwinSets<'c> {
    fn of<I: Id>(
        names: &'c Names<I>,
        known_names: &HashSet<&str>,
        members: &Lists<GroupId, I>,
        signatures: &Lists<GroupId, ReadingId>,
        readings: usize,
    ) -> Self {
        let mut group_of = IdVec::filled(names.len(), None);
        for (group, name) in members.pairs() {
            group_of[name] = Some(group);
        }
        let mut known = HashMap::default();
        let mut set_of: IdVec<GroupId, Option<SetId>> = IdVec::filled(members.len(), None);
        let mut groups: IdVec<SetId, Option<GroupId>> = IdVec::default();
        let mut set_readings: Lists<SetId, ReadingId> = Lists::default();
        let mut sorted = Vec::with_capacity(names.len());
        let (mut probes, mut known_groups) = (Vec::new(), HashSet::default());
        for name in names.sorted() {
            let is_known = known_names.contains(&names[name]);
            let own_set = is_known.then(|| known.entry(&names[name]).or_default());
            let Some(group) = group_of[name] else {
                continue;
            };
            let slot = own_set.unwrap_or(&mut set_of[group]);
            let set = *slot.get_or_insert_with(|| {
                groups.push((!is_known).then_some(group));
                let set = set_readings.push_list(signatures[group].iter().copied());
                probes.extend((!is_known || known_groups.insert(group)).then_some(set));
                set
            });
            sorted.push((set, name));
        }
        Self {
            names: Lists::from_pairs(
                groups.len(),
                sorted.iter().map(|&(set, name)| (set, &names[name])),
            ),
            in_reading: set_readings.transpose(readings),
            readings: set_readings,
            known,
            probes,
            groups,
            of_group: set_of,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    /// Returns the number of readings that `set` is in.
    #[inline]
    pub(crate) fn reading_count(&self, set: SetId) -> usize {
        self.readings[set].len()
    }

    /// Returns the number of names in `set`, as a float, since it multiplies probabilities.
    #[inline]
    pub(crate) fn name_count(&self, set: SetId) -> f64 {
        self.names[set].len() as f64
    }

    /// Returns whether `set` is one name of a known pair.
    pub(crate) fn is_known(&self, set: SetId) -> bool {
        self.groups[set].is_none()
    }

    /// Finds the set that has `name`, by linear search.
    pub(crate) fn find(&self, name: &str) -> Option<SetId> {
        self.names
            .ids()
            .find(|&set| self.names[set].contains(&name))
    }

    /// Returns whether `set` is in `reading`.
    pub(crate) fn has(&self, set: SetId, reading: ReadingId) -> bool {
        self.readings[set].binary_search(&reading).is_ok()
    }

    /// Counts in `tally` how many of the `readings` each set is in. A set that is only in crowded
    /// readings may be missed, but the count of every set that is found is exact.
    pub(crate) fn count_shared(&self, readings: &[ReadingId], tally: &mut Tally<SetId>) {
        let limit = self.scan_limit(readings);
        let lists = self.in_reading.of(readings);
        tally.count(lists.filter(|sets| sets.len() <= limit));
        let is_skipped = |reading: &ReadingId| self.in_reading[*reading].len() > limit;
        let skipped = Vec::from_iter(readings.iter().copied().filter(is_skipped));
        if !skipped.is_empty() {
            tally.raise(|set| skipped.iter().filter(|&&it| self.has(set, it)).count());
        }
    }

    /// Returns the number of sets above which one of these `readings` is not scanned.
    ///
    /// Crowded readings are skipped if there are others, and if the number of sets expected in all
    /// of them, sets · Π (size / sets), is itself above [`CROWDED`]. Sharing only those readings is
    /// then no evidence of a pair.
    fn scan_limit(&self, readings: &[ReadingId]) -> usize {
        let sizes = self.in_reading.of(readings).map(<[_]>::len);
        let crowded = sizes.clone().filter(|&size| size > CROWDED);
        let share: f64 = crowded
            .map(|size| size as f64 / self.len() as f64)
            .product();
        let has_others = sizes.clone().any(|size| (1..=CROWDED).contains(&size));
        if has_others && share * self.len() as f64 > CROWDED as f64 {
            CROWDED
        } else {
            usize::MAX
        }
    }

    /// Returns a key that orders the two sides, whichever way round the tables were given.
    fn sort_key(&self) -> impl Iterator<Item = (&[&'c str], usize)> {
        self.names
            .iter()
            .zip(self.readings.iter().map(<[ReadingId]>::len))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_reading_is_counted_without_being_scanned() {
        // Name n is under the keys n and n + 1, and in the batch.
        let keys = |name: usize| [name, name + 1, 0].map(|key| (key.to_string(), name.to_string()));
        let rows = (1..=2 * CROWDED).flat_map(keys);
        let case = Readings::from_rows(rows.clone(), rows).unwrap();
        let sides = Sides::of(&case, &[]);
        assert!(sides.scan_cost(Side::Left, Side::Right) <= 8 * CROWDED as u64);

        let sets = &sides[Side::Left];
        let mut tally = Tally::new(2 * CROWDED);
        let mut met = Vec::new();
        sets.count_shared(&sets.readings[SetId::new(1)], &mut tally);
        tally.drain(|set, both| met.push((sets.names[set][0], both)));
        met.sort_unstable();
        assert_eq!(met, [("10", 3), ("11", 2), ("9", 2)]);
    }
}
