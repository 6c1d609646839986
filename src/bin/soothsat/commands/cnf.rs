//! `soothsat cnf`: writes the SAT formula of one case, for another solver to read.
//!
//! The formula is in DIMACS CNF, or in WCNF for a MaxSAT solver. The command can also turn a
//! solver's answer back into pairs (`--decode`), and write a DRAT proof that the formula is
//! unsatisfiable (`--proof`).

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use soothsat::cards::{DimacsError, Export, Readings, Stage, Tolerance, Wcnf};

use crate::error::Error;
use crate::flags::args;
use crate::flags::formula::Shape;
use crate::io::advice::{self, Advice};
use crate::io::input;
use crate::io::output::{self, Output};
use crate::io::output_file::{Content, OutputFile};

/// What `--proof` writes. A DRAT proof in text has only numbers and `d`, and each clause ends with
/// 0.
const PROOF: Content = Content {
    flag: "--proof",
    name: "a DRAT proof",
    is_start: |text| {
        let is_drat = |c: char| c.is_ascii_digit() || "d- \r\n".contains(c);
        text.chars().all(is_drat) && text.split_whitespace().any(|token| token == "0")
    },
};

/// Write one case of the card puzzle as a formula in DIMACS format, for any SAT solver
#[derive(Debug, clap::Args)]
#[command(after_help = "\
The formula is satisfiable unless the case is Fooled. With --block, it is satisfiable only if the
case is Dazed.

Examples:
  printf '1\\nI II -> one two\\n' | soothsat cnf
  soothsat cnf cases.txt --case 3 --block | cadical
  soothsat cnf case.txt --amo ladder --labels
  soothsat cnf case.txt | cadical | soothsat cnf case.txt --decode -
  soothsat cnf noisy.txt --allow extra-words --wcnf=classic | clasp
  soothsat cnf case.txt --block --proof unique.drat > unique.cnf")]
pub struct Args {
    /// The file of cases [default: standard input, which `-` also names]
    file: Option<PathBuf>,
    /// The number of the case to write, counted from 1; required if the input has several
    #[arg(long, value_name = "K", value_parser = args::positive)]
    case: Option<usize>,
    #[command(flatten)]
    tolerance: args::Imperfect,
    #[command(flatten)]
    shape: Shape,
    /// Write the formula of the second solve, which has a clause that forbids the first assignment
    #[arg(long)]
    block: bool,
    /// Write a MaxSAT problem whose optimum has the fewest false readings; implies --lies any
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "current")]
    #[arg(conflicts_with_all = ["block", "proof", "no_order", "plain"])]
    wcnf: Option<Format>,
    /// Add comments that say what each group of clauses means
    #[arg(long)]
    labels: bool,
    /// Instead of the formula, write the pairs that a solver's answer in this file stands for; `-`
    /// is standard input
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["labels", "proof"])]
    decode: Option<PathBuf>,
    /// Also write a DRAT proof that the formula is unsatisfiable, if it is
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Take every name exactly as typed, split only at spaces, and drop no filler words
    #[arg(long)]
    literal: bool,
    /// Give up with exit code 3 if a proof, or the search for lies that --block or --decode needs,
    /// takes longer than this
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The format of the MaxSAT Evaluation since 2022
    Current,
    /// The format with a `p wcnf` header, which older solvers need
    Classic,
}

impl Args {
    fn tolerance(&self) -> Tolerance {
        let implied = self.wcnf.map(|_| args::ANY);
        args::tolerance(self.tolerance.allow, self.tolerance.lies.or(implied))
    }

    pub fn advice(&self) -> Advice {
        let best = advice::best_engine(self.tolerance.lies.is_some() || self.wcnf.is_some());
        let other_engine = format!("`soothsat cards --engine {best}` needs no formula");
        Advice {
            // If there is a time limit, that same engine may be what gave up, so it is not
            // suggested.
            other_engine: self.timeout.is_none().then_some(other_engine),
            ..Advice::of(&self.shape.solver(Tolerance::new()), "1")
        }
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Error> {
    let solver = args.shape.solver(args.tolerance());
    solver.check()?;
    let solver = solver.timeout(args.timeout.unwrap_or(Duration::MAX));
    let file = args.file.as_deref().filter(|file| !input::is_stdin(file));
    if file.is_none() && args.decode.as_deref().is_some_and(input::is_stdin) {
        return Err(Error::Usage(
            "the case and the model cannot both be standard input; name a file for one".into(),
        ));
    }
    let check = |path| OutputFile::check(&PROOF, path, file, &[]);
    let proof = args.proof.as_deref().map(check).transpose()?;
    let (case, readings) = read_chosen_case(args)?;
    let export = match (args.wcnf, args.block) {
        (Some(Format::Current), _) => solver.export_wcnf(&readings, Wcnf::Current),
        (Some(Format::Classic), _) => solver.export_wcnf(&readings, Wcnf::Classic),
        (None, true) => solver.export(&readings, Stage::Blocked),
        (None, false) => solver.export(&readings, Stage::First),
    };
    let export = export.map_err(|source| Error::GaveUp { case, source })?;
    let export = export.labels(args.labels);
    match (&args.decode, &proof) {
        (Some(model), _) => decode(&export, case, &readings, model, out),
        (_, Some(proof)) => {
            // The proof is written even if the reader of the formula stops early, as `head` does.
            let written = export.write(&mut *out);
            write_proof(&export, case, proof)?;
            Ok(written?)
        }
        _ => Ok(export.write(out)?),
    }
}

/// Writes the pairs and the false readings of the solver's answer in the file at `path`.
fn decode(
    export: &Export<'_>,
    case: usize,
    readings: &Readings,
    path: &Path,
    out: &mut Output,
) -> Result<(), Error> {
    let name = input::name(path);
    let model = export.decode(input::open(Some(path))?);
    let Some(model) = model.map_err(|source| Error::Model { name, source })? else {
        // The answer "unsatisfiable" carries no evidence, so it is checked against our verdict.
        let has_model = export.is_satisfiable();
        if has_model.map_err(|source| Error::GaveUp { case, source })? {
            return Err(Error::Usage(
                "the solver says unsatisfiable, but this formula has a model, so the answer belongs to another formula; decode it with the case and the flags that made the solver's formula".into(),
            ));
        }
        let text = "There is no model: the solver says that the formula is unsatisfiable.";
        return Ok(writeln!(out, "{text}")?);
    };
    if !model.assignment.is_empty() {
        writeln!(out, "{}", model.assignment)?;
    }
    output::write_false_readings(readings, &model.false_readings, out)?;
    if !model.is_optimal {
        writeln!(
            out,
            "The solver did not prove that this model is the best: another may have fewer false readings."
        )?;
    }
    Ok(())
}

/// Reads the input up to the case that `--case` names, and returns that case with its number.
fn read_chosen_case(args: &Args) -> Result<(usize, Readings), Error> {
    let input = input::open(args.file.as_deref())?;
    let syntax = args::syntax(false, args.literal);
    let mut cases = input::Cases::new(input, syntax, args.tolerance(), args.advice());
    let wanted = args.case.unwrap_or(1);
    let mut last = 0;
    while let Some(case) = cases.next().transpose()? {
        last += 1;
        if last == wanted {
            if args.case.is_none() && cases.next().transpose()?.is_some() {
                let message = "the input has several cases; choose one with --case";
                return Err(Error::Usage(message.into()));
            }
            return cases.stop().map(|()| (wanted, case));
        }
    }
    Err(match last {
        0 => Error::NoCases,
        _ => Error::Usage(format!(
            "the input ends with case {last}, so there is no case {wanted}"
        )),
    })
}

/// Writes the proof to `file`. If the formula is satisfiable, it only says so, and leaves the file
/// alone.
fn write_proof(export: &Export<'_>, case: usize, file: &OutputFile<'_>) -> Result<(), Error> {
    let path = file.path;
    let gave_up = |source| Error::GaveUp { case, source };
    if export.is_satisfiable().map_err(gave_up)? {
        let outcome = if path.exists() {
            "is left as it was"
        } else {
            "is not written"
        };
        output::tell(format_args!(
            "{}; {path:?} {outcome}",
            DimacsError::Satisfiable
        ));
        return Ok(());
    }
    let proved = file.write_with(|file| export.prove(file));
    proved.map_err(|error| match error {
        DimacsError::Formula(source) => gave_up(source),
        DimacsError::Io(source) => Error::file("write", path, source),
        _ => Error::Disagreement {
            case,
            engines: ["sat".into(), "the verdict".into()],
        },
    })
}
