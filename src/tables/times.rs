//! Keys that are dates and times.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use super::cells::{BETWEEN_PARTS, Keys};
use super::error::{TableError, TableFault};
use crate::model::{IdVec, ReadingId};
use crate::text::short;

/// An instant, from the start of 1970, or a length of time.
pub(super) type Micros = i64;
pub(super) const SECOND: Micros = 1_000_000;

/// As seconds from 1970, this is in the year 5138. A larger number counts smaller units.
const MAX_SECONDS: f64 = 1e11;

const UNAMBIGUOUS: [&str; 6] = [
    "%Y %m %d", "%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y",
];

/// How to read `01/02/2024`.
#[derive(Clone, Copy)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    /// The order that reads the most `keys`, or both if they read as many but differently.
    pub(super) fn fitting<'a>(keys: impl Iterator<Item = &'a str>) -> &'static [Self] {
        let (mut lead, mut differ) = (0, false);
        for key in keys.filter(|key| iso(key).is_none()) {
            let [by_day, by_month] =
                [Self::DayFirst, Self::MonthFirst].map(|order| written(key, order));
            lead += i64::from(by_day.is_some()) - i64::from(by_month.is_some());
            differ |= by_day != by_month;
        }
        match lead {
            0 if differ => &[Self::DayFirst, Self::MonthFirst],
            0.. => &[Self::DayFirst],
            _ => &[Self::MonthFirst],
        }
    }

    fn formats(self) -> [&'static str; 2] {
        match self {
            Self::DayFirst => ["%d %m %y", "%d %m %Y"],
            Self::MonthFirst => ["%m %d %y", "%m %d %Y"],
        }
    }
}

/// The date and time that `key` spells: in UTC if it has an offset, and else as it stands.
pub(super) fn moment(key: &str, order: Order) -> Option<DateTime> {
    iso(key).or_else(|| written(key, order))
}

pub(super) fn is_date(key: &str) -> bool {
    moment(key, Order::DayFirst)
        .or_else(|| moment(key, Order::MonthFirst))
        .is_some()
}

/// ISO 8601, also as git and databases write it, with a space before the offset or `UTC`.
fn iso(key: &str) -> Option<DateTime> {
    let read = |text: &str| {
        let pieces = Pieces::parse(text).ok()?;
        let local = pieces
            .date()
            .to_datetime(pieces.time().unwrap_or(Time::midnight()));
        let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
        local.checked_sub(offset.duration_since(Offset::UTC)).ok()
    };
    read(key).or_else(|| match key.rsplit_once(' ')? {
        (local, "UTC" | "GMT") => read(local),
        (local, offset) if local.contains(':') => read(&format!("{local}{offset}")),
        _ => None,
    })
}

/// A date as people write it, such as `31/01/2024` or `Jan 31, 2024 9:30 AM`.
fn written(key: &str, order: Order) -> Option<DateTime> {
    let (day, time) = match key.find(':') {
        Some(colon) => key.split_at(key[..colon].rfind([' ', 'T'])?),
        None => (key, " 0:00"),
    };
    let mut parts = day
        .split(['-', '/', '.', ',', ' '])
        .filter(|part| !part.is_empty());
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
    let day = parts
        .next()
        .is_none()
        .then(|| format!("{first} {second} {third}"))?;
    // A year in front has four digits, or `31 01 24` would be in the year 31.
    let has_year_first = first.len() == 4 && first.starts_with(char::is_numeric);
    let day = (order.formats().into_iter().chain(UNAMBIGUOUS))
        .filter(|format| format.starts_with("%Y") == has_year_first)
        .find_map(|format| Date::strptime(format, &day).ok())?;
    let clock = time[1..].trim_end_matches('Z');
    let time = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
        .iter()
        .find_map(|format| Time::strptime(format, clock).ok())?;
    Some(day.to_datetime(time))
}

/// Whether the first keys have a time of day, or are numbers that could count from 1970 to our days.
pub(super) fn are_times(keys: Keys<'_>) -> bool {
    let is_time = |key: &str| match key.parse::<f64>() {
        Ok(number) => [1.0, 1e3, 1e6, 1e9]
            .iter()
            .any(|unit| (3e8..5e9).contains(&(number / unit))),
        Err(_) => key.contains(':') && is_date(&key.replace(BETWEEN_PARTS, " ")),
    };
    keys.iter().take(10).all(is_time)
}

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
