//! Helpers that the library's tests share.

use proptest::test_runner::{Config, RngSeed};
use soothsat::Syntax;
use soothsat::cards::{self, Amo, Encoding, Engine, Generator, Puzzle, Report, Solver};

/// Returns a solver for every engine, with one for each encoding of SAT.
pub fn solvers() -> Vec<Solver> {
    let engines = Engine::ALL.iter().filter(|&&engine| engine != Engine::Sat);
    let engines = engines.map(|&engine| Solver::new().engine(engine));
    engines
        .chain(Encoding::ALL.iter().map(|&e| sat(e)))
        .collect()
}

/// Returns a SAT solver for every encoding with every "at most one", and one that does not break
/// symmetry.
pub fn shapes() -> Vec<Solver> {
    let with = |&encoding| Amo::ALL.iter().map(move |&amo| sat(encoding).amo(amo));
    let unordered = sat(Encoding::Pruned).order(false);
    Encoding::ALL
        .iter()
        .flat_map(with)
        .chain([unordered])
        .collect()
}

pub fn sat(encoding: Encoding) -> Solver {
    Solver::new().engine(Engine::Sat).encoding(encoding)
}

/// Returns the parts of a report on which all engines must agree.
pub fn answer(report: &Report) -> impl PartialEq + std::fmt::Debug + use<> {
    let report = report.clone();
    (
        report.verdict,
        report.lies,
        report.certain,
        report.false_readings,
    )
}

pub fn read(text: impl AsRef<[u8]>, syntax: Syntax) -> Result<Vec<Puzzle>, soothsat::ParseError> {
    cards::parse(text.as_ref()).syntax(syntax).collect()
}

pub fn error(text: impl AsRef<[u8]>, syntax: Syntax) -> String {
    read(text, syntax).unwrap_err().to_string()
}

/// Parses a case from its readings, which are separated by `;`.
pub fn case(readings: &str) -> Puzzle {
    let count = readings.split(';').count();
    let text = format!("{count}\n{}", readings.replace(';', "\n"));
    read(text, Syntax::Lenient).unwrap().remove(0)
}

/// Returns the first case that `generator` makes.
pub fn generated(generator: Generator) -> Puzzle {
    let text = generator.cases().unwrap().next().unwrap();
    read(text, Syntax::Lenient).unwrap().remove(0)
}

/// Returns `puzzle` without the reading `dropped`, counted from 1.
pub fn without(puzzle: &Puzzle, dropped: usize) -> Puzzle {
    let mut builder = Puzzle::builder();
    for (reading, _) in puzzle.readings().zip(1..).filter(|(_, n)| *n != dropped) {
        builder = builder.reading(reading.cards(), reading.words());
    }
    builder.build().unwrap()
}

pub fn names(prefix: &str, numbers: impl IntoIterator<Item = usize>) -> Vec<String> {
    numbers
        .into_iter()
        .map(|n| format!("{prefix}{n}"))
        .collect()
}

/// Builds a puzzle in which card `Cn` means word `wn`, from the numbers `n` in each reading.
pub fn truthful<R: IntoIterator<Item = usize> + Clone>(
    readings: impl IntoIterator<Item = R>,
) -> Puzzle {
    let mut builder = Puzzle::builder();
    for reading in readings {
        builder = builder.reading(names("C", reading.clone()), names("w", reading));
    }
    builder.build().unwrap()
}

/// Builds a puzzle of one reading with this many `cards`.
pub fn one_group(cards: usize) -> Puzzle {
    truthful(std::iter::once(0..cards))
}

/// Returns the settings of a property test that runs the same cases every time.
pub fn seeded() -> Config {
    Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(62996),
        failure_persistence: None,
        ..Config::default()
    }
}
