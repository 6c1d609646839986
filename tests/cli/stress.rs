//! Tests `stress` on solutions that are wrong, and on programs that misbehave.

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use tempfile::tempdir;

use crate::support::{self, Run, SOOTHSAT, compile_student, feed, run};

/// Starts `soothsat stress` in `folder`, with `args` before the `--` and `solution` after it.
fn start(folder: &Path, args: &str, solution: &[&str]) -> Child {
    // `env` restores the default signal handling, because the tests may themselves run under
    // `nohup`.
    let mut command = support::piped("env");
    command
        .args(["--default-signal", SOOTHSAT, "stress"])
        .args(args.split_whitespace())
        .arg("--");
    command.args(solution).current_dir(folder).spawn().unwrap()
}

/// Runs `soothsat stress` with a shell `script` as the solution.
fn shell(args: &str, script: &str) -> Run {
    feed(
        start(tempdir().unwrap().path(), args, &["sh", "-c", script]),
        b"",
    )
}

/// Asserts that `run` found a failure whose report starts with `kind`, and returns that report.
#[track_caller]
fn report(run: Run, kind: &str) -> String {
    assert!(run.out.starts_with(kind) && run.err.is_empty(), "{run:?}");
    let raw = |c: char| c.is_control() && c != '\n';
    assert!(run.out.len() < 40_000 && !run.out.contains(raw), "{run:?}");
    run.fails(1, "")
}

#[test]
fn each_bug_is_found_and_shrunk() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    let shrunk = |problem, seed, bug, kind| {
        let args = format!("{problem} --seed {seed} --save saved");
        report(
            feed(start(folder.path(), &args, &["./student", bug]), b""),
            kind,
        );
        let input = fs::read_to_string(folder.path().join("saved")).unwrap();
        run(&format!("{problem} --strict"), &input).answer();
        input
    };
    for seed in 1..=3 {
        let cards = |bug| shrunk("cards", seed, bug, "Wrong answer");
        assert_eq!(cards("drops-a"), "1\nA -> bee\n");
        assert_eq!(cards("forgets-an").replace(" an", ""), "1\nB -> bee\n");
        for (bug, cases, readings) in [
            ("numeric-sort", 1, 2),
            ("first-assignment", 1, 1),
            ("shares-words", 1, 3),
            ("keeps-state", 2, 2),
            ("keeps-output", 2, 2),
            ("keeps-meanings", 2, 2),
            ("short-name", 1, 1),
        ] {
            let input = cards(bug);
            let found = input.matches("->").count();
            assert_eq!(
                (input.lines().count() - found, found),
                (cases, readings),
                "{bug}\n{input}"
            );
        }
        assert!(
            cards("numeric-sort")
                .split_whitespace()
                .all(|name| name.len() <= 3)
        );
        let bruno = |bug| shrunk("bruno", seed, bug, "Wrong answer");
        assert_eq!(bruno("unprovoked-lob"), "2\nforehand\nlob\n");
        assert!(bruno("last-exchange").starts_with("4\n"));
    }
    // These bugs show only at the largest sizes.
    let input = shrunk("cards", 1, "short-buffer", "Wrong answer");
    assert!((256..270).contains(&input.len()), "{input}");
    assert!(shrunk("bruno", 1, "byte-counter", "Wrong answer").starts_with("256\n"));
    let input = shrunk("cards", 1, "small-array", "Crash with exit code 101");
    assert_eq!(input.matches(char::is_uppercase).count(), 20, "{input}");
    assert!(shrunk("bruno", 1, "small-array", "Crash").starts_with("998\n"));
}

#[test]
fn colliding_signatures_and_overflowing_counts_are_caught() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    for (bug, seed) in [
        "joins-from-0",
        "joins-from-1",
        "base-13",
        "16-bits",
        "count-u16",
        "count-i32",
    ]
    .into_iter()
    .zip(1..)
    {
        let run = start(
            folder.path(),
            &format!("cards --seed {seed}"),
            &["./student", bug],
        );
        report(feed(run, b""), "Wrong answer");
    }
}

#[test]
fn hard_catches_a_search_that_never_undoes_its_first_choice() {
    let script = format!("cat >in; grep -qx 'K -> bee' in && echo Fooled! || {SOOTHSAT} cards in");
    let text = report(
        shell("cards --hard --cases 8 --seed 1", &script),
        "Wrong answer",
    );
    assert!(
        text.contains("  K -> bee\n") && text.contains("Actual:\n> Fooled!"),
        "{text}"
    );
}

#[test]
fn a_right_solution_passes() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    let passes = |args| feed(start(folder.path(), args, &["./student"]), b"").answer();
    let expected = "All 1000 passed, with seed 1: 334 Damned, 333 Dazed, 333 Fooled.\n";
    let summary = passes("cards --seed 1 --save saved");
    assert!(
        summary.starts_with(&format!("{expected}The slowest run took "))
            && summary.contains("--hard")
    );
    for hard in ["cards --hard", "bruno --hard"] {
        let summary = passes(hard);
        assert!(summary.starts_with("All 60 passed") && !summary.contains("--hard"));
    }
    assert!(!folder.path().join("saved").exists());
    let summary = passes("bruno --seed 1 --cases 200");
    let numbers = summary
        .lines()
        .next()
        .unwrap()
        .split([' ', ':'])
        .filter_map(|word| word.parse().ok());
    let [200, 1, a, b, c] = Vec::<u32>::from_iter(numbers)[..] else {
        panic!("{summary}")
    };
    assert_eq!(a + b + c, 200);
}

#[test]
fn the_last_line_repeats_the_run() {
    let first = report(
        shell("cards --cases 50 --timeout 30", "echo 'Dazed!'"),
        "Wrong answer",
    );
    let line = first.lines().last().unwrap();
    assert!(
        line.contains(" --cases 50 --timeout 30 -- sh -c "),
        "{line}"
    );
    let again = support::shell(line).output().unwrap();
    assert_eq!(String::from_utf8(again.stdout).unwrap(), first);
}

#[test]
fn white_space_is_made_visible() {
    for (script, shown) in [
        (r"printf '%s \r\n'", r"> Possible·Bruno·\r\n"),
        ("printf %s", "> Possible·Bruno\n"),
        (r"printf '%s\n\n'", "> (end of output)\n"),
    ] {
        let script = format!("{script} \"$({SOOTHSAT} bruno)\"");
        let report = report(
            shell("bruno --cases 20", &script),
            "The output differs in white space only",
        );
        assert!(report.contains(shown), "{report}");
    }
}

#[test]
fn a_crash_shows_its_exit_status_and_the_end_of_standard_error() {
    let script = "i=0; while [ $i -lt 900 ]; do i=$((i+1)); echo line $i >&2; done; exit 7";
    let text = report(shell("cards", script), "Crash with exit code 7");
    assert!(
        text.contains("  line 900\n") && !text.contains("line 800"),
        "{text}"
    );
    report(
        shell("cards", "kill -SEGV $$"),
        "Crash with signal 11 (SIGSEGV)",
    );
}

#[test]
fn shrinking_keeps_to_the_same_failure() {
    // Every shorter rally would crash with another exit code, or get another answer.
    let script = "read n; [ $n = 2 ] && exit 3; exit 4";
    let text = report(shell("bruno --cases 1", script), "Crash with exit code 4");
    assert!(text.contains("Input:\n  4\n"), "{text}");
}

#[test]
fn a_program_may_ignore_its_input() {
    let text = report(shell("bruno --cases 1", "exec <&-"), "Wrong answer");
    assert!(text.contains("Actual:\n> (end of output)\n"), "{text}");
}

#[test]
fn endless_output_is_cut_off() {
    let flood = "x=flood; for i in 1 2 3 4 5 6 7 8 9 10 11 12; do x=$x$x; done; while :; do";
    for (body, stream) in [
        ("printf $x", "output"),
        ("echo $x", "output"),
        ("echo $x >&2", "error"),
    ] {
        let run = shell("bruno --timeout 60", &format!("{flood} {body}; done"));
        let text = report(run, "Too much output");
        assert!(
            text.contains(&format!("MiB on standard {stream}")),
            "{text}"
        );
    }
}

#[test]
fn bytes_and_escapes_are_shown_escaped() {
    let script = r"printf '\033[2J\377\000\302\233é\n'; printf '\033]0;title\007' >&2";
    let text = report(shell("bruno", script), "Wrong answer");
    assert!(text.contains(r"> \u{1b}[2J\xff\0\u{9b}é"), "{text}");
    assert!(text.contains(r"  \u{1b}]0;title\u{7}"), "{text}");
}

#[test]
fn an_endless_loop_is_shrunk_to_the_smallest_input() {
    let text = report(
        shell("cards --timeout 0.3", "sleep 600"),
        "Time-out after 0.3 s",
    );
    assert!(
        text.contains("Input:\n  1\n  B -> bee\n") && !text.contains("stopped early"),
        "{text}"
    );
    assert!(!text.contains("random"), "{text}");
}

/// Runs a solution that leaves two children behind, and checks that all three processes are killed.
/// Each of them holds a named pipe open, so the pipe reaches its end only when all are gone.
fn leaves_nothing(args: &str, last_command: &str, signal: Option<&str>) -> Run {
    let folder = tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    assert!(
        Command::new("mkfifo")
            .arg(&fifo)
            .status()
            .unwrap()
            .success()
    );
    // The pipe is opened for both reading and writing, so that opening it never blocks.
    let ours = fs::File::options()
        .read(true)
        .write(true)
        .open(&fifo)
        .unwrap();
    let watched = fs::File::open(&fifo).unwrap();
    let script =
        format!("trap '' INT TERM HUP; exec 3>fifo; sleep 600 & sleep 600 & : >up; {last_command}");
    let child = start(folder.path(), args, &["sh", "-c", &script]);
    if let Some(signal) = signal {
        let mut naps = (0..6000).map(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(naps.any(|()| folder.path().join("up").exists()));
        let kill = format!("kill -{signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }
    let run = feed(child, b"");
    drop(ours);
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::read_to_string(watched)));
    ended
        .recv_timeout(Duration::from_secs(60))
        .unwrap()
        .unwrap();
    run
}

#[test]
fn no_process_is_left_after_a_time_out_or_an_exit() {
    report(
        leaves_nothing("bruno --timeout 0.3", "wait", None),
        "Time-out",
    );
    report(
        leaves_nothing("bruno", "exit 5", None),
        "Crash with exit code 5",
    );
}

#[test]
fn no_process_is_left_after_a_signal() {
    for (signal, code) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        leaves_nothing("cards --timeout 600", "wait", Some(signal))
            .fails(code, "stopped by signal");
    }
}

#[test]
fn ctrl_c_while_shrinking_still_shows_the_failure() {
    let script = "[ -e again ] && kill -INT $PPID && sleep 600; : >again";
    let out = shell("bruno --cases 1 --timeout 600", script).fails(130, "stopped by signal 2");
    assert!(
        out.starts_with("Wrong answer.\nShrinking stopped early"),
        "{out}"
    );
}

#[test]
fn a_command_that_cannot_start_gets_a_hint() {
    let folder = tempdir().unwrap();
    for name in ["mine", "mine.py", "sol.cpp"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    for (name, hint) in [
        ("no-such-program", "check its name"),
        ("python3 mine.py", "leave out the quotes"),
        ("mine", "put ./ before it"),
        ("mine.py", "`python3 mine.py`"),
        (
            "sol.cpp",
            "compile it first, as with `g++ -O2 -o mine sol.cpp`",
        ),
        ("./sol.cpp", "compile it first"),
        ("./mine.py", "name its interpreter first"),
    ] {
        assert_eq!(
            feed(start(folder.path(), "cards", &[name]), b"").fails(2, hint),
            ""
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_cannot_be_saved_loses_no_report() {
    let out = shell("cards --save /dev/full", ":").fails(2, "cannot write \"/dev/full\"");
    assert!(out.starts_with("Wrong answer"));
}

#[test]
fn white_space_does_not_hide_a_wrong_answer() {
    let text = report(shell("bruno", "printf 'Possible Bruno'"), "Wrong answer");
    assert!(
        text.contains("Input:\n  2\n") && !text.contains("white space"),
        "{text}"
    );
    let script = format!("{SOOTHSAT} cards | sed 's/!/! /; s/> cat/> dog/'");
    let text = report(shell("cards --seed 1 --hard", &script), "Wrong answer");
    assert!(
        text.contains("-> dog\n") && text.contains(r"writes `Damned!·\n` instead of"),
        "{text}"
    );
}

#[test]
fn a_time_out_is_confirmed_and_explained() {
    let once = format!("[ -e again ] && exec {SOOTHSAT} bruno; : >again; sleep 600");
    assert!(
        shell("bruno --cases 2 --timeout 1", &once)
            .answer()
            .contains("passed when repeated: 1.")
    );
    // This solution hangs on the first hard case, and on no smaller input.
    let script = format!("cat >in; [ $(wc -w <in) = 48 ] && sleep 600; {SOOTHSAT} cards in");
    let text = report(
        shell("cards --hard --timeout 1", &script),
        "Time-out after 1 s",
    );
    assert!(
        text.contains("  T -> toad\n  U -> toad\n  U -> urchin\n"),
        "{text}"
    );
    assert!(
        text.contains("groups of 9 and 9") && text.contains("131681894400 orders"),
        "{text}"
    );
    assert!(text.contains("The judge's own tests are random"), "{text}");
    assert!(
        !text.contains("Expected") && !text.contains("is right"),
        "{text}"
    );
}

#[test]
fn the_users_own_input_is_run_and_shrunk() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    let stress = |args: &str, bug, input: &str| {
        fs::write(folder.path().join("own"), input).unwrap();
        feed(
            start(
                folder.path(),
                &format!("{args} --input own"),
                &["./student", bug],
            ),
            b"",
        )
    };
    assert!(
        stress("cards", "", support::CARDS_IN)
            .answer()
            .starts_with("All 7 passed: ")
    );
    let input = "1\nI -> one\n2\nX7 K -> an ox will come\nK -> come\n";
    let text = report(stress("cards", "forgets-an", input), "Wrong answer");
    assert!(
        text.contains("Input:\n  1\n  B -> an bee\n") && text.contains("cards --input own --"),
        "{text}"
    );
    let text = report(
        stress("bruno", "unprovoked-lob", "4\nlob\nlob\nbackhand\nlob\n"),
        "Wrong answer",
    );
    assert!(text.contains("Input:\n  2\n  forehand\n  lob\n"), "{text}");
    stress("cards", "", "1\ni -> one\n").fails(2, "line 2: the judge does not allow");
    stress("cards", "", "").fails(2, "no cases");
    stress("cards --save own", "", input).fails(2, "overwrite the input");
    stress("cards --hard", "", input).fails(2, "--hard");
}

#[test]
fn the_judges_sample_runs_first() {
    let folder = tempdir().unwrap();
    let script = format!("[ -e first ] && exec {SOOTHSAT} cards; tee first | {SOOTHSAT} cards");
    feed(
        start(folder.path(), "cards --cases 1", &["sh", "-c", &script]),
        b"",
    )
    .answer();
    assert_eq!(
        fs::read_to_string(folder.path().join("first")).unwrap(),
        support::CARDS_IN
    );
}

#[test]
fn spaces_and_memory_are_blamed_when_they_are_the_cause() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    let stress = |args, bug| feed(start(folder.path(), args, &["./student", bug]), b"");
    let text = report(
        stress("bruno --seed 1 --cases 100", "keeps-spaces"),
        "Only spaces",
    );
    assert!(
        text.contains("passed: 100 of 100")
            && text.contains("  lob·\n")
            && text.contains("Input:\n  2\n"),
        "{text}"
    );
    assert!(
        !stress("bruno --hard", "last-exchange")
            .out
            .contains("spaces")
    );

    let passed = stress("bruno --cases 2", "large-table").answer();
    assert!(
        passed.contains("peaked at 6") && passed.contains("over the judge's limit of 16 MB"),
        "{passed}"
    );
    let text = report(
        stress("bruno --memory 16", "large-table"),
        "Too much memory: 6",
    );
    assert!(text.contains("--memory 16 -- ./student"), "{text}");
    assert!(
        !stress("bruno --cases 2 --memory 16", "")
            .answer()
            .contains("limit")
    );
}

#[test]
fn a_time_out_names_the_case_that_is_slow_when_timed_alone() {
    let stress = |script: &str| {
        let folder = tempdir().unwrap();
        let large = "1\nB C D E F G H I -> b c d e f g h i\n";
        let input = format!("{large}1\nZ -> z\n{large}1\nY -> y\n");
        fs::write(folder.path().join("own"), input).unwrap();
        let script = format!("cat >in; {script}; {SOOTHSAT} cards in");
        let args = "cards --input own --timeout 2";
        let run = start(folder.path(), args, &["sh", "-c", &script]);
        report(feed(run, b""), "Time-out")
    };
    // Both solutions mostly sleep, so they are tested at the same time.
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let text = stress("grep -q Z in && sleep 600");
            assert!(text.contains("Input:\n  1\n  Z -> bee\n\n"), "{text}");
        });
        let text = stress("grep -q Z in && sleep 0.9; grep -q Y in && sleep 1.4");
        assert!(
            text.contains("is the slowest, and takes 1.") && text.contains("the case is tiny"),
            "{text}"
        );
    });
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let solution = format!("sh -c 'kill -HUP $PPID; exec {SOOTHSAT} bruno'");
    let line = format!("trap '' HUP; exec soothsat stress bruno --cases 2 -- {solution}");
    assert!(
        feed(support::shell(&line).spawn().unwrap(), b"")
            .answer()
            .starts_with("All 2 passed")
    );
}

#[test]
fn saving_to_standard_output_is_refused() {
    assert_eq!(
        shell("cards --save -", ":").fails(2, "give --save a file"),
        ""
    );
}

#[test]
fn the_solution_gets_a_file_as_its_standard_input() {
    let script = format!("[ -f /dev/stdin ] && exec {SOOTHSAT} bruno");
    shell("bruno --cases 2", &script).answer();
}

#[test]
fn too_much_memory_is_reported_even_after_a_time_out() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    fs::write(folder.path().join("own"), "2\nlob\nlob\n").unwrap();
    let args = "bruno --memory 16 --timeout 1 --input own";
    let run = start(folder.path(), args, &["./student", "large-table-and-hang"]);
    assert!(report(feed(run, b""), "Too much memory").contains("also ran out of time"));
}

#[test]
fn spaces_do_not_hide_a_wrong_answer() {
    let folder = tempdir().unwrap();
    compile_student(folder.path());
    let solution = ["./student", "spaces-and-longest-rally"];
    let run = start(folder.path(), "bruno --cases 20", &solution);
    let text = report(feed(run, b""), "Wrong answer");
    assert!(
        text.contains("Input:\n  998\n") && !text.contains('·'),
        "{text}"
    );
}

#[test]
fn random_output_is_reported() {
    let varies = "varies from run to run";
    assert!(report(shell("bruno", "echo $$"), "Wrong answer").contains(varies));
    assert!(!report(shell("bruno", "echo 1"), "Wrong answer").contains(varies));
}

#[test]
fn a_report_does_not_suggest_changing_the_case() {
    for verdict in ["Fooled", "Dazed"] {
        let script = format!("{SOOTHSAT} cards | sed s/{verdict}/Odd/");
        let text = report(shell("cards --seed 1", &script), "Wrong answer");
        assert!(
            text.contains("is right:")
                && !text.contains("  To mend")
                && !text.contains("  To split"),
            "{text}"
        );
    }
}

#[test]
fn the_empty_rally_is_tried_and_hides_no_other_failure() {
    let script = format!("cat >in; [ $(head -1 in) = 0 ] && exit 3; {SOOTHSAT} bruno in");
    let text = report(shell("bruno --cases 4", &script), "Only the empty input");
    for part in ["passed: 4 of 4", "Crash with exit code 3", "Input:\n  0\n"] {
        assert!(text.contains(part), "{text}");
    }
    let script = format!("{script} | sed s/BruNO/No/");
    report(shell("bruno --cases 40", &script), "Wrong answer");
}

#[test]
fn a_solution_that_prints_nothing_gets_a_hint() {
    let hint = "If it writes to a file";
    let script = format!("{SOOTHSAT} bruno >output.txt");
    assert!(report(shell("bruno", &script), "Wrong answer").contains(hint));
    assert!(!report(shell("bruno", "echo 1"), "Wrong answer").contains(hint));
}

#[test]
fn both_ends_of_a_long_standard_error_are_shown() {
    let script = "echo heap-buffer-overflow >&2; seq 100000 >&2; exit 1";
    let out = shell("cards --seed 1", script).fails(1, "");
    assert!(
        out.contains("start of its standard error:\n  heap-buffer-overflow\n"),
        "{out}"
    );
    assert!(out.contains("  99999\n  100000\n"), "{out}");
}

#[test]
fn a_character_that_looks_like_another_is_escaped() {
    for (bytes, escape) in [(r"\302\240", r"\u{a0}"), (r"\320\222", r"\u{412}")] {
        let out = shell(
            "bruno --seed 1",
            &format!(r"printf 'Possible{bytes}Bruno\n'"),
        )
        .fails(1, "");
        assert!(out.contains(&format!("Possible{escape}Bruno")), "{out}");
    }
}

#[test]
fn a_wrong_solution_fails_even_if_nobody_reads_the_report() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = support::command("stress cards --seed 1 -- true");
    feed(command.stdout(writer).spawn().unwrap(), b"").fails(1, "");
}
