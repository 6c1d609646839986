//! Names, stored end to end and known by number.

use super::lists::span;

/// A name with its first eight bytes as an integer. For every name that the judge allows, that
/// integer is all there is to hash and compare.
#[derive(Debug, Clone, Copy)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    /// Little-endian, padded with zeros.
    pub(super) head: u64,
}

impl<'a> Name<'a> {
    pub(super) const fn new(text: &'a str) -> Self {
        Self {
            text,
            head: head(text.as_bytes()),
        }
    }

    pub(super) fn is_all_head(self) -> bool {
        self.text.len() <= 8
    }
}

/// The first eight bytes, little-endian, padded with zeros.
pub(super) const fn head(bytes: &[u8]) -> u64 {
    if let Some(&block) = bytes.first_chunk() {
        return u64::from_le_bytes(block);
    }
    let (mut head, mut index) = (0, 0);
    while index < bytes.len() {
        head |= (bytes[index] as u64) << (8 * index);
        index += 1;
    }
    head
}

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

    pub(super) fn get(&self, id: u32) -> &str {
        &self.text[span(&self.ends, id as usize)]
    }

    /// Every number, in the byte order of the names.
    pub(super) fn sorted(&self) -> impl Iterator<Item = u32> {
        let key = |id: u32| (Name::new(self.get(id)).head.swap_bytes(), id);
        let mut keys: Vec<(u64, u32)> = (0..self.len() as u32).map(key).collect();
        keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| self.get(a.1).cmp(self.get(b.1))));
        keys.into_iter().map(|(_, id)| id)
    }
}
