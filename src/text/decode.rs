//! Bytes to text, a chunk at a time: UTF-8, or UTF-16 after a byte-order mark.

use std::io::{ErrorKind, Read};

use super::error::{Fault, ParseError};

const CHUNK: usize = 64 * 1024;
/// So many bytes tell the kinds below apart.
const START: usize = 8;

/// How well-known files that are not text start, with what they are and what to do.
const BINARY: [(&[u8], &str); 14] = [
    (b"\x1F\x8B", "a gzip file; unpack it, as with `zcat`"),
    (b"BZh", "a bzip2 file; unpack it, as with `bzcat`"),
    (b"\xFD7zXZ", "an xz file; unpack it, as with `xzcat`"),
    (
        b"\x28\xB5\x2F\xFD",
        "a Zstandard file; unpack it, as with `zstdcat`",
    ),
    (b"7z\xBC\xAF", "a 7-Zip archive; unpack it"),
    (
        b"PK\x03\x04",
        "a zip archive, or a workbook or document such as .xlsx; unpack it, or save it as text",
    ),
    (
        b"\xD0\xCF\x11\xE0",
        "an old Office file such as .xls; save it as text",
    ),
    (b"%PDF-", "a PDF file; copy its text into a plain file"),
    (b"PAR1", "a Parquet file; export it as text"),
    (b"SQLite f", "an SQLite database; export it as text"),
    (b"\x89PNG", "a PNG picture; type its text into a plain file"),
    (
        b"\xFF\xD8\xFF",
        "a JPEG picture; type its text into a plain file",
    ),
    (
        b"\x7FELF",
        "a compiled program; give the input file in its place",
    ),
    (b"\xFF\xFE\0\0", "UTF-32 text; save it as UTF-8"),
];

#[derive(Debug, Clone, Copy)]
enum Charset {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Debug)]
pub(super) struct Decoder<R> {
    reader: R,
    charset: Option<Charset>,
    bytes: Box<[u8]>,
    /// The first few bytes of the input.
    start: Vec<u8>,
    /// How many of `bytes` are left over from the last chunk.
    held: usize,
    /// The held bytes can never become a character.
    invalid: bool,
    /// A terminal would let us read past the end, and wait for the user again.
    ended: bool,
}

impl<R> Decoder<R> {
    /// An error on a line. If that is no text, and the file is of a known kind, it names the kind.
    pub(super) fn error(&self, line: u64, typed: &str, fault: Fault) -> ParseError {
        let kind = BINARY
            .iter()
            .find(|(start, _)| self.start.starts_with(start));
        match (kind, fault) {
            (Some((_, kind)), Fault::NotText(_) | Fault::Control(_)) => {
                ParseError::new(1, "", Fault::Binary(kind))
            }
            (_, fault) => ParseError::new(line, typed, fault),
        }
    }
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            reader,
            charset: None,
            bytes: vec![0; CHUNK].into(),
            start: Vec::new(),
            held: 0,
            invalid: false,
            ended: false,
        }
    }

    /// Reads once and appends what it can decode. False at the end of the input. Bad bytes fail
    /// the call after the one that appended the text before them.
    pub(super) fn append_to(&mut self, text: &mut String) -> Result<bool, Fault> {
        let read = self.read()?;
        if read == 0 {
            return match self.bytes[..self.held].first() {
                Some(&byte) => Err(Fault::NotText(byte)),
                None => Ok(false),
            };
        }
        let wanted = read.min(START - self.start.len());
        self.start.extend(&self.bytes[self.held..][..wanted]);
        self.held += read;
        let bytes = &self.bytes[..self.held];
        let charset = *match (&mut self.charset, bytes) {
            (Some(charset), _) => charset,
            (None, [0xFF | 0xFE]) => return Ok(true),
            (unknown, [0xFF, 0xFE, ..]) => unknown.insert(Charset::Utf16(u16::from_le_bytes)),
            (unknown, [0xFE, 0xFF, ..]) => unknown.insert(Charset::Utf16(u16::from_be_bytes)),
            (unknown, _) => unknown.insert(Charset::Utf8),
        };
        let used;
        (used, self.invalid) = match charset {
            Charset::Utf8 => utf8(bytes, text),
            Charset::Utf16(unit) => utf16(bytes, unit, text),
        };
        self.bytes.copy_within(used..self.held, 0);
        self.held -= used;
        // Nothing is read after bad bytes, so what could name the kind of file must come now.
        if self.invalid
            && BINARY
                .iter()
                .any(|(start, _)| start.starts_with(&self.start))
        {
            let missing = START - self.start.len();
            let _ = (&mut self.reader)
                .take(missing as u64)
                .read_to_end(&mut self.start);
        }
        Ok(true)
    }

    fn read(&mut self) -> Result<usize, Fault> {
        while !self.ended && !self.invalid {
            match self.reader.read(&mut self.bytes[self.held..]) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.map_err(Fault::Io),
            }
        }
        Ok(0)
    }
}

/// Appends the valid start of `bytes`. Returns its length, and whether the rest is invalid rather
/// than cut short.
fn utf8(bytes: &[u8], text: &mut String) -> (usize, bool) {
    match str::from_utf8(bytes) {
        Ok(valid) => {
            text.push_str(valid);
            (bytes.len(), false)
        }
        Err(error) => {
            let (used, _) = utf8(&bytes[..error.valid_up_to()], text);
            (used, error.error_len().is_some())
        }
    }
}

/// As [`utf8`], for UTF-16.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, text: &mut String) -> (usize, bool) {
    let (pairs, _) = bytes.as_chunks();
    let mut used = 0;
    for c in char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok) {
        text.push(c);
        used += 2 * c.len_utf16();
    }
    // Every character fits in four bytes.
    (used, bytes.len() - used >= 4)
}
