//! Tests that the documented flags are accepted, and give the documented exit codes and JSON keys.

use serde_json::{Value, json};

use crate::support::{feed, shell};

/// Runs a line of shell in a folder that has a few small cases and tables.
fn run(line: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("lie", &b"3\nA -> x\nA -> x\nA -> y\n"[..]),
        ("one", b"1\nA B -> x y\n"),
        ("ids.csv", b"day,id\n1,A\n"),
        ("users.csv", b"day,user\n1,x\n"),
        ("l.csv", b"day,id\n1,A\n1,B\n"),
        ("r.csv", b"day,user\n1,x\n1,y\n"),
        ("excel.csv", b"date,user\n1,\xe9\n1,y\n1,none\n2,none\n"),
        ("bare.csv", b"1,x\n2,y\n"),
        ("known.csv", b"id,user\nA,y\n"),
        ("door.csv", b"time,id\n1700000000,A\n1700009000,B\n"),
        ("server.csv", b"time,user\n1699996405,x\n1700005405,y\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = feed(shell(line).current_dir(folder.path()).spawn().unwrap(), b"");
    (run.code, run.out)
}

#[test]
fn flags_of_the_puzzle_give_their_exit_codes() {
    for (code, line) in [
        (
            0,
            "soothsat cards lie --lies any --certain --stats --threads 2 --timeout 9",
        ),
        (
            0,
            "soothsat cards one --allow extra-words && soothsat cards one --allow silent-cards",
        ),
        (
            0,
            "for a in pairwise ladder commander product binary; do soothsat cards one --amo $a --no-order || exit; done",
        ),
        (
            0,
            "soothsat cards lie --lies 1 --encoding direct --amo ladder",
        ),
        (
            0,
            "soothsat cards --tables ids.csv users.csv --on day --left id --right user",
        ),
        (
            0,
            "soothsat match ids.csv users.csv --on day --left id --right user --min-confidence 0 --aliases --threads 1",
        ),
        (0, "soothsat match one"),
        (
            0,
            "soothsat cnf lie --lies 1 --allow extra-words --amo binary --labels --timeout 9",
        ),
        (0, "soothsat cnf lie --no-order --proof p && test -s p"),
        (0, "echo v 1 -2 -3 4 0 | soothsat cnf one --decode -"),
        (
            0,
            "soothsat gen cards --seed 1 --family cover --cards 9 && soothsat gen cards --seed 1 --allow extra-words --lies 1",
        ),
        (
            0,
            "soothsat bench --family sparse --cards 5,6 --seed 1 --engine signature --plot p.svg && test -s p.svg",
        ),
        (
            0,
            "soothsat bench lie --literal --allow extra-words --lies 1 --engine backtrack -- soothsat cards --lies 1",
        ),
        (
            0,
            "soothsat stress cards --hard --cases 2 -- soothsat cards && soothsat stress cards --input one -- soothsat cards",
        ),
        (0, "soothsat completions bash"),
        (
            1,
            "soothsat bench one --engine signature --solver 'echo UNSAT'",
        ),
        (2, "soothsat cards lie --lies 1 --engine signature"),
        (3, "soothsat cards lie --lies 1 --timeout 0.000000001"),
    ] {
        assert_eq!(run(line).0, code, "{line}");
    }
}

#[test]
fn json_output_has_the_documented_keys() {
    for (line, keys) in [
        (
            "soothsat cards lie --lies 1 --certain",
            "case verdict engine assignment lies certain false_readings",
        ),
        ("soothsat cards one --lies 1 --explain", "witnesses"),
        (
            "soothsat cards lie --allow extra-words --explain",
            "conflict",
        ),
        ("soothsat cards --tables ids.csv users.csv", "keys"),
        (
            "soothsat match ids.csv users.csv",
            "left right confidence both left_only right_only runner_up",
        ),
        (
            "soothsat bench --cards 2 --engine sat --encoding pruned --amo ladder --no-order",
            "engine encoding amo order cards status cases answered seconds_per_case ratio variables clauses nodes",
        ),
        (
            "soothsat bench --family sparse --cards 5 --lies 0,1 --engine backtrack",
            "lies",
        ),
        (
            "soothsat bench lie --engine signature --solver 'echo UNSAT'",
            "process",
        ),
    ] {
        let (_, out) = run(&format!("{line} --json"));
        let last: Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
        for key in keys.split(' ') {
            assert!(last.get(key).is_some(), "{line}: {key}");
        }
    }
    let header = "id,user,confidence,both,left_only,right_only,runner_up\n";
    assert!(
        run("soothsat match ids.csv users.csv")
            .1
            .starts_with(header)
    );
}

#[test]
fn flags_of_match_give_their_pairs() {
    for (flags, start) in [
        ("l.csv r.csv --known known.csv", "A,y,1.0000,"),
        ("bare.csv bare.csv --no-header", "x,x,1.0000,"),
        (
            "door.csv server.csv --within 30s --shift=-1h",
            "A,x,1.0000,",
        ),
        (
            "l.csv excel.csv --left-on day --right-on date --charset windows-1252 --missing none --min-confidence 0",
            "A,y,0.5000,",
        ),
        ("l.csv r.csv --alone", "A,,,0,1,0,"),
    ] {
        let (code, out) = run(&format!("soothsat match {flags}"));
        assert!(
            code == 0 && out.lines().nth(1).unwrap().starts_with(start),
            "{flags}: {out}"
        );
    }
}

#[test]
fn flags_of_tables_give_their_exit_codes() {
    for (code, line) in [
        (
            0,
            "soothsat match door.csv server.csv --within auto --timeout 60",
        ),
        (0, "soothsat cards --tables bare.csv bare.csv --no-header"),
        (
            0,
            "printf '2\\nA -> x\\nA -> y\\n' | soothsat cnf --wcnf | grep '^h '",
        ),
        (
            0,
            "soothsat stress cards --cases 2 --memory 4096 -- soothsat cards",
        ),
        (2, "soothsat match l.csv excel.csv"),
        (3, "soothsat match l.csv r.csv --timeout 0.000000001"),
    ] {
        assert_eq!(run(line).0, code, "{line}");
    }
}

#[test]
fn an_unpaired_name_has_nulls_in_json() {
    let (_, out) = run("soothsat match l.csv r.csv --alone --json");
    let first: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
    let values = ["left", "right", "confidence", "left_only"].map(|key| first.get(key).unwrap());
    assert_eq!(json!(values), json!(["A", null, null, 1]));
}
