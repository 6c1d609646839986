//! Characters that cannot be seen, and how each syntax drops them.

use super::Syntax;

/// The length of the run of printable ASCII that starts `bytes`, found eight bytes at a time.
pub(super) fn printable_run(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let (blocks, rest) = bytes.as_chunks();
    for (index, &block) in blocks.iter().enumerate() {
        let block = u64::from_le_bytes(block);
        // A byte's top bit turns on in the first term if it is below 0x20, and in the first or
        // the second if it is above 0x7E. Carries only spoil the bytes after such a byte.
        let others = (block.wrapping_sub(EACH * 0x20) | block.wrapping_add(EACH)) & (EACH * 0x80);
        if others != 0 {
            return index * 8 + others.trailing_zeros() as usize / 8;
        }
    }
    let printable = rest.iter().take_while(|b| matches!(b, b' '..=b'~'));
    blocks.len() * 8 + printable.count()
}

/// Copies `typed` to `cleaned` with plain spaces and without invisible characters. Returns the
/// first control character, if there is one.
pub(super) fn clean(typed: &str, syntax: Syntax, cleaned: &mut String) -> Option<char> {
    cleaned.clear();
    for c in typed.trim_end_matches('\r').chars() {
        match syntax {
            Syntax::Strict => cleaned.push(if c == '\t' { ' ' } else { c }),
            _ if c.is_whitespace() => cleaned.push(' '),
            Syntax::Literal if spells(c) && cleaned.ends_with(|c: char| !c.is_ascii()) => {
                cleaned.push(c);
            }
            _ if is_invisible(c) || spells(c) => {}
            _ => cleaned.push(c),
        }
    }
    cleaned.chars().find(|c| c.is_control())
}

/// Marks that editors and web pages leave in text: soft hyphens, zero-width spaces, direction
/// marks, byte-order marks, and the end-of-file mark of DOS.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{1A}' | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}'
        | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}')
}

/// Joiners and selectors: invisible too, but part of the spelling in Persian or in an emoji.
fn spells(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0001}'..='\u{E01EF}')
}
