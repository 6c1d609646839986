//! The results as a table for people.

use super::trial::{Row, Status};

pub fn render(rows: &[Row]) -> String {
    let mut table = line(
        "engine",
        ["time/case", "ratio", "variables", "clauses", "nodes"],
    );
    for row in rows {
        let name = format!("{} {}", row.engine, row.encoding.as_deref().unwrap_or(""));
        let stopped = |why: &str| {
            format!(
                "{name:<12}  {why} at case {} of {}\n",
                row.answered + 1,
                row.cases
            )
        };
        let mean = |figure: Option<f64>| figure.map(|mean| format!("{mean:.1}"));
        let cells = [
            row.seconds_per_case.map(time),
            row.ratio.map(|ratio| format!("{ratio:.1}x")),
            mean(row.variables),
            mean(row.clauses),
            mean(row.nodes),
        ];
        table += &match row.status {
            Status::Done => line(&name, cells.each_ref().map(|c| c.as_deref().unwrap_or("-"))),
            Status::TimedOut => stopped("timed out"),
            Status::TooLarge => stopped("formula too large"),
        };
    }
    let cases = rows.first().map_or(0, |row| row.cases);
    table + &format!("\nCases: {cases}. Each figure is the mean for one case.\n")
}

fn line(name: &str, cells: [&str; 5]) -> String {
    format!(
        "{name:<12}{}\n",
        cells.map(|cell| format!(" {cell:>12}")).concat()
    )
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.2} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
