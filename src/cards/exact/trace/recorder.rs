//! The trace of the SAT engine. A `Recorder` stands between the engine and varisat, passes every
//! clause and every solve on, and writes down what it sees.

use indexmap::IndexMap;

use super::page::{MAX_ITEMS, Page, list};
use crate::cards::exact::label::{Label, LabelSink};
use crate::cards::exact::variables::Variables;
use crate::deadline::Stopped;
use crate::model::{CardId, Id, WordId};
use crate::sat::{FormulaSize, Lit, LitSet, SatSolver, Sink, Solve};
use crate::text::{align_columns, counted};

pub(crate) struct Recorder<'p, 'c, 'd> {
    solver: &'p mut SatSolver<'d>,
    page: &'p mut Page<'c>,
    variables: &'p Variables,
    /// What the clauses that are now being written mean.
    label: Label,
    /// The number of clauses of each kind, in the order in which the kinds first came.
    kinds: IndexMap<String, u64>,
    /// The number of clauses under the current label, which are not in `kinds` yet.
    uncounted: u64,
    /// The negative unit clauses.
    ruled_out: LitSet,
    has_solved: bool,
}

impl<'p, 'c, 'd> Recorder<'p, 'c, 'd> {
    pub(crate) fn new(
        solver: &'p mut SatSolver<'d>,
        variables: &'p Variables,
        page: &'p mut Page<'c>,
    ) -> Self {
        Self {
            solver,
            page,
            variables,
            label: Label::Order,
            kinds: IndexMap::new(),
            uncounted: 0,
            ruled_out: LitSet::default(),
            has_solved: false,
        }
    }

    /// Shows the variable of each pair, for the first cards and words.
    fn show_grid(&mut self) {
        let page = &mut *self.page;
        let (cards, words) = (page.case.cards.len(), page.case.words.len());
        let mut rows =
            vec![vec![".".to_owned(); 1 + words.min(MAX_ITEMS)]; 1 + cards.min(MAX_ITEMS)];
        rows[0][0].clear();
        for word in WordId::all(words).take(MAX_ITEMS) {
            rows[0][1 + word.index()] = page.word(word);
        }
        for card in CardId::all(cards).take(MAX_ITEMS) {
            rows[1 + card.index()][0] = page.card(card);
        }
        for (pair, card, word) in self.variables.iter() {
            if card.index() < MAX_ITEMS && word.index() < MAX_ITEMS {
                let shown = if self.ruled_out.contains(!pair) {
                    !pair
                } else {
                    pair
                };
                rows[1 + card.index()][1 + word.index()] = shown.to_string();
            }
        }
        let heading = "Variables. Each number stands for \"this card means this word\".";
        page.line(0, heading);
        for (mark, meaning) in [
            (
                '-',
                "A minus marks a pair that the readings rule out, by a unit clause.",
            ),
            (
                '.',
                "A dot marks a pair that the readings rule out, and that has no variable.",
            ),
        ] {
            let mut cells = rows[1..].iter().flat_map(|row| &row[1..]);
            if cells.any(|cell| cell.starts_with(mark)) {
                page.line(0, meaning);
            }
        }
        for row in align_columns(rows.into_iter(), |column| column > 0) {
            page.line(1, row);
        }
        page.left_out(1, cards.saturating_sub(MAX_ITEMS), "card");
        page.left_out(1, words.saturating_sub(MAX_ITEMS), "word");
    }

    /// Adds the clauses under the current label to their kind.
    fn count_kind(&mut self) {
        if self.uncounted > 0 {
            *self.kinds.entry(self.label.kind()).or_default() += self.uncounted;
        }
        self.uncounted = 0;
    }

    fn show_kinds(&mut self, assumed: &[Lit]) {
        self.label(Label::Order);
        self.uncounted = assumed.len() as u64;
        self.count_kind();
        let all: u64 = self.kinds.values().sum();
        self.page.line(0, format_args!("Clauses: {all}"));
        for (kind, count) in &self.kinds {
            self.page.line(1, format_args!("{count:>6}  {kind}"));
        }
    }

    /// Shows a clause in words, and then as a line of a DIMACS file.
    fn show_clause(&mut self, depth: usize, clause: &[Lit]) {
        let page = &*self.page;
        let in_words = list(clause.iter(), ", or ", |&lit| {
            let not = if lit.is_positive() { "" } else { "not " };
            match self.variables.iter().nth(lit.var().index()) {
                Some((_, card, word)) => format!("{} is {not}{}", page.card(card), page.word(word)),
                None => format!("{not}helper {}", lit.var().positive()),
            }
        });
        let text = match clause {
            [] => "the empty clause, a contradiction   [0]".into(),
            _ => format!(
                "{in_words}   [{} 0]",
                list(clause.iter(), " ", Lit::to_string)
            ),
        };
        self.page.line(depth, text);
    }

    /// Shows what varisat has added to its proof since the last call.
    fn show_derived(&mut self) {
        let derived = self.solver.take_derived();
        let learned = counted(derived.learned as usize, "clause");
        self.page.line(
            1,
            format_args!(
                "varisat learned {learned} from conflicts, propagated {} and shortened {}.",
                counted(derived.units as usize, "unit"),
                counted(derived.shortened as usize, "clause"),
            ),
        );
        for clause in &derived.first_learned {
            self.show_clause(2, clause);
        }
        let unseen = derived.learned as usize - derived.first_learned.len();
        self.page.left_out(2, unseen, "learned clause");
    }
}

impl Sink for Recorder<'_, '_, '_> {
    type Error = Stopped;

    fn add(&mut self, clause: &[Lit], size: &FormulaSize) -> Result<(), Stopped> {
        self.uncounted += 1;
        if self.has_solved {
            self.page
                .line(0, "Blocking clause, which forbids that assignment:");
            self.show_clause(1, clause);
        } else if let [unit] = *clause {
            self.ruled_out.insert(unit);
        }
        self.solver.add(clause, size)
    }
}

impl LabelSink for Recorder<'_, '_, '_> {
    fn label(&mut self, label: Label) {
        self.count_kind();
        self.label = label;
    }
}

impl Solve for Recorder<'_, '_, '_> {
    fn solve(&mut self, assumed: &[Lit], size: FormulaSize) -> Result<Option<LitSet>, Stopped> {
        if self.has_solved {
            self.page.line(0, "Second solve:");
        } else {
            self.show_grid();
            self.show_kinds(assumed);
            self.page.line(0, "First solve:");
        }
        self.has_solved = true;
        let model = self.solver.solve(assumed, size)?;
        self.show_derived();
        let answer = match &model {
            Some(model) => {
                let word_of = self.variables.decode(model);
                format!("Satisfiable: {}", self.page.assignment(word_of.pairs()))
            }
            None => "Unsatisfiable.".into(),
        };
        self.page.line(1, answer);
        Ok(model)
    }
}
