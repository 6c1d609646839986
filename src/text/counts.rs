//! Reads the count that starts a case or a rally, and skips the titles above it.
//!
//! A *title* is a line such as `Sample Input`, which people copy along with the input. A *worded
//! count* is a count with words after it, such as `2 readings`. It looks like a title, and is taken
//! as the count only if a reading or a swing comes directly after it.

use std::io::Read;

use super::content::ContentLines;
use super::syntax::Syntax;
use super::{Cause, ParseError};
use crate::remedy::Remedy;

/// The most title lines that may come before the first count.
pub(crate) const MAX_TITLES: usize = 10;

#[derive(Debug, thiserror::Error)]
enum CountFault {
    #[error("there is no count in this text; start with the number of readings or swings")]
    Missing,
    #[error("this looks like a table, and has no count")]
    Table,
    #[error("still no count after {MAX_TITLES} title lines; start each title with `#`")]
    TooManyTitles,
    #[error("expected a count; write the number of readings or swings here, in digits")]
    NotDigits,
    #[error("the count is too large; write at most {most}")]
    TooLarge { most: u64 },
}

/// Parses `token` as a count between 0 and `most`.
pub(crate) fn count(token: &str, most: u64) -> Result<u64, Cause> {
    if token.is_empty() || !token.bytes().all(|b| b.is_ascii_digit()) {
        return Err(CountFault::NotDigits.into());
    }
    let count = token.parse().ok().filter(|&count| count <= most);
    count.ok_or_else(|| CountFault::TooLarge { most }.into())
}

impl<R: Read> ContentLines<R> {
    /// Moves to the first line of the input that is not a title, and returns false if the input is
    /// empty. A line is a title unless it is a number, has an arrow, or satisfies `is_data`.
    pub(crate) fn advance_past_titles(
        &mut self,
        is_data: impl Fn(&Self) -> bool,
    ) -> Result<bool, ParseError> {
        // If no count ever comes, the error points at the first title.
        let mut missing_count = None;
        let mut delimited_lines = 0;
        let error = loop {
            if !self.advance()? {
                break missing_count;
            }
            let is_content = self.is_number() || self.has_arrow() || is_data(self);
            if self.syntax == Syntax::Strict || is_content {
                return Ok(true);
            }
            delimited_lines += usize::from(self.lines.text().contains([',', ';', '\t']));
            if self.titles.len() == MAX_TITLES {
                break Some(self.error(CountFault::TooManyTitles));
            }
            missing_count.get_or_insert_with(|| self.error(CountFault::Missing));
            self.titles.push(self.number());
            self.title_count = self.worded_count().map(String::from);
        };
        match error {
            // If all titles but one have a comma, a semicolon or a tab, the input is a table.
            Some(_) if delimited_lines >= 2 && delimited_lines + 1 >= self.titles.len() => {
                let line = self.titles[0];
                self.titles.clear();
                Err(ParseError::new(line, "", CountFault::Table).with(&[Remedy::Tables]))
            }
            error => error.map_or(Ok(false), Err),
        }
    }
}

impl<R> ContentLines<R> {
    /// Returns the digits of the current line if it has the form of a worded count.
    pub(crate) fn worded_count(&self) -> Option<&str> {
        let (digits, _) = self.trimmed().split_once(' ')?;
        let is_count = digits.bytes().all(|byte| byte.is_ascii_digit());
        (is_count && self.syntax != Syntax::Strict && !self.has_arrow()).then_some(digits)
    }

    /// If the last title has the form of a worded count, removes it from the titles and returns its
    /// digits and its line number.
    pub(crate) fn take_count_from_title(&mut self) -> Option<(String, u64)> {
        Some((self.title_count.take()?, self.titles.pop()?))
    }
}
