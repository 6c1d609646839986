//! Literal names that are taken as they are, though they were probably not meant so.

use std::mem;

use foldhash::{HashMap, HashMapExt};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::model::{Appearances, Id, Names, Readings};
use crate::remedy::Remedy;
use crate::text::{Fault, ParseError, short};

#[derive(Debug, thiserror::Error)]
enum Doubt {
    #[error(
        "the punctuation in `{0}` is taken as part of a name, since only spaces part literal names"
    )]
    Punctuation(String),
    #[error(
        "`{0}` differs from a name on line {1} only in how an accent is composed, so they count as \
         two; convert the file to Unicode NFC"
    )]
    Accent(String, u64),
}

#[derive(Debug, Default)]
pub(super) struct Doubts {
    warnings: Vec<ParseError>,
    told_punctuation: bool,
    told_accent: bool,
}

impl Doubts {
    pub(super) fn check(&mut self, case: &Readings) {
        self.check_side(&case.cards, &case.incidence.cards, &case.lines);
        self.check_side(&case.words, &case.incidence.words, &case.lines);
    }

    pub(super) fn take(&mut self) -> Vec<ParseError> {
        mem::take(&mut self.warnings)
    }

    fn check_side<I: Id>(&mut self, names: &Names<I>, side: &Appearances<I>, lines: &[u64]) {
        let line = |name: I| {
            let reading = side.of.iter().position(|names| names.contains(&name));
            lines[reading.unwrap_or_default()]
        };
        let warning = |name: I, doubt: Doubt| ParseError::new(line(name), "", Fault::rule(doubt));
        if !self.told_punctuation
            && let Some(name) = side.ids().find(|&name| looks_punctuated(&names[name]))
        {
            self.told_punctuation = true;
            let doubt = Doubt::Punctuation(short(&names[name], 40));
            self.warnings
                .push(warning(name, doubt).with(&[Remedy::Tables]));
        }
        if !self.told_accent
            && let Some((first, second)) = composed_alike(names)
        {
            self.told_accent = true;
            let doubt = Doubt::Accent(short(&names[second], 40), line(first));
            self.warnings.push(warning(second, doubt));
        }
    }
}

/// Whether `name` looks cut from a list, a quotation or a comment. `f(a,b)`, `1,000` and `O'Brien`
/// do not.
fn looks_punctuated(name: &str) -> bool {
    let is_number = || {
        name.bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b',')
    };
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

/// Two names that are one text once their accents are composed, the earlier one first.
fn composed_alike<I: Id>(names: &Names<I>) -> Option<(I, I)> {
    let all = || I::all(names.len()).map(|id| (id, &names[id]));
    let mut composed: HashMap<String, I> = HashMap::new();
    for (id, name) in all().filter(|(_, name)| !name.is_ascii() && !is_nfc(name)) {
        if let Some(first) = composed.insert(name.nfc().collect(), id) {
            return Some((first, id));
        }
    }
    let (a, &b) = all().find_map(|(id, name)| Some((id, composed.get(name)?)))?;
    Some((a.min(b), a.max(b)))
}
