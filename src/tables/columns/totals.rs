//! Recognises the rows of totals that spreadsheets and reports add to a table, such as `Total,180`.
//!
//! Such a row has a label in one of the two chosen columns, and a number in the other. It must be
//! unlike all the rows above it: in one cell if the label is a well-known one, and otherwise in both,
//! which works in any language. Among keys such as `Two Sum`, with numbers for names, no row is a total.

/// The usual labels of a total, in lowercase.
const LABELS: [&str; 5] = ["total", "totals", "subtotal", "sum", "summe"];
/// How many rows it takes to show what the cells of a column look like.
const ENOUGH_ROWS: usize = 10;

/// A record of which kinds of cell the rows so far had. Each array has the key column first, and
/// then the name column.
#[derive(Default)]
pub(crate) struct Totals {
    rows: usize,
    has_word: [bool; 2],
    has_number: [bool; 2],
}

impl Totals {
    /// Tells whether the next row, whose key and name are `cells`, is a total. If it is not, the
    /// row is added to the record.
    pub(crate) fn is_total(&mut self, cells: [&str; 2]) -> bool {
        for (label, number) in [(0, 1), (1, 0)] {
            if !is_number(cells[number]) {
                continue;
            }
            let (text, is_first_number) = (cells[label], !self.has_number[number]);
            let is_unlike = self.rows >= ENOUGH_ROWS
                && is_first_number
                && (is_label(text) || (!self.has_word[label] && is_word(text)));
            // A firm may be called `Total`, so only a key can be a label by itself.
            let is_named = label == 0
                && (is_first_number || !self.has_word[label])
                && (self.rows > 0 || !text.contains(' '))
                && is_label(text);
            if is_unlike || is_named {
                return true;
            }
        }
        self.rows += 1;
        for (column, cell) in cells.into_iter().enumerate() {
            self.has_word[column] = self.has_word[column] || is_word(cell);
            self.has_number[column] = self.has_number[column] || is_number(cell);
        }
        false
    }
}

/// Tells whether `cell` is one of the [`LABELS`], or ends in one that has `total` in it. `Grand Total` and
/// `2024-01-31 Total` are labels, and `Total Recall` and `Two Sum` are not.
fn is_label(cell: &str) -> bool {
    let cell = cell.trim_end_matches(':');
    let word = cell.rsplit(' ').next().unwrap_or_default();
    let labels = if word == cell {
        &LABELS[..]
    } else {
        &LABELS[..3]
    };
    labels.iter().any(|label| label.eq_ignore_ascii_case(word))
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && !cell.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_number(cell: &str) -> bool {
    !cell.is_empty() && (cell.bytes()).all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'.'))
}
