//! The JSON forms of answers. Programs rely on these keys.

use serde::{Serialize, Serializer};
use soothsat::bruno;
use soothsat::cards::{Assignment, Explanation, Reason, Report, Verdict};

#[derive(Debug, Serialize)]
pub struct Case<'a> {
    case: usize,
    verdict: String,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    assignment: Option<Pairs<'a>>,
    #[serde(flatten)]
    explained: Option<Explained<'a>>,
}

impl<'a> Case<'a> {
    pub fn new(case: usize, report: &'a Report, explanation: Option<&'a Explanation<'a>>) -> Self {
        Self {
            case,
            verdict: report.verdict.kind().to_string(),
            engine: report.engine.to_string(),
            assignment: match &report.verdict {
                Verdict::Damned(assignment) => Some(Pairs(assignment)),
                Verdict::Dazed | Verdict::Fooled => None,
            },
            explained: explanation.map(Explained::new),
        }
    }
}

#[derive(Debug, Serialize)]
struct Explained<'a> {
    /// A string, since many readers of JSON round large numbers.
    count: Option<String>,
    #[serde(serialize_with = "groups")]
    groups: &'a Explanation<'a>,
    #[serde(flatten)]
    evidence: Evidence<'a>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Evidence<'a> {
    Damned {},
    Dazed {
        witnesses: [Pairs<'a>; 2],
        next_draw: &'a [&'a str],
    },
    Fooled {
        conflict: &'a [usize],
        repairs: &'a [usize],
    },
}

impl<'a> Explained<'a> {
    fn new(explanation: &'a Explanation<'a>) -> Self {
        Self {
            count: explanation.count().map(|count| count.to_string()),
            groups: explanation,
            evidence: match explanation.reason() {
                Reason::Damned { .. } => Evidence::Damned {},
                Reason::Dazed {
                    witnesses,
                    next_draw,
                    ..
                } => Evidence::Dazed {
                    witnesses: witnesses.each_ref().map(Pairs),
                    next_draw,
                },
                Reason::Fooled {
                    conflict, repairs, ..
                } => Evidence::Fooled { conflict, repairs },
            },
        }
    }
}

/// Writes one group at a time, so that a large case is not held twice.
fn groups<S: Serializer>(explanation: &Explanation<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Group<'a> {
        cards: Vec<&'a str>,
        words: Vec<&'a str>,
    }
    serializer.collect_seq(explanation.groups().map(|group| Group {
        cards: group.cards().collect(),
        words: group.words().collect(),
    }))
}

#[derive(Debug)]
struct Pairs<'a>(&'a Assignment);

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter())
    }
}

#[derive(Debug, Serialize)]
pub struct Rally {
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    swing: Option<u64>,
}

impl Rally {
    pub fn new(explanation: &bruno::Explanation, explain: bool) -> Self {
        Self {
            verdict: match explanation.verdict {
                bruno::Verdict::NotEnoughInformation => "not-enough-information",
                bruno::Verdict::PossibleBruno => "possible-bruno",
                bruno::Verdict::BruNo => "bruno-no",
            },
            swing: explanation
                .misfit
                .filter(|_| explain)
                .map(|misfit| misfit.swing),
        }
    }
}
