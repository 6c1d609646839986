//! Reads a file or rows in memory into a [`Table`], which yields a header and rows of text.
//!
//! The content decides the format, and the file's name plays no part. `unpack` turns bytes into
//! text. That text is JSON if one of its first lines opens an object or an array (`json`), and CSV
//! otherwise (`delimited`). Rows are parsed only once the columns have been chosen.

mod delimited;
pub(super) mod header;
mod json;
mod memory;
mod quotes;
mod records;
mod sample;
mod unpack;

use std::fmt;
use std::io::Read;

use csv::StringRecord;
use delimited::Delimited;
use header::{Choice, Header};
use json::Json;
use memory::Memory;

use super::error::{TableError, TableFault};
use super::output::is_match_output;
use crate::text::{ParseError, short};

/// A table that has been read into memory, and whose columns are yet to be chosen. It needs the
/// `tables` feature.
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
    /// What messages call the table, which is usually its path.
    pub(super) name: String,
    pub(super) format: Format,
}

pub(super) enum Format {
    Delimited(Delimited),
    Json(Json),
    Memory(Memory),
}

impl Table {
    /// Reads a whole table in UTF-8. It may be CSV with commas, semicolons, tabs or pipes, or JSON
    /// objects, and it may be gzipped. Messages call the table by `name`.
    ///
    /// # Errors
    ///
    /// Fails if `reader` does, if the bytes are not text or unpack to over 256 MiB, if a quote is
    /// never closed, or if the first JSON objects are malformed. [`join`](Self::join) finds any
    /// other fault in the rows.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, TableError> {
        Self::read_in("utf-8", name, reader)
    }

    /// Reads a table as [`read`](Self::read) does, but in a `charset` such as `windows-1252`. A
    /// byte-order mark overrules the charset.
    ///
    /// # Errors
    ///
    /// Fails where [`read`](Self::read) would, or if `charset` is not a label that web browsers
    /// know.
    pub fn read_in(charset: &str, name: &str, reader: impl Read) -> Result<Self, TableError> {
        let charset = encoding_rs::Encoding::for_label_no_replacement(charset.as_bytes())
            .ok_or_else(|| {
                let typed = short(charset, 40);
                let why = format!(
                    "`{typed}` is not a known charset; give a label that web browsers use, such as utf-8 (with a byte-order mark or without), \
                     windows-1252 (for Latin-1), windows-1251, shift_jis (for cp932), gbk, big5 or euc-kr"
                );
                TableError::new(why, [])
            })?;
        let format = unpack::text(reader, charset).and_then(|text| match json::find_start(&text) {
            Some(start) if !is_match_output(&text) => Json::new(text, start).map(Format::Json),
            _ => Delimited::new(text).map(Format::Delimited),
        });
        Self::new(name, format)
    }

    /// Makes a table of `rows` in memory, which [`join`](Self::join) cleans as it would a file.
    /// Messages call the first row line 1.
    ///
    /// ```
    /// use soothsat::tables::{Columns, Table};
    ///
    /// let left = Table::from_rows("ids", ["day", "id"], [["007", " 7f3a"], ["7", "NULL"]])?;
    /// let right = Table::from_rows("users", ["day", "user"], [["7", "ada"]])?;
    /// assert_eq!(left.join(right, &Columns::new())?.readings.to_string(), "1\n7f3a -> ada");
    /// # Ok::<(), soothsat::tables::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a row does not have exactly one cell for each of the `columns`.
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

    /// Tells whether the table is a file that lacks even a header.
    pub(super) fn is_blank(&self) -> bool {
        match &self.format {
            Format::Delimited(table) => table.is_blank(),
            Format::Json(table) => table.header.columns.is_empty(),
            Format::Memory(_) => false,
        }
    }

    /// Finds the first row that has all the `named` columns, or else the first that looks like a
    /// header. Unless the table `has_header`, the columns of CSV are numbered from 1.
    pub(super) fn header(&self, named: &[&str], has_header: bool) -> Result<Header, TableError> {
        match &self.format {
            _ if self.is_blank() => Err(TableFault::Empty.at(1, "")),
            Format::Delimited(table) if has_header => table.header(named),
            Format::Delimited(table) => table.numbered_header(),
            Format::Json(table) => Ok(table.header.clone()),
            Format::Memory(table) => Ok(table.header.clone()),
        }
        .map_err(|error| TableError::in_table(&self.name, error))
    }

    /// Calls `take` with the line and the cells of each row of data. Returns the line on which a
    /// footer starts, if one was skipped.
    pub(super) fn rows(
        &self,
        choice: &Choice,
        mut take: impl FnMut(u64, &StringRecord) -> Result<(), TableFault>,
    ) -> Result<Option<u64>, TableError> {
        let take = |line, row: &StringRecord| take(line, row).map_err(|fault| fault.at(line, ""));
        match &self.format {
            Format::Delimited(table) => table.rows(choice, take),
            Format::Json(table) => table.rows(choice, take).map(|()| None),
            Format::Memory(table) => table.rows(take).map(|()| None),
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
