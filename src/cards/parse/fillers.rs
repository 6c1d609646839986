//! Detects a filler that may have been meant as a name.
//!
//! In an exact reading, dropping a name as a filler leaves a card without a word, which is an
//! error. Imperfect readings may have any sizes, so there the loss would go unnoticed. Unless
//! the count of its words settles the question, such a reading is therefore refused in three cases:
//!
//! - A filler has a capital letter that is not explained by the start of a sentence.
//! - All the words of a reading are fillers.
//! - The filler is `a`, and the other words of the case are `b`, `c`, `d` and so on.

use std::mem;

use super::fault::CaseFault;
use crate::model::judge::FILLERS;
use crate::model::{Id, Names, WordId};

/// Checks the fillers of one case after another.
#[derive(Debug, Default)]
pub(super) struct FillerCheck {
    /// For each of the [`FILLERS`], the first line of the current case that has it.
    first_lines: [Option<u64>; 4],
}

impl FillerCheck {
    /// Checks the `words` of the reading on `line`, which must still have the letter case that was
    /// typed.
    pub(super) fn check_reading(&mut self, words: &str, line: u64) -> Result<(), CaseFault> {
        let words = words.split([' ', ',']).filter(|word| !word.is_empty());
        let filler = |word: &str| FILLERS.iter().position(|it| word.eq_ignore_ascii_case(it));
        let has_name = words.clone().any(|word| filler(word).is_none());
        let starts_sentence = |word: &str| {
            let next = words.clone().nth(1).unwrap_or_default();
            ["A", "An", "The"].contains(&word) && next.starts_with(char::is_lowercase)
        };
        for (place, word) in words.clone().enumerate() {
            let Some(index) = filler(word) else { continue };
            if !(has_name && (word == FILLERS[index] || (place == 0 && starts_sentence(word)))) {
                return Err(CaseFault::FillerOrName(word.into()));
            }
            self.first_lines[index].get_or_insert(line);
        }
        Ok(())
    }

    /// Resets the check for the next case. If `a` was this case's only filler, and its `words` are
    /// `b`, `c`, `d` and so on, returns the first line that has the `a`.
    pub(super) fn finish_case(&mut self, words: &Names<WordId>) -> Option<u64> {
        let [Some(line), None, None, None] = mem::take(&mut self.first_lines) else {
            return None;
        };
        let last = b'a' + words.len().min(25) as u8;
        let is_letter = |word| matches!(words[word].as_bytes(), [it] if (b'b'..=last).contains(it));
        WordId::all(words.len()).all(is_letter).then_some(line)
    }
}
