//! Two tables with a shared key, as people save them, to one case.

mod columns;
mod delimited;
mod error;
mod json_lines;
mod keys;
mod quotes;

use std::borrow::Cow;
use std::fmt;
use std::io::{Cursor, Read};

pub use columns::Columns;
use columns::{Choice, Header};
use delimited::Delimited;
pub use error::TableError;
use error::TableFault;
use flate2::read::MultiGzDecoder;
use json_lines::JsonLines;
use unicode_normalization::UnicodeNormalization;

use crate::input::rows::{self, Rows};
use crate::model::{Id, Readings};
use crate::text::{Fault, Lines, ParseError, Printable, counted, is_invisible};

/// The most text in a table, once it is unpacked.
const MAX_TABLE_MIB: usize = 256;

/// A table whose format is known and whose columns are yet to be chosen. Needs the `tables` feature.
///
/// It is CSV with commas, semicolons or tabs, or JSON Lines, and may be gzipped.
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
    JsonLines(JsonLines),
}

/// Two tables as one case, from [`Table::join`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Joined {
    /// A reading for each key, with the left names as cards and the right names as words.
    pub readings: Readings,
    /// What the two columns of names are called.
    pub columns: [String; 2],
    /// What a person should know of how the tables were read, such as rows that were skipped.
    pub warnings: Vec<String>,
}

impl Table {
    /// Reads all of a table, up to 256 MiB of text. Messages call it by `name`.
    pub fn read(name: &str, reader: impl Read) -> Result<Self, TableError> {
        let format = unpack(reader).and_then(|text| match JsonLines::starts(&text) {
            true => JsonLines::new(text).map(Format::JsonLines),
            false => Delimited::new(text).map(Format::Delimited),
        });
        let format = format.map_err(|error| TableError::in_table(name, error))?;
        Ok(Self {
            name: name.into(),
            format,
        })
    }

    /// Joins this table, the left one, with `right` by their keys.
    pub fn join(self, right: Self, columns: &Columns) -> Result<Joined, TableError> {
        let names = [self.name.clone(), right.name.clone()];
        let [of_left, of_right] = columns.choose([self.headers(), right.headers()], &names)?;
        let (left, right) = rayon::join(|| self.rows(&of_left), || right.rows(&of_right));
        let ((left, mut warnings), (right, more)) = (left?, right?);
        warnings.extend(more);
        let partners = keys::KeyJoin {
            keys: [&left.keys, &right.keys],
            tables: &names,
            warnings: &mut warnings,
        }
        .run()?;
        Ok(Joined {
            readings: rows::combine(left, right, &partners),
            columns: [of_left, of_right].map(|choice| choice.header.columns[choice.name].clone()),
            warnings,
        })
    }

    fn headers(&self) -> &[Header] {
        match &self.format {
            Format::Delimited(table) => &table.headers,
            Format::JsonLines(table) => std::slice::from_ref(&table.header),
        }
    }

    /// The chosen columns of every row, and warnings.
    fn rows<I: Id>(self, choice: &Choice) -> Result<(Rows<I>, Vec<String>), TableError> {
        let (mut rows, mut skipped, mut first_skipped) = (Rows::default(), 0, None);
        let take = |line: u64, key: &str, name: &str| {
            let (key, name) = (tidy(key), tidy(name));
            if key.is_empty() || name.is_empty() {
                skipped += 1;
                first_skipped.get_or_insert(line);
                return Ok(());
            }
            rows.push(&key, &name, "name")
                .map_err(|fault| ParseError::new(line, "", Fault::rule(fault)))
        };
        let read = match &self.format {
            Format::Delimited(table) => table.rows(choice, take),
            Format::JsonLines(table) => table.rows(choice, take),
        };
        let has_rows = (!rows.rows.is_empty())
            .then_some(())
            .ok_or_else(|| TableFault::NoRows.at(choice.header.line, ""));
        read.and(has_rows)
            .map_err(|error| TableError::in_table(&self.name, error))?;

        let (name, mut warnings) = (Printable(&self.name), Vec::new());
        if choice.header.follows_title {
            warnings.push(format!(
                "{name}: skipped the text above line {} as a title",
                choice.header.line
            ));
        }
        if let Some(line) = first_skipped {
            warnings.push(format!(
                "{name}: skipped {} with an empty key or name, the first on line {line}",
                counted(skipped, "row")
            ));
        }
        Ok((rows, warnings))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

fn unpack(mut reader: impl Read) -> Result<String, ParseError> {
    let mut start = Vec::new();
    let peeked = reader.by_ref().take(2).read_to_end(&mut start);
    peeked.map_err(|error| ParseError::new(1, "", Fault::Io(error)))?;
    let is_gzip = start == [0x1F, 0x8B];
    let reader = Cursor::new(start).chain(reader);
    if !is_gzip {
        return read_all(reader);
    }
    read_all(MultiGzDecoder::new(reader)).map_err(|error| match error.io_error() {
        Some(cause) => TableFault::Gzip(cause.to_string()).at(error.line(), ""),
        None => error,
    })
}

/// The text of `reader`, with `\n` after every line.
fn read_all(reader: impl Read) -> Result<String, ParseError> {
    let (mut lines, mut text) = (Lines::new(reader), String::new());
    while lines.advance()? {
        if !lines.is_plain() && lines.text().contains('\0') {
            return Err(lines.error(Fault::Control('\0')));
        } else if text.len() + lines.text().len() > MAX_TABLE_MIB << 20 {
            return Err(lines.error(Fault::rule(TableFault::TooLarge(MAX_TABLE_MIB))));
        }
        text.extend([lines.text(), "\n"]);
    }
    Ok(text)
}

/// A field without the spaces round it or invisible marks in it, and with its accents composed.
fn tidy(field: &str) -> Cow<'_, str> {
    if field.is_ascii() {
        return field
            .trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
            .into();
    }
    let visible: String = field.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible.trim().to_owned().into()
}
