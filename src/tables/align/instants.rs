//! Converts the keys of a log to instants, and finds the period that they cover.
//!
//! A key is a written time or a Unix time. The median of the Unix times tells whether they count
//! seconds, milliseconds, microseconds or nanoseconds. The period is a trimmed range, which leaves
//! out stray times such as 1970.

use jiff::civil::DateTime;

use crate::deadline::Deadline;
use crate::model::{Id, IdVec, ReadingId};
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::error::{TableError, TableFault};
use crate::tables::keys::distinct::Keys;
use crate::tables::time::clock::{HOUR, Micros, Period, SECOND, micros_of};
use crate::tables::time::spellings::{DateOrder, Moment, has_bare_zone, moment};
use crate::text::short;

/// The largest Unix time that is read as seconds, which is in the year 5138. A larger number counts
/// smaller units.
const MAX_SECONDS: f64 = 1e11;

/// Splits `key` into its time and its place. The place is its last `by` parts, which come from the
/// `by` columns.
pub(super) fn time_and_place(key: &str, by: usize) -> (&str, &str) {
    let cut = key.rmatch_indices(BETWEEN_PARTS).take(by).last();
    cut.map_or((key, ""), |(at, it)| (&key[..at], &key[at + it.len()..]))
}

/// Converts the time in each of the `keys`. A time of two columns is a date and a time of day.
///
/// Fails if a key is not a time, if the order of day and month is unclear, or if only some times
/// have an offset.
pub(super) fn instants(
    keys: Keys<'_>,
    by: usize,
    deadline: Deadline<'_>,
) -> Result<IdVec<ReadingId, Micros>, TableError> {
    let times = keys.iter().map(|key| time_and_place(key, by).0);
    let is_in_range = |number: &f64| number.abs() < MAX_SECONDS * 1e9;
    let number = |key: &str| key.parse().ok().filter(is_in_range);
    let mut numbers = Vec::from_iter(times.clone().filter_map(number).map(f64::abs));
    let median = match numbers.len() {
        0 => 0.0,
        count => *numbers.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    };
    let fits = |unit: &f64| median / unit < MAX_SECONDS;
    let per_second = [1.0, 1e3, 1e6].into_iter().find(fits).unwrap_or(1e9);
    // This returns the instant, and whether it was written with an offset. The latter is `None` for
    // a Unix time.
    let instant = |key: &str, order: DateOrder| {
        let could_be_packed = key.len() == "20240131093000".len() && key.starts_with("20");
        let packed = || Moment::new(DateTime::strptime("%Y%m%d%H%M%S", key).ok()?, None);
        let moment = match number(key) {
            // Digits such as `20240131093000` are a date and a time, and not milliseconds up to the
            // year 2611.
            Some(_) if could_be_packed && packed().is_some() => packed(),
            Some(number) => {
                let seconds = number / per_second;
                return (seconds.abs() < MAX_SECONDS)
                    .then(|| ((seconds * SECOND as f64).round() as Micros, None));
            }
            None if key.contains(BETWEEN_PARTS) => moment(&key.replace(BETWEEN_PARTS, " "), order),
            None => moment(key, order),
        };
        moment.map(|moment| (micros_of(moment.utc), Some(moment.has_offset)))
    };
    let parts = times.clone().flat_map(|key| key.split(BETWEEN_PARTS));
    let orders = DateOrder::fitting(parts, deadline)?;
    let mut have_offsets = None;
    let read = |(id, key): (ReadingId, &str)| {
        deadline.check_at(id.index() as u64)?;
        let fault = match (instant(key, orders[0]), orders) {
            (Some(by_day), &[_, other]) if instant(key, other) != Some(by_day) => {
                TableFault::DayOrMonth
            }
            (Some((_, Some(has_offset))), _)
                if *have_offsets.get_or_insert(has_offset) != has_offset =>
            {
                TableFault::SomeOffsets(short(key, 40))
            }
            (Some((time, _)), _) => return Ok(time),
            (None, _) if has_bare_zone(key) => TableFault::BareZone(short(key, 60)),
            (None, _) => TableFault::NoTime(short(key, 40)),
        };
        Err(keys.error(id, fault))
    };
    keys.lines.ids().zip(times).map(read).collect()
}

/// Returns the period that some distinct, sorted `times` cover, without stray times such as one
/// that was never set.
///
/// A time is stray if it is among the outer 1% at either end, and lies beyond a gap that is longer
/// than both a week and the span of the inner times.
pub(super) fn period(times: &[Micros]) -> Period {
    let outer = if times.len() < 10 {
        0
    } else {
        times.len().div_ceil(100)
    };
    let low = outer;
    let high = times.len() - 1 - outer;
    let is_gap = |&after: &usize| {
        times[after + 1] - times[after] > (times[high] - times[low]).max(7 * 24 * HOUR)
    };
    Period {
        first: times[(0..low).rfind(is_gap).map_or(0, |gap| gap + 1)],
        last: times[(high..times.len() - 1)
            .find(is_gap)
            .unwrap_or(times.len() - 1)],
    }
}

/// Returns the [`period`] that the times in `keys` cover.
pub(in crate::tables) fn period_of(
    keys: Keys<'_>,
    by: usize,
    deadline: Deadline<'_>,
) -> Result<Period, TableError> {
    Ok(period(&distinct(&instants(keys, by, deadline)?)))
}

/// Sorts `times`, and removes repeats.
pub(super) fn distinct(times: &[Micros]) -> Vec<Micros> {
    let mut times = times.to_vec();
    times.sort_unstable();
    times.dedup();
    times
}
