//! Builds a case from two tables of rows `(key, name)`, by grouping the rows by key. Each key
//! becomes a reading, whose cards come from the left table and whose words come from the right.

use super::interner::Dictionary;
use super::{
    Appearances, BuildError, CardId, Id, IdVec, Incidence, Lists, MAX_NAMES, Names, ReadingFault,
    ReadingId, Readings, WordId,
};

impl Readings {
    /// Builds a case from two tables in memory, whose rows are `(key, name)`. Each key becomes a
    /// reading, with its `left` names as cards and its `right` names as words. A repeated row
    /// counts once.
    ///
    /// Nothing is cleaned: `007` and `7` are two keys, and an empty name is a name.
    ///
    /// # Errors
    ///
    /// Fails if both tables are empty, or if a table has over 5,000,000 rows or over 128 MiB of
    /// distinct names or keys.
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
            return Err(BuildError::new(1, ReadingFault::NoRows));
        }
        let partners = left.keys.find_each(&right.keys.names);
        let map = KeyMap::of_all([&left.keys.names, &right.keys.names], &partners);
        Ok(combine(left, right, map))
    }
}

/// For each key of the right table, the id of the equal key in the left table, if there is one.
pub(crate) type Partners = IdVec<ReadingId, Option<ReadingId>>;

/// The rows of one table, with keys and names as ids. The id of a key is local to the table, until
/// a [`KeyMap`] gives the key its reading.
#[derive(Default)]
pub(crate) struct Rows<I> {
    pub(crate) keys: Dictionary<ReadingId>,
    pub(crate) names: Dictionary<I>,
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
            pushed.map_err(|fault| BuildError::new(all.keys.names.len().max(1), fault))?;
        }
        Ok(all)
    }

    /// Adds a row. An error message calls the name a `side`, such as "card".
    pub(crate) fn push(
        &mut self,
        key: &str,
        name: &str,
        side: &'static str,
    ) -> Result<(), ReadingFault> {
        if self.rows.len() == MAX_NAMES / 2 {
            return Err(ReadingFault::TooManyRows);
        }
        // Rows often come sorted by key, so comparing with the previous key saves most lookups.
        let key = match self.rows.last() {
            Some(&(last, _)) if &self.keys.names[last] == key => last,
            _ => self.keys.id(key, "key")?,
        };
        let name = self.names.id(name, side)?;
        self.rows.push((key, name));
        Ok(())
    }

    /// Converts the rows into one side of a case. A row is dropped if its key has no reading, and a
    /// name is dropped if all its rows are.
    fn into_side(
        self,
        readings: usize,
        reading_of: &IdVec<ReadingId, Option<ReadingId>>,
    ) -> (Names<I>, Appearances<I>) {
        let Dictionary { names, .. } = self.names;
        let rows = (self.rows.iter()).filter_map(|&(key, name)| Some((reading_of[key]?, name)));
        side(names, &Lists::from_pairs(readings, rows))
    }
}

/// Makes one side of a case from lists that may repeat a name. It removes the repeats within each
/// reading, and drops the `names` that are in no reading.
pub(crate) fn side<I: Id>(
    names: Names<I>,
    with_repeats: &Lists<ReadingId, I>,
) -> (Names<I>, Appearances<I>) {
    let mut last_in = IdVec::filled(names.len(), None);
    let mut of = Lists::with_capacity(with_repeats.len(), with_repeats.total());
    for (reading, list) in with_repeats.entries() {
        let is_first = |name: &I| last_in[*name].replace(reading) != Some(reading);
        of.push_list(list.iter().copied().filter(is_first));
    }
    let side = Appearances {
        count: names.len(),
        of,
    };
    if last_in.contains(&None) {
        return names.in_use(&side);
    }
    (names, side)
}

/// The result of joining the keys of two tables: which keys become which readings.
#[derive(Default)]
pub(crate) struct KeyMap {
    /// The key of each reading.
    pub(crate) keys: Names<ReadingId>,
    /// For each key of the left table and of the right table, its reading, or `None` if the key is
    /// left out.
    pub(crate) reading_of: [IdVec<ReadingId, Option<ReadingId>>; 2],
}

impl KeyMap {
    /// Makes a reading of every key (a full outer join). The left table's keys come first, and then
    /// those that only the right table has.
    pub(crate) fn of_all([left, right]: [&Names<ReadingId>; 2], partners: &Partners) -> Self {
        let mut keys = left.clone();
        let of_left = ReadingId::all(left.len()).map(Some).collect();
        let mut add = |key| Some(keys.push(&right[key]));
        let of_right = partners.entries().map(|(key, it)| it.or_else(|| add(key)));
        let reading_of = [of_left, of_right.collect()];
        Self { keys, reading_of }
    }
}

/// Builds the case from the rows of both tables, with the readings that `map` gives their keys.
pub(crate) fn combine(left: Rows<CardId>, right: Rows<WordId>, map: KeyMap) -> Readings {
    let KeyMap { keys, reading_of } = map;
    let left = left.into_side(keys.len(), &reading_of[0]);
    let right = right.into_side(keys.len(), &reading_of[1]);
    of_sides(left, right, keys)
}

/// Builds a case from its two sides. `keys` may be empty.
pub(crate) fn of_sides(
    (card_names, cards): (Names<CardId>, Appearances<CardId>),
    (word_names, words): (Names<WordId>, Appearances<WordId>),
    keys: Names<ReadingId>,
) -> Readings {
    Readings {
        cards: card_names,
        words: word_names,
        incidence: Incidence { cards, words },
        lines: Vec::new(),
        keys,
        attachment: None,
    }
}
