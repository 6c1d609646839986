//! Which readings make a case Fooled.
//!
//! Both questions here ask, for every reading, whether the case is Fooled without it. Grouping
//! afresh each time would be quadratic, so a fingerprint answers first: the sum, over the groups,
//! of cards minus words times a hash of the signature. Dropping a reading updates only the groups
//! in it. Readings that are not Fooled always sum to zero, so any other sum is proof. A zero is
//! checked by grouping afresh, which happens about once for each reading reported, and those are
//! few: it takes 2^k - 1 uneven groups to have k of them.

use super::listing::Listing;
use crate::cards::model::groups::Groups;
use crate::cards::model::ids::{GroupId, Id, IdVec, ReadingId};
use crate::cards::model::incidence::Incidence;
use crate::cards::model::lists::Lists;
use crate::cards::model::verdict::VerdictKind;
use crate::rng::mix;

pub(super) struct Contradiction<'p> {
    case: &'p Incidence,
    kept: IdVec<ReadingId, bool>,
    /// For each reading, the uneven groups in it. An even group stays even whatever is dropped.
    members: Lists<ReadingId, GroupId>,
    /// For each group, its cards minus its words, and the hash of its kept readings.
    terms: IdVec<GroupId, (u64, u64)>,
    fingerprint: u64,
}

impl<'p> Contradiction<'p> {
    pub(super) fn of(listing: &Listing<'p>) -> Self {
        let (case, groups) = (&listing.case.incidence, &listing.groups);
        let terms: IdVec<GroupId, (u64, u64)> = groups
            .ids()
            .map(|group| (groups.excess(group) as u64, 0))
            .collect();
        let uneven = groups.ids().filter(|&group| terms[group].0 != 0);
        let memberships = uneven.flat_map(|group| {
            (listing.signatures[group].iter()).map(move |&reading| (reading, group))
        });
        let mut contradiction = Self {
            case,
            kept: IdVec::filled(case.len(), false),
            members: Lists::from_pairs(case.len(), memberships),
            terms,
            fingerprint: 0,
        };
        case.ids().for_each(|reading| contradiction.toggle(reading));
        contradiction
    }

    /// The readings without which the case is not Fooled.
    pub(super) fn repairs(&mut self) -> Vec<ReadingId> {
        let readings = self.kept.ids();
        let mends = |&reading: &ReadingId| {
            self.toggle(reading);
            let mended = !self.is_fooled();
            self.toggle(reading);
            mended
        };
        readings.filter(mends).collect()
    }

    /// Drops every reading that the contradiction can do without. One pass is enough, since a
    /// reading that is needed stays needed as others go. Going backwards keeps the earliest.
    pub(super) fn conflict(mut self) -> Vec<ReadingId> {
        for reading in ReadingId::all(self.kept.len()).rev() {
            self.toggle(reading);
            if !self.is_fooled() {
                self.toggle(reading);
            }
        }
        self.readings().collect()
    }

    fn toggle(&mut self, reading: ReadingId) {
        self.kept[reading] = !self.kept[reading];
        for &group in &self.members[reading] {
            let (excess, hash) = &mut self.terms[group];
            // A group in no reading has the hash zero, and so drops out of the sum.
            let before = mix(*hash);
            *hash ^= mix(reading.number() as u64);
            let change = excess.wrapping_mul(mix(*hash).wrapping_sub(before));
            self.fingerprint = self.fingerprint.wrapping_add(change);
        }
    }

    fn is_fooled(&self) -> bool {
        self.fingerprint != 0
            || Groups::within(self.case, self.readings()).verdict() == VerdictKind::Fooled
    }

    fn readings(&self) -> impl Iterator<Item = ReadingId> {
        self.kept.ids().filter(|&reading| self.kept[reading])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A poor fingerprint would only be slow, and a false zero is too rare to meet by chance.
    #[test]
    fn the_fingerprint_is_sharp_and_a_zero_is_checked() {
        let text = "4\nI -> x\nI -> y\nI V -> x y\nV X -> x z";
        let puzzle = crate::cards::parse(text.as_bytes())
            .next()
            .unwrap()
            .unwrap();
        let mut contradiction =
            Contradiction::of(&Listing::of(&puzzle, Groups::of(&puzzle.incidence)));
        // A Gray code: one reading changes at a time, and every subset comes up.
        for step in 1..16_u32 {
            contradiction.toggle(ReadingId::new(step.trailing_zeros() as usize));
            let fooled = Groups::within(&puzzle.incidence, contradiction.readings()).verdict()
                == VerdictKind::Fooled;
            let fingerprint = std::mem::take(&mut contradiction.fingerprint);
            assert_eq!(
                (fingerprint != 0, contradiction.is_fooled()),
                (fooled, fooled)
            );
            contradiction.fingerprint = fingerprint;
        }
    }
}
