//! "Exactly one of these variables is true", as clauses.

use super::{FormulaSize, Literal, Sink};

pub(super) struct ExactlyOne {
    variables: Vec<Literal>,
}

impl ExactlyOne {
    pub(super) fn new() -> Self {
        Self {
            variables: Vec::new(),
        }
    }

    pub(super) fn write<S: Sink>(
        &mut self,
        variables: impl Iterator<Item = Literal>,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        self.variables.clear();
        self.variables.extend(variables);
        sink.clause(&self.variables)?;
        for (index, &a) in self.variables.iter().enumerate() {
            for &b in &self.variables[index + 1..] {
                sink.clause(&[-a, -b])?;
            }
        }
        Ok(())
    }
}

/// What [`ExactlyOne::write`] adds for `count` variables.
pub(super) fn size(count: u64) -> FormulaSize {
    FormulaSize::clauses(1, count)
        .plus(FormulaSize::clauses(count * count.saturating_sub(1) / 2, 2))
}
