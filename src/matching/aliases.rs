//! Second names: a leftover name that fills the gaps which a sure pair has on its side.

use rayon::prelude::*;

use super::choose::Link;
use super::fit::Fitted;
use super::model::split;
use super::polya::{Sample, chance};
use super::tally::Tally;
use super::twins::{Sides, TwinsId};
use crate::model::{Id, IdVec, Lists, ReadingId};

const SURE: f64 = 0.9;
/// How many pairs a leftover name is tried with.
const TRIES: usize = 8;
const STEPS: usize = 20;

/// That a leftover set of twins is a second name for one end of a link.
struct Offer {
    alias: TwinsId,
    link: usize,
    /// How much better the pair does with the alias than the two do apart.
    gain: f64,
    /// The readings that have only the first name, only the alias, and both.
    usage: [usize; 3],
    odds: f64,
}

pub(super) fn add(sides: &Sides<'_>, fitted: &Fitted, links: &mut Vec<Link>) {
    let found = [0, 1].map(|side| of_side(sides, fitted, links, side));
    // An alias gives up the guess that it was part of.
    for (side, aliases) in found.iter().enumerate() {
        let names: foldhash::HashSet<_> = aliases.iter().map(|alias| alias.ends[side]).collect();
        links.retain(|link| !names.contains(&link.ends[side]));
    }
    links.extend(found.into_iter().flatten());
}

fn of_side(sides: &Sides<'_>, fitted: &Fitted, links: &[Link], side: usize) -> Vec<Link> {
    let (own, other) = (&sides[side], &sides[1 - side]);
    let mut offers = offers(sides, fitted, links, side);
    let sure = links.iter().filter(|link| link.confidence >= SURE).count() as f64;

    // Fits how common aliases are, and how a first name and its alias share the readings.
    let (mut rate, mut usage) = (0.05, [1.0; 3]);
    let mut totals: IdVec<TwinsId, f64> = IdVec::default();
    for _ in 0..STEPS {
        totals = IdVec::filled(own.len(), 1.0);
        for offer in &mut offers {
            let log_odds =
                offer.gain + chance(usage, offer.usage) - fitted.beliefs.totals[side][offer.alias];
            offer.odds = rate * log_odds.min(100.0).exp();
            totals[offer.alias] += offer.odds;
        }
        let (mut sample, mut expected) = (Sample::new(), 0.5);
        for offer in &offers {
            sample.add(offer.usage, offer.odds / totals[offer.alias]);
            expected += offer.odds / totals[offer.alias];
        }
        (rate, usage) = ((expected / (sure + 1.0)).min(0.5), sample.fit(usage));
    }

    offers.sort_by_key(|offer| offer.link);
    let mut aliases = Vec::new();
    for rivals in offers.chunk_by(|a, b| a.link == b.link) {
        let link = &links[rivals[0].link];
        let (first, partner) = (
            &own.readings[link.ends[side].0],
            &other.readings[link.ends[1 - side].0],
        );
        let has =
            |readings: &[ReadingId], reading: &ReadingId| readings.binary_search(reading).is_ok();
        for offer in rivals
            .iter()
            .filter(|offer| 2.0 * offer.odds > totals[offer.alias])
        {
            let readings = &own.readings[offer.alias];
            // Names that fill the same gap explain each other away, as twins do.
            let fills = |reading: &ReadingId| {
                has(readings, reading) && has(partner, reading) && !has(first, reading)
            };
            let competing = rivals
                .iter()
                .filter(|rival| own.readings[rival.alias].iter().any(fills));
            let all: f64 = competing
                .map(|rival| own.size(rival.alias) * rival.odds)
                .sum();
            let confidence =
                link.confidence * offer.odds / (totals[offer.alias] - offer.odds + all);
            if confidence > 0.5 {
                let mut ends = link.ends;
                ends[side] = (offer.alias, 0);
                let both = readings
                    .iter()
                    .filter(|reading| has(partner, reading))
                    .count();
                aliases.push(Link {
                    ends,
                    confidence,
                    both,
                    runners_up: [None; 2],
                    is_alias: true,
                });
            }
        }
    }
    aliases
}

/// For each name of `side` that is in no likely pair, the sure pairs whose gaps it fills best.
fn offers(sides: &Sides<'_>, fitted: &Fitted, links: &[Link], side: usize) -> Vec<Offer> {
    let (own, other, scale) = (&sides[side], &sides[1 - side], &fitted.scale);
    let mut link_of: IdVec<TwinsId, Option<usize>> = IdVec::filled(own.len(), None);
    for (index, link) in links
        .iter()
        .enumerate()
        .filter(|(_, link)| link.confidence > 0.5)
    {
        link_of[link.ends[side].0] = Some(index);
    }
    // For each reading, the first names that are missing from it though their partners are there.
    let gaps = links
        .iter()
        .filter(|link| link.confidence >= SURE)
        .flat_map(|link| {
            let (first, partner) = (link.ends[side].0, &other.readings[link.ends[1 - side].0]);
            let missing = partner
                .iter()
                .filter(move |reading| own.readings[first].binary_search(reading).is_err());
            missing.map(move |&reading| (reading, first))
        });
    let gaps = Lists::from_pairs(sides.readings(), gaps);

    let of_alias = |(filled, together): &mut (Tally, Tally), alias: TwinsId| {
        let readings = &own.readings[alias];
        filled.count(readings, &gaps);
        together.count(readings, &own.in_reading);
        let mut offers = Vec::new();
        filled.drain(|first, filled| {
            let Some(link) = link_of[first].filter(|_| filled > 0) else {
                return;
            };
            let (both, shared) = (links[link].both, together.get(first));
            let (count, partner) = (
                own.readings[first].len(),
                other.readings[links[link].ends[1 - side].0].len(),
            );
            let with = scale.paired(split(
                side,
                both + filled,
                count + readings.len() - shared,
                partner,
            ));
            let apart =
                scale.paired(split(side, both, count, partner)) + scale.lone(side, readings.len());
            let usage = [count - shared, readings.len() - shared, shared];
            offers.push(Offer {
                alias,
                link,
                gain: with - apart,
                usage,
                odds: 0.0,
            });
        });
        together.drain(|_, _| {});
        offers.sort_by(|a, b| b.gain.total_cmp(&a.gain).then(a.link.cmp(&b.link)));
        offers.truncate(TRIES);
        offers
    };
    let leftovers = (0..own.len())
        .into_par_iter()
        .map(TwinsId::new)
        .filter(|&twins| link_of[twins].is_none());
    let tallies = || (Tally::new(own.len()), Tally::new(own.len()));
    leftovers
        .map_init(tallies, of_alias)
        .flatten_iter()
        .collect()
}
