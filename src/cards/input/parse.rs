//! Lines to puzzles, one case at a time.

mod doubts;
mod fast_path;
mod fault;
mod sides;

use std::io::Read;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::builder::PuzzleBuilder;
use crate::cards::model::error::{MAX_NAMES, ReadingFault};
use crate::cards::model::judge;
use crate::cards::model::puzzle::Puzzle;
use crate::cards::model::readings::Readings;
use crate::cards::model::tolerance::Tolerance;
use crate::remedy::Remedy;
use crate::text::{self, Fault, Lines, ParseError, Syntax};
use doubts::Doubts;
use fast_path::FastPath;
use fault::CaseFault;

/// Reads cases one at a time, each as soon as its last line is in. The reader needs no buffer of
/// its own.
///
/// ```
/// let text = "1\nI -> one\n2\nI II -> one two\nII -> the two\n";
/// let puzzles: Vec<_> = soothsat::cards::parse(text.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(puzzles.len(), 2);
/// # Ok::<(), soothsat::ParseError>(())
/// ```
pub fn parse<R: Read>(reader: R) -> Cases<R> {
    let parser = Parser {
        tolerance: Tolerance::new(),
        lines: Lines::new(reader),
        builder: PuzzleBuilder::default(),
        fast_path: FastPath::default(),
        respelled: String::new(),
        last_count: None,
        doubts: Doubts::default(),
        done: false,
    };
    Cases {
        parser,
        item: PhantomData,
    }
}

/// The iterator that [`parse`] returns. It ends after the first error.
///
/// ```
/// let mut cases = soothsat::cards::parse("1\nI -> one\n1\nII two\n".as_bytes());
/// assert!(cases.next().unwrap().is_ok());
/// assert_eq!(cases.next().unwrap().unwrap_err().line(), 4);
/// assert!(cases.next().is_none());
/// ```
#[derive(Debug)]
pub struct Cases<R, T = Puzzle> {
    parser: Parser<R>,
    item: PhantomData<fn() -> T>,
}

#[derive(Debug)]
struct Parser<R> {
    tolerance: Tolerance,
    lines: Lines<R>,
    builder: PuzzleBuilder,
    fast_path: FastPath,
    /// Room for a reading that is not spelled as the judge spells it.
    respelled: String,
    /// The latest count and its line.
    last_count: Option<(usize, u64)>,
    doubts: Doubts,
    done: bool,
}

impl<R: Read, T> Cases<R, T> {
    /// Sets how the input is read.
    ///
    /// ```
    /// use soothsat::{Syntax, cards};
    ///
    /// let mut cases = cards::parse("1\niv -> king\n".as_bytes()).syntax(Syntax::Strict);
    /// assert!(cases.next().unwrap().is_err());
    /// ```
    #[must_use]
    pub fn syntax(mut self, syntax: Syntax) -> Self {
        self.parser.lines.syntax = syntax;
        self
    }

    /// The lines that were skipped as titles, known once the first case is read.
    ///
    /// ```
    /// let mut cases = soothsat::cards::parse("Sample Input\n1\nI -> one\n".as_bytes());
    /// cases.next();
    /// assert_eq!(cases.title_lines(), [1]);
    /// ```
    pub fn title_lines(&self) -> &[u64] {
        self.parser.lines.titles()
    }

    /// Takes the warnings so far, about literal names that were accepted but may not be what was
    /// meant. Each has the form of an error, and each kind is given once.
    ///
    /// ```
    /// use soothsat::{Remedy, Syntax, cards};
    ///
    /// let mut cases = cards::parse("1\na, b -> x, y\n".as_bytes()).syntax(Syntax::Literal);
    /// assert!(cases.next().unwrap().is_ok());
    /// assert_eq!(cases.take_warnings()[0].remedies(), [Remedy::Tables]);
    /// ```
    pub fn take_warnings(&mut self) -> Vec<ParseError> {
        self.parser.doubts.take()
    }

    /// Stops before the end of the input. Fails if a reading comes next, since the count of the
    /// last case was then too low.
    ///
    /// ```
    /// let mut cases = soothsat::cards::parse("1\nI -> one\nII -> two\n".as_bytes());
    /// assert!(cases.next().unwrap().is_ok());
    /// assert!(cases.stop().is_err());
    /// ```
    pub fn stop(mut self) -> Result<(), ParseError> {
        let parser = &mut self.parser;
        let has_more = !parser.done && matches!(parser.lines.advance(), Ok(true));
        match has_more && parser.lines.has_arrow() {
            true => Err(parser.uncounted_reading()),
            false => Ok(()),
        }
    }

    /// Accepts the readings that `tolerance` does, and so yields [`Readings`] of any sizes.
    ///
    /// ```
    /// use soothsat::cards::{self, Rule, Tolerance};
    ///
    /// let tolerance = Tolerance::new().allow(Rule::ExtraWords);
    /// let mut cases = cards::parse("1\nI -> one two\n".as_bytes()).tolerate(tolerance);
    /// assert!(cases.next().unwrap().is_ok());
    /// ```
    pub fn tolerate(self, tolerance: Tolerance) -> Cases<R, Readings> {
        Cases {
            parser: Parser {
                tolerance,
                ..self.parser
            },
            item: PhantomData,
        }
    }
}

impl<R: Read> Parser<R> {
    fn next(&mut self) -> Option<Result<Readings, ParseError>> {
        if self.done {
            return None;
        }
        let item = self.read_case().transpose();
        self.done = !matches!(item, Some(Ok(_)));
        item
    }

    fn read_case(&mut self) -> Result<Option<Readings>, ParseError> {
        let more = match self.last_count {
            None => self.lines.advance_past_titles(|_| false)?,
            Some(_) => self.lines.advance()?,
        };
        if !more {
            return Ok(None);
        }
        let (count, line) = self.read_count()?;
        self.last_count = Some((count, line));
        let at_count =
            |fault: CaseFault| ParseError::new(line, &count.to_string(), Fault::rule(fault));

        let too_few = |found: usize, lines: &Lines<R>| {
            at_count(match lines.commented_reading(line) {
                Some(comment) => CaseFault::SkippedReadings {
                    count,
                    found,
                    comment,
                },
                None => CaseFault::TooFewReadings { count, found },
            })
        };

        // The count is only a claim, so it earns no large allocation.
        let mut lines = Vec::with_capacity(count.min(judge::MAX_READINGS));
        for found in 0..count {
            if !self.lines.advance()? {
                return Err(too_few(found, &self.lines));
            }
            match self.add_reading() {
                Ok(()) => lines.push(self.lines.number()),
                Err(_) if self.is_count() => return Err(too_few(found, &self.lines)),
                Err(fault) => {
                    let remedies = self.remedies(&fault);
                    return Err(self.lines.error(Fault::rule(fault)).with(remedies));
                }
            }
        }
        let (cards, words) = (self.builder.cards.len(), self.builder.words.len());
        if self.lines.syntax == Syntax::Strict && cards != words {
            return Err(at_count(CaseFault::JudgeTotals { cards, words }));
        }
        let case = self.builder.take(lines);
        if self.lines.syntax == Syntax::Literal {
            self.doubts.check(&case);
        }
        Ok(Some(case))
    }

    /// The count of the case that starts on the current line, and the line of that count.
    fn read_count(&mut self) -> Result<(usize, u64), ParseError> {
        let most = match self.lines.syntax {
            Syntax::Strict => judge::MAX_READINGS,
            _ => MAX_NAMES / 2,
        };
        let positive = |digits: &str| match text::count(digits, most as u64)? {
            0 => Err(Fault::rule(CaseFault::ZeroCount)),
            count => Ok(count as usize),
        };
        let line = self.lines.number();
        let error = match positive(self.lines.trimmed()) {
            Ok(count) => return Ok((count, line)),
            Err(_) if self.lines.has_arrow() => self.uncounted_reading(),
            Err(fault) => self.lines.error(fault),
        };
        // A line such as `2 readings` is a count if a reading comes straight after it.
        let worded = match self.lines.worded_count().map(String::from) {
            Some(digits) => self.lines.advance()?.then_some((digits, line)),
            None if self.last_count.is_none() && self.lines.has_arrow() => {
                self.lines.count_in_title()
            }
            None => None,
        };
        let (digits, line) = worded.filter(|_| self.lines.has_arrow()).ok_or(error)?;
        self.lines.hold();
        Ok((
            positive(&digits).map_err(|fault| ParseError::new(line, &digits, fault))?,
            line,
        ))
    }

    /// Whether the current line, which is no reading, is meant as the next count.
    fn is_count(&self) -> bool {
        let says_readings = || self.lines.text().to_lowercase().contains(" reading");
        self.lines.is_number() || (self.lines.worded_count().is_some() && says_readings())
    }

    fn uncounted_reading(&self) -> ParseError {
        self.lines.error(Fault::rule(match self.last_count {
            Some((count, line)) => CaseFault::TooManyReadings { count, line },
            None => CaseFault::NoCount,
        }))
    }

    /// The settings under which the current line would pass.
    fn remedies(&self, fault: &CaseFault) -> &'static [Remedy] {
        match fault {
            _ if self.lines.syntax == Syntax::Strict => &[],
            CaseFault::Reading(fault) | CaseFault::WithoutFillers(fault) => fault.remedies(),
            CaseFault::Punctuation(_) | CaseFault::ManyArrows if self.passes_as_literal() => {
                &[Remedy::Literal]
            }
            _ => &[],
        }
    }

    fn passes_as_literal(&self) -> bool {
        let mut unused = String::new();
        sides::sides(self.lines.text(), Syntax::Literal, &mut unused).is_ok_and(|(cards, words)| {
            let (cards, words) = (
                cards.split_ascii_whitespace(),
                words.split_ascii_whitespace(),
            );
            PuzzleBuilder::default()
                .add(cards, words, self.tolerance)
                .is_ok()
        })
    }

    fn add_reading(&mut self) -> Result<(), CaseFault> {
        let (syntax, builder) = (self.lines.syntax, &mut self.builder);
        let drop_fillers = syntax != Syntax::Literal;
        match self
            .fast_path
            .add(self.lines.text_and_beyond(), drop_fillers, builder)
        {
            Some(added) => added?,
            None => {
                let (cards, words) = sides::sides(self.lines.text(), syntax, &mut self.respelled)?;
                let keep = |word: &&str| !(drop_fillers && judge::FILLERS.contains(word));
                builder.cards.add(cards.split_ascii_whitespace())?;
                builder
                    .words
                    .add(words.split_ascii_whitespace().filter(keep))?;
            }
        }
        let tolerance = if syntax == Syntax::Strict {
            Tolerance::new()
        } else {
            self.tolerance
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

impl<R: Read> Iterator for Cases<R> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.parser.next()?.map(Puzzle))
    }
}

impl<R: Read> Iterator for Cases<R, Readings> {
    type Item = Result<Readings, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.parser.next()
    }
}

impl<R: Read> FusedIterator for Cases<R> {}
impl<R: Read> FusedIterator for Cases<R, Readings> {}
