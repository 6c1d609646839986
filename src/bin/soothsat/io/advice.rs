//! Turns the library's [`Remedy`] values into hints that name a flag.
//!
//! The library knows what would fix an error, but it knows no flags. A hint must be one that the
//! user can follow, so each subcommand describes in an [`Advice`] which flags it would accept.

use std::process::ExitCode;

use soothsat::Remedy;
use soothsat::cards::{Engine, Rule, Solver, Tolerance};

use super::output;
use crate::error::Error;

/// The flags that could be added to the command line as it was given.
#[derive(Debug, Clone, Default)]
pub struct Advice {
    /// Whether to suggest `--literal`.
    pub literal: bool,
    /// Whether to suggest `--allow`.
    pub allow: bool,
    /// The value to suggest for `--lies`, or `None` if that flag cannot be added.
    pub lies: Option<&'static str>,
    /// Whether the subcommand is `cards`, which has `--tables`.
    pub tables: bool,
    /// Whether the run searches two tables for lies. If that gives up, `match` is suggested.
    pub noisy_tables: bool,
    /// What to suggest when an engine gives up, such as "use --engine signature".
    pub other_engine: Option<String>,
}

impl Advice {
    /// Suggests the flags for readings that go with the settings of `solver`, and `--lies` with this value.
    pub fn of(solver: &Solver, lies: &'static str) -> Self {
        let takes = |tolerance| solver.clone().tolerate(tolerance).check().is_ok();
        Self {
            literal: true,
            allow: takes(Tolerance::new().allow(Rule::ExtraWords)),
            lies: takes(Tolerance::new().any_lies()).then_some(lies),
            ..Self::default()
        }
    }

    /// Prints the error that ends the run, with its hints, and returns the exit code.
    pub fn report(&self, error: &Error) -> ExitCode {
        let (ending, remedies) = match error {
            Error::GaveUp { source, .. } => (self.alternatives(source.is_time_out()), &[][..]),
            Error::Input(error) => (String::new(), error.remedies()),
            Error::Reading(error) => (String::new(), error.remedies()),
            Error::Table(error) => {
                let ending = error
                    .gave_up()
                    .map(|cause| self.alternatives(cause.is_time_out()));
                (ending.unwrap_or_default(), error.remedies())
            }
            _ => Default::default(),
        };
        // A closed pipe needs no message, and `stress` has already written the report of a failed
        // solution.
        if error.code() != 0 && !matches!(error, Error::SolutionFailed) {
            output::tell(format_args!("error: {error}{ending}"));
            self.tell(remedies);
            if self.noisy_tables && matches!(error, Error::GaveUp { .. }) {
                output::tell(
                    "hint: if many keys are a little wrong, `soothsat match LEFT RIGHT` finds the likeliest pairs with no search",
                );
            }
        }
        ExitCode::from(error.code())
    }

    /// Prints a hint for each of the `remedies` that this command can follow.
    pub fn tell(&self, remedies: &[Remedy]) {
        let hint = |remedy: &Remedy| {
            match remedy {
                Remedy::Literal if self.literal => Some("--literal takes names as they are".into()),
                Remedy::ExtraWords if self.allow => {
                    Some("--allow extra-words accepts words that no card explains".into())
                }
                Remedy::SilentCards if self.allow => {
                    Some("--allow silent-cards accepts cards that no word explains".into())
                }
                Remedy::Lies => self
                    .lies
                    .map(|lies| format!("--lies {lies} treats such a reading as false")),
                Remedy::Tables => Some(format!(
                    "two tables are read by {}`soothsat match LEFT RIGHT`",
                    if self.tables {
                        "`soothsat cards --tables LEFT RIGHT`, or if they are noisy by "
                    } else {
                        ""
                    }
                )),
                // The remaining remedies come from reading tables, and every command that does so
                // has these flags.
                Remedy::KeyColumn => Some("--on COL chooses the column of keys".into()),
                Remedy::LeftColumn => Some("--left COL chooses the left table's column of names".into()),
                Remedy::RightColumn => Some("--right COL chooses the right table's column of names".into()),
                Remedy::OwnKeys => Some("--left-on COL and --right-on COL choose the column of keys in each table".into()),
                Remedy::Missing => Some("--missing '' treats such words as ordinary text".into()),
                Remedy::NoHeader => Some("--no-header reads the first row as data".into()),
                Remedy::SharedKeys if self.tables => Some("--shared-keys leaves out the keys that only one table has".into()),
                Remedy::Within => Some("the keys are times; `soothsat match --within auto` joins the rows whose times are close".into()),
                Remedy::TimeFormat => Some("--time-format says how times are spelled, as in '%d/%m/%Y %H:%M' or excel; give it twice for left and right".into()),
                Remedy::Shift => Some("give --shift only if you know how far the right log is ahead; it is 0s for logs on one clock with no delay".into()),
                // `cards` reads tables too, but it has no `--aliases`.
                Remedy::Aliases if !self.tables => Some("--aliases lets two spellings of a name have one partner".into()),
                _ => None,
            }
        };
        let mut remedies = remedies.to_vec();
        remedies.dedup();
        for hint in remedies.iter().filter_map(hint) {
            output::tell(format_args!("hint: {hint}"));
        }
    }

    /// The advice that ends the message of an engine that gave up.
    fn alternatives(&self, is_time_out: bool) -> String {
        match (is_time_out, &self.other_engine) {
            (true, Some(other_engine)) => format!("; raise --timeout, or {other_engine}"),
            (true, None) => "; raise --timeout".into(),
            (false, Some(other_engine)) => format!("; {other_engine}"),
            (false, None) => String::new(),
        }
    }
}

/// The engine that is least likely to give up.
pub fn best_engine(has_lies: bool) -> Engine {
    if has_lies {
        Engine::Auto
    } else {
        Engine::Signature
    }
}
