//! Reads CSV with any of the usual delimiters, and tells its rows of data from all else.
//!
//! Titles, comments, repeated headers and a footer are skipped. A row of the wrong width, or one
//! that stray quotes have made of several, is an error.

use csv::StringRecord;

use super::header::{Choice, Header, same_column};
use super::quotes;
use super::records::{Records, used_width};
use super::sample::{Sample, guess_delimiter};
use crate::tables::cell::tidy;
use crate::tables::error::{TableFault, line_of};
use crate::tables::output::{FIGURES, is_match_output};
use crate::tables::time::spellings::is_date;
use crate::text::ParseError;

pub(crate) struct Delimited {
    /// The text as it is in the file, which is what messages quote.
    text: String,
    /// The text rewritten as strict CSV, unless it was strict already.
    strict: Option<String>,
    delimiter: u8,
    is_match_output: bool,
    sample: Sample,
}

impl Delimited {
    pub(super) fn new(mut text: String) -> Result<Self, ParseError> {
        let is_match_output = is_match_output(&text);
        let delimiter = if is_match_output {
            b','
        } else {
            take_sep_line(&mut text).unwrap_or_else(|| guess_delimiter(&text))
        };
        let strict = quotes::make_strict(&text, delimiter.into())?;
        Ok(Self {
            sample: Sample::new(strict.as_ref().unwrap_or(&text), delimiter),
            text,
            strict,
            delimiter,
            is_match_output,
        })
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Finds the first row that has all the `named` columns, or else the first that is not a title.
    pub(super) fn header(&self, named: &[&str]) -> Result<Header, ParseError> {
        let Sample(rows) = &self.sample;
        let Some(index) = self.sample.find_header(named) else {
            return Err(self.error(rows.first().map_or(1, |row| row.0), TableFault::NoHeader));
        };
        let header = self.sample.as_header(index);
        let below = &rows[index + 1..];
        if below.len() >= 2
            && (below.iter()).all(|row| used_width(&row.1) == header.columns.len() + 1)
        {
            return Err(self.error(header.line, TableFault::RowNames));
        }
        Ok(header)
    }

    pub(super) fn numbered_header(&self) -> Result<Header, ParseError> {
        (self.sample.numbered_header()).ok_or_else(|| self.error(1, TableFault::NoHeader))
    }

    /// Calls `take` with the line and the cells of each row of data. Returns the line on which a
    /// footer starts, if there is one.
    pub(super) fn rows(
        &self,
        choice: &Choice,
        mut take: impl FnMut(u64, &StringRecord) -> Result<(), ParseError>,
    ) -> Result<Option<u64>, ParseError> {
        let header = &choice.header;
        let last_named = header.columns.iter().rposition(|column| !column.is_empty());
        let expected = last_named.map_or(0, |last| last + 1);
        let delimiter = char::from(self.delimiter);
        let is_padded = line_of(&self.text, header.line).contains(&format!("{delimiter} "));
        let mut records = Records::new(self.strict.as_ref().unwrap_or(&self.text), self.delimiter);
        let mut row = StringRecord::new();
        let mut footer = None;
        while let Some(line) = records.read(&mut row) {
            if line < header.line || (row.len() == 1 && is_comment(&row[0])) {
                continue;
            }
            if row.len() == 1 && self.could_be_footer(&row[0], choice) {
                footer.get_or_insert(line);
                continue;
            }
            // More data follows, so what looked like a footer was a row that is cut short.
            if let Some(line) = footer {
                return Err(self.error(line, TableFault::WrongWidth { found: 1, expected }));
            }
            if !self.is_match_output
                && let Some(last) = records.swallowed_rows(&row, expected, is_padded)
            {
                return Err(self.error(line, TableFault::StrayQuote(last)));
            }
            if (self.is_data(&row, choice, expected)).map_err(|fault| self.error(line, fault))? {
                take(line, &row)?;
            }
        }
        Ok(footer)
    }

    /// Tells a row of data, which has the `expected` width, from a copy of the header.
    fn is_data(
        &self,
        row: &StringRecord,
        choice: &Choice,
        expected: usize,
    ) -> Result<bool, TableFault> {
        let could_be_header =
            choice.header.is_row && (!self.is_match_output || row.get(3) == Some(FIGURES[1]));
        if could_be_header && repeats_header(row, choice)? {
            return Ok(false);
        }
        match row.len() {
            found if found < expected => Err(TableFault::WrongWidth { found, expected }),
            found if found > expected && used_width(row) > expected => Err(TableFault::TooWide {
                found: used_width(row),
                expected,
                delimiter: self.delimiter.into(),
            }),
            _ => Ok(true),
        }
    }

    /// Tells whether a line of one `field` is a remark, and not a row that was cut short or mistyped.
    /// A count such as `(41 rows)` is one. Where a row may be lost, so is any sentence, unless a row of
    /// data starts with one.
    fn could_be_footer(&self, field: &str, choice: &Choice) -> bool {
        let is_sentence = |cell: &str| {
            let cell = cell.trim();
            cell.contains(' ') && cell.contains(char::is_alphabetic) && !is_date(cell)
        };
        let is_count = matches!(field.split([' ', '.']).nth(1), Some("row" | "rows"))
            || (field.starts_with('(') && field.ends_with(')'));
        let mut data =
            (self.sample.0.iter()).filter(|it| it.0 > choice.header.line && it.1.len() > 1);
        is_sentence(field)
            && (is_count || (choice.may_skip && !data.any(|it| is_sentence(&it.1[0]))))
    }

    fn error(&self, line: u64, fault: TableFault) -> ParseError {
        fault.at(line, line_of(&self.text, line))
    }
}

/// Tells whether a line of one `field` is a comment. `#3` and `#general` may be keys, and are not.
fn is_comment(field: &str) -> bool {
    field
        .strip_prefix('#')
        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Tells whether `row` is the header or a copy of it, as files that were concatenated have. Fails if
/// it is a header with the chosen columns in another order, or with only the key in common.
fn repeats_header(row: &StringRecord, choice: &Choice) -> Result<bool, TableFault> {
    let names = |cell: &str, index: usize| same_column(&tidy(cell), &choice.header.columns[index]);
    let is_in_place = |index: usize| row.get(index).is_some_and(|cell| names(cell, index));
    let is_anywhere = |index: usize| row.iter().any(|cell| names(cell, index));
    let key = choice.keys[0];
    if !is_anywhere(key) {
        Ok(false)
    } else if choice.indices().all(is_in_place) {
        Ok(true)
    } else if choice.indices().all(is_anywhere) || (is_in_place(key) && !choice.is_guess) {
        // If the header was only guessed, a key that recurs shows it to be data. `LoadedTable` reports that.
        Err(TableFault::SecondHeader)
    } else {
        Ok(false)
    }
}

/// Empties a first line such as `sep=;`, which Excel understands, and returns the delimiter that it names.
fn take_sep_line(text: &mut String) -> Option<u8> {
    let first = text.lines().next()?;
    let (word, rest) = first.trim_matches('"').split_at_checked("sep=".len())?;
    let delimiter = rest.bytes().next()?;
    if !delimiter.is_ascii() || !word.eq_ignore_ascii_case("sep=") {
        return None;
    }
    text.replace_range(..first.len(), "");
    Some(delimiter)
}
