//! Two tables with a shared key, as people save them, to one case.

// Bytes become text (`unpack`), and text becomes rows (`delimited` or `json`). The `header` says
// which cells of a row count, and those are cleaned (`cells`). The two tables are then joined by
// their `keys`, or by their `times`: the `lags` tell how the clocks differ, and the `timeline` is
// cut into readings.
mod cells;
mod clock;
mod columns;
mod delimited;
mod error;
mod header;
mod json;
mod keys;
mod known;
mod lags;
mod memory;
mod quotes;
mod records;
mod timeline;
mod times;
mod unpack;

use std::fmt;
use std::io::Read;

use cells::Side;
pub use cells::tidy;
pub use clock::{Clock, Shift, Window};
pub use columns::Columns;
use csv::StringRecord;
use delimited::Delimited;
use error::Notes;
pub use error::TableError;
use header::{Choice, Header};
use json::Json;
use memory::Memory;

use crate::input::rows;
use crate::model::{CardId, Readings, WordId};
use crate::remedy::Remedy;
use crate::text::{ParseError, short};

/// A table whose format is known and whose columns are yet to be chosen. Needs the `tables` feature.
///
/// ```
/// use soothsat::tables::{Columns, Table};
///
/// let left = Table::read("ids.csv", "day;id\n31/01/2024;7f3a\n".as_bytes())?;
/// let right = Table::read("users.jsonl", &br#"{"user":"Ada L","Day":"2024-01-31"}"#[..])?;
/// let joined = left.join(right, &Columns::new())?;
/// assert_eq!(joined.readings.to_string(), "1\n7f3a -> Ada L");
/// assert_eq!(joined.columns, ["id", "user"]);
/// # Ok::<(), soothsat::tables::TableError>(())
/// ```
pub struct Table {
    name: String,
    format: Format,
}

enum Format {
    Delimited(Delimited),
    Json(Json),
    Memory(Memory),
}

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
    /// Reads all of a table: CSV with commas, semicolons, tabs or pipes, or JSON objects, maybe
    /// gzipped. Messages call it by `name`.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, TableError> {
        Self::read_in("utf-8", name, reader)
    }

    /// The same, for text in a `charset` such as `windows-1252`. A byte-order mark overrules it.
    pub fn read_in(charset: &str, name: &str, reader: impl Read) -> Result<Self, TableError> {
        let charset = encoding_rs::Encoding::for_label_no_replacement(charset.as_bytes())
            .ok_or_else(|| {
                let typed = short(charset, 40);
                let why = format!("`{typed}` is no charset; give one such as windows-1252");
                TableError::of_both(why, [])
            })?;
        let format = unpack::text(reader, charset).and_then(|text| match json::start(&text) {
            Some(start) => Json::new(text, start).map(Format::Json),
            None => Delimited::new(text).map(Format::Delimited),
        });
        Self::new(name, format)
    }

    /// A table from memory, which [`join`](Self::join) cleans as it does a file. Each row has a
    /// cell for each of the `columns`. In messages, the first row is line 1.
    ///
    /// ```
    /// use soothsat::tables::{Columns, Table};
    ///
    /// let left = Table::from_rows("ids", ["day", "id"], [["007", " 7f3a"], ["7", "NULL"]])?;
    /// let right = Table::from_rows("users", ["day", "user"], [["7", "ada"]])?;
    /// assert_eq!(left.join(right, &Columns::new())?.readings.to_string(), "1\n7f3a -> ada");
    /// # Ok::<(), soothsat::tables::TableError>(())
    /// ```
    pub fn from_rows(
        name: &str,
        columns: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self, TableError> {
        Self::new(name, Memory::new(columns, rows).map(Format::Memory))
    }

    fn new(name: &str, format: Result<Format, ParseError>) -> Result<Self, TableError> {
        Ok(Self {
            name: name.into(),
            format: format.map_err(|error| TableError::in_table(name, error))?,
        })
    }

    /// Joins this table, the left one, with `right` by their keys. Every cell is [`tidy`], and a row
    /// with a missing key or name is skipped.
    pub fn join(self, right: Self, columns: &Columns) -> Result<Joined, TableError> {
        columns.check()?;
        let [of_left, of_right] = header::choose([&self, &right], columns)?;
        let (left, right) = rayon::join(
            || Side::<CardId>::read(self, &of_left, columns),
            || Side::<WordId>::read(right, &of_right, columns),
        );
        let ((mut left, mut notes), (right, more)) = (left?, right?);
        notes.warnings.extend(more.warnings);
        notes.remedies.extend(more.remedies);
        notes.remedies.dedup();
        cells::check_headers(&mut left, &right)?;
        let keys = [left.keys(), right.keys()];
        let (map, clock) = match columns.window {
            Some(window) => timeline::join(keys, window, columns.shift, &mut notes)?,
            None => (keys::join(keys, columns.shared_keys, &mut notes)?, None),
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

    /// The first row that has the `named` columns, or else the one that looks like a header.
    fn header(&self, named: &[&str], has_header: bool) -> Result<Header, TableError> {
        match &self.format {
            Format::Delimited(table) if has_header => table.header(named),
            Format::Delimited(table) => table.numbered_header(),
            Format::Json(table) => Ok(table.header.clone()),
            Format::Memory(table) => Ok(table.header.clone()),
        }
        .map_err(|error| TableError::in_table(&self.name, error))
    }

    /// Gives `take` each row below the header, with its line.
    fn rows(
        &self,
        choice: &Choice,
        notes: &mut Notes,
        take: impl FnMut(u64, &StringRecord) -> Result<(), ParseError>,
    ) -> Result<(), TableError> {
        match &self.format {
            Format::Delimited(table) => {
                table.rows(choice, |text| notes.warn_of(&self.name, text), take)
            }
            Format::Json(table) => table.rows(choice, take),
            Format::Memory(table) => table.rows(take),
        }
        .map_err(|error| TableError::in_table(&self.name, error))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
