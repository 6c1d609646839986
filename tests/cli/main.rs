//! The binary, end to end.

mod generate;
mod solve;
mod streams;
mod support;
