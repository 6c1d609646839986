//! The flags, exit codes and JSON keys of the second release.

use std::process::Command;

use serde_json::Value;

/// Runs a line in a folder that has `lie`, `one`, `l.csv` and `r.csv`.
fn run(line: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("lie", "3\nA -> x\nA -> x\nA -> y\n"),
        ("one", "1\nA B -> x y\n"),
        ("l.csv", "day,id\n1,A\n"),
        ("r.csv", "day,user\n1,x\n"),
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
fn flags_and_exit_codes() {
    for (code, line) in [
        (
            0,
            "$S cards lie --lies any --certain --stats --threads 2 --timeout 9",
        ),
        (
            0,
            "$S cards one --allow extra-words && $S cards one --allow silent-cards",
        ),
        (
            0,
            "for a in pairwise ladder commander product binary; do $S cards one --amo $a --no-order || exit; done",
        ),
        (0, "$S cards lie --lies 1 --encoding direct --amo ladder"),
        (
            0,
            "$S cards --tables l.csv r.csv --on day --left id --right user",
        ),
        (
            0,
            "$S match l.csv r.csv --on day --left id --right user --min-confidence 0 --aliases --threads 1",
        ),
        (0, "$S match one"),
        (
            0,
            "$S cnf lie --lies 1 --allow extra-words --amo binary --labels --timeout 9",
        ),
        (0, "$S cnf lie --no-order --proof p && test -s p"),
        (0, "echo v 1 -2 -3 4 0 | $S cnf one --decode -"),
        (
            0,
            "$S gen cards --seed 1 --family cover --cards 9 && $S gen cards --seed 1 --allow extra-words --lies 1",
        ),
        (
            0,
            "$S bench --family sparse --cards 5,6 --seed 1 --engine signature --plot p.svg && test -s p.svg",
        ),
        (
            0,
            "$S bench lie --literal --allow extra-words --lies 1 --engine backtrack -- $S cards --lies 1",
        ),
        (
            0,
            "$S stress cards --hard --cases 2 -- $S cards && $S stress cards --input one -- $S cards",
        ),
        (0, "$S completions bash"),
        (1, "$S bench one --engine signature --solver 'echo UNSAT'"),
        (2, "$S cards lie --lies 1 --engine signature"),
        (3, "$S cards lie --lies 1 --timeout 0.000000001"),
    ] {
        assert_eq!(run(line).0, code, "{line}");
    }
}

#[test]
fn json_keys() {
    for (line, keys) in [
        (
            "$S cards lie --lies 1 --certain",
            "case verdict engine assignment lies certain false_readings",
        ),
        ("$S cards one --lies 1 --explain", "witnesses"),
        ("$S cards lie --allow extra-words --explain", "conflict"),
        ("$S cards --tables l.csv r.csv", "keys"),
        (
            "$S match l.csv r.csv",
            "left right confidence both left_only right_only runner_up",
        ),
        (
            "$S bench --cards 2 --engine sat --encoding pruned --amo ladder --no-order",
            "engine encoding amo order cards status cases answered seconds_per_case ratio variables clauses nodes",
        ),
        (
            "$S bench --family sparse --cards 5 --lies 0,1 --engine backtrack",
            "lies",
        ),
        (
            "$S bench lie --engine signature --solver 'echo UNSAT'",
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
    assert!(run("$S match l.csv r.csv").1.starts_with(header));
}
