//! Builds the pieces of messages: the user's text, escaped and shortened, and counts with their
//! nouns.

use std::fmt::{self, Write};

/// Prints text so that it is safe on a terminal: control and invisible characters show as escapes.
/// Every name and every quotation that this crate prints goes through it.
#[derive(Debug, Clone, Copy)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return f.write_str(self.0);
        }
        self.0.chars().try_for_each(|c| match escape(c) {
            Some(escape) => f.write_str(&escape),
            None => f.write_char(c),
        })
    }
}

/// Returns the escape sequence to print for `c`, or `None` if `c` is safe to print as it is.
fn escape(c: char) -> Option<String> {
    if c.is_control() {
        Some(c.escape_debug().to_string())
    } else {
        is_invisible(c).then(|| c.escape_unicode().to_string())
    }
}

/// Returns `text` made printable. Text that prints as more than `most` characters is cut there, and
/// ends with `...`.
pub(crate) fn short(text: &str, most: usize) -> String {
    let mut width = 0;
    for (start, c) in text.char_indices() {
        if width >= most {
            return format!("{}...", Printable(&text[..start]));
        }
        width += escape(c).map_or(1, |escape| escape.len());
    }
    Printable(text).to_string()
}

/// Returns the count with its noun in the singular or the plural, as in "1 card" and "2 cards".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns the longest prefix of `text` that has at most `bytes` bytes.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// Returns whether `c` is one of the invisible marks that editors and web pages leave in text: soft
/// hyphens, zero-width spaces, direction marks, byte-order marks, and the end-of-file mark of DOS.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{1A}' | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}'
        | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}')
}
