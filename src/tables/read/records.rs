//! Splits CSV into rows with the `csv` crate, and keeps track of the line on which each row starts.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::tables::cell::tidy;

/// Counts the cells of `row` that are not empty.
pub(super) fn filled_cells(row: &StringRecord) -> usize {
    row.iter().filter(|field| !tidy(field).is_empty()).count()
}

/// Returns the width of `row` without the empty fields at its end.
pub(super) fn used_width(row: &StringRecord) -> usize {
    let empty = row.iter().rev().take_while(|field| tidy(field).is_empty());
    row.len() - empty.count()
}

/// A reader of the rows that are neither empty nor a rule of dashes.
pub(super) struct Records<'t> {
    text: &'t [u8],
    delimiter: u8,
    reader: Reader<&'t [u8]>,
}

impl<'t> Records<'t> {
    pub(super) fn new(text: &'t str, delimiter: u8) -> Self {
        let text = text.as_bytes();
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        Self {
            text,
            delimiter,
            reader,
        }
    }

    /// Reads the next row into `row`, and returns the line on which it starts.
    pub(super) fn read(&mut self, row: &mut StringRecord) -> Option<u64> {
        // The reader cannot fail, since the text is valid, is in memory, and may have rows of any width.
        while self.reader.read_record(row).ok()? {
            if used_width(row) > 0 && !(self.delimiter == b'|' && is_rule(row)) {
                // The position of a row lies before any empty lines that the reader skipped.
                let start = row.position()?;
                let rest = self.text[start.byte() as usize..].iter();
                return Some(start.line() + rest.take_while(|&&byte| byte == b'\n').count() as u64);
            }
        }
        None
    }

    /// Checks the `row` that was just read for two stray quotes, which make one cell of all the rows
    /// between them. If `row` has several lines and most of those could be rows of `width` fields, this
    /// returns its last line.
    ///
    /// A delimiter before a space counts as punctuation in a note, unless the table `is_padded` so.
    pub(super) fn swallowed_rows(
        &self,
        row: &StringRecord,
        width: usize,
        is_padded: bool,
    ) -> Option<u64> {
        let start = row.position()?;
        let end = self.reader.position();
        if end.line() <= start.line() + 1 {
            return None;
        }
        let text =
            self.text[start.byte() as usize..end.byte() as usize].split(|&byte| byte == b'\n');
        let lines = text.filter(|line| !line.is_empty());
        let could_be_row = |line: &&[u8]| {
            let later_fields = line.split(|&byte| byte == self.delimiter).skip(1);
            let is_field = |field: &&[u8]| is_padded || !field.starts_with(b" ");
            1 + later_fields.filter(is_field).count() >= width
        };
        let count = lines.clone().count();
        (count > 1 && 2 * lines.filter(could_be_row).count() > count).then(|| end.line() - 1)
    }
}

/// Tells whether `row` is a line of dashes, as Markdown and databases draw under a header.
fn is_rule(row: &StringRecord) -> bool {
    let text = row.as_slice();
    text.contains("--") && text.chars().all(|c| "-+: ".contains(c))
}
