//! Checks that the contenders agree, by comparing each answer with the first answer to the same
//! case.

use std::collections::BTreeMap;

use soothsat::cards::{Report, Verdict, VerdictKind};

use super::contender::Contender;
use crate::error::Error;

/// A contender's answer to one case. A part that the contender does not report is `None`, and is
/// not compared.
#[derive(Debug, Clone)]
pub struct Answer {
    pub kind: VerdictKind,
    /// The lines `CARD -> word`, which are empty unless the verdict is Damned.
    pub pairs: Option<String>,
    /// The fewest false readings.
    pub lies: Option<usize>,
}

impl Answer {
    pub fn new(kind: VerdictKind, pairs: Option<String>, lies: Option<usize>) -> Self {
        Self { kind, pairs, lies }
    }

    pub fn of(report: &Report) -> Self {
        let pairs = match &report.verdict {
            Verdict::Damned(assignment) => assignment.to_string(),
            _ => String::new(),
        };
        Self::new(report.verdict.kind(), Some(pairs), report.lies)
    }

    fn agrees(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.pairs.iter().zip(&other.pairs).all(|(a, b)| a == b)
            && self.lies.zip(other.lies).is_none_or(|(a, b)| a == b)
    }
}

/// The first answer to each case, with the contender that gave it.
#[derive(Default)]
pub struct Referee<'c>(BTreeMap<usize, (&'c Contender, Answer)>);

impl<'c> Referee<'c> {
    /// Compares a contender's `answers` with the earlier ones, and records those to cases that had
    /// none.
    ///
    /// # Errors
    ///
    /// Fails at the first disagreement. Between two of our own engines, the error calls it a bug.
    pub fn check<'a>(
        &mut self,
        contender: &'c Contender,
        answers: impl Iterator<Item = Option<&'a Answer>>,
    ) -> Result<(), Error> {
        for (index, answer) in answers.enumerate() {
            let (case, Some(answer)) = (index + 1, answer) else {
                continue;
            };
            let (first, expected) = self.0.entry(case).or_insert((contender, answer.clone()));
            if !expected.agrees(answer) {
                if contender.is_external() {
                    let engines = [format!("`{contender}`"), first.to_string()];
                    return Err(Error::WrongAnswer { case, engines });
                }
                let engines = [first.to_string(), contender.to_string()];
                return Err(Error::Disagreement { case, engines });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use soothsat::cards::Engine;
    use soothsat::cards::VerdictKind::{Dazed, Fooled};

    use super::super::contender::Kind;
    use super::*;

    #[test]
    fn a_disagreement_names_the_case_and_both_engines() {
        let contender = |engine| Contender {
            kind: Kind::Engine(engine),
            shape: Default::default(),
        };
        let [signature, sat, backtrack] =
            [Engine::Signature, Engine::Sat, Engine::Backtrack].map(contender);
        let answer = |kind, lies| Answer::new(kind, None, lies);
        let mut referee = Referee::default();
        let mut check = |kind, answers: Vec<Answer>| {
            let checked = referee.check(kind, answers.iter().map(Some));
            checked.map_err(|error| error.to_string())
        };
        check(&signature, vec![answer(Dazed, Some(1))]).unwrap();
        check(&sat, vec![answer(Dazed, None), answer(Fooled, None)]).unwrap();
        let message = check(&backtrack, vec![answer(Dazed, Some(1)); 2]).unwrap_err();
        assert!(message.starts_with("case 2: sat and backtrack disagree"));
        check(&backtrack, vec![answer(Dazed, Some(2))]).unwrap_err();
    }
}
