//! Formats the answer to a case, and the engine's statistics, as text.

use std::io::{self, Write};

use soothsat::cards::{Readings, Report, Verdict};

use crate::io::output;

/// Writes the verdict as the judge expects it, followed by any certain pairs and false readings.
pub fn plain(case: &Readings, report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", report.verdict)?;
    let is_dazed = matches!(report.verdict, Verdict::Dazed);
    let certain = report.certain.as_ref();
    if let Some(certain) = certain.filter(|pairs| is_dazed && !pairs.is_empty()) {
        writeln!(out, "{certain}")?;
    }
    let named = report.false_readings.as_deref().unwrap_or_default();
    output::write_false_readings(case, named, out)?;
    match report.lies {
        Some(1) if named.is_empty() => writeln!(out, "Each solution has 1 false reading."),
        Some(lies) if lies > named.len() => {
            writeln!(out, "Each solution has {lies} false readings.")
        }
        _ => Ok(()),
    }
}

/// The line that `--stats` prints for one case. It lists only the figures that apply to the engine.
pub fn stats(case: usize, report: &Report) -> String {
    let Report { work, formula, .. } = *report;
    let added = work
        .zip(formula)
        .map(|(work, formula)| work.clauses_written - formula.clauses);
    let figures = [
        ("variables", formula.map(|formula| formula.variables)),
        ("clauses", formula.map(|formula| formula.clauses)),
        ("clauses added", added.filter(|&added| added > 0)),
        ("clauses loaded", work.map(|work| work.clauses_loaded)),
        ("solves", work.map(|work| work.solves)),
        ("cores", work.map(|it| it.cores).filter(|&n| n > 0)),
        ("derived clauses", work.and_then(|it| it.clauses_derived)),
        ("nodes", report.nodes),
        ("groups", report.groups.map(|groups| groups as u64)),
    ];
    let figures = figures
        .into_iter()
        .filter_map(|(name, figure)| Some(format!("{name} {}", figure?)));
    let figures = match Vec::from_iter(figures).join(", ") {
        none if none.is_empty() => "one matching, no search".into(),
        some => some,
    };
    format!("case {case}: {}: {figures}", report.engine)
}
