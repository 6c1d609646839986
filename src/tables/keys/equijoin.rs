//! Decides which key of the left table is which key of the right one, by a hash equijoin.
//!
//! The keys are first joined by their text. If some are left over, they are joined again by their
//! [`loose_form`], so that `31/01/2024` meets `2024-01-31`. The second join is refused if it would
//! have to guess a time zone or the order of day and month, or would merge two keys of one table.

use foldhash::HashSet;
use jiff::civil::Time;

use super::distinct::{Forms, Keys};
use super::normal_form::{look_alike_warning, loose_form};
use crate::deadline::{Deadline, Stopped};
use crate::model::rows::{KeyMap, Partners};
use crate::model::{Id, IdVec, ReadingId};
use crate::remedy::Remedy;
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::error::{Notes, TableError, TableFault};
use crate::tables::time::spellings::{self, DateOrder};
use crate::text::{Printable, counted, short};

/// Makes a reading of each key, or with `only_shared` of each key that both tables have.
pub(crate) fn join(
    keys: [Keys<'_>; 2],
    only_shared: bool,
    deadline: Deadline<'_>,
    notes: &mut Notes,
) -> Result<KeyMap, TableError> {
    let join = KeyJoin::new(keys, deadline, notes)?;
    let shared = join.shared();
    let total = join.total();
    if shared == 0 {
        let example = join.show([ReadingId::new(0); 2]);
        // These are the serial days of the years 1954 to 2119.
        let is_serial = |key: &str| matches!(key.parse(), Ok(2e4..8e4));
        let [a, b] = keys.map(|keys| keys.text(ReadingId::new(0)));
        let could_be_one = |serial, date| is_serial(serial) && spellings::is_date(date);
        let (advice, remedy) = if could_be_one(a, b) || could_be_one(b, a) {
            let advice = "the number may be one of Excel's serial days";
            (advice, Some(Remedy::TimeFormat))
        } else {
            ("check that they cover the same keys", join.window_remedy())
        };
        let why = format!("the tables have no key in common, as with {example}; {advice}");
        return Err(TableError::new(why, remedy));
    }
    if only_shared && shared < total {
        let keys = counted(total - shared, "key");
        notes
            .warnings
            .push(format!("left out {keys} that only one table has"));
        return Ok(join.map_of_shared());
    }
    if !join.shares_most() {
        notes
            .warnings
            .push(format!("only {shared} of {total} keys are in both tables"));
        notes.remedies.extend(join.window_remedy());
        notes.remedies.push(Remedy::SharedKeys);
    }
    Ok(join.map_of_all())
}

/// The keys of the left table and of the right one, and which of them are equal.
pub(crate) struct KeyJoin<'a> {
    keys: [Keys<'a>; 2],
    partners: Partners,
}

impl<'a> KeyJoin<'a> {
    /// Joins the keys by their text, or by their [`loose_form`] if that joins more of them. Fails if
    /// the second join would take a guess.
    pub(crate) fn new(
        keys: [Keys<'a>; 2],
        deadline: Deadline<'_>,
        notes: &mut Notes,
    ) -> Result<Self, TableError> {
        let partners = keys[0].all.find_each(&keys[1].all.names);
        let by_text = Self { keys, partners };
        if by_text.shared() == by_text.total() {
            return Ok(by_text);
        }
        check_zone_names(keys)?;
        if by_text.could_gain(deadline)? {
            return by_text.or_by_forms(deadline, notes);
        }
        for keys in keys.into_iter().filter(|&keys| !are_times(keys)) {
            if let Some(warning) = look_alike_warning(&keys.all.names, "key") {
                notes.warn_of(keys.table, warning);
            }
        }
        Ok(by_text)
    }

    /// Counts the keys that both tables have.
    pub(crate) fn shared(&self) -> usize {
        self.partners.iter().flatten().count()
    }

    /// Counts the keys that either table has.
    fn total(&self) -> usize {
        self.keys[0].lines.len() + self.keys[1].lines.len() - self.shared()
    }

    fn shares_most(&self) -> bool {
        2 * self.shared() >= self.total()
    }

    /// Returns each pair of keys that are joined, with the left one first.
    fn pairs(&self) -> impl Iterator<Item = [ReadingId; 2]> {
        (self.partners.entries()).filter_map(|(right, &left)| Some([left?, right]))
    }

    /// Tells for each key of one table whether the other table has it too.
    fn is_shared(&self, side: usize) -> IdVec<ReadingId, bool> {
        let mut is_shared = IdVec::filled(self.keys[side].lines.len(), false);
        for pair in self.pairs() {
            is_shared[pair[side]] = true;
        }
        is_shared
    }

    /// Returns the keys of one table that the other table lacks.
    pub(crate) fn unshared(&self, side: usize) -> impl Iterator<Item = ReadingId> {
        let is_shared = self.is_shared(side);
        is_shared.ids().filter(move |&key| !is_shared[key])
    }

    /// Gives a reading to every key.
    pub(crate) fn map_of_all(&self) -> KeyMap {
        KeyMap::of_all(self.keys.map(|keys| &keys.all.names), &self.partners)
    }

    /// Gives a reading only to the keys that both tables have.
    fn map_of_shared(&self) -> KeyMap {
        let mut map = KeyMap::default();
        let of_left: Partners = (self.is_shared(0).entries())
            .map(|(key, shared)| shared.then(|| map.keys.push(self.keys[0].text(key))))
            .collect();
        let of_right = self.partners.iter().map(|&left| of_left[left?]).collect();
        map.reading_of = [of_left, of_right];
        map
    }

    /// Tells whether two keys that are not joined have the same loose form. Only then is it worth
    /// parsing all the keys.
    fn could_gain(&self, deadline: Deadline<'_>) -> Result<bool, Stopped> {
        if (self.keys.iter()).any(|keys| keys.lines.len() == self.shared()) {
            return Ok(false);
        }
        let forms = |side: usize, key| {
            DateOrder::BOTH.map(|order| loose_form(self.keys[side].text(key), order))
        };
        let mut of_left = HashSet::default();
        for key in self.unshared(0) {
            deadline.check()?;
            of_left.extend(forms(0, key));
        }
        for key in self.unshared(1) {
            deadline.check()?;
            if forms(1, key).iter().any(|form| of_left.contains(form)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the join by loose forms if that adds to this join, and otherwise this one.
    fn or_by_forms(self, deadline: Deadline<'_>, notes: &mut Notes) -> Result<Self, TableError> {
        let keys = self.keys;
        let [left, right] = keys.map(|keys| loose_forms(keys, deadline));
        let ways = [left?, right?];
        let both_ways = (ways[0].iter()).flat_map(|a| ways[1].iter().map(move |b| [a, b]));
        let joins = both_ways.map(|forms| {
            let partners = forms[0].partners(forms[1]);
            (forms, Self { keys, partners })
        });
        let best = joins.max_by_key(|(_, join)| join.shared());
        let Some((forms, by_forms)) = best.filter(|(_, join)| join.shared() > self.shared()) else {
            return Ok(self);
        };
        let Some(gained) = by_forms
            .pairs()
            .find(|pair| self.partners[pair[1]].is_none())
        else {
            return Ok(self);
        };
        let example = self.show(gained);

        if let Some(side) = ways.iter().position(|ways| ways.len() > 1) {
            let table = Printable(keys[side].table);
            let why = format!(
                "{example} may be one date, but the keys of {table} do not show whether the day or the month comes first; write its dates as 2024-01-31"
            );
            let remedies = self.window_remedy().into_iter().chain([Remedy::TimeFormat]);
            return Err(TableError::new(why, remedies));
        }
        if let Some(pair) = by_forms.pairs().find(|&it| self.only_one_has_offset(it)) {
            let why = format!(
                "{} may be hours apart, since only one has an offset from UTC; give both tables offsets, or join them within a window, which finds the shift between their clocks",
                self.show(pair)
            );
            return Err(TableError::new(why, [Remedy::Within]));
        }
        let Some((side, [a, b])) = (0..2).find_map(|side| Some((side, forms[side].collision()?)))
        else {
            notes.warnings.push(format!(
                "joined keys that are spelled differently, such as {example}"
            ));
            return Ok(by_forms);
        };
        // If a table has both `A1` and `A01` and most keys are joined by their text, then spelling
        // matters in these tables.
        if self.shares_most() && (0..2).all(|side| forms[side].is_unique(gained[side])) {
            notes.warnings.push(format!(
                "kept keys such as {example} apart, since one table has distinct keys that differ only in spelling"
            ));
            return Ok(self);
        }
        let why = format!(
            "{example} look like one key, but so would `{}` and {}; spell each key one way in both tables",
            short(keys[side].text(a), 40),
            keys[side].show(b)
        );
        Err(TableError::new(why, self.window_remedy()))
    }

    /// Tells whether one of two keys with the same loose form is a local time, and the other has an
    /// offset from UTC. Midnight does not count, since programs write a plain date that way.
    fn only_one_has_offset(&self, pair: [ReadingId; 2]) -> bool {
        let [left, right] = [0, 1].map(|side| {
            let parts = self.keys[side].text(pair[side]).split(BETWEEN_PARTS);
            parts.map(spellings::moment_in_any_order)
        });
        let mut moments = left.zip(right).filter_map(|(left, right)| left.zip(right));
        moments.any(|(a, b)| a.has_offset != b.has_offset && a.utc.time() != Time::midnight())
    }

    /// Suggests a join within a window, if the keys of both tables are times.
    fn window_remedy(&self) -> Option<Remedy> {
        (self.keys.into_iter().all(are_times)).then_some(Remedy::Within)
    }

    /// Quotes a left key and a right key, for a message.
    fn show(&self, [left, right]: [ReadingId; 2]) -> String {
        let [left, right] = [self.keys[0].show(left), self.keys[1].show(right)];
        format!("{left} and {right}")
    }
}

/// Indexes the `keys` by their loose forms. That is done twice if they do not settle whether the day or
/// the month comes first.
fn loose_forms(keys: Keys<'_>, deadline: Deadline<'_>) -> Result<Vec<Forms>, Stopped> {
    let forms = |&order: &DateOrder| Forms::new(keys, |key| loose_form(key, order), deadline);
    keys.date_orders(deadline)?.iter().map(forms).collect()
}

/// Refuses a time such as `09:00 CET`, unless the other table names zones too and so may have the same text.
fn check_zone_names(keys: [Keys<'_>; 2]) -> Result<(), TableError> {
    let bare = keys.map(|keys| keys.iter().position(spellings::has_bare_zone));
    let (keys, key) = match bare {
        [Some(key), None] => (keys[0], ReadingId::new(key)),
        [None, Some(key)] => (keys[1], ReadingId::new(key)),
        _ => return Ok(()),
    };
    Err(keys.error(key, TableFault::BareZone(short(keys.text(key), 60))))
}

/// Tells whether the first ten keys have a time of day, or could be Unix times between 1979 and 2128.
fn are_times(keys: Keys<'_>) -> bool {
    let is_time = |key: &str| match key.parse::<f64>() {
        Ok(number) => [1.0, 1e3, 1e6, 1e9]
            .iter()
            .any(|unit| (3e8..5e9).contains(&(number / unit))),
        Err(_) => key.contains(':') && spellings::is_date(&key.replace(BETWEEN_PARTS, " ")),
    };
    keys.iter().take(10).all(is_time)
}
