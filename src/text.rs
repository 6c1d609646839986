//! The one reader of both puzzles: bytes to numbered lines, without blanks, comments or titles.

mod chars;
mod decode;
mod error;
pub(crate) mod scan;
mod show;
mod titles;
#[cfg(feature = "tables")]
mod whole;

use std::io::Read;
use std::mem;
use std::ops::Range;

use decode::Decoder;
pub(crate) use error::Fault;
pub use error::ParseError;
pub use show::Printable;
pub(crate) use show::{counted, short};
use titles::Titles;
#[cfg(feature = "tables")]
pub(crate) use {chars::is_invisible, titles::MAX_TITLES, whole::read_all};

const MAX_LINE_MIB: usize = 16;

/// What may stand between the cards and the words of a reading.
pub(crate) const ARROWS: [&str; 3] = ["->", "→", "-&gt;"];

/// How input is read.
///
/// ```
/// use soothsat::{Syntax, cards};
///
/// let text = "1\n10.0.0.7 -> Ada\n".as_bytes();
/// assert!(cards::parse(text).next().unwrap().is_err());
/// assert!(cards::parse(text).syntax(Syntax::Literal).next().unwrap().is_ok());
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// The judge's format as people type it: any letter case, commas, comments, titles, any size.
    #[default]
    Lenient,
    /// Only what the statement allows, sizes included. Extra spaces and blank lines pass.
    Strict,
    /// A name is whatever stands between spaces, as typed, and no word is a filler.
    Literal,
}

/// A cursor over the lines that carry something.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    decoder: Decoder<R>,
    pub(crate) syntax: Syntax,
    /// Decoded input, of which everything before `unread` has been passed.
    buffer: String,
    unread: usize,
    after_cr: bool,
    number: u64,
    /// The current line as typed, in `buffer`.
    typed: Range<usize>,
    /// Whether that line is all printable ASCII. If not, `cleaned` stands in for it.
    plain: bool,
    cleaned: String,
    titles: Titles,
    /// Whether the next move stays on this line.
    is_held: bool,
    /// The latest comment with an arrow in it, which may have been meant as a reading.
    commented_reading: Option<u64>,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            decoder: Decoder::new(reader),
            syntax: Syntax::default(),
            buffer: String::new(),
            unread: 0,
            after_cr: false,
            number: 0,
            typed: 0..0,
            plain: true,
            cleaned: String::new(),
            titles: Titles::default(),
            is_held: false,
            commented_reading: None,
        }
    }

    /// Moves to the next line that is neither blank nor a comment. False at the end of the input.
    pub(crate) fn advance(&mut self) -> Result<bool, ParseError> {
        if mem::take(&mut self.is_held) {
            return Ok(true);
        }
        while self.cut_line()? {
            let mut fault = None;
            if !self.plain {
                let typed = &self.buffer[self.typed.clone()];
                fault = chars::clean(typed, self.syntax, &mut self.cleaned);
            }
            match self.text().bytes().find(|&b| !self.separates(b.into())) {
                None => {}
                Some(b'#') if self.syntax == Syntax::Strict => {
                    return Err(self.error(Fault::Comment));
                }
                Some(b'#') if self.has_arrow() => self.commented_reading = Some(self.number),
                Some(b'#') => {}
                Some(_) => return fault.map_or(Ok(true), |fault| Err(self.error(fault))),
            }
        }
        Ok(false)
    }

    /// Makes the next line current, whatever it holds. Reads no further than its end, so that a
    /// case can be answered while the next is still being typed.
    fn cut_line(&mut self) -> Result<bool, ParseError> {
        self.number += 1;
        self.plain = true;
        let mut length = 0;
        loop {
            let rest = &self.buffer.as_bytes()[self.unread..];
            length = scan::skip_printable(rest, length);
            self.typed = self.unread..self.unread + length;
            if length > MAX_LINE_MIB << 20 {
                return Err(self.error(Fault::LineTooLong));
            }
            match rest.get(length) {
                Some(b'\n') if length == 0 && self.after_cr => {
                    self.unread += 1;
                    self.after_cr = false;
                }
                // The judge's programs do not take a lone CR for a line end.
                Some(&end @ (b'\n' | b'\r')) if end == b'\n' || self.syntax != Syntax::Strict => {
                    self.unread += length + 1;
                    self.after_cr = end == b'\r';
                    return Ok(true);
                }
                Some(_) => {
                    self.plain = false;
                    length += 1;
                }
                None => {
                    self.buffer.drain(..self.unread);
                    self.unread = 0;
                    self.typed = 0..length;
                    let more = self.decoder.append_to(&mut self.buffer);
                    if !more.map_err(|fault| self.error(fault))? {
                        self.unread = length;
                        return Ok(length > 0);
                    }
                }
            }
        }
    }
}

impl<R> Lines<R> {
    /// The current line, in which every kind of space has become `' '`.
    pub(crate) fn text(&self) -> &str {
        if self.plain {
            &self.buffer[self.typed.clone()]
        } else {
            &self.cleaned
        }
    }

    /// Text that starts with the current line and may go on past its end, and the line's length.
    pub(crate) fn text_and_beyond(&self) -> (&str, usize) {
        if self.plain {
            (&self.buffer[self.typed.start..], self.typed.len())
        } else {
            (&self.cleaned, self.cleaned.len())
        }
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Makes the next move stay on this line.
    pub(crate) fn hold(&mut self) {
        self.is_held = true;
    }

    /// A comment below `line` that looks like a reading.
    pub(crate) fn commented_reading(&self, line: u64) -> Option<u64> {
        self.commented_reading.filter(|&comment| comment > line)
    }

    pub(crate) fn separates(&self, c: char) -> bool {
        c == ' ' || (c == ',' && self.syntax == Syntax::Lenient)
    }

    /// The current line without the separators at its ends.
    pub(crate) fn trimmed(&self) -> &str {
        self.text().trim_matches(|c| self.separates(c))
    }

    pub(crate) fn has_arrow(&self) -> bool {
        ARROWS.iter().any(|arrow| self.text().contains(arrow))
    }

    /// Whether the line is meant as a count, even a bad one such as `-3` or `2.5`.
    pub(crate) fn is_number(&self) -> bool {
        let text = self.trimmed();
        text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
    }

    /// An error on the current line.
    #[cold]
    pub(crate) fn error(&self, fault: Fault) -> ParseError {
        let typed = self.buffer.get(self.typed.clone());
        // An overlong line is cut anywhere, even inside a character.
        let typed = typed.unwrap_or(&self.buffer[self.typed.start..]);
        self.decoder.error(self.number, typed, fault)
    }
}

/// As much of the start of `text` as fits in so many `bytes`.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// Reads `token` as a count of at most `most`.
pub(crate) fn count(token: &str, most: u64) -> Result<u64, Fault> {
    if token.is_empty() || !token.bytes().all(|b| b.is_ascii_digit()) {
        return Err(Fault::NotACount);
    }
    let count = token.parse().ok().filter(|&count| count <= most);
    count.ok_or(Fault::CountTooLarge { most })
}
