//! Which column of each table is the key, and which holds the names.

use super::error::{TableError, TableFault};
use super::tidy;
use crate::remedy::Remedy;
use crate::text::{Printable, short};

/// The columns to read from two tables, by their names in any letter case.
///
/// None need be named if the tables have one column in common, and one other column each.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Columns {
    key: Option<String>,
    names: [Option<String>; 2],
}

/// A row that names the columns.
#[derive(Clone)]
pub(super) struct Header {
    pub(super) line: u64,
    pub(super) columns: Vec<String>,
    pub(super) follows_title: bool,
}

/// A table's header, and two places in it.
pub(super) struct Choice {
    pub(super) header: Header,
    pub(super) key: usize,
    pub(super) name: usize,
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

    fn places(&self, wanted: &str) -> Vec<usize> {
        self.named()
            .filter(|(_, name)| same_column(name, &tidy(wanted)))
            .map(|(place, _)| place)
            .collect()
    }

    fn list(&self) -> String {
        let mut names = Vec::from_iter(
            self.named()
                .take(30)
                .map(|(_, name)| format!("`{}`", short(name, 40))),
        );
        names.extend(self.named().nth(30).map(|_| "...".into()));
        names.join(", ")
    }
}

impl Columns {
    /// Leaves all columns to be worked out.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the key, which both tables have.
    pub fn on(mut self, column: impl Into<String>) -> Self {
        self.key = Some(column.into());
        self
    }

    /// Names the left table's column of names.
    pub fn left(mut self, column: impl Into<String>) -> Self {
        self.names[0] = Some(column.into());
        self
    }

    /// Names the right table's column of names.
    pub fn right(mut self, column: impl Into<String>) -> Self {
        self.names[1] = Some(column.into());
        self
    }

    /// Takes the earliest `headers` that fit. If none do, the error is about the first ones.
    pub(super) fn choose(
        &self,
        headers: [&[Header]; 2],
        tables: &[String; 2],
    ) -> Result<[Choice; 2], TableError> {
        let pairs = headers[0]
            .iter()
            .flat_map(|left| headers[1].iter().map(move |right| [left, right]));
        let fitting = pairs
            .into_iter()
            .find(|&pair| self.choose_in(pair, tables).is_ok());
        self.choose_in(fitting.unwrap_or([&headers[0][0], &headers[1][0]]), tables)
    }

    fn choose_in(
        &self,
        headers: [&Header; 2],
        tables: &[String; 2],
    ) -> Result<[Choice; 2], TableError> {
        let refuse = |cause: String, remedy: Option<Remedy>| {
            let list = |side: usize| {
                format!(
                    "\n  {} has {}",
                    Printable(&tables[side]),
                    headers[side].list()
                )
            };
            TableError::of_both(format!("{cause}{}{}", list(0), list(1)), remedy)
        };
        let find = |side: usize, column: &str| match headers[side].places(column)[..] {
            [place] => Ok(place),
            ref places => {
                let how_many = if places.is_empty() {
                    "no"
                } else {
                    "more than one"
                };
                Err(refuse(
                    format!(
                        "{} has {how_many} column `{}`",
                        Printable(&tables[side]),
                        short(column, 40)
                    ),
                    None,
                ))
            }
        };
        let is_names = |column: &str| {
            self.names
                .iter()
                .flatten()
                .any(|names| same_column(names, column))
        };
        let mut common = headers[0]
            .named()
            .map(|(_, name)| name)
            .filter(|name| !is_names(name) && !headers[1].places(name).is_empty());
        let key =
            match (&self.key, common.next(), common.next()) {
                (Some(key), ..) => key,
                (None, Some(key), None) if key.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Err(TableError::in_table(
                        &tables[0],
                        TableFault::DataForHeader.at(headers[0].line, key),
                    ));
                }
                (None, Some(key), None) => key,
                (None, None, _) => return Err(refuse(
                    "the tables have no column in common; give the key one name in both headers"
                        .into(),
                    None,
                )),
                _ => {
                    return Err(refuse(
                        "the tables have several columns in common; say which is the key".into(),
                        Some(Remedy::KeyColumn),
                    ));
                }
            };
        let choose = |side: usize, remedy: Remedy| {
            let (key, table) = (find(side, key)?, Printable(&tables[side]));
            let mut others = headers[side].named().filter(|&(place, _)| place != key);
            let name = match (&self.names[side], others.next(), others.next()) {
                (Some(column), ..) => find(side, column)?,
                (None, Some((place, _)), None) => place,
                (None, None, _) => {
                    return Err(refuse(format!("{table} has no column but the key"), None));
                }
                _ => {
                    return Err(refuse(
                        format!(
                            "{table} has several columns besides the key; say which holds the names"
                        ),
                        Some(remedy),
                    ));
                }
            };
            if name == key {
                return Err(refuse(
                    format!("one column of {table} cannot hold both the keys and the names"),
                    None,
                ));
            }
            Ok(Choice {
                header: headers[side].clone(),
                key,
                name,
            })
        };
        Ok([
            choose(0, Remedy::LeftColumn)?,
            choose(1, Remedy::RightColumn)?,
        ])
    }
}
