//! Checks that the engines agree with each other on cases with lies that are too large for brute
//! force.

use std::ops::Range;

use soothsat::cards::{self, Engine, Readings, Report, Rule, Solver, Tolerance, VerdictKind};

use crate::lie_generator::Family;
use crate::support::answer;

const ENGINES: [Engine; 3] = [Engine::Sat, Engine::Backtrack, Engine::Auto];

fn report(case: &Readings, engine: Engine, rule: Rule, lies: usize, certain: bool) -> Report {
    let solver = Solver::new().engine(engine).certain(certain);
    let solver = solver.tolerate(Tolerance::new().allow(rule).lies(lies));
    solver.report(case).unwrap()
}

/// Compares each engine with SAT twice for each seed: once with any number of lies, and once with a
/// ceiling. The ceiling is the fewest lies for an even seed, and one less for an odd seed.
fn check(family: Family, seeds: Range<u32>) {
    for seed in seeds {
        let (rule, readings) = family.case(seed);
        let (rule, case) = (rule.parse().unwrap(), Readings::new(readings).unwrap());
        let right = report(&case, Engine::Sat, rule, usize::MAX, true);
        let fewest = right.lies.unwrap();
        let ceiling = fewest.saturating_sub(seed as usize % 2);
        for engine in [Engine::Backtrack, Engine::Auto] {
            let place = format!("{engine} on {family:?} {seed}");
            let found = report(&case, engine, rule, usize::MAX, true);
            assert_eq!(answer(&found), answer(&right), "{place}");
            let found = report(&case, engine, rule, ceiling, false);
            if ceiling < fewest {
                assert_eq!(found.verdict.kind(), VerdictKind::Fooled, "{place}");
            } else {
                assert_eq!(found.verdict, right.verdict, "{place}");
            }
        }
    }
}

#[test]
fn engines_agree_on_weighted_hitting_sets() {
    check(Family::HittingSet, 0..60);
}

#[test]
fn engines_agree_on_the_other_families() {
    for family in &Family::ALL[1..] {
        check(*family, 0..15);
    }
}

#[test]
#[ignore = "takes long: run it with --release"]
fn engines_agree_on_a_hundred_thousand_cases() {
    std::thread::scope(|scope| {
        for family in Family::ALL {
            scope.spawn(move || check(family, 1000..21_000));
        }
    });
}

fn read(text: &str) -> Readings {
    let cases = cards::parse(text.as_bytes()).syntax(soothsat::Syntax::Literal);
    let mut cases = cases.tolerate(Tolerance::new().any_lies());
    cases.next().unwrap().unwrap()
}

#[test]
fn engines_solve_cases_that_split_into_parts_once_a_conflict_is_hit() {
    let extra = read(include_str!("cases/lies-26.txt"));
    let silent = read(include_str!("cases/certain-14.txt"));
    for engine in ENGINES {
        let found = report(&extra, engine, Rule::ExtraWords, 26, false);
        assert_eq!(found.verdict.kind(), VerdictKind::Dazed);
        assert_eq!(found.lies, Some(26));
        let found = report(&silent, engine, Rule::SilentCards, usize::MAX, true);
        assert_eq!(found.certain.unwrap().iter().len(), 14);
        assert_eq!(found.false_readings.unwrap().len(), 10);
    }
}
