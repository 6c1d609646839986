//! The explanation of exact readings, as text.

use std::fmt;

use super::listing::Group;
use super::reason::{Explanation, Reason};
use super::text::Wording;
use crate::cards::model::ids::{Id, ReadingId};
use crate::cards::model::verdict::Assignment;

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wording().fmt(f)
    }
}

impl Explanation<'_> {
    /// The text that it prints as.
    pub fn wording(&self) -> Wording {
        match self.reason() {
            Reason::Damned { .. } => Wording::of("Damned!", |text| {
                text.sentence(
                    "Each card has just one word that appears in exactly the same readings:",
                );
                self.list(text, self.groups(), "card");
            }),
            Reason::Dazed {
                witnesses,
                next_draw,
            } => Wording::of("Dazed!", |text| self.dazed(text, witnesses, next_draw)),
            Reason::Fooled {
                conflict,
                shared_cards,
                shared_words,
                repairs,
            } => Wording::of("Fooled!", |text| {
                text.sentence("These readings cannot all be true:");
                text.quote(self.listing.case, conflict.iter().copied());
                let (cards, words) = (
                    text.some(shared_cards, "card"),
                    text.some(shared_words, "word"),
                );
                text.sentence(format_args!("They have {cards} in common, but {words}."));
                self.repairs(text, repairs);
            }),
        }
    }

    fn dazed(&self, text: &mut Wording, witnesses: &[Assignment; 2], draw: &[&str]) {
        let count = self
            .count()
            .map_or("Over 10^38".into(), |count| count.to_string());
        let certain = self.groups().filter(|group| group.cards().len() == 1);
        let lead = match certain.clone().next() {
            Some(_) => "These cards are certain:",
            None => "No card is certain.",
        };
        text.sentence(format_args!("{count} assignments fit the readings. {lead}"));
        self.list(text, certain, "card");

        text.sentence("These cards always appear together, so they cannot be told apart:");
        self.list(
            text,
            self.groups().filter(|group| group.cards().len() > 1),
            "group",
        );

        text.sentence("For example, two assignments that fit differ only in this:");
        text.differences(witnesses);
        let draw = text.names(draw.iter().copied());
        text.sentence(format_args!(
            "To split them, make the next reading of just: {draw}"
        ));
    }

    fn repairs(&self, text: &mut Wording, repairs: &[usize]) {
        if repairs.is_empty() {
            return text.sentence(
                "No one reading can be dropped to mend the case, so at least two are wrong.",
            );
        }
        let place = |&number: &usize| {
            self.listing
                .case
                .get(ReadingId::new(number - 1))
                .place()
                .to_string()
        };
        let readings = text.series(repairs.iter().map(place), "or");
        text.sentence(format_args!(
            "To mend the case, correct or drop reading {readings}."
        ));
    }

    /// A row for each group: its names, and the readings that hold them.
    fn list<'e>(&self, text: &mut Wording, groups: impl Iterator<Item = Group<'e>>, noun: &str) {
        text.table(groups, noun, |text, group| {
            let names = format!(
                "{} -> {}",
                text.names(group.cards()),
                text.names(group.words())
            );
            (names, text.readings(self.listing.case, group.readings()))
        });
    }
}
