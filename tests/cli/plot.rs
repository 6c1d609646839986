//! `bench --plot` draws as measurements only what it has measured.

use std::fs;

use crate::support::run;

#[test]
fn a_time_out_is_an_arrow_apart_from_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    let sweep = "--family thrash --cards 14,16,200 --plain --engine backtrack --timeout 1";
    let table = run(&format!("bench {sweep} --plot {}", plot.display()), "").answer();
    assert_eq!(table.matches("timed out").count(), 1, "{table}");

    let svg = fs::read_to_string(plot).unwrap();
    let green = |line: &&str| line.starts_with("<polyline") && line.contains("#009E73");
    let corners = Vec::from_iter(
        svg.lines()
            .filter(green)
            .map(|line| line.matches(',').count()),
    );
    // Backtracking has a line through three sizes. Plain backtracking has one through two, and an arrow.
    assert_eq!(corners, [3, 2, 7]);
    assert!(svg.contains("at least this (timed out)"));
}

#[test]
fn without_a_sweep_the_plot_counts_the_cases_within_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    let hard = run("gen cards --seed 1 --family thrash --cards 200", "").answer();
    let flags = format!(
        "bench - --plain --engine backtrack --timeout 1 --plot {}",
        plot.display()
    );
    run(&flags, "1\nI -> one\n".repeat(3) + &hard).answer();

    let svg = fs::read_to_string(plot).unwrap();
    assert!(svg.contains("backtrack (4 solved)") && svg.contains("backtrack plain (3 solved)"));
    let lines = svg
        .lines()
        .filter(|line| line.starts_with("<polyline") && line.contains("#009E73"));
    let shapes = lines.map(|line| {
        (
            line.matches(',').count(),
            line.contains(r#"stroke-width="4""#),
        )
    });
    // Each solved case is a step with two corners. The textbook line is bold, and runs on to the limit.
    assert_eq!(Vec::from_iter(shapes), [(8, false), (7, true)]);
}
