//! The trace of a backtracking search, as an indented tree.

use super::page::{Page, list};
use crate::cards::exact::observer::{Observer, Step};
use crate::model::{CardId, WordId};
use crate::text::counted;

/// The most steps that are shown. Later ones are only counted.
const MAX_STEPS: usize = 100;

pub(crate) struct Tree<'p, 'c> {
    page: &'p mut Page<'c>,
    /// The choices that are in force, from the root down.
    path: Vec<(CardId, WordId)>,
    steps: usize,
    choices: usize,
    dead_ends: usize,
    assignments: usize,
    /// Whether the search takes one group at a time, so that an assignment covers only that group.
    has_groups: bool,
}

impl<'p, 'c> Tree<'p, 'c> {
    pub(crate) fn new(page: &'p mut Page<'c>) -> Self {
        page.line(
            0,
            "Backtracking. Each choice is indented under the one that it follows.",
        );
        Self {
            page,
            path: Vec::new(),
            steps: 0,
            choices: 0,
            dead_ends: 0,
            assignments: 0,
            has_groups: false,
        }
    }

    fn dead_end(&self, card: CardId, candidates: &[WordId]) -> String {
        let page = &*self.page;
        let card = page.card(card);
        if candidates.is_empty() {
            return format!("dead end: no word is in every reading of {card}");
        }
        let is_wanted = |choice: &&(_, _)| candidates.contains(&choice.1);
        let show = |&(taker, word): &_| format!("{} has {}", page.card(taker), page.word(word));
        let taken = list(self.path.iter().filter(is_wanted), ", ", show);
        format!("dead end: no word is left for {card}, since {taken}")
    }
}

impl Observer for Tree<'_, '_> {
    fn step(&mut self, depth: usize, step: Step<'_>) {
        self.path.truncate(depth);
        self.steps += 1;
        match step {
            Step::Choice(card, word) => {
                self.choices += 1;
                self.path.push((card, word));
            }
            Step::DeadEnd(..) => self.dead_ends += 1,
            Step::Found => self.assignments += 1,
            Step::Group(..) => self.has_groups = true,
            Step::Refuted(_) => {}
        }
        if self.steps > MAX_STEPS {
            return;
        }
        let page = &*self.page;
        let (indent, text) = match step {
            Step::Refuted(reason) => (0, format!("No search is needed: {reason}.")),
            Step::Group(cards, words) => (0, format!("Group of {}:", page.group(cards, words))),
            Step::Choice(card, word) => (depth + 1, format!("try {}", page.pair(card, word))),
            Step::DeadEnd(card, candidates) => (depth + 1, self.dead_end(card, candidates)),
            Step::Found => {
                let pairs = page.assignment(self.path.iter().copied());
                (depth + 1, format!("found: {pairs}"))
            }
        };
        self.page.line(indent, text);
    }

    fn finish(&mut self) {
        self.page
            .left_out(1, self.steps.saturating_sub(MAX_STEPS), "step");
        let choices = counted(self.choices, "choice");
        let dead_ends = counted(self.dead_ends, "dead end");
        let noun = if self.has_groups {
            "group assignment"
        } else {
            "assignment"
        };
        let assignments = counted(self.assignments, noun);
        let totals = format!("In all: {choices}, {dead_ends}, {assignments}.");
        self.page.line(0, totals);
    }
}
