//! Many short lists of small integers, in two allocations.

use std::mem;
use std::ops::Range;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Lists {
    items: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    pub(super) fn with_capacity(lists: usize, items: usize) -> Self {
        Self {
            items: Vec::with_capacity(items),
            ends: Vec::with_capacity(lists),
        }
    }

    /// Deals each `(list, item)` to one of `count` lists, in order.
    pub(super) fn deal(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut ends: Vec<u32> = vec![0; count];
        pairs.clone().for_each(|(list, _)| ends[list as usize] += 1);
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        // Each entry is now the start of its list, and moves to the end as the list fills.
        let mut items = vec![0; total as usize];
        pairs.for_each(|(list, item)| {
            items[ends[list as usize] as usize] = item;
            ends[list as usize] += 1;
        });
        Self { items, ends }
    }

    /// For each item below `count`, the lists that hold it, in rising order.
    pub(super) fn transpose(&self, count: usize) -> Self {
        let pairs = self.iter().zip(0..);
        let pairs = pairs.flat_map(|(items, list)| items.iter().map(move |&item| (item, list)));
        Self::deal(count, pairs)
    }

    /// Adds an item to the list that the next [`close`](Self::close) ends.
    pub(super) fn push(&mut self, item: u32) {
        self.items.push(item);
    }

    pub(super) fn close(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of items in all lists.
    pub(super) fn total(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(super) fn get(&self, list: usize) -> &[u32] {
        &self.items[span(&self.ends, list)]
    }

    pub(super) fn get_mut(&mut self, list: usize) -> &mut [u32] {
        &mut self.items[span(&self.ends, list)]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        self.ends.iter().scan(0, |start, &end| {
            Some(&self.items[mem::replace(start, end) as usize..end as usize])
        })
    }
}

/// Where piece `index` lies, given where each piece ends.
pub(super) fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    start as usize..ends[index] as usize
}
