//! Matches two tables for Python, and returns the pairs and the
//! summary as JSON.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;
use serde::Serialize;
use soothsat::matching::{Alone, Explanation, Matcher, Pair};
use soothsat::tables::{self, Columns, Table};
use soothsat::{Cancel, Remedy};

use crate::failure::{self, invalid};
use crate::worker;

/// A table as Python passes it. A file is opened later, on the worker thread.
enum Source {
    File(PathBuf),
    Memory(Table),
}

impl Source {
    /// Takes either a path, or a list of each column's name and cells. The cells are copied now,
    /// while the GIL is held.
    fn new(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyString>() {
            return given.extract().map(Self::File);
        }
        let columns: Vec<(String, Vec<PyBackedStr>)> = given.extract()?;
        let height = columns.iter().map(|(_, cells)| cells.len()).max();
        // Python passes no cells for a column that is not needed.
        let row = |row: usize| {
            columns
                .iter()
                .map(move |(_, cells)| cells.get(row).map_or("", |cell| &**cell))
        };
        let table = Table::from_rows(
            name,
            columns.iter().map(|(name, _)| name),
            (0..height.unwrap_or(0)).map(row),
        );
        table.map(Self::Memory).map_err(failure::of_table)
    }

    /// Reads the table in a `charset`. If the file is not valid in it, the error suggests
    /// `charset_hint`, the value of `charset=` that would read this file as windows-1252.
    fn read(self, charset: &str, charset_hint: Option<[&str; 2]>) -> PyResult<Table> {
        match self {
            Self::Memory(table) => Ok(table),
            Self::File(path) => {
                let named = |error: io::Error| {
                    io::Error::new(error.kind(), format!("cannot open {path:?}: {error}"))
                };
                let file = File::open(&path).map_err(named)?;
                Table::read_in(charset, &path.to_string_lossy(), file).map_err(|error| match charset_hint {
                    Some([left, right]) if error.remedies().contains(&Remedy::Charset) => invalid(format_args!(
                        "{error}\nhint: charset=('{left}', '{right}') reads it as Excel saves it in Western Europe and the Americas"
                    )),
                    _ => failure::of_table(error),
                })
            }
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    left_on: Vec<String>,
    right_on: Vec<String>,
    left: Option<String>,
    right: Option<String>,
    missing: Option<Vec<String>>,
    no_header: bool,
    charset: [String; 2],
    within: Option<String>,
    shift: Option<String>,
    by: Vec<String>,
    time_format: [String; 2],
    explain: Option<String>,
    /// For each table and column, this maps a name that is known or to be explained to its spelling
    /// in that column.
    spellings: [HashMap<String, HashMap<String, String>>; 2],
    alone: bool,
    min_confidence: f64,
    aliases: bool,
    timeout: Option<f64>,
    threads: Option<i64>,
}

impl Options {
    fn columns(&self) -> PyResult<Columns> {
        let [left, right] = self.time_format.each_ref().map(|format| format.parse());
        let mut columns = Columns::new()
            .time_formats(left.map_err(invalid)?, right.map_err(invalid)?)
            .by(&self.by)
            .left_on(&self.left_on)
            .right_on(&self.right_on)
            .header(!self.no_header);
        if let Some(names) = &self.left {
            columns = columns.left(names);
        }
        if let Some(names) = &self.right {
            columns = columns.right(names);
        }
        if let Some(words) = &self.missing {
            columns = columns.missing(words);
        }
        if let Some(window) = &self.within {
            columns = columns.within(window.parse().map_err(invalid)?);
        }
        if let Some(shift) = &self.shift {
            columns = columns.shift(shift.parse().map_err(invalid)?);
        }
        Ok(columns)
    }

    fn matcher(&self, cancel: &Cancel) -> PyResult<Matcher> {
        Ok(Matcher::new()
            .min_confidence(self.min_confidence)
            .aliases(self.aliases)
            .timeout(worker::time_limit(self.timeout)?)
            .cancel_on(cancel))
    }
}

/// The result for Python: the rows of `match --json`, and the figures of its summary.
#[derive(Serialize)]
struct Found<'a> {
    pairs: &'a [Pair<String, String>],
    unpaired: &'a [Alone<String, String>],
    columns: &'a [String; 2],
    names: [usize; 2],
    alone: [usize; 2],
    missed: Option<[f64; 2]>,
    keys_left_out: [usize; 2],
    doubted: usize,
    second_partners: usize,
    by_logic: bool,
    shift: Option<f64>,
    window: Option<f64>,
    /// Each explanation, with the text that the command prints for it.
    explanations: Vec<(&'a Explanation, String)>,
    warnings: Vec<String>,
}

/// Joins and matches two tables on a worker thread.
///
/// # Errors
///
/// Raises `ValueError` for a bad table or option, `OSError` for a file that cannot be opened, and
/// `GaveUp` if a limit is reached.
#[pyfunction]
pub fn match_tables(
    py: Python<'_>,
    tables: (Bound<'_, PyAny>, Bound<'_, PyAny>),
    known: Option<&Bound<'_, PyAny>>,
    options: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let options: Options = failure::options(options)?;
    let threads = match options.threads {
        None => 0,
        Some(threads @ 1..=1024) => threads as usize,
        Some(_) => return Err(invalid("threads must be from 1 to 1024")),
    };
    let tables = (
        Source::new("the left table", &tables.0)?,
        Source::new("the right table", &tables.1)?,
    );
    let known = known.map(|known| Source::new("known", known)).transpose()?;
    worker::run(py, worker::time_limit(options.timeout)?, move |cancel| {
        // The global pool would have no threads in a child after `fork`.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(io::Error::other)?
            .install(|| read_and_match(tables, known, &options, cancel))
    })
}

/// Reads the tables and the known pairs, matches them, and returns a [`Found`] as JSON.
fn read_and_match(
    (left, right): (Source, Source),
    known: Option<Source>,
    options: &Options,
    cancel: &Cancel,
) -> PyResult<String> {
    let columns = options.columns()?.cancel_on(cancel);
    let mut matcher = options.matcher(cancel)?;
    let [of_left, of_right] = &options.charset;
    let left = left.read(of_left, Some(["windows-1252", of_right]))?;
    let right = right.read(of_right, Some([of_left, "windows-1252"]))?;
    let joined = left.join(right, &columns).map_err(failure::of_table)?;
    let names = &joined.columns;
    // This looks up how a table spells a name that the caller gave as an object, so that 70 finds
    // 70.0.
    let spelled = |side: usize, name: &str| {
        options.spellings[side]
            .get(&names[side])?
            .get(name)
            .cloned()
    };
    let mut of_known = Vec::new();
    if let Some(known) = known {
        let is_file = matches!(known, Source::File(_));
        let pairs = known
            .read("utf-8", None)?
            .pairs(names, &columns, options.aliases);
        let pairs = pairs.map_err(failure::of_table)?.into_iter();
        if is_file && pairs.len() == 0 {
            of_known.push("the file of known pairs has no pairs, so none is known".into());
        }
        matcher = matcher.known(pairs.map(|(left, right)| {
            (
                spelled(0, &left).unwrap_or(left),
                spelled(1, &right).unwrap_or(right),
            )
        }));
    }
    if let Some(name) = options.explain.as_deref().map(tidy) {
        matcher = matcher.explain(spelled(0, &name).or(spelled(1, &name)).unwrap_or(name));
    }
    let found = matcher
        .run(&joined.readings)
        .map_err(|error| failure::of_table(error.into()))?
        .into_owned();

    let mut warnings = joined.warnings.clone();
    if let Some(last) = warnings.last_mut() {
        *last = failure::with_hints(&last, &joined.remedies);
    }
    let found = Found {
        pairs: &found.pairs,
        unpaired: if options.alone { &found.unpaired } else { &[] },
        columns: &joined.columns,
        names: found.names,
        alone: found.alone,
        missed: found.missed,
        keys_left_out: found.keys_left_out,
        doubted: found.doubted,
        second_partners: found.second_partners,
        by_logic: found.by_logic,
        shift: joined.clock.map(|clock| clock.shift.seconds()),
        window: joined.clock.map(|clock| clock.window.as_secs_f64()),
        explanations: found
            .explanations
            .iter()
            .map(|it| (it, it.to_string()))
            .collect(),
        warnings: [&of_known[..], &warnings, &found.warnings].concat(),
    };
    serde_json::to_string(&found).map_err(invalid)
}

/// Cleans a cell as the join does, so that Python can tell which of its texts a result refers to.
#[pyfunction]
pub fn tidy(cell: &str) -> String {
    tables::tidy(cell).into()
}
