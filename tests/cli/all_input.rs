//! Tests that an answer rests on all of the input, and that no guess catches ordinary input.

use std::fs;

use crate::support::{Run, command, feed, run};

/// Runs soothsat in a folder with these `files`, in which `/` stands for a line end.
fn with_files(args: &str, files: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text.replace('/', "\n")).unwrap();
    }
    feed(command(args).current_dir(&folder).spawn().unwrap(), b"")
}

fn cards(flags: &str, left: &str, right: &str) -> Run {
    with_files(
        &format!("cards --tables l r {flags}"),
        &[("l", left), ("r", right)],
    )
}

fn matched(flags: &str, left: &str, right: &str) -> Run {
    with_files(&format!("match l r {flags}"), &[("l", left), ("r", right)])
}

#[test]
fn a_case_whose_count_is_too_low_gets_no_answer() {
    for rest in ["I -> one/", "I -> one", "/# I -> two/\r/I → one\r/"] {
        let case = format!("1/I II -> one two/{rest}");
        for threads in [1, 3] {
            let refused = with_files(&format!("cards --threads {threads} in"), &[("in", &case)]);
            assert_eq!(refused.fails(2, "more readings follow"), "");
        }
    }
    // Here the counted reading ends just where a read of a usual size does.
    for size in [64, 96, 128].map(|kib| kib << 10) {
        let case = format!("1/I II -> one{}two/I -> one/", " ".repeat(size - 18));
        assert_eq!(
            with_files("cards in", &[("in", &case)]).fails(2, "more readings"),
            ""
        );
    }
    let later_fault = run("cards", b"1\nI II -> one two\n\xFF\n");
    assert_eq!(later_fault.fails(2, "line 3"), "Dazed!\n");
}

#[test]
fn an_exact_verdict_skips_no_row_that_could_be_data() {
    let users = "day,user/1,Ada/2,Bo/";
    for row in ["#3", "#general", "3 B3", "Exported by hand"] {
        let refused = cards("", &format!("day,badge/1,B1/2,B2/{row}/"), users);
        assert_eq!(refused.fails(2, "line 4: the row has 1 field"), "");
    }
    for remark in ["# a note", "(2 rows)", "(2 Zeilen)", "2 rows selected."] {
        let solved = cards("", &format!("day,badge/1,B1/2,B2/{remark}/"), users);
        assert_eq!(solved.out, "Damned!\nB1 -> Ada\nB2 -> Bo\n");
    }
    matched("", "day,badge/#1,B1/#3/", users).fails(2, "line 3");
    matched("", "day,badge/1,B1/Exported by hand/", users).fails(0, "as a footer");
}

#[test]
fn an_exact_verdict_takes_no_row_of_data_for_a_header() {
    let users = "oslo,Ada/rome,Bo/bern,Cy/";
    for badges in ["oslo,B1/rome,B1/bern,B2/", "oslo,B1/rome,B2/bern,B3/"] {
        assert_eq!(cards("", badges, users).fails(2, "--no-header"), "");
        assert_eq!(cards("", users, badges).fails(2, "--no-header"), "");
    }
}

#[test]
fn two_shifts_of_a_rota_are_not_one_instant() {
    let (early, late) = ("2024-01-31 08:00-12:00", "2024-01-31 09:00-11:00");
    let table =
        |name: &str| format!("slot,{name}/{early},{name}1/{late},{name}2/2024-02-01,{name}3/");
    let solved = cards("", &table("a"), &table("b")).answer();
    assert_eq!(solved, "Damned!\na1 -> b1\na2 -> b2\na3 -> b3\n");
    let apart = cards(
        "",
        &format!("slot,a/{early},x/"),
        &format!("slot,b/{late},y/"),
    );
    apart.fails(2, "no key in common");
}

#[test]
fn an_exact_verdict_does_not_fold_two_years_into_one() {
    let solve = |days: &[&str]| {
        let table = |name: &str| {
            let rows = days
                .iter()
                .enumerate()
                .map(|(n, day)| format!("{day},{name}{n}/"));
            format!("day,{name}/{}", String::from_iter(rows))
        };
        cards("--time-format %b%e", &table("a"), &table("b"))
    };
    let two_years = solve(&["Jan5", "Apr5", "Jul5", "Oct5", "Dec20", "Jan5"]);
    assert_eq!(two_years.fails(2, "line 7: `Jan5` has no year"), "");
    for days in [["Nov5", "Dec20", "Jan5"], ["Jul5", "Apr5", "Jan5"]] {
        assert!(solve(&days).answer().starts_with("Damned!"));
    }
}

#[test]
fn among_names_that_are_numbers_a_number_is_no_sign_of_a_total() {
    for [a, b] in [
        ["Two Sum", "Path Sum"],
        ["3Sum", "Two Sum"],
        ["Order Total", "Total"],
    ] {
        let ids = format!("task,id/{a},101/{a},102/{b},101/");
        let users = format!("task,user/{a},Ada/{a},Bo/{b},Ada/");
        assert_eq!(
            cards("", &ids, &users).answer(),
            "Damned!\n101 -> Ada\n102 -> Bo\n"
        );
        matched("", &ids, &users).fails(0, "pairs: 2, 2 at 0.9");
    }
}

#[test]
fn the_exponents_of_r_join_the_same_numbers() {
    let solved = cards(
        "",
        "run,id/99999,A/1e+05,B/1.5e+07,C/",
        "run,user/99999,x/100000,y/15000000,z/",
    );
    assert_eq!(solved.out, "Damned!\nA -> x\nB -> y\nC -> z\n");
}

#[test]
fn a_shift_alone_reads_the_keys_as_times_and_those_of_date_too() {
    for time in [
        "Mon Mar  4 20:21:38 UTC 2024",
        "Mon Mar  4 08:21:38 PM UTC 2024",
    ] {
        let left = format!("at,badge/{time},B1/");
        matched("--shift 0s", &left, "at,user/2024-03-04T20:21:38Z,Ada/").fails(0, "pairs: 1");
    }
    run(
        "match examples/door.csv examples/server.csv --shift -1h",
        "",
    )
    .fails(0, "pairs: 6, 6 at");
}

#[test]
fn a_known_pair_with_a_misspelled_name_changes_no_other_pair() {
    let args = "match examples/badges.csv examples/logins.csv --min-confidence 0";
    for (pair, name) in [("B-612,Guss", "`Guss`"), ("B-6122,Gus", "`B-6122`")] {
        let found = run(
            &format!("{args} --known -"),
            format!("badge,user\n{pair}\n"),
        );
        assert_eq!(found.fails(0, name), run(args, "").out);
    }
}

#[test]
fn a_repeated_row_of_a_log_counts_once() {
    let [door, server] =
        ["door", "server"].map(|it| fs::read_to_string(format!("examples/{it}.csv")).unwrap());
    let [once, twice] =
        [door.clone(), door.repeat(2)].map(|door| matched("--within auto", &door, &server));
    assert_eq!((once.out, once.err), (twice.out, twice.err));
}

#[test]
fn the_likely_cause_of_a_poor_result_is_named() {
    let args = "match examples/badges.csv examples/logins.csv --known -";
    run(args, "").fails(0, "standard input has no pairs");
    matched("", "day,id/45322,A/", "day,user/2024-01-31,x/").fails(2, "Excel's serial days");
    for name in ["Ada.", "Ａｄａ"] {
        let users = format!("day,user/1,Ada/2,{name}/");
        matched("", "day,id/1,A/2,A/", &users).fails(0, "may be one name");
    }
}

#[test]
fn the_cost_of_a_model_is_counted() {
    let decode = |answer| {
        let files = [("case", "3/I -> one/I -> one/I -> two/"), ("out", answer)];
        with_files("cnf case --wcnf --decode out", &files)
    };
    let best = decode("s OPTIMUM FOUND/o 1/v 1 -2 3 4 -5/").answer();
    assert!(best.starts_with("I -> one\n") && !best.contains("did not prove"));
    let many = decode("s OPTIMUM FOUND/o 1/v 01001/v 1 -2 3 4 -5/v -1 -2 -3 -4 -5/");
    assert_eq!(many.answer(), best);
    let wrong = decode("o 1/s OPTIMUM FOUND/v 01001/");
    assert_eq!(
        wrong.fails(2, "makes 2 readings false, but the solver's optimum is 1"),
        ""
    );
    let stopped = decode("o 1/s UNKNOWN/v 1 -2 3 4 -5/").answer();
    assert!(stopped.starts_with(&best) && stopped.contains("did not prove"));
    decode("o 1/s UNKNOWN/").fails(2, "gave up");
    decode("o 1/s OPTIMUM FOUND/").fails(2, "make it print its model");
    decode("v 1 -2 3 4 5/").fails(2, "it breaks clause");
    decode("v 1 2 3 4 5/").fails(2, "the card I has several words");
}

#[test]
fn the_labels_of_a_classic_maxsat_file_come_before_its_header() {
    let [plain, labelled] = ["", "--labels"].map(|flag| {
        let text = run(
            &format!("cnf --wcnf=classic {flag}"),
            "2\nI -> one\nI -> two\n",
        )
        .answer();
        let (comments, formula) = text.split_once("p wcnf").unwrap();
        [comments, formula].map(String::from)
    });
    assert_eq!(plain[1], labelled[1]);
    assert!(labelled[0].contains("c from clause 1: ") && labelled[0].contains("soft clauses"));
}

#[test]
fn a_trace_leaves_the_explanation_as_it_is() {
    let case = "4\nA -> x\nA -> y\nB -> v\nB -> w\n";
    let explained = run("cards --explain", case).answer();
    assert!(explained.contains("--lies any"));
    assert_eq!(run("cards --explain --trace", case).out, explained);
}

#[test]
fn a_name_that_a_spreadsheet_would_run_gets_an_apostrophe() {
    for (name, cell) in [
        ("-100123", "-100123"),
        ("-inf", "'-inf"),
        ("+1-2", "'+1-2"),
        ("'=1", "''=1"),
    ] {
        let out = matched("", &format!("day,id/1,{name}/"), "day,user/1,Ada/").out;
        assert!(out.contains(&format!("\n{cell},Ada,")), "{out}");
    }
}
