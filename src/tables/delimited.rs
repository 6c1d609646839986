//! CSV, whose delimiter and header are told from its first rows.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::columns::{Choice, Header};
use super::error::{TableFault, line_of};
use super::{quotes, tidy};
use crate::input::MAX_TITLES;
use crate::text::{ParseError, head};

/// In a tie the last wins, since a comma is the likeliest to be part of a name.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// How many rows tell the delimiter and the number of columns.
const SAMPLE: usize = 100;

pub(super) struct Delimited {
    text: String,
    delimiter: u8,
    /// The rows that could be the header, in order.
    pub(super) headers: Vec<Header>,
}

impl Delimited {
    pub(super) fn new(mut text: String) -> Result<Self, ParseError> {
        if text.trim().is_empty() {
            return Err(TableFault::Empty.at(1, ""));
        }
        let delimiter = declared(&mut text).unwrap_or_else(|| guessed(&text));
        let text = quotes::mend(text, delimiter.into())?;
        let rows = sample(&text, delimiter);
        // A title is narrower than the rows below it, or reads like a sentence.
        let (width, _) = usual_width(&rows);
        let mut headers = Vec::new();
        for (index, (line, row)) in rows.iter().enumerate().take(MAX_TITLES + 1) {
            let columns: Vec<String> = row.iter().map(|field| tidy(field).into()).collect();
            let is_prose = columns
                .iter()
                .any(|column| column.contains([' ', ':', '#']));
            if filled(row) >= 2 && (used(row) >= width || !is_prose) {
                headers.push(Header {
                    line: *line,
                    columns,
                    follows_title: index > 0,
                });
                if !is_prose {
                    break;
                }
            }
        }
        if headers.is_empty() {
            let line = rows.first().map_or(1, |(line, _)| *line);
            return Err(TableFault::NoHeader.at(line, line_of(&text, line)));
        }
        Ok(Self {
            text,
            delimiter,
            headers,
        })
    }

    /// Gives `take` the line, the key and the name of each row below the header.
    pub(super) fn rows(
        &self,
        choice: &Choice,
        mut take: impl FnMut(u64, &str, &str) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let columns = &choice.header.columns;
        let expected = columns
            .iter()
            .rposition(|column| !column.is_empty())
            .map_or(0, |last| last + 1);
        let (mut rows, mut row) = (
            Records::new(&self.text, self.delimiter),
            StringRecord::new(),
        );
        while let Some(line) = rows.next(&mut row) {
            // Files that were joined end to end repeat their header.
            let is_header = || {
                row.iter()
                    .zip(columns)
                    .all(|(field, column)| tidy(field) == **column)
            };
            if line <= choice.header.line || (row.len() == columns.len() && is_header()) {
                continue;
            }
            let fault = match used(&row) {
                found if found > expected => TableFault::TooWide {
                    found,
                    expected,
                    delimiter: self.delimiter.into(),
                },
                _ if row.len() >= expected => {
                    take(line, &row[choice.key], &row[choice.name])?;
                    continue;
                }
                _ if row[0].starts_with('#') && row.len() == 1 => continue,
                _ => TableFault::TooNarrow {
                    found: row.len(),
                    expected,
                },
            };
            return Err(fault.at(line, line_of(&self.text, line)));
        }
        Ok(())
    }
}

/// The delimiter that a first line such as `sep=;` names. That line is emptied.
fn declared(text: &mut String) -> Option<u8> {
    let first = text.lines().next()?;
    let (word, rest) = first.trim_matches('"').split_at_checked("sep=".len())?;
    let delimiter = rest
        .bytes()
        .next()
        .filter(|byte| byte.is_ascii() && word.eq_ignore_ascii_case("sep="))?;
    text.replace_range(..first.len(), "");
    Some(delimiter)
}

/// The delimiter that cuts the most rows into one same number of fields.
fn guessed(text: &str) -> u8 {
    let support = |&delimiter: &u8| {
        let rows = sample(text, delimiter);
        // Quotes that are left in a field were cut in the wrong place.
        let strays = rows
            .iter()
            .filter(|(_, row)| row.iter().any(|field| field.matches('"').count() % 2 == 1));
        2 * usual_width(&rows).1 as i64 - strays.count() as i64
    };
    DELIMITERS.into_iter().max_by_key(support).unwrap_or(b',')
}

fn sample(text: &str, delimiter: u8) -> Vec<(u64, StringRecord)> {
    // Enough for any header, and little enough to be cheap if it is all one row.
    let mut rows = Records::new(head(text, 1 << 20), delimiter);
    let next = || {
        let mut row = StringRecord::new();
        rows.next(&mut row).map(|line| (line, row))
    };
    std::iter::from_fn(next).take(SAMPLE).collect()
}

/// The commonest width of two or more, and how many rows have it. In a tie it is the earliest.
fn usual_width(rows: &[(u64, StringRecord)]) -> (usize, usize) {
    let widths = rows
        .iter()
        .map(|(_, row)| used(row))
        .filter(|&width| width >= 2);
    let counted = widths.clone().rev().map(|width| {
        (
            width,
            widths.clone().filter(|&other| other == width).count(),
        )
    });
    counted.max_by_key(|&(_, count)| count).unwrap_or_default()
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|field| !tidy(field).is_empty()).count()
}

/// The width without the empty fields at the end.
fn used(row: &StringRecord) -> usize {
    row.len()
        - row
            .iter()
            .rev()
            .take_while(|field| tidy(field).is_empty())
            .count()
}

/// The rows that hold something.
struct Records<'t> {
    text: &'t [u8],
    reader: Reader<&'t [u8]>,
}

impl<'t> Records<'t> {
    fn new(text: &'t str, delimiter: u8) -> Self {
        let text = text.as_bytes();
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        Self { text, reader }
    }

    /// Reads into `row`, and returns the line on which it starts.
    fn next(&mut self, row: &mut StringRecord) -> Option<u64> {
        // With valid text in memory and rows of any width, the reader has no way to fail.
        while self.reader.read_record(row).ok()? {
            if used(row) > 0 {
                // The reader puts a row's start before the empty lines that it skipped.
                let start = row.position()?;
                let empty = self.text[start.byte() as usize..]
                    .iter()
                    .take_while(|&&byte| byte == b'\n');
                return Some(start.line() + empty.count() as u64);
            }
        }
        None
    }
}
