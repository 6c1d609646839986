//! Tests the two commands that read tables: `match` and `cards --tables`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::{command, run};

const TABLES: &str = "examples/badges.csv examples/logins.csv";

#[test]
fn pairs_go_to_standard_output_and_the_summary_to_standard_error() {
    let found = run(&format!("match {TABLES}"), "");
    let mut lines = found.out.lines();
    assert_eq!(
        lines.next(),
        Some("badge,user,confidence,both,left_only,right_only,runner_up")
    );
    assert!(
        lines
            .next()
            .unwrap()
            .starts_with("B-450,\"Diaz, Eva\",0.99")
    );
    assert!(
        found.code == 0
            && found
                .err
                .contains(&format!("pairs: {},", lines.count() + 1))
    );
    let every_guess = run(
        &format!("match {TABLES} --min-confidence 0 --threads 1"),
        "",
    )
    .out;
    assert!(every_guess.starts_with(&found.out) && every_guess.len() > found.out.len());
}

#[test]
fn a_spreadsheet_formula_is_escaped_in_csv_and_exact_in_json() {
    let readings = "1\n=1+1 -> @ada\n";
    assert!(
        run("match", readings)
            .out
            .ends_with("\n'=1+1,'@ada,1.0000,1,0,0,\n")
    );
    let row: Value = serde_json::from_str(&run("match --json", readings).out).unwrap();
    let expected = json!({
        "left": "=1+1", "right": "@ada", "confidence": 1.0,
        "both": 1, "left_only": 0, "right_only": 0, "runner_up": null,
    });
    assert_eq!(row, expected);
}

#[test]
fn an_error_leaves_no_partial_result() {
    for (args, input, cause) in [
        (
            "match examples/badges.csv -",
            "day,user\n1,a\n2\n",
            "standard input: line 3",
        ),
        (
            "match examples/badges.csv -",
            "day,a,b\n1,2,3\n",
            "hint: --right COL",
        ),
        ("match - -", "", "only one"),
        ("match --explain c", "1\na -> b\n", "`c`"),
        ("match --explain a --alone", "", "--alone"),
        ("match", "1\na -> b\n1\na -> b\n", "several cases"),
        ("match --min-confidence 90", "", "from 0 to 1"),
        ("cards --on day", "", "--tables"),
        ("match a b --shift soon", "", "not a shift"),
        ("match a b --within soon", "", "not a window"),
        (
            "match examples/door.csv examples/server.csv --by site",
            "",
            "needs a window",
        ),
        ("match a b --time-format iso", "", "not a time format"),
        (
            "match examples/door.csv - --within auto",
            "time,user\nnoon,a\n",
            "hint: --time-format",
        ),
        ("match a b --shared-keys", "", "--shared-keys"),
    ] {
        assert_eq!(run(args, input).fails(2, cause), "");
    }
}

#[test]
fn cards_names_a_reading_of_tables_by_its_key() {
    run(&format!("cards --tables {TABLES}"), "").fails(2, "(key ");
    let found = run(&format!("cards --tables {TABLES} --lies any --certain"), "");
    assert!(
        found.out.contains("B-450 -> Diaz, Eva\n") && found.out.contains("(key "),
        "{found:?}"
    );
}

#[test]
fn cards_refuses_an_incomplete_row_that_match_skips() {
    for (row, cause) in [
        ("2024-01-16,", "line 3: the row has no name"),
        (",B-1", "line 3: the row has no key"),
        ("NA,B-1", "hint: --missing"),
    ] {
        let table = format!("day,badge\n2024-01-16,B-2\n{row}\n");
        let found = run("cards --tables - examples/logins.csv --lies any", &table);
        assert_eq!(found.fails(2, cause), "");
        assert_eq!(run("match - examples/logins.csv", table).code, 0);
    }
}

#[test]
fn a_bad_argument_is_echoed_without_its_control_characters() {
    for args in [
        "--within a",
        "--time-format %",
        "--threads ",
        "--no-such",
        "--charset ",
    ] {
        let found = run(&format!("match {TABLES} {args}\u{7}\u{1b}[2J"), "");
        assert!(
            found.code == 2 && found.err.contains(r"\u{7}\u{1b}[2J"),
            "{found:?}"
        );
        assert!(!found.err.contains(['\u{7}', '\u{1b}']), "{found:?}");
    }
}

#[test]
fn the_summary_tells_when_logic_answered() {
    let told = run("match", "2\nA B -> x y\nA -> x\n").err;
    assert!(told.contains("logic answered, on 2 keys"), "{told}");
    assert!(!run(&format!("match {TABLES}"), "").err.contains("logic"));
}

#[test]
fn match_gives_up_at_its_time_limit() {
    run(&format!("match {TABLES} --timeout 1e-9"), "").fails(3, "time limit");
}

#[test]
fn match_gives_up_at_its_time_limit_while_it_waits_for_a_table() {
    let mut child = command("match examples/badges.csv - --timeout 0.05")
        .spawn()
        .unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn an_earlier_output_can_be_given_as_known_pairs() {
    let first = run(&format!("match {TABLES} --alone"), "").out;
    assert!(first.contains("\nB-612,,,0,3,0,\n") && first.contains("\n,Gus,,0,0,3,\n"));
    let second = run(
        &format!("match {TABLES} --known -"),
        first + "B-612,Gus,,,,,\n",
    )
    .out;
    assert!(
        second.contains("\nB-450,\"Diaz, Eva\",1.0000,") && second.contains("\nB-613,Hana,"),
        "{second}"
    );
}

#[test]
fn the_columns_of_the_output_have_distinct_headings() {
    for (column, header) in [
        ("Badge", "left_badge,right_Badge,"),
        ("both", "left_badge,right_both,"),
    ] {
        let table = format!("day,{column}\n2024-01-16,a\n");
        assert!(
            run("match examples/badges.csv - --on day", table)
                .out
                .starts_with(header)
        );
    }
}

#[test]
fn either_name_of_a_pair_can_be_explained() {
    for (name, side, partner) in [("B-104", "left", "Ada"), ("Ada", "right", "B-104")] {
        let json = run(
            &format!("match {TABLES} --explain {name} --json --aliases"),
            "",
        )
        .out;
        let why: Value = serde_json::from_str(&json).unwrap();
        let best = &why["candidates"][0];
        assert_eq!(
            [&why["side"], &best["name"], &best["both"]],
            [&json!(side), &json!(partner), &json!(7)]
        );
    }
    let logs = "match examples/door.csv examples/server.csv --within auto";
    let pairs = run(logs, "").out;
    let name = pairs.lines().nth(1).unwrap().split(',').next().unwrap();
    assert!(
        run(&format!("{logs} --explain {name}"), "")
            .out
            .starts_with(&format!("{name} goes with"))
    );
}

#[test]
fn the_charset_hint_changes_only_the_table_that_failed() {
    let excel = b"day,who\n2024-01-16,Zo\xEB\n";
    for (tables, flags) in [
        (
            "- examples/logins.csv",
            "--charset windows-1252 --charset utf-8",
        ),
        (
            "examples/logins.csv -",
            "--charset utf-8 --charset windows-1252",
        ),
    ] {
        run(&format!("match {tables}"), excel).fails(2, &format!("hint: {flags} reads"));
        let found = run(&format!("match {tables} --alone {flags}"), excel).out;
        assert!(found.contains("Zoë") && found.contains("Céline"), "{found}");
    }
    let known = run(&format!("match {TABLES} --known -"), excel);
    assert!(
        known.err.contains("in UTF-8") && !known.err.contains("--charset"),
        "{known:?}"
    );
    run(&format!("match {TABLES} --charset latin-1"), "").fails(2, "web browsers");
}

/// Generates names from pieces that have a special meaning in CSV, JSON or a spreadsheet.
fn awkward() -> impl Strategy<Value = String> {
    let pieces = "' = - @ ; , | \t \" \n \r # [[ [{ ] sep= a é 1 left right both confidence";
    let pieces = prop::sample::select(Vec::from_iter(pieces.split(' ').chain([" "])));
    let text = prop::collection::vec(pieces, 1..4).prop_map(|pieces| pieces.concat());
    text.prop_filter("counts as empty", |text| {
        !["", "-", "--"].contains(&text.trim())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_output_can_be_read_back_as_known_pairs(
        columns in [awkward(), awkward()],
        names in prop::collection::vec([awkward(), awkward()], 1..4),
        flags in prop::sample::select(vec!["", "--alone", "--json", "--json --alone"]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &str, side: usize, key: &dyn Fn(usize) -> usize| {
            let rows = names.iter().enumerate().map(|(n, pair)| json!({"key": key(n), &columns[side]: pair[side]}));
            let path = folder.path().join(format!("{file}{side}"));
            std::fs::write(&path, String::from_iter(rows.map(|row| format!("{row}\n")))).unwrap();
            path.display().to_string()
        };
        let tables = |file, key: &dyn Fn(usize) -> usize| format!("match {} {} --on key", write(file, 0, key), write(file, 1, key));
        let (apart, together) = (tables("apart", &|n| n), tables("together", &|_| 0));
        let pairs = |args: String, input: &str| {
            let found = run(&format!("{args} --json"), input);
            assert!(found.code == 0 && !found.err.contains("lack"), "{input}\n{found:?}");
            let rows = found.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            std::collections::BTreeSet::from_iter(rows.map(|row| format!("{} {}", row["left"], row["right"])))
        };
        let written = run(&format!("{apart} {flags}"), "").out;
        // Under one key, only the known pairs tell the names apart.
        prop_assert!(pairs(together + " --known -", &written).is_superset(&pairs(apart, "")));
    }
}

#[test]
fn an_empty_file_of_known_pairs_changes_nothing() {
    let known = run(&format!("match {TABLES} --known -"), "");
    assert_eq!(
        (known.code, known.out),
        (0, run(&format!("match {TABLES}"), "").out)
    );
}
