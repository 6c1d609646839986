//! A trace shows the steps that an engine took, in the names of the cards and the words.
//!
//! It is written while the engine runs, and is no replay: `recorder` listens between the SAT engine
//! and varisat, and `tree` observes a backtracking search. Without a trace, neither is there.

mod page;
mod recorder;
mod tree;

use page::MAX_ITEMS;
pub(crate) use page::Page;
pub(super) use recorder::Recorder;
pub(super) use tree::Tree;

use super::outcome::Outcome;
use crate::cards::statistics::Statistics;
use crate::model::{Groups, Readings};

impl<'c> Page<'c> {
    pub(crate) fn new(case: &'c Readings) -> Self {
        let text = String::new();
        Self { case, text }
    }

    /// Shows the only step of the signature engine.
    pub(super) fn show_groups(&mut self, groups: &Groups) {
        let heading = "Groups of the names that appear in exactly the same readings:";
        self.line(0, heading);
        for (cards, words) in groups.iter().take(MAX_ITEMS) {
            self.line(1, self.group(cards, words));
        }
        self.left_out(1, groups.len().saturating_sub(MAX_ITEMS), "group");
    }

    /// Ends the trace with the reason why its steps give this verdict.
    pub(crate) fn finish(mut self, outcome: &Outcome, statistics: &Statistics) -> String {
        let [fooled, damned, dazed] = match statistics {
            Statistics::Sat { .. } => [
                "the first solve found that no assignment fits",
                "the first solve found an assignment, and the second that there is no other",
                "the two solves found two different assignments",
            ],
            Statistics::Backtrack { .. } => [
                "some cards cannot all be given words",
                "the whole search found just one way to give each card a word",
                "every card can be given a word, and the search found a second way",
            ],
            Statistics::Signature { .. } => [
                "some group has more cards than words, or fewer",
                "every group has one card and one word",
                "every group has as many cards as words, and some group has several",
            ],
        };
        self.text += &match outcome {
            Outcome::Fooled => format!("Verdict: Fooled, because {fooled}."),
            Outcome::Damned(_) => format!("Verdict: Damned, because {damned}."),
            Outcome::Dazed { .. } => format!("Verdict: Dazed, because {dazed}."),
        };
        self.text
    }
}
