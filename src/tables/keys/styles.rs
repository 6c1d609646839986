//! Tells cheaply whether the keys of one table are written in more than one style.
//!
//! Keys in one style have equal values only if they have equal text. Most tables have one style,
//! and this test spares them the work of parsing every key.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::normal_form::unformatted;
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::time::spellings::is_date;

/// Tells whether some column of the `keys` holds dates in several layouts, or numbers of which only
/// some have separators, decimals or an exponent.
pub(super) fn has_several_styles<'a>(keys: impl Iterator<Item = &'a str> + Clone) -> bool {
    let first = keys.clone().next().unwrap_or_default();
    let has_parts = first.contains(BETWEEN_PARTS);
    let removed = |part: &str| part.len().abs_diff(unformatted(part).len());
    let formatting = |part: &str| (removed(part), part.contains("e+"));
    let mut columns = first.split(BETWEEN_PARTS).enumerate();
    columns.any(|(index, first)| {
        let part = |key: &'a str| key.split(BETWEEN_PARTS).nth(index).unwrap_or_default();
        let own = |key| if has_parts { part(key) } else { key };
        let mut column = keys.clone().map(own);
        if is_date(first) {
            return has_several_layouts(column);
        }
        let of_first = formatting(first);
        column.any(|part| formatting(part) != of_first)
    })
}

/// Tells whether two `dates` differ in their separators, in the length of the year, or in whether a
/// field is padded with a zero.
fn has_several_layouts<'a>(mut dates: impl Iterator<Item = &'a str>) -> bool {
    // A date is cut into runs of digits and runs of other bytes. Bit n of these masks is set if the
    // nth run of some date is a single digit, or two digits with a leading zero.
    let mut unpadded = 0_u32;
    let mut padded = 0_u32;
    let mut first_layout = None;
    dates.any(|date| {
        let runs = date
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let mut layout = FixedState::default().build_hasher();
        for (index, run) in (0..u32::BITS).zip(runs) {
            match run {
                [b'0'..=b'9'] => unpadded |= 1 << index,
                [b'0', _] => padded |= 1 << index,
                [b'1'..=b'9', _] => {}
                [b'0'..=b'9' | b'A'..=b'Z', ..] => (index, run.len()).hash(&mut layout),
                _ => (run[0], run.len()).hash(&mut layout),
            }
        }
        unpadded & padded != 0 || *first_layout.get_or_insert(layout.finish()) != layout.finish()
    })
}
