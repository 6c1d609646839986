//! Formats the rows of a benchmark as a text table.

use std::time::Duration;

use soothsat::internal::align_columns;

use super::row::Row;
use super::trial::Status;

/// The headings of the columns. A last column, which says why cases were not solved, has none.
const HEADER: &str = "engine solved median worst time/case ratio variables clauses nodes";

/// Formats the `rows`, which had this time `limit`.
pub fn render(rows: &[Row], limit: Duration) -> String {
    let title = match (rows[0].lies, rows[0].cards) {
        (Some(lies), _) => format!("Lies: {lies}\n"),
        (_, Some(cards)) => format!("Cards: {cards}\n"),
        _ => String::new(),
    };
    let header = Vec::from_iter(HEADER.split(' ').map(String::from));
    let cells = [header]
        .into_iter()
        .chain(rows.iter().map(|row| cells(row, limit)));
    let lines = align_columns(cells, |column| (1..9).contains(&column));
    title + &String::from_iter(lines.map(|line| line + "\n"))
}

fn cells(row: &Row, limit: Duration) -> Vec<String> {
    let mean = |figure: Option<f64>| figure.map_or("-".into(), |mean| format!("{mean:.1}"));
    let stopped = |why: &str| match row.stopped {
        _ if row.is_solution() || row.status == Status::Failed => {
            format!("{why} at case {} of {}", row.tried, row.cases)
        }
        cases => format!("{why} on {cases} of {}", row.cases),
    };
    // An unsolved case ranks above all solved ones.
    let seconds = row.sorted_seconds();
    let ranked = |[low, high]: [usize; 2]| match seconds.get(high) {
        _ if row.is_solution() => "-".into(),
        Some(high) => time(high.midpoint(seconds[low]), 2),
        None if row.status == Status::TimedOut => format!("> {} s", limit.as_secs_f64()),
        None => "-".into(),
    };
    vec![
        row.name.clone(),
        row.answered.to_string(),
        ranked([(row.cases - 1) / 2, row.cases / 2]),
        ranked([row.cases - 1; 2]),
        row.seconds_per_case
            .map_or("-".into(), |seconds| time(seconds, 2)),
        row.ratio.map_or("-".into(), |ratio| format!("{ratio:.1}x")),
        mean(row.variables),
        mean(row.clauses),
        mean(row.nodes),
        match row.status {
            Status::Done => String::new(),
            Status::TimedOut => stopped("timed out"),
            Status::TooLarge => stopped("formula too large"),
            Status::TooDense => stopped("case too large"),
            Status::GaveUp => stopped("gave up"),
            Status::Failed => stopped("failed"),
        },
    ]
}

pub fn footer(cases: usize, has_processes: bool) -> String {
    let mut footer = format!(
        "Cases: {cases}. The figures from time/case on are means, and need all cases solved.\n"
    );
    if has_processes {
        footer += "A command's time includes starting a process and reading its input: \
            for each formula if it is a solver, and once if it is a solution.\n";
    }
    footer
}

/// Formats a time in µs, ms or s, whichever suits its size.
pub fn time(seconds: f64, decimals: usize) -> String {
    match seconds {
        ..1e-3 => format!("{:.decimals$} µs", seconds * 1e6),
        ..1.0 => format!("{:.decimals$} ms", seconds * 1e3),
        _ => format!("{seconds:.decimals$} s"),
    }
}
