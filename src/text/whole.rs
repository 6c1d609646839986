//! All of an input as one text, for formats in which a record can span lines.

use std::io::Read;

use super::MAX_LINE_MIB;
use super::decode::Decoder;
use super::error::{Fault, ParseError};

/// The text of `reader`, with `\n` for every line end and without a byte-order mark.
pub(crate) fn read_all(reader: impl Read, most_mib: usize) -> Result<String, ParseError> {
    let mut decoder = Decoder::new(reader);
    let (mut text, mut chunk) = (String::new(), String::new());
    let (mut after_cr, mut line_start) = (false, 0);
    let fault = loop {
        chunk.clear();
        match decoder.append_to(&mut chunk) {
            Ok(true) if chunk.is_empty() => continue,
            Ok(true) => {}
            Ok(false) => return Ok(text),
            Err(fault) => break fault,
        }
        let skipped = if after_cr {
            "\n"
        } else if text.is_empty() {
            "\u{FEFF}"
        } else {
            ""
        };
        let new = chunk.strip_prefix(skipped).unwrap_or(&chunk);
        after_cr = new.ends_with('\r');
        if text.len() + new.len() > most_mib << 20 {
            break Fault::TooLarge { most_mib };
        }
        let (start, clean) = (text.len(), new.split('\0').next().unwrap_or_default());
        match clean.contains('\r') {
            true => text += &clean.replace("\r\n", "\n").replace('\r', "\n"),
            false => text += clean,
        }
        line_start = text[start..]
            .rfind('\n')
            .map_or(line_start, |end| start + end);
        if clean.len() < new.len() {
            break Fault::Control('\0');
        } else if text.len() - line_start > MAX_LINE_MIB << 20 {
            break Fault::LineTooLong;
        }
    };
    let line = 1 + text.bytes().filter(|&byte| byte == b'\n').count() as u64;
    Err(decoder.error(line, text.rsplit('\n').next().unwrap_or_default(), fault))
}
