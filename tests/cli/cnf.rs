//! `cnf`

use crate::support::{CARDS_IN, feed, one_group, piped, run};

#[test]
fn one_case_needs_no_number() {
    let text = run(
        "cnf --literal --block --encoding pruned",
        "1\na.rs -> the\n",
    )
    .answer();
    assert_eq!(text, "c 1 a.rs -> the\np cnf 1 2\n1 0\n-1 0\n");
}

#[test]
fn several_cases_need_one() {
    assert_eq!(run("cnf", CARDS_IN).fails(2, "--case"), "");
    assert!(
        run("cnf --case 2", CARDS_IN)
            .answer()
            .contains("p cnf 4 14\n")
    );
    assert!(run("cnf --case 7", CARDS_IN).answer().contains("p cnf 25 "));
    run("cnf --case 8", CARDS_IN).fails(2, "ends with case 7");
    run("cnf --case 0", CARDS_IN).fails(2, "1 or more");
    run("cnf", "").fails(2, "no cases");
    run("cnf", "1\nI -> x\nII -> y\n").fails(2, "line 3");
}

#[test]
fn a_formula_too_large_is_not_begun() {
    assert_eq!(
        run("cnf", one_group(5000)).fails(3, "--engine signature"),
        ""
    );
}

#[test]
#[ignore = "needs cadical and minisat"]
fn other_solvers_reach_our_verdicts() {
    let cases = run("gen cards --seed 1 --cases 30", "").answer()
        + &run("gen cards --seed 1 --family pigeonhole --cards 18", "").answer()
        + &run("gen cards --seed 1 --family one-group --cards 15", "").answer();
    let answers = run("cards", &cases).answer();
    for (verdict, case) in answers.lines().filter(|line| line.ends_with('!')).zip(1..) {
        for encoding in ["pruned", "direct"] {
            for (flag, satisfiable) in
                [("", verdict != "Fooled!"), ("--block", verdict == "Dazed!")]
            {
                let args = format!("cnf --case {case} --encoding {encoding} {flag}");
                let formula = run(&args, &cases).answer();
                for solver in ["cadical", "minisat"] {
                    let result = feed(piped(solver).spawn().unwrap(), formula.as_bytes());
                    let expected = if satisfiable { 10 } else { 20 };
                    assert_eq!(
                        (result.code, &*result.err),
                        (expected, ""),
                        "{solver} {args}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_default_is_direct_within_the_judges_sizes_and_pruned_above() {
    for (input, encoding) in [(one_group(10), "direct"), (one_group(11), "pruned")] {
        let named = run(&format!("cnf --encoding {encoding}"), &input).answer();
        assert_eq!(run("cnf", &input).answer(), named);
    }
}

#[test]
fn a_pruned_export_explains_what_could_mislead() {
    let fooled = run("cnf --encoding pruned", "2\nI -> one\nI -> two\n").answer();
    assert!(
        fooled.contains("as the card I, so it can mean none\n0\n"),
        "{fooled}"
    );
    assert_eq!(fooled.matches("\nc empty clause").count(), 3);
    let dazed = run("cnf --encoding pruned", one_group(2)).answer();
    assert!(
        dazed.ends_with("remove solutions: they leave one, however many there are\n1 0\n4 0\n")
    );
}
