//! Compares each of the two searches with SAT, and checks that the cases make every reduction and
//! bound fire.

#[path = "../../../tests/library/lie_generator.rs"]
mod lie_generator;

use std::ops::Range;

use super::bounds::SharedBounds;
use super::meter::Meter;
use super::shortcut::{FIRED, Shortcut};
use super::task::Task;
use super::{hitting_set, lp_search};
use crate::cards::imperfect::solutions::Solutions;
use crate::cards::settings::Goal;
use crate::cards::{Engine, Readings, Rule, Solver, Tolerance};

/// The LP search is stopped after this many steps.
const STEPS: i64 = 1_000_000;

/// Returns how many cases the LP search finished.
fn check(family: lie_generator::Family, seeds: Range<u32>) -> usize {
    let mut finished = 0;
    for seed in seeds {
        let (rule, readings) = family.case(seed);
        let (case, rule) = (
            Readings::new(readings).unwrap(),
            rule.parse::<Rule>().unwrap(),
        );
        let solver = Solver::new().engine(Engine::Sat).certain(true);
        let solver = solver.tolerate(Tolerance::new().allow(rule).lies(usize::MAX));
        let instance = solver.start(&case).unwrap();
        let answer = |solutions: Solutions| {
            let lies = case
                .incidence
                .false_readings(rule, solutions.first()?)
                .len();
            match solutions {
                Solutions::Several { common, .. } => {
                    common.map(|c| (lies, c.pairs, c.false_readings))
                }
                only => Some((lies, only.first()?.clone(), Vec::new())),
            }
        };
        let right = answer(solver.run(&case, instance).unwrap().1);
        let (goal, ceiling) = (Goal::Certain, instance.case.len() - 1);
        let task = |bounds, meter| Task {
            ceiling,
            goal,
            bounds,
            meter,
        };
        let (bounds, meter) = (
            [SharedBounds::default(), SharedBounds::default()],
            Meter::default(),
        );
        let by_readings = Some(hitting_set::solve(instance, task(&bounds[0], &meter)).unwrap());
        // On a vertex cover the linear bound is weak, and this search is not meant to finish.
        let limited = meter.limited_to(STEPS);
        let by_pairs = lp_search::solve(instance, task(&bounds[1], &limited), 0)
            .ok()
            .flatten();
        finished += usize::from(by_pairs.is_some());
        for (solutions, _) in by_readings.into_iter().chain(by_pairs) {
            assert_eq!(answer(solutions), right, "{family:?} {seed}");
        }
    }
    finished
}

#[test]
fn both_searches_agree_with_sat_and_take_every_shortcut() {
    let finished = lie_generator::Family::ALL.map(|family| check(family, 100..112));
    assert!(finished.iter().sum::<usize>() >= 30, "{finished:?}");
    let fired = FIRED.lock().unwrap().clone();
    assert_eq!(
        fired.len(),
        <Shortcut as strum::EnumCount>::COUNT,
        "{fired:?}"
    );
}

#[test]
#[ignore = "takes long: run it with --release"]
fn both_searches_agree_with_sat_on_a_hundred_thousand_cases() {
    std::thread::scope(|scope| {
        for family in lie_generator::Family::ALL {
            scope.spawn(move || println!("{family:?}: {}", check(family, 1000..21_000)));
        }
    });
    println!("{:?}", FIRED.lock().unwrap());
}
