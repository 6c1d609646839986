//! The names of each side in sets of twins: those in exactly the same readings, which no evidence
//! can tell apart. Their order depends on the names alone, so the order of the rows cannot matter.

use std::ops::Index;

use super::side::{Side, Split, Two};
use crate::model::{GroupId, Groups, Id, IdVec, Lists, Names, ReadingId, Readings, id};

id!(TwinsId);

pub(super) type PerSet<T> = Two<IdVec<TwinsId, T>>;

/// The sets of one side.
pub(super) struct Twins<'c> {
    /// Sorted within each set, and the sets by their first names.
    pub(super) names: Lists<TwinsId, &'c str>,
    pub(super) readings: Lists<TwinsId, ReadingId>,
    pub(super) in_reading: Lists<ReadingId, TwinsId>,
    groups: IdVec<TwinsId, GroupId>,
    of_group: IdVec<GroupId, Option<TwinsId>>,
}

pub(super) struct Sides<'c> {
    sides: Two<Twins<'c>>,
    /// Whether the left side is the words. The data decides, so that swapping the tables changes nothing.
    is_turned: bool,
    /// Whether a rough answer will do, in a tenth of the time.
    pub(super) is_hasty: bool,
}

impl<'c> Sides<'c> {
    pub(super) fn of(case: &'c Readings, groups: &Groups) -> Self {
        let (signatures, readings) = (groups.signatures(&case.incidence), case.incidence.len());
        let (cards, words) = rayon::join(
            || Twins::of(&case.cards, &groups.cards, &signatures, readings),
            || Twins::of(&case.words, &groups.words, &signatures, readings),
        );
        let is_turned = cards.outline().gt(words.outline());
        Self {
            sides: Two::facing(
                if is_turned { Side::Right } else { Side::Left },
                cards,
                words,
            ),
            is_turned,
            is_hasty: false,
        }
    }

    /// Our side for one of the case, and the other way round.
    pub(super) fn turned(&self, side: Side) -> Side {
        if self.is_turned { side.other() } else { side }
    }

    /// How many candidates a set keeps: its share of a budget, within two bounds.
    pub(super) fn room(&self) -> usize {
        const BUDGET: usize = 200_000;
        const FEWEST: usize = 8;
        let most = if self.is_hasty { FEWEST } else { 64 };
        (BUDGET / (self.sides.left.len() + self.sides.right.len())).clamp(FEWEST, most)
    }

    pub(super) fn readings(&self) -> usize {
        self.sides.left.in_reading.len()
    }

    /// The set of the other side that is in exactly the same readings.
    pub(super) fn like(&self, side: Side, twins: TwinsId) -> Option<TwinsId> {
        self[side.other()].of_group[self[side].groups[twins]]
    }

    /// How often a set of side `a` shares a reading with a set of side `b`.
    pub(super) fn work(&self, a: Side, b: Side) -> u64 {
        let readings = self[a].in_reading.iter().zip(self[b].in_reading.iter());
        readings
            .map(|(these, those)| these.len() as u64 * those.len() as u64)
            .sum()
    }

    /// The split of two sets that share `both` readings.
    pub(super) fn split(&self, ends: Two<TwinsId>, both: usize) -> Split {
        Split::new(both, Two::from_fn(|side| self[side].count(ends[side])))
    }

    /// How many pairs of names two sets make.
    pub(super) fn couples(&self, ends: Two<TwinsId>) -> f64 {
        self.sides.left.size(ends.left) * self.sides.right.size(ends.right)
    }

    /// For a name of each set, the probability that it is in none of the `pairs`.
    pub(super) fn alone(&self, pairs: impl Iterator<Item = (Two<TwinsId>, f64)>) -> PerSet<f64> {
        let mut alone = self.filled(1.0);
        for (ends, probability) in pairs {
            for side in Side::BOTH {
                let paired = probability * self[side.other()].size(ends[side.other()]);
                alone[side][ends[side]] = f64::max(alone[side][ends[side]] - paired, 0.0);
            }
        }
        alone
    }

    /// `value` for every set.
    pub(super) fn filled<T: Clone>(&self, value: T) -> PerSet<T> {
        Two::from_fn(|side| IdVec::filled(self[side].len(), value.clone()))
    }
}

impl<'c> Index<Side> for Sides<'c> {
    type Output = Twins<'c>;

    fn index(&self, side: Side) -> &Twins<'c> {
        &self.sides[side]
    }
}

impl<'c> Twins<'c> {
    fn of<I: Id>(
        names: &'c Names<I>,
        members: &Lists<GroupId, I>,
        signatures: &Lists<GroupId, ReadingId>,
        readings: usize,
    ) -> Self {
        let group_of = members.owners(names.len());
        let mut twins_of: IdVec<GroupId, Option<TwinsId>> = IdVec::filled(members.len(), None);
        let mut groups: IdVec<TwinsId, GroupId> = IdVec::default();
        let mut sorted = Vec::with_capacity(names.len());
        for name in names.sorted() {
            let twins = *twins_of[group_of[name]].get_or_insert_with(|| {
                groups.push(group_of[name]);
                TwinsId::new(groups.len() - 1)
            });
            sorted.push((twins, name));
        }
        let of_twins: Lists<TwinsId, ReadingId> = groups
            .iter()
            .map(|&group| signatures[group].iter().copied())
            .collect();
        Self {
            names: Lists::from_pairs(
                groups.len(),
                sorted.iter().map(|&(twins, name)| (twins, &names[name])),
            ),
            in_reading: of_twins.transpose(readings),
            readings: of_twins,
            groups,
            of_group: twins_of,
        }
    }

    /// The number of sets.
    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    /// How many readings a set is in.
    #[inline]
    pub(super) fn count(&self, twins: TwinsId) -> usize {
        self.readings[twins].len()
    }

    /// How many names a set has, as a factor.
    #[inline]
    pub(super) fn size(&self, twins: TwinsId) -> f64 {
        self.names[twins].len() as f64
    }

    fn outline(&self) -> impl Iterator<Item = (&[&'c str], usize)> {
        self.names
            .iter()
            .zip(self.readings.iter().map(<[ReadingId]>::len))
    }
}
