//! Words an [`Evidence`] as the sentences that `--explain` prints.

use std::fmt;

use super::conflict::Conflict;
use super::evidence::Evidence;
use super::listing::Group;
use super::writer::Writer;
use crate::model::{Pairing, Reading, ReadingId, Rule, Verdict};
use crate::text::counted;

/// The alternate form, `{:#}`, leaves out the advice on what to do next.
impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advises = !f.alternate();
        f.write_str(&match self.report.verdict {
            Verdict::Damned(_) => Writer::of("Damned!", |text| self.damned(text)),
            Verdict::Dazed => Writer::of("Dazed!", |text| self.dazed(text, advises)),
            Verdict::Fooled => Writer::of("Fooled!", |text| self.fooled(text, advises)),
        })
    }
}

impl Evidence<'_> {
    fn damned(&self, text: &mut Writer) {
        if let Some(groups) = self.groups() {
            text.sentence("Each card has just one word that appears in exactly the same readings:");
            self.list_groups(text, groups, "card");
        } else if let Some(only) = &self.first {
            let lies = self.describe_lies();
            text.sentence(format_args!("One assignment makes {lies}:"));
            self.list_pairs(text, only);
        }
        self.list_conflicts(text);
    }

    fn dazed(&self, text: &mut Writer, advises: bool) {
        if let Some(groups) = self.groups() {
            let count = self
                .count()
                .map_or("Over 10^38".into(), |count| count.to_string());
            let certain = groups.clone().filter(|group| group.cards().len() == 1);
            let lead = match certain.clone().next() {
                Some(_) => "These cards are certain:",
                None => "No card is certain.",
            };
            text.sentence(format_args!("{count} assignments fit the readings. {lead}"));
            self.list_groups(text, certain, "card");
            text.sentence("These cards always appear together, so they cannot be told apart:");
            let uncertain = groups.filter(|group| group.cards().len() > 1);
            self.list_groups(text, uncertain, "group");
        } else {
            let lies = self.describe_lies();
            text.sentence(format_args!("Several assignments make {lies}."));
            self.list_certain(text);
        }
        if let Some(witnesses) = &self.witnesses {
            text.sentence("For example, two assignments that fit differ only in this:");
            text.differences(witnesses);
        }
        if advises && let Some(draw) = self.next_draw() {
            let draw = text.names(draw.into_iter());
            text.sentence(format_args!(
                "To split them, make the next reading of just: {draw}"
            ));
        }
        if !self.conflicts.is_empty() {
            text.sentence("What follows holds for the first of the two.");
        }
        self.list_conflicts(text);
    }

    fn fooled(&self, text: &mut Writer, advises: bool) {
        match self.tolerance.lies.unwrap_or(0) {
            0 => {}
            most if most >= self.case.incidence.len() - 1 => {
                text.sentence("No reading can be true.")
            }
            most => {
                let most = counted(most, "reading");
                text.sentence(format_args!(
                    "Every assignment makes more than {most} false."
                ));
            }
        }
        self.list_conflicts(text);
        match self.repairs() {
            None => {}
            Some(_) if !advises => {}
            Some([]) => text.sentence(
                "No one reading can be dropped to mend the case, so at least two are wrong.",
            ),
            Some(repairs) => {
                let readings = repairs.iter().flat_map(|&number| self.case.reading(number));
                let readings = text.series(readings.map(Reading::place_text), "or");
                text.sentence(format_args!(
                    "To mend the case, correct or drop reading {readings}."
                ));
            }
        }
    }

    /// Returns the end of the sentence "One assignment makes ...", which says how many readings are
    /// false.
    fn describe_lies(&self) -> String {
        match self.report.lies.unwrap_or(0) {
            0 => "every reading true".into(),
            1 => "just 1 reading false, the fewest possible".into(),
            lies => format!("just {lies} readings false, the fewest possible"),
        }
    }

    /// Adds a row for each group, with its names and the readings that they appear in.
    fn list_groups<'e>(
        &self,
        text: &mut Writer,
        groups: impl Iterator<Item = Group<'e>>,
        noun: &str,
    ) {
        text.table(groups, noun, |text, group| {
            let (cards, words) = (text.names(group.cards()), text.names(group.words()));
            let readings = text.readings(self.case, group.readings());
            [format!("{cards} -> {words}"), readings]
        });
    }

    /// Adds a row for each pair of `solution`, with the true readings that use it.
    fn list_pairs(&self, text: &mut Writer, solution: &Pairing) {
        let case = self.case;
        let drawn = case.incidence.cards.signatures();
        let lies = case.incidence.false_readings(self.tolerance.rule, solution);
        let cards = case.cards.sorted();
        let pairs = cards.filter_map(|card| Some((card, solution[card]?)));
        text.table(pairs, "pair", |text, (card, word)| {
            let has_word = |reading: ReadingId| case.incidence.words.of[reading].contains(&word);
            let uses = |it: &&ReadingId| lies.binary_search(it).is_err() && has_word(**it);
            let numbers = Vec::from_iter(drawn[card].iter().filter(uses).map(|id| id.number()));
            let pair = text.pair(&case.cards[card], &case.words[word]);
            [pair, text.readings(case, numbers.into_iter())]
        });
    }

    /// Lists the pairs and the false readings that all solutions share, if those were asked for.
    fn list_certain(&self, text: &mut Writer) {
        let Some(certain) = &self.report.certain else {
            return;
        };
        text.sentence(match certain.iter().len() {
            0 => "No pair is certain.",
            _ => "These pairs are certain:",
        });
        text.table(certain.iter(), "pair", |text, (card, word)| {
            [text.pair(card, word)]
        });
        if let Some(always @ [_, ..]) = self.report.false_readings.as_deref() {
            let readings = text.readings(self.case, always.iter().copied());
            text.sentence(format_args!("False in every solution: {readings}."));
        }
    }

    fn list_conflicts(&self, text: &mut Writer) {
        for conflict in &self.conflicts {
            self.conflict(text, conflict);
        }
        let lies = self.report.lies.unwrap_or(0);
        let untold = lies.saturating_sub(self.conflicts.len());
        if let Some(more) = text.more(untold, "false reading") {
            text.sentence(more);
        }
    }

    fn conflict(&self, text: &mut Writer, conflict: &Conflict<'_>) {
        let lie = conflict.false_reading;
        let alone = conflict.readings.len() == 1;
        text.sentence(match lie {
            _ if alone => "This reading cannot be true:",
            Some(_) => "The first of these readings is false, since the rest are true:",
            None => "These readings cannot all be true:",
        });
        let all = conflict.readings.iter().copied();
        let others = all.filter(|&number| Some(number) != lie);
        text.quote(self.case, lie.into_iter().chain(others));
        let cards = text.counted_names(&conflict.cards, "card");
        let words = text.counted_names(&conflict.words, "word");
        text.sentence(match self.tolerance.rule {
            Rule::Exact if alone => format!("It has {cards}, but {words}."),
            Rule::Exact => format!("They have {cards} in common, but {words}."),
            Rule::ExtraWords => format!("That leaves {words} for {cards}."),
            Rule::SilentCards => format!("That leaves {cards} for {words}."),
        });
    }
}
