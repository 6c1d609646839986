//! JSON Lines: an object on each line, whose keys are the columns.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::columns::{Choice, Header, same_column};
use super::error::TableFault;
use super::tidy;
use crate::input::MAX_TITLES;
use crate::text::{ParseError, short};

/// How many objects tell the columns, and the most columns that they can tell.
const SAMPLE: usize = 1000;

pub(super) struct JsonLines {
    text: String,
    pub(super) header: Header,
}

impl JsonLines {
    pub(super) fn starts(text: &str) -> bool {
        first_object(text).is_some()
    }

    pub(super) fn new(text: String) -> Result<Self, ParseError> {
        let line = first_object(&text).unwrap_or(1);
        let mut columns: Vec<String> = Vec::new();
        for (number, typed) in lines(&text)
            .filter(|&(number, _)| number >= line)
            .take(SAMPLE)
        {
            for key in object(number, typed)?.keys().map(|key| tidy(key)) {
                if columns.len() < SAMPLE && !columns.iter().any(|column| same_column(column, &key))
                {
                    columns.push(key.into());
                }
            }
        }
        let follows_title = lines(&text).next().is_some_and(|(first, _)| first < line);
        Ok(Self {
            text,
            header: Header {
                line,
                columns,
                follows_title,
            },
        })
    }

    /// Gives `take` the line, the key and the name of each object. What is missing is empty.
    pub(super) fn rows(
        &self,
        choice: &Choice,
        mut take: impl FnMut(u64, &str, &str) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        for (line, typed) in lines(&self.text).filter(|&(line, _)| line >= self.header.line) {
            let object = object(line, typed)?;
            let field = |column: usize| {
                let column = &self.header.columns[column];
                let respelled = || {
                    Some(
                        object
                            .iter()
                            .find(|(key, _)| same_column(&tidy(key), column))?
                            .1,
                    )
                };
                let value = object
                    .get(column)
                    .or_else(respelled)
                    .map_or("null", |value| value.get());
                text_of(value, column).map_err(|fault| fault.at(line, typed))
            };
            take(line, &field(choice.key)?, &field(choice.name)?)?;
        }
        Ok(())
    }
}

/// The lines that hold something, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

/// The line of the first object. One that is spread over lines, or is in a list, counts too, and
/// gets its error later.
fn first_object(text: &str) -> Option<u64> {
    let opens = |line: &str| {
        let inside = line
            .trim_start_matches(['[', ' '])
            .strip_prefix('{')
            .map(str::trim_start);
        inside.is_some_and(|inside| inside.is_empty() || inside.starts_with('"'))
    };
    Some(
        lines(text)
            .take(MAX_TITLES + 1)
            .find(|(_, line)| opens(line))?
            .0,
    )
}

fn object(line: u64, typed: &str) -> Result<BTreeMap<String, &RawValue>, ParseError> {
    serde_json::from_str(typed).map_err(|error| not_json(&error).at(line, typed))
}

/// A number stays as it was typed, so that a long id is not rounded.
fn text_of<'v>(value: &'v str, column: &str) -> Result<Cow<'v, str>, TableFault> {
    match value.as_bytes() {
        b"null" => Ok("".into()),
        [b'"', ..] => serde_json::from_str(value)
            .map(Cow::Owned)
            .map_err(|error| not_json(&error)),
        [b'[' | b'{', ..] => Err(TableFault::Nested(short(column, 24))),
        _ => Ok(value.into()),
    }
}

fn not_json(error: &serde_json::Error) -> TableFault {
    // Its own count of lines always says 1.
    TableFault::NotAnObject(short(
        &error.to_string().replace(" line 1 column", " column"),
        80,
    ))
}
