//! Writes the result of a stress test as text.
//!
//! The solution's output cannot be trusted, so it is always shown escaped and cut to a bounded
//! length.

use std::time::Duration;

use soothsat::internal::Printable;

use super::diagnose::{Cause, Diagnosis};
use super::failure::{Kind, equal_but_for_space};
use super::problem::Input;
use super::runner::Counterexample;
use super::search::Findings;

/// The most lines that a section shows. A section is a title with an indented text under it.
const MAX_LINES: usize = 60;
const MAX_STDERR_LINES: usize = 12;

/// How a section shows its lines.
#[derive(Clone, Copy)]
struct Style {
    /// The index of the line that is marked with `>`.
    marked: Option<usize>,
    /// Whether spaces and line ends are made visible.
    shows_spaces: bool,
    /// Whether characters that could pass for ASCII, such as a no-break space or a Cyrillic letter, are
    /// escaped. Only Latin letters with accents cannot.
    escapes_look_alikes: bool,
    /// A line is cut after this many bytes.
    max_line_bytes: usize,
}

const PLAIN: Style = Style {
    marked: None,
    shows_spaces: false,
    escapes_look_alikes: false,
    max_line_bytes: 240,
};
const COMPARED: Style = Style {
    escapes_look_alikes: true,
    ..PLAIN
};
/// This style cuts no generated line, so that the input can be copied from the report.
const INPUT: Style = Style {
    max_line_bytes: 1000,
    ..PLAIN
};

/// The report for a solution that passed every test. `seed` is `None` for a user's own input.
pub fn success<I: Input>(
    findings: &Findings,
    seed: Option<u64>,
    limit: Duration,
    is_hard: bool,
) -> String {
    let passed = &findings.passed;
    let counts = Vec::from_iter(passed.iter().map(|(verdict, n)| format!("{n} {verdict}")));
    let mut text = format!("All {} passed", findings.total());
    if let Some(seed) = seed {
        text += &format!(", with seed {seed}");
    }
    let (time, cases) = findings.slowest;
    let [time, limit] = [time, limit].map(|it| it.as_secs_f64());
    text += &format!(": {}.\n", counts.join(", "));
    text += &format!(
        "The slowest run took {time:.3} s of the {limit} s allowed, for {cases} of the cases.\n"
    );
    text += &format!("Its memory peaked at {}", findings.peak);
    if let Some(most) = I::MEGABYTES.filter(|&most| findings.peak.is_over(most)) {
        text += &format!(
            ", which is over the judge's limit of {most} MB; --memory {most} makes that a failure"
        );
    }
    text += ".\n";
    if let runs @ 1.. = findings.unconfirmed_time_outs {
        text += &format!("Runs that timed out once, and passed when repeated: {runs}.\n");
    }
    if seed.is_some() && !is_hard {
        text += "Next, try --hard. Its large cases find wrong answers as well as slow solutions.\n";
    }
    text
}

/// The report for a solution that failed. `repeat` is the command line that repeats the test.
pub fn failure<I: Input>(
    Counterexample { test, failure }: &Counterexample<I>,
    diagnosis: &Diagnosis,
    findings: &Findings,
    is_hard: bool,
    repeat: &str,
) -> String {
    let cause = diagnosis.as_ref().ok().and_then(Option::as_ref);
    // This is set if the solution failed only on trailing spaces or on the empty input.
    let ordinary_passed = findings.passed_ordinary_inputs.then(|| findings.total());
    let has_answer = !failure.is_time_out() && !matches!(failure.kind, Kind::Memory(_));
    let is_empty = I::EMPTY == Some(&test.text);
    let needs_spaces = matches!(cause, Some(Cause::TrailingSpaces))
        || (ordinary_passed.is_some() && diagnosis.is_err() && !is_empty);
    let mut text = String::new();
    if needs_spaces {
        text += "Only spaces at the ends of lines, shown as ·, make it fail.\n";
        if let Some(count) = ordinary_passed {
            text += &format!("Without them, every input passed: {count} of {count}.\n");
        }
        text += I::TRAILING_SPACES_NOTE;
        text += "\nTo be safe, trim each line, or read the input word by word.\n\nWith them: ";
    } else if is_empty {
        if let Some(count) = ordinary_passed.filter(|&count| count > 0) {
            text += "Only the empty input makes it fail.\n";
            text += &format!("Every other input passed: {count} of {count}.\n");
        }
        text += "The statement allows a count of 0, but does not say that it occurs.\n\nWith it: ";
    }
    text += &format!("{failure}.\n");
    if failure.is_time_out() {
        text += "A second run timed out as well. The output was not checked.\n";
        if is_hard {
            text += I::HARD_TIME_OUT_NOTE;
        }
    }
    if let Some(Cause::RandomOutput) = cause {
        text += "Its output varies from run to run, so this input may pass when you try it.\n";
        text += "Look for code that depends on the order of a hash table, or for an uninitialised variable.\n";
    }
    if diagnosis.is_err() {
        text += "Shrinking stopped early, so a smaller input may fail too.\n";
    }
    let mut input = test.text.clone();
    if needs_spaces {
        input = input.split_inclusive('\n').map(dotted).collect();
    }
    text += &section("Input", &lines(&input), INPUT);
    let expected = lines(&test.expected);
    let actual = lines(&failure.run.stdout);
    if has_answer {
        text += &comparison(&expected, &actual, failure.kind == Kind::WhiteSpace);
    }
    if failure.kind == Kind::WrongAnswer && failure.run.stdout.is_empty() {
        text += "It printed nothing. If it writes to a file, write to standard output instead.\n";
    }
    let stderr = lines(&failure.run.stderr);
    // A sanitizer or an exception names its error at the start, and an assertion at the end.
    let (start, end) = stderr.split_at(stderr.len().saturating_sub(MAX_STDERR_LINES));
    for (part, lines) in [("start", start), ("end", end)] {
        if !lines.is_empty() {
            let shown = &lines[..lines.len().min(MAX_STDERR_LINES)];
            text += &section(&format!("The {part} of its standard error"), shown, PLAIN);
        }
    }
    if has_answer {
        let why = test.input.explanation();
        text += &section("Why the expected output is right", &lines(&why), PLAIN);
    } else if failure.is_time_out() && !needs_spaces {
        let why = slowness(&test.input, cause);
        text += &section("What makes it slow", &lines(&why), PLAIN);
    }
    if failure.kind == Kind::WrongAnswer {
        text.extend(white_space_note(&expected, &actual));
    }
    text + &format!("\nTo repeat this run:\n  {}\n", Printable(repeat))
}

/// Replaces the trailing spaces of `line` with dots.
fn dotted(line: &str) -> String {
    let (start, end) = line.split_at(line.trim_end().len());
    start.to_owned() + &end.replace(' ', "·")
}

/// Explains a time-out. It names a case as the slowest only if that case was timed alone.
fn slowness<I: Input>(input: &I, cause: Option<&Cause>) -> String {
    let all = format!("The time is for all {} cases.", input.cases());
    match cause {
        _ if input.cases() == 1 => input.difficulty(),
        Some(&Cause::SlowestCase(index, time)) => format!(
            "{all} Case {} is the slowest, and takes {:.3} s alone.\n{}",
            index + 1,
            time.as_secs_f64(),
            input.only(&[index]).difficulty()
        ),
        Some(Cause::StateBetweenCases) => {
            format!(
                "{all} No case is slow on its own.\nLook for data that is left over from one case to the next."
            )
        }
        Some(Cause::TrailingSpaces | Cause::RandomOutput) | None => all,
    }
}

/// Shows the expected and the actual output, and marks the first line that differs. A difference in
/// white space counts only if `shows_spaces` is set.
fn comparison(expected: &[&[u8]], actual: &[&[u8]], shows_spaces: bool) -> String {
    let differs = |&n: &usize| match (expected.get(n), actual.get(n)) {
        (Some(a), Some(b)) if !shows_spaces => !equal_but_for_space(a, b),
        (a, b) => a != b,
    };
    let style = Style {
        marked: (0..expected.len().max(actual.len())).find(differs),
        shows_spaces,
        ..COMPARED
    };
    let mut text = section("Expected", expected, style) + &section("Actual", actual, style);
    if let Some(number) = style.marked.map(|index| index + 1) {
        text += &format!("\nThe first difference is in line {number}, marked >.\n");
    }
    text
}

/// Describes the first line that differs, if it differs only in white space.
fn white_space_note(expected: &[&[u8]], actual: &[&[u8]]) -> Option<String> {
    let pair = (0..expected.len().max(actual.len()))
        .map(|n| [expected, actual].map(|lines| lines.get(n).copied().unwrap_or_default()))
        .find(|[a, b]| a != b)
        .filter(|[a, b]| equal_but_for_space(a, b))?;
    let style = Style {
        shows_spaces: true,
        ..COMPARED
    };
    let [expected, actual] =
        pair.map(|line| visible(&line[..line.len().min(style.max_line_bytes)], style));
    Some(format!(
        "\nIts white space is wrong too: it writes `{actual}` instead of `{expected}`.\n"
    ))
}

fn lines(text: &impl AsRef<[u8]>) -> Vec<&[u8]> {
    Vec::from_iter(text.as_ref().split_inclusive(|&byte| byte == b'\n'))
}

/// Shows `lines` under a title. Of a long text it shows the start, or the lines around the marked
/// one.
fn section(title: &str, lines: &[&[u8]], style: Style) -> String {
    let start = style.marked.unwrap_or(0).saturating_sub(MAX_LINES / 2);
    let end = lines.len().min(start + MAX_LINES);
    let mut text = format!("\n{title}:\n");
    if start > 0 {
        text += &format!("  ({start} lines left out)\n");
    }
    for (index, line) in lines.iter().enumerate().take(end).skip(start) {
        let mark = if style.marked == Some(index) {
            '>'
        } else {
            ' '
        };
        let line = match line.strip_suffix(b"\n") {
            Some(bare) if !style.shows_spaces => bare,
            _ => line,
        };
        let (shown, rest) = line.split_at(line.len().min(style.max_line_bytes));
        text += &format!("{mark} {}", visible(shown, style));
        if !rest.is_empty() {
            text += &format!(" ({} bytes left out)", rest.len());
        }
        text += "\n";
    }
    if end < lines.len() {
        text += &format!("  ({} lines left out)\n", lines.len() - end);
    } else if style.marked == Some(lines.len()) {
        text += "> (end of output)\n";
    }
    text
}

/// Turns bytes into printable text, with escapes for control characters and for invalid UTF-8.
fn visible(bytes: &[u8], style: Style) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in Printable(chunk.valid()).to_string().chars() {
            match c {
                ' ' if style.shows_spaces => text.push('·'),
                '\0'..='~' | 'À'..='ž' => text.push(c),
                _ if style.escapes_look_alikes => text.extend(c.escape_unicode()),
                _ => text.push(c),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}
