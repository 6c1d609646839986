//! The library, through its public interface. One binary, so that it links once.

mod bruno;
mod brute;
mod builder;
mod dimacs;
mod engines;
mod explain;
mod fewest;
mod generate;
mod imperfect;
mod input;
mod lab;
mod likely;
mod limits;
mod stalls;
mod support;
#[cfg(feature = "tables")]
mod tables;
mod tracker;
