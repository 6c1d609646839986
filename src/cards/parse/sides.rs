//! Splits a reading at its arrow into two *sides*, the cards and the words. This is the general
//! parser, which handles every syntax and every line that the fast path declines.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::fault::CaseFault;
use crate::model::judge::MAX_NAME;
use crate::text::short;
use crate::text::syntax::{ARROWS, Syntax, TYPED_ARROWS};

/// Returns the cards and the words of `line`, each as names separated by spaces. Under lenient
/// syntax, both are normalised into the buffer `respelled`.
pub(super) fn sides<'a>(
    line: &'a str,
    syntax: Syntax,
    respelled: &'a mut String,
) -> Result<(&'a str, &'a str), CaseFault> {
    match syntax {
        Syntax::Strict => as_the_judge_spells(line),
        Syntax::Literal => literal(line),
        Syntax::Lenient => {
            let (cards, words) = as_typed(line)?;
            respelled.clear();
            respell(cards, str::to_uppercase, respelled)?;
            let middle = respelled.len();
            respell(words, str::to_lowercase, respelled)?;
            Ok(respelled.split_at(middle))
        }
    }
}

/// Splits a literal `line`. An arrow between spaces is preferred to one inside a name, so that
/// `p->next` can be a name.
pub(super) fn literal(line: &str) -> Result<(&str, &str), CaseFault> {
    split_at_arrow(line, &ARROWS, stands_alone)
        .or_else(|| split_at_arrow(line, &["-->"], stands_alone))
        .or_else(|| split_at_arrow(line, &ARROWS, anywhere))
        .ok_or(CaseFault::NoArrow)?
}

/// Splits a lenient `line`, and removes its comment and final full stop. The letter case and the
/// commas stay as typed.
pub(super) fn as_typed(line: &str) -> Result<(&str, &str), CaseFault> {
    let line = without_comment(line);
    let (cards, words) = split_at_arrow(line, &ARROWS, anywhere)
        .or_else(|| split_at_arrow(line, &TYPED_ARROWS, anywhere))
        .ok_or(CaseFault::NoArrow)??;
    // A long arrow such as `-->` leaves its first characters at the end of the cards.
    let cards = cards.trim_end_matches(['-', '=']);
    let words = words.trim_end_matches([' ', ',']);
    Ok((cards, words.strip_suffix('.').unwrap_or(words)))
}

/// Splits a strict `line`, and checks the spelling and the length of its names.
fn as_the_judge_spells(line: &str) -> Result<(&str, &str), CaseFault> {
    let (cards, words) = split_at_arrow(line, &ARROWS, anywhere).ok_or(CaseFault::NoArrow)??;
    if !(stands_alone(cards, words)
        && line[cards.len()..].starts_with("->")
        && cards
            .bytes()
            .all(|b| matches!(b, b' ' | b'0'..=b'9' | b'A'..=b'Z'))
        && words.bytes().all(|b| matches!(b, b' ' | b'a'..=b'z')))
    {
        return Err(CaseFault::JudgeSpelling);
    }
    match line.split(' ').find(|name| name.len() > MAX_NAME) {
        Some(name) => Err(CaseFault::JudgeName(short(name, 24))),
        None => Ok((cards, words)),
    }
}

/// Removes a comment, which starts at a `#` that follows a space after the arrow. A `#` before the
/// arrow is more likely to be part of a card.
fn without_comment(line: &str) -> &str {
    let arrows = ARROWS.iter().chain(&TYPED_ARROWS);
    let arrow = arrows.filter_map(|arrow| line.find(arrow)).min();
    let arrow = arrow.unwrap_or(line.len());
    let comment = line[arrow..].find(" #");
    comment.map_or(line, |comment| &line[..arrow + comment])
}

/// Splits `line` at the one occurrence of `arrows` that `accepts` agrees to, given the text before
/// and after it. Returns `None` if there is no such arrow, and an error if there are several.
fn split_at_arrow<'a>(
    line: &'a str,
    arrows: &[&str],
    accepts: fn(&str, &str) -> bool,
) -> Option<Result<(&'a str, &'a str), CaseFault>> {
    let mut splits = (arrows.iter().flat_map(|arrow| line.match_indices(arrow)))
        .map(|(at, arrow)| (&line[..at], &line[at + arrow.len()..]))
        .filter(|(before, after)| accepts(before, after));
    let sides = splits.next()?;
    Some(match splits.next() {
        None => Ok(sides),
        Some(_) => Err(CaseFault::ManyArrows),
    })
}

fn anywhere(_: &str, _: &str) -> bool {
    true
}

fn stands_alone(before: &str, after: &str) -> bool {
    (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '))
}

/// Appends the names of `side` to `respelled`, converted by `convert_case` and with spaces in place
/// of commas. Any other punctuation is an error.
fn respell(
    side: &str,
    convert_case: fn(&str) -> String,
    respelled: &mut String,
) -> Result<(), CaseFault> {
    let side = side.replace(',', " ");
    let in_name = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    if let Some(c) = side.chars().find(|&c| c != ' ' && !in_name(c)) {
        return Err(CaseFault::Punctuation(c));
    }
    if side.is_ascii() {
        respelled.push_str(&convert_case(&side));
    } else {
        // `é` can be encoded as one character or as two, and must be the same name either way.
        respelled.extend(convert_case(&side.nfd().collect::<String>()).nfc());
    }
    Ok(())
}
