//! Solves readings whose cards and words are of the caller's own types. The names are replaced by
//! numbers, the case is solved as text, and the result is translated back.

use std::hash::Hash;

use super::explain::Evidence;
use super::settings::Engine;
use super::solver::Solver;
use crate::model::{Assignment, BuildError, Numbering, Readings, SolveError, Verdict, VerdictKind};

/// The result of [`Solver::solve_readings`]. The fields mean what those of a
/// [`Report`](super::Report) do, and pairs come in the order in which their cards first appeared.
///
/// With the `serde` feature, a list of pairs serializes as a map from card to word. For JSON, a
/// card must therefore serialize as a string, a number or a `bool`, as a unit variant or a newtype
/// of those does. A struct or a tuple fails with "key must be a string". In that case, serialize
/// the field itself, which is a list of pairs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved<C, W> {
    /// The verdict on the case.
    pub verdict: VerdictKind,
    /// The engine that found the verdict.
    pub engine: Engine,
    /// If the case is Damned, each card with its word.
    pub assignment: Option<Vec<(C, W)>>,
    /// If lies are allowed and the case is not Fooled, the fewest false readings.
    pub lies: Option<usize>,
    /// If [asked for](Solver::certain) and the case is not Fooled, the pairs that every solution
    /// has.
    pub certain: Option<Vec<(C, W)>>,
    /// The readings that are false in every solution, counted from 1.
    pub false_readings: Option<Vec<usize>>,
    /// If the case is Fooled and lies are not allowed, the readings of a
    /// [`Conflict`](super::Conflict), which cannot all be true. They are counted from 1.
    pub conflict: Option<Vec<usize>>,
}

impl Solver {
    /// Solves a case whose names are of any type, given the cards and the words of each reading.
    ///
    /// # Errors
    ///
    /// The error is [`SolveError::Invalid`] if there is no reading, or if a reading repeats a name
    /// or has sizes that the tolerance does not accept. The other errors are those of
    /// [`report`](Self::report).
    ///
    /// ```
    /// let readings = [(vec![7, 3], vec!['a', 'b']), (vec![7], vec!['b'])];
    /// let solved = soothsat::cards::Solver::new().solve_readings(readings)?;
    /// assert_eq!(solved.assignment, Some(vec![(7, 'b'), (3, 'a')]));
    /// # Ok::<(), soothsat::cards::SolveError>(())
    /// ```
    pub fn solve_readings<C: Hash + Eq + Clone, W: Hash + Eq + Clone>(
        &self,
        readings: impl IntoIterator<Item = (impl IntoIterator<Item = C>, impl IntoIterator<Item = W>)>,
    ) -> Result<Solved<C, W>, SolveError> {
        let (mut cards, mut words) = (Numbering::new(), Numbering::new());
        let labelled = readings.into_iter().map(|(drawn, spoken)| {
            (
                Vec::from_iter(drawn.into_iter().map(|card| cards.label(card))),
                Vec::from_iter(spoken.into_iter().map(|word| words.label(word))),
            )
        });
        let case = Readings::new(labelled).map_err(BuildError::without_names)?;
        let instance = self.start(&case)?;
        let (report, solutions) = self.run(&case, instance)?;
        let mut conflict = None;
        if report.verdict == Verdict::Fooled && self.tolerance.lies.is_none() {
            let evidence =
                Evidence::new(&case, self.tolerance, instance, report.clone(), solutions)?;
            conflict = evidence.conflicts.into_iter().next().map(|it| it.readings);
        }
        let named = |(card, word): (&str, &str)| (cards.name(card), words.name(word));
        let pairs = |assignment: &Assignment| assignment.iter().map(named).collect();
        Ok(Solved {
            verdict: report.verdict.kind(),
            engine: report.engine,
            assignment: report.verdict.assignment().map(pairs),
            lies: report.lies,
            certain: report.certain.as_ref().map(pairs),
            false_readings: report.false_readings,
            conflict,
        })
    }
}
