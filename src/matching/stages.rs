//! Runs the stages of a one-to-one match, in order. A mixture model gives each candidate pair a
//! probability, as in Fellegi and Sunter's record linkage. A local false discovery rate corrects it
//! (`company`), and a greedy pass picks the pairs (`pairing`). With fewer than about 45 keys, the
//! correction is deliberately cautious.
//!
//! # Terms
//!
//! - A *reading* is all the rows of both tables under one key.
//! - A *couple* is any two names. It is a *pair* if they are a left and a right name for the same
//!   thing. A name that is in no pair is *lone*.
//! - *Twins* are names of one table that are in exactly the same readings. The stages work on
//!   *sets* of twins, most of which hold one name.
//! - The *split* of a couple counts the readings that have both names, only the first, and only the
//!   second. It is their 2 × 2 contingency table, without the cell for neither.
//! - An *edge* joins a left and a right set that may be a pair. Its *weight* is the log odds that
//!   they are a pair rather than both lone. A *link* is a pair that has been chosen.
//! - *Companions* are names of different things that appear together more often than chance would
//!   have it, as colleagues do. This correlation is called *company*.

use super::company::control::Control;
use super::company::target_decoy::Competition;
use super::data::side::Two;
use super::data::twins::Sides;
use super::fit::candidates::{Candidates, EdgeId};
use super::pairing::choose::{self, Doubt, Link, MIN_EFFECT};
use super::pairing::mates;
use super::{company, fit};
use crate::deadline::{Deadline, Stopped};
use crate::model::IdVec;

/// The model's confidence is capped at this value. Only exact readings and known pairs give 1.
pub(super) const MAX_CONFIDENCE: f64 = 0.9999;

/// The candidate pairs, each with its posterior probability.
pub(super) struct Posteriors {
    pub(super) candidates: Candidates,
    /// The probability of each edge before the correction for company.
    pub(super) uncorrected: IdVec<EdgeId, f64>,
    /// The most that the slid keys allow each probability to be.
    slid: IdVec<EdgeId, f64>,
    /// The probability of each edge after both corrections.
    pub(super) corrected: IdVec<EdgeId, f64>,
}

impl Posteriors {
    pub(super) fn estimate(&self, edge: EdgeId) -> Estimate {
        let (uncorrected, slid) = (self.uncorrected[edge], self.slid[edge]);
        Estimate {
            confidence: self.corrected[edge].min(MAX_CONFIDENCE),
            before_company: uncorrected.min(slid).min(MAX_CONFIDENCE),
            doubt: (uncorrected - slid >= MIN_EFFECT).then_some(Doubt::Runs),
        }
    }
}

/// The probability of one pair, after and before the correction for company.
#[derive(Clone, Default)]
pub(crate) struct Estimate {
    pub(super) confidence: f64,
    pub(super) before_company: f64,
    /// The rule that lowered both probabilities, if one did.
    pub(super) doubt: Option<Doubt>,
}

impl Estimate {
    /// Creates an estimate that the correction for company has not changed.
    pub(super) fn without_company(confidence: f64) -> Self {
        Self {
            confidence,
            before_company: confidence,
            doubt: None,
        }
    }

    /// Replaces the confidence with one that a later stage gave. If it differs, both probabilities
    /// are replaced, so that an explanation does not blame company for the change.
    pub(super) fn with_confidence(mut self, confidence: f64) -> Self {
        if confidence != self.confidence {
            self.doubt.take_if(|_| confidence > self.confidence);
            (self.confidence, self.before_company) = (confidence, confidence);
        }
        self
    }
}

/// Returns the best guesses and the probabilities behind them. `progress` is called with the share
/// of the work that is done.
///
/// # Errors
///
/// Fails if the `deadline` passes.
pub(super) fn run(
    sides: &Sides<'_>,
    deadline: Deadline<'_>,
    progress: impl Fn(f64),
) -> Result<(Vec<Link>, Posteriors), Stopped> {
    // 1. Find the candidate pairs, and fit the model to them by EM and belief propagation.
    let fitted = fit::fit(sides, deadline, progress)?;
    // 2. Measure how closely names of the same table, which are no pairs, appear together.
    let controls = Two::from_fn(|side| Control::within(sides, side, deadline));
    deadline.check()?;
    // 3. Find a lower bound on each probability by target-decoy competition.
    let competition = Competition::new(sides, &fitted.candidates, &controls);
    // 4. Lower each probability by its local false discovery rate, but not below that bound.
    let mut corrected = company::correct(sides, &fitted, &controls, &competition, deadline)?;
    // 5. Where names keep runs, cap it by the local false discovery rate under slid keys.
    let slid = company::against_slides(sides, &fitted, deadline)?;
    for (probability, &cap) in corrected.iter_mut().zip(slid.iter()) {
        *probability = probability.min(cap);
    }
    // 6. Take the likeliest edges greedily, one-to-one.
    let mut links = choose::greedily(sides, &fitted.candidates, &corrected);
    // 7. Lower two pairs that could as well swap partners, as those of team-mates always can.
    choose::cap_swaps(&fitted, &mut links);
    mates::cap(sides, &fitted, &controls, &mut links, deadline)?;
    for link in &mut links {
        link.confidence = link.confidence.min(MAX_CONFIDENCE);
    }
    let posteriors = Posteriors {
        candidates: fitted.candidates,
        uncorrected: fitted.uncorrected,
        slid,
        corrected,
    };
    Ok((links, posteriors))
}
