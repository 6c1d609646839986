//! Reads a table of pairs that are known already, such as the output of an earlier match.

use foldhash::HashMap;

use super::settings::Columns;
use crate::model::{MAX_NAMES, ReadingFault};
use crate::tables::cell::tidy;
use crate::tables::error::{TableError, TableFault};
use crate::tables::output::{guard, starts_as_formula};
use crate::tables::read::header::Choice;
use crate::tables::read::{Format, Table};
use crate::text::{Printable, short};

impl Table {
    /// Reads this table as pairs of names, for [`Matcher::known`](crate::matching::Matcher::known).
    ///
    /// The header must have the two `names` of [`Joined::columns`](crate::tables::Joined::columns), or else
    /// `left` and `right`. The output of `soothsat match` therefore qualifies, and so does an empty
    /// file. A row is skipped if `columns` counts one of its names as missing.
    ///
    /// # Errors
    ///
    /// Fails if the header lacks those columns, if a row is malformed, or if there are over
    /// 5,000,000 rows. A name with two partners is an error too, unless `aliases` is true.
    pub fn pairs(
        self,
        names: &[String; 2],
        columns: &Columns,
        aliases: bool,
    ) -> Result<Vec<(String, String)>, TableError> {
        if self.is_blank() {
            return Ok(Vec::new());
        }
        let choice = self.columns_of_pairs(names)?;
        // Pairs take far more memory than their text, so the rows are counted before any is kept.
        let mut numbers = 0..MAX_NAMES / 2;
        self.rows(&choice, |_, _| {
            numbers.next().ok_or(ReadingFault::TooManyRows)?;
            Ok(())
        })?;
        let mut pairs: Vec<(String, String)> = Vec::new();
        // For each name of each side, this holds the index and the line of its first pair.
        let mut seen: [HashMap<String, (usize, u64)>; 2] = Default::default();
        self.rows(&choice, |line, row| {
            let [left, right] =
                [choice.keys[0], choice.name].map(|index| self.unguarded(&row[index]));
            if columns.is_missing(&left) || columns.is_missing(&right) {
                return Ok(());
            }
            let pair = (left, right);
            for (seen, name) in seen.iter_mut().zip([&pair.0, &pair.1]) {
                let (first, earlier) = *seen.entry(name.clone()).or_insert((pairs.len(), line));
                if !aliases && pairs.get(first).is_some_and(|first| *first != pair) {
                    let name = short(name, 40);
                    return Err(TableFault::Clash {
                        name,
                        line: earlier,
                    });
                }
            }
            pairs.push(pair);
            Ok(())
        })?;
        Ok(pairs)
    }

    /// Finds the two columns of names under any of the headers that `soothsat match` may have
    /// written.
    fn columns_of_pairs(&self, [left, right]: &[String; 2]) -> Result<Choice, TableError> {
        // The command adds these prefixes if the plain names would clash in its header.
        let prefixed = [format!("left_{left}"), format!("right_{right}")];
        let guarded = [left, right].map(|name| guard(name));
        let [with_side, guarded, plain] = [prefixed.each_ref(), guarded.each_ref(), [left, right]]
            .map(|names| names.map(String::as_str));
        let mut candidates = [with_side, plain, guarded, ["left", "right"]];
        // In the command's JSON, `left` and `right` hold the names, whatever the tables call their
        // columns.
        if !matches!(self.format, Format::Delimited(_)) && self.header(&[], true)?.has("runner_up")
        {
            candidates.rotate_right(1);
        }
        for names in candidates {
            let header = self.header(&names, true)?;
            let indices = match names.map(|name| header.find_all(name)) {
                [left, right] if left == right => left,
                indices => indices.concat(),
            };
            if let [key, name] = indices[..]
                && names.iter().all(|name| header.has(name))
            {
                return Ok(Choice {
                    header,
                    keys: vec![key],
                    name,
                    is_guess: false,
                    may_skip: true,
                });
            }
        }
        let [left, right] = if left == right { with_side } else { plain }.map(Printable);
        let list = self.header(&[], true)?.list(&self.name);
        let why = format!("known pairs need the columns `{left}` and `{right}`{list}");
        Err(TableError::new(why, []))
    }

    /// Cleans `cell`, and removes the apostrophe that [`guard`] puts before a name in CSV.
    fn unguarded(&self, cell: &str) -> String {
        let cell = tidy(cell);
        // A number with an apostrophe is accepted too, since stored files from version 0.1 have those.
        match (cell.strip_prefix('\''), &self.format) {
            (Some(name), Format::Delimited(_)) if starts_as_formula(name) => name.into(),
            _ => cell.into(),
        }
    }
}
