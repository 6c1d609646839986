//! The rules on which settings of a [`Solver`](super::Solver) go together.

use super::settings::{Encoding, Engine, Goal, Settings};
use crate::model::{Rule, SolveError, Tolerance};

/// A setting of a [`Solver`](super::Solver). It prints in lowercase, as in `no-order` or `engine sat`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    /// [`Solver::engine`](super::Solver::engine).
    #[strum(to_string = "engine {0}")]
    Engine(Engine),
    /// [`Solver::encoding`](super::Solver::encoding).
    #[strum(to_string = "encoding {0}")]
    Encoding(Encoding),
    /// [`Solver::amo`](super::Solver::amo).
    Amo,
    /// [`Solver::order`](super::Solver::order), if it is turned off.
    NoOrder,
    /// [`Solver::plain`](super::Solver::plain).
    Plain,
    /// [`Tolerance::allow`](super::Tolerance::allow).
    Allow,
    /// [`Tolerance::lies`](super::Tolerance::lies).
    Lies,
    /// [`Solver::certain`](super::Solver::certain).
    Certain,
    /// [`Solver::trace`](super::Solver::trace).
    Trace,
}

/// Two settings that do not go together, as [`Solver::check`](super::Solver::check) reports them. It prints as the reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Clash {
    /// The two settings.
    pub settings: [Setting; 2],
    reason: &'static str,
    /// Whether one setting merely has no effect, so that solving can go ahead.
    is_harmless: bool,
}

const NO_SEARCH: &str = "the signature engine cannot search for lies";

/// Finds two settings that contradict each other, or else two of which one has no effect.
pub(super) fn check(set: Settings, tolerance: Tolerance) -> Result<(), Clash> {
    let all = [
        set.engine.map(Setting::Engine),
        set.encoding.map(Setting::Encoding),
        set.is_plain.then_some(Setting::Plain),
        set.skips_order.then_some(Setting::NoOrder),
        set.amo.map(|_| Setting::Amo),
        set.traces.then_some(Setting::Trace),
        (tolerance.rule != Rule::Exact).then_some(Setting::Allow),
        tolerance.lies.map(|_| Setting::Lies),
        (set.goal == Goal::Certain).then_some(Setting::Certain),
    ];
    let given = || all.iter().flatten().copied();
    let pairs = given().flat_map(|first| given().map(move |second| [first, second]));
    let clashes = pairs.filter_map(|settings| Clash::between(settings, tolerance));
    clashes.min_by_key(|it| it.is_harmless).map_or(Ok(()), Err)
}

impl Clash {
    fn between(settings: [Setting; 2], tolerance: Tolerance) -> Option<Self> {
        use Setting::{Allow, Amo, Certain, Lies, NoOrder, Plain, Trace};
        let (reason, is_harmless) = match settings {
            [Trace, Allow | Lies | Certain] => (
                "a trace shows only how the verdict on exact readings is found",
                false,
            ),
            [Setting::Engine(Engine::Signature), Lies] if tolerance.lies > Some(0) => {
                (NO_SEARCH, false)
            }
            [Setting::Engine(Engine::Signature), Plain] => {
                ("the signature engine has no textbook version", false)
            }
            [Setting::Encoding(Encoding::Pruned), Plain] => {
                ("the pruned encoding always rules out pairs first", false)
            }
            [Setting::Encoding(Encoding::Direct) | Plain, NoOrder] => (
                "the direct encoding has no symmetry breaking to turn off",
                false,
            ),
            [Plain | NoOrder, Allow | Lies] => ("it applies only to exact readings", true),
            [
                Setting::Engine(Engine::Backtrack | Engine::Signature),
                Setting::Encoding(_) | Amo | NoOrder,
            ] => ("that engine writes no formula", true),
            _ => return None,
        };
        Some(Self {
            settings,
            reason,
            is_harmless,
        })
    }

    /// Returns the error for a solver that is run with this clash, or `None` if it is harmless.
    pub(super) fn into_error(self) -> Option<SolveError> {
        match self.reason {
            NO_SEARCH => Some(SolveError::NeedsSearch),
            reason => (!self.is_harmless).then_some(SolveError::BadSetting(reason)),
        }
    }
}
