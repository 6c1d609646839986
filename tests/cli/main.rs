//! The binary, end to end.

mod solve;
mod streams;
mod support;
