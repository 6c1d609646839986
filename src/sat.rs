//! Clauses, and the places where they can go. Nothing here knows of cards.

pub(crate) mod amo;
pub(crate) mod answer;
pub(crate) mod cnf;
pub(crate) mod dimacs;
pub(crate) mod lit;
pub(crate) mod runner;
pub(crate) mod size;
pub(crate) mod solver;
mod totalizer;
