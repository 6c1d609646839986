//! Stores the text of many names in one string, so that a name costs no allocation of its own.

use std::marker::PhantomData;
use std::ops::Index;

use super::ids::Id;
use super::incidence::Appearances;
use super::lists::span;
use super::part::renumbered;
use crate::text::scan::Block;

/// A name for each id of type `I`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Names<I> {
    text: String,
    /// For each name, the position in `text` just past its last byte.
    ends: Vec<u32>,
    id: PhantomData<I>,
}

impl<I: Id> Names<I> {
    pub(crate) fn with_capacity(names: usize, bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            ends: Vec::with_capacity(names),
            id: PhantomData,
        }
    }

    /// Appends a name, and returns its id. It does not check whether the name is new.
    #[inline]
    pub(crate) fn push(&mut self, name: &str) -> I {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        I::new(self.ends.len() - 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Returns the length of all names together, in bytes.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Returns the name of each of `ids`.
    pub(crate) fn of<'a>(&'a self, ids: &[I]) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        ids.iter().map(|&id| &self[id])
    }

    /// Returns the names of `ids`, in byte order.
    pub(crate) fn sorted_of(&self, ids: &[I]) -> Vec<&str> {
        let mut names: Vec<&str> = self.of(ids).collect();
        names.sort_unstable();
        names
    }

    /// Drops the names that are in no reading of `side`. Returns the remaining names under new ids,
    /// and the side in those ids.
    pub(crate) fn in_use(&self, side: &Appearances<I>) -> (Self, Appearances<I>) {
        let (side, originals) = renumbered(side, &Vec::from_iter(side.of.ids()));
        (self.of(&originals).collect(), side)
    }

    /// Returns every id, in the byte order of the names.
    pub(crate) fn sorted(&self) -> impl Iterator<Item = I> {
        // The first eight bytes of a name, as a big-endian integer, decide most comparisons.
        let prefix = |id: I| Block::at(self[id].as_bytes(), 0).0.swap_bytes();
        let mut keys = Vec::from_iter(I::all(self.len()).map(|id| (prefix(id), id)));
        keys.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| self[a.1].cmp(&self[b.1])));
        keys.into_iter().map(|(_, id)| id)
    }
}

impl<I: Id> Index<I> for Names<I> {
    type Output = str;

    #[inline]
    fn index(&self, id: I) -> &str {
        &self.text[span(&self.ends, id.index())]
    }
}

impl<I: Id, S: AsRef<str>> FromIterator<S> for Names<I> {
    fn from_iter<V: IntoIterator<Item = S>>(texts: V) -> Self {
        let mut names = Self::default();
        for text in texts {
            names.push(text.as_ref());
        }
        names
    }
}
