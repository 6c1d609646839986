//! The results as a table for people.

use unicode_width::UnicodeWidthStr;

use super::row::Row;
use super::trial::Status;

pub fn render(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.name.width()).fold(12, usize::max);
    let line =
        |name: &str, rest: String| format!("{name}{}{rest}\n", " ".repeat(width - name.width()));
    let mut table = match (rows[0].lies, rows[0].cards) {
        (Some(lies), _) => format!("Lies: {lies}\n"),
        (_, Some(cards)) => format!("Cards: {cards}\n"),
        _ => String::new(),
    };
    table += &line(
        "engine",
        cells(["time/case", "ratio", "variables", "clauses", "nodes"]),
    );
    for row in rows {
        let stopped = |why: &str| format!("  {why} at case {} of {}", row.answered + 1, row.cases);
        let mean = |figure: Option<f64>| figure.map(|mean| format!("{mean:.1}"));
        let figures = [
            row.seconds_per_case.map(|seconds| time(seconds, 2)),
            row.ratio.map(|ratio| format!("{ratio:.1}x")),
            mean(row.variables),
            mean(row.clauses),
            mean(row.nodes),
        ];
        let rest = match row.status {
            Status::Done => cells(figures.each_ref().map(|c| c.as_deref().unwrap_or("-"))),
            Status::TimedOut => stopped("timed out"),
            Status::TooLarge => stopped("formula too large"),
            Status::Failed => stopped("failed"),
        };
        table += &line(&row.name, rest);
    }
    table
}

pub fn footer(cases: usize, has_processes: bool) -> String {
    let mut footer = format!("Cases: {cases}. Each figure is the mean for one case.\n");
    if has_processes {
        footer += "A command's time includes starting a process and reading its input: \
            for each formula if it is a solver, and once if it is a solution.\n";
    }
    footer
}

fn cells(cells: [&str; 5]) -> String {
    cells.map(|cell| format!(" {cell:>12}")).concat()
}

pub fn time(seconds: f64, decimals: usize) -> String {
    match seconds {
        ..1e-3 => format!("{:.decimals$} µs", seconds * 1e6),
        ..1.0 => format!("{:.decimals$} ms", seconds * 1e3),
        _ => format!("{seconds:.decimals$} s"),
    }
}
