//! What was found, as text. Nothing that the solution wrote reaches the terminal raw, or at any length.

use std::fmt::Write;
use std::time::Duration;

use soothsat::Printable;

use super::failure::{Failure, Kind, is_alike};
use super::problem::Input;
use super::search::Findings;
use super::shrink::Shrunk;
use crate::support::program::End;

const MAX_LINES: usize = 60;
const MAX_STDERR_LINES: usize = 12;
const MAX_LINE_BYTES: usize = 240;

/// `seed` is that of generated cases.
pub fn pass<I>(
    findings: &Findings<I>,
    seed: Option<u64>,
    limit: Duration,
    could_be_harder: bool,
) -> String {
    let counts = findings
        .passed
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"));
    let (time, cases) = findings.slowest;
    let mut text = format!(
        "All {} passed{}: {}.\nThe slowest run took {:.3} s of the {} s allowed, for {cases} of them.\n",
        findings.passed.values().sum::<usize>(),
        seed.map(|seed| format!(", with seed {seed}"))
            .unwrap_or_default(),
        Vec::from_iter(counts).join(", "),
        time.as_secs_f64(),
        limit.as_secs_f64(),
    );
    if findings.unconfirmed > 0 {
        text += &format!(
            "Runs that timed out once, and passed when repeated: {}.\n",
            findings.unconfirmed
        );
    }
    if could_be_harder {
        text += "To test its speed, run again with --hard.\n";
    }
    text
}

/// `white_space` is a lesser failure that the search came across.
pub fn failure<I: Input>(
    shrunk: &Shrunk<I>,
    white_space: Option<&Failure>,
    repeat: &str,
) -> String {
    let Shrunk {
        sample,
        failure,
        stop,
    } = shrunk;
    let is_time_out = matches!(failure.kind, Kind::Ended(End::TimedOut(_)));
    let mut text = format!("{}.\n", failure.kind);
    if is_time_out {
        text += "The time-out was confirmed by running it again. No answer was judged.\n";
    }
    if stop.is_some() {
        text += "Shrinking stopped early, so a smaller input may fail too.\n";
    }
    let plain = |title: &str, text: &str| section(title, &lines(text.as_bytes()), Marks::default());
    text += &plain("Input", &sample.text);
    if !is_time_out {
        text += &comparison(failure);
    }
    let stderr = lines(&failure.run.stderr_tail);
    if !stderr.is_empty() {
        let end = &stderr[stderr.len().saturating_sub(MAX_STDERR_LINES)..];
        text += &section("The end of its standard error", end, Marks::default());
    }
    text += &match is_time_out {
        true => plain("What makes it slow", &sample.input.difficulty()),
        false => plain(
            "Why the expected output is right",
            &sample.input.explanation(),
        ),
    };
    let own = Some(failure).filter(|failure| failure.kind == Kind::WrongAnswer);
    if let Some(note) = white_space.into_iter().chain(own).find_map(spacing) {
        text += &note;
    }
    text + &format!(
        "\nTo repeat this run:\n  {}\n",
        visible(repeat.as_bytes(), false)
    )
}

fn comparison(failure: &Failure) -> String {
    let (expected, actual) = (
        lines(failure.expected.as_bytes()),
        lines(&failure.run.stdout),
    );
    let spaces = failure.kind == Kind::WhiteSpace;
    let differs = |&n: &usize| match (expected.get(n), actual.get(n)) {
        (Some(a), Some(b)) if !spaces => !is_alike(a, b),
        (a, b) => a != b,
    };
    let marks = Marks {
        line: (0..expected.len().max(actual.len())).find(differs),
        spaces,
    };
    let mut text = section("Expected", &expected, marks) + &section("Actual", &actual, marks);
    if let Some(line) = marks.line {
        text += &format!(
            "\nThe first difference is in line {}, marked >.\n",
            line + 1
        );
    }
    text
}

/// The first line that differs in white space, unless a worse difference comes before it.
fn spacing(failure: &Failure) -> Option<String> {
    let (expected, actual) = (
        lines(failure.expected.as_bytes()),
        lines(&failure.run.stdout),
    );
    let pair = (0..expected.len().max(actual.len()))
        .map(|n| [&expected, &actual].map(|lines| lines.get(n).copied().unwrap_or_default()))
        .find(|[a, b]| a != b)
        .filter(|[a, b]| failure.kind == Kind::WhiteSpace || is_alike(a, b))?;
    let [expected, actual] =
        pair.map(|line| visible(&line[..line.len().min(MAX_LINE_BYTES)], true));
    Some(format!(
        "\nIts white space is wrong too: it writes `{actual}` for `{expected}`.\n"
    ))
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// The first line that differs.
    line: Option<usize>,
    /// Whether to show spaces and line ends.
    spaces: bool,
}

fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// The lines under a title: all of them, or those around the marked one.
fn section(title: &str, lines: &[&[u8]], marks: Marks) -> String {
    let start = marks.line.unwrap_or(0).saturating_sub(MAX_LINES / 2);
    let end = lines.len().min(start + MAX_LINES);
    let mut text = format!("\n{title}:\n");
    if start > 0 {
        text += &format!("  ({start} lines left out)\n");
    }
    for (number, line) in lines.iter().enumerate().take(end).skip(start) {
        let mark = if marks.line == Some(number) { '>' } else { ' ' };
        let line = line
            .strip_suffix(b"\n")
            .filter(|_| !marks.spaces)
            .unwrap_or(line);
        let (shown, rest) = line.split_at(line.len().min(MAX_LINE_BYTES));
        let more = if rest.is_empty() {
            String::new()
        } else {
            format!(" ({} bytes left out)", rest.len())
        };
        text += &format!("{mark} {}{more}\n", visible(shown, marks.spaces));
    }
    if end < lines.len() {
        text += &format!("  ({} lines left out)\n", lines.len() - end);
    } else if marks.line == Some(lines.len()) {
        text += "> (end of output)\n";
    }
    text
}

/// Bytes as printable text, with escapes for all else.
fn visible(bytes: &[u8], spaces: bool) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let valid = Printable(chunk.valid()).to_string();
        text += &valid.replace(' ', if spaces { "·" } else { " " });
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}
