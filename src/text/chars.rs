//! Characters that cannot be seen, and how each syntax drops them.

use super::{ARROWS, Fault, Syntax};

/// Copies `typed` to `cleaned` with plain spaces and without invisible characters. Returns what
/// is wrong with the first unseen character that is left, if there is one.
pub(super) fn clean(typed: &str, syntax: Syntax, cleaned: &mut String) -> Option<Fault> {
    cleaned.clear();
    for c in typed.trim_end_matches('\r').chars() {
        match syntax {
            Syntax::Strict => cleaned.push(if c == '\t' { ' ' } else { c }),
            _ if c.is_whitespace() => cleaned.push(' '),
            Syntax::Literal if spells(c) && cleaned.ends_with(can_be_joined) => {
                cleaned.push(c);
            }
            _ if is_invisible(c) || spells(c) => {}
            _ => cleaned.push(c),
        }
    }
    cleaned.chars().find_map(|c| match c {
        '\r' => Some(Fault::LoneCr),
        _ if c.is_control() => Some(Fault::Control(c)),
        _ if syntax != Syntax::Strict || c == ' ' => None,
        '\u{FEFF}' => Some(Fault::ByteOrderMark),
        _ => (c.is_whitespace() || is_invisible(c) || spells(c)).then_some(Fault::Unseen(c)),
    })
}

/// Marks that editors and web pages leave in text: soft hyphens, zero-width spaces, direction
/// marks, byte-order marks, and the end-of-file mark of DOS.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{1A}' | '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}'
        | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}')
}

/// Joiners and selectors: invisible too, but part of the spelling in Persian or in an emoji.
fn spells(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0001}'..='\u{E01EF}')
}

/// After ASCII or an arrow, such a mark is stray.
fn can_be_joined(c: char) -> bool {
    !c.is_ascii() && !ARROWS.iter().any(|arrow| arrow.ends_with(c))
}
