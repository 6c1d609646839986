//! The evidence on imperfect readings, as text.

use std::fmt;

use super::{Conflict, Evidence};
use crate::cards::explain::text::Wording;
use crate::cards::model::ids::{Pairing, ReadingId};
use crate::cards::model::tolerance::Rule;
use crate::text::counted;

impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wording().fmt(f)
    }
}

impl Evidence<'_> {
    /// The text that it prints as.
    pub fn wording(&self) -> Wording {
        match &self.first {
            None => Wording::of("Fooled!", |text| self.fooled(text)),
            Some(first) => {
                let verdict = if self.witnesses.is_some() {
                    "Dazed!"
                } else {
                    "Damned!"
                };
                Wording::of(verdict, |text| self.solved(text, first))
            }
        }
    }

    fn solved(&self, text: &mut Wording, first: &Pairing) {
        let lies = self
            .case
            .incidence
            .false_readings(self.tolerance.rule, first);
        let fit = match lies.len() {
            0 => "every reading true".into(),
            count => format!(
                "just {} false, the fewest possible",
                counted(count, "reading")
            ),
        };
        match &self.witnesses {
            None => {
                text.sentence(format_args!("One assignment makes {fit}:"));
                self.pairs(text, first, &lies);
            }
            Some(witnesses) => {
                text.sentence(format_args!("Several assignments make {fit}."));
                text.sentence("For example, two of them differ only in this:");
                text.differences(witnesses);
                self.common(text);
                if !lies.is_empty() {
                    text.sentence("What follows holds for the first of the two.");
                }
            }
        }
        self.conflicts
            .iter()
            .for_each(|conflict| self.conflict(text, conflict));
        if let Some(more) = text.more(lies.len() - self.conflicts.len(), "false reading") {
            text.sentence(more);
        }
    }

    fn pairs(&self, text: &mut Wording, solution: &Pairing, lies: &[ReadingId]) {
        let (case, drawn) = (self.case, self.case.incidence.cards.signatures());
        let pairs = case
            .cards
            .sorted()
            .filter_map(|card| Some((card, solution[card]?)));
        text.table(pairs, "pair", |text, (card, word)| {
            let uses = |reading: &&ReadingId| {
                lies.binary_search(reading).is_err()
                    && case.incidence.words.of[**reading].contains(&word)
            };
            let numbers: Vec<usize> = drawn[card]
                .iter()
                .filter(uses)
                .map(|reading| reading.number())
                .collect();
            (
                text.pair(&case.cards[card], &case.words[word]),
                text.readings(case, numbers.into_iter()),
            )
        });
    }

    /// What all solutions agree on, if that was asked for.
    fn common(&self, text: &mut Wording) {
        let Some(certain) = &self.report.certain else {
            return;
        };
        text.sentence(if certain.iter().len() == 0 {
            "No pair is certain."
        } else {
            "These pairs are certain:"
        });
        text.table(certain.iter(), "pair", |text, (card, word)| {
            (text.pair(card, word), String::new())
        });
        if let Some(always) = self
            .report
            .false_readings
            .as_ref()
            .filter(|always| !always.is_empty())
        {
            let readings = text.readings(self.case, always.iter().copied());
            text.sentence(format_args!("False in every solution: {readings}."));
        }
    }

    fn fooled(&self, text: &mut Wording) {
        let readings = self.case.incidence.len();
        match self.tolerance.lies {
            Some(most) if most.saturating_add(1) >= readings && most > 0 => {
                text.sentence("No reading can be true.")
            }
            Some(most) if most > 0 => text.sentence(format_args!(
                "Every assignment makes more than {} false.",
                counted(most, "reading")
            )),
            _ => {}
        }
        self.conflicts
            .iter()
            .for_each(|conflict| self.conflict(text, conflict));
    }

    fn conflict(&self, text: &mut Wording, conflict: &Conflict<'_>) {
        let alone = conflict.readings.len() == 1;
        let others = conflict
            .readings
            .iter()
            .filter(|&&number| Some(number) != conflict.false_reading);
        text.sentence(match conflict.false_reading {
            _ if alone => "This reading cannot be true:",
            Some(_) => "The first of these readings is false, since the rest are true:",
            None => "These readings cannot all be true:",
        });
        text.quote(
            self.case,
            conflict.false_reading.iter().chain(others).copied(),
        );
        let (cards, words) = (
            text.some(&conflict.cards, "card"),
            text.some(&conflict.words, "word"),
        );
        text.sentence(match self.tolerance.rule {
            Rule::Exact if alone => format!("It has {cards}, but {words}."),
            Rule::Exact => format!("They have {cards} in common, but {words}."),
            Rule::ExtraWords => format!("That leaves {words} for {cards}."),
            Rule::SilentCards => format!("That leaves {cards} for {words}."),
        });
    }
}
