//! Two tables, from the files and the columns that the arguments name.

use std::path::{Path, PathBuf};

use soothsat::tables::{Columns, Joined, Table, TimeFormat};

use crate::support::advice::Advice;
use crate::support::error::Error;
use crate::support::status::Status;
use crate::support::{input, output};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Tables")]
pub struct TableArgs {
    /// The column of keys; repeat it for a key of several [default: the only one in common]
    #[arg(long, value_name = "COL", requires = "tables")]
    on: Vec<String>,
    /// The left table's key, where the tables call it differently; may be repeated
    #[arg(long, value_name = "COL", requires = "tables")]
    left_on: Vec<String>,
    /// The right table's key; may be repeated
    #[arg(long, value_name = "COL", requires = "tables")]
    right_on: Vec<String>,
    /// The left table's column of names [default: its only other one]
    #[arg(long, value_name = "COL", requires = "tables")]
    left: Option<String>,
    /// The right table's column of names [default: its only other one]
    #[arg(long, value_name = "COL", requires = "tables")]
    right: Option<String>,
    /// Leave out the keys that only one table has
    #[arg(long, requires = "tables")]
    shared_keys: bool,
    /// What counts as an empty cell; '' for nothing else [default: NA,N/A,NaN,NULL,null,None,\N,#N/A]
    #[arg(
        long,
        value_name = "WORDS",
        value_delimiter = ',',
        allow_hyphen_values = true,
        requires = "tables"
    )]
    missing: Option<Vec<String>>,
    /// There is no header: the columns are 1, 2 and so on, and 1 is the key unless another is named
    #[arg(long, requires = "tables")]
    no_header: bool,
    /// The charset of both tables, such as windows-1252, unless they have a byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", requires = "tables")]
    charset: Option<String>,
    /// How the keys spell times: a strptime pattern, excel for serial days, or auto; twice for left and right [default: auto]
    #[arg(long, value_name = "PATTERN", requires = "tables")]
    time_format: Vec<TimeFormat>,
}

/// The values of a flag that is given once for both tables, or once for each.
fn per_table<'a, T>(flag: &str, values: &'a [T]) -> Result<[Option<&'a T>; 2], Error> {
    if values.len() > 2 {
        return Err(Error::Usage(format!(
            "give {flag} once for both tables, or once for each"
        )));
    }
    Ok([values.first(), values.last()])
}

impl TableArgs {
    pub fn columns(&self) -> Result<Columns, Error> {
        if [&self.on, &self.left_on, &self.right_on]
            .iter()
            .all(|key| !key.is_empty())
        {
            return Err(Error::Usage(
                "--left-on and --right-on name both keys, so they cannot take --on".into(),
            ));
        }
        let or_on = |own: &Vec<String>| if own.is_empty() { &self.on } else { own }.clone();
        let [left, right] = per_table("--time-format", &self.time_format)?
            .map(|format| format.cloned().unwrap_or_default());
        let mut columns = Columns::new()
            .time_formats(left, right)
            .left_on(or_on(&self.left_on))
            .right_on(or_on(&self.right_on))
            .header(!self.no_header)
            .shared_keys(self.shared_keys);
        if let Some(names) = &self.left {
            columns = columns.left(names);
        }
        if let Some(names) = &self.right {
            columns = columns.right(names);
        }
        if let Some(words) = &self.missing {
            columns = columns.missing(words);
        }
        Ok(columns)
    }

    pub fn join(
        &self,
        [left, right]: [&PathBuf; 2],
        columns: &Columns,
        advice: &Advice,
        status: Option<Status>,
    ) -> Result<Joined, Error> {
        if input::is_stdin(left) && input::is_stdin(right) {
            return Err(Error::Usage(
                "only one of the two tables can be standard input".into(),
            ));
        }
        let charset = self.charset.as_deref();
        let joined = read(left, charset)?.join(read(right, charset)?, columns)?;
        drop(status);
        output::warn(&joined.warnings);
        advice.tell(&joined.remedies);
        Ok(joined)
    }
}

pub fn read(path: &Path, charset: Option<&str>) -> Result<Table, Error> {
    let (name, file) = (input::name(path), input::open(Some(path))?);
    Ok(Table::read_in(charset.unwrap_or("utf-8"), &name, file)?)
}
