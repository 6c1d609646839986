//! The formula as a DIMACS file, for any other solver.

use std::io::{self, BufWriter, Write};

use super::{Encoding, Formula, Literal, Sink};
use crate::cards::groups::Groups;
use crate::cards::{Puzzle, SolveError};
use crate::text::Printable;

/// Which of the SAT engine's two solves to write. [`write_dimacs`] has an example.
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
    let formula = Formula::new(puzzle, encoding)?;
    // The assignment to block comes from the groups, so that a case that stalls a solver can still
    // be written. A Fooled case has none, and never gets past its first formula.
    let last_clauses: Vec<Vec<Literal>> = if stage == Stage::Blocked
        && let groups = Groups::of(puzzle)
        && groups.are_balanced()
    {
        vec![formula.blocking_clause(&groups.in_order())]
    } else {
        formula.order().map(|literal| vec![literal]).collect()
    };

    let mut file = Dimacs(BufWriter::new(writer));
    for (variable, (card, word)) in formula.pairs() {
        let card = Printable(puzzle.cards.names.get(card));
        let word = Printable(puzzle.words.names.get(word));
        writeln!(file.0, "c {variable} {card} -> {word}")?;
    }
    let clauses = formula.size.clauses + last_clauses.len() as u64;
    writeln!(file.0, "p cnf {} {clauses}", formula.size.variables)?;
    formula.write(&mut file)?;
    (last_clauses.iter()).try_for_each(|clause| file.clause(clause))?;
    Ok(file.0.flush()?)
}

struct Dimacs<W>(W);

impl<W: Write> Sink for Dimacs<W> {
    type Error = io::Error;

    fn clause(&mut self, literals: &[Literal]) -> io::Result<()> {
        (literals.iter()).try_for_each(|literal| write!(self.0, "{literal} "))?;
        self.0.write_all(b"0\n")
    }
}
