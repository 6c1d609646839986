//! Cleans the text of one cell, and recognises a number that a spreadsheet has damaged.
//!
//! Cleaning includes Unicode normalisation (NFC), so that text which looks the same compares equal.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::text::is_invisible;

/// The words that R, pandas, databases, spreadsheets and people write for an empty cell, separated
/// by spaces.
pub(super) const MISSING: &str = r"NA N/A n/a NaN nan NaT <NA> NULL null (null) None \N - -- – — #N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL!";

/// The spaces that web pages and spreadsheets put in place of an ordinary one.
const NO_BREAK_SPACES: [char; 3] = ['\u{A0}', '\u{2007}', '\u{202F}'];

/// The separator between the parts of a key that has several columns. A `|` within a part is
/// doubled, so that it cannot be mistaken for this.
pub(super) const BETWEEN_PARTS: &str = " | ";

/// Cleans a cell as [`Table::join`](super::Table::join) does.
///
/// Spaces around the text and invisible marks in it are removed, and accents are composed (NFC). A
/// no-break space becomes an ordinary space, and every line end becomes `\n`.
///
/// ```
/// assert_eq!(soothsat::tables::tidy(" Jose\u{301}\u{200B}"), "José");
/// ```
pub fn tidy(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return cell.trim_ascii().into();
    }
    let visible: String = cell.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    let spaced = visible.trim().replace(NO_BREAK_SPACES, " ");
    spaced.replace("\r\n", "\n").replace('\r', "\n").into()
}

/// Tells whether `cell` is a long number that lost its last digits in scientific notation, as
/// `4.07581E+15` did. Spreadsheets do that to numbers of 12 digits or more.
pub(super) fn is_rounded(cell: &str) -> bool {
    let [
        b'1'..=b'9',
        mantissa @ ..,
        b'E' | b'e',
        b'+',
        tens @ b'1'..=b'9',
        ones @ b'0'..=b'9',
    ] = cell.as_bytes()
    else {
        return false;
    };
    let exponent = usize::from(10 * (tens - b'0') + (ones - b'0'));
    let decimals = match mantissa {
        [] | [b'.' | b',', ..] => mantissa.get(1..).unwrap_or_default(),
        _ => return false,
    };
    exponent > decimals.len().max(10) && decimals.iter().all(u8::is_ascii_digit)
}
