//! Target-decoy competition: the names of both tables are pooled, and each looks for its closest.
//!
//! Two names *win* if each is the other's closest, with no tie, and then leave the pool. A lone name
//! is as likely to win with one of its own table, a *decoy*, as with one of the other, a *target*. So
//! among winners of about one size and tightness,
//!
//! ```text
//! purity = 1 - (decoys + luck) / targets
//! ```
//!
//! where the luck keeps a short run of targets from passing.

use super::candidates::Candidates;
use super::control::Control;
use super::side::{Side, Split, Two};
use super::smooth::{BySize, GRID, Grid, dot, own_share, point};
use super::twins::{PerSet, Sides, TwinsId};

/// After these, few more would win.
const ROUNDS: usize = 3;
/// The luck is Barber and Candès's 1, and up to this much more as decoys become as common as targets.
const MORE_LUCK: f64 = 8.0;

/// A set of either side.
type Pooled = (Side, TwinsId);

/// What the contest tells of one edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The purity of the winners like it, with a luck of 1.
    pub(super) purity: f32,
    /// The same with all the luck, if its names are closer to each other than to any free name of
    /// their own tables. Otherwise 0.
    pub(super) vouched: f32,
}

/// The outcome.
pub(super) struct Contest {
    pool: Pool,
    targets: BySize<GRID>,
    decoys: BySize<GRID>,
    luck: f64,
}

impl Contest {
    pub(super) fn new(sides: &Sides<'_>, candidates: &Candidates, control: &Control<'_>) -> Self {
        let mut pool = Pool(sides.filled(Closest::default()));
        let (mut targets, mut decoys) = (BySize::new(), BySize::new());
        let across = candidates.edges.entries().map(|(id, edge)| {
            (
                Side::BOTH.map(|side| (side, edge.ends[side])),
                candidates.split(id),
            )
        });
        let each_way = across
            .clone()
            .flat_map(|([a, b], split)| [([a, b], split), ([b, a], split)]);
        // With a sampled control nobody wins, since the decoys are not known.
        for _ in (0..ROUNDS).filter(|_| !control.is_sampled()) {
            pool = pool.round(sides, each_way.clone().chain(control.couples()));
        }
        let at_home = control.couples().filter(|(sets, _)| sets[0].1 <= sets[1].1);
        for ([a, b], split) in across.chain(at_home) {
            if pool.0[a.0][a.1].has_won && pool.0[a.0][a.1].set == Some(b) {
                let (winners, mut place) = (
                    if a.0 == b.0 {
                        &mut decoys
                    } else {
                        &mut targets
                    },
                    [0.0; GRID],
                );
                place[point(split)] = 1.0;
                winners.add(split.either(), place);
            }
        }
        let luck = 1.0 + MORE_LUCK * (decoys.total() / targets.total()).min(1.0).powi(2);
        Self {
            pool,
            targets,
            decoys,
            luck,
        }
    }

    /// For an edge whose split has this `likelihood` at each tightness, which weighs the winners.
    pub(super) fn standing(&self, ends: Two<TwinsId>, split: Split, likelihood: &Grid) -> Standing {
        let size = split.either();
        let (decoys, targets) = (
            dot(&self.decoys.at(size), likelihood),
            dot(&self.targets.at(size), likelihood),
        );
        let one = own_share(size) * likelihood[point(split)];
        let purity = |luck: f64| (1.0 - (decoys + luck * one) / targets).max(0.0) as f32;
        let stands_apart = Side::BOTH
            .iter()
            .all(|&side| split.closeness() > self.pool.0[side][ends[side]].at_home);
        Standing {
            purity: purity(1.0),
            vouched: if stands_apart { purity(self.luck) } else { 0.0 },
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Closest {
    closeness: f64,
    /// `None` in a tie.
    set: Option<Pooled>,
    /// The closeness of the closest in its own table.
    at_home: f64,
    has_won: bool,
}

struct Pool(PerSet<Closest>);

impl Pool {
    /// Those that have not won look again, among themselves.
    fn round(
        &self,
        sides: &Sides<'_>,
        couples: impl Iterator<Item = ([Pooled; 2], Split)>,
    ) -> Self {
        let mut next = sides.filled(Closest::default());
        for ([own, other], split) in couples {
            if !self.0[own.0][own.1].has_won && !self.0[other.0][other.1].has_won {
                let (best, closeness) = (&mut next[own.0][own.1], split.closeness());
                if closeness >= best.closeness {
                    let names = sides[other.0].size(other.1) - f64::from(own == other);
                    best.set = (closeness > best.closeness && names == 1.0).then_some(other);
                    best.closeness = closeness;
                }
                if own.0 == other.0 {
                    best.at_home = best.at_home.max(closeness);
                }
            }
        }
        for own in Side::BOTH
            .into_iter()
            .flat_map(|side| self.0[side].ids().map(move |set| (side, set)))
        {
            let closest = |(side, set): Pooled| next[side][set].set;
            let has_won = closest(own).and_then(closest) == Some(own);
            let (before, now) = (self.0[own.0][own.1], &mut next[own.0][own.1]);
            *now = if before.has_won {
                before
            } else {
                Closest { has_won, ..*now }
            };
        }
        Self(next)
    }
}
