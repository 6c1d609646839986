//! A case as clauses. Each encoding has a file of its own; `direct` is the one to read first.

mod direct;
pub(super) mod label;
pub(super) mod pairs;
mod pruned;

use std::fmt;

use super::model::groups::Groups;
use super::model::incidence::Incidence;
use crate::sat::amo::AmoChoice;
use crate::sat::cnf::{Cnf, DryRun, Written};
use crate::sat::lit::Lit;
use crate::sat::size::{FormulaSize, TooLarge};
use label::LabelSink;
use pairs::Pairs;

/// How the SAT engine writes a case as clauses. It prints in lowercase.
///
/// Unless it is given one, a [`Solver`](super::Solver) takes the direct encoding within the judge's
/// sizes and the pruned one above them.
///
/// ```
/// use soothsat::cards::{Encoding, Engine, Puzzle, Solver};
///
/// let puzzle = Puzzle::builder().reading(["I"], ["one"]).reading(["II"], ["two"]).build()?;
/// let variables = |encoding| {
///     let solver = Solver::new().engine(Engine::Sat).encoding(encoding);
///     solver.report(&puzzle).unwrap().formula.unwrap().variables
/// };
/// assert_eq!((variables(Encoding::Direct), variables(Encoding::Pruned)), (4, 2));
/// # Ok::<(), soothsat::cards::BuildError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// The direct formula without the pairs that some reading forbids.
    #[default]
    Pruned,
    /// A variable for every pair of a card and a word, exactly one pair for every card and every
    /// word, and consistency clauses for every reading.
    Direct,
}

impl Encoding {
    /// Every encoding.
    ///
    /// ```
    /// let names: Vec<_> = soothsat::cards::Encoding::ALL.iter().map(|e| e.to_string()).collect();
    /// assert_eq!(names, ["pruned", "direct"]);
    /// ```
    pub const ALL: &[Self] = &[Self::Pruned, Self::Direct];
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pruned => "pruned",
            Self::Direct => "direct",
        })
    }
}

/// A formula that is known to fit the limits, and has yet to be written.
pub(crate) struct Formula<'c> {
    pub(crate) case: &'c Incidence,
    pub(crate) pairs: Pairs,
    encoding: Encoding,
}

impl<'c> Formula<'c> {
    pub(crate) fn new(case: &'c Incidence, encoding: Option<Encoding>) -> Result<Self, TooLarge> {
        let has_judge_size = case.has_judge_size();
        let encoding = encoding.unwrap_or(if has_judge_size {
            Encoding::Direct
        } else {
            Encoding::Pruned
        });
        let pairs = Pairs(match encoding {
            Encoding::Pruned => Groups::of(case),
            Encoding::Direct => Groups::undivided(case),
        });
        let formula = Self {
            case,
            pairs,
            encoding,
        };
        // The judge's cases are far below the limits, and too quick to be written twice.
        if !has_judge_size {
            formula.size()?;
        }
        Ok(formula)
    }

    pub(crate) fn size(&self) -> Result<FormulaSize, TooLarge> {
        // A huge formula is refused for its pairs alone, before any is numbered.
        Cnf::new(DryRun, self.pairs.count()).size.within_limits()?;
        Ok(self.write(DryRun)?.size)
    }

    pub(crate) fn write<S: LabelSink>(&self, sink: S) -> Written<S, Cnf<S>> {
        let mut cnf = Cnf::new(sink, self.pairs.count());
        match self.encoding {
            Encoding::Pruned => pruned::write(&mut cnf, &self.pairs, AmoChoice::ByLength)?,
            Encoding::Direct => {
                for all in self.pairs.grids() {
                    // The readings go first: their unit clauses satisfy most of the other clauses.
                    direct::readings(&mut cnf, all, self.case)?;
                    direct::one_to_one(&mut cnf, all, AmoChoice::Pairwise)?;
                }
            }
        }
        Ok(cnf)
    }

    /// What the first solve may assume.
    pub(crate) fn order(&self) -> Vec<Lit> {
        match self.encoding {
            Encoding::Pruned => pruned::order(&self.pairs),
            Encoding::Direct => Vec::new(),
        }
    }
}
