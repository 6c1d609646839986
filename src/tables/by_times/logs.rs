//! Two logs, and the readings that a clock makes of them.

use foldhash::HashMap;

use super::instants::{distinct, instants, period, split};
use crate::deadline::Deadline;
use crate::input::rows;
use crate::model::{CardId, Id, IdVec, Names, ReadingId, Readings, WordId};
use crate::tables::clock::{Clock, Micros, Period};
use crate::tables::error::TableError;
use crate::tables::plain::plain;
use crate::tables::side::Side;
use crate::tables::times::Order;
use crate::text::{Printable, short};

/// A stretch without a gap is cut into readings of this many windows. Shorter ones would part more
/// events from their partners, and longer ones would tell less.
const SHORTEST: Micros = 2;
const LONGEST: Micros = 4;

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Only rows of one place can be one event.
    pub(super) place: u32,
    pub(super) time: Micros,
    pub(super) side: u8,
    /// A card or a word, by the side.
    pub(super) name: u32,
    key: ReadingId,
}

pub(in crate::tables) struct Logs {
    pub(super) tables: [String; 2],
    /// By place, and then by time.
    pub(super) rows: [Vec<Row>; 2],
    pub(in crate::tables) periods: [Period; 2],
    /// The distinct times, in order.
    pub(super) times: [Vec<Micros>; 2],
    pub(super) cards: Names<CardId>,
    pub(super) words: Names<WordId>,
    keys: [Names<ReadingId>; 2],
}

impl Logs {
    /// The last `by` parts of a key are its place.
    pub(in crate::tables) fn new(
        left: Side<CardId>,
        right: Side<WordId>,
        by: usize,
        deadline: Deadline<'_>,
    ) -> Result<Self, TableError> {
        deadline.tell("reading the times");
        let keys = [left.keys(), right.keys()];
        let read = |side: usize| instants(keys[side], by, deadline);
        let (of_left, of_right) = rayon::join(|| read(0), || read(1));
        let instants = [of_left?, of_right?];

        let (mut spelled, mut numbers) = (HashMap::default(), HashMap::default());
        let places: [IdVec<ReadingId, u32>; 2] = keys.map(|keys| {
            let place = |key| {
                *spelled.entry(split(key, by).1).or_insert_with_key(|place| {
                    let next = numbers.len() as u32;
                    *numbers.entry(plain(place, Order::DayFirst)).or_insert(next)
                })
            };
            keys.iter().map(place).collect()
        });
        // The left table's places were numbered first.
        if places[0].iter().max() < places[1].iter().min() {
            let [left, right] = keys.map(|keys| {
                let place = split(&keys.all.names[ReadingId::new(0)], by).1;
                format!("`{}` in {}", short(place, 40), Printable(keys.table))
            });
            let why = format!(
                "no two rows agree in the column that keeps times apart, as with {left} and {right}"
            );
            return Err(TableError::of_both(why, []));
        }

        let (tables, times) = (
            keys.map(|keys| keys.table.to_owned()),
            instants.each_ref().map(|times| distinct(times)),
        );
        let row = |side: usize, key: ReadingId, name: usize| Row {
            place: places[side][key],
            time: instants[side][key],
            side: side as u8,
            name: name as u32,
            key,
        };
        let (left, right) = (left.rows, right.rows);
        let keys = [left.keys.names, right.keys.names];
        let mut rows = [
            Vec::from_iter(
                left.rows
                    .iter()
                    .map(|&(key, name)| row(0, key, name.index())),
            ),
            Vec::from_iter(
                right
                    .rows
                    .iter()
                    .map(|&(key, name)| row(1, key, name.index())),
            ),
        ];
        for rows in &mut rows {
            rows.sort_by_key(|row| (row.place, row.time));
        }
        Ok(Self {
            tables,
            rows,
            periods: times.each_ref().map(|times| period(times)),
            times,
            cards: left.names.names,
            words: right.names.names,
            keys,
        })
    }

    /// Those `rows` that lie in the period that both logs cover, in order, at their times by the left clock.
    pub(super) fn merge(&self, rows: impl Iterator<Item = Row>, clock: Clock) -> Vec<Row> {
        let ([left, right], shift) = (self.periods, clock.shift.0);
        let first = left.first.max(right.first - shift) - clock.width();
        let last = left.last.min(right.last - shift) + clock.width();
        let mut merged = Vec::with_capacity(rows.size_hint().1.unwrap_or(0));
        let shifted = rows.map(|row| Row {
            time: row.time - shift * Micros::from(row.side),
            ..row
        });
        merged.extend(shifted.filter(|row| (first..=last).contains(&row.time)));
        merged.sort_by_key(|row| (row.place, row.time));
        merged
    }

    /// A reading for each of the `events`, under the key of its first row.
    pub(super) fn readings(&self, events: &[&[Row]]) -> Readings {
        let mut keys = Names::default();
        for rows in events {
            keys.push(&self.keys[usize::from(rows[0].side)][rows[0].key]);
        }
        rows::of_sides(
            rows::side(
                self.cards.clone(),
                &events.iter().map(|rows| names(rows, 0)).collect(),
            ),
            rows::side(
                self.words.clone(),
                &events.iter().map(|rows| names(rows, 1)).collect(),
            ),
            keys,
        )
    }
}

fn names<I: Id>(rows: &[Row], side: u8) -> impl Iterator<Item = I> {
    let own = rows.iter().filter(move |row| row.side == side);
    own.map(|row| I::new(row.name as usize))
}

/// Cuts at every gap over the `window`, and a long stretch at its widest gaps. An event that is
/// parted from its partner is just a missed row.
pub(super) fn cut(rows: &[Row], window: Micros) -> Vec<&[Row]> {
    let mut readings = Vec::new();
    for mut stretch in rows.chunk_by(|a, b| a.place == b.place && b.time - a.time <= window) {
        while stretch[stretch.len() - 1].time - stretch[0].time > LONGEST * window {
            let first_after = |windows: Micros| {
                stretch.partition_point(|row| row.time - stretch[0].time <= windows * window)
            };
            let places = (first_after(SHORTEST)..=first_after(LONGEST)).rev();
            let widest = places.max_by_key(|&place| stretch[place].time - stretch[place - 1].time);
            let (reading, rest) = stretch.split_at(widest.unwrap_or(1));
            readings.push(reading);
            stretch = rest;
        }
        readings.push(stretch);
    }
    readings
}
