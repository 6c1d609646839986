//! The engines and the encodings by name, and the settings of a solver that the engines read.

use crate::deadline::Deadline;
use crate::model::Incidence;
use crate::sat::{Amo, AmoChoice, Cnf, SatSolver};
use crate::text::parse_as_printed;
use crate::watcher::Watcher;

/// A way to find the verdict. All engines give the same one. It prints in lowercase, as in JSON and
/// in flags.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// On exact readings, this is SAT within the [judge's sizes](super::judge), and the signature
    /// engine above them. With extra names it is the signature engine. With lies, backtracking and
    /// SAT take turns.
    #[default]
    Auto,
    /// Encodes the puzzle as clauses, solves, blocks the assignment found, and solves again. With
    /// lies, it first finds the fewest by core-guided MaxSAT.
    Sat,
    /// Searches, most constrained card first. It takes factorial time on a pigeonhole case. With
    /// lies, it is a branch and bound over the false readings or over the pairs.
    Backtrack,
    /// Groups the names by the readings in which they appear, which takes linear time on exact
    /// readings. With extra names, it finds a bipartite matching of the groups. It cannot allow lies.
    Signature,
}

parse_as_printed!(Engine, "engine");

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Sat, Self::Backtrack, Self::Signature];
}

/// How the SAT engine writes a case as clauses. It prints in lowercase.
///
/// Unless it is given one, a [`Solver`](super::Solver) takes the direct encoding within the judge's
/// sizes and the pruned one above them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Encoding {
    /// The direct formula without the pairs that some reading rules out.
    Pruned,
    /// A variable for every pair of a card and a word, exactly one pair for every card and every
    /// word, and consistency clauses for every reading.
    Direct,
}

parse_as_printed!(Encoding, "encoding");

impl Encoding {
    /// Every encoding.
    pub const ALL: &[Self] = &[Self::Pruned, Self::Direct];
}

/// How much an engine is asked to find out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Whether there are no solutions, one or several.
    #[default]
    Verdict,
    /// The verdict, and what all solutions agree on.
    Certain,
}

/// What the setters of a `Solver` have set. Each field is documented at its setter.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Settings {
    pub(super) engine: Option<Engine>,
    pub(super) encoding: Option<Encoding>,
    pub(super) amo: Option<Amo>,
    pub(super) skips_order: bool,
    pub(super) is_plain: bool,
    pub(super) goal: Goal,
    pub(super) counts_derived: bool,
    pub(super) traces: bool,
}

impl Settings {
    /// The engine that was named. Without one, any setting that shapes a formula chooses SAT.
    pub(super) fn engine(self) -> Engine {
        let shapes_formula =
            self.encoding.is_some() || self.amo.is_some() || self.skips_order || self.is_plain;
        match self.engine {
            Some(engine) => engine,
            None if shapes_formula => Engine::Sat,
            None => Engine::Auto,
        }
    }

    pub(super) fn encoding_for(self, case: &Incidence) -> Encoding {
        match self.encoding {
            Some(encoding) => encoding,
            None if case.has_judge_size() => Encoding::Direct,
            None => Encoding::Pruned,
        }
    }

    pub(super) fn amo_for(self, encoding: Encoding) -> AmoChoice {
        match (self.amo, encoding) {
            (Some(amo), _) => AmoChoice::Always(amo),
            (None, Encoding::Direct) => AmoChoice::Always(Amo::Pairwise),
            (None, Encoding::Pruned) => AmoChoice::ByLength,
        }
    }

    /// A solver with no clauses, whose first `variables` are taken.
    pub(super) fn sat_solver<'d>(
        self,
        variables: u64,
        deadline: Deadline<'d>,
        watcher: Option<&'d dyn Watcher>,
    ) -> Cnf<SatSolver<'d>> {
        let reads_proof = self.counts_derived || self.traces;
        let varisat = SatSolver::new(variables as usize, deadline, watcher, reads_proof);
        Cnf::new(varisat, variables)
    }
}
