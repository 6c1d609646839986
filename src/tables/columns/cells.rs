//! Takes the key and the name out of one row.
//!
//! Each cell is cleaned, and checked for a word that means "empty" and for a rounded number. The
//! columns of a key are joined into one text, and a time in the caller's format is converted to ISO
//! 8601.

use std::borrow::Cow;

use csv::StringRecord;

use super::settings::Columns;
use crate::deadline::Deadline;
use crate::tables::cell::{BETWEEN_PARTS, is_rounded, tidy};
use crate::tables::error::TableFault;
use crate::tables::read::header::Choice;
use crate::tables::time::clock::Period;
use crate::tables::time::format::{Near, TimeFormat};
use crate::text::short;

/// All that is needed to read the cells of one table.
#[derive(Clone, Copy)]
pub(crate) struct CellReader<'a> {
    pub(crate) choice: &'a Choice,
    pub(crate) columns: &'a Columns,
    pub(crate) format: &'a TimeFormat,
    /// The period from which times take their year or their date, if the format has none.
    pub(crate) near: Period,
    pub(crate) deadline: Deadline<'a>,
}

impl CellReader<'_> {
    /// Cleans `cell`, and returns `None` if it counts as empty. Fails if it is a rounded number.
    pub(super) fn get<'r>(
        self,
        cell: &'r str,
        is_time: bool,
    ) -> Result<Option<Cow<'r, str>>, TableFault> {
        let cell = tidy(cell);
        // A program writes a floating-point time with a small `e`, and keeps all the digits that
        // matter.
        if is_rounded(&cell) && !(is_time && cell.contains('e')) {
            return Err(TableFault::Rounded(short(&cell, 40)));
        }
        Ok(Some(cell).filter(|cell| !self.columns.is_missing(cell)))
    }

    /// Fails with `fault` if the caller allows no row to be skipped.
    pub(super) fn may_skip(self, fault: TableFault) -> Result<(), TableFault> {
        self.choice.may_skip.then_some(()).ok_or(fault)
    }

    /// Finds the first word among the chosen cells of `row` that counts as empty, such as `NA`.
    pub(super) fn placeholder(self, row: &StringRecord) -> Option<String> {
        let mut cells = self.choice.indices().map(|index| tidy(&row[index]));
        let word = cells.find(|cell| !cell.is_empty() && self.columns.is_missing(cell))?;
        Some(short(&word, 40))
    }

    /// Returns the key of `row`, or `None` if a part of it is empty. If the caller gave a time
    /// format, it must fit either all the key's columns together, or one of them.
    pub(super) fn key<'r>(
        self,
        row: &'r StringRecord,
        near: &mut Near,
    ) -> Result<Option<Cow<'r, str>>, TableFault> {
        let is_time = self.columns.window.is_some();
        if let [index] = self.choice.keys[..]
            && self.format.is_auto()
        {
            return self.get(&row[index], is_time);
        }
        let mut parts = Vec::new();
        for &index in &self.choice.keys {
            let Some(part) = self.get(&row[index], is_time)? else {
                return Ok(None);
            };
            parts.push(part.replace('|', "||"));
        }
        if !self.format.is_auto() {
            let count = parts.len() - self.columns.by.len();
            let whole = self.format.to_iso(&parts[..count].join(" "), near);
            let (range, time) = match whole {
                Ok(time) => (0..count, time),
                Err(fault) => (0..count)
                    .find_map(|at| Some((at..at + 1, self.format.to_iso(&parts[at], near).ok()?)))
                    .ok_or(fault)?,
            };
            parts.splice(range, [time]);
        }
        Ok(Some(parts.join(BETWEEN_PARTS).into()))
    }
}
