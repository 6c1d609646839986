//! An explanation as text for people. Whatever is cut short says how much is missing.

use std::fmt::{self, Display, Formatter};

use super::{Explanation, Group, Reason};
use crate::cards::model::ids::{Id, ReadingId};
use crate::cards::model::verdict::Assignment;
use crate::text::{counted, short};

// Nothing of the judge's sizes is ever cut.
const MAX_ROWS: usize = 30;
const MAX_ITEMS: usize = 20;
const MAX_NAME: usize = 60;

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.reason() {
            Reason::Damned { .. } => {
                write!(f, "Damned!\n  Each card has just one word that appears ")?;
                write!(f, "in exactly the same readings:")?;
                groups(f, self.groups(), "card")
            }
            Reason::Dazed {
                witnesses,
                next_draw,
            } => self.dazed(f, witnesses, next_draw),
            Reason::Fooled {
                conflict,
                shared_cards,
                shared_words,
                repairs,
            } => {
                self.conflict(f, conflict)?;
                let (cards, words) = (some(shared_cards, "card"), some(shared_words, "word"));
                write!(f, "\n  They have {cards} in common, but {words}.")?;
                self.repairs(f, repairs)
            }
        }
    }
}

impl Explanation<'_> {
    fn dazed(
        &self,
        f: &mut Formatter<'_>,
        witnesses: &[Assignment; 2],
        draw: &[&str],
    ) -> fmt::Result {
        let count = self
            .count()
            .map_or("Over 10^38".into(), |count| count.to_string());
        write!(f, "Dazed!\n  {count} assignments fit the readings.")?;
        let certain = self.groups().filter(|group| group.cards().len() == 1);
        match certain.clone().next() {
            Some(_) => write!(f, " These cards are certain:")?,
            None => write!(f, " No card is certain.")?,
        }
        groups(f, certain, "card")?;
        write!(
            f,
            "\n  These cards always appear together, so they cannot be told apart:"
        )?;
        groups(
            f,
            self.groups().filter(|group| group.cards().len() > 1),
            "group",
        )?;

        write!(
            f,
            "\n  For example, two assignments that fit differ only in this:"
        )?;
        for [this, other] in [[0, 1], [1, 0]].map(|sides| sides.map(|side| &witnesses[side])) {
            let differing = this.iter().zip(other.iter()).filter(|(a, b)| a != b);
            let pairs =
                differing.map(|((card, word), _)| format!("{} -> {}", name(card), name(word)));
            write!(f, "\n    {}", Vec::from_iter(pairs).join(", "))?;
        }
        write!(
            f,
            "\n  To split them, make the next reading of just: {}",
            names(draw.iter().copied())
        )
    }

    fn conflict(&self, f: &mut Formatter<'_>, conflict: &[usize]) -> fmt::Result {
        write!(f, "Fooled!\n  These readings cannot all be true:")?;
        conflict.iter().try_for_each(|&number| {
            let reading = self.listing.case.get(ReadingId::new(number - 1));
            let (cards, words) = (names(reading.cards()), names(reading.words()));
            write!(
                f,
                "\n    reading {}: {cards} -> {words}",
                self.located(number)
            )
        })
    }

    fn repairs(&self, f: &mut Formatter<'_>, repairs: &[usize]) -> fmt::Result {
        if repairs.is_empty() {
            return write!(
                f,
                "\n  No one reading can be dropped to mend the case, so at least two are wrong.\
                 \n  Correct one of those above, and run again to find the next."
            );
        }
        let readings = Vec::from_iter(repairs.iter().map(|&number| self.located(number)));
        write!(
            f,
            "\n  To mend the case, correct or drop reading {}.",
            series(&readings, "or")
        )
    }

    /// A reading's number, and its line if it has one.
    fn located(&self, number: usize) -> String {
        match self.listing.case.get(ReadingId::new(number - 1)).line() {
            Some(line) => format!("{number} (line {line})"),
            None => number.to_string(),
        }
    }
}

/// A row for each group: its names, and in a column the readings that hold them.
fn groups<'e>(
    f: &mut Formatter<'_>,
    mut groups: impl Iterator<Item = Group<'e>>,
    noun: &str,
) -> fmt::Result {
    let row = |group: Group<'e>| {
        (
            format!("{} -> {}", names(group.cards()), names(group.words())),
            group,
        )
    };
    let rows: Vec<(String, Group<'e>)> = groups.by_ref().take(MAX_ROWS).map(row).collect();
    let widths = rows.iter().map(|(names, _)| names.chars().count());
    let width = widths.max().unwrap_or(0).min(MAX_NAME);
    for (names, group) in rows {
        let plural = if group.readings().len() == 1 { "" } else { "s" };
        let readings = series(
            &shortened(group.readings(), |number| number.to_string()),
            "and",
        );
        write!(f, "\n    {names:width$}   reading{plural} {readings}")?;
    }
    match groups.count() {
        0 => Ok(()),
        rest => write!(
            f,
            "\n    and {}; --json lists all",
            counted(rest, &format!("more {noun}"))
        ),
    }
}

/// "no card", "1 card (I)", "2 cards (I II)".
fn some(list: &[&str], noun: &str) -> String {
    match list.len() {
        0 => format!("no {noun}"),
        count => format!("{} ({})", counted(count, noun), names(list.iter().copied())),
    }
}

fn name(name: &str) -> String {
    short(name, MAX_NAME)
}

fn names<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    match &shortened(names, name)[..] {
        all if all.len() <= MAX_ITEMS => all.join(" "),
        cut => format!("{} and {}", cut[..MAX_ITEMS].join(" "), cut[MAX_ITEMS]),
    }
}

/// The first items as text, and then "7 more" if there are more.
fn shortened<T>(items: impl ExactSizeIterator<Item = T>, show: fn(T) -> String) -> Vec<String> {
    let rest = items.len().saturating_sub(MAX_ITEMS);
    let more = (rest > 0).then(|| format!("{rest} more"));
    items.take(MAX_ITEMS).map(show).chain(more).collect()
}

/// "1", "1 and 2", "1, 2 and 3".
fn series(items: &[String], conjunction: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => items.concat(),
    }
}
