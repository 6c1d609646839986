//! The library, through its public interface. One binary, so that it links once.

mod bruno;
mod brute;
mod builder;
mod dimacs;
mod engines;
mod explain;
mod generate;
mod imperfect;
mod input;
mod limits;
mod stalls;
mod support;
mod tracker;
