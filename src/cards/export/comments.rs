//! Turns the labels of an encoding into comments of a DIMACS file, in the case's own names.

use std::io::{self, Write};

use crate::cards::exact::label::{Label, LabelSink};
use crate::model::Readings;
use crate::sat::{Dimacs, FormulaSize, Lit, Sink};
use crate::text::Printable;

/// What a [`Commented`] writes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parts {
    /// The clauses, with only the warnings as comments.
    Clauses,
    /// The labels alone, each with the number of its first clause.
    Labels,
    Both,
}

/// A sink that writes a comment before each labelled run of clauses.
pub(super) struct Commented<'c, W> {
    file: &'c mut Dimacs<W>,
    case: &'c Readings,
    parts: Parts,
    /// The latest label, until the first clause after it arrives. A label without clauses is never
    /// written.
    pending: Option<Label>,
}

impl<'c, W: Write> Commented<'c, W> {
    pub(super) fn new(file: &'c mut Dimacs<W>, case: &'c Readings, parts: Parts) -> Self {
        Self {
            file,
            case,
            parts,
            pending: None,
        }
    }

    /// Returns a warning for a clause that would mislead someone who reads the file without it: one
    /// that breaks symmetry, or an empty clause.
    fn warning(&self, label: Label, clause: &[Lit]) -> Option<String> {
        Some(match label {
            Label::Order => format!(
                "{}. These clauses remove solutions: they leave one, however many there are",
                label.sentence(self.case)
            ),
            Label::Card(card, _) if clause.is_empty() => format!(
                "empty clause: no word is in the same readings as the card {}, so it can mean none",
                Printable(&self.case.cards[card])
            ),
            Label::Word(word, _) if clause.is_empty() => format!(
                "empty clause: no card is in the same readings as the word {}, so none can mean it",
                Printable(&self.case.words[word])
            ),
            _ => return None,
        })
    }
}

impl<W: Write> Sink for Commented<'_, W> {
    type Error = io::Error;

    fn add(&mut self, clause: &[Lit], size: &FormulaSize) -> io::Result<()> {
        let comment = self.pending.take().and_then(|label| {
            let plain = || (self.parts != Parts::Clauses).then(|| label.sentence(self.case));
            self.warning(label, clause).or_else(plain)
        });
        match (self.parts, comment) {
            (Parts::Labels, Some(text)) => self
                .file
                .comment(format_args!("from clause {}: {text}", size.clauses)),
            (Parts::Labels, None) => Ok(()),
            (_, Some(text)) => (self.file.comment(text)).and(self.file.add(clause, size)),
            (_, None) => self.file.add(clause, size),
        }
    }
}

impl<W: Write> LabelSink for Commented<'_, W> {
    fn label(&mut self, label: Label) {
        self.pending = Some(label);
    }
}
