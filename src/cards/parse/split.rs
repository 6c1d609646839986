//! One side of a reading to its names.

use crate::cards::names::Name;

/// The names between the spaces of a text.
pub(super) struct Split<'a> {
    names: std::str::SplitAsciiWhitespace<'a>,
}

impl<'a> Split<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            names: text.split_ascii_whitespace(),
        }
    }
}

impl<'a> Iterator for Split<'a> {
    type Item = Name<'a>;

    fn next(&mut self) -> Option<Name<'a>> {
        self.names.next().map(Name::new)
    }
}
