//! Checks puzzles that are built from data, not parsed from text.

use soothsat::ParseError;
use soothsat::cards::{self, BuildError, Puzzle, SolveError, Solver, Verdict};

use crate::support::{case, names};

#[test]
fn puzzles_solvers_and_errors_are_send_and_sync() {
    fn send_and_sync<T: Send + Sync + 'static>() {}
    send_and_sync::<(Puzzle, Solver, Verdict, BuildError, ParseError, SolveError)>();
}

#[test]
fn names_are_taken_as_they_are() {
    let mut builder = Puzzle::builder();
    let odd = ["", "\0", "\0\0", "A", "a", "a b", "the", "é"];
    for name in odd {
        builder = builder.reading([name], [name]);
    }
    let Verdict::Damned(assignment) = cards::solve(&builder.build().unwrap()).unwrap() else {
        panic!();
    };
    assert!(assignment.iter().eq(odd.into_iter().zip(odd)));
}

#[test]
fn long_names_with_a_common_prefix_stay_distinct() {
    let names = names("the same start ", 1000..9000);
    let builder = Puzzle::builder().reading(&names, &names);
    let puzzle = builder.reading(&names[1..], &names[1..]).build().unwrap();
    assert!(puzzle.readings().last().unwrap().cards().eq(&names[1..]));
    assert_eq!(cards::solve(&puzzle), Ok(Verdict::Dazed));
}

#[test]
fn the_first_fault_is_reported() {
    let fault = |cards: &[&str], words: &[&str]| {
        let builder = Puzzle::builder().reading(["I"], ["one"]);
        let builder = builder.reading(cards, words).reading(["X", "X"], ["x"]);
        let error = builder.build().unwrap_err();
        assert_eq!(error.reading(), 2);
        error.to_string()
    };
    assert!(fault(&[], &[]).starts_with("reading 2: there are no cards and no words"));
    assert!(fault(&["I"], &[]).starts_with("reading 2: 1 card but 0 words"));
    assert!(fault(&["I", "I"], &["x", "y"]).starts_with("reading 2: the card `I` appears twice"));
    assert!(fault(&["I", "V"], &["x", "x"]).starts_with("reading 2: the word `x` appears twice"));
    assert_eq!(Puzzle::builder().build().unwrap_err().reading(), 1);
}

#[test]
fn puzzles_compare_by_their_readings() {
    let built = Puzzle::builder().reading(["I"], ["one"]).build().unwrap();
    assert_eq!(built, case("I -> the one"));
    assert_ne!(built, case("I -> two"));
    assert_ne!(built, case("II -> one"));
    assert_eq!(built.readings().next().unwrap().line(), None);
    assert_eq!(format!("{built:?}"), r#"[["I"] -> ["one"]]"#);
    let verdict = cards::solve(&built).unwrap();
    assert_eq!(format!("{verdict:?}"), r#"Damned({"I": "one"})"#);
}

#[test]
fn enums_print_as_the_values_of_their_flags() {
    fn printed<T: ToString>(all: &[T]) -> String {
        Vec::from_iter(all.iter().map(T::to_string)).join(" ")
    }
    assert_eq!(printed(cards::Engine::ALL), "auto sat backtrack signature");
    assert_eq!(printed(cards::Encoding::ALL), "pruned direct");
    assert_eq!(
        printed(cards::Family::ALL),
        "judge sparse one-group pigeonhole thrash dense cover rival skewed"
    );
    assert_eq!(printed(cards::VerdictKind::ALL), "damned dazed fooled");
}
