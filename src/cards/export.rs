//! The formula as a DIMACS file, for any other solver.

use std::io::{self, BufWriter, Write};

use super::encode::{Encoding, Formula};
use super::model::error::SolveError;
use super::model::groups::Groups;
use super::model::puzzle::Puzzle;
use super::model::verdict::VerdictKind;
use crate::sat::dimacs::Dimacs;
use crate::sat::lit::Lit;
use crate::text::Printable;

/// Which of the SAT engine's two solves to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Satisfiable unless the case is Fooled.
    First,
    /// With the blocking clause: satisfiable only if the case is Dazed.
    Blocked,
}

/// Why [`write_dimacs`] failed.
///
/// ```
/// use soothsat::cards::{self, DimacsError, Encoding, Puzzle, Stage};
///
/// let puzzle = Puzzle::builder().reading(["I"], ["one"]).build()?;
/// let too_short: &mut [u8] = &mut [0; 4];
/// let result = cards::write_dimacs(&puzzle, Encoding::Pruned, Stage::First, too_short);
/// assert!(matches!(result, Err(DimacsError::Io(_))));
/// # Ok::<(), cards::BuildError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DimacsError {
    /// The formula is too large. Nothing was written.
    #[error(transparent)]
    Formula(#[from] SolveError),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes the formula that the SAT engine solves, with a comment for each pair variable. The writer
/// needs no buffer of its own.
///
/// ```
/// use soothsat::cards::{self, Encoding, Puzzle, Stage};
///
/// let puzzle = Puzzle::builder().reading(["IV"], ["king"]).build()?;
/// let mut text = Vec::new();
/// cards::write_dimacs(&puzzle, Encoding::Pruned, Stage::Blocked, &mut text)?;
/// assert_eq!(text, b"c 1 IV -> king\np cnf 1 2\n1 0\n-1 0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_dimacs(
    puzzle: &Puzzle,
    encoding: Encoding,
    stage: Stage,
    writer: impl Write,
) -> Result<(), DimacsError> {
    let case = &puzzle.incidence;
    let formula = Formula::new(case, encoding).map_err(SolveError::from)?;
    // The assignment to block comes from the groups, so that a case that stalls a solver can still
    // be written. A Fooled case has none, and never gets past its first formula.
    let last_clauses: Vec<Vec<Lit>> = if stage == Stage::Blocked
        && let groups = Groups::of(case)
        && groups.verdict() != VerdictKind::Fooled
    {
        vec![formula.pairs.blocking_clause(&groups.in_order(case))]
    } else {
        formula.order().into_iter().map(|lit| vec![lit]).collect()
    };

    let mut file = Dimacs(BufWriter::new(writer));
    for (lit, card, word) in formula.pairs.iter() {
        let (card, word) = (
            Printable(&puzzle.cards[card]),
            Printable(&puzzle.words[word]),
        );
        file.comment(format_args!("{lit} {card} -> {word}"))?;
    }
    let mut size = formula.size().map_err(SolveError::from)?;
    size.clauses += last_clauses.len() as u64;
    file.header(size)?;
    let mut cnf = formula.write(file)?;
    last_clauses
        .iter()
        .try_for_each(|clause| cnf.clause(clause))?;
    Ok(cnf.sink.0.flush()?)
}
