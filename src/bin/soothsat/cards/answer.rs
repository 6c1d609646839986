//! One case, solved and written.

use std::io::{self, Write};

use soothsat::cards::{
    self, Explanation, Puzzle, Readings, Reason, Report, SolveError, Solver, Tolerance, Verdict,
    Wording,
};

use super::Args;
use crate::error::Error;
use crate::{json, output};

/// Writes the answer to case `number`, and returns the engine's report.
pub fn write(
    args: &Args,
    solver: &Solver,
    number: usize,
    case: Readings,
    out: &mut impl Write,
) -> Result<Report, Error> {
    let gave_up = |source: SolveError| Error::GaveUp {
        case: number,
        source,
    };
    if !args.explain {
        let report = solver.infer(&case).map_err(gave_up)?;
        match args.json {
            true => output::json(out, &json::Case::new(number, &case, &report))?,
            false => plain(&case, &report, out)?,
        }
        return Ok(report);
    }
    if args.tolerance.get() != Tolerance::new() {
        let evidence = solver.evidence(&case).map_err(gave_up)?;
        if args.json {
            let json = json::Case::new(number, &case, &evidence.report);
            output::json(
                out,
                &json.with_evidence(&evidence, args.tolerance.lies.is_some()),
            )?;
        } else {
            worded(&evidence.wording(), out)?;
        }
        return Ok(evidence.report);
    }

    let puzzle = Puzzle::try_from(case)?;
    let report = solver.report(&puzzle).map_err(gave_up)?;
    let explanation = cards::explain(&puzzle);
    if !supports(&explanation, &report.verdict) {
        let engines = [report.engine.to_string(), "the explanation".into()];
        return Err(Error::Disagreement {
            case: number,
            engines,
        });
    }
    if args.json {
        output::json(
            out,
            &json::Case::new(number, &puzzle, &report).with_explanation(&explanation),
        )?;
    } else {
        worded(&explanation.wording(), out)?;
        if matches!(explanation.reason(), Reason::Fooled { repairs, .. } if repairs.is_empty()) {
            let instead = args
                .bars_lies()
                .map(|flag| format!(" in place of {flag}"))
                .unwrap_or_default();
            writeln!(
                out,
                "  To find the fewest that are, run again with --lies any{instead}."
            )?;
        }
    }
    Ok(report)
}

/// The reasons come from the groups. They are shown only under the engine's own verdict.
fn supports(explanation: &Explanation<'_>, verdict: &Verdict) -> bool {
    match (explanation.reason(), verdict) {
        (Reason::Damned { assignment, .. }, Verdict::Damned(found)) => assignment == found,
        (Reason::Dazed { .. }, Verdict::Dazed) | (Reason::Fooled { .. }, Verdict::Fooled) => true,
        _ => false,
    }
}

fn worded(wording: &Wording, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{wording}")?;
    if wording.is_cut() {
        writeln!(out, "  Long lists are cut short here; --json lists all.")?;
    }
    Ok(())
}

/// The judge's output, and under it whatever more was asked for.
fn plain(case: &Readings, report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", report.verdict)?;
    let is_dazed = matches!(report.verdict, Verdict::Dazed);
    if let Some(certain) = report
        .certain
        .as_ref()
        .filter(|pairs| is_dazed && pairs.iter().len() > 0)
    {
        writeln!(out, "{certain}")?;
    }
    let named = report.false_readings.as_deref().unwrap_or_default();
    write_false_readings(case, named, out)?;
    match report.lies {
        Some(1) if named.is_empty() => writeln!(out, "Each solution has 1 false reading."),
        Some(lies) if lies > named.len() => {
            writeln!(out, "Each solution has {lies} false readings.")
        }
        _ => Ok(()),
    }
}

pub fn write_false_readings(
    case: &Readings,
    numbers: &[usize],
    out: &mut impl Write,
) -> io::Result<()> {
    let mut readings = numbers.iter().filter_map(|&number| case.reading(number));
    readings.try_for_each(|reading| writeln!(out, "Reading {} is false.", reading.place()))
}
