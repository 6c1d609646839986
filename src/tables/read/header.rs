//! The header of a table, and the columns of it that were chosen.
//!
//! Columns are looked up by name in any letter case, and are then known by their index.

use crate::tables::cell::tidy;
use crate::tables::error::TableFault;
use crate::text::{Printable, short};

/// The most columns that a message lists, or that are tried as the key.
pub(crate) const MAX_LISTED: usize = 30;

/// The names of a table's columns, and where they were found.
#[derive(Clone, Default)]
pub(crate) struct Header {
    /// The line on which the table starts, below any title. It is 0 for a table from memory.
    pub(crate) line: u64,
    pub(crate) columns: Vec<String>,
    pub(crate) follows_title: bool,
    /// Whether the names come from a row of CSV, which could turn out to be data.
    pub(crate) is_row: bool,
    /// The first column of JSON that holds a list or an object, which messages point out.
    pub(crate) nested: Option<String>,
}

/// A table's header, with the indices of the columns that hold its keys and its names.
pub(crate) struct Choice {
    pub(crate) header: Header,
    /// The columns of the key, followed by any `by` columns.
    pub(crate) keys: Vec<usize>,
    pub(crate) name: usize,
    /// Whether the header was taken for one only because it is the first row. It is not a guess if
    /// the caller named the key.
    pub(crate) is_guess: bool,
    /// Whether a row that could be data may be skipped, which an exact verdict does not allow.
    pub(crate) may_skip: bool,
}

impl Choice {
    pub(crate) fn name_column(&self) -> &str {
        &self.header.columns[self.name]
    }

    pub(crate) fn key_columns(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|&key| &*self.header.columns[key])
    }

    /// Returns the index of each chosen column.
    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> + Clone {
        self.keys.iter().copied().chain([self.name])
    }
}

/// Compares the names of two columns, ignoring letter case.
pub(crate) fn same_column(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.chars()
        .flat_map(char::to_lowercase)
        .eq(b.chars().flat_map(char::to_lowercase))
}

impl Header {
    /// Returns the columns that have a name, with their indices. The index column of a data frame
    /// has no name, or one that pandas made up.
    pub(crate) fn named(&self) -> impl Iterator<Item = (usize, &str)> {
        let columns = self.columns.iter().map(String::as_str).enumerate();
        columns.filter(|(_, name)| !name.is_empty() && !name.starts_with("Unnamed: "))
    }

    /// Finds all columns that are called `wanted` in any letter case.
    pub(crate) fn find_all(&self, wanted: &str) -> Vec<usize> {
        let wanted = tidy(wanted);
        let matching = self.named().filter(|(_, name)| same_column(name, &wanted));
        matching.map(|(index, _)| index).collect()
    }

    /// Finds the column that is called `wanted` in exactly that letter case, if there is only one.
    pub(crate) fn find_exact(&self, wanted: &str) -> Option<usize> {
        let mut matching = self.named().filter(|(_, name)| *name == tidy(wanted));
        let (index, _) = matching.next()?;
        matching.next().is_none().then_some(index)
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        !self.find_all(column).is_empty()
    }

    /// Lists the columns on a new line, to be appended to a message.
    pub(crate) fn list(&self, table: &str) -> String {
        let shown = self.named().take(MAX_LISTED);
        let names = Vec::from_iter(shown.map(|(_, name)| format!("`{}`", short(name, 40))));
        let mut list = format!("\n  {} has {}", Printable(table), names.join(", "));
        if self.named().count() > MAX_LISTED {
            list += ", ...";
        }
        if let Some(column) = &self.nested {
            list += &format!("; {}", TableFault::Nested(short(column, 24)));
        }
        list
    }
}
