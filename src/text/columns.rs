//! Text in columns. The command compiles this file too, so that it need not be public.

use unicode_width::UnicodeWidthStr;

/// A wider cell overflows, so that one long name does not push all rows off the screen.
const WIDEST: usize = 60;

/// A line for each row. The columns that are `numeric` are flush right, and the others flush left.
pub(crate) fn aligned<const N: usize>(
    rows: impl Iterator<Item = [String; N]> + Clone,
    numeric: impl Fn(usize) -> bool,
) -> impl Iterator<Item = String> {
    let widths = rows.clone().fold([0; N], |widths, row| {
        std::array::from_fn(|column| WIDEST.min(row[column].width()).max(widths[column]))
    });
    rows.map(move |row| {
        let pad = |(column, cell): (usize, String)| {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            if numeric(column) {
                padding + &cell
            } else {
                cell + &padding
            }
        };
        let cells = Vec::from_iter(row.into_iter().enumerate().map(pad));
        cells.join("   ").trim_end().to_owned()
    })
}
