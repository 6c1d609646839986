//! Which columns of each table are the key, and which holds the names.

use super::Table;
use super::cells::tidy;
use super::columns::Columns;
use super::error::{TableError, TableFault};
use crate::remedy::Remedy;
use crate::text::{Printable, short};

/// The most columns that a message lists, or that are tried as the key.
const MAX_LISTED: usize = 30;

/// A row that names the columns.
#[derive(Clone, Default)]
pub(super) struct Header {
    /// The first line of the table proper.
    pub(super) line: u64,
    pub(super) columns: Vec<String>,
    pub(super) follows_title: bool,
    /// Whether it is a row of CSV, which might as well be data.
    pub(super) is_row: bool,
    /// A column of JSON that holds a list or an object.
    pub(super) nested: Option<String>,
}

/// A table's header, and places in it.
pub(super) struct Choice {
    pub(super) header: Header,
    pub(super) keys: Vec<usize>,
    pub(super) name: usize,
    /// Whether nothing but its place says that the header is one.
    pub(super) is_guess: bool,
}

impl Choice {
    pub(super) fn name_column(&self) -> &str {
        &self.header.columns[self.name]
    }

    pub(super) fn key_columns(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|&key| &*self.header.columns[key])
    }

    pub(super) fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.keys.iter().copied().chain([self.name])
    }
}

pub(super) fn same_column(a: &str, b: &str) -> bool {
    a.chars()
        .flat_map(char::to_lowercase)
        .eq(b.chars().flat_map(char::to_lowercase))
}

impl Header {
    /// The columns that have a name. A data frame's index has none, or one that pandas made up.
    fn named(&self) -> impl Iterator<Item = (usize, &str)> {
        let columns = self.columns.iter().map(String::as_str).enumerate();
        columns.filter(|(_, name)| !name.is_empty() && !name.starts_with("Unnamed: "))
    }

    pub(super) fn places(&self, wanted: &str) -> Vec<usize> {
        let wanted = tidy(wanted);
        let places = self.named().filter(|(_, name)| same_column(name, &wanted));
        places.map(|(place, _)| place).collect()
    }

    pub(super) fn has(&self, column: &str) -> bool {
        !self.places(column).is_empty()
    }

    /// A line of a message, which lists the columns.
    pub(super) fn list(&self, table: &str) -> String {
        let shown = self.named().take(MAX_LISTED);
        let mut names = Vec::from_iter(shown.map(|(_, name)| format!("`{}`", short(name, 40))));
        names.extend(self.named().nth(MAX_LISTED).map(|_| "...".into()));
        let nested = self
            .nested
            .as_ref()
            .map(|column| format!("; {}", TableFault::Nested(short(column, 24))));
        format!(
            "\n  {} has {}{}",
            Printable(table),
            names.join(", "),
            nested.unwrap_or_default()
        )
    }
}

pub(super) fn choose(tables: [&Table; 2], columns: &Columns) -> Result<[Choice; 2], TableError> {
    let keys = [0, 1].map(
        |side| match (&columns.keys[side][..], &columns.keys[1 - side][..]) {
            ([], _) if !columns.has_header => vec!["1"],
            ([], named) | (named, _) => named.iter().map(String::as_str).collect(),
        },
    );
    let header = |side: usize, keys: &[&str]| {
        let named = [keys, columns.names[side].as_deref().as_slice()].concat();
        tables[side].header(&named, columns.has_header)
    };
    let mut both = Both {
        tables,
        headers: [header(0, &keys[0])?, header(1, &keys[1])?],
        columns,
    };
    if !keys[0].is_empty() {
        return Ok([
            both.choice(0, &keys[0], false)?,
            both.choice(1, &keys[1], false)?,
        ]);
    }
    // One table's header names the key as well as a caller would. So a title is passed over in
    // one table, but never a row in each.
    for side in [0, 1] {
        if both.common().is_empty() {
            let names = both.headers[1 - side].named();
            let found = names
                .take(MAX_LISTED)
                .find_map(|(_, name)| header(side, &[name]).ok().filter(|header| header.has(name)));
            if let Some(header) = found {
                both.headers[side] = header;
            }
        }
    }
    match both.common()[..] {
        [key] => Ok([both.choice(0, &[key], true)?, both.choice(1, &[key], true)?]),
        [] => Err(both.refuse(
            "the tables have no column in common; say which is the key of each".into(),
            &[Remedy::OwnKeys, Remedy::NoHeader],
        )),
        _ => Err(both.refuse(
            "the tables have several columns in common; say which is the key".into(),
            &[Remedy::KeyColumn],
        )),
    }
}

struct Both<'a> {
    tables: [&'a Table; 2],
    headers: [Header; 2],
    columns: &'a Columns,
}

impl Both<'_> {
    /// The columns that both headers have, but for those that are said to hold names.
    fn common(&self) -> Vec<&str> {
        let holds_names = |column: &str| {
            self.columns
                .names
                .iter()
                .flatten()
                .any(|names| same_column(names, column))
        };
        let left = self.headers[0].named().map(|(_, name)| name);
        left.filter(|name| !holds_names(name) && self.headers[1].has(name))
            .take(2)
            .collect()
    }

    fn choice(&self, side: usize, keys: &[&str], is_guess: bool) -> Result<Choice, TableError> {
        let (header, table) = (&self.headers[side], Printable(&self.tables[side].name));
        let find = |column: &str, remedies: &[Remedy]| match (
            &header.places(column)[..],
            short(column, 40),
        ) {
            (&[place], _) => Ok(place),
            ([], column) => Err(self.refuse(format!("{table} has no column `{column}`"), remedies)),
            (_, column) => {
                Err(self.refuse(format!("{table} has more than one column `{column}`"), &[]))
            }
        };
        let keys = keys
            .iter()
            .map(|key| find(key, &[Remedy::OwnKeys]))
            .collect::<Result<Vec<_>, _>>()?;
        let mut others = header.named().filter(|(place, _)| !keys.contains(place));
        let name = match (&self.columns.names[side], others.next(), others.next()) {
            (Some(column), ..) => find(column, &[])?,
            (None, Some((place, _)), None) => place,
            (None, None, _) => {
                return Err(self.refuse(format!("{table} has no column but the key"), &[]));
            }
            _ => {
                let why = format!(
                    "{table} has several columns besides the key; say which holds the names"
                );
                return Err(self.refuse(why, &[[Remedy::LeftColumn, Remedy::RightColumn][side]]));
            }
        };
        if keys.contains(&name) {
            return Err(self.refuse(
                format!("one column of {table} cannot hold both the keys and the names"),
                &[],
            ));
        }
        Ok(Choice {
            header: header.clone(),
            keys,
            name,
            is_guess: is_guess && header.is_row,
        })
    }

    fn refuse(&self, why: String, remedies: &[Remedy]) -> TableError {
        let [left, right] = [0, 1].map(|side| self.headers[side].list(&self.tables[side].name));
        TableError::of_both(format!("{why}{left}{right}"), remedies.iter().copied())
    }
}
