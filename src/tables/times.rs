//! Keys that are dates and times.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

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
