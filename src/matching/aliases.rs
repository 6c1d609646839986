//! Second names: a leftover name that goes with a pair. It may take turns with the first name, as a
//! second e-mail address does, or appear beside it, as the two alpha chains of a T cell do.
//!
//! The two names count as one, in the readings of either. How they divide those is Pólya:
//!
//! ```text
//! odds = rate · paired(first ∪ alias, partner) · Pólya(usage) / (paired(first, partner) · lone(alias))
//! ```
//!
//! A team-mate does well by that too. So the names of other sure pairs, which are no aliases, get
//! the same odds as decoys, and tell what share of the leftovers with such odds are only company.

use rayon::prelude::*;

use super::candidates::EdgeId;
use super::choose::{Link, Name};
use super::fit::Fitted;
use super::polya::{Sample, ln_sequence};
use super::purity::Purity;
use super::side::{Side, Split, Two};
use super::twins::{Sides, TwinsId};
use crate::deadline::{Deadline, Stopped};
use crate::model::{Id, IdVec, Lists, ReadingId, Tally};

/// A pair can take an alias if its other name has some partner with this probability.
const SURE: f64 = 0.9;
/// A name in a pair with more than this is not left over, and an alias needs as much.
const LIKELY: f64 = 0.5;
/// How many pairs a name is tried with.
const TRIES: usize = 8;
const STEPS: usize = 20;
/// The share of pairs with an alias that EM starts from.
const FIRST_RATE: f64 = 0.05;
/// Higher log odds change nothing, and their sums would overflow.
const MAX_LOG_ODDS: f64 = 100.0;
/// So many aliases are taken to be there before any is found.
const UNSEEN: f64 = 0.5;

/// That a name of the set `alias` is a second name for one end of a link.
struct Offer {
    alias: TwinsId,
    link: usize,
    /// The log of the odds, but for the rate and the usage.
    gain: f64,
    /// The readings that have only the first name, only the alias, and both.
    usage: [usize; 3],
    odds: f64,
}

impl Offer {
    fn score(&self, usage: [f64; 3]) -> f64 {
        self.gain + ln_sequence(usage, self.usage)
    }
}

/// The search for the aliases of one side.
struct Search<'a> {
    sides: &'a Sides<'a>,
    fitted: &'a Fitted,
    lowered: &'a IdVec<EdgeId, f64>,
    links: &'a [Link],
    side: Side,
    /// For each set, the link of it that can take an alias.
    anchors: IdVec<TwinsId, Option<usize>>,
    /// For each set, how many of its names are not left over.
    taken: IdVec<TwinsId, usize>,
}

pub(super) fn add(
    sides: &Sides<'_>,
    fitted: &Fitted,
    lowered: &IdVec<EdgeId, f64>,
    links: &mut Vec<Link>,
    deadline: Deadline<'_>,
) -> Result<(), Stopped> {
    for side in Side::BOTH {
        let found = Search::new(sides, fitted, lowered, links, side).run(deadline)?;
        for (link, gained, _) in &found {
            links[*link].confidence += gained;
        }
        // An alias gives up the guess that it was part of.
        let names: foldhash::HashSet<Name> =
            found.iter().map(|(.., alias)| alias.ends[side]).collect();
        links.retain(|link| !names.contains(&link.ends[side]));
        links.extend(found.into_iter().map(|(.., alias)| alias));
    }
    Ok(())
}

impl<'a> Search<'a> {
    fn new(
        sides: &'a Sides<'a>,
        fitted: &'a Fitted,
        lowered: &'a IdVec<EdgeId, f64>,
        links: &'a [Link],
        side: Side,
    ) -> Self {
        let (far, sets) = (side.other(), sides[side].len());
        let ends = fitted.candidates.edges.iter().map(|edge| edge.ends);
        let alone = sides.alone(ends.zip(lowered.iter().copied()));
        let (mut anchors, mut taken) = (IdVec::filled(sets, None), IdVec::filled(sets, 0));
        for (index, link) in links.iter().enumerate() {
            let sets = link.sets();
            // Two names that appear together split the probability between them.
            let is_anchor = !link.is_alias
                && 1.0 - alone[far][sets[far]] >= SURE
                && sides[far].size(sets[far]) == 1.0
                && 2.0 * link.confidence >= SURE;
            if is_anchor {
                anchors[sets[side]].get_or_insert(index);
            }
            taken[sets[side]] += usize::from(is_anchor || link.confidence > LIKELY);
        }
        Self {
            sides,
            fitted,
            lowered,
            links,
            side,
            anchors,
            taken,
        }
    }

    fn leftovers(&self, twins: TwinsId) -> f64 {
        self.sides[self.side].size(twins) - self.taken[twins] as f64
    }

    /// For each alias: the link that it joins, the confidence that this gains, and its own link.
    fn run(&self, deadline: Deadline<'_>) -> Result<Vec<(usize, f64, Link)>, Stopped> {
        let (side, own) = (self.side, &self.sides[self.side]);
        let all = self.offers(deadline)?;
        let (mut offers, decoys): (Vec<Offer>, Vec<Offer>) = all
            .into_iter()
            .partition(|offer| self.leftovers(offer.alias) > 0.0);
        let (usage, totals) = self.run_em(&mut offers);
        let best = |offers: &[Offer]| {
            let of_set = offers.chunk_by(|a, b| a.alias == b.alias);
            Vec::from_iter(of_set.map(|offers| {
                offers
                    .iter()
                    .map(|offer| offer.score(usage))
                    .fold(f64::MIN, f64::max)
            }))
        };
        let leftovers = own
            .names
            .ids()
            .filter(|&twins| self.leftovers(twins) > 0.0)
            .count();
        let purity = Purity::new(
            &best(&offers),
            &best(&decoys),
            leftovers as f64 / (own.len() - leftovers).max(1) as f64,
        );

        offers.sort_by_key(|offer| offer.link);
        let mut aliases = Vec::new();
        for rivals in offers.chunk_by(|a, b| a.link == b.link) {
            let link = &self.links[rivals[0].link];
            let (first, partner) = (link.ends[side].twins, link.ends[side.other()].twins);
            let partner_readings = &self.sides[side.other()].readings[partner];
            let has = |readings: &[ReadingId], reading: &ReadingId| {
                readings.binary_search(reading).is_ok()
            };
            for offer in rivals
                .iter()
                .filter(|offer| offer.odds > LIKELY * totals[offer.alias])
            {
                // Names that fill the same gap explain each other away, as twins do.
                let readings = &own.readings[offer.alias];
                let fills = |reading: &ReadingId| {
                    has(readings, reading)
                        && has(partner_readings, reading)
                        && !has(&own.readings[first], reading)
                };
                let competing = rivals.iter().filter(|rival| {
                    rival.alias == offer.alias || own.readings[rival.alias].iter().any(fills)
                });
                let all: f64 = competing
                    .map(|rival| self.leftovers(rival.alias) * rival.odds)
                    .sum();
                let chance = purity.at(offer.score(usage)) * offer.odds
                    / (totals[offer.alias] - offer.odds + all);

                // If they are two names of one thing, each is right wherever the other was.
                let sets = Two::facing(side, offer.alias, partner);
                let as_pair = self
                    .fitted
                    .candidates
                    .between(sets)
                    .map_or(0.0, |edge| self.lowered[edge]);
                let as_pair = as_pair.min(1.0 - link.confidence);
                if chance > LIKELY {
                    let mut ends = link.ends;
                    ends[side] = Name {
                        twins: offer.alias,
                        place: self.taken[offer.alias],
                    };
                    let both = readings
                        .iter()
                        .filter(|reading| has(partner_readings, reading))
                        .count();
                    let alias = Link {
                        ends,
                        confidence: as_pair + chance * link.confidence,
                        split: self.sides.split(sets, both),
                        runners_up: Two::default(),
                        is_alias: true,
                    };
                    aliases.push((offer.link, chance * as_pair, alias));
                }
            }
        }
        Ok(aliases)
    }

    /// Fits how common aliases are, and how they are used. Sets the odds of each offer, and returns
    /// the usage, and for each set the odds of all its options.
    fn run_em(&self, offers: &mut [Offer]) -> ([f64; 3], IdVec<TwinsId, f64>) {
        let anchors = self.anchors.iter().flatten().count() as f64;
        let (mut rate, mut usage, mut totals) = (FIRST_RATE, [1.0; 3], IdVec::default());
        for _ in 0..STEPS {
            totals = IdVec::filled(self.anchors.len(), 1.0);
            for offer in offers.iter_mut() {
                let other_options = self.fitted.beliefs.totals[self.side][offer.alias];
                offer.odds = rate * (offer.score(usage) - other_options).min(MAX_LOG_ODDS).exp();
                totals[offer.alias] += offer.odds;
            }
            let (mut sample, mut expected) = (Sample::new(), UNSEEN);
            for offer in offers.iter() {
                sample.add(offer.usage, offer.odds / totals[offer.alias]);
                expected += offer.odds / totals[offer.alias];
            }
            (rate, usage) = ((expected / (anchors + 1.0)).min(LIKELY), sample.fit(usage));
        }
        (usage, totals)
    }

    /// For each set, the pairs that it would suit best, but for its own.
    fn offers(&self, deadline: Deadline<'_>) -> Result<Vec<Offer>, Stopped> {
        let (side, own, far) = (
            self.side,
            &self.sides[self.side],
            &self.sides[self.side.other()],
        );
        let anchors = self
            .anchors
            .entries()
            .filter_map(|(first, link)| Some((first, &self.links[(*link)?])));
        // For each reading, the first names whose partners are there: with them, or without.
        let partners = anchors.flat_map(|(first, link)| {
            far.readings[link.ends[side.other()].twins]
                .iter()
                .map(move |&reading| (reading, first))
        });
        let is_gap = |(reading, first): &(ReadingId, TwinsId)| {
            own.readings[*first].binary_search(reading).is_err()
        };
        let gaps = Lists::from_pairs(self.sides.readings(), partners.clone().filter(is_gap));
        let partners = Lists::from_pairs(self.sides.readings(), partners);

        let intensities = &self.fitted.intensities;
        let of_set = |[met, filled, together]: &mut [Tally<TwinsId>; 3], alias: TwinsId| {
            let readings = &own.readings[alias];
            met.count(partners.of(readings));
            filled.count(gaps.of(readings));
            together.count(own.in_reading.of(readings));
            let mut offers = Vec::new();
            met.drain(|first, met| {
                let is_own = first == alias && self.leftovers(alias) == 0.0;
                // An alias is mostly seen with the partner.
                let Some(link) =
                    self.anchors[first].filter(|_| 3 * met >= readings.len() && !is_own)
                else {
                    return;
                };
                let (before, shared) = (self.links[link].split, together.get(first));
                let mut counts = before.readings();
                let usage = [counts[side] - shared, readings.len() - shared, shared];
                counts[side] = usage.iter().sum();
                let with = intensities.paired(Split::new(before.both + filled.get(first), counts));
                let apart = intensities.paired(before) + intensities.lone(side, readings.len());
                offers.push(Offer {
                    alias,
                    link,
                    gain: with - apart,
                    usage,
                    odds: 0.0,
                });
            });
            filled.drain(|_, _| {});
            together.drain(|_, _| {});
            // Any usage will do for a first choice.
            let mut ranked = Vec::from_iter(
                offers
                    .into_iter()
                    .map(|offer| (offer.score([1.0; 3]), offer)),
            );
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.link.cmp(&b.1.link)));
            Vec::from_iter(ranked.into_iter().take(TRIES).map(|(_, offer)| offer))
        };
        let sets = (0..own.len())
            .into_par_iter()
            .map(TwinsId::new)
            .filter(|_| deadline.check().is_ok());
        let tallies = || std::array::from_fn(|_| Tally::new(own.len()));
        let offers = sets.map_init(tallies, of_set).flatten_iter().collect();
        deadline.check().map(|()| offers)
    }
}
