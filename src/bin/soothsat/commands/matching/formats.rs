//! Likely pairs as JSON for programs, as CSV for files, and in columns for people.

use std::io::{self, Write};

use serde::Serialize;
use soothsat::Printable;
use soothsat::matching::LikelyPair;

use crate::support::{columns, output};

/// The columns after the two names. Programs rely on them, and on the same keys in JSON.
const FIGURES: [&str; 5] = ["confidence", "both", "left_only", "right_only", "runner_up"];

#[derive(Serialize)]
struct Row<'a> {
    left: &'a str,
    right: &'a str,
    confidence: f64,
    both: usize,
    left_only: usize,
    right_only: usize,
    runner_up: Option<&'a str>,
}

pub fn json(pairs: &[LikelyPair<'_>], out: &mut impl Write) -> io::Result<()> {
    for pair in pairs {
        let row = Row {
            left: pair.left,
            right: pair.right,
            confidence: pair.confidence,
            both: pair.both,
            left_only: pair.left_only,
            right_only: pair.right_only,
            runner_up: pair.runner_up,
        };
        output::json(out, &row)?;
    }
    Ok(())
}

pub fn csv(
    pairs: &[LikelyPair<'_>],
    columns: &[String; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows(pairs, columns, defused) {
        // Unwrapped, so that a closed pipe is still known for one.
        writer
            .write_record(row)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
    }
    writer.flush()
}

/// A name that a spreadsheet will show, and not run as a formula.
fn defused(name: &str) -> String {
    let quote = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    format!("{quote}{name}")
}

pub fn aligned(
    pairs: &[LikelyPair<'_>],
    columns: &[String; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let rows = rows(pairs, columns, |name| Printable(name).to_string());
    columns::aligned(rows, |column| (2..6).contains(&column))
        .try_for_each(|line| writeln!(out, "{line}"))
}

/// The header, and then a row for each pair.
fn rows(
    pairs: &[LikelyPair<'_>],
    columns: &[String; 2],
    name: fn(&str) -> String,
) -> impl Iterator<Item = [String; 7]> + Clone {
    let header = std::array::from_fn(|column| {
        columns
            .get(column)
            .map_or_else(|| FIGURES[column - 2].into(), |own| name(own))
    });
    let rows = pairs.iter().map(move |pair| {
        [
            name(pair.left),
            name(pair.right),
            format!("{:.4}", pair.confidence),
            pair.both.to_string(),
            pair.left_only.to_string(),
            pair.right_only.to_string(),
            pair.runner_up.map(name).unwrap_or_default(),
        ]
    });
    [header].into_iter().chain(rows)
}
