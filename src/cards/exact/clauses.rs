//! The clauses of the formula. Below, x(c, w) is the variable "card c means word w".
//!
//! Each function adds its clauses to `cnf`, and fails only if the place where they go does, such as
//! a file. A label says in words what the clauses after it mean; `soothsat cnf --labels` prints the
//! labels, and the solver ignores them. An `Incidence` lists the cards and the words of each reading.

use super::label::{CARDS_HAVE_WORDS, Label, LabelSink, RULED_OUT, WORDS_HAVE_CARDS};
use super::variables::{Grid, Variables};
use crate::model::{CardId, Id, Incidence, Pairing, WordId};
use crate::sat::{AmoChoice, Cnf, Written};

/// The exactly-one constraints: each row and each column of the grid has one true variable.
///
/// For a card c, that is the clause x(c, w₁) ∨ … ∨ x(c, wₙ), and "at most one" of the same
/// variables. By default `amo` writes that as ¬x(c, v) ∨ ¬x(c, w) for every two words v and w.
pub(super) fn exactly_one<S: LabelSink>(
    cnf: &mut Cnf<S>,
    grid: Grid<'_>,
    amo: AmoChoice,
) -> Written<S> {
    for (row, &card) in grid.cards.iter().enumerate() {
        cnf.label(Label::Card(card, "means exactly one word"));
        cnf.exactly_one(grid.row(row), amo)?;
    }
    if grid.is_one_pair() {
        return Ok(()); // The column would repeat the row.
    }
    for (column, &word) in grid.words.iter().enumerate() {
        cnf.label(Label::Word(word, "is meant by exactly one card"));
        cnf.exactly_one(grid.column(column), amo)?;
    }
    Ok(())
}

/// The consistency clauses of each reading. The reading `A B -> v w` gives x(A, v) ∨ x(A, w) for
/// the card A, x(A, v) ∨ x(B, v) for the word v, and the same for B and for w.
pub(super) fn readings_hold<S: LabelSink>(
    cnf: &mut Cnf<S>,
    grid: Grid<'_>,
    case: &Incidence,
) -> Written<S> {
    let means = |card: CardId, word: WordId| grid.at(card.index(), word.index());
    for (reading, cards, words) in case.readings() {
        cnf.label(Label::Reading(reading, CARDS_HAVE_WORDS));
        for &card in cards {
            cnf.at_least_one(words.iter().map(|&word| means(card, word)))?;
        }
        cnf.label(Label::Reading(reading, WORDS_HAVE_CARDS));
        for &word in words {
            cnf.at_least_one(cards.iter().map(|&card| means(card, word)))?;
        }
    }
    Ok(())
}

/// More consistency clauses, of one literal each: a card in a reading does not mean a word outside
/// it, nor does a card outside it mean one of its words. So ¬x(c, w) holds unless c and w have the
/// same *signature*, which is the list of the readings that a name appears in.
///
/// The other clauses imply these, but a solver would have to search for them. With them, it has
/// little left to search. `--plain` leaves them out.
pub(super) fn rule_out_pairs<S: LabelSink>(
    cnf: &mut Cnf<S>,
    grid: Grid<'_>,
    case: &Incidence,
) -> Written<S> {
    let word_signatures = case.words.signatures();
    for (card, drawn_in) in case.cards.signatures().entries() {
        cnf.label(Label::Card(card, RULED_OUT));
        for (word, spoken_in) in word_signatures.entries() {
            if drawn_in != spoken_in {
                cnf.clause(&[!grid.at(card.index(), word.index())])?;
            }
        }
    }
    Ok(())
}

/// The blocking clause ¬x(c₁, w₁) ∨ … ∨ ¬x(cₙ, wₙ), which forbids these pairs to hold all at once.
///
/// It has pair variables only. If it had the helper variables of "at most one" too, the solver could
/// flip one of those and return the same assignment as a second one.
pub(crate) fn block<S: LabelSink>(
    cnf: &mut Cnf<S>,
    variables: &Variables,
    word_of: &Pairing,
) -> Written<S> {
    let chosen = variables
        .iter()
        .filter(|&(_, card, word)| word_of[card] == Some(word));
    cnf.label(Label::Other(
        "blocking clause: some pair of the first solution does not hold",
    ));
    cnf.at_least_one(chosen.map(|(pair, ..)| !pair))
}
