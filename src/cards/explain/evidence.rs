//! Why a verdict on imperfect readings holds, as data.

mod wording;

use std::fmt;

use super::text::MAX_ROWS;
use crate::cards::imperfect::conflict::{Neighbours, shrink};
use crate::cards::imperfect::truthful::Truthful;
use crate::cards::model::error::SolveError;
use crate::cards::model::ids::{IdVec, Pairing, ReadingId};
use crate::cards::model::readings::Readings;
use crate::cards::model::solutions::Solutions;
use crate::cards::model::tolerance::Tolerance;
use crate::cards::model::verdict::Assignment;
use crate::cards::report::Report;
use crate::cards::solver::Solver;

/// A [`Report`] with its reasons, under any [`Tolerance`]. Readings count from 1.
///
/// It prints as text for people. For exact readings, [`explain`](crate::cards::explain()) tells more.
///
/// ```
/// use soothsat::cards::{Readings, Solver, Tolerance};
///
/// let case = Readings::new([(["A"], ["x"]), (["A"], ["x"]), (["A"], ["y"])])?;
/// let evidence = Solver::new().tolerate(Tolerance::new().lies(1)).evidence(&case)?;
/// let conflict = &evidence.conflicts[0];
/// assert_eq!((conflict.false_reading, &conflict.readings[..]), (Some(3), &[1, 3][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Evidence<'c> {
    /// What the engine found.
    pub report: Report,
    /// If Dazed, two solutions.
    pub witnesses: Option<[Assignment; 2]>,
    /// If Fooled, conflicts that share no reading: one more than the lies allowed, or as many as
    /// were found. Otherwise one for each false reading of the first solution. At most 30.
    pub conflicts: Vec<Conflict<'c>>,
    case: &'c Readings,
    tolerance: Tolerance,
    first: Option<Pairing>,
}

/// Readings that cannot all be true, and can once any one is dropped. In a conflict of thousands,
/// that last step may be left unchecked.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict<'c> {
    /// The readings, sorted.
    pub readings: Vec<usize>,
    /// The one that the solution takes to be false. The others are true in it.
    pub false_reading: Option<usize>,
    /// Cards that are more or fewer than the `words`. In exact readings, they are the cards in all
    /// of them. With extra words, they are cards that can only mean the `words`.
    pub cards: Vec<&'c str>,
    /// The words that go with the `cards`. With silent cards, only the `cards` can mean them.
    pub words: Vec<&'c str>,
}

impl Solver {
    /// Like [`infer`](Self::infer), and finds the reasons within the same time limit.
    pub fn evidence<'c>(&self, case: &'c Readings) -> Result<Evidence<'c>, SolveError> {
        let (truthful, tolerance) = (self.start(case), self.tolerance);
        let (report, mut solutions) = self.run(case, truthful)?;
        if let Solutions::Several {
            witnesses: None, ..
        } = solutions
            && let Some(fit) = truthful.fit()?
        {
            solutions = fit.solutions();
        }
        let conflicts = match solutions.first() {
            Some(first) => against_lies(case, truthful, first)?,
            None => {
                let most = MAX_ROWS.min(tolerance.ceiling(case.incidence.len()) + 1);
                let sets = truthful.conflicts(&Vec::from_iter(case.incidence.ids()), most)?;
                let conflicts = sets
                    .into_iter()
                    .map(|set| Conflict::new(case, truthful, set, None));
                conflicts.collect::<Result<_, _>>()?
            }
        };
        let first = solutions.first().cloned();
        let witnesses = match solutions {
            Solutions::Several {
                witnesses: Some(two),
                ..
            } => Some(two.map(|pairing| Assignment::new(case, &pairing))),
            _ => None,
        };
        Ok(Evidence {
            report,
            witnesses,
            conflicts,
            case,
            tolerance,
            first,
        })
    }
}

/// For the first false readings of `solution`, some true ones that contradict each.
fn against_lies<'c>(
    case: &'c Readings,
    truthful: Truthful<'_>,
    solution: &Pairing,
) -> Result<Vec<Conflict<'c>>, SolveError> {
    let lies = case.incidence.false_readings(truthful.rule, solution);
    let mut is_false = IdVec::filled(case.incidence.len(), false);
    lies.iter().for_each(|&lie| is_false[lie] = true);
    let neighbours = Neighbours::new(&case.incidence);
    let clash = |readings: &[ReadingId]| truthful.clash(readings);
    let mut conflicts = Vec::new();
    for &lie in lies.iter().take(MAX_ROWS) {
        // If nothing contradicted it, there would be a solution with one lie fewer.
        if let Some(mut near) = neighbours.grow(vec![lie], &is_false, clash)? {
            let mut set = shrink(&case.incidence, &[lie], near.split_off(1), clash)?;
            set.push(lie);
            conflicts.push(Conflict::new(case, truthful, set, Some(lie))?);
        }
    }
    Ok(conflicts)
}

impl<'c> Conflict<'c> {
    fn new(
        case: &'c Readings,
        truthful: Truthful<'_>,
        mut set: Vec<ReadingId>,
        lie: Option<ReadingId>,
    ) -> Result<Self, SolveError> {
        set.sort_unstable();
        let (cards, words) = truthful.shortage(&set)?;
        Ok(Self {
            readings: set.into_iter().map(ReadingId::number).collect(),
            false_reading: lie.map(ReadingId::number),
            cards: case.cards.sorted_of(&cards),
            words: case.words.sorted_of(&words),
        })
    }
}

impl fmt::Debug for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evidence")
            .field("report", &self.report)
            .field("witnesses", &self.witnesses)
            .field("conflicts", &self.conflicts)
            .finish_non_exhaustive()
    }
}
