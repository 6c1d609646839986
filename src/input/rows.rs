//! Two lists of rows `(key, name)` to readings: a reading for each key.

use super::interner::Dictionary;
use crate::model::{
    Appearances, BuildError, CardId, Id, IdVec, Incidence, Lists, MAX_NAMES, Names, Place,
    ReadingFault, ReadingId, Readings, WordId,
};

impl Readings {
    /// Readings from two tables in memory, whose rows are `(key, name)`. Each key is a reading, with
    /// its `left` names as cards and its `right` names as words. A repeated row counts once.
    ///
    /// ```
    /// use soothsat::cards::Readings;
    ///
    /// let left = [("mon", "7f3a"), ("tue", "7f3a"), ("tue", "c01d")];
    /// let case = Readings::from_rows(left, [("tue", "bo"), ("mon", "ada")])?;
    /// assert_eq!(case.to_string(), "2\n7f3a -> ada\n7f3a c01d -> bo");
    /// assert_eq!(case.reading(2).unwrap().key(), Some("tue"));
    /// # Ok::<(), soothsat::cards::BuildError>(())
    /// ```
    pub fn from_rows(
        left: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        right: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, BuildError> {
        let (left, right) = (Rows::collect(left, "card")?, Rows::collect(right, "word")?);
        if left.rows.is_empty() && right.rows.is_empty() {
            return Err(BuildError::new(Place::numbered(1), ReadingFault::Missing));
        }
        let partners = left.keys.find_each(&right.keys.names);
        Ok(combine(left, right, &partners))
    }
}

/// For each key of the right table, the same key of the left one, if it has it.
pub(crate) type Partners = IdVec<ReadingId, Option<ReadingId>>;

/// The rows of one table.
#[derive(Default)]
pub(crate) struct Rows<I> {
    pub(crate) keys: Dictionary<ReadingId>,
    names: Dictionary<I>,
    pub(crate) rows: Vec<(ReadingId, I)>,
}

impl<I: Id> Rows<I> {
    fn collect(
        rows: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        side: &'static str,
    ) -> Result<Self, BuildError> {
        let mut all = Self::default();
        for (key, name) in rows {
            let pushed = all.push(key.as_ref(), name.as_ref(), side);
            pushed.map_err(|fault| {
                BuildError::new(Place::numbered(all.keys.names.len().max(1)), fault)
            })?;
        }
        Ok(all)
    }

    /// `side` says what its names are, for messages.
    pub(crate) fn push(
        &mut self,
        key: &str,
        name: &str,
        side: &'static str,
    ) -> Result<(), ReadingFault> {
        if self.rows.len() == MAX_NAMES / 2 {
            return Err(ReadingFault::TooManyRows);
        }
        // Rows often come sorted by key.
        let key = match self.rows.last() {
            Some(&(last, _)) if &self.keys.names[last] == key => last,
            _ => self.keys.id(key, "key")?,
        };
        let name = self.names.id(name, side)?;
        self.rows.push((key, name));
        Ok(())
    }

    fn into_side(
        self,
        readings: usize,
        reading_of: impl Fn(ReadingId) -> ReadingId,
    ) -> (Names<I>, Appearances<I>) {
        let Dictionary { names, .. } = self.names;
        let with_repeats = Lists::from_pairs(
            readings,
            self.rows.iter().map(|&(key, name)| (reading_of(key), name)),
        );
        let mut last_in = IdVec::filled(names.len(), None);
        let mut of = Lists::with_capacity(readings, self.rows.len());
        for (reading, list) in with_repeats.entries() {
            of.push_list(
                list.iter()
                    .copied()
                    .filter(|&name| last_in[name].replace(reading) != Some(reading)),
            );
        }
        let count = names.len();
        (names, Appearances { count, of })
    }
}

/// The readings are the left table's keys, and then those that only the right one has.
pub(crate) fn combine(
    mut left: Rows<CardId>,
    right: Rows<WordId>,
    partners: &Partners,
) -> Readings {
    let Dictionary {
        names: mut keys, ..
    } = std::mem::take(&mut left.keys);
    let reading_of: IdVec<ReadingId, ReadingId> = partners
        .entries()
        .map(|(key, partner)| partner.unwrap_or_else(|| keys.push(&right.keys.names[key])))
        .collect();
    let (card_names, cards) = left.into_side(keys.len(), |key| key);
    let (word_names, words) = right.into_side(keys.len(), |key| reading_of[key]);
    Readings {
        cards: card_names,
        words: word_names,
        incidence: Incidence { cards, words },
        lines: Vec::new(),
        keys,
    }
}
