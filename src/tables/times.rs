//! The spellings of dates and times that need no pattern.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::{Pieces, TimeZoneAnnotationKind};
use jiff::tz::Offset;

use crate::deadline::{Deadline, Stopped};

/// As Apache, git and Go write times. Each has an offset.
const OF_PROGRAMS: [&str; 4] = [
    "%d/%b/%Y:%H:%M:%S %z",
    "[%d/%b/%Y:%H:%M:%S %z]",
    "%a %b %d %H:%M:%S %Y %z",
    "%Y-%m-%d %H:%M:%S%.f %z",
];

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
    pub(super) fn fitting<'a>(
        keys: impl Iterator<Item = &'a str>,
        deadline: Deadline<'_>,
    ) -> Result<&'static [Self], Stopped> {
        let (mut lead, mut differ) = (0, false);
        for (step, key) in (0..).zip(keys) {
            deadline.check_at(step)?;
            if key.parse::<f64>().is_ok() || standard(key).is_some() {
                continue;
            }
            let [by_day, by_month] =
                [Self::DayFirst, Self::MonthFirst].map(|order| written(key, order));
            lead += i64::from(by_day.is_some()) - i64::from(by_month.is_some());
            differ |= by_day != by_month;
        }
        Ok(match lead {
            0 if differ => &[Self::DayFirst, Self::MonthFirst],
            0.. => &[Self::DayFirst],
            _ => &[Self::MonthFirst],
        })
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
    standard(key).or_else(|| written(key, order))
}

pub(super) fn is_date(key: &str) -> bool {
    moment(key, Order::DayFirst)
        .or_else(|| moment(key, Order::MonthFirst))
        .is_some()
}

pub(super) fn in_utc(local: DateTime, offset: Option<Offset>) -> Option<DateTime> {
    let ahead = offset.unwrap_or(Offset::UTC).duration_since(Offset::UTC);
    local.checked_sub(ahead).ok()
}

/// Whether `key` names a zone but gives no offset. We have no database of zones to find that in.
pub(super) fn has_bare_zone(key: &str) -> bool {
    Pieces::parse(key).is_ok_and(|pieces| offset(&pieces).is_none())
}

fn offset(pieces: &Pieces<'_>) -> Option<Offset> {
    let zone = pieces.time_zone_annotation().map(|zone| zone.kind());
    pieces.to_numeric_offset().or(match zone {
        Some(TimeZoneAnnotationKind::Offset(offset)) => Some(*offset),
        Some(TimeZoneAnnotationKind::Named(name)) if name.as_str() == "UTC" => Some(Offset::UTC),
        Some(_) => None,
        None => Some(Offset::UTC),
    })
}

/// What a standard or a program defines.
fn standard(key: &str) -> Option<DateTime> {
    // Most keys that are no times end here.
    if key.bytes().filter(u8::is_ascii_digit).count() < 7 {
        return None;
    }
    let by_mail = || DateTimeParser::new().parse_timestamp(key).ok();
    let by_pattern = |pattern: &&str| {
        let (time, length) = BrokenDownTime::parse_prefix(pattern, key).ok()?;
        // Go adds the zone's short name.
        let rest = &key[length..];
        let is_whole = rest.is_empty() || (pattern.starts_with("%Y") && rest.starts_with(' '));
        is_whole.then_some(time.to_timestamp().ok()?)
    };
    iso(key).or_else(|| {
        let instant = OF_PROGRAMS.iter().find_map(by_pattern).or_else(by_mail)?;
        Some(Offset::UTC.to_datetime(instant))
    })
}

/// ISO 8601, also as git and databases write it, with a space before the offset or `UTC`.
fn iso(key: &str) -> Option<DateTime> {
    let read = |text: &str| {
        let pieces = Pieces::parse(text).ok()?;
        let time = pieces.time().unwrap_or(Time::midnight());
        in_utc(pieces.date().to_datetime(time), Some(offset(&pieces)?))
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
    // Unicode puts a narrow space before AM and PM.
    let clock = time[1..]
        .trim_end_matches('Z')
        .replace(['\u{202F}', '\u{A0}'], " ");
    let time = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
        .iter()
        .find_map(|format| Time::strptime(format, &clock).ok())?;
    Some(day.to_datetime(time))
}
