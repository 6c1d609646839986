//! Names, stored end to end and known by number.

use super::lists::span;
use crate::scan::Block;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    pub(super) fn with_capacity(names: usize, bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            ends: Vec::with_capacity(names),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The length of all names together.
    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> &str {
        &self.text[span(&self.ends, id as usize)]
    }

    pub(super) fn get_all<'a>(
        &'a self,
        ids: &[u32],
    ) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        ids.iter().map(|&id| self.get(id))
    }

    /// Every number, in the byte order of the names.
    pub(super) fn sorted(&self) -> impl Iterator<Item = u32> {
        // The first eight bytes, as a number, settle most comparisons.
        let key = |id: u32| (Block::at(self.get(id).as_bytes(), 0).0.swap_bytes(), id);
        let mut keys: Vec<(u64, u32)> = (0..self.len() as u32).map(key).collect();
        keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| self.get(a.1).cmp(self.get(b.1))));
        keys.into_iter().map(|(_, id)| id)
    }
}
