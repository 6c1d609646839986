//! Groups the cards and words of a case by signature, using partition refinement.
//!
//! The *signature* of a name is the set of readings that it appears in. In exact readings, a card
//! can mean a word if and only if both have the same signature. The groups therefore decide the
//! verdict, and list every valid assignment.
//!
//! All names start in one part. Each reading then splits every part into the names that it has and
//! those that it lacks. A split touches only the names in the reading, so the total time is linear
//! in the size of the case.
//!
//! # References
//!
//! - [Partition refinement](https://en.wikipedia.org/wiki/Partition_refinement), Wikipedia.

use super::ids::{CardId, GroupId, Id, IdVec, Pairing, ReadingId, WordId, id};
use super::incidence::Incidence;
use super::lists::Lists;
use super::verdict::VerdictKind;

/// The cards and the words of each group. One of a group's two lists may be empty.
#[derive(Debug, Clone)]
pub(crate) struct Groups {
    pub(crate) cards: Lists<GroupId, CardId>,
    pub(crate) words: Lists<GroupId, WordId>,
}

impl Groups {
    /// Groups the names of a case. A name that is in no reading gets no group.
    pub(crate) fn of(incidence: &Incidence) -> Self {
        let Incidence { cards, words } = incidence;
        let mut node_of_card = IdVec::filled(cards.count, ROOT);
        let mut node_of_word = IdVec::filled(words.count, ROOT);
        let mut trie = Trie::new(cards.of.total() + words.of.total());
        for reading in incidence.ids() {
            trie.start_reading();
            trie.descend(&cards.of[reading], &mut node_of_card);
            trie.descend(&words.of[reading], &mut node_of_word);
        }
        let count = trie.renumber(node_of_card.iter_mut().chain(node_of_word.iter_mut()));
        Self {
            cards: members(count, &node_of_card),
            words: members(count, &node_of_word),
        }
    }

    /// Puts all cards and words in one group, which rules out no pair.
    pub(crate) fn undivided(incidence: &Incidence) -> Self {
        Self {
            cards: Lists::from_iter([incidence.cards.ids()]),
            words: Lists::from_iter([incidence.words.ids()]),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.cards.len()
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = GroupId> + Clone + use<> {
        GroupId::all(self.len())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[CardId], &[WordId])> + Clone {
        self.cards.iter().zip(self.words.iter())
    }

    /// Returns the number of cards in `group` minus the number of its words.
    pub(crate) fn excess(&self, group: GroupId) -> i64 {
        self.cards[group].len() as i64 - self.words[group].len() as i64
    }

    /// Returns the signature of each group, in ascending order of readings.
    pub(crate) fn signatures(&self, case: &Incidence) -> Lists<GroupId, ReadingId> {
        // Each group is represented by one name: its first card, or its first word if it has no
        // card.
        let mut led_by_card = IdVec::filled(case.cards.count, None);
        let mut led_by_word = IdVec::filled(case.words.count, None);
        for group in self.ids() {
            match self.cards[group].first() {
                Some(&card) => led_by_card[card] = Some(group),
                None => led_by_word[self.words[group][0]] = Some(group),
            }
        }
        let (drawn, spoken) = (case.cards.of.pairs(), case.words.of.pairs());
        let by_card = drawn.filter_map(|(reading, card)| Some((led_by_card[card]?, reading)));
        let by_word = spoken.filter_map(|(reading, word)| Some((led_by_word[word]?, reading)));
        Lists::from_pairs(self.len(), by_card.chain(by_word))
    }

    /// Returns the pairs from groups of one card and one word. If exact readings are not Fooled,
    /// these are their certain pairs.
    pub(crate) fn lone_pairs(&self, case: &Incidence) -> Pairing {
        let mut pairing = case.no_pairs();
        for group in self.iter() {
            if let (&[card], &[word]) = group {
                pairing[card] = Some(word);
            }
        }
        pairing
    }

    /// Returns the verdict on exact readings: Fooled if a group has unequal numbers of cards and
    /// words, Dazed if a group has several cards, and Damned otherwise.
    pub(crate) fn verdict(&self) -> VerdictKind {
        if self.iter().any(|(cards, words)| cards.len() != words.len()) {
            VerdictKind::Fooled
        } else if self.cards.total() > self.len() {
            VerdictKind::Dazed
        } else {
            VerdictKind::Damned
        }
    }

    /// Returns the case without the names that can be paired within their groups. Such a pair stays
    /// in one group whichever readings are dropped, so only the remaining names can cause a
    /// conflict.
    pub(crate) fn unbalanced(&self, case: &Incidence) -> Incidence {
        case.without(&self.in_order(case))
    }

    /// Returns the assignment in which the cards of each group take its words in order.
    pub(crate) fn in_order(&self, incidence: &Incidence) -> Pairing {
        let mut pairing = incidence.no_pairs();
        for (cards, words) in self.iter() {
            for (&card, &word) in cards.iter().zip(words) {
                pairing[card] = Some(word);
            }
        }
        pairing
    }
}

id! {
    /// A node of the [`Trie`]. It stands for a signature over the readings so far.
    Node
}

/// The node of the empty signature.
const ROOT: Node = Node(0);

/// A trie of signatures, which grows one reading at a time. Names on the same node are in the same
/// part of the partition.
struct Trie {
    /// The latest child of each node. A child was made for the current reading if its id is at
    /// least `first_new`.
    child: IdVec<Node, Node>,
    first_new: Node,
    len: usize,
}

impl Trie {
    fn new(most_children: usize) -> Self {
        Self {
            child: IdVec::filled(1 + most_children, ROOT),
            first_new: ROOT,
            len: 1,
        }
    }

    fn start_reading(&mut self) {
        self.first_new = Node::new(self.len);
    }

    /// Moves each of the current reading's `names` from its node to that node's child for this
    /// reading, which is created if necessary.
    #[inline]
    fn descend<I: Id>(&mut self, names: &[I], node_of: &mut IdVec<I, Node>) {
        for &name in names {
            let child = &mut self.child[node_of[name]];
            let is_old = *child < self.first_new;
            *child = if is_old { Node::new(self.len) } else { *child };
            self.len += usize::from(is_old);
            node_of[name] = *child;
        }
    }

    /// Renumbers the `nodes` other than the root from 1, in order of appearance, and returns how
    /// many distinct ones there are.
    fn renumber<'a>(self, nodes: impl Iterator<Item = &'a mut Node>) -> usize {
        let mut renumbered = self.child;
        renumbered.fill(ROOT);
        let mut count = 0;
        for node in nodes.filter(|node| **node != ROOT) {
            if renumbered[*node] == ROOT {
                count += 1;
                renumbered[*node] = Node::new(count);
            }
            *node = renumbered[*node];
        }
        count
    }
}

/// Lists the names on each of the `count` renumbered nodes.
fn members<I: Id>(count: usize, node_of: &IdVec<I, Node>) -> Lists<GroupId, I> {
    let present = node_of.entries().filter(|(_, node)| **node != ROOT);
    let pairs = present.map(|(name, node)| (GroupId::new(node.index() - 1), name));
    Lists::from_pairs(count, pairs)
}
