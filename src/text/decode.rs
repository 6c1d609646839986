//! Bytes to text, a chunk at a time: UTF-8, or UTF-16 after a byte-order mark.

use std::io::{ErrorKind, Read};

use super::Fault;

const CHUNK: usize = 64 * 1024;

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
    /// How many of `bytes` are left over from the last chunk.
    held: usize,
    /// The held bytes can never become a character.
    invalid: bool,
    /// A terminal would let us read past the end, and wait for the user again.
    ended: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            reader,
            charset: None,
            bytes: vec![0; CHUNK].into(),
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
