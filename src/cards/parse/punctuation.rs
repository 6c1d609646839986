//! Detects literal names that seem to have been cut from a list, a quotation or a comment.
//!
//! Only spaces separate literal names, so `Ada, Bo` holds the name `Ada,`. If removing such
//! punctuation would merely rename a name, the verdict is the same either way, and a warning is
//! enough. If it would merge, split or remove names, the case is ambiguous and is refused.

use std::mem;

use foldhash::HashMap;

use crate::model::{Appearances, Id, Names, Readings};
use crate::remedy::Remedy;
use crate::text::{ParseError, short};

/// The punctuation marks that surround the items of a list.
const MARKS: [char; 14] = [
    ',', ';', '"', '\'', '“', '”', '‘', '’', '(', ')', '[', ']', '{', '}',
];

#[derive(Debug, thiserror::Error)]
enum PunctuationFault {
    #[error(
        "the punctuation in `{0}` is taken as part of a name, \
         since only spaces separate literal names"
    )]
    Kept(String),
    #[error(
        "both `{0}` and `{1}` occur, and would be two names, \
         since only spaces separate literal names; remove the punctuation"
    )]
    TwoSpellings(String, String),
    #[error(
        "`{0}` would be a name of its own, since spaces separate literal names even in \
         a quotation or a comment; remove the punctuation, and put comments on lines of their own"
    )]
    Fragment(String),
}

/// Checks each case, and warns once for the whole input.
#[derive(Debug, Default)]
pub(super) struct PunctuationCheck {
    pub(super) warning: Option<ParseError>,
    has_warned: bool,
}

impl PunctuationCheck {
    pub(super) fn check(&mut self, case: &Readings) -> Result<(), ParseError> {
        self.check_side(&case.cards, &case.incidence.cards, &case.lines)?;
        self.check_side(&case.words, &case.incidence.words, &case.lines)
    }

    fn check_side<I: Id>(
        &mut self,
        names: &Names<I>,
        side: &Appearances<I>,
        lines: &[u64],
    ) -> Result<(), ParseError> {
        let shown = |name: I| short(&names[name], 40);
        let error = |name: I, fault: PunctuationFault| {
            let reading = side.of.iter().position(|names| names.contains(&name));
            ParseError::new(lines[reading.unwrap_or_default()], "", fault).with(&[Remedy::Tables])
        };
        // A final full stop is common in names, so it matters only if the case also has the name
        // without it.
        let is_suspect = |&name: &I| looks_punctuated(&names[name]) || names[name].ends_with('.');
        let suspects = Vec::from_iter(side.ids().filter(is_suspect));
        if suspects.is_empty() {
            return Ok(());
        }
        if let Some(&name) = suspects.iter().find(|&&name| is_fragment(&names[name])) {
            return Err(error(name, PunctuationFault::Fragment(shown(name))));
        }
        let parts = |name: I| names[name].split(',').map(without_marks);
        let items = |&name: &I| parts(name).map(move |item| (item, name));
        let mut suspect_of_item: HashMap<&str, I> = suspects.iter().flat_map(items).collect();
        suspect_of_item.remove("");
        for other in side.ids() {
            if let Some(&name) = suspect_of_item.get(without_marks(&names[other]))
                && name != other
            {
                let fault = PunctuationFault::TwoSpellings(shown(name), shown(other));
                return Err(error(name, fault));
            }
        }
        if let Some(&name) = suspects.iter().find(|&&it| looks_punctuated(&names[it]))
            && !mem::replace(&mut self.has_warned, true)
        {
            self.warning = Some(error(name, PunctuationFault::Kept(shown(name))));
        }
        Ok(())
    }
}

/// Returns `name` without the punctuation around it.
fn without_marks(name: &str) -> &str {
    name.trim_end_matches('.').trim_matches(MARKS)
}

/// Returns whether `name` is a *fragment*: it is nothing but punctuation, or it opens a quotation
/// that continues after a space.
pub(super) fn is_fragment(name: &str) -> bool {
    let quoted = name.trim_start_matches(['(', '[', '{']);
    let quoted = quoted.strip_prefix(['"', '“']);
    name == "#"
        || name.trim_matches(MARKS).is_empty()
        || quoted.is_some_and(|rest| !rest.contains(['"', '”']))
}

/// Returns whether `name` looks as if it was cut from a list, a quotation or a comment. Names such
/// as `f(a,b)`, `1,000` and `O'Brien` do not.
fn looks_punctuated(name: &str) -> bool {
    let is_number = || name.bytes().all(|it| it.is_ascii_digit() || it == b',');
    let is_half_open = |(open, close): (char, char)| {
        (name.starts_with(open) && !name.contains(close))
            || (name.ends_with(close) && !name.contains(open))
    };
    name == "#"
        || name.ends_with([',', ';', '"', '”'])
        || name.starts_with([',', '"', '“', '\'', '‘'])
        || [('(', ')'), ('[', ']'), ('{', '}')]
            .into_iter()
            .any(is_half_open)
        || (name.contains(',') && !name.contains(['(', '[', '{', '<']) && !is_number())
}
