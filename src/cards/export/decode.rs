//! Checks an external solver's model against an exported formula, and translates it back into the
//! names of the case.

use std::io::Read;

use super::Export;
use crate::cards::exact::label::{Label, LabelSink};
use crate::model::{Assignment, IdVec, Pairing, Readings};
use crate::sat::answer::{self, Answer};
use crate::sat::{FormulaSize, Lit, LitSet, Sink};
use crate::text::{ParseError, Printable, counted};

/// A model in the names of the case, as [`Export::decode`] returns it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Model {
    /// The pairs whose variables are true in the model.
    pub assignment: Assignment,
    /// The readings that those pairs make false, sorted and counted from 1.
    pub false_readings: Vec<usize>,
    /// True if no model is possible with fewer false readings. That is known if this model has
    /// none, if a MaxSAT solver reported an optimum, or if the formula allows only the fewest.
    pub is_optimal: bool,
}

/// The reason why [`Export::decode`] refused a solver's output.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The output is not an answer to this formula.
    #[error(transparent)]
    Text(#[from] ParseError),
    /// The solver stopped at one of its limits, and has no model.
    #[error(transparent)]
    GaveUp(ParseError),
    /// The output says that the formula is satisfiable, but has no model.
    #[error(
        "the solver says satisfiable, but lists no model; make it print its model, which some solvers \
         do only with a flag; MiniSat writes it to a file, as in `minisat FORMULA MODEL`, so give that file"
    )]
    NoValues,
    /// The model violates a reading or a clause, which the text names.
    #[error(
        "the model does not fit: {0}; decode with the case and the settings that made the formula"
    )]
    Misfit(String),
}

impl Export<'_> {
    /// Reads what a solver such as CaDiCaL or MiniSat printed for this formula, and checks its
    /// model against the readings and against every clause. Of several models, it takes the one with the
    /// fewest false readings.
    ///
    /// Returns `None` if the solver answered "unsatisfiable". Use
    /// [`is_satisfiable`](Self::is_satisfiable) to check that claim.
    ///
    /// # Errors
    ///
    /// Fails if the output is not a complete answer, if it says "satisfiable" without a model, if
    /// the model does not fit this formula, or if it does not have the cost that is stated as the optimum.
    ///
    /// ```
    /// use soothsat::cards::{Puzzle, Solver, Stage};
    ///
    /// let puzzle = Puzzle::builder().reading(["I", "II"], ["one", "two"]).build()?;
    /// let export = Solver::new().export(&puzzle, Stage::First)?;
    /// let model = export.decode("s SATISFIABLE\nv -1 2 3 -4 0\n".as_bytes())?.unwrap();
    /// assert_eq!(model.assignment.word("I"), Some("two"));
    /// assert!(export.decode("s SATISFIABLE\nv 1 2 3 -4 0\n".as_bytes()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn decode(&self, output: impl Read) -> Result<Option<Model>, DecodeError> {
        let Self { case, formula, .. } = self;
        let tolerance = formula.tolerance;
        let lies_of = |pairing: &Pairing| case.incidence.false_readings(tolerance.rule, pairing);
        let cost = |values: &LitSet| lies_of(&formula.variables().decode(values)).len();
        let answer = answer::read(output, self.size.variables, self.wcnf.is_some(), cost)?;
        let (values, is_optimum, stated_cost) = match answer {
            Answer::Satisfiable {
                values,
                is_optimum,
                stated_cost,
            } => (values, is_optimum, stated_cost),
            Answer::Unsatisfiable => return Ok(None),
            Answer::GaveUp(line) => return Err(DecodeError::GaveUp(line)),
        };
        let values = values.ok_or(DecodeError::NoValues)?;
        self.check_one_to_one(&values)?;
        let pairing = formula.variables().decode(&values);
        let lies = lies_of(&pairing);
        let ceiling = tolerance.ceiling(case.incidence.len());
        if formula.has_ceiling && lies.len() > ceiling {
            let count = counted(lies.len(), "reading");
            return Err(DecodeError::Misfit(match ceiling {
                0 => format!("it makes reading {} false", case.get(lies[0]).place()),
                _ => format!("it makes {count} false, and the ceiling is {ceiling}"),
            }));
        }
        let checker = ModelChecker {
            values: &values,
            label: Label::Order,
        };
        if let Err((number, label)) = formula.write(checker) {
            let misfit = format!("it breaks clause {number} ({})", label.sentence(case));
            return Err(DecodeError::Misfit(misfit));
        }
        let is_optimum = is_optimum && self.wcnf.is_some();
        if let Some(stated) = stated_cost.filter(|&stated| is_optimum && stated != lies.len()) {
            let count = counted(lies.len(), "reading");
            let misfit = format!("it makes {count} false, but the solver's optimum is {stated}");
            return Err(DecodeError::Misfit(misfit));
        }
        Ok(Some(Model {
            assignment: Assignment::new(case, &pairing),
            false_readings: lies.iter().map(|reading| reading.number()).collect(),
            is_optimal: lies.is_empty() || formula.blocked.is_some() || is_optimum,
        }))
    }

    /// Fails if the `values` give a card several words, or a word several cards.
    fn check_one_to_one(&self, values: &LitSet) -> Result<(), DecodeError> {
        let Readings { cards, words, .. } = self.case;
        let mut word_of = IdVec::filled(cards.len(), None);
        let mut card_of = IdVec::filled(words.len(), None);
        for (_, card, word) in (self.formula.variables().iter()).filter(|it| values.contains(it.0))
        {
            let (own, meant) = (&cards[card], &words[word]);
            let misfit = match (word_of[card].replace(meant), card_of[word].replace(own)) {
                (Some(other), _) => {
                    format!("the card {own} has several words, such as {other} and {meant}")
                }
                (_, Some(other)) => {
                    format!("the word {meant} has several cards, such as {other} and {own}")
                }
                _ => continue,
            };
            return Err(DecodeError::Misfit(Printable(&misfit).to_string()));
        }
        Ok(())
    }
}

/// A sink that fails at the first clause that `values` make false. Its error is the number of that
/// clause, with its label.
struct ModelChecker<'v> {
    values: &'v LitSet,
    label: Label,
}

impl Sink for ModelChecker<'_> {
    type Error = (u64, Label);

    fn add(&mut self, clause: &[Lit], size: &FormulaSize) -> Result<(), Self::Error> {
        let holds = |lit: &Lit| self.values.contains(lit.var().positive()) == lit.is_positive();
        if clause.iter().any(holds) {
            return Ok(());
        }
        Err((size.clauses, self.label))
    }
}

impl LabelSink for ModelChecker<'_> {
    fn label(&mut self, label: Label) {
        self.label = label;
    }
}
