//! Writes the pairs of `match`: as JSON for programs, as CSV for files, or in aligned columns for a
//! terminal.

use std::io::{self, Write};

use soothsat::internal::{FIGURES, Printable, align_columns, guard};
use soothsat::matching::{Alone, Explanation, Pair};

use crate::io::output;

type Unpaired = Alone<String, String>;

pub fn json(
    pairs: &[Pair<String, String>],
    alone: &[Unpaired],
    out: &mut impl Write,
) -> io::Result<()> {
    pairs.iter().try_for_each(|pair| output::json(out, pair))?;
    alone.iter().try_for_each(|name| output::json(out, name))
}

pub fn explanations(all: &[Explanation], as_json: bool, out: &mut impl Write) -> io::Result<()> {
    if as_json {
        return all.iter().try_for_each(|it| output::json(out, it));
    }
    let texts = all.iter().map(|it| format!("{it}\n"));
    out.write_all(Vec::from_iter(texts).join("\n").as_bytes())
}

pub fn csv(
    pairs: &[Pair<String, String>],
    alone: &[Unpaired],
    columns: &[String; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows(pairs, alone, columns, guard) {
        // The I/O error is taken out of the CSV error, so that a closed pipe is still recognised.
        writer
            .write_record(row)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
    }
    writer.flush()
}

pub fn aligned(
    pairs: &[Pair<String, String>],
    alone: &[Unpaired],
    columns: &[String; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let rows = rows(pairs, alone, columns, |name| Printable(name).to_string());
    align_columns(rows, |column| (2..6).contains(&column))
        .try_for_each(|line| writeln!(out, "{line}"))
}

/// The headings of the first two columns. They are those of the tables, unless two columns of the
/// output would then share a heading.
fn headings([left, right]: &[String; 2]) -> [String; 2] {
    let are_distinct = |[left, right]: &[String; 2]| {
        let [left, right] = [left, right].map(|name| name.to_lowercase());
        left != right && !FIGURES.contains(&&*left) && !FIGURES.contains(&&*right)
    };
    let choices = [
        [left.clone(), right.clone()],
        [format!("left_{left}"), format!("right_{right}")],
    ];
    choices
        .into_iter()
        .find(are_distinct)
        .unwrap_or(["left".into(), "right".into()])
}

/// The header, followed by a row for each pair and for each name in `alone`. `name` escapes a name
/// for the output format.
fn rows(
    pairs: &[Pair<String, String>],
    alone: &[Unpaired],
    columns: &[String; 2],
    name: fn(&str) -> String,
) -> impl Iterator<Item = [String; 7]> + Clone {
    let headings = headings(columns);
    let header = std::array::from_fn(|column| match headings.get(column) {
        Some(own) => name(own),
        None => FIGURES[column - 2].into(),
    });
    let alone = alone.iter().map(move |alone| match alone {
        Alone::Left(left, keys) => {
            [&name(left), "", "", "0", &keys.to_string(), "0", ""].map(String::from)
        }
        Alone::Right(right, keys) => {
            ["", &name(right), "", "0", "0", &keys.to_string(), ""].map(String::from)
        }
    });
    let rows = pairs.iter().map(move |pair| {
        [
            name(&pair.left),
            name(&pair.right),
            format!("{:.4}", pair.confidence),
            pair.both.to_string(),
            pair.left_only.to_string(),
            pair.right_only.to_string(),
            pair.runner_up.as_deref().map(name).unwrap_or_default(),
        ]
    });
    [header].into_iter().chain(rows).chain(alone)
}
