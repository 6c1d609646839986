//! Reads one case at a time: a count, and then that many readings. For a line that it refuses, it
//! also works out which settings would have accepted the line.

use std::io::Read;

use super::fast_path::FastPath;
use super::fault::CaseFault;
use super::fillers::FillerCheck;
use super::punctuation::{PunctuationCheck, is_fragment};
use super::sides;
use crate::model::{MAX_NAMES, PuzzleBuilder, ReadingFault, Readings, Tolerance, judge};
use crate::remedy::Remedy;
use crate::text::syntax::Syntax;
use crate::text::{Cause, ContentLines, ParseError, counts};

#[derive(Debug)]
pub(super) struct Parser<R> {
    pub(super) tolerance: Tolerance,
    pub(super) lines: ContentLines<R>,
    builder: PuzzleBuilder,
    fast_path: FastPath,
    /// A reused buffer for the current reading, with its letter case and commas normalised.
    respelled: String,
    /// The count of the latest case, and its line number.
    last_count: Option<(usize, u64)>,
    fillers: FillerCheck,
    pub(super) punctuation: PunctuationCheck,
    /// An error in the line after the latest case, which is due once that case has been returned.
    pending: Option<ParseError>,
    done: bool,
}

impl<R: Read> Parser<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            tolerance: Tolerance::new(),
            lines: ContentLines::new(reader),
            builder: PuzzleBuilder::default(),
            fast_path: FastPath::default(),
            respelled: String::new(),
            last_count: None,
            fillers: FillerCheck::default(),
            punctuation: PunctuationCheck::default(),
            pending: None,
            done: false,
        }
    }

    /// Fails if the next line is a reading that the last count did not include.
    pub(super) fn stop(mut self) -> Result<(), ParseError> {
        let has_more = !self.done && matches!(self.lines.advance(), Ok(true));
        if has_more && self.lines.has_arrow() {
            return Err(self.uncounted_reading());
        }
        Ok(())
    }

    pub(super) fn next(&mut self) -> Option<Result<Readings, ParseError>> {
        if self.done {
            return None;
        }
        let item = self.read_case().transpose();
        self.done = !matches!(item, Some(Ok(_)));
        item
    }

    fn read_case(&mut self) -> Result<Option<Readings>, ParseError> {
        self.pending.take().map_or(Ok(()), Err)?;
        let more = match self.last_count {
            None => self.lines.advance_past_titles(|_| false)?,
            Some(_) => self.lines.advance()?,
        };
        if !more {
            return Ok(None);
        }
        let (count, line) = self.read_count()?;
        self.last_count = Some((count, line));
        let at_count = |fault: CaseFault| ParseError::new(line, &count.to_string(), fault);

        let too_few = |found: usize, lines: &ContentLines<R>| {
            at_count(match lines.commented_reading(line) {
                Some(comment) => CaseFault::SkippedReadings {
                    count,
                    found,
                    comment,
                },
                None => CaseFault::TooFewReadings { count, found },
            })
        };

        // The count may be wrong, so it is not trusted with a large allocation.
        let mut lines = Vec::with_capacity(count.min(judge::MAX_READINGS));
        for found in 0..count {
            if !self.lines.advance()? {
                return Err(too_few(found, &self.lines));
            }
            match self.add_reading() {
                Ok(()) => lines.push(self.lines.number()),
                Err(_) if self.is_next_count() => return Err(too_few(found, &self.lines)),
                Err(fault) => {
                    let remedies = self.remedies(&fault);
                    return Err(self.lines.error(fault).with(remedies));
                }
            }
        }
        // If the count was too low, an answer would rest on only a part of the case.
        match self.lines.advance_without_waiting() {
            Ok(false) => {}
            Ok(true) if self.lines.has_arrow() => return Err(self.uncounted_reading()),
            Ok(true) => self.lines.hold(),
            Err(error) => self.pending = Some(error),
        }
        let (cards, words) = (self.builder.cards.len(), self.builder.words.len());
        if self.lines.syntax == Syntax::Strict && cards != words {
            return Err(at_count(CaseFault::JudgeTotals { cards, words }));
        }
        let case = self.builder.take(lines);
        if self.lines.syntax == Syntax::Literal {
            self.punctuation.check(&case)?;
        }
        if let Some(line) = self.fillers.finish_case(&case.words) {
            let fault = CaseFault::FillerOrName("a".into());
            return Err(ParseError::new(line, "", fault).with(&[Remedy::Literal]));
        }
        Ok(Some(case))
    }

    /// Returns the count of the case that starts on the current line, and the line number of that
    /// count.
    fn read_count(&mut self) -> Result<(usize, u64), ParseError> {
        let most = match self.lines.syntax {
            Syntax::Strict => judge::MAX_READINGS,
            _ => MAX_NAMES / 2,
        };
        let parse_positive = |digits: &str| match counts::count(digits, most as u64)? {
            0 => Err(Cause::from(CaseFault::ZeroCount)),
            count => Ok(count as usize),
        };
        let line = self.lines.number();
        let error = match parse_positive(self.lines.trimmed()) {
            Ok(count) => return Ok((count, line)),
            Err(_) if self.lines.has_arrow() => self.uncounted_reading(),
            Err(fault) => self.lines.error(fault),
        };
        // A line such as `2 readings` is a count if a reading comes directly after it. At the top
        // of the input, that line has already been skipped as a title.
        let worded = match self.lines.worded_count().map(String::from) {
            Some(digits) => self.lines.advance()?.then_some((digits, line)),
            None if self.last_count.is_none() && self.lines.has_arrow() => {
                self.lines.take_count_from_title()
            }
            None => None,
        };
        let (digits, line) = match worded {
            Some(count) if self.lines.has_arrow() => count,
            _ => return Err(error),
        };
        self.lines.hold();
        let count =
            parse_positive(&digits).map_err(|fault| ParseError::new(line, &digits, fault))?;
        Ok((count, line))
    }

    /// Returns whether the current line, which is not a valid reading, is meant as the count of the
    /// next case.
    fn is_next_count(&self) -> bool {
        let says_readings = || self.lines.text().to_lowercase().contains(" reading");
        self.lines.is_number() || (self.lines.worded_count().is_some() && says_readings())
    }

    /// Returns the error for a reading that stands where a count should.
    fn uncounted_reading(&self) -> ParseError {
        self.lines.error(match self.last_count {
            Some((count, line)) => CaseFault::TooManyReadings { count, line },
            None => CaseFault::NoCount,
        })
    }

    /// Returns the settings that would each make the current line acceptable.
    fn remedies(&self, fault: &CaseFault) -> &'static [Remedy] {
        let text = self.lines.text();
        // A tolerance is not suggested for a line that it would still refuse: one with a fragment
        // of a literal name, or with a filler that may be a name.
        let has_fragment = text.split_ascii_whitespace().any(is_fragment);
        let may_drop_name = sides::as_typed(text)
            .is_ok_and(|(_, words)| FillerCheck::default().check_reading(words, 0).is_err());
        match fault {
            _ if self.lines.syntax == Syntax::Strict => &[],
            _ if self.lines.syntax == Syntax::Literal && has_fragment => &[],
            CaseFault::Reading(fault) => fault.remedies(),
            CaseFault::WithoutFillers(fault) if !may_drop_name => fault.remedies(),
            CaseFault::Punctuation(_)
            | CaseFault::ManyArrows
            | CaseFault::WithoutFillers(_)
            | CaseFault::FillerOrName(_)
                if !has_fragment && self.passes_as_literal() =>
            {
                &[Remedy::Literal]
            }
            _ => &[],
        }
    }

    /// Returns whether the current line is a valid reading under [`Syntax::Literal`].
    fn passes_as_literal(&self) -> bool {
        let Ok((cards, words)) = sides::literal(self.lines.text()) else {
            return false;
        };
        let [cards, words] = [cards, words].map(str::split_ascii_whitespace);
        let added = PuzzleBuilder::default().add(cards, words, self.tolerance);
        added.is_ok()
    }

    /// Parses the current line as a reading, and adds it to the case.
    fn add_reading(&mut self) -> Result<(), CaseFault> {
        let syntax = self.lines.syntax;
        let builder = &mut self.builder;
        let drop_fillers = syntax != Syntax::Literal;
        let (cards_before, words_before) = (builder.cards.total(), builder.words.total());
        let mut has_typed_filler = false;
        let line = self.lines.text_and_beyond();
        match self.fast_path.add(line, drop_fillers, builder) {
            Some(added) => added?,
            None => {
                let (cards, words) = sides::sides(self.lines.text(), syntax, &mut self.respelled)?;
                let keep = |word: &&str| {
                    let is_filler = drop_fillers && judge::FILLERS.contains(word);
                    has_typed_filler |= is_filler;
                    !is_filler
                };
                builder.cards.add(cards.split_ascii_whitespace())?;
                builder
                    .words
                    .add(words.split_ascii_whitespace().filter(keep))?;
            }
        }
        // If each card has a word, and no word may be extra, then the fillers cannot be names.
        let is_settled = self.tolerance.rule.binds_words()
            && builder.cards.total() - cards_before == builder.words.total() - words_before;
        // Words on the fast path have no capitals, so such a line needs the filler check only if
        // all its words were fillers, or if the case's words may be `a b c`.
        if syntax == Syntax::Lenient
            && !(self.tolerance.is_exact() || is_settled)
            && (has_typed_filler
                || builder.words.total() == words_before
                || builder.words.has_only_single_characters())
        {
            let (_, words) = sides::as_typed(self.lines.text())?;
            self.fillers.check_reading(words, self.lines.number())?;
        }
        let tolerance = match syntax {
            Syntax::Strict => Tolerance::new(),
            _ => self.tolerance,
        };
        let size = builder
            .close_reading(tolerance)
            .map_err(|fault| match fault {
                ReadingFault::Uneven { .. } if drop_fillers => CaseFault::WithoutFillers(fault),
                _ => fault.into(),
            })?;
        if syntax == Syntax::Strict {
            if size > judge::MAX_CARDS_IN_READING {
                return Err(CaseFault::JudgeReading(size));
            }
            if builder.cards.len() > judge::MAX_CARDS {
                return Err(CaseFault::JudgeCards);
            }
        }
        Ok(())
    }
}
