//! A table of pairs that are known already.

use foldhash::HashMap;

use super::cell::tidy;
use super::columns::Columns;
use super::error::{Notes, TableError, TableFault};
use super::read::header::Choice;
use super::read::{Format, Table};
use crate::text::{Printable, short};

impl Table {
    /// Reads this table as pairs, for [`Matcher::run_given`](crate::matching::Matcher::run_given).
    ///
    /// Its header has the two `names` of [`Joined::columns`](super::Joined::columns), or `left` and
    /// `right`, so the output of the command will do. A row with a cell that `columns` counts as
    /// missing is skipped. A name with two partners is an error, unless there may be `aliases`.
    pub fn pairs(
        self,
        names: &[String; 2],
        columns: &Columns,
        aliases: bool,
    ) -> Result<Vec<(String, String)>, TableError> {
        let choice = self.columns_of_pairs(names)?;
        let mut pairs: Vec<(String, String)> = Vec::new();
        let mut seen: [HashMap<String, (usize, u64)>; 2] = Default::default();
        self.rows(&choice, &mut Notes::default(), |line, row| {
            let [left, right] =
                [choice.keys[0], choice.name].map(|place| self.name_in(&row[place]));
            if columns.is_missing(&left) || columns.is_missing(&right) {
                return Ok(());
            }
            let pair = (left, right);
            for (seen, name) in seen.iter_mut().zip([&pair.0, &pair.1]) {
                let (first, first_line) = *seen.entry(name.clone()).or_insert((pairs.len(), line));
                if !aliases && pairs.get(first).is_some_and(|first| *first != pair) {
                    return Err(TableFault::Clash {
                        name: short(name, 40),
                        line: first_line,
                    }
                    .at(line, ""));
                }
            }
            pairs.push(pair);
            Ok(())
        })?;
        Ok(pairs)
    }

    fn columns_of_pairs(&self, [left, right]: &[String; 2]) -> Result<Choice, TableError> {
        // The command puts the side before names that would clash in its header.
        let prefixed = [format!("left_{left}"), format!("right_{right}")];
        for names in [
            prefixed.each_ref().map(|name| &**name),
            [left, right],
            ["left", "right"],
        ] {
            let header = self.header(&names, true)?;
            let places = match names.map(|name| header.places(name)) {
                [left, right] if left == right => left,
                places => places.concat(),
            };
            if let [key, name] = places[..]
                && names.iter().all(|name| header.has(name))
            {
                return Ok(Choice {
                    header,
                    keys: vec![key],
                    name,
                    is_guess: false,
                });
            }
        }
        let [left, right] = if left == right {
            prefixed
        } else {
            [left.clone(), right.clone()]
        };
        let list = self.header(&[], true)?.list(&self.name);
        Err(TableError::of_both(
            format!(
                "known pairs need the columns `{}` and `{}`{list}",
                Printable(&left),
                Printable(&right)
            ),
            [],
        ))
    }

    /// In CSV, a `'` keeps a spreadsheet from running a name as a formula.
    fn name_in(&self, cell: &str) -> String {
        let cell = tidy(cell);
        let guarded = cell.strip_prefix('\'').filter(|name| {
            name.starts_with(['=', '+', '-', '@']) && matches!(self.format, Format::Delimited(_))
        });
        guarded.unwrap_or(&cell).into()
    }
}
