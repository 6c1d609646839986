//! Argument parsers that several subcommands share.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use soothsat::Syntax;

/// One of the library's choices, by the name that it prints as.
pub fn one_of<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Display + Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(T::to_string)).try_map(|name: String| {
        let choice = all.iter().find(|choice| choice.to_string() == name);
        choice.copied().ok_or("no such choice")
    })
}

pub fn syntax(strict: bool, literal: bool) -> Syntax {
    match (strict, literal) {
        (true, _) => Syntax::Strict,
        (_, true) => Syntax::Literal,
        _ => Syntax::Lenient,
    }
}

/// Short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
