//! Times in a spelling that the caller names.

use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use super::clock::{Period, micros_of};
use super::error::{TableError, TableFault};
use super::times::in_utc;
use crate::text::short;

/// Day 0 of Excel's serial days, for dates from March 1900 on.
const EXCEL_START: DateTime = DateTime::constant(1899, 12, 30, 0, 0, 0, 0);
/// For two logs without years. It has a 29 February.
const ANY_YEAR: i16 = 2000;

/// How a table's keys spell their times. It parses from `auto`, from `excel` for serial days, or from
/// a `strptime` pattern such as `%b %e %H:%M:%S`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TimeFormat(Spelling);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
enum Spelling {
    #[default]
    Auto,
    Excel,
    Pattern {
        text: String,
        has_year: bool,
    },
}

impl FromStr for TimeFormat {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        let print = |days: i64| {
            let instant = Timestamp::UNIX_EPOCH + SignedDuration::from_hours(24 * days);
            strtime::format(text, instant)
        };
        // The calendar repeats after 28 years, so only a year can tell these two days apart.
        let why = match (text, print(9), print(9 + 28 * 365 + 7)) {
            ("auto", ..) => return Ok(Self(Spelling::Auto)),
            ("excel", ..) => return Ok(Self(Spelling::Excel)),
            (_, Ok(early), Ok(late)) if text.contains('%') => {
                let (text, has_year) = (text.into(), early != late);
                return Ok(Self(Spelling::Pattern { text, has_year }));
            }
            (_, Err(error), _) => format!(" ({error})"),
            _ => String::new(),
        };
        let (text, wanted) = (
            short(text, 40),
            "auto, excel, or a pattern such as '%d/%m/%Y %H:%M'",
        );
        Err(TableError::of_both(
            format!("`{text}` is no time format{why}; give {wanted}"),
            [],
        ))
    }
}

impl TimeFormat {
    pub(super) fn is_auto(&self) -> bool {
        self.0 == Spelling::Auto
    }

    pub(super) fn lacks_year(&self) -> bool {
        matches!(
            self.0,
            Spelling::Pattern {
                has_year: false,
                ..
            }
        )
    }

    /// `key` in ISO 8601. If it has no year, it takes the one that puts it nearest the `other` log.
    pub(super) fn to_iso(&self, key: &str, other: Option<Period>) -> Result<String, TableFault> {
        let moment = match &self.0 {
            Spelling::Auto => return Ok(key.into()),
            Spelling::Excel => from_serial(key).ok_or("it is no number of days".into()),
            Spelling::Pattern { text, has_year } => match strtime::parse(text, key) {
                Ok(time) if *has_year => complete(&time),
                Ok(time) => in_nearest_year(time, other),
                Err(error) => Err(error.to_string()),
            },
        };
        let misfit = |why: String| TableFault::NotInFormat(short(key, 40), short(&why, 160));
        moment.map(|moment| moment.to_string()).map_err(misfit)
    }
}

/// To the millisecond, which is all that Excel keeps.
fn from_serial(key: &str) -> Option<DateTime> {
    let days = key.parse().ok().filter(|days: &f64| days.is_finite())?;
    let since = SignedDuration::from_millis((days * 86_400_000.0).round() as i64);
    EXCEL_START.checked_add(since).ok()
}

fn complete(time: &BrokenDownTime) -> Result<DateTime, String> {
    if let Some(instant) = time.timestamp() {
        return Ok(Offset::UTC.to_datetime(instant));
    }
    if time.iana_time_zone().is_some() && time.offset().is_none() {
        return Err("it names a zone, but gives no offset".into());
    }
    let local = time.to_datetime().map_err(|error| error.to_string())?;
    in_utc(local, time.offset()).ok_or("it is out of range".into())
}

fn in_nearest_year(mut time: BrokenDownTime, other: Option<Period>) -> Result<DateTime, String> {
    time.set_weekday(None);
    let mut in_year = |year: i16| {
        time.set_year(Some(year))
            .map_err(|error| error.to_string())?;
        complete(&time)
    };
    let Some(other) = other else {
        return in_year(ANY_YEAR);
    };
    let [first, last] = other.ends().map(DateTime::year);
    let moments = Vec::from_iter((first - 1..=last + 1).filter_map(|year| in_year(year).ok()));
    let distance = |moment: &DateTime| other.distance_to(micros_of(*moment));
    if moments
        .iter()
        .filter(|moment| distance(moment) == 0)
        .count()
        > 1
    {
        return Err("it has no year, and the other log covers that day in several".into());
    }
    moments
        .into_iter()
        .min_by_key(distance)
        .map_or_else(|| in_year(first), Ok)
}
