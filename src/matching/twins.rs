//! The names of each side in sets of twins: those in exactly the same readings, which no evidence
//! can tell apart. Their order depends on the names alone, so the order of the rows cannot matter.

use std::ops::Index;

use crate::model::{GroupId, Groups, Id, IdVec, Lists, Names, ReadingId, Readings, id};

id!(TwinsId);

pub(super) struct Side<'c> {
    /// Sorted within each set, and the sets by their first names.
    pub(super) names: Lists<TwinsId, &'c str>,
    pub(super) readings: Lists<TwinsId, ReadingId>,
    pub(super) in_reading: Lists<ReadingId, TwinsId>,
    pub(super) groups: IdVec<TwinsId, GroupId>,
}

/// The two sides, as 0 and 1.
pub(super) struct Sides<'c> {
    sides: [Side<'c>; 2],
    /// Whether side 0 is the words. The data decides, so that swapping the tables changes nothing.
    pub(super) is_turned: bool,
}

impl<'c> Sides<'c> {
    pub(super) fn of(case: &'c Readings, groups: &Groups) -> Self {
        let (signatures, readings) = (groups.signatures(&case.incidence), case.incidence.len());
        let (cards, words) = rayon::join(
            || Side::of(&case.cards, &groups.cards, &signatures, readings),
            || Side::of(&case.words, &groups.words, &signatures, readings),
        );
        let is_turned = cards.outline().gt(words.outline());
        Self {
            sides: if is_turned {
                [words, cards]
            } else {
                [cards, words]
            },
            is_turned,
        }
    }

    pub(super) fn readings(&self) -> usize {
        self[0].in_reading.len()
    }

    /// How often a set of one side shares a reading with a set of the other.
    pub(super) fn meetings(&self) -> u64 {
        let readings = self[0].in_reading.iter().zip(self[1].in_reading.iter());
        readings
            .map(|(these, those)| these.len() as u64 * those.len() as u64)
            .sum()
    }
}

impl<'c> Index<usize> for Sides<'c> {
    type Output = Side<'c>;

    fn index(&self, side: usize) -> &Side<'c> {
        &self.sides[side]
    }
}

impl<'c> Side<'c> {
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
        }
    }

    /// The number of sets.
    pub(super) fn len(&self) -> usize {
        self.names.len()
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
