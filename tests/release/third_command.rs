//! The flags, exit codes and JSON keys of the third release.

use std::process::Command;

use serde_json::{Value, json};

/// Runs a line in a folder that has a few small tables.
fn run(line: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("l.csv", &b"day,id\n1,A\n1,B\n"[..]),
        ("r.csv", b"day,user\n1,x\n1,y\n"),
        ("excel.csv", b"date,user\n1,\xe9\n1,y\n1,none\n2,z\n"),
        ("bare.csv", b"1,x\n2,y\n"),
        ("known.csv", b"id,user\nA,y\n"),
        ("door.csv", b"time,id\n1700000000,A\n1700009000,B\n"),
        ("server.csv", b"time,user\n1699996405,x\n1700005405,y\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line])
        .env("S", env!("CARGO_BIN_EXE_soothsat"));
    let output = shell.current_dir(folder.path()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[test]
fn flags_give_their_pairs() {
    for (flags, start) in [
        ("l.csv r.csv --known known.csv", "A,y,1.0000,"),
        ("bare.csv bare.csv --no-header", "x,x,1.0000,"),
        (
            "door.csv server.csv --within 30s --shift=-1h",
            "A,x,1.0000,",
        ),
        (
            "l.csv excel.csv --left-on day --right-on date --charset windows-1252 --missing none --shared-keys --min-confidence 0",
            "A,y,0.5000,",
        ),
        ("l.csv r.csv --alone", "A,,,0,1,0,"),
    ] {
        let (code, out) = run(&format!("$S match {flags}"));
        assert!(
            code == 0 && out.lines().nth(1).unwrap().starts_with(start),
            "{flags}: {out}"
        );
    }
}

#[test]
fn exit_codes() {
    for (code, line) in [
        (0, "$S match door.csv server.csv --within auto --timeout 60"),
        (0, "$S cards --tables bare.csv bare.csv --no-header"),
        (
            0,
            "printf '2\\nA -> x\\nA -> y\\n' | $S cnf --wcnf | grep '^h '",
        ),
        (0, "$S stress cards --cases 2 --memory 4096 -- $S cards"),
        (2, "$S match l.csv excel.csv"),
        (3, "$S match l.csv r.csv --timeout 0.000000001"),
    ] {
        assert_eq!(run(line).0, code, "{line}");
    }
}

#[test]
fn json_of_a_lone_name() {
    let (_, out) = run("$S match l.csv r.csv --alone --json");
    let first: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
    let values = ["left", "right", "confidence", "left_only"].map(|key| first.get(key).unwrap());
    assert_eq!(json!(values), json!(["A", null, null, 1]));
}
