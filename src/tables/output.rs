//! Defines the CSV that `soothsat match` writes, which the reader of known pairs must recognise.
//!
//! That file has an apostrophe before any name that a spreadsheet would run as a formula, which is the
//! usual defence against CSV injection.

use crate::text::head;

/// The documented columns that follow the two names. The JSON output has the same keys.
pub const FIGURES: [&str; 5] = ["confidence", "both", "left_only", "right_only", "runner_up"];

/// Tells whether `soothsat match` wrote `text`. The reader then makes no guesses, since the names in
/// that file may look like JSON, a header or anything else.
pub(super) fn is_match_output(text: &str) -> bool {
    head(text, 1 << 12).contains(&format!(",{}\n", FIGURES.join(",")))
}

/// Prepares `name` for a cell of CSV, so that a spreadsheet will show it and not run it as a
/// formula.
///
/// A name that starts like a formula gets an apostrophe in front, unless it is just a signed
/// number. [`Table::pairs`](super::Table::pairs) removes the apostrophe again.
pub fn guard(name: &str) -> String {
    // The parser alone would also accept `-inf` and `-1e5`.
    let is_number = name.parse::<f64>().is_ok() && !name.contains(char::is_alphabetic);
    if starts_as_formula(name) && !is_number {
        format!("'{name}")
    } else {
        name.into()
    }
}

/// Tells whether a spreadsheet could take `name` for a formula. Leading apostrophes are ignored, so
/// that the name `'=1` gets one more, and can be told from a guarded `=1`.
pub(super) fn starts_as_formula(name: &str) -> bool {
    (name.trim_start_matches('\'')).starts_with(['=', '+', '-', '@', '\t', '\r'])
}
