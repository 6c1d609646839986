//! Gives each *edge*, a candidate pair of a left and a right name, a lower bound on its probability,
//! by target-decoy competition.
//!
//! The *size* of a couple of names is the number of keys that have either. Its *tightness* is the
//! share of those that are expected to have both, which is its true Jaccard index.
//!
//! The names of both tables are pooled, and each looks for its closest. Two names *win* if they are
//! mutual nearest neighbours, with no tie, and then leave the pool. A winning couple is a *target*
//! if it lies across the tables, and a *decoy* if it lies within one. A lone name is as likely to
//! win in a decoy as in a target. So among winners of about one size and tightness,
//!
//! ```text
//! purity = 1 - (decoys + pseudocount) / targets
//! ```
//!
//! estimates the fraction of the targets that are true pairs, which is one minus the false
//! discovery rate. The pseudocount keeps a few lucky targets from looking pure. A second
//! competition takes its decoys from slid keys.
//!
//! # References
//!
//! - The prozor manual, [Target-decoy false discovery
//!   rate](https://rdrr.io/cran/prozor/man/TargetDecoyFDR.html), gives the estimates of Elias and
//!   Gygi (2007) and of Käll and others (2008).

use std::ops::{Index, IndexMut};

use super::control::Control;
use super::density::{BySize, GRID, Grid, dot, own_share, point};
use crate::matching::data::side::{Side, Split, Two};
use crate::matching::data::twins::{PerSet, SetId, Sides};
use crate::matching::fit::candidates::Candidates;
use crate::model::IdVec;

/// The competition has this many rounds. Few more names would win in further rounds.
const ROUNDS: usize = 3;
/// The pseudocount is the usual 1, plus up to this much as decoys become as common as targets. On
/// tables with no true pairs, this addition halves the false matches that reach a confidence of 0.6.
const MAX_EXTRA_PSEUDOCOUNT: f64 = 8.0;

/// One competitor: the names of one table that are under exactly the same keys.
type Pooled = (Side, SetId);

/// The winners of the competition, counted by size and tightness.
pub(crate) struct Competition {
    pool: Pool,
    targets: BySize<GRID>,
    decoys: BySize<GRID>,
    pseudocount: f64,
}

impl Competition {
    pub(crate) fn new(sides: &Sides<'_>, candidates: &Candidates, controls: &Two<Control>) -> Self {
        let mut pool = Pool(sides.filled(Closest::default()));
        // The known pairs have won before the first round.
        for &(ends, _) in &sides.known {
            for side in Side::BOTH {
                let own = &mut pool[(side, ends[side])];
                own.has_won = true;
                own.set = Some((side.other(), ends[side.other()]));
            }
        }
        let pooled = |ends: Two<SetId>| Side::BOTH.map(|side| (side, ends[side]));
        let edges = candidates.edges.entries();
        let across = edges.map(|(id, edge)| (pooled(edge.ends), candidates.split(id)));
        let each_way = (across.clone()).flat_map(|([a, b], it)| [([a, b], it), ([b, a], it)]);
        // If only a sample of the couples within each table was scored, the decoys cannot be
        // counted, and so the competition is skipped.
        let is_sampled = controls.left.stride.max(controls.right.stride) > 1.0;
        let rounds = if is_sampled { 0 } else { ROUNDS };
        let within = Side::BOTH.into_iter().flat_map(|side| {
            let couples = controls[side].couples();
            couples.map(move |(sets, split)| (sets.map(|set| (side, set)), split))
        });
        for _ in 0..rounds {
            pool = pool.round(sides, each_way.clone().chain(within.clone()));
        }
        let within = within.filter(|([(_, a), (_, b)], _)| a <= b);
        let winners = across.chain(within);
        let winners = winners.filter(|&([a, b], _)| pool[a].has_won && pool[a].set == Some(b));
        let winners = Vec::from_iter(winners.map(|([a, b], split)| (a.0 != b.0, split)));
        Self::count(pool, winners)
    }

    /// Holds the competition in which the decoys come from `slid` keys. Each left set that `takes_part`
    /// wins once: as a target if its closest right set is closer than its closest under a slide.
    pub(crate) fn with_slides(
        sides: &Sides<'_>,
        candidates: &Candidates,
        slid: &Control,
        takes_part: impl Fn(SetId) -> bool,
    ) -> Self {
        let mut pool = Pool(sides.filled(Closest::default()));
        let mut winners = IdVec::filled(sides[Side::Left].len(), None::<(bool, Split)>);
        for ([set, _], split) in slid.couples() {
            // The first couple of a set is its closest under the first slide.
            let (_, closest) = winners[set].get_or_insert((false, split));
            pool[(Side::Left, set)].decoy = closest.closeness();
        }
        for (id, edge) in candidates.edges.entries() {
            let (set, split) = (edge.ends.left, candidates.split(id));
            if takes_part(set) && winners[set].is_none_or(|it| split.closeness() > it.1.closeness())
            {
                winners[set] = Some((true, split));
            }
        }
        Self::count(pool, winners.iter().flatten().copied().collect())
    }

    /// Counts the `winners`, each of which says whether it is a target, and has a split.
    fn count(pool: Pool, winners: Vec<(bool, Split)>) -> Self {
        let (mut targets, mut decoys) = (BySize::new(), BySize::new());
        for (is_target, split) in winners {
            let mut place = [0.0; GRID];
            place[point(split)] = 1.0;
            if is_target { &mut targets } else { &mut decoys }.add(split.either(), place);
        }
        let impurity = 1.0 - purity(targets.total(), decoys.total());
        Self {
            pool,
            targets,
            decoys,
            pseudocount: 1.0 + MAX_EXTRA_PSEUDOCOUNT * impurity.powi(2),
        }
    }

    /// Returns the lower bound for an edge. `likelihood[t]` is the probability of the edge's counts
    /// of shared and unshared keys, if its tightness is the t-th of the grid.
    ///
    /// The bound is the purity of similar winners if the edge's names are closer to each other than
    /// to any decoy that was still in the pool. Otherwise it is 0.
    pub(crate) fn lower_bound(&self, ends: Two<SetId>, split: Split, likelihood: &Grid) -> f64 {
        let size = split.either();
        let decoys = dot(&self.decoys.at(size), likelihood);
        let targets = dot(&self.targets.at(size), likelihood);
        let one = own_share(size) * likelihood[point(split)];
        let stands_apart = Side::BOTH
            .iter()
            .all(|&side| split.closeness() > self.pool[(side, ends[side])].decoy);
        f64::from(stands_apart) * purity(targets, decoys + self.pseudocount * one)
    }
}

/// Returns the fraction of the `targets` that the `decoys` do not account for.
fn purity(targets: f64, decoys: f64) -> f64 {
    if decoys < targets {
        1.0 - decoys / targets
    } else {
        0.0
    }
}

/// The nearest neighbour of one set in the pool.
#[derive(Clone, Copy, Default)]
struct Closest {
    closeness: f64,
    /// The nearest set, or `None` if several names tie.
    set: Option<Pooled>,
    /// The closeness of the nearest neighbour that would make a decoy.
    decoy: f64,
    has_won: bool,
}

/// The state of every set after a round.
struct Pool(PerSet<Closest>);

impl Index<Pooled> for Pool {
    type Output = Closest;

    fn index(&self, (side, set): Pooled) -> &Closest {
        &self.0[side][set]
    }
}

impl IndexMut<Pooled> for Pool {
    fn index_mut(&mut self, (side, set): Pooled) -> &mut Closest {
        &mut self.0[side][set]
    }
}

impl Pool {
    /// Plays one round, in which the sets that have not won look for their closest among each
    /// other.
    fn round(
        &self,
        sides: &Sides<'_>,
        couples: impl Iterator<Item = ([Pooled; 2], Split)>,
    ) -> Self {
        let mut next = Self(sides.filled(Closest::default()));
        let is_free = |set: Pooled| !self[set].has_won;
        for ([own, other], split) in couples.filter(|&([a, b], _)| is_free(a) && is_free(b)) {
            let (side, set) = other;
            let best = &mut next[own];
            let closeness = split.closeness();
            if closeness >= best.closeness {
                let names = sides[side].name_count(set) - f64::from(own == other);
                best.set = (closeness > best.closeness && names == 1.0).then_some(other);
                best.closeness = closeness;
            }
            if side == own.0 {
                best.decoy = best.decoy.max(closeness);
            }
        }
        for side in Side::BOTH {
            for own in self.0[side].ids().map(|set| (side, set)) {
                if is_free(own) {
                    next[own].has_won =
                        next[own].set.and_then(|other| next[other].set) == Some(own);
                } else {
                    next[own] = self[own];
                }
            }
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Id, Readings};

    #[test]
    fn a_name_whose_closest_is_taken_wins_in_the_next_round() {
        let rows = [("1", "a"), ("2", "b")];
        let case = Readings::from_rows(rows, rows).unwrap();
        let sides = Sides::of(&case, &[]);
        let [[a, b], [x, y]] = Side::BOTH.map(|side| [0, 1].map(|set| (side, SetId::new(set))));
        let round = |pool: &Pool| {
            let couples = [(a, x, 9), (b, x, 8), (b, y, 7)].into_iter();
            let couples = couples.flat_map(|(one, other, both)| {
                [[one, other], [other, one]].map(|sets| (sets, Split::new(both, 9, 9)))
            });
            pool.round(&sides, couples)
        };
        let first = round(&Pool(sides.filled(Closest::default())));
        let have_won = [a, x, b, y].map(|set| first[set].has_won);
        assert_eq!(have_won, [true, true, false, false]);
        let second = round(&first);
        assert!(second[a].set == Some(x) && second[b].set == Some(y) && second[b].has_won);
    }
}
