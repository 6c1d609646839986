//! Which key of one table is which key of the other, though they may be spelled differently.

use foldhash::{HashMap, HashMapExt};
use jiff::civil::{Date, Time};

use super::error::TableError;
use crate::cards::input::rows::{Dictionary, Partners};
use crate::cards::model::ids::{Id, IdVec, ReadingId};
use crate::text::{Printable, short};

type Keys = Dictionary<ReadingId>;

/// Joins the keys as they are spelled, unless their plain forms join more of them.
pub(super) fn join(
    keys: [&Keys; 2],
    tables: &[String; 2],
    warnings: &mut Vec<String>,
) -> Result<Partners, TableError> {
    let counts = keys.map(|keys| keys.names.len());
    let shared = |partners: &Partners| partners.iter().flatten().count();
    let is_most =
        |partners: &Partners| 2 * shared(partners) >= counts[0] + counts[1] - shared(partners);
    let show = |side: usize, key: ReadingId| {
        format!(
            "`{}` in {}",
            short(&keys[side].names[key], 40),
            Printable(&tables[side])
        )
    };
    let refuse = |message: String| Err(TableError::of_both(message, None));

    let mut partners = keys[0].find_each(&keys[1].names);
    if shared(&partners) < counts[0].min(counts[1]) {
        let forms = keys.map(Forms::every_way);
        let ways = forms[0].iter().flat_map(|left| {
            forms[1]
                .iter()
                .map(move |right| ([left, right], left.partners(right)))
        });
        if let Some((forms_used, joined)) = ways.max_by_key(|(_, joined)| shared(joined))
            && shared(&joined) > shared(&partners)
            && let Some((right, left)) = joined
                .ids()
                .filter(|&key| partners[key].is_none())
                .find_map(|key| Some((key, joined[key]?)))
        {
            let example = format!("{} and {}", show(0, left), show(1, right));
            let unsettled = (0..2).find(|&side| forms[side].len() > 1);
            match (
                unsettled,
                (0..2).find_map(|side| Some((side, forms_used[side].merged?))),
            ) {
                (Some(side), _) => {
                    let table = Printable(&tables[side]);
                    return refuse(format!(
                        "{example} may be one date, but no key of {table} tells day from month; write its dates as 2024-01-31"
                    ));
                }
                // A table that tells such keys apart, and mostly agrees with the other, means it.
                (None, Some(_))
                    if is_most(&partners)
                        && forms_used[0].is_alone(left)
                        && forms_used[1].is_alone(right) =>
                {
                    warnings.push(format!("kept keys such as {example} apart, since their spelling tells other keys apart too"));
                }
                (None, Some((side, [a, b]))) => {
                    let (a, b) = (short(&keys[side].names[a], 40), show(side, b));
                    return refuse(format!(
                        "{example} look like one key, but so would `{a}` and {b}; spell each key one way in both tables"
                    ));
                }
                (None, None) => {
                    warnings.push(format!(
                        "joined keys that are spelled differently, such as {example}"
                    ));
                    partners = joined;
                }
            }
        }
    }
    let (both, first) = (shared(&partners), ReadingId::new(0));
    if both == 0 {
        return refuse(format!(
            "the tables have no key in common, as with {} and {}; check that they cover the same keys",
            show(0, first),
            show(1, first)
        ));
    }
    if !is_most(&partners) {
        warnings.push(format!(
            "only {both} of {} keys are in both tables",
            counts[0] + counts[1] - both
        ));
    }
    Ok(partners)
}

/// The keys of a table, each in its plain form.
struct Forms {
    of: IdVec<ReadingId, String>,
    first_with: HashMap<String, ReadingId>,
    /// Two keys that have the same form, if there are any.
    merged: Option<[ReadingId; 2]>,
}

impl Forms {
    /// One way, or two if the keys do not settle whether the day or the month comes first.
    fn every_way(keys: &Keys) -> Vec<Self> {
        let all = || ReadingId::all(keys.names.len()).map(|key| &keys.names[key]);
        let [by_day, by_month] =
            [DAY_FIRST, MONTH_FIRST].map(|order| Vec::from_iter(all().map(|key| date(key, order))));
        let fits = [&by_day, &by_month].map(|dates| dates.iter().flatten().count());
        let ways = match fits[0].cmp(&fits[1]) {
            std::cmp::Ordering::Equal if by_day != by_month => vec![by_day, by_month],
            std::cmp::Ordering::Less => vec![by_month],
            _ => vec![by_day],
        };
        let forms = |dates: Vec<Option<String>>| {
            Self::new(
                dates
                    .into_iter()
                    .zip(all())
                    .map(|(date, key)| date.unwrap_or_else(|| plain(key)))
                    .collect(),
            )
        };
        ways.into_iter().map(forms).collect()
    }

    fn new(of: IdVec<ReadingId, String>) -> Self {
        let (mut first_with, mut merged) = (HashMap::with_capacity(of.len()), None);
        for (key, form) in of.entries() {
            let first = *first_with.entry(form.clone()).or_insert(key);
            merged = merged.or((first != key).then_some([first, key]));
        }
        Self {
            of,
            first_with,
            merged,
        }
    }

    fn partners(&self, right: &Self) -> Partners {
        right
            .of
            .iter()
            .map(|form| self.first_with.get(form).copied())
            .collect()
    }

    fn is_alone(&self, key: ReadingId) -> bool {
        self.of.iter().filter(|&form| *form == self.of[key]).count() == 1
    }
}

const DAY_FIRST: [&str; 2] = ["%d %m %y", "%d %m %Y"];
const MONTH_FIRST: [&str; 2] = ["%m %d %y", "%m %d %Y"];
const UNAMBIGUOUS: [&str; 6] = [
    "%Y %m %d", "%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y",
];

/// A date as `20240131`, with its time after it unless that is midnight.
fn date(key: &str, order: [&str; 2]) -> Option<String> {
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
    let formats = order.iter().chain(&UNAMBIGUOUS).filter(|format| {
        format.starts_with("%Y") == (first.len() == 4 && first.starts_with(char::is_numeric))
    });
    let day = formats
        .into_iter()
        .find_map(|format| Date::strptime(format, &day).ok())?;
    let clock = time[1..].trim_end_matches('Z');
    let time = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"]
        .iter()
        .find_map(|format| Time::strptime(format, clock).ok())?;
    let day = day.strftime("%Y%m%d");
    Some(if time == Time::midnight() {
        day.to_string()
    } else {
        format!("{day} {time}")
    })
}

/// A key in lowercase, and a whole number without leading zeros or a trailing `.0`.
fn plain(key: &str) -> String {
    let (whole, fraction) = key.split_once('.').unwrap_or((key, ""));
    if !whole.is_empty()
        && whole.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0')
    {
        return whole.trim_start_matches('0').into();
    }
    key.to_lowercase()
}
