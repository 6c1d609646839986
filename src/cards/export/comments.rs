//! A DIMACS file with comments in the case's own names.

use std::io::{self, Write};

use crate::cards::encode::label::{Label, LabelSink};
use crate::cards::model::readings::Readings;
use crate::sat::cnf::Sink;
use crate::sat::dimacs::Dimacs;
use crate::sat::lit::Lit;
use crate::sat::size::FormulaSize;
use crate::text::Printable;

pub(super) struct Commented<'c, W> {
    pub(super) file: Dimacs<W>,
    case: &'c Readings,
    /// The label of a run whose first clause is yet to come.
    pending: Option<Label>,
}

impl<'c, W: Write> Commented<'c, W> {
    pub(super) fn new(file: Dimacs<W>, case: &'c Readings) -> Self {
        Self {
            file,
            case,
            pending: None,
        }
    }

    /// What a reader must be told, lest the clause mislead.
    fn warning(&self, label: Label, clause: &[Lit]) -> Option<String> {
        Some(match label {
            Label::Order => {
                "order: from here on, the cards of each group take its words in order. \
                These clauses remove solutions: they leave one, however many there are"
                    .into()
            }
            Label::OneWord(card) if clause.is_empty() => format!(
                "empty clause: no word is in the same readings as the card {}, so it can mean none",
                Printable(&self.case.cards[card])
            ),
            Label::OneCard(word) if clause.is_empty() => format!(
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
        if let Some(label) = self.pending.take()
            && let Some(comment) = self.warning(label, clause)
        {
            self.file.comment(comment)?;
        }
        self.file.add(clause, size)
    }
}

impl<W: Write> LabelSink for Commented<'_, W> {
    fn label(&mut self, label: Label) {
        self.pending = Some(label);
    }
}
