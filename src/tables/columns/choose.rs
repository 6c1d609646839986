//! Decides which columns of each table hold the key, and which one holds the names.
//!
//! The caller's settings come first. Otherwise the key is the one column that both headers have, as
//! in a natural join, and the names are in the only other column. If that leaves any doubt, the
//! error lists the columns of both tables.

use super::settings::Columns;
use crate::remedy::Remedy;
use crate::tables::error::TableError;
use crate::tables::read::Table;
use crate::tables::read::header::{Choice, Header, MAX_LISTED, same_column};
use crate::text::{Printable, short};

/// Chooses the columns of the left table and of the right one.
pub(crate) fn choose(tables: [&Table; 2], columns: &Columns) -> Result<[Choice; 2], TableError> {
    let [left, right] = columns.keys.each_ref().map(Vec::as_slice);
    // A key that is named for only one table has the same name in the other.
    let keys = [(left, right), (right, left)].map(|own_and_other| match own_and_other {
        ([], _) if !columns.has_header => vec!["1"],
        ([], named) | (named, _) => named.iter().map(String::as_str).collect(),
    });
    let header = |side: usize, keys: &[&str]| {
        let named = [keys, columns.names[side].as_deref().as_slice()].concat();
        tables[side].header(&named, columns.has_header)
    };
    let mut chooser = Chooser {
        tables,
        headers: [header(0, &keys[0])?, header(1, &keys[1])?],
        columns,
    };
    if !keys[0].is_empty() {
        let choice = |side: usize| chooser.choice(side, &keys[side], false);
        return Ok([choice(0)?, choice(1)?]);
    }
    // If the headers have no column in common, one of them may really be a title. That table is
    // then searched for a row with a column of the other header. The two headers are never given up at
    // once, since any two rows of data could match.
    for (side, other) in [(0, 1), (1, 0)] {
        if chooser.common().is_empty() {
            let names = chooser.headers[other].named();
            let found = names
                .take(MAX_LISTED)
                .find_map(|(_, name)| header(side, &[name]).ok().filter(|header| header.has(name)));
            if let Some(header) = found {
                chooser.headers[side] = header;
            }
        }
    }
    match chooser.common()[..] {
        [key] => Ok([
            chooser.choice(0, &[key], true)?,
            chooser.choice(1, &[key], true)?,
        ]),
        [] => Err(chooser.refuse(
            "the tables have no column in common; say which is the key of each".into(),
            &[Remedy::OwnKeys, Remedy::NoHeader],
        )),
        _ => Err(chooser.refuse(
            "the tables have several columns in common; say which is the key".into(),
            &[Remedy::KeyColumn],
        )),
    }
}

/// Two tables with the headers that were found for them.
struct Chooser<'a> {
    tables: [&'a Table; 2],
    headers: [Header; 2],
    columns: &'a Columns,
}

impl Chooser<'_> {
    /// Returns up to two columns that both headers have, other than the name columns and the `by`
    /// columns.
    fn common(&self) -> Vec<&str> {
        let named = self.columns.names.iter().flatten().chain(&self.columns.by);
        let is_taken = |column: &str| named.clone().any(|name| same_column(name, column));
        let left = self.headers[0].named().map(|(_, name)| name);
        left.filter(|name| !is_taken(name) && self.headers[1].has(name))
            .take(2)
            .collect()
    }

    /// Looks up the columns of one table, which is the left one if `side` is 0.
    fn choice(&self, side: usize, keys: &[&str], is_guess: bool) -> Result<Choice, TableError> {
        let header = &self.headers[side];
        let table = Printable(&self.tables[side].name);
        let find = |column: &str, remedies: &[Remedy]| {
            let shown = short(column, 40);
            match header.find_all(column)[..] {
                [index] => Ok(index),
                [] => Err(self.refuse(format!("{table} has no column `{shown}`"), remedies)),
                _ => header.find_exact(column).ok_or_else(|| {
                    self.refuse(format!("{table} has more than one column `{shown}`"), &[])
                }),
            }
        };
        let keys = (keys.iter().map(|key| find(key, &[Remedy::OwnKeys])))
            .chain(self.columns.by.iter().map(|column| find(column, &[])))
            .collect::<Result<Vec<_>, _>>()?;
        let mut others = header.named().filter(|(index, _)| !keys.contains(index));
        let name = match (&self.columns.names[side], others.next(), others.next()) {
            (Some(column), ..) => find(column, &[])?,
            (None, Some((index, _)), None) => index,
            (None, None, _) => {
                let why = format!("{table} has only the key, and no column for the names");
                return Err(self.refuse(why, &[]));
            }
            _ => {
                let why = format!(
                    "{table} has several columns besides the key; say which holds the names"
                );
                return Err(self.refuse(why, &[[Remedy::LeftColumn, Remedy::RightColumn][side]]));
            }
        };
        let (times, by) = keys.split_at(keys.len() - self.columns.by.len());
        if by.iter().any(|index| times.contains(index)) {
            let why = format!(
                "one column of {table} cannot be both the time and a column in which rows must agree"
            );
            return Err(self.refuse(why, &[]));
        }
        if keys.contains(&name) {
            let why = format!("one column of {table} cannot hold both the keys and the names");
            return Err(self.refuse(why, &[]));
        }
        Ok(Choice {
            header: header.clone(),
            keys,
            name,
            is_guess: is_guess && header.is_row,
            may_skip: self.columns.skips_incomplete,
        })
    }

    /// Makes an error that says `why`, and lists the columns of both tables.
    fn refuse(&self, why: String, remedies: &[Remedy]) -> TableError {
        let [left, right] = [0, 1].map(|side| self.headers[side].list(&self.tables[side].name));
        TableError::new(format!("{why}{left}{right}"), remedies.iter().copied())
    }
}
