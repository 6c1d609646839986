//! The binary, end to end.

mod cnf;
mod generate;
mod solve;
mod streams;
mod support;
