//! Cases that stall a naive search: answered, or given up in time.

use std::time::Duration;

use soothsat::cards::{Encoding, Engine, Family, Generator, Puzzle, SolveError, Solver, Verdict};

use crate::support::{case, generated, one_group, sat, solvers, truthful};

fn pigeonhole(cards: usize) -> Puzzle {
    generated(Generator::new(1).family(Family::Pigeonhole).cards(cards))
}

#[test]
fn every_engine_refutes_a_small_pigeonhole() {
    for solver in solvers() {
        for cards in 2..=18 {
            assert_eq!(solver.solve(&pigeonhole(cards)), Ok(Verdict::Fooled));
        }
    }
}

#[test]
fn pruned_sat_refutes_a_large_one() {
    for cards in [42, 102, 402] {
        assert_eq!(
            sat(Encoding::Pruned).solve(&pigeonhole(cards)),
            Ok(Verdict::Fooled)
        );
    }
}

#[test]
fn pruned_sat_takes_large_groups_and_many_groups() {
    let solver = sat(Encoding::Pruned);
    assert_eq!(solver.solve(&one_group(300)), Ok(Verdict::Dazed));
    let twins = truthful((0..5000).map(|n| [2 * n, 2 * n + 1]));
    assert_eq!(solver.solve(&twins), Ok(Verdict::Dazed));
}

#[test]
fn a_time_limit_stops_a_search_that_would_never_end() {
    let limit = Duration::from_millis(300);
    for (solver, cards) in [
        (sat(Encoding::Direct), 54),
        (Solver::new().engine(Engine::Backtrack), 102),
    ] {
        let result = solver.timeout(limit).solve(&pigeonhole(cards));
        assert_eq!(result, Err(SolveError::TimedOut(limit)));
    }
}

#[test]
fn a_time_limit_changes_nothing_unless_it_runs_out() {
    for readings in ["I -> x", "I II -> x y", "I -> x;I -> y"] {
        for solver in solvers() {
            let within = |limit| solver.clone().timeout(limit).solve(&case(readings));
            assert_eq!(
                within(Duration::from_secs(600)),
                solver.solve(&case(readings))
            );
            assert_eq!(within(Duration::MAX), solver.solve(&case(readings)));
            assert_eq!(
                within(Duration::ZERO),
                Err(SolveError::TimedOut(Duration::ZERO))
            );
        }
    }
}

#[test]
fn either_size_limit_refuses_a_formula() {
    // With no time to solve, only a refusal can come before the time-out.
    let refused = |encoding, puzzle| {
        let result = sat(encoding).timeout(Duration::ZERO).solve(&puzzle);
        matches!(result, Err(SolveError::TooLarge(_)))
    };
    assert!(!refused(Encoding::Direct, one_group(215)));
    assert!(refused(Encoding::Direct, one_group(216)));
    assert!(!refused(Encoding::Pruned, one_group(900)));
    assert!(refused(Encoding::Pruned, one_group(950)));
}
