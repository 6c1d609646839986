//! Normal forms, by which two spellings of a key or a name are recognised.
//!
//! There are two. Keys with the same [`exact_form`], such as `1,000` and `1000`, are certainly one key.
//! Keys with the same [`loose_form`], such as `A01` and `a1`, are taken for one key unless a table
//! uses both.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use jiff::civil::Time;
use unicode_normalization::UnicodeNormalization;

use crate::model::{Id, Names};
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::time::spellings::{self, DateOrder, Moment};
use crate::text::short;

/// Returns `key` with its dates in ISO 8601, and its numbers [`unformatted`].
pub(crate) fn exact_form(key: &str, order: DateOrder) -> String {
    map_parts(key, |part| match certain_moment(part, order) {
        Some(moment) => moment.to_string(),
        None => unformatted(part).into(),
    })
}

/// Returns `key` with each date as `20240131`, each time in UTC, and anything else [`folded`].
pub(crate) fn loose_form(key: &str, order: DateOrder) -> String {
    map_parts(key, |part| match certain_moment(part, order) {
        Some(moment) if moment.utc.time() == Time::midnight() => {
            moment.utc.strftime("%Y%m%d").to_string()
        }
        Some(moment) => moment.utc.to_string(),
        None => folded(part).into(),
    })
}

/// Reads `part` as a time, unless it could be a range: `08:00-12:00` need not have an offset from UTC.
fn certain_moment(part: &str, order: DateOrder) -> Option<Moment> {
    let colons = part
        .rsplit_once('-')
        .map(|(from, to)| [from, to].map(|it| it.matches(':').count()));
    spellings::moment(part, order).filter(|_| colons.is_none_or(|[from, to]| from != to || to == 0))
}

/// Applies `form` to each column of a `key`.
fn map_parts(key: &str, form: impl Fn(&str) -> String) -> String {
    Vec::from_iter(key.split(BETWEEN_PARTS).map(form)).join(BETWEEN_PARTS)
}

/// Removes the thousands separators, the zero decimals or R's exponent from a whole number. Other text is
/// unchanged, and so is `1.000`, which means a thousand in much of the world.
pub(crate) fn unformatted(text: &str) -> Cow<'_, str> {
    const SEPARATORS: [char; 3] = [',', ' ', '\''];
    // Separators and the decimal point sort before digits and letters, so most keys leave here at
    // once.
    if text.bytes().all(|byte| byte > b'.') {
        return text.into();
    }
    if let (true, Ok(number @ -1e15..1e15)) = (text.contains("e+"), text.parse::<f64>()) {
        return number.to_string().into();
    }
    let is_numeral = |c: char| c.is_ascii_digit() || SEPARATORS.contains(&c);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, decimals) =
        unsigned.split_at(unsigned.find(|c| !is_numeral(c)).unwrap_or(unsigned.len()));
    let is_zero = || decimals.trim_end_matches('0') == "." && decimals != ".000";
    if whole.is_empty() || !(decimals.is_empty() || is_zero()) {
        return text.into();
    }
    let number = &text[..text.len() - decimals.len()];
    match whole.split_once(SEPARATORS) {
        None => number.into(),
        Some((first, rest))
            if (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.split(SEPARATORS).all(|group| group.len() == 3) =>
        {
            number.replace(SEPARATORS, "").into()
        }
        Some(_) => text.into(),
    }
}

/// Returns `text` [`unformatted`] and in lowercase, without the leading zeros of a whole number at
/// its end.
fn folded(text: &str) -> Cow<'_, str> {
    let mut text = unformatted(text);
    // Every key and name of a table passes through here, so those that do not change are not
    // copied.
    if (text.bytes()).any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
        text = text.to_lowercase().into();
    }
    let start = text.bytes().position(|byte| byte.is_ascii_digit());
    let (label, number) = text.split_at(start.unwrap_or(0));
    // Zeros after a decimal point are significant.
    let is_whole = number.bytes().all(|byte| byte.is_ascii_digit());
    if number.starts_with('0') && is_whole && !label.ends_with(['.', ',']) {
        let digits = number.trim_start_matches('0').len().max(1);
        return [label, &number[number.len() - digits..]].concat().into();
    }
    text
}

/// Warns of the first two of `names` that differ only in letter case, in the width of their letters,
/// by a final full stop or in how a number is written. The `noun` says whether they are keys or names.
pub(crate) fn look_alike_warning<I: Id>(names: &Names<I>, noun: &str) -> Option<String> {
    let hasher = RandomState::default();
    // Comparing only 64-bit hashes saves memory, and a collision could at worst give a needless warning.
    let hash = |id: I| match names[id].trim_end_matches('.') {
        name if name.is_ascii() => hasher.hash_one(folded(name)),
        name => hasher.hash_one(folded(String::from_iter(name.nfkc()).trim_end_matches('.'))),
    };
    // Most tables have no such names, and sorting shows that sooner than a large hash table would.
    let mut hashes = Vec::from_iter(I::all(names.len()).map(hash));
    hashes.sort_unstable();
    if hashes.windows(2).all(|two| two[0] != two[1]) {
        return None;
    }
    let mut first_with = HashMap::default();
    I::all(names.len()).find_map(|id| {
        let first = first_with.insert(hash(id), id)?;
        let [a, b] = [first, id].map(|id| short(&names[id], 40));
        Some(format!(
            "kept {noun}s such as `{a}` and `{b}` apart, though they may be one {noun}"
        ))
    })
}
