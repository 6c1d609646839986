//! Parses the output of an external SAT or MaxSAT solver.
//!
//! It reads the format of the SAT Competition (`s SATISFIABLE`, then `v` lines of literals) and
//! that of MiniSat (`SAT`, then a bare line of literals). A MaxSAT solver may also print its model
//! as a string of bits.

use std::io::Read;
use std::str::SplitWhitespace;

use super::lit::{LitSet, Var};
use crate::text::{Lines, ParseError, short};

pub(crate) enum Answer {
    Satisfiable {
        /// The literals of the cheapest model that the solver listed, or `None` if it printed no
        /// model. A variable that it left out is false.
        values: Option<LitSet>,
        /// Set if the solver printed `s OPTIMUM FOUND`, as a MaxSAT solver does once it has proved
        /// its model optimal.
        is_optimum: bool,
        /// The lowest cost that a MaxSAT solver stated, in a line such as `o 1`.
        stated_cost: Option<usize>,
    },
    Unsatisfiable,
    /// The solver stopped without an answer, as it says on this line.
    GaveUp(ParseError),
}

#[derive(Debug, thiserror::Error)]
enum AnswerFault {
    #[error(
        "the text has no SAT solver's answer; expected a line such as `s SATISFIABLE` or `UNSAT`"
    )]
    NoAnswer,
    #[error("this is a formula, not an answer; run a solver on it, and give that solver's output")]
    Formula,
    #[error("the solver gave up; give it more time")]
    GaveUp,
    #[error("a second answer starts here; give the output of one run")]
    SecondAnswer,
    #[error("`{0}` is not a literal; a model is a list of integers that ends with 0")]
    NotALiteral(String),
    #[error(
        "the formula has no variable {0}, only {1}; decode with the case and the settings that made the formula"
    )]
    OutOfRange(u64, u64),
    #[error("variable {0} is both true and false; give the model as the solver printed it")]
    BothValues(u64),
    #[error("the model does not end with 0, so it is incomplete; give the solver's whole output")]
    CutShort,
}

/// What has been read of the answer so far.
#[derive(Default)]
struct PartialAnswer {
    variables: u64,
    /// Set for the output of a MaxSAT solver, which may print several models, and
    /// may print a model as bits.
    is_max_sat: bool,
    satisfiable: Option<bool>,
    is_optimum: bool,
    stated_cost: Option<usize>,
    values: Option<LitSet>,
    /// A complete model that a later one has just replaced.
    replaced: Option<LitSet>,
    /// The number of variables that have a value.
    listed: u64,
    /// Set once the model's final 0 has been read.
    has_ended: bool,
}

/// Reads the answer to a formula with this many `variables`. Lines that are not part of an answer
/// are skipped, because MiniSat does not mark its statistics as comments. Of several models, the one with
/// the lowest `cost` is kept.
pub(crate) fn read(
    input: impl Read,
    variables: u64,
    is_max_sat: bool,
    cost: impl Fn(&LitSet) -> usize,
) -> Result<Answer, ParseError> {
    let mut lines = Lines::new(input);
    let mut answer = PartialAnswer {
        variables,
        is_max_sat,
        ..PartialAnswer::default()
    };
    // This error is returned if the output ends without a complete answer.
    let mut unfinished: Option<ParseError> = None;
    let mut gave_up = None;
    let mut best: Option<LitSet> = None;
    let cheapest = |new: Option<LitSet>, old| new.into_iter().chain(old).min_by_key(&cost);
    while lines.advance()? {
        let line = without_colours(lines.text());
        if line.trim().is_empty() {
            continue;
        }
        match answer.read_line(&line) {
            // A solver that was stopped may still list its best model.
            Err(fault @ AnswerFault::GaveUp) => gave_up = Some(lines.error(fault)),
            result => result.map_err(|fault| lines.error(fault))?,
        }
        if answer.is_inside_model() {
            unfinished = Some(lines.error(AnswerFault::CutShort));
        }
        if answer.replaced.is_some() {
            best = cheapest(answer.replaced.take(), best);
        }
        unfinished.get_or_insert_with(|| lines.error(AnswerFault::NoAnswer));
    }
    match (answer.satisfiable, &answer.values) {
        (Some(false), _) => Ok(Answer::Unsatisfiable),
        (Some(true), _) | (None, Some(_)) if !answer.is_inside_model() => Ok(Answer::Satisfiable {
            values: cheapest(answer.values, best),
            stated_cost: answer.stated_cost,
            is_optimum: answer.is_optimum,
        }),
        _ => (gave_up.map(Answer::GaveUp))
            .ok_or_else(|| unfinished.unwrap_or(lines.error(AnswerFault::NoAnswer))),
    }
}

/// Removes the terminal's colour codes, each of which runs from an escape character to an `m`.
fn without_colours(line: &str) -> String {
    let mut pieces = line.split('\u{1b}');
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
    first.into_iter().chain(rest).collect()
}

impl PartialAnswer {
    /// Returns whether a model has begun and not yet ended. A model also ends once every variable
    /// has a value, because z3 prints no final 0.
    fn is_inside_model(&self) -> bool {
        self.values.is_some() && !self.has_ended && self.listed < self.variables
    }

    fn read_line(&mut self, line: &str) -> Result<(), AnswerFault> {
        let mut tokens = line.split_whitespace();
        match (tokens.next().unwrap_or_default(), tokens.clone().next()) {
            // CaDiCaL reports in a comment that it gave up.
            ("c", Some("UNKNOWN")) => Err(AnswerFault::GaveUp),
            ("c", _) => Ok(()),
            ("o", Some(cost)) => {
                self.stated_cost = cost.parse().into_iter().chain(self.stated_cost).min();
                Ok(())
            }
            ("p", Some("cnf" | "wcnf")) | ("h", Some(_)) => Err(AnswerFault::Formula),
            ("v", Some(first)) if self.is_max_sat => {
                // A `v` line after a complete model starts another model.
                if first != "0" && !self.is_inside_model() {
                    self.replaced = self.values.take();
                    self.listed = 0;
                    self.has_ended = false;
                }
                let is_bits = first.bytes().all(|bit| b"01".contains(&bit));
                if !is_bits || first.len() as u64 != self.variables {
                    return self.read_literals(tokens);
                }
                for (number, bit) in (1..).zip(first.chars()) {
                    self.add_literal(if bit == '1' { number } else { -number })?;
                }
                Ok(())
            }
            ("v", _) => self.read_literals(tokens),
            (first, _) if first.parse::<i64>().is_ok() => {
                self.read_literals(line.split_whitespace())
            }
            ("s", Some(status)) | (status, None) => self.read_status(status),
            _ => Ok(()),
        }
    }

    fn read_status(&mut self, status: &str) -> Result<(), AnswerFault> {
        let satisfiable = match status {
            "sat" | "SAT" | "SATISFIABLE" | "OPTIMUM" => true,
            "unsat" | "UNSAT" | "UNSATISFIABLE" => false,
            "timeout" | "unknown" | "INDET" | "INDETERMINATE" | "UNKNOWN" => {
                return Err(AnswerFault::GaveUp);
            }
            _ => return Ok(()),
        };
        // A repeated status is accepted, because MiniSat prints it twice if its result file is its
        // standard output.
        let clashes =
            self.satisfiable == Some(!satisfiable) || (!satisfiable && self.values.is_some());
        self.satisfiable = Some(satisfiable);
        self.is_optimum = status == "OPTIMUM";
        if clashes {
            Err(AnswerFault::SecondAnswer)
        } else {
            Ok(())
        }
    }

    fn read_literals(&mut self, mut tokens: SplitWhitespace<'_>) -> Result<(), AnswerFault> {
        tokens.try_for_each(|token| match token.parse() {
            Ok(value) => self.add_literal(value),
            Err(_) => Err(AnswerFault::NotALiteral(short(token, 20))),
        })
    }

    fn add_literal(&mut self, value: i64) -> Result<(), AnswerFault> {
        if self.has_ended || self.satisfiable == Some(false) {
            return Err(AnswerFault::SecondAnswer);
        }
        let values = self.values.get_or_insert_default();
        match value.unsigned_abs() {
            0 => self.has_ended = true,
            number if number > self.variables => {
                return Err(AnswerFault::OutOfRange(number, self.variables));
            }
            number => {
                let lit = Var::new(number as usize - 1).positive();
                let lit = if value > 0 { lit } else { !lit };
                if values.contains(!lit) {
                    return Err(AnswerFault::BothValues(number));
                }
                self.listed += u64::from(!values.contains(lit));
                values.insert(lit);
            }
        }
        Ok(())
    }
}
