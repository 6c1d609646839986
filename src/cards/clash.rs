//! The rules on which settings of a [`Solver`](super::Solver) go together.

use super::settings::{Encoding, Engine, Goal, Settings};
use crate::model::{Rule, SolveError, Tolerance};

/// A setting of a [`Solver`](super::Solver). It prints in lowercase, as in `no-order`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    /// [`Solver::engine`](super::Solver::engine).
    Engine,
    /// [`Solver::encoding`](super::Solver::encoding).
    Encoding,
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
}

const UNUSED: &str = "only the SAT engine writes a formula";
const NO_SEARCH: &str = "the signature engine cannot search for lies";

/// Finds the first two settings that contradict each other, or of which one has no effect.
pub(super) fn check(set: Settings, tolerance: Tolerance) -> Result<(), Clash> {
    use Setting::{Allow, Amo, Certain, Lies, NoOrder, Plain, Trace};
    let given = |setting: &Setting| match setting {
        Setting::Engine => set.engine.is_some(),
        Setting::Encoding => set.encoding.is_some(),
        Amo => set.amo.is_some(),
        NoOrder => set.skips_order,
        Plain => set.is_plain,
        Allow => tolerance.rule != Rule::Exact,
        Lies => tolerance.lies.is_some(),
        Certain => set.goal == Goal::Certain,
        Trace => set.traces,
    };
    let refuse = |applies: bool, first: Setting, others: &[Setting], reason| {
        let other = others
            .iter()
            .copied()
            .find(|it| applies && given(&first) && given(it));
        other
            .map(|other| [first, other])
            .map_or(Ok(()), |settings| Err(Clash { settings, reason }))
    };
    let is_signature = set.engine == Some(Engine::Signature);
    let [is_pruned, is_direct] =
        [Encoding::Pruned, Encoding::Direct].map(|it| set.encoding == Some(it));
    let (engine, encoding) = (Setting::Engine, Setting::Encoding);

    let why = "a trace shows only how the verdict on exact readings is found";
    refuse(true, Trace, &[Allow, Lies, Certain], why)?;
    refuse(
        is_signature && tolerance.lies > Some(0),
        engine,
        &[Lies],
        NO_SEARCH,
    )?;
    let why = "the textbook engines take only exact readings, and break no symmetry";
    refuse(true, Plain, &[Allow, Lies, NoOrder], why)?;
    let why = "only the formula for exact readings breaks symmetry";
    refuse(true, NoOrder, &[Allow, Lies], why)?;
    let why = "the signature engine has no textbook version";
    refuse(is_signature, engine, &[Plain], why)?;
    let why = "the pruned encoding always rules out pairs first";
    refuse(is_pruned, encoding, &[Plain], why)?;
    let why = "the direct encoding has no symmetry breaking to turn off";
    refuse(is_direct, encoding, &[NoOrder], why)?;
    let has_no_formula = is_signature || set.engine == Some(Engine::Backtrack);
    refuse(has_no_formula, engine, &[Amo, NoOrder, encoding], UNUSED)
}

impl Clash {
    /// Returns the error for a solver that is run with this clash, or `None` if it is harmless.
    pub(super) fn into_error(self) -> Option<SolveError> {
        match self.reason {
            UNUSED => None,
            NO_SEARCH => Some(SolveError::NeedsSearch),
            reason => Some(SolveError::BadSetting(reason)),
        }
    }
}
