//! The binary, end to end.

mod bench;
mod cnf;
mod explain;
mod generate;
mod solve;
mod streams;
mod support;
