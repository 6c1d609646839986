//! Checks the parts of the library that only an embedding program uses: cancelling, names of any
//! type, conversions, JSON and the traits of the public types.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use soothsat::cards::{
    self, Amo, Encoding, Engine, Family, Generator, Puzzle, Readings, Rule, SolveError, Solver,
    Tolerance, Tracker, Verdict, VerdictKind,
};
use soothsat::{Cancel, Remedy, bruno};

use crate::support::{case, generated};

#[test]
fn cancelling_stops_every_engine_that_is_at_work() {
    let pigeonhole = generated(Generator::new(1).family(Family::Pigeonhole).cards(102));
    let cover = generated(Generator::new(1).family(Family::Cover).cards(400));
    let any_lies = Solver::new().tolerate(Tolerance::new().any_lies());
    for (solver, puzzle) in [
        (Solver::new().engine(Engine::Sat).order(false), &pigeonhole),
        (Solver::new().engine(Engine::Backtrack), &pigeonhole),
        (any_lies.clone(), &cover),
        (any_lies.engine(Engine::Sat), &cover),
    ] {
        let cancel = Cancel::new();
        let solver = solver.cancel_on(&cancel).timeout(Duration::from_secs(60));
        std::thread::scope(|scope| {
            let work = scope.spawn(|| solver.solve(puzzle));
            std::thread::sleep(Duration::from_millis(100));
            cancel.cancel();
            assert_eq!(work.join().unwrap(), Err(SolveError::Cancelled));
        });
    }
}

#[test]
fn readings_of_any_type_are_checked() {
    let solve = |cards: &[u8], words: &[u8]| {
        Solver::new()
            .certain(true)
            .solve_readings([(cards.to_vec(), words.to_vec())])
    };
    let solved = solve(&[1, 2], &[3, 4]).unwrap();
    assert_eq!(
        (solved.verdict, solved.assignment, solved.certain),
        (VerdictKind::Dazed, None, Some(vec![]))
    );
    for (cards, cause) in [
        (&[9, 9][..], "reading 1: a card appears twice"),
        (&[9], "1 card but 2 words"),
    ] {
        let error = solve(cards, &[3, 4]).unwrap_err();
        assert!(
            matches!(error, SolveError::Invalid(_)) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn an_assignment_can_be_iterated_compared_and_looked_up() {
    let solve = || match cards::solve(&case("A -> z; B -> x; C -> y")).unwrap() {
        Verdict::Damned(assignment) => assignment,
        other => panic!("{other}"),
    };
    let assignment = solve();
    for (card, word) in &assignment {
        assert_eq!(assignment.card(word), Some(card));
    }
    assert!(assignment.len() == 3 && !assignment.is_empty() && assignment == solve());
    assert_eq!(
        assignment.into_iter().last(),
        Some(("C".into(), "y".into()))
    );
}

#[test]
fn every_enum_parses_from_how_it_prints() {
    fn check<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(all: &[T]) {
        assert!(
            all.iter()
                .all(|choice| choice.to_string().parse::<T>().unwrap() == *choice)
        );
        assert!("".parse::<T>().is_err());
    }
    check(Amo::ALL);
    check(Encoding::ALL);
    check(Engine::ALL);
    check(Family::ALL);
    check(Rule::ALL);
    check(VerdictKind::ALL);
    check(&bruno::Swing::ALL);
    check(&[
        bruno::Verdict::BruNo,
        bruno::Verdict::PossibleBruno,
        bruno::Verdict::NotEnoughInformation,
    ]);
}

#[test]
fn a_tracker_tells_its_verdict_and_candidates() {
    let mut tracker = Tracker::new();
    let state = |tracker: &Tracker<u8, char>| {
        (
            tracker.verdict(),
            [1, 2, 3, 4]
                .map(|card| String::from_iter(tracker.candidates(&card)))
                .join(" "),
        )
    };
    tracker.push([1, 2, 3], ['a', 'b', 'c']).unwrap();
    tracker.push([1], ['b']).unwrap();
    assert_eq!(state(&tracker), (VerdictKind::Dazed, "b ac ac ".into()));
    tracker.push([2, 4], ['c', 'd']).unwrap();
    assert_eq!(state(&tracker), (VerdictKind::Damned, "b c a d".into()));
}

#[test]
#[cfg(feature = "serde")]
fn results_have_the_documented_json() {
    use serde_json::{json, to_value};

    let puzzle = case("I II -> one two; I -> one");
    let mut expected =
        json!({"verdict": "damned", "engine": "sat", "assignment": {"I": "one", "II": "two"}});
    assert_eq!(
        to_value(Solver::new().report(&puzzle).unwrap()).unwrap(),
        expected
    );
    let readings = puzzle
        .readings()
        .map(|reading| (reading.cards(), reading.words()));
    assert_eq!(
        to_value(Solver::new().solve_readings(readings).unwrap()).unwrap(),
        expected
    );
    expected["count"] = json!("1");
    expected["groups"] =
        json!([{"cards": ["I"], "words": ["one"]}, {"cards": ["II"], "words": ["two"]}]);
    assert_eq!(
        to_value(Solver::new().evidence(&puzzle).unwrap()).unwrap(),
        expected
    );
}

#[test]
fn settings_results_and_errors_are_send_and_sync() {
    fn send_and_sync<T: Debug + Send + Sync>() {}
    send_and_sync::<(Solver, Generator, Cancel, Tracker<u8, u8>)>();
    send_and_sync::<(Readings, cards::Report, cards::Evidence, cards::Export)>();
    send_and_sync::<(SolveError, cards::DecodeError, soothsat::ParseError)>();
}

#[test]
fn only_readings_with_a_word_for_each_card_make_a_puzzle() {
    let rows = Readings::from_rows([("mon", "A"), ("mon", "B")], [("mon", "x")]).unwrap();
    assert_eq!(
        rows.check(Tolerance::new().allow(Rule::SilentCards)),
        Ok(())
    );
    let uneven = Puzzle::try_from(rows).unwrap_err();
    assert_eq!(uneven.remedies(), [Remedy::SilentCards, Remedy::Lies]);
    let even = Readings::new([(["A"], ["x"])]).unwrap();
    assert_eq!(
        Readings::from(Puzzle::try_from(even.clone()).unwrap()),
        even
    );
}

#[test]
fn one_card_with_two_words_is_refused_by_every_entry_point() {
    let uneven = [(vec!["A"], vec!["x", "y"])];
    let (case, solver) = (Readings::new(uneven.clone()).unwrap(), Solver::new());
    let expected = SolveError::Invalid(case.check(Tolerance::new()).unwrap_err());
    for error in [
        solver.report(&case).unwrap_err(),
        solver.evidence(&case).unwrap_err(),
        solver.export(&case, cards::Stage::First).unwrap_err(),
        solver.solve_readings(uneven).unwrap_err(),
    ] {
        assert_eq!(error, expected);
    }
    let pushed = Tracker::new().push(["A"], ["x", "y"]).unwrap_err();
    assert!(
        pushed.to_string().contains("1 card and 2 words"),
        "{pushed}"
    );
}

#[test]
fn a_fooled_case_in_any_type_names_a_conflict() {
    let readings = [([1], ['a']), ([2], ['b']), ([1], ['c'])];
    for &rule in Rule::ALL {
        let solver = Solver::new().tolerate(Tolerance::new().allow(rule));
        assert_eq!(
            solver.solve_readings(readings).unwrap().conflict,
            Some(vec![1, 3])
        );
        assert_eq!(
            solver.solve_readings([([1], ['a'])]).unwrap().conflict,
            None
        );
    }
}

#[test]
fn a_setting_that_shapes_a_formula_chooses_sat_unless_an_engine_is_named() {
    let puzzle = crate::support::one_group(21);
    let engine = |solver: Solver| solver.report(&puzzle).unwrap().engine;
    assert_eq!(engine(Solver::new()), Engine::Signature);
    for solver in [
        Solver::new().encoding(Encoding::Direct),
        Solver::new().amo(Amo::Ladder),
        Solver::new().order(false),
        Solver::new().plain(true),
    ] {
        assert_eq!(engine(solver.clone()), Engine::Sat);
        assert_eq!(engine(solver.engine(Engine::Backtrack)), Engine::Backtrack);
    }
}

#[test]
fn settings_that_contradict_each_other_are_refused() {
    use cards::Setting::{Amo as AtMostOne, Encoding as Formula, Engine as Which, NoOrder, Plain};

    let puzzle = crate::support::one_group(2);
    let plain = Solver::new().plain(true);
    for (solver, settings) in [
        (
            plain.clone().encoding(Encoding::Pruned),
            [Formula(Encoding::Pruned), Plain],
        ),
        (
            plain.clone().engine(Engine::Signature),
            [Which(Engine::Signature), Plain],
        ),
        (plain.order(false), [Plain, NoOrder]),
        (
            Solver::new().encoding(Encoding::Direct).order(false),
            [Formula(Encoding::Direct), NoOrder],
        ),
    ] {
        assert_eq!(solver.check().unwrap_err().settings, settings);
        assert!(matches!(
            solver.solve(&puzzle),
            Err(SolveError::BadSetting(_))
        ));
        assert!(solver.export(&puzzle, cards::Stage::First).is_err());
    }
    let unused = Solver::new().engine(Engine::Backtrack).amo(Amo::Ladder);
    assert_eq!(
        unused.check().unwrap_err().settings,
        [Which(Engine::Backtrack), AtMostOne]
    );
    assert_eq!(unused.solve(&puzzle), Ok(Verdict::Dazed));
}
