//! Joins two tables into readings. This is where the stages of [`tables`](super) are put together.
//!
//! The columns are chosen, and both tables are read in parallel. Their rows are then joined by
//! equal keys or, if a window is given, by close times.

use std::sync::Arc;

use super::align::{self, Logs};
use super::columns::cells::CellReader;
use super::columns::choose;
use super::columns::load::{self, LoadedTable};
use super::columns::settings::Columns;
use super::error::{Notes, TableError};
use super::keys::calendar::Calendar;
use super::keys::equijoin;
use super::read::Table;
use super::time::clock::{Clock, Micros, Period};
use super::time::format::{Omission, any_period};
use crate::matching::Origin;
use crate::model::rows;
use crate::model::{Id, Readings};
use crate::remedy::Remedy;

/// The readings that [`Table::join`] made of two tables, and how it made them.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Joined {
    /// One reading for each key, with the left names as its cards and the right names as its words.
    pub readings: Readings,
    /// The headers of the left and the right column of names.
    pub columns: [String; 2],
    /// The headers of each table's key columns.
    pub key_columns: [Vec<String>; 2],
    /// With [`Columns::within`], the shift and the window that were used. It is `None` if the times
    /// did not settle a clock.
    pub clock: Option<Clock>,
    /// With [`Columns::within`], the period that each log covers by its own clock.
    pub periods: Option<[Period; 2]>,
    /// Warnings for the user about how the tables were read, such as that rows were skipped.
    pub warnings: Vec<String>,
    /// The settings that may answer the warnings.
    pub remedies: Vec<Remedy>,
}

impl Table {
    /// Joins this table, as the left one, with `right`.
    ///
    /// Every cell is cleaned by [`tidy`](super::tidy), and a row with an empty key or name is
    /// skipped with a warning. With [`Columns::within`], the join also chooses a clock, by running
    /// a [`Matcher`](crate::matching::Matcher) on each of several candidates.
    ///
    /// # Errors
    ///
    /// Fails if a row is malformed, if the tables do not settle which columns to read or which keys
    /// are equal, or if a time limit is reached. [`TableError::remedies`] lists the settings that
    /// may help.
    pub fn join(self, right: Self, columns: &Columns) -> Result<Joined, TableError> {
        columns.check()?;
        let deadline = columns.limits.start();
        columns.limits.tell("reading the tables");
        let choices = choose::choose([&self, &right], columns)?;
        let cells = [0, 1].map(|side| CellReader {
            choice: &choices[side],
            columns,
            format: &columns.time_formats[side],
            near: any_period(),
            deadline,
        });
        let shift = columns.shift.map_or(0, |shift| shift.0);
        // A table whose times lack a year or a date takes them from the other, which is read first.
        let (mut left, mut right) = match cells.map(|cells| cells.format.omission()) {
            [of_left, of_right] if of_left > of_right => {
                let (right, left) = read_in_turn((right, cells[1]), (self, cells[0]), -shift)?;
                (left, right)
            }
            [_, Omission::Year | Omission::Date] => {
                read_in_turn((self, cells[0]), (right, cells[1]), shift)?
            }
            [_, Omission::Nothing] => {
                let read_left = || LoadedTable::read(self, cells[0]);
                let (left, right) = rayon::join(read_left, || LoadedTable::read(right, cells[1]));
                (left?, right?)
            }
        };
        load::check_headers(&left, &right, &choices)?;
        let mut notes = Notes::default();
        notes.append(&mut left.notes);
        notes.append(&mut right.notes);
        let (readings, clock, periods) = if columns.window.is_some() {
            columns.limits.tell("reading the times");
            let logs = Logs::new(left, right, columns.by.len(), deadline, &mut notes)?;
            let periods = logs.periods;
            let (readings, clock) = align::join(logs, columns, deadline, &mut notes)?;
            (readings, clock, Some(periods))
        } else {
            let merge_left = || left.merge_equal_keys(deadline);
            let merged = rayon::join(merge_left, || right.merge_equal_keys(deadline));
            merged.0.and(merged.1)?;
            let keys = [left.keys(), right.keys()];
            let map = equijoin::join(keys, columns.shared_keys, deadline, &mut notes)?;
            let mut readings = rows::combine(left.rows, right.rows, map);
            let origin = Origin {
                chronology: Box::new(Calendar),
                may_be_misread: false,
                why_apart: None,
            };
            readings.attachment = Some(Arc::new(origin));
            (readings, None, None)
        };
        Ok(Joined {
            readings,
            periods,
            columns: choices.each_ref().map(|choice| choice.name_column().into()),
            key_columns: (choices.each_ref())
                .map(|choice| choice.key_columns().map(String::from).collect()),
            clock,
            warnings: notes.warnings,
            remedies: notes.remedies,
        })
    }
}

/// Reads the `first` table, and then the `second`, whose times take their year or their date from
/// the first. `ahead` is how far the second log is known to be ahead.
fn read_in_turn<A: Id, B: Id>(
    (first, of_first): (Table, CellReader<'_>),
    (second, cells): (Table, CellReader<'_>),
    ahead: Micros,
) -> Result<(LoadedTable<A>, LoadedTable<B>), TableError> {
    let first = LoadedTable::read(first, of_first)?;
    let mut near = if of_first.format.omission() == cells.format.omission() {
        first.near
    } else {
        align::period_of(first.keys(), cells.columns.by.len(), cells.deadline)?
    };
    near.first += ahead;
    near.last += ahead;
    let second = LoadedTable::read(second, CellReader { near, ..cells })?;
    Ok((first, second))
}
