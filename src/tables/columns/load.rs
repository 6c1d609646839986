//! Reads all rows of one table, and numbers its distinct keys and names (dictionary encoding).
//!
//! Totals and incomplete rows are skipped on the way. Once the rows are known, they are used to
//! check that the header was not itself a row of data.

use super::cells::CellReader;
use super::totals::Totals;
use crate::deadline::{Deadline, Stopped};
use crate::model::rows::Rows;
use crate::model::{Id, IdVec, Names, ReadingId};
use crate::remedy::Remedy;
use crate::tables::error::{Notes, TableError, TableFault};
use crate::tables::keys::distinct::Keys;
use crate::tables::keys::normal_form::look_alike_warning;
use crate::tables::read::Table;
use crate::tables::read::header::{Choice, Header};
use crate::tables::time::clock::Period;
use crate::tables::time::format::Near;
use crate::tables::time::spellings;
use crate::text::{counted, short};

/// The rows of one table as numbered keys and names. `I` is the type of id that its names get.
pub(crate) struct LoadedTable<I> {
    /// The name of the table, for messages.
    table: String,
    pub(crate) rows: Rows<I>,
    /// The line on which each key first occurs.
    lines: IdVec<ReadingId, u64>,
    /// [`CellReader::near`], grown to cover the times that took their year or their date from it.
    pub(crate) near: Period,
    pub(crate) notes: Notes,
}

impl<I: Id> LoadedTable<I> {
    /// Reads all rows of `table`. Fails if one is malformed, if none is complete, or if the header
    /// turns out to be a row of data.
    pub(crate) fn read(table: Table, cells: CellReader<'_>) -> Result<Self, TableError> {
        let choice = cells.choice;
        let mut rows = Rows::default();
        let mut lines = IdVec::default();
        let mut near = Near::new(cells.near);
        let mut totals = Totals::default();
        let mut skipped = Skipped::default();
        let footer = table.rows(choice, |line, row| {
            let step = (rows.rows.len() + skipped.incomplete) as u64;
            (cells.deadline.check_at(step)).map_err(|_| TableFault::Stopped)?;
            let name = cells.get(&row[choice.name], false)?;
            let raw_key = row[choice.keys[0]].trim();
            if totals.is_total([raw_key, name.as_deref().unwrap_or_default()]) {
                skipped.first_total.get_or_insert(line);
                return cells.may_skip(TableFault::Total);
            }
            let lacking = TableFault::Incomplete(if name.is_none() { "name" } else { "key" });
            let Some((key, name)) = cells.key(row, &mut near)?.zip(name) else {
                let word = cells.placeholder(row);
                skipped.incomplete += 1;
                skipped.first_incomplete.get_or_insert(line);
                skipped.placeholder = skipped.placeholder.take().or(word.clone());
                return cells.may_skip(word.map_or(lacking, TableFault::Placeholder));
            };
            if near.is_in_doubt {
                cells.may_skip(TableFault::Recurs(short(raw_key, 40)))?;
            }
            rows.push(&key, &name, "name")?;
            lines.resize(rows.keys.names.len(), line);
            Ok(())
        });
        // If the work was stopped, that is reported as giving up, and not as a fault of some line.
        cells.deadline.check()?;
        let mut notes = skipped.into_notes(&table.name, &choice.header, footer?);
        if let Some(warning) = look_alike_warning(&rows.names.names, "name") {
            notes.warn_of(&table.name, warning);
            notes.remedies.push(Remedy::Aliases);
        }
        let side = Self {
            table: table.name,
            rows,
            lines,
            near: near.period,
            notes,
        };
        let key_header = &choice.header.columns[choice.keys[0]];
        let is_value =
            key_header.starts_with(|c: char| c.is_ascii_digit()) || spellings::is_date(key_header);
        if choice.is_guess && (is_value || is_like_one(key_header, &side.rows.keys.names)) {
            Err(side.header_is_data(choice, key_header))
        } else if !choice.may_skip && side.has_header_as_name(choice) {
            Err(side.header_is_data(choice, choice.name_column()))
        } else if side.lines.is_empty() {
            let error = TableFault::NoRows.at(choice.header.line.max(1), "");
            Err(TableError::in_table(&side.table, error))
        } else {
            Ok(side)
        }
    }

    pub(crate) fn keys(&self) -> Keys<'_> {
        Keys {
            table: &self.table,
            all: &self.rows.keys,
            lines: &self.lines,
        }
    }

    /// Merges the keys that have the same value, such as `2024-01-05` and `2024-01-05 00:00:00`.
    /// The merged key keeps the spelling that came first.
    pub(crate) fn merge_equal_keys(&mut self, deadline: Deadline<'_>) -> Result<(), Stopped> {
        let Some(groups) = self.keys().group_by_value(deadline)? else {
            return Ok(());
        };
        for (key, _) in &mut self.rows.rows {
            *key = groups.of_key[*key];
        }
        self.rows.keys = groups.labels;
        self.lines = groups.lines;
        Ok(())
    }

    /// Tells whether a header that was only guessed is like the names of its own column.
    fn has_header_as_name(&self, choice: &Choice) -> bool {
        let names = &self.rows.names.names;
        choice.is_guess && names.len() > 1 && is_like_one(choice.name_column(), names)
    }

    /// Reports that the header is a row of data, as its `cell` shows.
    fn header_is_data(&self, choice: &Choice, cell: &str) -> TableError {
        let error = TableFault::DataForHeader(short(cell, 40)).at(choice.header.line, "");
        TableError::in_table(&self.table, error)
    }
}

/// Fails if both tables have their header among their names, since both headers are then rows of data.
/// One table alone may well have a user who is called `user`, so only an exact verdict refuses that.
pub(crate) fn check_headers(
    left: &LoadedTable<impl Id>,
    right: &LoadedTable<impl Id>,
    choices: &[Choice; 2],
) -> Result<(), TableError> {
    if left.has_header_as_name(&choices[0]) && right.has_header_as_name(&choices[1]) {
        return Err(left.header_is_data(&choices[0], choices[0].name_column()));
    }
    Ok(())
}

/// Tells whether `header` is among the `cells`, or differs from one only in its digits.
fn is_like_one<I: Id>(header: &str, cells: &Names<I>) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let letters = |text: &str| text.contains(is_digit).then(|| text.replace(is_digit, ""));
    let own = letters(header);
    let is_like =
        |cell: &str| cell.eq_ignore_ascii_case(header) || (own.is_some() && letters(cell) == own);
    I::all(cells.len()).any(|id| is_like(&cells[id]))
}

/// The rows of a table that were left out, for the warnings.
#[derive(Default)]
struct Skipped {
    /// The number of rows with an empty key or name.
    incomplete: usize,
    first_incomplete: Option<u64>,
    /// The first word, such as `NA`, that counted as an empty cell.
    placeholder: Option<String>,
    first_total: Option<u64>,
}

impl Skipped {
    /// Writes a warning for each kind of line that was skipped. `footer` is the first line of the footer.
    fn into_notes(self, table: &str, header: &Header, footer: Option<u64>) -> Notes {
        let mut notes = Notes::default();
        let mut warn = |what: String| notes.warn_of(table, format!("skipped {what}"));
        if header.follows_title {
            warn(format!("the text above line {} as a title", header.line));
        }
        if let Some(line) = footer {
            warn(format!("the text from line {line} on as a footer"));
        }
        if let Some(line) = self.first_incomplete {
            let rows = counted(self.incomplete, "row");
            let mut what = format!("{rows} with an empty key or name, the first on line {line}");
            if let Some(word) = &self.placeholder {
                what += &format!("; `{word}` counts as empty");
            }
            warn(what);
        }
        if let Some(line) = self.first_total {
            warn(format!("the total on line {line}, and any like it"));
        }
        if self.placeholder.is_some() {
            notes.remedies.push(Remedy::Missing);
        }
        notes
    }
}
