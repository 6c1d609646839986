//! The plain form of a key, which its other spellings share.

use jiff::civil::Time;

use super::cell::BETWEEN_PARTS;
use super::times::{self, Order};

pub(super) fn plain(key: &str, order: Order) -> String {
    let parts = key.split(BETWEEN_PARTS).map(|part| plain_part(part, order));
    Vec::from_iter(parts).join(BETWEEN_PARTS)
}

/// A date as `20240131`, with its time in UTC unless that is midnight. Anything else in lowercase,
/// and a whole number at its end without leading zeros or a trailing `.0`.
fn plain_part(key: &str, order: Order) -> String {
    match times::moment(key, order) {
        Some(moment) if moment.time() == Time::midnight() => {
            return moment.strftime("%Y%m%d").to_string();
        }
        Some(moment) => return moment.to_string(),
        None => {}
    }
    let (label, number) = key.split_at(key.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_whole = whole.bytes().all(|byte| byte.is_ascii_digit())
        && fraction.bytes().all(|byte| byte == b'0');
    // After a point the zeros count, and a label with a point may be a version.
    if whole.is_empty()
        || !is_whole
        || label.ends_with(['.', ','])
        || (number.contains('.') && !["", "-", "+"].contains(&label))
    {
        return key.to_lowercase();
    }
    let digits = Some(whole.trim_start_matches('0')).filter(|digits| !digits.is_empty());
    label.to_lowercase() + digits.unwrap_or("0")
}
