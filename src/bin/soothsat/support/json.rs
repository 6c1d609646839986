//! The JSON forms of answers. Programs rely on these keys.

use serde::{Serialize, Serializer};
use soothsat::bruno;
use soothsat::cards::{Assignment, Evidence, Readings, Report, Verdict};

#[derive(Debug, Serialize)]
pub struct Case<'a> {
    case: usize,
    verdict: String,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    assignment: Option<Pairs<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lies: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certain: Option<Pairs<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    false_readings: Option<&'a [usize]>,
    #[serde(flatten)]
    explained: Option<Explained<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witnesses: Option<[Pairs<'a>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_draw: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<&'a [usize]>,
    /// For tables, the key of each reading, so that a reading's number leads to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Vec<&'a str>>,
}

impl<'a> Case<'a> {
    pub fn new(number: usize, case: &'a Readings, report: &'a Report) -> Self {
        Self {
            case: number,
            verdict: report.verdict.kind().to_string(),
            engine: report.engine.to_string(),
            assignment: match &report.verdict {
                Verdict::Damned(assignment) => Some(Pairs(assignment)),
                Verdict::Dazed | Verdict::Fooled => None,
            },
            lies: report.lies,
            certain: report.certain.as_ref().map(Pairs),
            false_readings: report.false_readings.as_deref(),
            explained: None,
            witnesses: None,
            next_draw: None,
            conflict: None,
            repairs: None,
            keys: case.iter().map(|reading| reading.key()).collect(),
        }
    }

    pub fn with_evidence(mut self, evidence: &'a Evidence<'a>, has_lies: bool) -> Self {
        self.witnesses = evidence
            .witnesses
            .as_ref()
            .map(|two| two.each_ref().map(Pairs));
        self.explained = evidence.groups().map(|_| Explained {
            count: evidence.count().map(|count| count.to_string()),
            groups: evidence,
        });
        (self.next_draw, self.repairs) = (evidence.next_draw(), evidence.repairs());
        // With lies, one conflict proves nothing.
        let conflict = evidence.conflicts.first().filter(|_| !has_lies);
        self.conflict = conflict.map(|conflict| &conflict.readings[..]);
        self
    }
}

#[derive(Debug, Serialize)]
struct Explained<'a> {
    /// A string, since many readers of JSON round large numbers.
    count: Option<String>,
    #[serde(serialize_with = "groups")]
    groups: &'a Evidence<'a>,
}

/// Writes one group at a time, so that a large case is not held twice.
fn groups<S: Serializer>(evidence: &Evidence<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Group<'a> {
        cards: Vec<&'a str>,
        words: Vec<&'a str>,
    }
    serializer.collect_seq(evidence.groups().into_iter().flatten().map(|group| Group {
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
