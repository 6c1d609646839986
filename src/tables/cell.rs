//! One cell, cleaned.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::text::is_invisible;

/// What R, pandas, databases and spreadsheets write in an empty cell.
pub(super) const MISSING: [&str; 8] = ["NA", "N/A", "NaN", "NULL", "null", "None", r"\N", "#N/A"];

/// Stands between the parts of a key of several columns. A `|` within a part is doubled.
pub(super) const BETWEEN_PARTS: &str = " | ";

/// A cell as [`Table::join`](super::Table::join) reads it: without spaces round it or invisible marks in it, and with
/// its accents composed. A line within it ends with `\n`.
///
/// ```
/// assert_eq!(soothsat::tables::tidy(" Jose\u{301}\u{200B}"), "José");
/// ```
pub fn tidy(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii() && byte != b'\r') {
        return cell
            .trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
            .into();
    }
    let visible: String = cell.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible
        .trim()
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .into()
}
