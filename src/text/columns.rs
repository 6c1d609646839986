//! Aligns rows of text in columns, measuring each cell by its width on a terminal.

use unicode_width::UnicodeWidthStr;

/// The widest that a column gets. A wider cell overflows its column, so that one long name does not
/// push every row off the screen.
const MAX_COLUMN_WIDTH: usize = 60;

/// Lays `rows` out as a table for a terminal, and returns one line for each row. A column is
/// aligned right if `numeric` returns true for its index, and left otherwise.
pub fn align_columns(
    rows: impl Iterator<Item = impl AsRef<[String]>> + Clone,
    numeric: impl Fn(usize) -> bool,
) -> impl Iterator<Item = String> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(widths.len().max(row.as_ref().len()), 0);
        for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
            *width = MAX_COLUMN_WIDTH.min(cell.width()).max(*width);
        }
    }
    rows.map(move |row| {
        let pad = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            if numeric(column) {
                padding + cell
            } else {
                cell.clone() + &padding
            }
        };
        let cells = Vec::from_iter(row.as_ref().iter().enumerate().map(pad));
        cells.join("   ").trim_end().to_owned()
    })
}
