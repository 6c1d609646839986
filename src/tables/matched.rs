//! Finds the likeliest pairs in two tables with one call.

use super::columns::settings::Columns;
use super::error::TableError;
use super::join::Joined;
use super::read::Table;
use crate::matching::{Matcher, Matches};
use crate::remedy::Remedy;

/// The result of [`Matcher::match_tables`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Matched {
    /// How the tables were read and joined, with any warnings about that.
    pub joined: Joined,
    /// The pairs, and the names that were left alone.
    pub matches: Matches<String, String>,
}

impl Matcher {
    /// Joins two tables, applies the [`known`](Self::known) pairs, and matches the rest. It gives
    /// the same result as `soothsat match LEFT RIGHT`.
    ///
    /// [`Table::join`] followed by [`Matcher::run`] gives the same pairs and confidences.
    ///
    /// [`Columns::shared_keys`] has no effect here, since the matcher finds for itself which keys a
    /// table does not cover.
    ///
    /// The join keeps to the time limit of `columns`, and the match to that of this matcher.
    ///
    /// ```
    /// use soothsat::matching::Matcher;
    /// use soothsat::tables::{Columns, Table};
    ///
    /// let badges = Table::read("badges", "day,badge\n1,B1\n1,B2\n".as_bytes())?;
    /// let logins = Table::read("logins", "day,user\n1,Ada\n1,Bo\n".as_bytes())?;
    /// let matcher = Matcher::new().known([("B1", "Bo")]);
    /// let pairs = matcher.match_tables(badges, logins, &Columns::new())?.matches.pairs;
    /// assert_eq!((&*pairs[1].left, &*pairs[1].right), ("B2", "Ada"));
    /// # Ok::<(), soothsat::tables::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails where [`Table::join`] or [`Matcher::run`] would. [`TableError::gave_up`] tells
    /// whether a limit was the cause, and not the input.
    pub fn match_tables(
        &self,
        left: Table,
        right: Table,
        columns: &Columns,
    ) -> Result<Matched, TableError> {
        let mut joined = left.join(right, &columns.clone().shared_keys(false))?;
        joined.remedies.retain(|&it| it != Remedy::SharedKeys);
        let matches = self.run(&joined.readings)?.into_owned();
        Ok(Matched { joined, matches })
    }
}
