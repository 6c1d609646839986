//! The search for the fewest lies where it is hard or large, and the plain engines.

use std::time::Duration;

use proptest::prelude::*;
use soothsat::cards::{
    self, Amo, Engine, Family, Generator, Readings, Rule, Solver, Stage, Tolerance, Wcnf,
};

use crate::brute;
use crate::support::{answer, generated, seeded, truthful};

fn any_lies(rule: Rule) -> Solver {
    // The time limit only turns a stall into a failure.
    let solver = Solver::new().tolerate(Tolerance::new().allow(rule).any_lies());
    solver.timeout(Duration::from_secs(120))
}

fn noisy(generator: Generator, rule: Rule) -> Readings {
    let tolerance = Tolerance::new().allow(rule).any_lies();
    let text = generator
        .tolerate(tolerance)
        .cases()
        .unwrap()
        .next()
        .unwrap();
    cards::parse(text.as_bytes())
        .tolerate(tolerance)
        .next()
        .unwrap()
        .unwrap()
}

#[test]
fn the_engines_agree_on_15_to_60_readings() {
    for (seed, readings) in (15..=60).step_by(9).enumerate() {
        for (family, cards) in [(Family::Skewed, readings / 2), (Family::Rival, readings)] {
            for &rule in Rule::ALL {
                let generator = Generator::new(seed as u64).family(family).cards(cards);
                // Extra names soon stall SAT.
                let extras = if readings < 30 { rule } else { Rule::Exact };
                let case = noisy(generator.readings(readings), extras);
                let by = |solver: Solver| answer(&solver.certain(true).report(&case).unwrap());
                let backtrack = by(any_lies(rule).engine(Engine::Backtrack));
                let sat = any_lies(rule).engine(Engine::Sat);
                assert_eq!(by(sat.clone()), backtrack, "{rule} {case}");
                assert_eq!(by(sat.amo(Amo::Ladder)), backtrack, "{rule} {case}");
            }
        }
    }
}

#[test]
fn rivals_are_paid_for_without_the_solver() {
    let work = |cards: usize, words: usize| {
        let readings = (0..cards * words).map(|n| ([format!("C{}", n / words)], [format!("w{n}")]));
        let solver = any_lies(Rule::Exact).engine(Engine::Sat);
        let report = solver.report(&Readings::new(readings).unwrap()).unwrap();
        assert_eq!(report.lies, Some(cards * (words - 1)));
        report.work.unwrap()
    };
    assert_eq!(work(10, 5).cores, 0);
    // A crowd's 44,850 pairs of rivals are not even listed.
    let crowd = work(1, 300);
    assert!(
        crowd.cores == 0 && crowd.clauses_written < 10_000,
        "{crowd:?}"
    );
}

#[test]
fn pairs_are_written_only_when_needed() {
    let case = noisy(
        Generator::new(1).family(Family::Sparse).cards(300),
        Rule::Exact,
    );
    let solver = any_lies(Rule::Exact).engine(Engine::Sat);
    let (report, whole) = (
        solver.report(&case).unwrap(),
        solver.export(&case, Stage::First).unwrap(),
    );
    assert_eq!(report.lies, Some(60));
    assert!(20 * report.formula.unwrap().variables < whole.size().variables);
}

#[test]
fn auto_hands_over_and_always_at_the_same_point() {
    let case = noisy(
        Generator::new(1).family(Family::Rival).cards(1500),
        Rule::Exact,
    );
    let report = any_lies(Rule::Exact).report(&case).unwrap();
    assert_eq!(any_lies(Rule::Exact).report(&case).unwrap(), report);
    // It has done no more than on its own, since it never starts again.
    assert_eq!(
        any_lies(Rule::Exact)
            .engine(Engine::Sat)
            .report(&case)
            .unwrap(),
        report
    );
    let cover = generated(
        Generator::new(1)
            .family(Family::Cover)
            .cards(150)
            .readings(50),
    );
    assert_eq!(
        any_lies(Rule::Exact).report(&cover).unwrap().engine,
        Engine::Backtrack
    );
}

#[test]
fn the_linear_bound_settles_extra_words_among_common_names() {
    let generator = Generator::new(2).family(Family::Skewed).cards(200);
    let case = noisy(generator, Rule::ExtraWords);
    let report = any_lies(Rule::ExtraWords).report(&case).unwrap();
    // HiGHS finds the same.
    assert_eq!((report.engine, report.lies), (Engine::Backtrack, Some(163)));
    assert!(report.nodes.unwrap() < 50, "{:?}", report.nodes);
    let few = Tolerance::new().allow(Rule::ExtraWords).lies(162);
    let report = Solver::new().tolerate(few).report(&case).unwrap();
    assert_eq!(report.verdict, cards::Verdict::Fooled);
}

#[test]
fn both_engines_stop_when_cancelled_in_their_turns() {
    let generator = Generator::new(1).family(Family::Cover).cards(1800);
    let case = generated(generator.readings(600));
    let (cancel, progress) = (soothsat::Cancel::new(), soothsat::Progress::new());
    let solver = any_lies(Rule::Exact).cancel_on(&cancel).tell(&progress);
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver.report(&case));
        while !progress.to_string().contains("at most") {
            std::thread::sleep(Duration::from_millis(10));
        }
        std::thread::sleep(Duration::from_secs(1));
        cancel.cancel();
        assert_eq!(search.join().unwrap(), Err(cards::SolveError::Cancelled));
    });
}

#[test]
fn many_small_doubts_take_few_searches() {
    let reading = |card: usize, words: &[usize]| {
        (
            vec![format!("C{card}")],
            Vec::from_iter(words.iter().map(|word| format!("w{word}"))),
        )
    };
    let chain = (0..1000)
        .map(|n| reading(n, &[n, n + 1]))
        .chain([reading(2000, &[0]), reading(2001, &[1000])]);
    for (rule, lies, readings) in [
        (
            Rule::Exact,
            1000,
            Vec::from_iter((0..2000).map(|n| reading(n / 2, &[n]))),
        ),
        (
            Rule::Exact,
            999,
            Vec::from_iter((0..1000).map(|n| reading(0, &[n]))),
        ),
        (Rule::ExtraWords, 1, Vec::from_iter(chain)),
    ] {
        let report = any_lies(rule)
            .certain(true)
            .report(&Readings::new(readings).unwrap())
            .unwrap();
        let searches = report
            .work
            .map_or(report.nodes, |work| Some(work.solves))
            .unwrap();
        assert!(searches < 40, "{searches} for {lies}");
        assert_eq!(
            (
                report.lies,
                report.certain.unwrap().iter().len(),
                report.false_readings
            ),
            (Some(lies), 0, Some(vec![]))
        );
    }
}

/// Card i means word i or word i + 1. The hitting-set search needs a few linear passes for that,
/// and the LP search a node for each card.
#[test]
fn a_search_that_has_proved_the_fewest_lies_is_not_replaced() {
    let cards = 12_000;
    let reading = |n: usize| ([format!("C{}", n / 2)], [format!("w{}", n.div_ceil(2))]);
    let chain = Readings::new((0..2 * cards).map(reading)).unwrap();
    for engine in [Engine::Auto, Engine::Backtrack] {
        let solver = any_lies(Rule::Exact).engine(engine).certain(true);
        let report = solver.report(&chain).unwrap();
        assert_eq!(report.lies, Some(cards));
        assert_eq!(report.certain.unwrap().iter().len(), 0);
        assert!(report.nodes.is_some_and(|nodes| nodes < 10), "{engine}");
    }
}

/// One conflict runs through all the readings, and dropping any one of them resolves it.
#[test]
fn a_long_conflict_with_one_lie_is_left_to_the_hitting_set_search() {
    let cards = 5000;
    let words = |n: usize| (n.saturating_sub(1)..=n.min(cards - 2)).map(|word| format!("w{word}"));
    let chain = Readings::new((0..cards).map(|n| ([format!("C{n}")], words(n)))).unwrap();
    let solver = any_lies(Rule::ExtraWords).engine(Engine::Backtrack);
    let report = solver.certain(true).report(&chain).unwrap();
    assert_eq!(report.lies, Some(1));
    assert!(report.nodes.unwrap() < 40, "{:?}", report.nodes);
}

#[test]
fn wcnf_has_a_soft_clause_for_each_reading_and_no_totalizer() {
    let (case, mut text) = (
        Readings::new([(["A"], ["x"]), (["A"], ["y"])]).unwrap(),
        Vec::new(),
    );
    let export = Solver::new().export_wcnf(&case, Wcnf::Current).unwrap();
    export.write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let clauses = Vec::from_iter(text.lines().filter(|line| !line.starts_with('c')));
    let (hard, soft) = clauses.split_at(clauses.len() - 2);
    assert_eq!(soft, ["1 3 0", "1 4 0"]);
    assert!(
        hard.contains(&"h -3 1 0") && hard.contains(&"h -1 -2 0") && !hard.concat().contains('5')
    );
}

#[test]
fn plain_engines_know_no_signatures() {
    let puzzle = truthful([vec![0, 1], vec![0]]);
    let clauses = |plain| {
        Solver::new()
            .plain(plain)
            .report(&puzzle)
            .unwrap()
            .formula
            .unwrap()
            .clauses
    };
    assert_eq!((clauses(false), clauses(true)), (16, 14));
    // The card in both readings has one candidate. Each other card has all the words of its reading.
    let puzzle = truthful([0..6, 5..11]);
    let nodes = Solver::new()
        .engine(Engine::Backtrack)
        .plain(true)
        .report(&puzzle)
        .unwrap()
        .nodes;
    assert_eq!(nodes, Some(13));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn plain_engines_agree_with_the_others(readings in brute::cases()) {
        let case = Readings::new(readings).unwrap();
        let by = |engine, plain| answer(&Solver::new().engine(engine).plain(plain).certain(true).report(&case).unwrap());
        prop_assert_eq!(by(Engine::Sat, true), by(Engine::Signature, false));
        prop_assert_eq!(by(Engine::Backtrack, true), by(Engine::Signature, false));
    }
}
