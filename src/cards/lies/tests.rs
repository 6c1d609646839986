//! Compares each of the two searches with SAT, and checks that the cases make every reduction and
//! bound fire.

use std::ops::Range;

use super::bounds::SharedBounds;
use super::meter::Meter;
use super::shortcut::{FIRED, Shortcut};
use super::task::Task;
use super::{hitting_set, lp_search};
use crate::cards::imperfect::solutions::Solutions;
use crate::cards::settings::Goal;
use crate::cards::{Engine, Family, Generator, Readings, Rule, Solver, Tolerance, parse};
use crate::rng::Rng;

/// The LP search is stopped after this many steps.
const STEPS: i64 = 1_000_000;

/// Small cases of each kind: a family, a rule, and the numbers of cards and of readings.
const KINDS: [(Family, Rule, usize, usize); 6] = [
    (Family::Cover, Rule::Exact, 70, 40),
    (Family::Rival, Rule::Exact, 30, 40),
    (Family::Skewed, Rule::Exact, 20, 60),
    (Family::Skewed, Rule::ExtraWords, 12, 24),
    (Family::Skewed, Rule::SilentCards, 14, 26),
    (Family::Dense, Rule::Exact, 16, 6),
];

/// Returns how many cases the LP search finished.
fn check(
    (family, rule, cards, readings): (Family, Rule, usize, usize),
    seeds: Range<u64>,
) -> usize {
    let (mut finished, tolerance) = (0, Tolerance::new().allow(rule).any_lies());
    for seed in seeds {
        let generator = Generator::new(seed).family(family).tolerate(tolerance);
        let cases = generator.cards(cards).readings(readings).cases();
        let text = cases.unwrap().next().unwrap();
        let given = parse(text.as_bytes()).tolerate(tolerance).next();
        let given = given.unwrap().unwrap();
        // Each reading is given one to four times, so that the weights are uneven.
        let mut rng = Rng::new(seed);
        let repeated = given.iter().flat_map(|it| vec![it; 1 + rng.below(4)]);
        let case = Readings::new(repeated.map(|it| (it.cards(), it.words()))).unwrap();
        let solver = Solver::new().engine(Engine::Sat).certain(true);
        let solver = solver.tolerate(tolerance);
        let instance = solver.start(&case).unwrap();
        let answer = |solutions: Solutions| {
            let lies = instance.case.false_readings(rule, solutions.first()?).len();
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
        let (bounds, meter) = <([SharedBounds<'_>; 2], Meter<'_>)>::default();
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
    let finished = KINDS.map(|kind| check(kind, 100..112));
    assert!(finished.iter().sum::<usize>() >= 30, "{finished:?}");
    let fired = FIRED.lock().unwrap().clone();
    let shortcuts = <Shortcut as strum::EnumCount>::COUNT;
    assert_eq!(fired.len(), shortcuts, "{fired:?}");
}

#[test]
#[ignore = "takes long: run it with --release"]
fn both_searches_agree_with_sat_on_a_hundred_thousand_cases() {
    std::thread::scope(|scope| {
        for kind in KINDS {
            scope.spawn(move || println!("{kind:?}: {}", check(kind, 1000..18_000)));
        }
    });
    println!("{:?}", FIRED.lock().unwrap());
}
