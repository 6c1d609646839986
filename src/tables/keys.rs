//! Which key of one table is which key of the other, though they may be spelled differently.

use foldhash::{HashMap, HashMapExt};
use jiff::civil::{Date, Time};

use super::error::TableError;
use crate::input::Dictionary;
use crate::input::rows::Partners;
use crate::model::{Id, IdVec, ReadingId};
use crate::text::{Printable, short};

type Keys = Dictionary<ReadingId>;

/// The keys of two tables, and what messages call those.
pub(super) struct KeyJoin<'a> {
    pub(super) keys: [&'a Keys; 2],
    pub(super) tables: &'a [String; 2],
    pub(super) warnings: &'a mut Vec<String>,
}

fn shared(partners: &Partners) -> usize {
    partners.iter().flatten().count()
}

impl KeyJoin<'_> {
    /// Joins the keys as they are spelled, unless their plain forms join more of them.
    pub(super) fn run(mut self) -> Result<Partners, TableError> {
        let [left, right] = self.keys;
        let mut partners = left.find_each(&right.names);
        if shared(&partners) < left.names.len().min(right.names.len()) {
            partners = self
                .respell(partners)
                .map_err(|why| TableError::of_both(why, None))?;
        }
        let both = shared(&partners);
        if both == 0 {
            let example = self.example([ReadingId::new(0); 2]);
            let why = format!(
                "the tables have no key in common, as with {example}; check that they cover the same keys"
            );
            return Err(TableError::of_both(why, None));
        }
        if !self.joins_most(&partners) {
            let all = self.distinct(&partners);
            self.warnings
                .push(format!("only {both} of {all} keys are in both tables"));
        }
        Ok(partners)
    }

    /// The join by plain forms if it adds to the `literal` one, unless that takes a guess.
    fn respell(&mut self, literal: Partners) -> Result<Partners, String> {
        let ways = self.keys.map(Forms::every_way);
        let choices = ways[0]
            .iter()
            .flat_map(|left| ways[1].iter().map(move |right| [left, right]));
        let joins = choices.map(|forms| (forms, forms[0].partners(forms[1])));
        let best = joins.max_by_key(|(_, joined)| shared(joined));
        let Some((forms, joined)) = best.filter(|(_, joined)| shared(joined) > shared(&literal))
        else {
            return Ok(literal);
        };
        let mut unjoined = literal.ids().filter(|&key| literal[key].is_none());
        let Some(gained) = unjoined.find_map(|key| Some([joined[key]?, key])) else {
            return Ok(literal);
        };
        let example = self.example(gained);

        if let Some(side) = (0..2).find(|&side| ways[side].len() > 1) {
            let table = Printable(&self.tables[side]);
            return Err(format!(
                "{example} may be one date, but no key of {table} tells day from month; write its dates as 2024-01-31"
            ));
        }
        let Some((side, [a, b])) = (0..2).find_map(|side| Some((side, forms[side].merged?))) else {
            self.warnings.push(format!(
                "joined keys that are spelled differently, such as {example}"
            ));
            return Ok(joined);
        };
        // A table that tells such keys apart, and mostly agrees with the other, means it.
        if self.joins_most(&literal) && (0..2).all(|side| forms[side].is_alone(gained[side])) {
            self.warnings.push(format!(
                "kept keys such as {example} apart, since their spelling tells other keys apart too"
            ));
            return Ok(literal);
        }
        let (a, b) = (short(&self.keys[side].names[a], 40), self.show(side, b));
        Err(format!(
            "{example} look like one key, but so would `{a}` and {b}; spell each key one way in both tables"
        ))
    }

    fn distinct(&self, partners: &Partners) -> usize {
        self.keys[0].names.len() + self.keys[1].names.len() - shared(partners)
    }

    fn joins_most(&self, partners: &Partners) -> bool {
        2 * shared(partners) >= self.distinct(partners)
    }

    fn show(&self, side: usize, key: ReadingId) -> String {
        let key = short(&self.keys[side].names[key], 40);
        format!("`{key}` in {}", Printable(&self.tables[side]))
    }

    fn example(&self, [left, right]: [ReadingId; 2]) -> String {
        format!("{} and {}", self.show(0, left), self.show(1, right))
    }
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
