//! Skips the blank lines and comments of a puzzle's input, and normalises the other lines. The
//! parsers of both puzzles read through this layer.

use std::io::Read;
use std::mem;

use super::syntax::{self, ARROWS, StrictFault, Syntax, TYPED_ARROWS};
use super::{Cause, Lines, ParseError};

/// A cursor over the lines that are neither blank nor comments.
#[derive(Debug)]
pub(crate) struct ContentLines<R> {
    pub(crate) lines: Lines<R>,
    pub(crate) syntax: Syntax,
    /// The current line after [`syntax::clean`]. It is used only if the line is not all printable
    /// ASCII.
    cleaned: String,
    /// The numbers of the lines that were skipped as titles.
    pub(crate) titles: Vec<u64>,
    /// The digits of the last title, if that title has the form `2 readings`.
    pub(crate) title_count: Option<String>,
    /// Set by [`hold`](Self::hold).
    is_held: bool,
    /// The line number of the latest comment that has an arrow, and so may have been meant as a
    /// reading.
    commented_reading: Option<u64>,
}

impl<R: Read> ContentLines<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            syntax: Syntax::default(),
            cleaned: String::new(),
            titles: Vec::new(),
            title_count: None,
            is_held: false,
            commented_reading: None,
        }
    }

    /// Moves to the next line that is neither blank nor a comment, and returns false at the end of
    /// the input.
    pub(crate) fn advance(&mut self) -> Result<bool, ParseError> {
        self.advance_while(|_| true)
    }

    /// Does the same, but returns false where it would have to wait for more input. The start of a
    /// line is enough if it has an arrow, since the last line of a file needs no line end.
    pub(crate) fn advance_without_waiting(&mut self) -> Result<bool, ParseError> {
        self.advance_while(|lines| {
            lines.is_flowing || lines.unread().contains(['\n', '\r']) || has_arrow(lines.unread())
        })
    }

    fn advance_while(&mut self, may_read: impl Fn(&Lines<R>) -> bool) -> Result<bool, ParseError> {
        if mem::take(&mut self.is_held) {
            return Ok(true);
        }
        while may_read(&self.lines) && self.lines.advance()? {
            // A bad character is only an error outside a comment, so the fault is reported later.
            let mut fault = None;
            if !self.lines.is_plain() {
                fault = syntax::clean(self.lines.text(), self.syntax, &mut self.cleaned);
            }
            match self.text().bytes().find(|&b| !self.is_separator(b.into())) {
                None => {}
                Some(b'#') if self.syntax == Syntax::Strict => {
                    return Err(self.error(StrictFault::Comment));
                }
                Some(b'#') if self.has_arrow() => self.commented_reading = Some(self.number()),
                Some(b'#') => {}
                Some(_) => return fault.map_or(Ok(true), |fault| Err(self.error(fault))),
            }
        }
        Ok(false)
    }
}

impl<R> ContentLines<R> {
    pub(crate) fn set_syntax(&mut self, syntax: Syntax) {
        self.syntax = syntax;
        self.lines.set_raw(syntax == Syntax::Strict);
    }

    /// Returns the current line, in which every kind of space has become `' '`.
    pub(crate) fn text(&self) -> &str {
        let (text, length) = self.text_and_beyond();
        &text[..length]
    }

    /// Does what [`Lines::text_and_beyond`] does, for the normalised line.
    pub(crate) fn text_and_beyond(&self) -> (&str, usize) {
        if self.lines.is_plain() {
            return self.lines.text_and_beyond();
        }
        (&self.cleaned, self.cleaned.len())
    }

    pub(crate) fn number(&self) -> u64 {
        self.lines.number()
    }

    /// Makes the next call of [`advance`](Self::advance) stay on the current line.
    pub(crate) fn hold(&mut self) {
        self.is_held = true;
    }

    /// Returns the line number of a comment after `line` that looks like a reading, if there is
    /// one.
    pub(crate) fn commented_reading(&self, line: u64) -> Option<u64> {
        self.commented_reading.filter(|&comment| comment > line)
    }

    pub(crate) fn is_separator(&self, c: char) -> bool {
        c == ' ' || (c == ',' && self.syntax == Syntax::Lenient)
    }

    /// Returns the current line without leading and trailing separators.
    pub(crate) fn trimmed(&self) -> &str {
        self.text().trim_matches(|c| self.is_separator(c))
    }

    /// Returns whether the line has an arrow, and so is meant as a reading. The arrow of a title
    /// such as `==> cases.txt <==`, which `head` prints, does not count.
    pub(crate) fn has_arrow(&self) -> bool {
        has_arrow(self.text())
    }

    /// Returns whether the line is meant as a count, even an invalid one such as `-3` or `2.5`.
    pub(crate) fn is_number(&self) -> bool {
        let text = self.trimmed();
        text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
    }

    /// Creates an error that points at the current line and quotes it.
    pub(crate) fn error(&self, cause: impl Into<Cause>) -> ParseError {
        self.lines.error(cause)
    }
}

fn has_arrow(line: &str) -> bool {
    let text = line.trim_start_matches('=');
    (ARROWS.iter().chain(&TYPED_ARROWS)).any(|arrow| text.contains(arrow))
}
