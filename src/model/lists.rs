//! Stores many short lists in two allocations, in the compressed sparse row (CSR) layout.

use std::marker::PhantomData;
use std::mem;
use std::ops::{Index, IndexMut, Range};

use super::ids::{Id, IdVec};

/// A list of `T` for each id of type `I`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Lists<I, T> {
    /// The items of all lists, one list after another.
    items: Vec<T>,
    /// For each list, the position in `items` just past its last item.
    ends: Vec<u32>,
    id: PhantomData<I>,
}

impl<I: Id, T: Copy + Default> Lists<I, T> {
    pub(crate) fn with_capacity(lists: usize, items: usize) -> Self {
        Self {
            items: Vec::with_capacity(items),
            ends: Vec::with_capacity(lists),
            id: PhantomData,
        }
    }

    /// Builds `count` lists from pairs `(list, item)` by counting sort. The items of a list keep
    /// the order in which they came.
    pub(crate) fn from_pairs(count: usize, pairs: impl Iterator<Item = (I, T)> + Clone) -> Self {
        let mut ends: Vec<u32> = vec![0; count];
        for (list, _) in pairs.clone() {
            ends[list.index()] += 1;
        }
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        // Each entry of `ends` now holds the start of its list, and moves to the end as the list
        // fills.
        let mut items = vec![T::default(); total as usize];
        for (list, item) in pairs {
            items[ends[list.index()] as usize] = item;
            ends[list.index()] += 1;
        }
        Self {
            items,
            ends,
            id: PhantomData,
        }
    }

    /// Returns, for each of the `count` possible items, the lists that hold it, in ascending order.
    pub(crate) fn transpose(&self, count: usize) -> Lists<T, I>
    where
        T: Id,
    {
        Lists::from_pairs(count, self.pairs().map(|(list, item)| (item, list)))
    }

    /// Returns, for each of the `count` possible items, the list that holds it. Each item must be
    /// in just one list.
    pub(crate) fn owners(&self, count: usize) -> IdVec<T, I>
    where
        T: Id,
    {
        let mut owners = IdVec::filled(count, I::default());
        for (list, item) in self.pairs() {
            owners[item] = list;
        }
        owners
    }

    /// Appends a whole list, and returns its id.
    pub(crate) fn push_list(&mut self, items: impl IntoIterator<Item = T>) -> I {
        self.items.extend(items);
        self.close();
        I::new(self.len() - 1)
    }

    /// Adds an item to the open list, which the next call of [`close`](Self::close) ends.
    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Ends the open list, and returns its length.
    #[inline]
    pub(crate) fn close(&mut self) -> usize {
        let start = self.ends.last().map_or(0, |&end| end as usize);
        self.ends.push(self.items.len() as u32);
        self.items.len() - start
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Returns the number of items in all lists together.
    pub(crate) fn total(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = I> + Clone + use<I, T> {
        I::all(self.len())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.ends.iter().scan(0, |start, &end| {
            Some(&self.items[mem::replace(start, end) as usize..end as usize])
        })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (I, &[T])> + Clone {
        self.ids().zip(self.iter())
    }

    /// Returns the list of each of `ids`.
    pub(crate) fn of(&self, ids: &[I]) -> impl Iterator<Item = &[T]> + Clone {
        ids.iter().map(|&id| &self[id])
    }

    /// Returns `(list, item)` for every item.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (I, T)> + Clone {
        self.entries()
            .flat_map(|(list, items)| items.iter().map(move |&item| (list, item)))
    }
}

impl<I: Id, T: Copy + Default, L: IntoIterator<Item = T>> FromIterator<L> for Lists<I, T> {
    fn from_iter<V: IntoIterator<Item = L>>(lists: V) -> Self {
        let mut all = Self::default();
        for list in lists {
            all.push_list(list);
        }
        all
    }
}

impl<I: Id, T> Index<I> for Lists<I, T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: I) -> &[T] {
        &self.items[span(&self.ends, list.index())]
    }
}

impl<I: Id, T> IndexMut<I> for Lists<I, T> {
    fn index_mut(&mut self, list: I) -> &mut [T] {
        &mut self.items[span(&self.ends, list.index())]
    }
}

/// Returns the range of piece `index`, given the end of each of some consecutive pieces.
#[inline]
pub(super) fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[index] as usize
}

/// Returns the intersection of two sorted lists, in order. It looks up each item of the shorter
/// list in the longer one.
pub(crate) fn in_both<'l, T: Ord + Copy>(a: &'l [T], b: &'l [T]) -> impl Iterator<Item = T> {
    let (fewer, more) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let is_shared = |item: &T| more.binary_search(item).is_ok();
    fewer.iter().copied().filter(is_shared)
}
