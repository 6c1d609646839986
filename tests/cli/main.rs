//! The binary, end to end.

mod bench;
mod cnf;
mod generate;
mod solve;
mod streams;
mod support;
