//! What logic or the model made of a case, and the same in its names.

use super::choose::{Link, Name};
use super::result::{LikelyPair, Matches, Matching, SURE};
use super::side::{Side, Two};
use super::stages::Weighed;
use super::twins::Sides;

pub(super) struct Outcome<'c> {
    pub(super) sides: Sides<'c>,
    pub(super) links: Vec<Link>,
    /// `None` if logic answered.
    pub(super) weighed: Option<Weighed>,
}

impl<'c> Outcome<'c> {
    pub(super) fn every_guess(&self) -> Matching<'c> {
        let doubted = self.weighed.as_ref().map_or(0, |weighed| {
            let edges = weighed.naive.iter().zip(weighed.lowered.iter());
            edges
                .filter(|&(&naive, &lowered)| naive >= SURE && lowered < SURE)
                .count()
        });
        let pairs = self.links.iter().map(|link| self.spell(link)).collect();
        Matches::new(pairs, doubted, self.weighed.is_none())
    }

    /// With its sides as the case has them.
    fn spell(&self, link: &Link) -> LikelyPair<'c> {
        let [left, right] = Side::BOTH.map(|side| self.sides.turned(side));
        let name = |side: Side, name: Name| self.sides[side].names[name.twins][name.place];
        let only = Two {
            left: link.split.left_only,
            right: link.split.right_only,
        };
        LikelyPair {
            left: name(left, link.ends[left]),
            right: name(right, link.ends[right]),
            confidence: link.confidence,
            both: link.split.both,
            left_only: only[left],
            right_only: only[right],
            runner_up: link.runners_up[right].map(|other| name(right, other)),
            is_alias: link.is_alias,
        }
    }
}
