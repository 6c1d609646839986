//! The lines above the first count, such as `Sample Input`.

use std::io::Read;

use super::{Fault, Lines, ParseError, Syntax};
use crate::remedy::Remedy;

pub(crate) const MAX_TITLES: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Titles {
    lines: Vec<u64>,
    /// The number that the last one starts with.
    count: Option<String>,
}

impl<R: Read> Lines<R> {
    /// Like [`advance`](Self::advance) at the top of the input, where it also passes titles: lines
    /// that are no number, hold no arrow and are not `data`.
    pub(crate) fn advance_past_titles(
        &mut self,
        data: impl Fn(&Self) -> bool,
    ) -> Result<bool, ParseError> {
        let (mut first, mut rows) = (None, 0);
        let error = loop {
            if !self.advance()? {
                break first;
            }
            if self.syntax == Syntax::Strict || self.is_number() || self.has_arrow() || data(self) {
                return Ok(true);
            }
            rows += usize::from(self.buffer[self.typed.clone()].contains([',', ';', '\t']));
            if self.titles.lines.len() == MAX_TITLES {
                break Some(self.error(Fault::TooManyTitles));
            }
            first.get_or_insert_with(|| self.error(Fault::NoCount));
            self.titles.lines.push(self.number);
            self.titles.count = self.worded_count().map(String::from);
        };
        match error {
            Some(_) if rows >= 2 && rows + 1 >= self.titles.lines.len() => {
                let line = self.titles.lines[0];
                self.titles.lines.clear();
                Err(ParseError::new(line, "", Fault::Table).with(&[Remedy::Tables]))
            }
            error => error.map_or(Ok(false), Err),
        }
    }
}

impl<R> Lines<R> {
    pub(crate) fn titles(&self) -> &[u64] {
        &self.titles.lines
    }

    /// The digits of a line such as `2 readings`. It is a count if the data comes straight after it.
    pub(crate) fn worded_count(&self) -> Option<&str> {
        let (digits, _) = self.trimmed().split_once(' ')?;
        let is_count = digits.bytes().all(|byte| byte.is_ascii_digit());
        (is_count && self.syntax != Syntax::Strict && !self.has_arrow()).then_some(digits)
    }

    /// Takes back the last title if it is a worded count, and gives its digits and its line.
    pub(crate) fn count_in_title(&mut self) -> Option<(String, u64)> {
        Some((self.titles.count.take()?, self.titles.lines.pop()?))
    }
}
