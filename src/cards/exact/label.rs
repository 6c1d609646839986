//! Labels say in words what a run of clauses means. An encoding gives them as it writes its clauses.

use crate::model::{CardId, ReadingId, Readings, WordId};
use crate::sat::{Cnf, DryRun, Prover, SatSolver, Sink};
use crate::text::{Printable, counted, short};

// The formulas for exact and for imperfect readings share these labels.
pub(crate) const CARDS_HAVE_WORDS: &str = "each of its cards means one of its words";
pub(crate) const WORDS_HAVE_CARDS: &str = "each of its words is meant by one of its cards";
pub(crate) const RULED_OUT: &str = "means no word that the readings rule out";

/// A sentence about the clauses that follow: its subject, and the rest of its text.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Label {
    Card(CardId, &'static str),
    Word(WordId, &'static str),
    Pair(CardId, WordId, &'static str),
    Reading(ReadingId, &'static str),
    /// The clauses allow at most this many of what the noun names.
    AtMost(usize, &'static str),
    /// The clauses break symmetry, and so remove solutions.
    Order,
    Other(&'static str),
}

impl Label {
    /// The sentence for all labels that differ from this one only in their subject.
    pub(super) fn kind(self) -> String {
        match self {
            Self::Card(_, text) => format!("each card {text}"),
            Self::Word(_, text) => format!("each word {text}"),
            Self::Pair(.., text) => format!("each pair {text}"),
            Self::Reading(_, text) => format!("each reading: {text}"),
            Self::Order => {
                "assumed in the first solve: the cards of each group take its words in order".into()
            }
            Self::AtMost(_, text) | Self::Other(text) => text.into(),
        }
    }

    /// The sentence, in the names of the `case`. It starts with a word, unlike the comment that
    /// names a variable in a DIMACS file.
    pub(crate) fn sentence(self, case: &Readings) -> String {
        let card = |card: CardId| Printable(&case.cards[card]);
        let word = |word: WordId| Printable(&case.words[word]);
        match self {
            Self::Card(id, text) => format!("card {} {text}", card(id)),
            Self::Word(id, text) => format!("word {} {text}", word(id)),
            Self::Pair(a, b, text) => format!("pair {} -> {} {text}", card(a), word(b)),
            Self::Reading(id, text) => {
                let reading = case.get(id);
                let names = short(&reading.to_string(), 200);
                format!("reading {}, {names}: {text}", reading.place())
            }
            Self::AtMost(count, noun) => format!("ceiling: at most {}", counted(count, noun)),
            Self::Order => {
                "order: from here on, the cards of each group take its words in order".into()
            }
            Self::Other(text) => text.into(),
        }
    }
}

/// A destination for clauses that also takes their labels. Most ignore them.
pub(crate) trait LabelSink: Sink {
    #[inline]
    fn label(&mut self, _: Label) {}
}

impl LabelSink for DryRun {}
impl LabelSink for SatSolver<'_> {}
impl LabelSink for Prover<'_> {}

impl<S: LabelSink> Cnf<S> {
    /// Says what the clauses mean from here until the next label.
    #[inline]
    pub(crate) fn label(&mut self, label: Label) {
        self.sink.label(label);
    }
}
