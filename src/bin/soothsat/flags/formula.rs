//! The flags that choose how the SAT engine writes its formula.

use soothsat::cards::{Amo, Encoding, Solver, Tolerance};

use super::args::one_of;

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::Args)]
pub struct Shape {
    /// How SAT encodes a case: direct has a variable for every card and word, and pruned only for
    /// the pairs that are possible [default: direct within the judge's limits, else pruned]
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    pub encoding: Option<Encoding>,
    /// How SAT encodes "at most one" [default: pairwise; the pruned encoding uses product for more
    /// than ten literals]
    #[arg(long, value_name = "NAME", value_parser = one_of(Amo::ALL))]
    pub amo: Option<Amo>,
    /// Use the pruned encoding without its symmetry breaking
    #[arg(long)]
    pub no_order: bool,
    /// Use the textbook formula and the textbook backtracking, without first ruling out pairs
    #[arg(long)]
    pub plain: bool,
}

impl Shape {
    /// The names of the flags that were given.
    pub fn given(self) -> Vec<&'static str> {
        let flags = [
            ("--amo", self.amo.is_some()),
            ("--no-order", self.no_order),
            ("--encoding", self.encoding.is_some()),
            ("--plain", self.plain),
        ];
        let given = flags.into_iter().filter(|&(_, is_given)| is_given);
        given.map(|(flag, _)| flag).collect()
    }

    /// Whether any of these flags was given.
    pub fn is_given(self) -> bool {
        self != Self::default()
    }

    /// Makes a solver with these settings, which the caller must check.
    pub fn solver(self, tolerance: Tolerance) -> Solver {
        let solver = Solver::new().tolerate(tolerance);
        let mut solver = solver.order(!self.no_order).plain(self.plain);
        if let Some(encoding) = self.encoding {
            solver = solver.encoding(encoding);
        }
        if let Some(amo) = self.amo {
            solver = solver.amo(amo);
        }
        solver
    }
}
