//! Finds the delimiter and the header of CSV from its first rows, as a CSV "sniffer" does.
//!
//! Each candidate delimiter is tried, and the one that gives the most rows the same number of fields
//! wins. The header is the first row that has the columns that the caller named, or else the first
//! that does not look like a title.

use csv::StringRecord;

use super::header::Header;
use super::records::{Records, filled_cells, used_width};
use crate::tables::cell::{MISSING, tidy};
use crate::text::counts::MAX_TITLES;
use crate::text::head;

/// The candidate delimiters. A tie goes to the later one, which is less likely to be part of a name.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// The most rows in a sample.
const MAX_ROWS: usize = 100;
/// The most text in a sample. It holds any real header, and is quick to parse even as one row.
const MAX_BYTES: usize = 1 << 20;

/// The first rows of a CSV file, each with the number of its first line.
pub(super) struct Sample(pub(super) Vec<(u64, StringRecord)>);

/// Returns the delimiter that splits the most rows of `text` into the same number of fields.
pub(super) fn guess_delimiter(text: &str) -> u8 {
    // An unpaired quote in a field shows that a quoted field was split.
    let is_missplit = |field: &str| field.matches('"').count() % 2 == 1;
    let score = |&delimiter: &u8| {
        let sample = Sample::new(text, delimiter);
        let missplit = sample.rows().filter(|row| row.iter().any(is_missplit));
        2 * sample.count_of_width(sample.usual_width()) as i64 - missplit.count() as i64
    };
    DELIMITERS.into_iter().max_by_key(score).unwrap_or(b',')
}

impl Sample {
    pub(super) fn new(text: &str, delimiter: u8) -> Self {
        let mut records = Records::new(head(text, MAX_BYTES), delimiter);
        let next = || {
            let mut row = StringRecord::new();
            records.read(&mut row).map(|line| (line, row))
        };
        let mut rows = Vec::from_iter(std::iter::from_fn(next).take(MAX_ROWS));
        // The Windows Event Viewer leaves its last column out of the header.
        if let [(_, header), (_, row), ..] = &mut rows[..]
            && header.iter().next_back() == Some("Task Category")
            && row.len() == header.len() + 1
        {
            header.push_field("Message");
        }
        Self(rows)
    }

    /// Finds the first row that has all the `named` columns, or else the first that is not a title.
    pub(super) fn find_header(&self, named: &[&str]) -> Option<usize> {
        let rows = self.rows().take(MAX_TITLES + 1).enumerate();
        let mut candidates = rows.filter_map(|(at, row)| (filled_cells(row) >= 2).then_some(at));
        let has_named = |&index: &usize| {
            let header = self.as_header(index);
            !named.is_empty() && named.iter().all(|column| header.has(column))
        };
        let with_named = candidates.clone().find(has_named);
        with_named.or_else(|| candidates.find(|&index| !self.is_title(index)))
    }

    /// Makes up the columns `1`, `2` and so on for a table without a header. The table starts at
    /// its first row of two or more cells that is not a title.
    pub(super) fn numbered_header(&self) -> Option<Header> {
        let is_data =
            |row: &StringRecord| row.len() >= 2 && (filled_cells(row) >= 2 || !is_prose(row));
        let first = self.rows().take(MAX_TITLES + 1).position(is_data)?;
        Some(Header {
            columns: (1..=self.usual_width()).map(|it| it.to_string()).collect(),
            is_row: false,
            ..self.as_header(first)
        })
    }

    pub(super) fn as_header(&self, index: usize) -> Header {
        let (line, row) = &self.0[index];
        Header {
            line: *line,
            columns: row.iter().map(|field| tidy(field).into()).collect(),
            follows_title: index > 0,
            is_row: true,
            nested: None,
        }
    }

    /// A title reads like a sentence, and is narrower than the table or lies just above a clear header.
    fn is_title(&self, index: usize) -> bool {
        let (_, row) = &self.0[index];
        is_prose(row) && (used_width(row) < self.usual_width() || self.is_clear_header(index + 1))
    }

    /// A row is clearly a header if it has no digit and no word such as `NULL`, and lies above a
    /// column in which every cell has a digit.
    fn is_clear_header(&self, index: usize) -> bool {
        let [(_, row), below @ ..] = &self.0[index..] else {
            return false;
        };
        let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
        let is_missing = |cell: &str| MISSING.split(' ').any(|it| it == cell.trim());
        let has_data = row.iter().any(|cell| has_digit(cell) || is_missing(cell));
        let all_have_digit = |at| (below.iter()).all(|(_, row)| row.get(at).is_some_and(has_digit));
        let is_candidate = !below.is_empty() && filled_cells(row) >= 2 && !has_data;
        is_candidate && (0..row.len()).any(all_have_digit)
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = &StringRecord> + Clone {
        self.0.iter().map(|(_, row)| row)
    }

    /// Returns the most common width of two or more fields. A tie goes to the width that comes first.
    fn usual_width(&self) -> usize {
        let widths = self.rows().rev().map(used_width);
        let commonest = widths.max_by_key(|&width| self.count_of_width(width));
        commonest.filter(|&width| width >= 2).unwrap_or(0)
    }

    /// Counts the rows of that `width`. Rows of one field do not count, since any delimiter gives those.
    fn count_of_width(&self, width: usize) -> usize {
        self.rows()
            .filter(|row| width >= 2 && used_width(row) == width)
            .count()
    }
}

fn is_prose(row: &StringRecord) -> bool {
    row.iter().any(|cell| tidy(cell).contains([' ', ':', '#']))
}
