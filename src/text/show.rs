//! Pieces of messages: input made safe and short, and counts in words.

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
        rest.chars().try_for_each(|c| {
            if c.is_control() || is_invisible(c) {
                write!(f, "{}", c.escape_default())
            } else {
                f.write_char(c)
            }
        })
    }
}

/// `text` made printable, and cut with `...` once it is `most` characters wide.
pub(crate) fn short(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if shown.chars().count() >= most {
            return shown + "...";
        }
        shown += &Printable(c.encode_utf8(&mut [0; 4])).to_string();
    }
    shown
}

/// "1 card", "2 cards".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
