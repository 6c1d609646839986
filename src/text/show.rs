//! Pieces of messages: input made safe and short, and counts in words.

use std::char::EscapeDefault;
use std::fmt::{self, Write};

use super::chars::is_invisible;
use crate::scan::skip_printable;

/// Text that is safe on a terminal: control and invisible characters show as escapes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Printable<'a>(pub(crate) &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plain, rest) = self.0.split_at(skip_printable(self.0.as_bytes(), 0));
        f.write_str(plain)?;
        rest.chars().try_for_each(|c| match escape(c) {
            Some(escape) => write!(f, "{escape}"),
            None => f.write_char(c),
        })
    }
}

/// What shows in place of `c`, unless it shows as itself.
fn escape(c: char) -> Option<EscapeDefault> {
    (c.is_control() || is_invisible(c)).then(|| c.escape_default())
}

/// `text` made printable, and cut with `...` once it is `most` characters wide.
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

/// "1 card", "2 cards".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
