//! Orders keys that hold dates by time, whichever way the dates are spelled.

use super::normal_form::exact_form;
use crate::deadline::Deadline;
use crate::matching::{Chronology, natural_order};
use crate::model::{Id, Names, ReadingId};
use crate::tables::cell::BETWEEN_PARTS;
use crate::tables::time::spellings::{DateOrder, is_date};

/// The chronology of tables that were joined by their keys.
pub(crate) struct Calendar;

impl Chronology for Calendar {
    fn order(&self, keys: &Names<ReadingId>) -> Vec<ReadingId> {
        let texts = ReadingId::all(keys.len()).map(|key| &keys[key]);
        let parts = texts.clone().flat_map(|key| key.split(BETWEEN_PARTS));
        // Parsing every key is slow, and the least key shows whether there are dates at all.
        let least = texts.clone().min().unwrap_or_default();
        if !least.split(BETWEEN_PARTS).any(is_date) {
            return natural_order(keys);
        }
        let orders = DateOrder::fitting(parts, Deadline::default()).unwrap_or(&DateOrder::BOTH);
        natural_order(&texts.map(|key| exact_form(key, orders[0])).collect())
    }
}
