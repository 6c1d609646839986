//! Two tables to one case.

use super::clock::Clock;
use super::columns::Columns;
use super::error::TableError;
use super::read::Table;
use super::side::{self, Side};
use super::{by_keys, by_times, choose};
use crate::input::rows;
use crate::model::{CardId, Readings, WordId};
use crate::remedy::Remedy;

/// Two tables as one case, from [`Table::join`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Joined {
    /// A reading for each key, with the left names as cards and the right names as words.
    pub readings: Readings,
    /// What the two columns of names are called.
    pub columns: [String; 2],
    /// What the columns of each table's key are called.
    pub key_columns: [Vec<String>; 2],
    /// With [`Columns::within`], the shift and the window that were used, if any stood out.
    pub clock: Option<Clock>,
    /// What a person should know of how the tables were read, such as rows that were skipped.
    pub warnings: Vec<String>,
    /// The settings that may answer the warnings.
    pub remedies: Vec<Remedy>,
}

impl Table {
    /// Joins this table, the left one, with `right` by their keys. Every cell is [`tidy`], and a row
    /// with a missing key or name is skipped.
    pub fn join(self, right: Self, columns: &Columns) -> Result<Joined, TableError> {
        columns.check()?;
        let [of_left, of_right] = choose::choose([&self, &right], columns)?;
        let (left, right) = rayon::join(
            || Side::<CardId>::read(self, &of_left, columns),
            || Side::<WordId>::read(right, &of_right, columns),
        );
        let ((mut left, mut notes), (right, more)) = (left?, right?);
        notes.warnings.extend(more.warnings);
        notes.remedies.extend(more.remedies);
        notes.remedies.dedup();
        side::check_headers(&mut left, &right)?;
        let keys = [left.keys(), right.keys()];
        let (map, clock) = match columns.window {
            Some(window) => by_times::join(keys, window, columns.shift, &mut notes)?,
            None => (by_keys::join(keys, columns.shared_keys, &mut notes)?, None),
        };
        let choices = [of_left, of_right];
        Ok(Joined {
            readings: rows::combine(left.rows, right.rows, map),
            columns: choices.each_ref().map(|choice| choice.name_column().into()),
            key_columns: (choices.each_ref())
                .map(|choice| choice.key_columns().map(String::from).collect()),
            clock,
            warnings: notes.warnings,
            remedies: notes.remedies,
        })
    }
}
