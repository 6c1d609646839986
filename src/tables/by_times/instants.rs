//! The instant of each key of a log.

use jiff::civil::DateTime;

use crate::model::{IdVec, ReadingId};
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::clock::{Micros, SECOND};
use crate::tables::error::{TableError, TableFault};
use crate::tables::side::Keys;
use crate::tables::times::{Order, moment};
use crate::text::short;

/// As seconds from 1970, this is in the year 5138. A larger number counts smaller units.
const MAX_SECONDS: f64 = 1e11;

/// The instant of each key. A key of two columns is a date and a time.
pub(super) fn instants(keys: Keys<'_>) -> Result<IdVec<ReadingId, Micros>, TableError> {
    let number = |key: &str| {
        key.parse()
            .ok()
            .filter(|number: &f64| number.abs() < MAX_SECONDS * 1e9)
    };
    let mut sizes = Vec::from_iter(keys.iter().filter_map(number).map(f64::abs));
    let usual = match sizes.len() {
        0 => 0.0,
        count => *sizes.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    };
    let per_second = [1.0, 1e3, 1e6]
        .into_iter()
        .find(|unit| usual / unit < MAX_SECONDS)
        .unwrap_or(1e9);
    let instant = |key: &str, order: Order| {
        let packed = || {
            DateTime::strptime("%Y%m%d%H%M%S", key)
                .ok()
                .filter(|_| key.starts_with("20"))
        };
        let moment = match number(key) {
            // These digits are 2024-01-31 09:30:00, and not milliseconds to the year 2611.
            Some(_) if key.len() == "20240131093000".len() && packed().is_some() => packed(),
            Some(number) => {
                let seconds = number / per_second;
                return (seconds.abs() < MAX_SECONDS)
                    .then(|| (seconds * SECOND as f64).round() as Micros);
            }
            None if key.contains(BETWEEN_PARTS) => moment(&key.replace(BETWEEN_PARTS, " "), order),
            None => moment(key, order),
        };
        Some(
            moment?
                .duration_since(DateTime::constant(1970, 1, 1, 0, 0, 0, 0))
                .as_micros() as Micros,
        )
    };
    let orders = Order::fitting(keys.iter().flat_map(|key| key.split(BETWEEN_PARTS)));
    let read = |(id, key): (ReadingId, &str)| match (instant(key, orders[0]), orders) {
        (Some(by_day), &[_, other]) if instant(key, other) != Some(by_day) => {
            Err(keys.error(id, TableFault::DayOrMonth))
        }
        (found, _) => found.ok_or_else(|| keys.error(id, TableFault::NoTime(short(key, 40)))),
    };
    keys.lines.ids().zip(keys.iter()).map(read).collect()
}
