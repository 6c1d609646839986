//! The distinct keys of one table, and two ways to group them: by a label, or by a normal form.
//!
//! Both are a hash aggregation, as in SQL's `GROUP BY`. Keys are numbered with `ReadingId`, since
//! each will become a reading.

use foldhash::HashMap;

use super::normal_form::exact_form;
use super::styles::has_several_styles;
use crate::deadline::{Deadline, Stopped};
use crate::model::interner::Dictionary;
use crate::model::rows::Partners;
use crate::model::{IdVec, ReadingId};
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::error::{TableError, TableFault};
use crate::tables::time::spellings::DateOrder;
use crate::text::{Printable, short};

/// The distinct keys of a table, numbered in order of appearance.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a> {
    /// The name of the table, for messages.
    pub(crate) table: &'a str,
    pub(crate) all: &'a Dictionary<ReadingId>,
    /// The line on which each key first occurs.
    pub(crate) lines: &'a IdVec<ReadingId, u64>,
}

impl<'a> Keys<'a> {
    pub(crate) fn text(self, key: ReadingId) -> &'a str {
        &self.all.names[key]
    }

    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.lines.ids().map(move |key| self.text(key))
    }

    /// Returns the orders of day and month in which the dates among the keys can be read.
    pub(crate) fn date_orders(
        self,
        deadline: Deadline<'_>,
    ) -> Result<&'static [DateOrder], Stopped> {
        let parts = self.iter().flat_map(|key| key.split(BETWEEN_PARTS));
        DateOrder::fitting(parts, deadline)
    }

    /// Groups the keys by their `labels`, of which there is one for each key.
    pub(crate) fn regroup(self, labels: impl Iterator<Item = &'a str>) -> Groups {
        let mut groups = Groups::default();
        for (label, &line) in labels.zip(self.lines.iter()) {
            let group = groups.labels.id(label, "key");
            (groups.of_key).push(group.expect("the labels are pieces of keys that kept the limit"));
            groups.lines.resize(groups.labels.names.len(), line);
        }
        groups
    }

    /// Groups the keys that have the same [`exact_form`] under the first of their spellings. Returns `None`
    /// if all values differ.
    pub(crate) fn group_by_value(self, deadline: Deadline<'_>) -> Result<Option<Groups>, Stopped> {
        if !has_several_styles(self.iter()) {
            return Ok(None);
        }
        let orders = self.date_orders(deadline)?;
        let values = |key: &str| orders.iter().map(|&order| exact_form(key, order)).collect();
        let forms = Forms::new(self, values, deadline)?;
        let labels = forms.first.iter().map(|&key| self.text(key));
        Ok(forms.collision().map(|_| self.regroup(labels)))
    }

    /// Quotes a key and names its table, for a message.
    pub(crate) fn show(self, key: ReadingId) -> String {
        let (key, table) = (short(self.text(key), 40), Printable(self.table));
        format!("`{key}` in {table}")
    }

    /// Reports a `fault` on the first line that has `key`.
    pub(crate) fn error(self, key: ReadingId, fault: TableFault) -> TableError {
        TableError::in_table(self.table, fault.at(self.lines[key], ""))
    }
}

/// The keys of a table, grouped under labels that can serve as keys themselves.
#[derive(Default)]
pub(crate) struct Groups {
    /// The group of each of the original keys.
    pub(crate) of_key: IdVec<ReadingId, ReadingId>,
    pub(crate) labels: Dictionary<ReadingId>,
    /// The line on which each group first occurs.
    pub(crate) lines: IdVec<ReadingId, u64>,
}

impl Groups {
    pub(crate) fn keys<'a>(&'a self, table: &'a str) -> Keys<'a> {
        Keys {
            table,
            all: &self.labels,
            lines: &self.lines,
        }
    }
}

/// The keys of a table, indexed by some normal form.
#[derive(Default)]
pub(super) struct Forms {
    /// For each form, the first key that has it.
    first_with: HashMap<String, ReadingId>,
    /// For each key, the first key that has the same form.
    first: IdVec<ReadingId, ReadingId>,
}

impl Forms {
    pub(super) fn new(
        keys: Keys<'_>,
        form: impl Fn(&str) -> String,
        deadline: Deadline<'_>,
    ) -> Result<Self, Stopped> {
        let mut forms = Self::default();
        for (step, key) in (0..).zip(keys.lines.ids()) {
            deadline.check_at(step)?;
            let first = forms.first_with.entry(form(keys.text(key))).or_insert(key);
            forms.first.push(*first);
        }
        Ok(forms)
    }

    /// Returns the first two keys that have the same form, if there are any.
    pub(super) fn collision(&self) -> Option<[ReadingId; 2]> {
        let mut pairs = self.first.entries().map(|(key, &first)| [first, key]);
        pairs.find(|[first, key]| first != key)
    }

    /// Tells whether no other key has the form of `key`.
    pub(super) fn is_unique(&self, key: ReadingId) -> bool {
        let alike = self.first.iter().filter(|&&it| it == self.first[key]);
        alike.count() == 1
    }

    /// Finds, for each key of the `right` table, the first key here that has the same form.
    pub(super) fn partners(&self, right: &Self) -> Partners {
        let mut of_first = IdVec::filled(right.first.len(), None);
        for (form, &first) in &right.first_with {
            of_first[first] = self.first_with.get(form).copied();
        }
        right.first.iter().map(|&first| of_first[first]).collect()
    }
}
