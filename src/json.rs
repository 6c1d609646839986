//! Implements `Serialize` for the results of the two puzzles, in the form that `--json` writes.
//! Programs rely on these keys, which `docs/explain.md` lists.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::bruno;
use crate::cards::{Assignment, Engine, Evidence, Group, Report, Solved, VerdictKind};

fn as_string<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// Serializes as a map from each card to its word.
impl Serialize for Assignment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// A list of pairs that serializes as a map.
struct Pairs<'a, C, W>(&'a [(C, W)]);

impl<C: Serialize, W: Serialize> Serialize for Pairs<'_, C, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(card, word)| (card, word)))
    }
}

/// The keys of a [`Report`] and of a [`Solved`]. `P` is their type for a set of pairs.
#[derive(Serialize)]
struct Answer<'a, P> {
    #[serde(serialize_with = "as_string")]
    verdict: VerdictKind,
    #[serde(serialize_with = "as_string")]
    engine: Engine,
    #[serde(skip_serializing_if = "Option::is_none")]
    assignment: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certain: Option<P>,
    #[serde(skip_serializing_if = "Option::is_none")]
    false_readings: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a [usize]>,
}

/// Serializes as a line of `cards --json`, without the number of the case.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = Answer {
            verdict: self.verdict.kind(),
            engine: self.engine,
            assignment: self.verdict.assignment(),
            lies: self.lies,
            certain: self.certain.as_ref(),
            false_readings: self.false_readings.as_deref(),
            conflict: None,
        };
        answer.serialize(serializer)
    }
}

/// Serializes as a [`Report`] does, and adds the key `conflict` if there is a conflict.
impl<C: Serialize, W: Serialize> Serialize for Solved<C, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = Answer {
            verdict: self.verdict,
            engine: self.engine,
            assignment: self.assignment.as_deref().map(Pairs),
            lies: self.lies,
            certain: self.certain.as_deref().map(Pairs),
            false_readings: self.false_readings.as_deref(),
            conflict: self.conflict.as_deref(),
        };
        answer.serialize(serializer)
    }
}

/// The keys of an [`Evidence`].
#[derive(Serialize)]
struct Explained<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    exact: Option<ExactKeys<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witnesses: Option<&'a [Assignment; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_draw: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<&'a [usize]>,
}

/// The keys that only exact readings have.
#[derive(Serialize)]
struct ExactKeys<'a> {
    /// The count is a string, because many JSON parsers round large numbers.
    count: Option<String>,
    #[serde(serialize_with = "groups")]
    groups: &'a Evidence<'a>,
}

/// Serializes one group at a time, so that a large case is not held in memory twice.
fn groups<S: Serializer>(evidence: &Evidence<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Names<'a> {
        cards: Vec<&'a str>,
        words: Vec<&'a str>,
    }
    let groups = evidence.groups().into_iter().flatten();
    serializer.collect_seq(groups.map(|group: Group<'_>| Names {
        cards: group.cards().collect(),
        words: group.words().collect(),
    }))
}

/// Serializes as a line of `cards --json --explain`, without the number of the case.
impl Serialize for Evidence<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // When lies are allowed, one conflict does not prove the verdict, so none is written.
        let conflict = (self.conflicts.first()).filter(|_| self.tolerance.lies.is_none());
        let explained = Explained {
            report: &self.report,
            exact: self.groups().map(|_| ExactKeys {
                count: self.count().map(|count| count.to_string()),
                groups: self,
            }),
            witnesses: self.witnesses.as_ref(),
            next_draw: self.next_draw(),
            conflict: conflict.map(|conflict| &conflict.readings[..]),
            repairs: self.repairs(),
        };
        explained.serialize(serializer)
    }
}

/// Serializes as the line of `bruno --json --explain`.
impl Serialize for bruno::Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Rally {
            verdict: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            swing: Option<u64>,
        }
        let rally = Rally {
            verdict: match self.verdict {
                bruno::Verdict::NotEnoughInformation => "not-enough-information",
                bruno::Verdict::PossibleBruno => "possible-bruno",
                bruno::Verdict::BruNo => "bruno-no",
            },
            swing: self.misfit.map(|misfit| misfit.swing),
        };
        rally.serialize(serializer)
    }
}
