//! A failure as text. Nothing that the solution wrote reaches the terminal raw, or at any length.

use std::fmt::Write;

use soothsat::Printable;

use super::Input;
use super::failure::{Failure, Kind};
use super::shrink::Shrunk;

const MAX_LINES: usize = 60;
const MAX_STDERR_LINES: usize = 12;
const MAX_LINE_BYTES: usize = 240;

pub fn failure<I: Input>(shrunk: &Shrunk<I>, repeat: &str) -> String {
    let Failure {
        kind,
        expected,
        run,
    } = &shrunk.failure;
    let mut text = format!("{kind}.\n");
    if shrunk.stop.is_some() {
        text += "Shrinking stopped early, so a smaller input may fail too.\n";
    }
    let plain = |title: &str, text: &str| section(title, &lines(text.as_bytes()), Marks::default());
    text += &plain("Input", &shrunk.input.text());

    let (expected, actual) = (lines(expected.as_bytes()), lines(&run.stdout));
    let marks = Marks {
        line: (0..expected.len().max(actual.len())).find(|&n| expected.get(n) != actual.get(n)),
        spaces: *kind == Kind::WhiteSpace,
    };
    text += &section("Expected", &expected, marks);
    text += &section("Actual", &actual, marks);
    if let Some(line) = marks.line {
        text += &format!(
            "\nThe first difference is in line {}, marked >.\n",
            line + 1
        );
    }
    let stderr = lines(&run.stderr_tail);
    if !stderr.is_empty() {
        let end = &stderr[stderr.len().saturating_sub(MAX_STDERR_LINES)..];
        text += &section("The end of its standard error", end, Marks::default());
    }
    text += &plain(
        "Why the expected output is right",
        &shrunk.input.explanation(),
    );
    text + &format!(
        "\nTo repeat this run:\n  {}\n",
        visible(repeat.as_bytes(), false)
    )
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
