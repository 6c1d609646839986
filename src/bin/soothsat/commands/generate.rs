//! `soothsat gen`: writes random input for either puzzle, from the library's seeded generators.

use std::io::Write;

use soothsat::bruno;
use soothsat::cards::{Family, Generator, Rule, VerdictKind};

use crate::error::Error;
use crate::flags::args::{self, one_of};
use crate::io::output::{self, Output};

/// Write random input for either puzzle; the same seed gives the same bytes on every machine
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  soothsat gen cards --seed 1 --cases 100 | soothsat cards")]
pub struct Args {
    /// The seed; give an earlier one to get the same input again [default: random, and written to
    /// standard error]
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,
    #[command(subcommand)]
    problem: Problem,
}

#[derive(Debug, clap::Subcommand)]
enum Problem {
    Cards(Cards),
    /// Write a rally
    #[command(after_help = "Example:\n  soothsat gen bruno --swings 998 | soothsat bruno")]
    Bruno {
        /// The number of swings, which must be even
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = even)]
        swings: usize,
    },
}

/// Write cases of the card puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Families:
  judge       what the judge allows, with fillers and awkward names; every verdict
  sparse      many small readings; Damned unless --verdict says otherwise
  one-group   every reading holds every card; Dazed
  pigeonhole  three readings that stall a naive search; Fooled
  thrash      many free choices beside a small contradiction; Fooled
  cover       a graph with a vertex for each reading and an edge for each card; needs many lies
  rival       a tenth of the mapping changes half way through the readings
  skewed      a few names are very common; three readings in ten have a wrong word

With --allow or --lies, a sparse case has two readings for each card, of 5 to 10 cards.
The last five families bring their own lies; only skewed heeds --allow, with five extra names.

Examples:
  soothsat gen cards --seed 1 --cases 100 --verdict fooled
  soothsat gen cards --family sparse --cards 100000
  soothsat gen cards --family sparse --cards 200 --lies 20 | soothsat cards --lies any")]
struct Cards {
    /// The number of cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: usize,
    /// The verdict that every case must have
    #[arg(long, value_parser = one_of(VerdictKind::ALL), conflicts_with_all = ["allow", "lies"])]
    verdict: Option<VerdictKind>,
    /// The number of distinct cards in a case [default: 1 to 20 for the judge family, else 20]
    #[arg(long, value_name = "N")]
    cards: Option<usize>,
    /// The number of readings in a case [default: 1 to 20 for the judge family, else as many as the
    /// family needs]
    #[arg(long, value_name = "N")]
    readings: Option<usize>,
    /// The kind of case
    #[arg(long, default_value_t, value_parser = one_of(Family::ALL))]
    family: Family,
    /// Add extra words to the readings, or silent cards whose word is missing
    #[arg(long, value_name = "RULE", value_parser = args::rule())]
    allow: Option<Rule>,
    /// Put a wrong word into K readings, or with `any` into one reading in ten
    #[arg(long, value_name = "K", value_parser = args::lies)]
    lies: Option<usize>,
}

impl Cards {
    fn generator(&self, seed: u64) -> Generator {
        let mut generator = Generator::new(seed)
            .family(self.family)
            .tolerate(args::tolerance(self.allow, self.lies));
        if let Some(verdict) = self.verdict {
            generator = generator.verdict(verdict);
        }
        if let Some(cards) = self.cards {
            generator = generator.cards(cards);
        }
        if let Some(readings) = self.readings {
            generator = generator.readings(readings);
        }
        generator
    }
}

fn even(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|n: &usize| n.is_multiple_of(2));
    count.ok_or("every swing has a reply, so give an even number")
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let seed = args.seed.unwrap_or_else(args::random_seed);
    if args.seed.is_none() {
        output::tell(format_args!("seed: {seed}"));
    }
    match &args.problem {
        Problem::Cards(cards) => {
            for case in cards.generator(seed).cases()?.take(cards.cases) {
                out.write_all(case.as_bytes())?;
            }
        }
        Problem::Bruno { swings } => {
            writeln!(out, "{swings}")?;
            for swing in bruno::generate(seed, swings / 2) {
                writeln!(out, "{swing}")?;
            }
        }
    }
    Ok(())
}
