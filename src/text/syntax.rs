//! Defines the three input syntaxes, and how each treats unusual spaces and invisible characters.

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Cause, Fault, is_invisible};

/// The arrows that separate the cards of a reading from its words, in lenient and in literal input.
pub(crate) const ARROWS: [&str; 3] = ["->", "→", "-&gt;"];
/// Further arrows that people type, or that their editors substitute. Only lenient input may use
/// these.
pub(crate) const TYPED_ARROWS: [&str; 5] = ["=>", "⇒", "⟶", "–>", "—>"];

/// The rules by which input is read.
///
/// ```
/// use soothsat::{Syntax, cards};
///
/// let text = "1\n10.0.0.7 -> Ada\n".as_bytes();
/// assert!(cards::parse(text).next().unwrap().is_err());
/// assert!(cards::parse(text).syntax(Syntax::Literal).next().unwrap().is_ok());
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// Accepts the judge's format as people type it: any letter case, commas, comments, titles and
    /// cases of any size.
    #[default]
    Lenient,
    /// Accepts only what the problem statement allows, including its size limits. Extra spaces and
    /// blank lines are still accepted.
    Strict,
    /// Takes whatever stands between spaces as a name, and treats no word as a filler. Names stay
    /// as typed, except that accents are composed (Unicode NFC).
    Literal,
}

/// A fault that only [`Syntax::Strict`] reports.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StrictFault {
    #[error("the judge does not allow comments; remove them")]
    Comment,
    #[error("the judge does not allow a byte-order mark; save the file as UTF-8 without one")]
    ByteOrderMark,
    #[error("the judge does not take a lone CR for a line end; save the file with LF line ends")]
    LoneCr,
    #[error("the judge does not allow the unseen character U+{:04X}; type the line again", u32::from(*.0))]
    Invisible(char),
}

/// Copies `typed` to `cleaned`, with every kind of space as `' '` and without invisible characters.
/// Strict syntax only replaces tabs. If the copy still has a character that the `syntax` forbids, the result
/// is the error for the first such character.
pub(crate) fn clean(typed: &str, syntax: Syntax, cleaned: &mut String) -> Option<Cause> {
    cleaned.clear();
    for c in typed.trim_end_matches('\r').chars() {
        match syntax {
            Syntax::Strict => cleaned.push(if c == '\t' { ' ' } else { c }),
            _ if c.is_whitespace() => cleaned.push(' '),
            Syntax::Literal if is_joiner_or_selector(c) && cleaned.ends_with(can_be_joined) => {
                cleaned.push(c);
            }
            _ if is_invisible(c) || is_joiner_or_selector(c) => {}
            _ => cleaned.push(c),
        }
    }
    // `é` can be encoded as one character or as two, and must be the same name either way.
    if syntax == Syntax::Literal && !cleaned.is_ascii() && !is_nfc(cleaned) {
        *cleaned = cleaned.nfc().collect();
    }
    cleaned.chars().find_map(|c| match c {
        '\r' => Some(StrictFault::LoneCr.into()),
        _ if c.is_control() => Some(Fault::Control(c).into()),
        _ if syntax != Syntax::Strict || c == ' ' => None,
        '\u{FEFF}' => Some(StrictFault::ByteOrderMark.into()),
        _ => (c.is_whitespace() || is_invisible(c) || is_joiner_or_selector(c))
            .then(|| StrictFault::Invisible(c).into()),
    })
}

/// Returns whether `c` is a joiner, a variation selector or a tag. These are invisible, but are
/// part of the spelling in Persian or in an emoji.
fn is_joiner_or_selector(c: char) -> bool {
    matches!(c, '\u{200C}' | '\u{200D}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0001}'..='\u{E01EF}')
}

/// Returns whether a joiner or a selector after `c` can be part of a name. After ASCII or an arrow,
/// it is a stray character.
fn can_be_joined(c: char) -> bool {
    !c.is_ascii() && !ARROWS.iter().any(|arrow| arrow.ends_with(c))
}
