//! Turns the flags of `bench` into the list of contenders. A contender is an engine or an external
//! program, with the settings of its formula, and it gets one row in each table.

use std::ffi::OsString;
use std::fmt;

use soothsat::cards::{Encoding, Engine, Solver, Tolerance};
use soothsat::internal::Printable;

use super::flags::{Args, or_default};
use crate::error::Error;
use crate::flags::args;
use crate::flags::formula::Shape;

#[derive(Debug, Clone, PartialEq)]
pub struct Contender {
    pub kind: Kind,
    pub shape: Shape,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Engine(Engine),
    /// The command of an external SAT solver, which reads a formula in DIMACS.
    Solver(Vec<OsString>),
    /// The command of a user's solution, which reads the cases.
    Solution(Vec<OsString>),
}

impl Contender {
    /// Makes the solver that is timed, or that writes the formulas.
    pub fn solver(&self, tolerance: Tolerance) -> Solver {
        match self.kind {
            Kind::Engine(engine) => self.shape.solver(tolerance).engine(engine),
            _ => self.shape.solver(tolerance),
        }
    }

    pub fn is_external(&self) -> bool {
        !matches!(self.kind, Kind::Engine(_))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(engine) => engine.fmt(f),
            Self::Solver(command) | Self::Solution(command) => {
                Printable(&command.join(" ".as_ref()).to_string_lossy()).fmt(f)
            }
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            Some(self.kind.to_string()),
            self.shape.encoding.map(|encoding| encoding.to_string()),
            self.shape.amo.map(|amo| amo.to_string()),
            self.shape.no_order.then(|| "no-order".into()),
            self.shape.plain.then(|| "plain".into()),
        ];
        f.write_str(&Vec::from_iter(words.into_iter().flatten()).join(" "))
    }
}

/// Lists the contenders without repeats. The engines come first, because the referee compares each
/// contender with the first one that answered.
///
/// # Errors
///
/// Fails if a `--solver` is no command, if the settings of a contender clash, or if a flag
/// applies to none of the contenders.
pub fn all(args: &Args) -> Result<Vec<Contender>, Error> {
    let mut kinds = Vec::from_iter(engines(args).into_iter().map(Kind::Engine));
    for solver in &args.solver {
        let words = shlex::split(solver).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Error::Usage(format!(
                "--solver {solver:?} is not a command; write one such as 'cadical -q'"
            ))
        })?;
        kinds.push(Kind::Solver(
            words.into_iter().map(OsString::from).collect(),
        ));
    }
    if !args.command.is_empty() {
        kinds.push(Kind::Solution(args.command.clone()));
    }

    let plain = Shape {
        plain: true,
        ..Shape::default()
    };
    let mut all: Vec<Contender> = Vec::new();
    for kind in kinds {
        let shapes = match kind {
            Kind::Engine(Engine::Sat) if args.encoding.is_empty() => shapes(args, Encoding::ALL),
            Kind::Engine(Engine::Sat) | Kind::Solver(_) => shapes(args, &args.encoding),
            Kind::Engine(Engine::Backtrack) if args.plain => vec![Shape::default(), plain],
            _ => vec![Shape::default()],
        };
        for shape in shapes {
            let contender = Contender {
                kind: kind.clone(),
                shape,
            };
            if !all.contains(&contender) {
                all.push(contender);
            }
        }
    }
    let tolerance = args::tolerance(args.allow, args.lies.iter().copied().max());
    all.iter().try_for_each(|it| it.solver(tolerance).check())?;
    let asked = Shape {
        encoding: args.encoding.first().copied(),
        amo: args.amo.first().copied(),
        no_order: args.no_order,
        plain: args.plain,
    };
    let is_used = |flag: &&str| all.iter().any(|it| it.shape.given().contains(flag));
    match asked.given().into_iter().find(|flag| !is_used(flag)) {
        Some(flag) => Err(Error::Usage(format!(
            "{flag} applies to none of the chosen engines and encodings"
        ))),
        None => Ok(all),
    }
}

/// The engines that `--engine` names, or by default all those that can run the suite.
fn engines(args: &Args) -> Vec<Engine> {
    match &args.engine[..] {
        [] if args.lies.is_empty() => vec![Engine::Sat, Engine::Backtrack, Engine::Signature],
        [] => vec![Engine::Sat, Engine::Backtrack],
        given => given.to_vec(),
    }
}

/// Combines each of `encodings` with each `--amo`, and adds the textbook formula under `--plain`.
/// An empty list of encodings stands for the default one.
fn shapes(args: &Args, encodings: &[Encoding]) -> Vec<Shape> {
    let with = |encoding: Option<Encoding>, plain: bool| {
        or_default(&args.amo).map(move |amo| Shape {
            encoding,
            amo,
            no_order: args.no_order && encoding != Some(Encoding::Direct),
            plain,
        })
    };
    let mut shapes = Vec::from_iter(or_default(encodings).flat_map(|it| with(it, false)));
    if args.plain {
        shapes.extend(with(Some(Encoding::Direct), true));
    }
    shapes
}
