//! Decodes a stream of bytes, and splits it into numbered lines.
//!
//! A line is a slice of the decoded buffer, so it is not copied. The scan for its end also notes
//! whether it is all printable ASCII, which lets the parsers skip their Unicode cleanup.

use std::fmt;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::ops::Range;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::error::{Cause, Fault, MAX_LINE_MIB, ParseError};
use super::scan;

/// This is more than a pipe holds, so a read that fills the buffer has come from a file.
const READ_BYTES: usize = 96 * 1024;

/// A cursor over the lines of a reader. The text is UTF-8, or UTF-16 after a byte-order mark. A
/// line ends with LF, CRLF or CR.
pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    /// The decoder is dropped when the input ends. Reading on from a terminal would wait for the
    /// user again.
    decoder: Option<Decoder>,
    /// Set when decoding stopped at an invalid byte. The error is reported once the lines before
    /// that byte have been returned.
    has_invalid_byte: bool,
    cr_ends_line: bool,
    /// The decoded text. The part before the offset `unread` has already been returned.
    buffer: String,
    unread: usize,
    /// Set when the last line ended with CR, so that an LF after it does not end a second line.
    after_cr: bool,
    number: u64,
    /// The position of the current line in `buffer`.
    line: Range<usize>,
    is_printable_ascii: bool,
    /// Whether the last read filled the buffer, so that the next one will not wait.
    pub(crate) is_flowing: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self::in_charset(reader, UTF_8)
    }

    /// Creates a cursor over text in `charset`. A byte-order mark in the text overrides the
    /// charset.
    pub(crate) fn in_charset(reader: R, charset: &'static Encoding) -> Self {
        Self {
            reader: BufReader::with_capacity(READ_BYTES, reader),
            decoder: Some(charset.new_decoder()),
            has_invalid_byte: false,
            cr_ends_line: true,
            buffer: String::new(),
            unread: 0,
            after_cr: false,
            number: 0,
            line: 0..0,
            is_printable_ascii: true,
            is_flowing: false,
        }
    }

    /// Moves to the next line, and returns false at the end of the input. It never waits for bytes
    /// past the end of the line, so a case can be answered while the next is still being typed.
    pub(crate) fn advance(&mut self) -> Result<bool, ParseError> {
        self.number += 1;
        self.is_printable_ascii = true;
        let mut length = 0;
        loop {
            let rest = &self.buffer.as_bytes()[self.unread..];
            length = scan::skip_printable(rest, length);
            self.line = self.unread..self.unread + length;
            if length > MAX_LINE_MIB << 20 {
                return Err(self.error(Fault::LineTooLong));
            }
            match rest.get(length) {
                Some(b'\n') if length == 0 && self.after_cr => {
                    self.unread += 1;
                    self.after_cr = false;
                }
                Some(&end @ (b'\n' | b'\r')) if end == b'\n' || self.cr_ends_line => {
                    self.unread += length + 1;
                    self.after_cr = end == b'\r';
                    return Ok(true);
                }
                Some(_) => {
                    self.is_printable_ascii = false;
                    length += 1;
                }
                None => {
                    self.buffer.drain(..self.unread);
                    self.unread = 0;
                    self.line = 0..length;
                    if !self.decode_more().map_err(|fault| self.error(fault))? {
                        self.unread = length;
                        return Ok(length > 0);
                    }
                }
            }
        }
    }

    /// Reads from the reader once, and appends the decoded text to the buffer. Returns false at the
    /// end of the input.
    fn decode_more(&mut self) -> Result<bool, Fault> {
        if self.has_invalid_byte {
            return Err(Fault::NotText);
        }
        let Some(decoder) = &mut self.decoder else {
            return Ok(false);
        };
        let bytes = match self.reader.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            result => result.map_err(Fault::Io)?,
        };
        let is_last = bytes.is_empty();
        self.is_flowing = bytes.len() == READ_BYTES;
        // The text is decoded into a string of its own, because the decoder touches all the spare
        // capacity of its output, and the buffer has a lot of that after a long line.
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or(READ_BYTES));
        let (result, used) =
            decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
        self.reader.consume(used);
        self.buffer += &text;
        self.has_invalid_byte = matches!(result, DecoderResult::Malformed(..));
        self.decoder.take_if(|_| is_last || self.has_invalid_byte);
        Ok(true)
    }
}

impl<R> Lines<R> {
    /// Sets whether to read as a C program does, for which a byte-order mark and a lone CR are
    /// ordinary characters. For the byte-order mark, this only has an effect before the first line.
    pub(crate) fn set_raw(&mut self, is_raw: bool) {
        self.cr_ends_line = !is_raw;
        if self.number == 0 {
            self.decoder = Some(if is_raw {
                UTF_8.new_decoder_without_bom_handling()
            } else {
                UTF_8.new_decoder()
            });
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.buffer[self.line.clone()]
    }

    /// Returns the buffer from the start of the current line, and the length of that line. The text
    /// after the line lets a caller load eight bytes at a time without copying.
    pub(crate) fn text_and_beyond(&self) -> (&str, usize) {
        (&self.buffer[self.line.start..], self.line.len())
    }

    /// Returns the text that has arrived after the current line.
    pub(crate) fn unread(&self) -> &str {
        let rest = &self.buffer[self.unread..];
        rest.strip_prefix('\n')
            .filter(|_| self.after_cr)
            .unwrap_or(rest)
    }

    /// Returns whether the current line is all printable ASCII.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_printable_ascii
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Creates an error that points at the current line and quotes it.
    #[cold]
    pub(crate) fn error(&self, cause: impl Into<Cause>) -> ParseError {
        // The range of an overlong line may end inside a character, and then is not a valid slice.
        let line = self.buffer.get(self.line.clone());
        let line = line.unwrap_or(&self.buffer[self.line.start..]);
        ParseError::new(self.number, line, cause)
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.number)
    }
}
