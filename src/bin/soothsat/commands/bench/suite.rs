//! Reads or generates the suites of a benchmark. A suite is the set of cases behind one table.

use std::io::Read;
use std::path::Path;

use soothsat::cards::{self, Family, Generator, Readings, Tolerance};

use super::flags::{Args, or_default};
use crate::error::Error;
use crate::flags::args;
use crate::io::input;

pub struct Suite {
    pub cases: Vec<Readings>,
    /// The text of the cases, which a user's solution reads. For a file, it is empty unless there
    /// is a solution.
    pub text: Vec<u8>,
    pub tolerance: Tolerance,
    /// The most lies that `tolerance` allows, if `--lies` was given.
    pub most_lies: Option<usize>,
    /// The number of cards, if `--cards` chose it.
    pub cards: Option<usize>,
    /// The number of lies, if this suite is a step of a sweep over `--lies`.
    pub lies: Option<usize>,
}

/// Returns the only suite, or one suite for each step of a sweep.
///
/// # Errors
///
/// Fails if the flags describe no valid sweep, or if the cases cannot be read or generated.
pub fn all(args: &Args) -> Result<Vec<Suite>, Error> {
    if args.lies.len() > 1
        && (args.cards.len() > 1 || args.file.is_some() || args.lies.contains(&args::ANY))
    {
        return Err(Error::Usage(
            "a sweep over --lies needs generated cases of one size, and cannot include `any`"
                .into(),
        ));
    }
    let mut suites = Vec::new();
    for cards in or_default(&args.cards) {
        for lies in or_default(&args.lies) {
            let tolerance = args::tolerance(args.allow, lies);
            let (cases, text) = match &args.file {
                Some(path) => read(args, path, tolerance)?,
                None => generate(args, cards, tolerance)?,
            };
            suites.push(Suite {
                cases,
                text,
                tolerance,
                most_lies: lies,
                cards,
                lies: lies.filter(|_| args.lies.len() > 1),
            });
        }
    }
    Ok(suites)
}

/// The cases of a suite, and the text that they were read from.
type Parsed = (Vec<Readings>, Vec<u8>);

fn generate(args: &Args, cards: Option<usize>, tolerance: Tolerance) -> Result<Parsed, Error> {
    let family = args.family.unwrap_or_default();
    let mut generator = Generator::new(args.seed.unwrap_or(1))
        .family(family)
        .tolerate(tolerance);
    if let Some(cards) = cards {
        generator = generator.cards(cards);
    }
    // The times of the judge's cases and of dense ones differ widely, so many are needed. Those of
    // another family are alike.
    let count = match family {
        Family::Judge => 1000,
        Family::Dense => 100,
        _ => 3,
    };
    let text: String = generator.cases()?.take(count).collect();
    let cases = cards::parse(text.as_bytes()).tolerate(tolerance);
    Ok((cases.collect::<Result<_, _>>()?, text.into_bytes()))
}

fn read(args: &Args, path: &Path, tolerance: Tolerance) -> Result<Parsed, Error> {
    // The text is kept only for a solution, so that the engines alone can take a file of any size.
    let mut text = Vec::new();
    let input: Box<dyn Read + Send> = if args.command.is_empty() {
        input::open(Some(path))?
    } else {
        text = input::read(path)?;
        Box::new(&text[..])
    };
    let syntax = args::syntax(false, args.literal);
    let cases = input::Cases::new(input, syntax, tolerance, args.advice());
    let cases: Vec<Readings> = cases.collect::<Result<_, _>>()?;
    if cases.is_empty() {
        return Err(Error::NoCases);
    }
    Ok((cases, text))
}
