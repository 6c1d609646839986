//! The JSON forms of answers. Programs rely on these keys.

use serde::{Serialize, Serializer};
use soothsat::bruno;
use soothsat::cards::{Assignment, Report, Verdict};

#[derive(Debug, Serialize)]
pub struct Case<'a> {
    case: usize,
    verdict: String,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    assignment: Option<Pairs<'a>>,
}

impl<'a> Case<'a> {
    pub fn new(case: usize, report: &'a Report) -> Self {
        Self {
            case,
            verdict: report.verdict.kind().to_string(),
            engine: report.engine.to_string(),
            assignment: match &report.verdict {
                Verdict::Damned(assignment) => Some(Pairs(assignment)),
                Verdict::Dazed | Verdict::Fooled => None,
            },
        }
    }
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
}

impl Rally {
    pub fn new(verdict: bruno::Verdict) -> Self {
        Self {
            verdict: match verdict {
                bruno::Verdict::NotEnoughInformation => "not-enough-information",
                bruno::Verdict::PossibleBruno => "possible-bruno",
                bruno::Verdict::BruNo => "bruno-no",
            },
        }
    }
}
