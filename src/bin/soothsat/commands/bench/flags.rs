//! The arguments of `soothsat bench`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use soothsat::cards::{Amo, Encoding, Engine, Family, Rule, Solver};

use crate::flags::args::{self, one_of};
use crate::io::advice::Advice;

/// Time engines, encodings, other SAT solvers and your own solution on the same cases
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Each engine, solver or solution gets one row of a table. Their answers are compared, and exit code 1
means that two of them disagree. An engine's time leaves out reading the input, while the time of a
solver or a solution is that of its whole process.

Examples:
  soothsat bench
  soothsat bench --family dense --cards 50 --plain --encoding direct --timeout 1 --plot race.svg
  soothsat bench cases.txt --amo pairwise --amo ladder
  soothsat bench --solver 'cadical -q' -- python3 mine.py
  soothsat bench --family pigeonhole --cards 10,20,30 --timeout 2 --plot pigeonhole.svg")]
pub struct Args {
    /// The file of cases, or `-` for standard input [default: 1,000 generated judge cases, 100 dense
    /// ones, or 3 of another family]
    #[arg(conflicts_with_all = ["seed", "family", "cards"])]
    pub file: Option<PathBuf>,
    /// Take every name exactly as typed, split only at spaces, and drop no filler words
    #[arg(long, requires = "file")]
    pub literal: bool,
    /// The kind of case to generate [default: judge]
    #[arg(long, value_parser = one_of(Family::ALL))]
    pub family: Option<Family>,
    /// The number of distinct cards in a generated case; several numbers give one table each (a
    /// sweep)
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', value_parser = args::positive)]
    pub cards: Vec<usize>,
    /// The seed of the generated cases [default: 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Allow a reading to have words that none of its cards means, or cards whose word is missing
    #[arg(long, value_name = "RULE", value_parser = args::rule())]
    pub allow: Option<Rule>,
    /// Allow up to K readings to be false, or `any` number; several numbers give one table each (a
    /// sweep)
    #[arg(long, value_name = "K", value_delimiter = ',', value_parser = args::lies)]
    pub lies: Vec<usize>,
    /// Time this engine; may be repeated [default: sat, backtrack and signature]
    #[arg(long, value_name = "NAME", value_parser = one_of(Engine::ALL))]
    pub engine: Vec<Engine>,
    /// Time SAT with this encoding; may be repeated [default: both]
    #[arg(long, value_name = "NAME", value_parser = one_of(Encoding::ALL))]
    pub encoding: Vec<Encoding>,
    /// Time SAT with this encoding of "at most one"; may be repeated
    #[arg(long, value_name = "NAME", value_parser = one_of(Amo::ALL))]
    pub amo: Vec<Amo>,
    /// Time the pruned encoding without its symmetry breaking
    #[arg(long)]
    pub no_order: bool,
    /// Also time the textbook formula and the textbook backtracking, which do not first rule out
    /// pairs
    #[arg(long)]
    pub plain: bool,
    /// Also time this SAT solver, which must read DIMACS on standard input; may be repeated
    #[arg(long, value_name = "COMMAND")]
    pub solver: Vec<String>,
    /// The time limit for each case; a solution after -- has it once, for all cases
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = args::seconds)]
    pub timeout: Duration,
    /// Draw a cactus plot in this file, or the mean times of a sweep
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Write one JSON object for each row
    #[arg(long)]
    pub json: bool,
    /// Also time your own solution, in one run on all cases; the command is not passed to a shell
    #[arg(last = true)]
    pub command: Vec<OsString>,
}

/// The values of a flag that may be repeated. If it was not given, one `None` stands for its
/// default.
pub fn or_default<T: Copy>(values: &[T]) -> impl Iterator<Item = Option<T>> {
    (0..values.len().max(1)).map(|index| values.get(index).copied())
}

impl Args {
    pub fn advice(&self) -> Advice {
        let solver = Solver::new().order(!self.no_order).plain(self.plain);
        let signature = self
            .engine
            .iter()
            .find(|&&it| it == Engine::Signature && !self.no_order && !self.plain);
        Advice::of(
            &signature.map_or(solver.clone(), |&it| solver.engine(it)),
            "any",
        )
    }
}
