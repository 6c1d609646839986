//! Holds two logs, and makes readings of them at a clock.
//!
//! This is sessionisation: the shifted logs are merged in order of time, and cut wherever two rows are
//! more than a window apart. Each piece is one reading.

use super::instants::{distinct, instants, period, time_and_place};
use crate::deadline::Deadline;
use crate::model::rows;
use crate::model::{CardId, Id, IdVec, Names, ReadingId, Readings, WordId};
use crate::tables::columns::load::LoadedTable;
use crate::tables::error::{Notes, TableError};
use crate::tables::keys::distinct::Keys;
use crate::tables::keys::equijoin::KeyJoin;
use crate::tables::time::clock::{Clock, Micros, Period};

/// A stretch without a gap is cut into readings of two to four windows. Shorter readings would
/// separate more rows from their partners, and longer ones would say less about who goes with whom.
const MIN_WINDOWS: Micros = 2;
const MAX_WINDOWS: Micros = 4;

/// One row of either log.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The row's *place*, which numbers its values in the `by` columns. Only rows of one place can
    /// be one event.
    pub(super) place: u32,
    pub(super) time: Micros,
    /// The log that the row is from: 0 for the left one, and 1 for the right.
    pub(super) side: u8,
    /// The index of a card in the left log, or of a word in the right one.
    pub(super) name: u32,
    key: ReadingId,
}

/// Two tables whose keys have been read as times. Each array has the left log first.
pub(in crate::tables) struct Logs {
    pub(super) tables: [String; 2],
    /// The rows of each log, sorted by place and then by time.
    pub(super) rows: [Vec<Row>; 2],
    pub(in crate::tables) periods: [Period; 2],
    /// The distinct times of each log, in order.
    pub(super) times: [Vec<Micros>; 2],
    pub(super) cards: Names<CardId>,
    pub(super) words: Names<WordId>,
    keys: [Names<ReadingId>; 2],
}

impl Logs {
    /// Reads the keys of both tables as times. The last `by` parts of a key are the row's place.
    pub(in crate::tables) fn new(
        left: LoadedTable<CardId>,
        right: LoadedTable<WordId>,
        by: usize,
        deadline: Deadline<'_>,
        notes: &mut Notes,
    ) -> Result<Self, TableError> {
        let keys = [left.keys(), right.keys()];
        let read = |side: usize| instants(keys[side], by, deadline);
        let (of_left, of_right) = rayon::join(|| read(0), || read(1));
        let instants = [of_left?, of_right?];

        let places = places(keys, by, deadline, notes)?;

        let tables = keys.map(|keys| keys.table.to_owned());
        let times = instants.each_ref().map(|times| distinct(times));
        let row = |side: usize, key: ReadingId, name: usize| Row {
            place: places[side][key],
            time: instants[side][key],
            side: side as u8,
            name: name as u32,
            key,
        };
        let left = left.rows;
        let right = right.rows;
        let of_left = left.rows.iter().map(|&(key, id)| row(0, key, id.index()));
        let of_right = right.rows.iter().map(|&(key, id)| row(1, key, id.index()));
        let mut rows = [Vec::from_iter(of_left), Vec::from_iter(of_right)];
        for rows in &mut rows {
            // A row that is repeated counts once.
            rows.sort_by_key(|row| (row.place, row.time, row.name));
            rows.dedup_by_key(|row| (row.place, row.time, row.name));
        }
        Ok(Self {
            tables,
            rows,
            periods: times.each_ref().map(|times| period(times)),
            times,
            cards: left.names.names,
            words: right.names.names,
            keys: [left.keys.names, right.keys.names],
        })
    }

    /// Gives each left row the time that `correct` returns for it, and drops the rows that get none.
    pub(super) fn correct_left(&mut self, correct: impl Fn(Micros) -> Option<Micros>) {
        let corrected = |row: &Row| correct(row.time).map(|time| Row { time, ..*row });
        self.rows[0] = self.rows[0].iter().filter_map(corrected).collect();
        self.rows[0].sort_by_key(|row| (row.place, row.time));
        self.times[0] = distinct(&Vec::from_iter(self.rows[0].iter().map(|row| row.time)));
        self.periods[0] = period(&self.times[0]);
    }

    /// Moves the `rows` to their times by the left clock, keeps those in the period that both logs
    /// cover, and sorts them.
    pub(super) fn merge(&self, rows: impl Iterator<Item = Row>, clock: Clock) -> Vec<Row> {
        let [left, right] = self.periods;
        let shift = clock.shift.0;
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

    /// Makes a reading of each of the `events`, under the key of its first row.
    pub(super) fn readings(&self, events: &[&[Row]]) -> Readings {
        let mut keys = Names::default();
        for rows in events {
            keys.push(&self.keys[usize::from(rows[0].side)][rows[0].key]);
        }
        let cards = events.iter().map(|rows| names(rows, 0)).collect();
        let words = events.iter().map(|rows| names(rows, 1)).collect();
        let cards = rows::side(self.cards.clone(), &cards);
        let words = rows::side(self.words.clone(), &words);
        rows::of_sides(cards, words, keys)
    }
}

/// Numbers the place of each key, which is its last `by` parts. The places of the two tables are
/// joined across spellings as keys are.
fn places(
    keys: [Keys<'_>; 2],
    by: usize,
    deadline: Deadline<'_>,
    notes: &mut Notes,
) -> Result<[IdVec<ReadingId, u32>; 2], TableError> {
    if by == 0 {
        return Ok(keys.map(|keys| IdVec::filled(keys.lines.len(), 0)));
    }
    let regrouped = keys.map(|keys| keys.regroup(keys.iter().map(|key| time_and_place(key, by).1)));
    let places = [0, 1].map(|side| regrouped[side].keys(keys[side].table));
    let join = KeyJoin::new(places, deadline, notes)?;
    let lone = (0..2).filter_map(|side| Some(places[side].show(join.unshared(side).next()?)));
    let lone = Vec::from_iter(lone).join(" and ");
    if join.shared() == 0 {
        let why = format!(
            "the tables have no value in common in the column in which rows must agree, as with {lone}"
        );
        return Err(TableError::new(why, []));
    } else if !lone.is_empty() {
        notes.warnings.push(format!(
            "rows with a value that only one table has, such as {lone}, find no partner; if two values mean the same, spell them alike"
        ));
    }
    let map = join.map_of_all();
    Ok([0, 1].map(|side| {
        let number =
            |&place| map.reading_of[side][place].map_or(0, |it: ReadingId| it.index() as u32);
        regrouped[side].of_key.iter().map(number).collect()
    }))
}

/// Returns the names in those `rows` that are from one `side`.
fn names<I: Id>(rows: &[Row], side: u8) -> impl Iterator<Item = I> {
    let own = rows.iter().filter(move |row| row.side == side);
    own.map(|row| I::new(row.name as usize))
}

/// Cuts merged `rows` at every gap over the `window`, and then cuts each long stretch at its widest
/// gaps. A row that is parted from its partner merely counts as missed.
pub(super) fn cut(rows: &[Row], window: Micros) -> Vec<&[Row]> {
    let mut readings = Vec::new();
    for mut stretch in rows.chunk_by(|a, b| a.place == b.place && b.time - a.time <= window) {
        while stretch[stretch.len() - 1].time - stretch[0].time > MAX_WINDOWS * window {
            let first_after = |windows: Micros| {
                stretch.partition_point(|row| row.time - stretch[0].time <= windows * window)
            };
            let cuts = (first_after(MIN_WINDOWS)..=first_after(MAX_WINDOWS)).rev();
            let widest = cuts.max_by_key(|&cut| stretch[cut].time - stretch[cut - 1].time);
            let (reading, rest) = stretch.split_at(widest.unwrap_or(1));
            readings.push(reading);
            stretch = rest;
        }
        readings.push(stretch);
    }
    readings
}
