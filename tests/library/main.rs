//! The library, through its public interface. One binary, so that it links once.

mod agreement;
#[cfg(feature = "matching")]
mod aliases;
#[cfg(feature = "tables")]
mod ambiguous_tables;
mod bruno;
mod brute;
mod builder;
#[cfg(feature = "tables")]
mod clocks;
#[cfg(feature = "matching")]
mod controls;
mod dice;
mod dimacs;
mod embedding;
mod engines;
mod explain;
mod formulas;
mod generate;
mod hard_cases;
mod imperfect;
mod input;
#[cfg(feature = "matching")]
mod known;
mod lie_generator;
mod lies;
mod limits;
#[cfg(feature = "matching")]
mod matching;
#[cfg(feature = "tables")]
mod rival_clocks;
mod support;
#[cfg(feature = "tables")]
mod table_layout;
#[cfg(feature = "tables")]
mod tables;
mod trace;
mod tracker;
