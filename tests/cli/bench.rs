//! Tests `bench`: its rows, its JSON, its plots, and its checks of other programs.

use serde_json::{Value, json};

use crate::support::{CARDS_IN, one_group, run};

fn rows(args: &str, input: &str) -> Vec<Value> {
    parsed(&run(&format!("bench --json {args}"), input).answer())
}

fn parsed(out: &str) -> Vec<Value> {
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
fn without_a_file_1000_cases_are_generated() {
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
        table.contains("-   formula too large on 1 of 2\nbacktrack"),
        "{table}"
    );
    assert!(
        table.contains("-   timed out on 1 of 2\nsignature"),
        "{table}"
    );
}

#[test]
fn a_row_goes_on_after_a_time_out() {
    let hard = run("gen cards --seed 1 --family pigeonhole --cards 102", "").answer();
    let input = [one_group(2), hard, one_group(3)].concat();
    let flags = "- --engine backtrack --engine signature --timeout 0.5";
    let rows = rows(flags, &input);
    assert_eq!(column(&rows, "answered"), json!([2, 3]));
    let is_solved = rows[0]["seconds"]
        .as_array()
        .unwrap()
        .iter()
        .map(Value::is_f64);
    assert!(is_solved.eq([true, false, true]), "{rows:?}");

    let table = run(&format!("bench {flags}"), input).answer();
    let cells = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace());
    assert!(cells[2].parse::<f64>().is_ok(), "{table}");
    assert_eq!(
        [&cells[..2], &cells[4..7]].concat(),
        ["backtrack", "2", ">", "0.5", "s"]
    );
}

#[test]
fn a_dense_suite_has_100_fooled_cases_whose_readings_hold_half_of_the_cards() {
    assert_eq!(
        column(&rows("--family dense --engine signature", ""), "answered"),
        json!([100])
    );
    for (flags, readings, half) in [("--cards 50", 4, 25), ("--cards 3 --readings 3", 3, 2)] {
        let cases = run(
            &format!("gen cards --family dense --seed 1 --cases 50 {flags}"),
            "",
        )
        .answer();
        let drawn = cases.lines().filter_map(|line| line.split_once(" -> "));
        let sizes = Vec::from_iter(drawn.map(|(cards, _)| cards.split(' ').count()));
        assert_eq!(sizes, vec![half; 50 * readings]);
        assert_eq!(run("cards", cases).answer(), "Fooled!\n".repeat(50));
    }
}

#[test]
fn bad_input_is_not_measured() {
    run("bench -", "").fails(2, "no cases");
    run("bench -", format!("{CARDS_IN}oops")).fails(2, "line 25");
}

#[test]
fn flags_choose_the_rows() {
    let rows = rows(
        "- --literal --engine sat --amo ladder --amo binary --amo ladder --no-order",
        "1\na.rs -> b\n",
    );
    assert_eq!(
        column(&rows, "encoding"),
        json!(["pruned", "pruned", "direct", "direct"])
    );
    assert_eq!(
        column(&rows, "amo"),
        json!(["ladder", "binary", "ladder", "binary"])
    );
    assert_eq!(column(&rows, "order"), json!([false, false, null, null]));
}

#[test]
fn a_seed_chooses_the_cases() {
    let nodes = |seed| {
        column(
            &rows(&format!("--engine backtrack --seed {seed}"), ""),
            "nodes",
        )
    };
    assert!(nodes(1) == nodes(1) && nodes(1) != nodes(2));
}

#[test]
fn invalid_flags_are_named_in_the_error() {
    for (args, cause) in [
        ("- --seed 1", "--seed"),
        ("--engine backtrack --amo ladder", "--amo"),
        ("--encoding direct --no-order", "--no-order"),
        ("--engine signature --lies 1", "--lies"),
        ("--cards 4,5 --plot a.png", ".svg"),
        ("--cards 4,5 --plot no/a.svg", "cannot write"),
        ("--cards 4,5 --lies 1,2", "one size"),
        ("--cards 4,50", "has 50 cards"),
        ("--solver=", "not a command"),
    ] {
        assert_eq!(run(&format!("bench {args}"), "").fails(2, cause), "");
    }
}

#[cfg(unix)]
mod processes {
    use std::fs;

    use super::*;
    use crate::support::{Run, feed, shell};

    fn bench(args: &str) -> Run {
        let script = format!("soothsat bench --engine signature {args}");
        feed(shell(&script).spawn().unwrap(), CARDS_IN.as_bytes())
    }

    #[test]
    fn a_solution_is_a_row_and_is_checked() {
        let table = bench("- -- soothsat cards").answer();
        assert!(table.contains("\nsoothsat cards  ") && table.contains("starting a process"));
        for (solution, code, cause) in [
            (
                "sh -c 'soothsat cards | sed s/Dazed/Fooled/'",
                1,
                "and signature disagree",
            ),
            (
                "sh -c 'soothsat cards | sed s/king/queen/'",
                1,
                "and signature disagree",
            ),
            (
                "sh -c 'soothsat cards; echo Dazed!'",
                2,
                "line 23 is an extra verdict",
            ),
            ("true", 2, "it answers 0 of 7 cases"),
            (
                "echo hello",
                2,
                "line 1 is neither a verdict nor a pair: `hello`",
            ),
            (
                "sh -c 'echo oops >&2; exit 7'",
                2,
                "exit code 7; the last line on its standard error is `oops`",
            ),
            ("./missing", 2, "cannot run"),
        ] {
            assert!(
                bench(&format!("- -- {solution}"))
                    .fails(code, cause)
                    .contains("\nsignature ")
            );
        }
    }

    #[test]
    fn a_solver_is_checked() {
        for (solver, code, cause) in [
            ("echo s UNSATISFIABLE", 1, "and signature disagree"),
            ("echo s SATISFIABLE", 1, "and signature disagree"),
            ("echo v 0", 2, "the model does not fit"),
            ("echo hello", 2, "no SAT solver's answer"),
            ("missing-solver", 2, "cannot run"),
        ] {
            assert!(
                bench(&format!("- --solver '{solver}'"))
                    .fails(code, cause)
                    .contains("\nsignature ")
            );
        }
    }

    #[test]
    fn no_process_outlives_its_time_limit() {
        // The child inherits the shell's descriptor 3, so the output ends only when the child is
        // gone.
        let hang = "sh -c 'sleep 600 & wait'";
        let table = bench(&format!(
            "- --timeout 0.2 --solver \"{hang}\" -- {hang} 3>&1"
        ))
        .answer();
        // The solver has the limit for each case, and the solution has it once.
        assert!(
            table.contains("timed out on 7 of 7") && table.contains("timed out at case 1 of 7"),
            "{table}"
        );
    }

    #[test]
    fn a_sweep_is_drawn_with_its_names_as_text() {
        let folder = tempfile::tempdir().unwrap();
        let plot = folder.path().join("plot.svg");
        let args = format!(
            "--family sparse --cards 40,10 --json --plot {plot:?} -- sh -c 'soothsat cards #<b>&\u{FFFF}'"
        );
        let rows = parsed(&bench(&args).answer());
        assert_eq!(column(&rows, "cards"), json!([40, 40, 10, 10]));
        let svg = fs::read_to_string(plot).unwrap();
        assert!(svg.contains("soothsat cards #&lt;b&gt;&amp;") && svg.contains("\nsignature\n"));
        assert!(!svg.contains('\u{FFFF}'), "XML forbids it");
        assert_eq!(svg.matches("<circle").count(), 4 + 2);
    }

    #[test]
    fn an_engine_keeps_its_colour_whoever_else_runs() {
        let folder = tempfile::tempdir().unwrap();
        let plot = folder.path().join("plot.svg");
        let colours = |engines: &str| {
            let script =
                format!("soothsat bench --family sparse --cards 4,8 {engines} --plot {plot:?}");
            feed(shell(&script).spawn().unwrap(), b"").answer();
            let svg = fs::read_to_string(&plot).unwrap();
            let dots = svg.lines().filter(|line| line.starts_with("<circle"));
            let fills = dots.map(|dot| dot.split_once("fill=").unwrap().1[..9].to_string());
            std::collections::BTreeSet::from_iter(fills)
        };
        let one = colours("--engine backtrack");
        let other = colours("--engine signature");
        assert!(one.len() == 1 && one.is_disjoint(&other));
        assert_eq!(
            colours("--engine signature --engine backtrack"),
            &one | &other
        );
    }

    #[test]
    #[ignore = "needs cadical and minisat"]
    fn real_solvers_agree_with_the_engines() {
        for cases in [
            "-",
            "--family sparse --cards 12 --lies 0,3",
            "--family cover --cards 12 --lies any",
            "--family sparse --allow extra-words",
        ] {
            let script = format!(
                "soothsat bench {cases} --json --engine backtrack --solver 'cadical -q' --solver minisat"
            );
            let rows = feed(shell(&script).spawn().unwrap(), CARDS_IN.as_bytes()).answer();
            assert!(
                rows.lines().count() >= 3 && rows.lines().all(|row| row.contains("\"done\"")),
                "{rows}"
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn a_solver_is_judged_by_what_it_printed() {
    let with = |script: &str| {
        let mut command = crate::support::command("bench - --engine signature --json --solver");
        let child = command.arg(format!("sh -c '{script}'")).spawn().unwrap();
        crate::support::feed(child, b"1\nI II -> one two\n")
    };
    // A Dazed case needs two solves. The script tells them apart by the length of the formula.
    let model = r#"if [ $(grep -vc ^c) = 9 ]; then m="1 -2 -3 4"; else m="-1 2 3 -4"; fi"#;
    for (script, status) in [
        ("echo c UNKNOWN".into(), "gave-up"),
        ("echo s UNKNOWN; exit 1".into(), "gave-up"),
        ("exit 15".into(), "gave-up"),
        ("exit 30".into(), "failed"),
        (
            format!("{model}; echo v $m 0; echo s SATISFIABLE; exit 30"),
            "done",
        ),
        (
            format!(r#"{model}; printf "\033[1mc\033[0m hi\n"; echo sat; echo v $m"#),
            "done",
        ),
        ("echo sat; echo v 1 -2 -3".into(), "failed"),
    ] {
        let run = with(&script);
        let row = run.out.lines().last().unwrap();
        assert!(
            row.contains(&format!("\"status\":\"{status}\"")),
            "{script}: {run:?}"
        );
        assert_eq!(run.code, if status == "failed" { 2 } else { 0 }, "{script}");
    }
}
