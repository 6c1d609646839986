//! What an engine did for one case, as `--stats` tells it.

use soothsat::cards::Report;

pub fn line(case: usize, report: &Report) -> String {
    let work = report.work;
    let figures = [
        (
            "formulas",
            work.map(|work| work.formulas)
                .filter(|&formulas| formulas > 1),
        ),
        ("variables", work.map(|work| work.variables)),
        ("clauses written", work.map(|work| work.clauses_written)),
        ("clauses loaded", work.map(|work| work.clauses_loaded)),
        ("solves", work.map(|work| work.solves)),
        (
            "derived clauses",
            work.and_then(|work| work.clauses_derived),
        ),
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
