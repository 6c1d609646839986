//! Tests that `--save`, `--proof` and `--plot` never destroy a user's file.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::{Run, feed, shell};

const DAMNED: &str = "2\nIV TS -> king come\nIV -> king\n";
const PLOT: &str = "soothsat bench --family sparse --cards 4,5 --engine signature --plot";

/// Makes a folder with a case, a hard and a symbolic link to it, and a student's source files.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("case"), DAMNED).unwrap();
    let script =
        "ln case hard; ln -s case soft; echo ': >ran' >mine; echo 'int main() {}' >mine.cpp
        ln -s mine.cpp link.svg; printf '3\\n1 2 0\\n' >numbers.txt; : >empty";
    run(&folder, script).answer();
    folder
}

fn run(folder: &TempDir, script: &str) -> Run {
    feed(shell(script).current_dir(folder).spawn().unwrap(), b"")
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let file = |entry: fs::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap();
        (entry.file_name().into_string().unwrap(), text)
    };
    entries.map(file).collect()
}

#[test]
fn a_file_in_use_or_of_another_kind_is_refused_before_any_work() {
    let folder = folder();
    let before = files(folder.path());
    let stress = |flags: &str| format!("soothsat stress cards {flags} -- sh mine");
    let cnf = |rest: &str| format!("soothsat cnf --block {rest}");
    for (script, cause) in [
        (stress("--save mine"), "a file of the solution"),
        (stress("--save mine.cpp"), "not a test input"),
        (stress("--save hard") + " case", "a file of the solution"),
        (stress("--save link.svg"), "not a test input"),
        (stress("--save numbers.txt"), "not a test input"),
        (stress("--input case --save hard"), "overwrite the input"),
        (stress("--input soft --save case"), "overwrite the input"),
        (stress("--input - --save case <hard"), "overwrite the input"),
        (stress("--save empty >empty"), "overwrite standard output"),
        (stress("--save no/folder"), "cannot write"),
        (stress("--save ."), "directory"),
        (stress("--save nodir/"), "directory"),
        (cnf("--proof case <case"), "overwrite the input"),
        (cnf("case --proof soft"), "overwrite the input"),
        (cnf("case --proof empty >empty"), "standard output"),
        (cnf("case --proof /dev/stdout >>mine"), "standard output"),
        (cnf("case --proof mine.cpp"), "not a DRAT proof"),
        (format!("cat case | {}", cnf("--proof case")), "not a DRAT"),
        (format!("{PLOT} mine -- sh mine"), "a file of the solution"),
        (format!("{PLOT} link.svg"), "not an SVG plot"),
        (format!("{PLOT} empty >empty"), "standard output"),
    ] {
        assert_eq!(run(&folder, &script).fails(2, cause), "", "{script}");
        assert_eq!(files(folder.path()), before, "{script}");
    }
    run(&folder, &cnf("case --proof empty 2>empty")).fails(2, "");
    assert!(files(folder.path())["empty"].contains("overwrite standard error"));
}

#[test]
fn an_earlier_result_is_replaced_and_keeps_its_link_and_permissions() {
    let folder = folder();
    run(
        &folder,
        "chmod 600 empty; ln -s empty saved; ln empty linked",
    )
    .answer();
    for (problem, has_readings) in [("cards", true), ("bruno", false), ("cards", true)] {
        let script = format!("soothsat stress {problem} --save saved -- true");
        run(&folder, &script).fails(1, "");
        assert_eq!(files(folder.path())["empty"].contains("->"), has_readings);
        assert_eq!(
            files(folder.path())["linked"],
            files(folder.path())["empty"]
        );
    }
    let saved = folder.path().join("saved");
    assert!(saved.is_symlink());
    assert_eq!(
        saved.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
    for _ in 0..2 {
        run(&folder, "soothsat cnf case --block --proof proof").answer();
        run(&folder, &format!("{PLOT} plot.svg")).answer();
    }
}

#[test]
fn writing_a_proof_touches_no_other_file() {
    let folder = folder();
    run(&folder, "echo notes >proof.part").answer();
    let before = files(folder.path());
    run(
        &folder,
        "umask 022; soothsat cnf case --block --proof proof",
    )
    .answer();
    let mut after = files(folder.path());
    assert!(after.remove("proof").unwrap().ends_with("0\n"));
    assert_eq!(after, before);
    let proof = folder.path().join("proof").metadata().unwrap();
    assert_eq!(proof.permissions().mode() & 0o777, 0o644);
}

#[test]
fn a_device_or_a_pipe_is_written_in_place() {
    let folder = folder();
    let script = "soothsat cnf case --block --proof /dev/null </dev/null >/dev/null";
    run(&folder, script).answer();
    let script = "soothsat stress cards --seed 1 --save /dev/stdout -- true";
    let out = run(&folder, script).fails(1, "");
    assert!(out.starts_with("1\nB -> bee\nWrong answer"), "{out}");
}
