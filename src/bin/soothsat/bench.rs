//! `soothsat bench`

mod table;
mod trial;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use soothsat::Syntax;
use soothsat::cards::{self, Encoding, Engine, Generator, Readings, Verdict};

use crate::advice::Advice;
use crate::error::Error;
use crate::output::{self, Output};
use crate::{args, input};
use trial::Contender;

const GENERATED_CASES: usize = 1000;

/// Compare the engines on your own cases, or on generated ones
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Reading the input is not timed. Exit code 1 means that two engines disagree.

Examples:
  soothsat bench
  soothsat gen cards --family pigeonhole --cards 42 | soothsat bench - --timeout 2")]
pub struct Args {
    /// The cases, or `-` for standard input [default: 1,000 generated judge cases]
    file: Option<PathBuf>,
    #[command(flatten)]
    tolerance: args::Imperfect,
    /// The time that each engine has for all cases
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = args::seconds)]
    timeout: Duration,
    /// Write one JSON object an engine
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn advice(&self) -> Advice {
        Advice {
            allow: true,
            lies: Some("any"),
            ..Advice::default()
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let puzzles = puzzles(args)?;
    let mut contenders = contenders();
    contenders
        .retain(|contender| contender.engine != Engine::Signature || args.tolerance.lies.is_none());
    let progress = output::progress(contenders.len() * puzzles.len());
    let (mut rows, mut referee) = (Vec::new(), Referee::default());
    for contender in contenders {
        progress.set_message(contender.to_string());
        let (row, verdicts) = trial::run(
            contender,
            &puzzles,
            args.tolerance.get(),
            args.timeout,
            &progress,
        );
        rows.push(row);
        referee.check(contender, verdicts);
    }
    progress.finish_and_clear();

    trial::set_ratios(&mut rows);
    if args.json {
        rows.iter().try_for_each(|row| output::json(out, row))?;
    } else {
        write!(out, "{}", table::render(&rows))?;
    }
    referee.disagreement.map_or(Ok(()), Err)
}

fn puzzles(args: &Args) -> Result<Vec<Readings>, Error> {
    let Some(path) = &args.file else {
        let text: String = Generator::new(1)
            .tolerate(args.tolerance.get())
            .cases()?
            .take(GENERATED_CASES)
            .collect();
        return Ok(cards::parse(text.as_bytes())
            .tolerate(args.tolerance.get())
            .collect::<Result<_, _>>()?);
    };
    let cases = input::cases(
        input::open(Some(path))?,
        Syntax::Lenient,
        args.tolerance.get(),
    );
    let puzzles: Vec<Readings> = cases.collect::<Result<_, Error>>()?;
    if puzzles.is_empty() {
        return Err(Error::NoCases);
    }
    Ok(puzzles)
}

/// Every engine that is not a choice among the others, and SAT once for each encoding.
fn contenders() -> Vec<Contender> {
    let mut contenders = Vec::new();
    for &engine in Engine::ALL {
        let with = |encoding: Option<Encoding>| Contender { engine, encoding };
        match engine {
            Engine::Auto => {}
            Engine::Sat => contenders.extend(Encoding::ALL.iter().copied().map(Some).map(with)),
            _ => contenders.push(with(None)),
        }
    }
    contenders
}

/// Holds each engine to the first answer that any engine gave to a case.
#[derive(Default)]
struct Referee {
    answers: Vec<(Contender, Verdict)>,
    disagreement: Option<Error>,
}

impl Referee {
    fn check(&mut self, contender: Contender, verdicts: Vec<Verdict>) {
        for (index, verdict) in verdicts.into_iter().enumerate() {
            match self.answers.get(index) {
                None => self.answers.push((contender, verdict)),
                Some((first, expected)) if *expected != verdict => {
                    self.disagreement.get_or_insert(Error::Disagreement {
                        case: index + 1,
                        engines: [first.to_string(), contender.to_string()],
                    });
                }
                Some(_) => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_referee_names_the_case_and_both_engines() {
        let (contenders, mut referee) = (contenders(), Referee::default());
        referee.check(contenders[0], vec![Verdict::Dazed]);
        referee.check(contenders[1], vec![Verdict::Dazed, Verdict::Fooled]);
        assert!(referee.disagreement.is_none());
        referee.check(contenders[2], vec![Verdict::Dazed, Verdict::Dazed]);
        let message = referee.disagreement.unwrap().to_string();
        assert!(message.starts_with("case 2: sat direct and backtrack disagree"));
    }
}
