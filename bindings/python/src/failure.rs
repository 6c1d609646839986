//! Converts the library's errors to Python exceptions, and its remedies to hints that name keyword
//! arguments.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use soothsat::Remedy;
use soothsat::cards::{BuildError, SolveError};
use soothsat::tables::TableError;

create_exception!(
    soothsat,
    GaveUp,
    PyException,
    "The time limit ran out, or the case is too large for the engine."
);

/// Makes a `ValueError` with the message of `error`.
pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Reads a dict of keyword arguments into a struct.
///
/// # Errors
///
/// Raises a `ValueError` that names the argument, if one has the wrong type.
pub fn options<'py, T: FromPyObjectOwned<'py, Error = PyErr>>(
    given: &Bound<'py, PyAny>,
) -> PyResult<T> {
    given.extract().map_err(|error: PyErr| {
        let text = error.to_string();
        let field = text.rsplit('.').next().unwrap_or_default();
        let cause = error.cause(given.py()).unwrap_or(error);
        invalid(format_args!(
            "bad value for {field}: {}",
            cause.value(given.py())
        ))
    })
}

pub fn of_readings(error: BuildError) -> PyErr {
    invalid(with_hints(&error, error.remedies()))
}

pub fn of_table(error: TableError) -> PyErr {
    match error.gave_up() {
        Some(cause) => GaveUp::new_err(cause.to_string()),
        None => invalid(with_hints(&error, error.remedies())),
    }
}

pub fn of_engine(error: SolveError) -> PyErr {
    match error {
        SolveError::Invalid(error) => of_readings(error),
        _ if error.is_giving_up() => GaveUp::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// Appends a line of hint to `text` for each of the `remedies` that Python has a keyword argument
/// for.
pub fn with_hints(text: impl Display, remedies: &[Remedy]) -> String {
    let hints = remedies.iter().filter_map(|remedy| {
        Some(match remedy {
            Remedy::ExtraWords => "allow='extra-words' accepts words that no card explains",
            Remedy::SilentCards => "allow='silent-cards' accepts cards that no word explains",
            Remedy::Lies => "lies='any' takes such a reading to be false",
            Remedy::KeyColumn => "on= names the key",
            Remedy::LeftColumn => "left= names that column",
            Remedy::RightColumn => "right= names that column",
            Remedy::OwnKeys => "left_on= and right_on= name each table's key",
            Remedy::NoHeader => "no_header=True reads a file's first row as data",
            Remedy::Missing => "missing=[] reads such words as values",
            Remedy::Within => "the keys are times; within='auto' joins those that are close",
            Remedy::Aliases => "aliases=True lets two spellings of a name have one partner",
            Remedy::Shift => "give shift= only if you know how far the right log is ahead; it is 0 for logs on one clock with no delay",
            Remedy::TimeFormat => {
                "time_format= says how times are spelled, as in '%d/%m/%Y %H:%M' or 'excel'; a tuple gives one for each table"
            }
            _ => return None,
        })
    });
    hints.fold(text.to_string(), |text, hint| {
        format!("{text}\nhint: {hint}")
    })
}
