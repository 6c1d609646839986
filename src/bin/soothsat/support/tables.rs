//! Two tables, from the files and the columns that the arguments name.

use std::path::{Path, PathBuf};

use soothsat::tables::{Columns, Joined, Table};

use crate::support::error::Error;
use crate::support::{input, output};

#[derive(Debug, clap::Args)]
pub struct ColumnArgs {
    /// The column of keys, which both tables have [default: the only one in common]
    #[arg(long, value_name = "COL", requires = "tables")]
    on: Option<String>,
    /// The left table's column of names [default: its only other one]
    #[arg(long, value_name = "COL", requires = "tables")]
    left: Option<String>,
    /// The right table's column of names [default: its only other one]
    #[arg(long, value_name = "COL", requires = "tables")]
    right: Option<String>,
}

pub fn join([left, right]: [&PathBuf; 2], args: &ColumnArgs) -> Result<Joined, Error> {
    if input::is_stdin(left) && input::is_stdin(right) {
        return Err(Error::Usage(
            "only one of the two tables can be standard input".into(),
        ));
    }
    let mut columns = Columns::new();
    if let Some(key) = &args.on {
        columns = columns.on(key);
    }
    if let Some(names) = &args.left {
        columns = columns.left(names);
    }
    if let Some(names) = &args.right {
        columns = columns.right(names);
    }
    let joined = read(left)?.join(read(right)?, &columns)?;
    for warning in &joined.warnings {
        output::tell(format_args!("warning: {warning}"));
    }
    Ok(joined)
}

fn read(path: &Path) -> Result<Table, Error> {
    Ok(Table::read(&input::name(path), input::open(Some(path))?)?)
}
