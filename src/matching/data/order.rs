//! Puts the keys in their natural order, which does not depend on the order of the rows.

use std::hash::{Hash, Hasher};

use super::origin::Origin;
use crate::model::{Id, Names, ReadingId, Readings};

/// Returns the readings of `case` in the natural order of their keys. The list is empty if they
/// have no keys.
pub(super) fn of(case: &Readings) -> Vec<ReadingId> {
    match Origin::of(case) {
        Some(origin) => origin.chronology.order(&case.keys),
        None => natural_order(&case.keys),
    }
}

/// Sorts the `keys` by value if all of them are numbers. Otherwise it sorts them as text, in which
/// a run of digits counts as a number, so that `week 9` comes before `week 10`.
pub(crate) fn natural_order(keys: &Names<ReadingId>) -> Vec<ReadingId> {
    let mut order = Vec::from_iter(ReadingId::all(keys.len()));
    let values = order.iter().map(|&key| keys[key].parse().ok());
    match values.collect::<Option<Vec<f64>>>() {
        Some(values) => order.sort_unstable_by(|&a, &b| {
            let by_value = values[a.index()].total_cmp(&values[b.index()]);
            by_value.then_with(|| keys[a].cmp(&keys[b]))
        }),
        None => order.sort_by_cached_key(|&key| with_lengths(&keys[key])),
    }
    order
}

/// Returns `key` with the length of each run of digits in front of that run.
fn with_lengths(key: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(2 * key.len());
    let runs = (key.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    for run in runs {
        if run[0].is_ascii_digit() {
            bytes.push(run.len() as u8);
        }
        bytes.extend(run);
    }
    bytes
}

/// Spells a key of any type as the integers and the text that it passes to a hasher. Integers,
/// strings and tuples of them are then ordered as they would be in a file, without a bound of `Ord`.
pub(crate) fn spelled(key: &impl Hash) -> String {
    let mut fields = Fields::default();
    key.hash(&mut fields);
    fields.0.join(" ")
}

#[derive(Default)]
struct Fields(Vec<String>);

macro_rules! write_integers {
    ($($method:ident($type:ty))*) => {$(
        fn $method(&mut self, number: $type) {
            self.0.push(number.to_string());
        }
    )*};
}

impl Hasher for Fields {
    write_integers! {
        write_u16(u16) write_u32(u32) write_u64(u64) write_u128(u128) write_usize(usize)
        write_i8(i8) write_i16(i16) write_i32(i32) write_i64(i64) write_i128(i128) write_isize(isize)
    }

    fn write_u8(&mut self, number: u8) {
        // A string ends with the byte 255, which is not part of its text.
        self.0.extend((number < 255).then(|| number.to_string()));
    }

    fn write(&mut self, text: &[u8]) {
        self.0.push(String::from_utf8_lossy(text).into());
    }

    fn finish(&self) -> u64 {
        unreachable!("`Hash` only writes to a hasher")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_sorted_by_value_also_within_text() {
        let numbers = ["-2", "-1.5", "0.25", "3"];
        for sorted in [numbers, ["d9 x", "d10 a", "d10 b", "e1"]] {
            let keys = Names::from_iter(sorted.iter().rev());
            assert!(keys.of(&natural_order(&keys)).eq(sorted));
        }
    }

    #[test]
    fn a_key_of_any_type_is_spelled_as_in_a_file() {
        assert_eq!(spelled(&-7), "-7");
        assert_eq!(spelled(&("week", 12_u8)), "week 12");
    }
}
