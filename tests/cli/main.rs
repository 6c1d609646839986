//! The binary, end to end.

mod bench;
mod cnf;
mod explain;
mod generate;
mod solve;
mod streams;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod student;
mod support;
