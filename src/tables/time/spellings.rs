//! Recognises the common spellings of dates and times, for which the caller need give no pattern.
//!
//! The standard ones are tried first: ISO 8601, those of Apache, git, Go and `date`, and RFC 2822. Dates as
//! people write them, such as `31/01/2024`, come next. Those may have the day or the month first,
//! which [`DateOrder::fitting`] works out from a whole column.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::rfc2822::DateTimeParser;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::{Pieces, TimeZoneAnnotationKind};
use jiff::tz::Offset;

use crate::deadline::{Deadline, Stopped};

/// The patterns in which Apache, git, Go and `date -u` write times. Each has an offset from UTC, or is in UTC.
const PROGRAM_PATTERNS: [&str; 6] = [
    "%a %b %d %H:%M:%S UTC %Y",
    "%a %b %d %I:%M:%S %p UTC %Y",
    "%d/%b/%Y:%H:%M:%S %z",
    "[%d/%b/%Y:%H:%M:%S %z]",
    "%a %b %d %H:%M:%S %Y %z",
    "%Y-%m-%d %H:%M:%S%.f %z",
];

/// The patterns of dates in which the day cannot be mistaken for the month. A space stands for any
/// separator.
const UNAMBIGUOUS_PATTERNS: [&str; 6] = [
    "%Y %m %d", "%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y",
];

/// The names of zones that are accepted in an e-mail date (RFC 2822). `jiff` would take any other
/// name for UTC.
const MAIL_ZONES: [&str; 12] = [
    "Z", "UT", "UTC", "GMT", "EST", "EDT", "CST", "CDT", "MST", "MDT", "PST", "PDT",
];

/// A date with a time of day. It prints in ISO 8601.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Moment {
    /// The time in UTC if it had an offset, and otherwise the time as it was written.
    pub(crate) utc: DateTime,
    pub(crate) has_offset: bool,
}

impl Moment {
    /// Converts a `local` time with its `offset` from UTC. Returns `None` if the result is out of
    /// range.
    pub(crate) fn new(local: DateTime, offset: Option<Offset>) -> Option<Self> {
        let ahead = offset.unwrap_or(Offset::UTC).duration_since(Offset::UTC);
        Some(Self {
            utc: local.checked_sub(ahead).ok()?,
            has_offset: offset.is_some(),
        })
    }

    pub(crate) fn at(instant: Timestamp) -> Self {
        Self {
            utc: Offset::UTC.to_datetime(instant),
            has_offset: true,
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.utc, if self.has_offset { "Z" } else { "" })
    }
}

/// Whether `01/02/2024` is the first of February or the second of January.
#[derive(Clone, Copy)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub(crate) const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];

    /// Returns the one order that some of the `keys` need. Returns both orders if they would read
    /// some key differently, and the keys need neither or both.
    pub(crate) fn fitting<'a>(
        keys: impl Iterator<Item = &'a str>,
        deadline: Deadline<'_>,
    ) -> Result<&'static [Self], Stopped> {
        let mut needs_day = false;
        let mut needs_month = false;
        let mut differ = false;
        for (step, key) in (0..).zip(keys) {
            deadline.check_at(step)?;
            if key.parse::<f64>().is_ok() || parse_standard(key).is_some() {
                continue;
            }
            let [by_day, by_month] = Self::BOTH.map(|order| parse_written(key, order));
            needs_day |= by_day.is_some() && by_month.is_none();
            needs_month |= by_month.is_some() && by_day.is_none();
            differ |= by_day != by_month;
        }
        Ok(match (needs_day, needs_month) {
            (false, true) => &[Self::MonthFirst],
            _ if needs_day == needs_month && differ => &Self::BOTH,
            _ => &[Self::DayFirst],
        })
    }

    fn formats(self) -> [&'static str; 2] {
        match self {
            Self::DayFirst => ["%d %m %y", "%d %m %Y"],
            Self::MonthFirst => ["%m %d %y", "%m %d %Y"],
        }
    }
}

/// Parses `key` as a date or a time in any known spelling. A date alone is at midnight.
pub(crate) fn moment(key: &str, order: DateOrder) -> Option<Moment> {
    parse_standard(key).or_else(|| parse_written(key, order))
}

/// Parses `key` with the day first if it can, and otherwise with the month first.
pub(crate) fn moment_in_any_order(key: &str) -> Option<Moment> {
    DateOrder::BOTH
        .into_iter()
        .find_map(|order| moment(key, order))
}

pub(crate) fn is_date(key: &str) -> bool {
    moment_in_any_order(key).is_some()
}

/// Tells whether `key` is a time that names a zone but gives no offset. Such a time cannot be
/// converted, since this crate has no database of zones.
pub(crate) fn has_bare_zone(key: &str) -> bool {
    let is_zoned_time = match key.rsplit_once(' ') {
        _ if key.ends_with(']') => Pieces::parse(key).is_ok(),
        Some((local, zone)) if zone.len() > 2 && zone.bytes().all(|it| it.is_ascii_uppercase()) => {
            local.contains(':') && (is_date(local) || is_date(&format!("{local} +0000")))
        }
        _ => false,
    };
    is_zoned_time && !is_date(key)
}

/// Parses a time in a spelling that a standard or a well-known program defines.
fn parse_standard(key: &str) -> Option<Moment> {
    // This cheap test rejects most keys that are not times.
    if key.bytes().filter(u8::is_ascii_digit).count() < 7 {
        return None;
    }
    let as_mail_date = || {
        // A comment in brackets may follow the zone.
        let zone = key.split('(').next()?.split_whitespace().next_back()?;
        let is_known = zone.starts_with(['+', '-']) || MAIL_ZONES.contains(&zone);
        is_known.then(|| DateTimeParser::new().parse_timestamp(key).ok())?
    };
    let by_pattern = |pattern: &&str| {
        let (mut time, length) = BrokenDownTime::parse_prefix(pattern, key).ok()?;
        time.set_offset(time.offset().or(Some(Offset::UTC)));
        // Go writes the zone's abbreviation after the offset.
        let rest = &key[length..];
        let is_whole = rest.is_empty() || (pattern.starts_with("%Y") && rest.starts_with(' '));
        is_whole.then_some(time.to_timestamp().ok()?)
    };
    parse_iso(key).or_else(|| {
        let instant = PROGRAM_PATTERNS.iter().find_map(by_pattern);
        let instant = instant.or_else(as_mail_date)?;
        Some(Moment::at(instant))
    })
}

/// Parses ISO 8601. A space may come before the offset or `UTC`, as git and databases write it.
fn parse_iso(key: &str) -> Option<Moment> {
    let read = |text: &str| {
        let pieces = Pieces::parse(text).ok()?;
        let zone = pieces.time_zone_annotation().map(|zone| zone.kind());
        let offset = match (pieces.to_numeric_offset(), zone) {
            (None, Some(TimeZoneAnnotationKind::Offset(offset))) => Some(*offset),
            (None, Some(TimeZoneAnnotationKind::Named(name))) if name.as_str() == "UTC" => {
                Some(Offset::UTC)
            }
            (None, Some(_)) => return None,
            (offset, _) => offset,
        };
        let time = pieces.time().unwrap_or(Time::midnight());
        Moment::new(pieces.date().to_datetime(time), offset)
    };
    read(key).or_else(|| match key.rsplit_once(' ')? {
        (local, "UTC" | "GMT") => read(&format!("{local}Z")).or_else(|| read(local)),
        (local, offset) if local.contains(':') => read(&format!("{local}{offset}")),
        _ => None,
    })
}

/// Parses a date as people write it, such as `31/01/2024` or `Jan 31, 2024 9:30 AM`.
fn parse_written(key: &str, order: DateOrder) -> Option<Moment> {
    let (day, time) = match key.find(':') {
        Some(colon) => key.split_at(key[..colon].rfind([' ', 'T'])?),
        None => (key, " 0:00"),
    };
    let fields = day.split(['-', '/', '.', ',', ' ']);
    let mut fields = fields.filter(|field| !field.is_empty());
    let [Some(first), Some(second), Some(third), None] = [(); 4].map(|()| fields.next()) else {
        return None;
    };
    // A year in front must have four digits, or `31 01 24` would be read as the year 31.
    let has_year_first = first.len() == 4 && first.starts_with(char::is_numeric);
    // `1.2.13` is more often a version or a code than a date, which would be written `01.02.13`,
    // `1.2.2013` or `1/2/13`.
    let is_code = (key.bytes()).all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    let lengths = [first, second, third].map(str::len);
    if is_code && !has_year_first && !matches!(lengths, [2, 2, 2] | [_, _, 4]) {
        return None;
    }
    let day = format!("{first} {second} {third}");
    let day = (order.formats().into_iter().chain(UNAMBIGUOUS_PATTERNS))
        .filter(|format| format.starts_with("%Y") == has_year_first)
        .find_map(|format| Date::strptime(format, &day).ok())?;
    let clock = time[1..].trim_end_matches('Z');
    let offset = time.ends_with('Z').then_some(Offset::UTC);
    let time = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
        .iter()
        .find_map(|format| Time::strptime(format, clock).ok())?;
    Moment::new(day.to_datetime(time), offset)
}
