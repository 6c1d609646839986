//! The settings of a join, as a builder: which columns to read, what counts as empty, and whether
//! the keys are times.

use std::time::Duration;

use crate::deadline::{Cancel, Limits};
use crate::progress::Progress;
use crate::tables::cell::MISSING;
use crate::tables::error::TableError;
use crate::tables::time::clock::{Shift, Window};
use crate::tables::time::format::TimeFormat;

/// Says which columns to read from two tables, and how to join them.
///
/// Columns are named in any letter case. None has to be named if the tables have one column in
/// common, and one other column each.
#[derive(Debug, Clone)]
#[must_use]
pub struct Columns {
    /// The key columns of the left table and of the right one. A list is empty if none was named.
    pub(crate) keys: [Vec<String>; 2],
    pub(crate) names: [Option<String>; 2],
    pub(crate) has_header: bool,
    missing: Vec<String>,
    pub(crate) skips_incomplete: bool,
    pub(crate) shared_keys: bool,
    pub(crate) window: Option<Window>,
    pub(crate) shift: Option<Shift>,
    pub(crate) by: Vec<String>,
    pub(crate) time_formats: [TimeFormat; 2],
    pub(crate) limits: Limits,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            keys: Default::default(),
            names: Default::default(),
            has_header: true,
            missing: owned(MISSING.split(' ')),
            skips_incomplete: true,
            shared_keys: false,
            window: None,
            shift: None,
            by: Vec::new(),
            time_formats: Default::default(),
            limits: Limits::default(),
        }
    }
}

fn owned(texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    texts.into_iter().map(Into::into).collect()
}

impl Columns {
    /// Starts with the defaults, under which all columns are worked out from the headers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the key column, which both tables must have.
    pub fn on(self, column: impl Into<String>) -> Self {
        let column = column.into();
        self.left_on([&column]).right_on([&column])
    }

    /// Names the one or more columns of the left table's key. The right table's key has the same
    /// columns, unless [`right_on`](Self::right_on) names others.
    pub fn left_on(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.keys[0] = owned(columns);
        self
    }

    /// Names the one or more columns of the right table's key. The left table's key has the same
    /// columns, unless [`left_on`](Self::left_on) names others.
    pub fn right_on(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.keys[1] = owned(columns);
        self
    }

    /// Says which column of the left table holds the names.
    pub fn left(mut self, column: impl Into<String>) -> Self {
        self.names[0] = Some(column.into());
        self
    }

    /// Says which column of the right table holds the names.
    pub fn right(mut self, column: impl Into<String>) -> Self {
        self.names[1] = Some(column.into());
        self
    }

    /// Sets whether CSV has a header. Without one, the columns are called `1`, `2` and so on, and
    /// `1` is the key unless another is named.
    pub fn header(mut self, has_header: bool) -> Self {
        self.has_header = has_header;
        self
    }

    /// Sets the `words` that count as an empty cell, in place of the usual ones such as `NA`,
    /// `nan`, `NULL`, `-` and `#REF!`.
    pub fn missing(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.missing = owned(owned(words).iter().map(|word| word.trim()));
        self
    }

    /// Sets whether a row with an empty key or name, or a row of totals, is skipped with a warning
    /// or is an error. The default is to skip it.
    ///
    /// A [`Matcher`](crate::matching::Matcher) allows for rows that are missing, but a
    /// [`Solver`](crate::cards::Solver) could give a false verdict without them. So without skipping, a
    /// footer other than a count is an error too, and so are a header that is like the names below it
    /// and a time whose year is in doubt.
    pub fn skip_incomplete(mut self, skip: bool) -> Self {
        self.skips_incomplete = skip;
        self
    }

    /// Sets whether to leave out the keys that only one table has. This is meant for exact solving.
    /// [`Matcher::match_tables`](crate::matching::Matcher::match_tables) ignores it, and decides
    /// for itself which keys to leave out.
    pub fn shared_keys(mut self, only_shared: bool) -> Self {
        self.shared_keys = only_shared;
        self
    }

    /// Reads the keys as times. Rows that lie within `window` of each other may then be one event.
    ///
    /// ```
    /// use soothsat::tables::{Columns, Table};
    ///
    /// let left = Table::from_rows("door", ["at", "id"], [["2024-01-31 09:00:00", "7f3a"]])?;
    /// let right = Table::from_rows("server", ["at", "user"], [["1706695212", "ada"]])?;
    /// let columns = Columns::new().within("30s".parse()?).shift("1h".parse()?);
    /// assert_eq!(left.join(right, &columns)?.readings.to_string(), "1\n7f3a -> ada");
    /// # Ok::<(), soothsat::tables::TableError>(())
    /// ```
    pub fn within(mut self, window: Window) -> Self {
        self.window = Some(window);
        self
    }

    /// Says how far the right log is ahead of the left one, and so reads the keys as times. By
    /// default the shift is found from the data, and so is the window.
    pub fn shift(mut self, shift: Shift) -> Self {
        self.shift = Some(shift);
        self.window.get_or_insert(Window::Auto);
        self
    }

    /// Names further `columns`, such as a site, in which two rows must agree to be one event. It
    /// applies to a join [`within`](Self::within) a window.
    pub fn by(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.by = owned(columns);
        self
    }

    /// Says how the keys of each table spell their times. By default the common spellings are
    /// recognised.
    pub fn time_formats(mut self, left: TimeFormat, right: TimeFormat) -> Self {
        self.time_formats = [left, right];
        self
    }

    /// Sets a time limit for the join. If it is reached, the join fails, and
    /// [`TableError::gave_up`] says so.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.timeout = Some(limit);
        self
    }

    /// Makes the join give up once [`Cancel::cancel`] is called on `cancel`.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.limits.cancel = Some(cancel.clone());
        self
    }

    /// Keeps `progress` up to date with what the join is doing.
    pub fn tell(mut self, progress: &Progress) -> Self {
        self.limits.progress = Some(progress.clone());
        self
    }

    /// Tells whether a cleaned `cell` counts as empty.
    pub(crate) fn is_missing(&self, cell: &str) -> bool {
        cell.is_empty() || self.missing.iter().any(|word| word == cell)
    }

    /// Refuses settings that contradict each other.
    pub(crate) fn check(&self) -> Result<(), TableError> {
        let [left, right] = self.keys.each_ref().map(Vec::len);
        let why = match self.window {
            Some(_) if self.shared_keys => {
                "shared keys do not go with a window, since that already keeps only the period that both logs cover"
            }
            None if !self.by.is_empty() => {
                "joining by another column besides the time needs a window"
            }
            None if left != right && left.min(right) > 0 => {
                "the left key and the right key must have the same number of columns"
            }
            _ => return Ok(()),
        };
        Err(TableError::new(why.into(), []))
    }
}
