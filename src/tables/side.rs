//! The chosen cells of a table, cleaned.

use std::borrow::Cow;

use csv::StringRecord;

use super::cell::{BETWEEN_PARTS, tidy};
use super::clock::Period;
use super::columns::Columns;
use super::error::{Notes, TableError, TableFault};
use super::read::Table;
use super::read::header::Choice;
use super::time_format::TimeFormat;
use super::times;
use crate::deadline::Deadline;
use crate::input::Dictionary;
use crate::input::rows::Rows;
use crate::model::{Id, IdVec, ReadingId};
use crate::remedy::Remedy;
use crate::text::{Fault, ParseError, counted, short};

/// One of the two tables, once it is read.
pub(super) struct Side<I> {
    table: String,
    pub(super) rows: Rows<I>,
    /// The first line of each key.
    lines: IdVec<ReadingId, u64>,
    /// The error to give if the other table also has a name that is its own column's header.
    recurring_name: Option<ParseError>,
}

/// The distinct keys of a table, and what messages need.
#[derive(Clone, Copy)]
pub(super) struct Keys<'a> {
    pub(super) table: &'a str,
    pub(super) all: &'a Dictionary<ReadingId>,
    pub(super) lines: &'a IdVec<ReadingId, u64>,
}

impl<'a> Keys<'a> {
    pub(super) fn iter(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.lines.ids().map(|key| &self.all.names[key])
    }

    pub(super) fn error(self, key: ReadingId, fault: TableFault) -> TableError {
        TableError::in_table(self.table, fault.at(self.lines[key], ""))
    }
}

/// How to read the cells of one table.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) choice: &'a Choice,
    pub(super) columns: &'a Columns,
    pub(super) format: &'a TimeFormat,
    /// That of the other table, if the format takes its year from there.
    pub(super) period: Option<Period>,
    pub(super) deadline: Deadline<'a>,
}

impl Cells<'_> {
    fn get<'r>(self, cell: &'r str) -> Option<Cow<'r, str>> {
        Some(tidy(cell)).filter(|cell| !self.columns.is_missing(cell))
    }

    /// With its time in ISO 8601, if a format is given. That is of all its parts, or else of one.
    fn key<'r>(self, row: &'r StringRecord) -> Result<Option<Cow<'r, str>>, TableFault> {
        let places = &self.choice.keys[..];
        if let ([place], true) = (places, self.format.is_auto()) {
            return Ok(self.get(&row[*place]));
        }
        let parts = places
            .iter()
            .map(|&place| Some(self.get(&row[place])?.replace('|', "||")));
        let Some(mut parts) = parts.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        if !self.format.is_auto() {
            let count = parts.len() - self.columns.by.len();
            let iso = |text: &str| self.format.to_iso(text, self.period);
            let of_one = |place: usize| Some((place..place + 1, iso(&parts[place]).ok()?));
            let (range, time) = match iso(&parts[..count].join(" ")) {
                Ok(time) => (0..count, time),
                Err(fault) => (0..count).find_map(of_one).ok_or(fault)?,
            };
            parts.splice(range, [time]);
        }
        Ok(Some(parts.join(BETWEEN_PARTS).into()))
    }
}

impl<I: Id> Side<I> {
    pub(super) fn read(table: Table, cells: Cells<'_>) -> Result<(Self, Notes), TableError> {
        let (choice, columns, deadline) = (cells.choice, cells.columns, cells.deadline);
        let (mut rows, mut lines, mut notes) =
            (Rows::default(), IdVec::default(), Notes::default());
        let (mut skipped, mut first_skipped, mut first_word) = (0, None, None);
        let (mut name_recurs, mut has_other_name) = (false, false);
        if choice.header.follows_title {
            notes.warn_of(
                &table.name,
                format!(
                    "skipped the text above line {} as a title",
                    choice.header.line
                ),
            );
        }
        let read = table.rows(choice, &mut notes, |line, row| {
            (deadline.check_at((rows.rows.len() + skipped) as u64))
                .map_err(|_| TableFault::Stopped.at(line, ""))?;
            let key = cells.key(row).map_err(|fault| fault.at(line, ""))?;
            let Some((key, name)) = key.zip(cells.get(&row[choice.name])) else {
                skipped += 1;
                first_skipped.get_or_insert(line);
                if first_word.is_none() {
                    let mut cells = choice.places().map(|place| tidy(&row[place]));
                    let word = cells.find(|cell| !cell.is_empty() && columns.is_missing(cell));
                    first_word = word.map(Cow::into_owned);
                }
                return Ok(());
            };
            match name == choice.name_column() {
                true => name_recurs = true,
                false => has_other_name = true,
            }
            let pushed = rows.push(&key, &name, "name");
            lines.resize(rows.keys.names.len(), line);
            pushed.map_err(|fault| ParseError::new(line, "", Fault::rule(fault)))
        });
        deadline.check()?;
        read?;
        if let Some(line) = first_skipped {
            let rows = counted(skipped, "row");
            let mut text =
                format!("skipped {rows} with an empty key or name, the first on line {line}");
            if let Some(word) = first_word {
                text += &format!("; `{}` counts as empty", short(&word, 40));
                notes.remedies.push(Remedy::Missing);
            }
            notes.warn_of(&table.name, text);
        }
        let side = Self {
            table: table.name,
            rows,
            lines,
            recurring_name: (name_recurs && has_other_name && choice.is_guess)
                .then(|| data_for_header(choice, choice.name_column())),
        };
        side.check(choice)
            .map_err(|error| TableError::in_table(&side.table, error))?;
        Ok((side, notes))
    }

    pub(super) fn keys(&self) -> Keys<'_> {
        Keys {
            table: &self.table,
            all: &self.rows.keys,
            lines: &self.lines,
        }
    }

    fn check(&self, choice: &Choice) -> Result<(), ParseError> {
        match choice
            .key_columns()
            .take(1)
            .find(|header| choice.is_guess && is_like_a_key(header, self.keys()))
        {
            Some(header) => Err(data_for_header(choice, header)),
            None if self.lines.is_empty() => {
                Err(TableFault::NoRows.at(choice.header.line.max(1), ""))
            }
            None => Ok(()),
        }
    }
}

/// One table may well have a user called `user`. If both have such a name, their headers are data.
pub(super) fn check_headers<A, B>(left: &mut Side<A>, right: &Side<B>) -> Result<(), TableError> {
    match left.recurring_name.take() {
        Some(error) if right.recurring_name.is_some() => {
            Err(TableError::in_table(&left.table, error))
        }
        _ => Ok(()),
    }
}

/// Whether `header` is a number or a date, is among the keys, or differs from one only in digits.
fn is_like_a_key(header: &str, keys: Keys<'_>) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_like = |key: &str| {
        let letters = |text: &str| text.replace(is_digit, "");
        key == header
            || (header.contains(is_digit)
                && key.contains(is_digit)
                && letters(key) == letters(header))
    };
    header.starts_with(is_digit) || times::is_date(header) || keys.iter().any(is_like)
}

fn data_for_header(choice: &Choice, cell: &str) -> ParseError {
    let error = TableFault::DataForHeader(short(cell, 40)).at(choice.header.line, "");
    error.with(&[Remedy::NoHeader, Remedy::KeyColumn])
}
