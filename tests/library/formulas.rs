//! Checks the variants of a formula, its labels, the decoding of its models, and its proofs.

use std::collections::BTreeSet;
use std::time::Duration;

use soothsat::cards::{
    self, Amo, DimacsError, Encoding, Export, Family, Generator, Puzzle, Readings, Rule, Solver,
    Stage, Tolerance, Verdict,
};

use crate::dimacs::{clauses, models};
use crate::support::{case, generated, one_group, sat, shapes};

fn text(export: &Export<'_>) -> String {
    let mut text = Vec::new();
    export.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Returns small cases of every verdict, under every kind of tolerance.
fn cases() -> Vec<(Readings, Tolerance)> {
    let mut cases = Vec::new();
    for &rule in Rule::ALL {
        let plain = Tolerance::new().allow(rule);
        for (noise, tolerance) in [(plain, plain), (plain.lies(2), plain.lies(1))] {
            let generator = Generator::new(3).cards(5).readings(5).tolerate(noise);
            let text: String = generator.cases().unwrap().take(8).collect();
            let parsed = cards::parse(text.as_bytes()).tolerate(noise);
            cases.extend(parsed.map(|case| (case.unwrap(), tolerance)));
        }
    }
    cases
}

/// Solves a DIMACS file, and returns what an external solver would print.
fn solve(dimacs: &str) -> String {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    if !solver.solve().unwrap() {
        return "s UNSATISFIABLE\n".into();
    }
    let values = solver
        .model()
        .unwrap()
        .into_iter()
        .map(|lit| format!("v {lit}\n"));
    format!("s SATISFIABLE\n{}v 0\n", String::from_iter(values))
}

#[test]
fn every_variant_of_the_formula_gives_the_same_report() {
    for (case, tolerance) in cases() {
        let report = |solver: Solver| {
            let report = solver
                .tolerate(tolerance)
                .certain(true)
                .report(&case)
                .unwrap();
            (
                report.verdict,
                report.lies,
                report.certain,
                report.false_readings,
            )
        };
        let expected = report(Solver::new());
        for solver in shapes() {
            assert_eq!(report(solver.clone()), expected, "{solver:?}\n{case}");
        }
    }
}

#[test]
fn each_amo_makes_its_own_formula_under_either_encoding() {
    let puzzle = one_group(9);
    for &encoding in Encoding::ALL {
        let size = |&amo| {
            sat(encoding)
                .amo(amo)
                .report(&puzzle)
                .unwrap()
                .formula
                .unwrap()
        };
        let sizes =
            BTreeSet::from_iter(Amo::ALL.iter().map(size).map(|s| (s.variables, s.clauses)));
        assert_eq!(sizes.len(), Amo::ALL.len());
    }
}

#[test]
fn without_symmetry_breaking_every_assignment_is_a_model() {
    let puzzle = one_group(4);
    for (order, expected) in [(true, 1), (false, 24)] {
        let export = sat(Encoding::Pruned)
            .order(order)
            .export(&puzzle, Stage::First)
            .unwrap();
        assert_eq!(models(&text(&export)).len(), expected);
    }
}

#[test]
fn labels_change_no_clause_and_the_first_clause_has_one() {
    for (case, tolerance) in cases() {
        for &encoding in Encoding::ALL {
            let export = sat(encoding)
                .tolerate(tolerance)
                .export(&case, Stage::Blocked)
                .unwrap();
            let (plain, labelled) = (text(&export), text(&export.labels(true)));
            assert_eq!(clauses(&plain), clauses(&labelled));
            let first = labelled
                .lines()
                .skip_while(|line| !line.starts_with('p'))
                .nth(1);
            assert!(first.unwrap().starts_with("c "), "{labelled}");
        }
    }
}

#[test]
fn a_long_comment_continues_in_short_lines() {
    let card = "é".repeat(2000);
    let word = "x".repeat(987);
    let puzzle = Puzzle::builder().reading([&card], [&word]).build().unwrap();
    let text = text(
        &Solver::new()
            .export(&puzzle, Stage::First)
            .unwrap()
            .labels(true),
    );
    assert!(text.lines().all(|line| line.len() < 999));
    assert!(
        text.replace("\nc ...", "")
            .starts_with(&format!("c 1 {card} -> {word}\np cnf"))
    );
}

#[test]
fn every_export_has_either_a_decodable_model_or_a_proof() {
    let mut seen = BTreeSet::new();
    for ((case, tolerance), solver) in cases().into_iter().zip(shapes().into_iter().cycle()) {
        let solver = solver.tolerate(tolerance);
        let report = solver.report(&case).unwrap();
        for stage in [Stage::First, Stage::Blocked] {
            let export = solver.export(&case, stage).unwrap();
            let model = export.decode(solve(&text(&export)).as_bytes()).unwrap();
            assert_eq!(export.is_satisfiable(), Ok(model.is_some()));
            let mut proof = Vec::from(*b"\n");
            let proved = export.prove(&mut proof);
            seen.insert((stage == Stage::First, model.is_some()));
            let Some(model) = model else {
                assert!(
                    proved.is_ok() && proof.ends_with(b"\n0\n") && !proof.ends_with(b"\n0\n0\n")
                );
                continue;
            };
            assert!(matches!(proved, Err(DimacsError::Satisfiable)) && proof.len() == 1);
            if let Verdict::Damned(only) = &report.verdict
                && model.false_readings.len() == report.lies.unwrap_or(0)
            {
                assert_eq!(&model.assignment, only);
                assert_eq!(
                    Some(model.false_readings),
                    report.false_readings.clone().or(Some(vec![]))
                );
            }
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn solver_output_is_decoded_or_refused_with_its_cause() {
    let puzzle = case("IV 3S -> king come;IV -> king");
    let export = Solver::new().export(&puzzle, Stage::First).unwrap();
    let decode = |output: &str| export.decode(output.as_bytes()).map_err(|e| e.to_string());
    for output in [
        "c hello\ns SATISFIABLE\nv 1 -2\nc 7 0\nv -3 4 0\nc bye\n",
        "SAT\r\n1 -2 -3 4 0\r\n",
        "WARNING: for repeatability\n| 17 |\nSAT\n1 4 0\nSATISFIABLE",
        "\u{FEFF}1 -2 -3 4 0",
        "\u{1b}[1mc\u{1b}[0m in colour\ns SATISFIABLE\nv 1 -2 -3 4 \n",
    ] {
        assert_eq!(
            decode(output).unwrap().unwrap().assignment.word("3S"),
            Some("come")
        );
    }
    for output in [
        "s UNSATISFIABLE\n",
        "UNSAT\n",
        "restarts : 0\n\nUNSATISFIABLE\n",
    ] {
        assert_eq!(decode(output), Ok(None));
    }
    for (output, cause) in [
        ("", "line 1: the text has no SAT solver's answer"),
        (
            "\nhello\nworld",
            "line 2: the text has no SAT solver's answer",
        ),
        ("c x\np cnf 4 1\n1 4 0", "line 2: this is a formula"),
        ("s UNKNOWN", "line 1: the solver gave up"),
        ("c hello\nc UNKNOWN\nc exit 0", "line 2: the solver gave up"),
        ("INDET", "line 1: the solver gave up"),
        ("s SATISFIABLE", "lists no model"),
        ("SAT\n1 -2 -3", "line 2: the model does not end with 0"),
        ("SAT\n1 x 0", "line 2: `x` is not a literal"),
        (
            "SAT\n1 4 -5 0",
            "line 2: the formula has no variable 5, only 4",
        ),
        (
            "v -9223372036854775808 0",
            "no variable 9223372036854775808",
        ),
        ("v 1 -1 0", "variable 1 is both true and false"),
        ("SAT\n1 4 0\n1 4 0", "line 3: a second answer"),
        ("SAT\nUNSAT", "line 2: a second answer"),
        ("1 4 0\nUNSAT", "line 2: a second answer"),
        ("UNSAT\n1 4 0", "line 2: a second answer"),
        ("v 2 3 0", "it makes reading 2 (line 3) false"),
        (
            "v 1 2 4 0",
            "the card IV has several words, such as king and come",
        ),
        (
            "v 1 3 0",
            "the word king has several cards, such as IV and 3S",
        ),
    ] {
        let error = decode(output).unwrap_err();
        assert!(error.contains(cause), "{output:?}: {error}");
    }
}

#[test]
fn a_model_with_too_many_lies_is_refused() {
    let puzzle = case("I -> x;I -> x;I -> y");
    let export = Solver::new()
        .tolerate(Tolerance::new().lies(1))
        .export(&puzzle, Stage::First);
    let error = export
        .unwrap()
        .decode("v 2 0".as_bytes())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("it makes 2 readings false, and the ceiling is 1"),
        "{error}"
    );
}

#[test]
fn a_proof_tells_a_failed_write_from_a_time_out() {
    let hard = generated(Generator::new(1).family(Family::Pigeonhole).cards(60));
    let solver = |seconds| sat(Encoding::Direct).timeout(Duration::from_secs_f64(seconds));
    let full: &mut [u8] = &mut [0; 100];
    let failed = solver(600.0)
        .export(&hard, Stage::First)
        .unwrap()
        .prove(full);
    assert!(matches!(failed, Err(DimacsError::Io(_))), "{failed:?}");
    let late = solver(0.3)
        .export(&hard, Stage::First)
        .unwrap()
        .prove(std::io::sink());
    assert!(matches!(late, Err(DimacsError::Formula(error)) if error.is_time_out()));
}

#[test]
fn the_report_counts_variables_clauses_and_solves() {
    let puzzle = case("IV 3S -> king come;IV -> king");
    let work = sat(Encoding::Direct).report(&puzzle).unwrap().work.unwrap();
    let figures = (
        work.variables,
        work.clauses_written,
        work.clauses_loaded,
        work.solves,
    );
    assert_eq!((figures, work.clauses_derived), ((4, 17, 5, 2), None));
    let derived = |cards| {
        let puzzle = generated(Generator::new(1).family(Family::Pigeonhole).cards(cards));
        let report = sat(Encoding::Direct)
            .count_derived(true)
            .report(&puzzle)
            .unwrap();
        report.work.unwrap().clauses_derived.unwrap()
    };
    assert!(derived(10) > 0 && derived(26) > 5 * derived(10));
}
