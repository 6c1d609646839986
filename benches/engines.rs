//! `cargo bench`: the race of textbook SAT against textbook backtracking, then every engine and encoding
//! by family, verdict and size, and parsing apart.
//!
//! A name such as `judge/dazed/10` is a family, a verdict and a number of cards.

use std::fmt;
use std::time::Duration;

use divan::counter::{BytesCount, ItemsCount};
use divan::{Bencher, black_box};
use soothsat::cards::VerdictKind::{Dazed, Fooled};
use soothsat::cards::{
    self, Encoding, Engine, Family, Generator, Puzzle, Readings, Rule, Solver, Tolerance, Tracker,
    VerdictKind,
};

fn main() {
    divan::main();
}

#[derive(Clone, Copy)]
struct Load {
    family: Family,
    verdict: VerdictKind,
    cards: usize,
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.family, self.verdict, self.cards)
    }
}

impl Load {
    fn text(self) -> String {
        self.cases(if self.family == Family::Judge { 100 } else { 1 })
    }

    fn cases(self, count: usize) -> String {
        let generator = Generator::new(1).family(self.family).verdict(self.verdict);
        let cases = generator
            .cards(self.cards)
            .cases()
            .expect("a case that exists");
        cases.take(count).collect()
    }
}

/// The loads that an engine finishes, given its largest sparse, one-group and pigeonhole case.
fn loads(sparse: usize, one_group: usize, pigeonhole: usize) -> Vec<Load> {
    let families: [(Family, &[VerdictKind], &[usize], usize); 4] = [
        (Family::Judge, VerdictKind::ALL, &[5, 10, 20], 20),
        (
            Family::Sparse,
            VerdictKind::ALL,
            &[100, 10_000, 100_000],
            sparse,
        ),
        (Family::OneGroup, &[Dazed], &[10, 100, 300], one_group),
        (
            Family::Pigeonhole,
            &[Fooled],
            &[18, 26, 42, 402],
            pigeonhole,
        ),
    ];
    let mut loads = Vec::new();
    for (family, verdicts, sizes, most) in families {
        for &verdict in verdicts {
            let sizes = sizes.iter().filter(|&&cards| cards <= most);
            loads.extend(sizes.map(|&cards| Load {
                family,
                verdict,
                cards,
            }));
        }
    }
    loads
}

fn all_loads() -> Vec<Load> {
    loads(usize::MAX, usize::MAX, usize::MAX)
}

fn puzzles(text: &str) -> impl Iterator<Item = Puzzle> {
    cards::parse(text.as_bytes()).map(|puzzle| puzzle.expect("a valid case"))
}

fn solve(bencher: Bencher<'_, '_>, load: Load, solver: &Solver) {
    let puzzles: Vec<Puzzle> = puzzles(&load.text()).collect();
    for puzzle in &puzzles {
        let verdict = solver.solve(puzzle);
        assert_eq!(
            verdict,
            Solver::new().engine(Engine::Signature).solve(puzzle)
        );
        assert_eq!(verdict.map(|verdict| verdict.kind()), Ok(load.verdict));
    }
    bencher.counter(ItemsCount::new(puzzles.len())).bench(|| {
        for puzzle in &puzzles {
            drop(black_box(solver.solve(black_box(puzzle))));
        }
    });
}

/// The race. Each sample is another case, so `median` is the typical case, and `slowest` is the tail.
#[divan::bench_group(sample_count = 100, sample_size = 1)]
mod race {
    use super::*;

    /// A case that is not solved within this limit counts with the limit.
    const LIMIT: Duration = Duration::from_millis(500);
    const LOADS: [Load; 3] = [
        fooled(Family::Judge, 20),
        fooled(Family::Dense, 50),
        fooled(Family::Pigeonhole, 26),
    ];

    const fn fooled(family: Family, cards: usize) -> Load {
        Load {
            family,
            verdict: Fooled,
            cards,
        }
    }

    fn run(bencher: Bencher<'_, '_>, load: Load, engine: Engine) {
        let solver = Solver::new().engine(engine).plain(true).timeout(LIMIT);
        let puzzles: Vec<Puzzle> = puzzles(&load.cases(100)).collect();
        let mut next = puzzles.iter().cycle();
        let bencher = bencher.with_inputs(|| next.next().expect("the cases repeat"));
        bencher.bench_local_values(|puzzle| match solver.solve(puzzle) {
            Ok(verdict) => assert_eq!(verdict.kind(), load.verdict),
            Err(error) => assert!(error.is_time_out()),
        });
    }

    #[divan::bench(args = LOADS)]
    fn sat_plain(bencher: Bencher<'_, '_>, load: Load) {
        run(bencher, load, Engine::Sat);
    }

    #[divan::bench(args = LOADS)]
    fn backtrack_plain(bencher: Bencher<'_, '_>, load: Load) {
        run(bencher, load, Engine::Backtrack);
    }
}

#[divan::bench(max_time = 1, args = all_loads())]
fn parse(bencher: Bencher<'_, '_>, load: Load) {
    let text = load.text();
    let bencher = bencher.counter(BytesCount::of_str(&text));
    bencher.bench(|| puzzles(black_box(&text)).map(black_box).count());
}

#[divan::bench(max_time = 1, args = all_loads())]
fn sat_pruned(bencher: Bencher<'_, '_>, load: Load) {
    solve(
        bencher,
        load,
        &Solver::new().engine(Engine::Sat).encoding(Encoding::Pruned),
    );
}

#[divan::bench(max_time = 1, args = loads(100, 100, 26))]
fn sat_direct(bencher: Bencher<'_, '_>, load: Load) {
    solve(
        bencher,
        load,
        &Solver::new().engine(Engine::Sat).encoding(Encoding::Direct),
    );
}

#[divan::bench(max_time = 1, args = loads(usize::MAX, usize::MAX, 42))]
fn backtrack(bencher: Bencher<'_, '_>, load: Load) {
    solve(bencher, load, &Solver::new().engine(Engine::Backtrack));
}

#[divan::bench(max_time = 1, args = all_loads())]
fn signature(bencher: Bencher<'_, '_>, load: Load) {
    solve(bencher, load, &Solver::new().engine(Engine::Signature));
}

/// Card `n` is word `n` or `n + 1`, and only the last reading tells which, for all of them.
#[divan::bench(max_time = 1, args = [20_000, 200_000])]
fn extra_words_chain(bencher: Bencher<'_, '_>, cards: usize) {
    let names = |numbers: &[usize]| Vec::from_iter(numbers.iter().map(usize::to_string));
    let links = (0..cards).map(|n| (names(&[n]), names(&[n, n + 1])));
    let last = (names(&[cards]), names(&[cards]));
    let case = Readings::new(links.chain([last])).expect("a valid case");
    let solver = Solver::new()
        .tolerate(Tolerance::new().allow(Rule::ExtraWords))
        .certain(true);
    let certain = || Some(solver.report(&case).ok()?.certain?.iter().len());
    assert_eq!(certain(), Some(cards + 1));
    bencher.counter(ItemsCount::new(cards)).bench(certain);
}

/// Readings of ten cards and their words, out of as many cards as there are readings.
#[divan::bench(max_time = 1, args = [100_000, 1_000_000])]
fn tracker(bencher: Bencher<'_, '_>, pushes: u64) {
    bencher.counter(ItemsCount::new(pushes)).bench(|| {
        let mut tracker: Tracker<u64, u64> = Tracker::new();
        for reading in 0..pushes {
            let names = (0..10).map(|place| (reading * 7919 + place * place * 97) % pushes);
            assert!(tracker.push(names.clone(), names).is_ok());
        }
        tracker.certain().count()
    });
}
