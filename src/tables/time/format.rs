//! Converts times to ISO 8601 from a format that the caller gives: a `strptime` pattern, or the
//! serial days of Excel.
//!
//! A pattern may lack the year or the whole date. Each time then takes the year or the date that
//! puts it nearest to the times that were read before it.

use std::str::FromStr;

use jiff::civil::{Date, DateTime};
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::clock::{Micros, Period, micros_of};
use super::spellings::Moment;
use crate::tables::error::{TableError, TableFault};
use crate::text::short;

/// Day 0 of Excel's serial days. It is right for dates from March 1900 on.
const EXCEL_START: DateTime = DateTime::constant(1899, 12, 30, 0, 0, 0, 0);
/// The day near which two logs are put if neither has a year. It is in a leap year, so that 29
/// February can be read.
const ANY_DAY: DateTime = DateTime::constant(2000, 2, 29, 12, 0, 0, 0);

/// The way in which a table's keys spell their times.
///
/// It parses from `auto`, from `excel` for serial days, or from a `strptime` pattern such as
/// `%b %e %H:%M:%S`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TimeFormat(Spelling);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
enum Spelling {
    #[default]
    Auto,
    Excel,
    Pattern {
        text: String,
        lacks: Omission,
    },
}

/// The part of a date that a pattern leaves out, in order from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Omission {
    Nothing,
    Year,
    Date,
}

/// What a time without a year or a date is completed from.
pub(crate) struct Near {
    /// The period of the other log and of the rows so far.
    pub(crate) period: Period,
    previous: Option<Micros>,
    /// Whether the row above some time pointed to another year or date than the period did.
    pub(crate) is_in_doubt: bool,
}

impl Near {
    pub(crate) fn new(period: Period) -> Self {
        Self {
            period,
            previous: None,
            is_in_doubt: false,
        }
    }
}

/// Returns the period near which a log is put if neither log says in which year it lies.
pub(crate) fn any_period() -> Period {
    let time = micros_of(ANY_DAY);
    Period {
        first: time,
        last: time,
    }
}

impl FromStr for TimeFormat {
    type Err = TableError;

    fn from_str(text: &str) -> Result<Self, TableError> {
        let print = |days: i64| {
            let instant = Timestamp::UNIX_EPOCH + SignedDuration::from_hours(24 * days);
            strtime::format(text, instant)
        };
        // Printing a few days shows what the pattern lacks. The calendar repeats after 28 years, so
        // only a pattern with a year tells these two days apart. One without a date does not even
        // tell two months apart.
        let why = match (text, print(9), print(9 + 28 * 365 + 7)) {
            ("auto", ..) => return Ok(Self(Spelling::Auto)),
            ("excel", ..) => return Ok(Self(Spelling::Excel)),
            (_, Ok(early), Ok(late)) if text.contains('%') => {
                let lacks = match print(9 + 32) {
                    _ if early != late => Omission::Nothing,
                    Ok(next_month) if next_month == early => Omission::Date,
                    _ => Omission::Year,
                };
                let text = text.into();
                return Ok(Self(Spelling::Pattern { text, lacks }));
            }
            (_, Err(error), _) => format!(" ({})", short(&error.to_string(), 160)),
            _ => String::new(),
        };
        let wanted = "auto, excel, or a pattern such as '%d/%m/%Y %H:%M'";
        let typed = short(text, 40);
        let why = format!("`{typed}` is not a time format{why}; give {wanted}");
        Err(TableError::new(why, []))
    }
}

impl TimeFormat {
    pub(crate) fn is_auto(&self) -> bool {
        self.0 == Spelling::Auto
    }

    pub(crate) fn omission(&self) -> Omission {
        match self.0 {
            Spelling::Pattern { lacks, .. } => lacks,
            _ => Omission::Nothing,
        }
    }

    /// Converts `key` to ISO 8601. If the key has no year or no date, it takes the one that puts it
    /// nearest to the period `near`, which then grows to cover it. That lets a log run on across
    /// New Year or midnight.
    pub(crate) fn to_iso(&self, key: &str, near: &mut Near) -> Result<String, TableFault> {
        let moment = match &self.0 {
            Spelling::Auto => return Ok(key.into()),
            Spelling::Excel => from_serial(key).ok_or("it is not a number of days".into()),
            Spelling::Pattern { text, lacks } => match strtime::parse(text, key) {
                Ok(time) if *lacks == Omission::Nothing => to_moment(&time),
                Ok(time) => nearest(time, *lacks, near),
                Err(error) => Err(error.to_string()),
            },
        };
        let fault = |why: String| TableFault::NotInFormat(short(key, 40), short(&why, 160));
        moment.map(|moment| moment.to_string()).map_err(fault)
    }
}

/// Reads a number of Excel's serial days. It rounds to the millisecond, which is all that Excel
/// keeps.
fn from_serial(key: &str) -> Option<Moment> {
    let days = key.parse().ok().filter(|days: &f64| days.is_finite())?;
    let since = SignedDuration::from_millis((days * 86_400_000.0).round() as i64);
    Moment::new(EXCEL_START.checked_add(since).ok()?, None)
}

/// Converts a parsed `time` that has a whole date, or says why it cannot.
fn to_moment(time: &BrokenDownTime) -> Result<Moment, String> {
    if let Some(instant) = time.timestamp() {
        return Ok(Moment::at(instant));
    }
    if time.iana_time_zone().is_some() && time.offset().is_none() {
        return Err("it names a zone, but gives no offset".into());
    }
    let local = time.to_datetime().map_err(|error| error.to_string())?;
    Moment::new(local, time.offset()).ok_or("it is out of range".into())
}

/// Completes `time` with the year or the date that puts it within the period of `near`, or else nearest to
/// the row above or to that period. The period is then extended to it.
fn nearest(mut time: BrokenDownTime, lacks: Omission, near: &mut Near) -> Result<Moment, String> {
    time.set_weekday(None);
    let [first, last] = near.period.ends().map(DateTime::date);
    let (start, step, count) = if lacks == Omission::Date {
        // If the period is longer than these four days, they already cover the time twice.
        (first, 1.day(), 4)
    } else {
        let years = last.year() - first.year() + 3;
        (first.first_of_year(), 1.year(), years as usize)
    };
    let on_day = |day: Date| {
        time.set_year(Some(day.year())).ok()?;
        if lacks == Omission::Date {
            time.set_month(Some(day.month())).ok()?;
            time.set_day(Some(day.day())).ok()?;
        }
        to_moment(&time).ok()
    };
    let days = start.saturating_sub(step).series(step).take(count);
    let moments = Vec::from_iter(days.filter_map(on_day));
    let distance = |moment: &Moment| near.period.distance_to(micros_of(moment.utc));
    if moments.iter().filter(|it| distance(it) == 0).count() > 1 {
        return Err(
            "it has no year or no date, and the other log covers that time more than once".into(),
        );
    }
    let from_above = |it: &Moment| near.previous.map(|time| time.abs_diff(micros_of(it.utc)));
    let rank = |it: &&Moment| (distance(it) > 0, from_above(it), distance(it));
    let best = moments.iter().min_by_key(rank);
    let &moment = best.ok_or("it does not give a whole date and time")?;
    near.is_in_doubt |= moments.iter().map(from_above).min() < Some(from_above(&moment));
    let time = micros_of(moment.utc);
    near.previous = Some(time);
    near.period.first = near.period.first.min(time);
    near.period.last = near.period.last.max(time);
    Ok(moment)
}
