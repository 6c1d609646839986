//! A line to its two sides: the cards and the words, each as names between spaces.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::fault::CaseFault;
use crate::cards::model::judge::MAX_NAME;
use crate::text::{ARROWS, Syntax, short};

/// The cards and the words of `line`. They lie in `respelled` if they had to be rewritten.
pub(super) fn sides<'a>(
    line: &'a str,
    syntax: Syntax,
    respelled: &'a mut String,
) -> Result<(&'a str, &'a str), CaseFault> {
    match syntax {
        Syntax::Strict => as_the_judge_spells(line),
        // An arrow between spaces wins, so that `p->next` can be a name.
        Syntax::Literal => match around_arrow(line, stands_alone) {
            Err(CaseFault::NoArrow) => around_arrow(line, |_, _| true),
            sides => sides,
        },
        Syntax::Lenient => {
            let (cards, words) = around_arrow(line, |_, _| true)?;
            let words = words.trim_end_matches([' ', ',']);
            let words = words.strip_suffix('.').unwrap_or(words);
            respelled.clear();
            respell(cards, str::to_uppercase, respelled)?;
            let middle = respelled.len();
            respell(words, str::to_lowercase, respelled)?;
            Ok(respelled.split_at(middle))
        }
    }
}

fn as_the_judge_spells(line: &str) -> Result<(&str, &str), CaseFault> {
    let (cards, words) = around_arrow(line, |_, _| true)?;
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

/// Splits at the one arrow that `counts`, given the text before and after it.
fn around_arrow(line: &str, counts: fn(&str, &str) -> bool) -> Result<(&str, &str), CaseFault> {
    let mut splits = (ARROWS.iter().flat_map(|arrow| line.match_indices(arrow)))
        .map(|(at, arrow)| (&line[..at], &line[at + arrow.len()..]))
        .filter(|(before, after)| counts(before, after));
    match (splits.next(), splits.next()) {
        (None, _) => Err(CaseFault::NoArrow),
        (Some(sides), None) => Ok(sides),
        (Some(_), Some(_)) => Err(CaseFault::ManyArrows),
    }
}

fn stands_alone(before: &str, after: &str) -> bool {
    (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '))
}

/// Appends the names of `side` in one letter case, with spaces for commas.
fn respell(side: &str, case: fn(&str) -> String, respelled: &mut String) -> Result<(), CaseFault> {
    let side = side.replace(',', " ");
    let in_name = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    if let Some(c) = side.chars().find(|&c| c != ' ' && !in_name(c)) {
        return Err(CaseFault::Punctuation(c));
    }
    if side.is_ascii() {
        respelled.push_str(&case(&side));
    } else {
        // `é` can be one character or two, and must be one name either way.
        respelled.extend(case(&side.nfd().collect::<String>()).nfc());
    }
    Ok(())
}
