//! End-to-end tests, which run the built `soothsat` command.

mod advice;
mod all_input;
mod bench;
mod cnf;
mod explain;
#[cfg(unix)]
mod flags;
mod generate;
mod imperfect;
#[cfg(unix)]
mod manual;
mod matching;
#[cfg(target_os = "linux")]
mod memory_limit;
#[cfg(unix)]
mod overwrite;
mod plot;
mod solve;
mod streams;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod student;
mod support;
mod trace;
mod typed_input;
