//! `soothsat match`: pairs the names of two noisy tables, and gives each pair a confidence.
//!
//! The library's [`Matcher`] does the work. This module reads the tables, writes the pairs to
//! standard output, and writes a summary to standard error.

mod formats;
mod watchdog;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use soothsat::Syntax;
use soothsat::cards::Readings;
use soothsat::internal::Printable;
use soothsat::matching::{Matcher, Matches, Pair};
use soothsat::tables::{Columns, Joined, Shift, TableError, Window, tidy};

use crate::error::Error;
use crate::flags::args;
use crate::flags::tables::{self, TableArgs};
use crate::io::advice::Advice;
use crate::io::input;
use crate::io::output::{self, Output};
use crate::io::status::Status;
use watchdog::Watchdog;

/// Apart from the puzzles: find which names in two noisy tables belong together, and give each pair a confidence
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A table is CSV or JSON, and may be gzipped. Each row has a key, such as a day or a time, and a name
that was seen under that key. Two names are paired if they tend to appear under the same keys.
A confidence is an estimated probability: of the pairs with 0.9, about nine in ten are right.

Examples:
  soothsat match examples/badges.csv examples/logins.csv
  soothsat match left.csv right.csv --on day --left email --right name --aliases > pairs.csv
  soothsat match examples/door.csv examples/server.csv --within auto
  soothsat match examples/badges.csv examples/logins.csv --explain B-317
  soothsat match readings.txt --json")]
pub struct Args {
    /// The left table; if there is no right table, a file with one case of readings [default:
    /// standard input, which `-` also names]
    #[arg(value_name = "LEFT")]
    file: Option<PathBuf>,
    /// The right table
    #[arg(value_name = "RIGHT")]
    tables: Option<PathBuf>,
    /// Treat the keys as times, and join rows that are at most this far apart: `auto`, or a
    /// duration such as 30s
    #[arg(long, value_name = "WINDOW", requires = "tables")]
    within: Option<Window>,
    /// How far the right table's clock is ahead of the left one's, such as -8h; implies
    /// --within auto [default: found from the data]
    #[arg(long, requires = "tables", allow_hyphen_values = true)]
    shift: Option<Shift>,
    /// Join two rows only if they have the same value in this column; may be repeated
    #[arg(long, value_name = "COL", requires = "tables")]
    by: Vec<String>,
    /// A table of pairs that you already know, whose header names the two columns of names; an
    /// earlier output of match works too
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Also write a row for each name that has no partner
    #[arg(long)]
    alone: bool,
    /// Leave out the pairs with a lower confidence than this; 0 gives the best guess for every name
    #[arg(long, value_name = "P", default_value_t = 0.6, value_parser = probability)]
    min_confidence: f64,
    /// Let a name have several partners, such as a second e-mail address or the next holder of a
    /// badge
    #[arg(long)]
    aliases: bool,
    /// Instead of the pairs, explain why this left or right name has its partner, or has none
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "alone",
        allow_hyphen_values = true
    )]
    explain: Option<String>,
    /// Write one JSON object for each pair
    #[arg(long)]
    json: bool,
    /// Give up with exit code 3 if the run takes longer than this, including the time to read the
    /// tables
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    threads: args::Threads,
    #[command(flatten)]
    columns: TableArgs,
}

fn probability(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|p| (0.0..=1.0).contains(p));
    number.ok_or("give a probability from 0 to 1, such as 0.9")
}

/// The result of a match, with the facts about the input that the summary reports.
struct Found {
    matches: Matches<String, String>,
    /// The headings of the two columns of names.
    columns: [String; 2],
    keys: usize,
    /// The lines of the summary that say how the tables were read and joined.
    how_read: String,
}

impl Args {
    fn columns(&self) -> Result<Columns, Error> {
        let mut columns = self.columns.columns()?.skip_incomplete(true).by(&self.by);
        if let Some(window) = self.within {
            columns = columns.within(window);
        }
        if let Some(shift) = self.shift {
            columns = columns.shift(shift);
        }
        Ok(columns)
    }

    fn matcher(&self) -> Matcher {
        let matcher = Matcher::new()
            .aliases(self.aliases)
            .min_confidence(self.min_confidence)
            .timeout(self.timeout.unwrap_or(Duration::MAX));
        match &self.explain {
            Some(name) => matcher.explain(tidy(name)),
            None => matcher,
        }
    }

    fn match_tables(&self, paths: [&PathBuf; 2]) -> Result<Found, Error> {
        let mut columns = self.columns()?;
        let [left, right] = self.columns.read(paths)?;
        let status = Status::start(None);
        if let Some(status) = &status {
            columns = columns.tell(&status.progress);
        }
        let joined = left.join(right, &columns)?;
        drop(status);
        output::warn(&joined.warnings);
        Advice::default().tell(&joined.remedies);
        let how_read = how_read(&joined);
        Ok(Found {
            how_read,
            ..self.find(&joined.readings, joined.columns, &columns)?
        })
    }

    fn match_readings(&self) -> Result<Found, Error> {
        // Readings have no empty cells, so `NA` is an ordinary name in their known pairs.
        let columns = self.columns()?.missing([""]);
        self.find(&only_case(self)?, ["left".into(), "right".into()], &columns)
    }

    /// Matches a `case` whose sides have these `headings`.
    fn find(
        &self,
        case: &Readings,
        headings: [String; 2],
        columns: &Columns,
    ) -> Result<Found, Error> {
        let mut matcher = self.matcher();
        if let Some(path) = &self.known {
            matcher = matcher.known(self.known_pairs(path, &headings, columns)?);
        }
        let status = Status::start(None);
        if let Some(status) = &status {
            matcher = matcher.tell(&status.progress);
        }
        Ok(Found {
            matches: matcher.run(case).map_err(TableError::from)?.into_owned(),
            columns: headings,
            keys: case.iter().len(),
            how_read: String::new(),
        })
    }

    fn known_pairs(
        &self,
        path: &Path,
        names: &[String; 2],
        columns: &Columns,
    ) -> Result<Vec<(String, String)>, Error> {
        // The file is always UTF-8, like our own output, whatever the charset of the tables is.
        let pairs = tables::read(path, tables::UTF_8)?.pairs(names, columns, self.aliases)?;
        if pairs.is_empty() {
            let name = input::name(path);
            let name = Printable(&name);
            output::warn(&[format!("{name} has no pairs, so none is known")]);
        }
        Ok(pairs)
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    args.threads.start()?;
    let watchdog = args.timeout.map(Watchdog::start);
    let found = match (&args.file, &args.tables) {
        (Some(left), Some(right)) => args.match_tables([left, right])?,
        _ => args.match_readings()?,
    };
    drop(watchdog);
    let matches = &found.matches;
    output::warn(&matches.warnings);

    let alone = &matches.unpaired[..if args.alone {
        matches.unpaired.len()
    } else {
        0
    }];
    if args.explain.is_some() {
        formats::explanations(&matches.explanations, args.json, out)?;
    } else if args.json {
        formats::json(&matches.pairs, alone, out)?;
    } else if io::stdout().is_terminal() {
        formats::aligned(&matches.pairs, alone, &found.columns, out)?;
    } else {
        formats::csv(&matches.pairs, alone, &found.columns, out)?;
    }
    out.flush()?;
    output::tell(found.how_read + &summary(matches, found.keys));
    if matches.doubted > confident_pairs(matches) && args.explain.is_none() {
        output::tell(
            "hint: --explain NAME shows why a confidence is low; --min-confidence 0 lists the best guesses, which are often right in this situation",
        );
    }
    Ok(())
}

/// Describes the columns and the clocks that were used, for the first lines of the summary.
fn how_read(joined: &Joined) -> String {
    let [left, right] = [0, 1].map(|side| {
        let key = joined.key_columns[side].join(" and ");
        let [names, key] = [&joined.columns[side], &key].map(|it| Printable(it));
        format!("{names} by {key}")
    });
    let mut text = format!("columns: {left}; {right}\n");
    if let Some([left, right]) = joined.periods {
        text += &format!("left log: {left}\nright log: {right}\n");
    }
    if let Some(clock) = joined.clock {
        text += &format!("right clock: {clock}\n");
    }
    text
}

/// Reads the single case of readings that stands in for two tables.
fn only_case(args: &Args) -> Result<Readings, Error> {
    let any_sizes = args::tolerance(None, Some(args::ANY));
    let input = input::open(args.file.as_deref())?;
    let mut cases = input::Cases::new(input, Syntax::Literal, any_sizes, Advice::default());
    let case = cases.next().ok_or(Error::NoCases)??;
    match cases.next().transpose()? {
        Some(_) => Err(Error::Usage(
            "the input has several cases; give match just one".into(),
        )),
        None => Ok(case),
    }
}

/// The number of pairs with a confidence of 0.9 or more.
fn confident_pairs(matches: &Matches<String, String>) -> usize {
    let is_sure = |pair: &&Pair<_, _>| pair.confidence >= 0.9;
    matches.pairs.iter().filter(is_sure).count()
}

fn summary(matches: &Matches<String, String>, keys: usize) -> String {
    let Matches { pairs, names, .. } = matches;
    let mut text = format!("names: {} left, {} right; keys: {keys}", names[0], names[1]);
    let [left, right] = matches.keys_left_out;
    if left + right > 0 {
        text += &format!(
            "\nkeys left out, as the other table does not cover them: {left} left, {right} right"
        );
    }
    let sure = confident_pairs(matches);
    text += &format!("\npairs: {}, {sure} at 0.9 or more", pairs.len());
    match pairs.iter().filter(|pair| pair.is_alias).count() {
        0 => {}
        aliases => text += &format!(", {aliases} through an alias"),
    }
    let [left, right] = matches.alone;
    text += &format!("\nleft alone: {left} left, {right} right");
    if let names @ 1.. = matches.second_partners {
        text +=
            &format!("\nnames that seem to have a second partner: {names}; --aliases finds those");
    }
    if let Some([left, right]) = matches.missed.map(|shares| shares.map(|it| 100.0 * it)) {
        text += &format!("\nrows that seem to be missing: {left:.0}% left, {right:.0}% right");
    }
    if matches.by_logic {
        text += &format!(
            "\nthe tables agree exactly, so logic answered, on {keys} key{}; few keys can agree by chance",
            if keys == 1 { "" } else { "s" }
        );
    } else if matches.doubted > 0 {
        text += &format!(
            "\npairs lowered below 0.9 because unrelated names also appear together: {}",
            matches.doubted
        );
    }
    text
}
