//! Puts an explanation into words: the sentence that gives the reason, the table of candidates, and
//! the strips.

use std::fmt;

use super::question::Question;
use crate::matching::data::origin::Origin;
use crate::matching::data::side::Two;
use crate::matching::explanation::{Explanation, Neighbour};
use crate::matching::fit::model::ln_overlap;
use crate::matching::pairing::choose::{Doubt, MIN_EFFECT};
use crate::text::{align_columns, counted, short};

/// A candidate below this probability is not reported as tied with the best one.
const MIN_TIED: f64 = 0.2;
/// An overlap that unrelated names have with more than this probability is put down to chance.
const BY_CHANCE: f64 = 0.1;

pub(super) fn is_lowered_by_company(candidate: &Neighbour) -> bool {
    candidate.before_company - candidate.confidence >= MIN_EFFECT
}

/// Shortens a long name for display.
pub(super) fn short_name(name: &str) -> String {
    short(name, 20)
}

impl Question<'_> {
    /// Returns the sentence that gives the reason. `in_gaps` is the number of the name's keys that
    /// the other table does not cover.
    pub(super) fn reason(
        &self,
        candidates: &[Neighbour],
        companions: &[Neighbour],
        in_gaps: usize,
    ) -> String {
        let name = short_name(self.name);
        let sides = &self.outcome.sides;
        let is_known = sides[sides.orient(self.side)].known.contains_key(self.name);
        let aside = match in_gaps {
            0 => String::new(),
            _ => format!(
                "; {in_gaps} of its keys cannot count, as the other table does not cover them"
            ),
        };
        let aside = aside + &self.suspected_partner().unwrap_or_default();
        let doubt = candidates.first().and_then(|best| self.doubt(best));
        let objection = objection(candidates, companions, sides.readings(), doubt);
        let pair = self
            .partners()
            .find(|&(partner, _)| candidates.first().is_some_and(|best| best.name == partner));
        let why = match (candidates.first(), pair) {
            (None, _) => (Origin::of(self.case).and_then(|it| it.why_apart.clone()))
                .unwrap_or("the other table has no name under any of its keys".into()),
            (Some(best), Some((_, pair))) => {
                let why = if pair.confidence != 1.0 {
                    overlap_clause(best)
                } else if is_known {
                    "that pair was given as known".into()
                } else {
                    "the tables agree exactly, and no other name has just their keys".into()
                };
                let objection = objection.filter(|_| pair.confidence < 1.0);
                // A second partner or an alias would be mistaken for a rival or a companion, so a
                // clause about a shared partner takes the place of the objection.
                let more =
                    (self.shared_partner(best)).or(objection.map(|it| format!(", though {it}")));
                let why = why + &more.unwrap_or_default();
                return format!("{name} goes with {}: {why}{aside}.", short_name(&best.name));
            }
            (Some(best), None) => {
                let held = |holder: &String| format!("that name goes with {}", short_name(holder));
                let objection = best.held_by.as_ref().map(held).or(objection);
                let objection = objection.unwrap_or("that is too little evidence".into());
                let (candidate, overlap) = (short_name(&best.name), overlap_clause(best));
                format!("with its best candidate, {candidate}, {overlap}, but {objection}")
            }
        };
        format!("{name} is left alone: {why}{aside}.")
    }

    /// Returns a clause about the control that lowered the pair with the `best` candidate, if one did.
    fn doubt(&self, best: &Neighbour) -> Option<String> {
        let sides = &self.outcome.sides;
        let own = sides.orient(self.side);
        let set = sides[own].find(self.name)?;
        let sets = [set, sides[own.other()].find(&best.name)?];
        Some(match self.outcome.estimate(Two::facing(own, sets[0], sets[1])).doubt? {
            Doubt::Runs => "those keys come in runs, and unrelated runs coincide about as well when one table's keys are slid".into(),
            Doubt::Mates(mates) => {
                let [a, b] = [own, own.other()].map(|it| short_name(sides[it].names[mates[it]][0]));
                format!("their team-mates {a} and {b} differ from them by little more than lost rows explain, so which is which is close to a coin flip")
            }
            Doubt::Habit(evidence) => format!("they may only keep the same hours: {evidence}"),
        })
    }
}

fn overlap_clause(candidate: &Neighbour) -> String {
    let keys = counted(candidate.split().either(), "key");
    format!("it shares {} of {keys}", candidate.both)
}

/// Returns the main objection to the first of the `candidates`, if there is one. `keys` is the
/// number of keys that both tables cover, and `doubt` is what a control has against the candidate.
fn objection(
    candidates: &[Neighbour],
    companions: &[Neighbour],
    keys: usize,
    doubt: Option<String>,
) -> Option<String> {
    let (best, others) = candidates.split_first()?;
    let is_twin = |it: &&Neighbour| it.name_only + it.other_only == 0;
    let is_tied = |it: &&Neighbour| it.before_company >= MIN_TIED && it.rivals(best);
    if let Some(twin) = companions.iter().find(is_twin) {
        Some(format!("{} has just the same keys", short_name(&twin.name)))
    } else if doubt.is_some() {
        doubt
    } else if ln_overlap(best.split(), keys).exp() > BY_CHANCE {
        Some("unrelated names often share that many by chance".into())
    } else if is_lowered_by_company(best) {
        Some("unrelated names within one table keep each other company about as closely".into())
    } else {
        let rival = others.iter().find(is_tied)?;
        Some(format!("{} fits about as well", short_name(&rival.name)))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.reason)?;
        let [own_only, other_only] =
            [self.side, self.side.other()].map(|side| format!("{side}_only"));
        let header = [
            "candidate",
            "confidence",
            "before company",
            "both",
            &own_only,
            &other_only,
            "held by",
        ];
        let row = |it: &Neighbour| {
            [
                short_name(&it.name),
                format!("{:.4}", it.confidence),
                format!("{:.4}", it.before_company),
                it.both.to_string(),
                it.name_only.to_string(),
                it.other_only.to_string(),
                it.held_by.as_deref().map(short_name).unwrap_or_default(),
            ]
        };
        if !self.candidates.is_empty() {
            let rows = [header.map(String::from)]
                .into_iter()
                .chain(self.candidates.iter().map(row));
            f.write_str("\n")?;
            for line in align_columns(rows, |column| (1..6).contains(&column)) {
                write!(f, "\n{line}")?;
            }
        }

        let strip = |name: &str, marks: &str| [short_name(name), marks.into()];
        let neighbours = self.candidates.iter().chain(&self.companions);
        let strips = neighbours.map(|it| strip(&it.name, &it.marks));
        write!(f, "\n\nA # for each key that has the name")?;
        if self.keys.len() < self.all_keys {
            let (shown, all) = (self.keys.len(), self.all_keys);
            write!(f, ", shortened to {shown} of {all} keys")?;
        }
        f.write_str(":")?;
        let rows = [strip(&self.name, &self.marks)].into_iter().chain(strips);
        for line in align_columns(rows, |_| false) {
            write!(f, "\n{line}")?;
        }
        for it in &self.companions {
            let (name, side, overlap) = (short_name(&it.name), self.side, overlap_clause(it));
            write!(f, "\n{name} is a companion in the {side} table: {overlap}.")?;
        }
        Ok(())
    }
}
