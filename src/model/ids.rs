//! Cards, words, readings and groups as small numbers, each kind with a type of its own.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

/// A number from 0. The limits on input keep every one within 32 bits.
pub(crate) trait Id: Copy + Default + Ord + Hash + Debug {
    fn new(index: usize) -> Self;

    fn index(self) -> usize;

    /// The same number as another kind, for a case whose sides were turned round.
    fn cast<J: Id>(self) -> J {
        J::new(self.index())
    }

    /// The first `count`.
    fn all(count: usize) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        (0..count).map(Self::new)
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $crate::model::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

id!(CardId);
id!(WordId);
id!(ReadingId);
id!(GroupId);

impl ReadingId {
    /// As people count it, from 1.
    pub(crate) fn number(self) -> usize {
        self.index() + 1
    }
}

/// An assignment in numbers: the word of each card, if it has one.
pub(crate) type Pairing = IdVec<CardId, Option<WordId>>;

impl Pairing {
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (CardId, WordId)> + Clone {
        self.entries()
            .filter_map(|(card, &word)| Some((card, word?)))
    }

    /// Keeps the pairs that `other` has too.
    pub(crate) fn intersect(&mut self, other: &Self) {
        for (word, other) in self.iter_mut().zip(other.iter()) {
            word.take_if(|word| Some(*word) != *other);
        }
    }

    /// The same pairs with the sides turned round, for a case of so many `cards`.
    pub(crate) fn turned(&self, cards: usize) -> Self {
        let mut turned = Self::filled(cards, None);
        for (card, word) in self.pairs() {
            turned[word.cast::<CardId>()] = Some(card.cast());
        }
        turned
    }
}

/// A value for each id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> IdVec<I, T> {
    pub(crate) fn filled(count: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self(vec![value; count], PhantomData)
    }

    /// Appends a value, and returns its id.
    #[inline]
    pub(crate) fn add(&mut self, value: T) -> I {
        self.0.push(value);
        I::new(self.0.len() - 1)
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = I> + Clone + use<I, T> {
        I::all(self.0.len())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }
}

impl<I, T> Default for IdVec<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<V: IntoIterator<Item = T>>(values: V) -> Self {
        Self(Vec::from_iter(values), PhantomData)
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
