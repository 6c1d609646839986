//! `bench`

use serde_json::{Value, json};

use crate::support::{CARDS_IN, one_group, run};

fn rows(args: &str, input: &str) -> Vec<Value> {
    let out = run(&format!("bench --json {args}"), input).answer();
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn json_has_a_row_for_each_engine_and_encoding() {
    let rows = rows("-", "2\nIV 3S -> king come\nIV -> king\n1\nI II -> x y\n");
    assert_eq!(
        column(&rows, "engine"),
        json!(["sat", "sat", "backtrack", "signature"])
    );
    assert_eq!(
        column(&rows, "encoding"),
        json!(["pruned", "direct", null, null])
    );
    assert_eq!(column(&rows, "variables"), json!([3.0, 4.0, null, null]));
    assert_eq!(column(&rows, "clauses"), json!([6.0, 14.0, null, null]));
    assert_eq!(column(&rows, "nodes"), json!([null, null, 3.0, null]));
    let number = |row: &Value, key: &str| row[key].as_f64().unwrap();
    let fastest = rows.iter().find(|row| row["ratio"] == 1.0).unwrap();
    for row in &rows {
        let ratio = number(row, "seconds_per_case") / number(fastest, "seconds_per_case");
        assert!(ratio >= 1.0 && (number(row, "ratio") / ratio - 1.0).abs() < 1e-9);
        assert_eq!(
            (&row["status"], &row["answered"]),
            (&json!("done"), &json!(2))
        );
    }
}

#[test]
fn without_a_file_it_makes_its_own_cases() {
    assert_eq!(
        column(&rows("--timeout 0.2", ""), "cases"),
        json!([1000, 1000, 1000, 1000])
    );
}

#[test]
fn an_engine_that_gives_up_has_no_figures() {
    let hard = run("gen cards --seed 1 --family pigeonhole --cards 2002", "").answer();
    let input = one_group(2) + &hard;
    let rows = rows("- --timeout 1", &input);
    assert_eq!(
        column(&rows, "status"),
        json!(["too-large", "too-large", "timed-out", "done"])
    );
    assert_eq!(column(&rows, "ratio"), json!([null, null, null, 1.0]));
    let table = run("bench - --timeout 1", input).answer();
    assert!(
        table.contains("sat direct    formula too large at case 2 of 2\n"),
        "{table}"
    );
    assert!(
        table.contains("backtrack     timed out at case 2 of 2\n"),
        "{table}"
    );
}

#[test]
fn bad_input_is_not_measured() {
    run("bench -", "").fails(2, "no cases");
    run("bench -", format!("{CARDS_IN}oops")).fails(2, "line 25");
}
