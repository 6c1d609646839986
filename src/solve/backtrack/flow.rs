//! The matching bound: the linear relaxation of vertex cover, as a maximum flow.
//!
//! Each reading can send its weight to its rivals, and take as much from them. Of two rivals one is
//! dropped, so what is dropped weighs at least half of any such flow. Where the conflicts form a
//! bipartite graph, as between two mappings, the bound is exact: that is König's theorem.

use super::graph::Weights;
use super::reduce::Partial;
use crate::deadline::{Deadline, Stopped};
use crate::model::{IdVec, ReadingId};

pub(super) struct Flow {
    /// What each reading can still take.
    room: Weights,
    /// What it takes, and from whom.
    taken: IdVec<ReadingId, Vec<(ReadingId, u64)>>,
    /// The latest search that offered it more, and the sender's place in that search's queue.
    offered: IdVec<ReadingId, (u64, usize)>,
    /// The latest search that had it as a sender.
    queued: IdVec<ReadingId, u64>,
    search: u64,
}

/// A reading that is to send elsewhere what it now sends to `instead_of`, and that entry of `taken`.
#[derive(Clone, Copy)]
struct Sender {
    reading: ReadingId,
    instead_of: Option<(ReadingId, usize)>,
}

impl Flow {
    pub(super) fn new(readings: usize) -> Self {
        Self {
            room: Weights::filled(readings, 0),
            taken: IdVec::filled(readings, Vec::new()),
            offered: IdVec::filled(readings, (0, 0)),
            queued: IdVec::filled(readings, 0),
            search: 0,
        }
    }

    pub(super) fn bound(
        &mut self,
        partial: &Partial<'_>,
        part: &[ReadingId],
        deadline: Deadline<'_>,
    ) -> Result<u64, Stopped> {
        for &reading in part {
            self.room[reading] = partial.weights[reading];
            self.taken[reading].clear();
        }
        let (mut total, mut queue) = (0_u64, Vec::new());
        self.search += 1;
        for &reading in part {
            let mut left = partial.weights[reading];
            while left > 0 {
                queue.clear();
                queue.push(Sender {
                    reading,
                    instead_of: None,
                });
                let end = self.find_room(partial, &mut queue);
                deadline.spend(
                    queue
                        .iter()
                        .map(|sender| partial.graph.rivals[sender.reading].len())
                        .sum(),
                )?;
                // What a failed search has seen leads nowhere, and stays marked for the next.
                let Some(end) = end else { break };
                let sent = self.augment(&queue, end, left);
                (left, total, self.search) = (left - sent, total + sent, self.search + 1);
            }
        }
        Ok(total.div_ceil(2))
    }

    /// A breadth-first search for an augmenting path. Returns the reading at its end.
    fn find_room(&mut self, partial: &Partial<'_>, queue: &mut Vec<Sender>) -> Option<ReadingId> {
        self.queued[queue[0].reading] = self.search;
        for place in 0.. {
            for rival in partial.rivals(queue.get(place)?.reading) {
                if self.offered[rival].0 == self.search {
                    continue;
                }
                self.offered[rival] = (self.search, place);
                if self.room[rival] > 0 {
                    return Some(rival);
                }
                for (entry, &(reading, amount)) in self.taken[rival].iter().enumerate() {
                    if amount > 0
                        && std::mem::replace(&mut self.queued[reading], self.search) != self.search
                    {
                        queue.push(Sender {
                            reading,
                            instead_of: Some((rival, entry)),
                        });
                    }
                }
            }
        }
        None
    }

    /// Sends as much as fits, up to `most`, along the path to `end`.
    fn augment(&mut self, queue: &[Sender], end: ReadingId, most: u64) -> u64 {
        let step = |taker: ReadingId| (taker, queue[self.offered[taker].1]);
        let path = std::iter::successors(Some(step(end)), |(_, sender)| {
            Some(step(sender.instead_of?.0))
        });
        let undone = path.clone().filter_map(|(_, sender)| sender.instead_of);
        let sent = undone
            .map(|(taker, entry)| self.taken[taker][entry].1)
            .fold(most.min(self.room[end]), u64::min);
        for (taker, sender) in path {
            self.taken[taker].push((sender.reading, sent));
            if let Some((taker, entry)) = sender.instead_of {
                self.taken[taker][entry].1 -= sent;
            }
        }
        self.room[end] -= sent;
        sent
    }
}
