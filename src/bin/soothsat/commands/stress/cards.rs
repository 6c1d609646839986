//! Generates and shrinks card puzzles for `stress cards`.
//!
//! One run of the solution gets a [`Batch`] of several cases, which exposes state that it fails to
//! reset between cases. [`schedule`] chooses the ordinary cases, [`hard`] chooses those for
//! `--hard`, and [`passes`] shrinks a batch.
//!
//! | Common bug | What exposes it |
//! |---|---|
//! | State that is not reset between cases | Every verdict and size follows every other. A case may come twice in a row, and names come back with other meanings |
//! | An array or a buffer that is too small | Each of the statement's limits is reached, both alone and together with the others |
//! | Fillers that are not dropped properly | Fillers stand in every position, up to a hundred in one reading |
//! | Names that are misread or sorted wrongly | There are names such as `A`, `10`, `2` and `thee` |
//! | A weak hash of a name's readings | Two sets of readings look alike once they are joined as text, summed, or packed into too few bits |
//! | Counting the assignments in a small integer | In some cases, the number of assignments overflows |
//!
//! After a time-out, each case of the batch is timed alone. If one case times out, that one is shrunk.
//! If the cases are too slow only together, the report names the slowest.

mod batch;
mod bounds;
mod hard;
mod names;
mod passes;
mod schedule;
mod traps;

use std::iter;

pub use batch::Batch;
use batch::{MAX_BATCH, parse_case};
use soothsat::Syntax;
use soothsat::cards::{self, Puzzle, Solver};

use super::problem::{Input, case_seed};
use crate::error::Error;

impl Input for Batch {
    const SAMPLE: &str = include_str!("../../../../../examples/cards.in");
    const MEGABYTES: Option<usize> = None;
    const TRAILING_SPACES_NOTE: &str = "As far as we know, the judge's files have no such spaces.";
    const HARD_TIME_OUT_NOTE: &str = "--hard tries the worst cases that the statement allows. The judge's own tests are random,\nso it may accept a solution that is slow only on these.\n";
    const PASSES: &[fn(&Self) -> Vec<Self>] = passes::ALL;

    fn generate(seed: u64, cases: usize) -> impl Iterator<Item = Self> {
        let mut all = schedule::cases(seed, cases);
        // The first batches are small, so that a solution that always fails needs little shrinking.
        let sizes = iter::successors(Some(1), |size| Some(MAX_BATCH.min(2 * size)));
        let batches = sizes.map(move |size| Self(all.by_ref().take(size).collect()));
        batches.take_while(|batch| !batch.0.is_empty())
    }

    fn hard(seed: u64) -> impl Iterator<Item = Self> {
        (0..).map(move |index| Self(vec![hard::case(case_seed(seed, index), index)]))
    }

    fn read(text: &[u8]) -> Result<Self, Error> {
        let cases = cards::parse(text).syntax(Syntax::Strict);
        let puzzles: Vec<Puzzle> = cases.collect::<Result<_, _>>()?;
        // A `Puzzle` has lost its fillers, so the readings are taken from the text itself.
        let all = parse_case(&String::from_utf8_lossy(text).replace('\t', " "));
        let mut readings = all.iter().cloned();
        let cases = puzzles
            .iter()
            .map(|puzzle| readings.by_ref().take(puzzle.readings().len()).collect());
        if puzzles.is_empty() {
            return Err(Error::NoCases);
        }
        Ok(Self(cases.collect()))
    }

    fn expected(&self) -> Option<String> {
        let answer = |puzzle: &Puzzle| Some(format!("{}\n", cards::solve(puzzle).ok()?));
        self.puzzles()?.iter().map(answer).collect()
    }

    fn explanation(&self) -> String {
        let explain =
            |puzzle: Puzzle| Some(format!("{:#}\n", Solver::new().evidence(&puzzle).ok()?));
        let puzzles = self.puzzles().unwrap_or_default();
        puzzles.into_iter().filter_map(explain).collect()
    }

    fn cases(&self) -> usize {
        self.0.len()
    }

    fn only(&self, indices: &[usize]) -> Self {
        Self(indices.iter().map(|&index| self.0[index].clone()).collect())
    }

    fn difficulty(&self) -> String {
        let puzzles = self.puzzles().unwrap_or_default();
        puzzles.first().map(hard::difficulty).unwrap_or_default()
    }
}
