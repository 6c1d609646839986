//! The flags that say how to read two tables and which columns to use. `match` and `cards --tables`
//! share them.

use std::path::{Path, PathBuf};

use soothsat::Remedy;
use soothsat::internal::Printable;
use soothsat::tables::{Columns, Table, TimeFormat};

use crate::error::Error;
use crate::io::input;

pub const UTF_8: &str = "utf-8";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Tables")]
pub struct TableArgs {
    /// The column of keys, by which rows of the two tables are joined; repeat it for a key of
    /// several columns [default: the only column that both tables have]
    #[arg(long, value_name = "COL", requires = "tables")]
    on: Vec<String>,
    /// The left table's column of keys, if the two tables name it differently; may be repeated
    #[arg(long, value_name = "COL", requires = "tables")]
    left_on: Vec<String>,
    /// The right table's column of keys; may be repeated
    #[arg(long, value_name = "COL", requires = "tables")]
    right_on: Vec<String>,
    /// The left table's column of names [default: its only column besides the key]
    #[arg(long, value_name = "COL", requires = "tables")]
    left: Option<String>,
    /// The right table's column of names [default: its only column besides the key]
    #[arg(long, value_name = "COL", requires = "tables")]
    right: Option<String>,
    /// The words that count as an empty cell, separated by commas; give '' for none [default: NA,
    /// NaN, NULL, None, -, #REF! and the like]
    #[arg(
        long,
        value_name = "WORDS",
        value_delimiter = ',',
        allow_hyphen_values = true,
        requires = "tables"
    )]
    missing: Option<Vec<String>>,
    /// The tables have no header row; the columns are then named 1, 2 and so on, and column 1 is
    /// the default key
    #[arg(long, requires = "tables")]
    no_header: bool,
    /// The character encoding of a table without a byte-order mark, such as windows-1252; give it
    /// twice for the left and the right table [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "tables")]
    charset: Vec<String>,
    /// The format of times in the keys: a strptime pattern, `excel` for Excel's day numbers, or
    /// `auto`; give it twice for the left and the right table [default: auto]
    #[arg(long, value_name = "PATTERN", requires = "tables")]
    time_format: Vec<TimeFormat>,
}

/// The left and the right value of a flag that is given either once for both tables, or once for
/// each.
fn per_table<'a, T>(flag: &str, values: &'a [T]) -> Result<[Option<&'a T>; 2], Error> {
    if values.len() > 2 {
        return Err(Error::Usage(format!(
            "give {flag} once for both tables, or once for each"
        )));
    }
    Ok([values.first(), values.last()])
}

impl TableArgs {
    /// The settings for joining the tables. They suit `cards --tables`, for which a row with an
    /// empty key or name is an error.
    ///
    /// # Errors
    ///
    /// Fails if the flags contradict each other, or if `--time-format` is given more than twice.
    pub fn columns(&self) -> Result<Columns, Error> {
        let keys = [&self.on, &self.left_on, &self.right_on];
        if keys.iter().all(|key| !key.is_empty()) {
            return Err(Error::Usage(
                "--left-on and --right-on name both keys, so they cannot take --on".into(),
            ));
        }
        let or_on = |own: &Vec<String>| if own.is_empty() { &self.on } else { own }.clone();
        let [left, right] = per_table("--time-format", &self.time_format)?
            .map(|format| format.cloned().unwrap_or_default());
        let mut columns = Columns::new()
            .time_formats(left, right)
            .left_on(or_on(&self.left_on))
            .right_on(or_on(&self.right_on))
            .header(!self.no_header)
            .skip_incomplete(false);
        if let Some(names) = &self.left {
            columns = columns.left(names);
        }
        if let Some(names) = &self.right {
            columns = columns.right(names);
        }
        if let Some(words) = &self.missing {
            columns = columns.missing(words);
        }
        Ok(columns)
    }

    /// Reads the left and the right table.
    ///
    /// # Errors
    ///
    /// Fails if a table cannot be read. If its text is invalid, the error suggests a `--charset`
    /// for each table.
    pub fn read(&self, paths: [&PathBuf; 2]) -> Result<[Table; 2], Error> {
        if paths.iter().all(|path| input::is_stdin(path)) {
            return Err(Error::Usage(
                "only one of the two tables can be standard input".into(),
            ));
        }
        let charsets =
            per_table("--charset", &self.charset)?.map(|it| it.map_or(UTF_8, String::as_str));
        let is_bad_text = |error: &Error| matches!(error, Error::Table(error) if error.remedies().contains(&Remedy::Charset));
        let left = match read(paths[0], charsets[0]) {
            Err(error) if !is_bad_text(&error) => return Err(error),
            left => left,
        };
        // The right table is read even if the left one failed, so that the hint changes only a
        // charset that is wrong.
        let right = read(paths[1], charsets[1]);
        let [for_left, for_right] =
            [(&left, charsets[0]), (&right, charsets[1])].map(|(table, given)| {
                if table.as_ref().is_err_and(is_bad_text) {
                    "windows-1252"
                } else {
                    given
                }
            });
        let hinted = |error| {
            if !is_bad_text(&error) {
                return error;
            }
            let flags = format!("--charset {for_left} --charset {for_right}");
            Error::Charset(Box::new(error), Printable(&flags).to_string())
        };
        Ok([left.map_err(hinted)?, right.map_err(hinted)?])
    }
}

/// Reads the table at `path`, which may be `-` for standard input.
///
/// # Errors
///
/// Fails if the file cannot be opened, or is no valid table in `charset`.
pub fn read(path: &Path, charset: &str) -> Result<Table, Error> {
    let file = input::open(Some(path))?;
    Ok(Table::read_in(charset, &input::name(path), file)?)
}
