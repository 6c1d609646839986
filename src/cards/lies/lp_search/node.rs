//! A node of the LP search: the readings that may still be true, the pairs that they could use, and
//! the present values of the relaxation's variables.
//!
//! A *need* is the constraint "if this reading is true, this name has a partner in it", and its
//! *options* are the pairs that would meet it. Each pair has a *first* name, on a side that the
//! rule binds, and a *second* name. A child node is a smaller copy of its parent, so it starts from
//! its parent's values.

use foldhash::HashMap;

use crate::cards::lies::merged::Merged;
use crate::deadline::Stopped;
use crate::model::{CardId, Id, IdVec, Lists, Pairing, ReadingId, WordId, id};

id!(OpenId);
id!(NeedId);
id!(PairId);
id! {
    /// A card or a word.
    NameId
}

/// A reading that may yet be true.
#[derive(Clone, Copy)]
pub(super) struct OpenReading {
    pub(super) id: ReadingId,
    pub(super) weight: u64,
    /// Its variable t(r) in the relaxation, from 0 for false to 1 for true.
    pub(super) truth: f32,
}

/// The constraint "if the reading is true, this name has a partner in it".
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) reading: OpenId,
    /// Whether the name is a first name. A reading is true once all of those have their partners.
    pub(super) is_first: bool,
    /// Its dual variable y(n) in the relaxation.
    pub(super) price: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) id: (CardId, WordId),
    /// The first and the second name, in the numbering of this node.
    pub(super) names: [NameId; 2],
    /// Its variable x(p) in the relaxation, from 0 to 1.
    pub(super) share: f32,
}

/// A subproblem. Every need has an option, every pair is an option of some need, and every name has
/// a pair.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) readings: IdVec<OpenId, OpenReading>,
    pub(super) needs_of: Lists<OpenId, NeedId>,
    pub(super) needs: IdVec<NeedId, Need>,
    /// The pairs that would meet each need.
    pub(super) options: Lists<NeedId, PairId>,
    pub(super) pairs: IdVec<PairId, Pair>,
    /// For each name, the dual variable u(a) of its constraint "at most one pair".
    pub(super) name_prices: IdVec<NameId, f32>,
}

/// A partial assignment: pairs that share no name, and the weight of the readings that they make
/// true.
#[derive(Clone, Default)]
pub(super) struct PairSet {
    pub(super) pairs: Vec<(CardId, WordId)>,
    pub(super) weight: u64,
}

impl PairSet {
    pub(super) fn put_into(&self, pairing: &mut Pairing) {
        for &(card, word) in &self.pairs {
            pairing[card] = Some(word);
        }
    }

    /// The union with a set that shares no name and no reading with this one.
    pub(super) fn and(mut self, other: &Self) -> Self {
        self.pairs.extend(&other.pairs);
        self.weight += other.weight;
        self
    }
}

impl Node {
    /// The node with every reading that can be true, and a pair for each card and word that share
    /// one.
    pub(super) fn root(merged: &Merged<'_>) -> Result<Self, Stopped> {
        let (case, rule) = (&merged.case, merged.whole.rule);
        let (mut root, mut known) = (Self::default(), HashMap::default());
        root.name_prices = IdVec::filled(case.cards.count + case.words.count, 0.0);
        for (id, cards, words) in case.readings().filter(|&(id, ..)| merged.fits(id)) {
            merged.meter.spend(16 * cards.len() * words.len())?;
            let mut pair = |card: CardId, word: WordId| {
                *known.entry((card, word)).or_insert_with(|| {
                    let mut names = [card.cast(), NameId::new(case.cards.count + word.index())];
                    if !rule.binds_cards() {
                        names.reverse();
                    }
                    let (id, share) = ((card, word), 0.0);
                    root.pairs.add(Pair { id, names, share })
                })
            };
            let (weight, truth) = (merged.weights[id], 0.0);
            let reading = root.readings.add(OpenReading { id, weight, truth });
            let mut need = |is_first: bool, needs: usize| {
                let share = weight as f32 / needs as f32;
                let price = if is_first { share } else { 0.0 };
                root.needs_of.push(root.needs.add(Need {
                    reading,
                    is_first,
                    price,
                }));
            };
            // With as many cards as words, both sides are bound, which makes the relaxation tighter.
            let is_even = cards.len() == words.len();
            if is_even || rule.binds_cards() {
                for &card in cards {
                    root.options
                        .push_list(words.iter().map(|&word| pair(card, word)));
                    need(rule.binds_cards(), cards.len());
                }
            }
            if is_even || rule.binds_words() {
                for &word in words {
                    root.options
                        .push_list(cards.iter().map(|&card| pair(card, word)));
                    need(!rule.binds_cards(), words.len());
                }
            }
            root.needs_of.close();
        }
        Ok(root.keep(|_| true, |_| true))
    }

    /// A measure of the node's memory, and of the work of one pass over it.
    pub(super) fn size(&self) -> usize {
        self.options.total() + self.needs.len() + self.pairs.len() + self.name_prices.len()
    }

    /// How many pairs each name has.
    pub(super) fn degrees(&self) -> IdVec<NameId, u32> {
        let mut degrees = IdVec::filled(self.name_prices.len(), 0);
        for name in self.pairs.iter().flat_map(|pair| pair.names) {
            degrees[name] += 1;
        }
        degrees
    }

    /// A copy with only the given `readings` and `pairs`. A reading is also left out if one of its
    /// needs has no option left.
    pub(super) fn keep(
        &self,
        readings: impl Fn(OpenId) -> bool,
        pairs: impl Fn(PairId) -> bool,
    ) -> Self {
        let is_kept: IdVec<PairId, bool> = self.pairs.ids().map(pairs).collect();
        let can_be_met = |&need: &NeedId| self.options[need].iter().any(|&pair| is_kept[pair]);
        let readings = (self.readings.ids())
            .filter(|&reading| readings(reading) && self.needs_of[reading].iter().all(can_be_met));
        Copier::new(self).copy(readings, &is_kept)
    }

    /// Splits the node into its connected components, called *parts*, the smallest first. A pair
    /// that shares no name with another can always be taken. Such pairs are returned separately,
    /// with the weight of the readings that need no others.
    pub(super) fn split(&self) -> (PairSet, Vec<Self>) {
        let degrees = self.degrees();
        let is_contested = |pair: &Pair| pair.names.iter().any(|&name| degrees[name] > 1);
        let contested: IdVec<PairId, bool> = self.pairs.iter().map(is_contested).collect();
        let free = self.pairs.iter().filter(|pair| !is_contested(pair));
        let mut free = PairSet {
            pairs: free.map(|pair| pair.id).collect(),
            weight: 0,
        };

        let mut parts = UnionFind(self.name_prices.ids().collect());
        for pair in self.pairs.iter() {
            parts.union(pair.names[0], pair.names[1]);
        }
        let mut readings = Vec::new();
        for (reading, needs) in self.needs_of.entries() {
            // The options of a need share a name, so any one of them stands for all.
            let options = needs.iter().map(|&need| self.options[need][0]);
            let names =
                (options.filter(|&pair| contested[pair])).map(|pair| self.pairs[pair].names[0]);
            match names.reduce(|a, b| parts.union(a, b)) {
                Some(name) => readings.push((name, reading)),
                None => free.weight += self.readings[reading].weight,
            }
        }
        for (name, _) in &mut readings {
            *name = parts.find(*name);
        }
        readings.sort_unstable();

        let mut copier = Copier::new(self);
        let parts = readings.chunk_by(|a, b| a.0 == b.0);
        let mut parts = Vec::from_iter(
            parts.map(|part| copier.copy(part.iter().map(|&(_, reading)| reading), &contested)),
        );
        parts.sort_by_key(Self::size);
        (free, parts)
    }
}

/// Copies pieces of a node that share no name, and numbers the items of each piece from 0.
struct Copier<'n> {
    from: &'n Node,
    pairs: IdVec<PairId, Option<PairId>>,
    names: IdVec<NameId, Option<NameId>>,
}

impl<'n> Copier<'n> {
    fn new(from: &'n Node) -> Self {
        Self {
            from,
            pairs: IdVec::filled(from.pairs.len(), None),
            names: IdVec::filled(from.name_prices.len(), None),
        }
    }

    /// Copies `readings` with the marked `pairs`. A need that has none of those pairs counts as
    /// met, and is left out.
    fn copy(
        &mut self,
        readings: impl Iterator<Item = OpenId>,
        pairs: &IdVec<PairId, bool>,
    ) -> Node {
        let (from, mut to) = (self.from, Node::default());
        for old in readings {
            let reading = to.readings.add(from.readings[old]);
            for &need in &from.needs_of[old] {
                let options = from.options[need].iter().filter(|&&pair| pairs[pair]);
                if options.clone().next().is_none() {
                    continue;
                }
                for &pair in options {
                    let pair = self.pair(pair, &mut to);
                    to.options.push(pair);
                }
                to.options.close();
                to.needs_of.push(to.needs.add(Need {
                    reading,
                    ..from.needs[need]
                }));
            }
            to.needs_of.close();
        }
        to
    }

    #[inline]
    fn pair(&mut self, old: PairId, to: &mut Node) -> PairId {
        *self.pairs[old].get_or_insert_with(|| {
            let pair = self.from.pairs[old];
            let names = pair.names.map(|name| {
                *self.names[name]
                    .get_or_insert_with(|| to.name_prices.add(self.from.name_prices[name]))
            });
            to.pairs.add(Pair { names, ..pair })
        })
    }
}

/// A union-find structure with path halving. Each name points to its parent, and a root to itself.
struct UnionFind(IdVec<NameId, NameId>);

impl UnionFind {
    fn find(&mut self, mut name: NameId) -> NameId {
        while self.0[name] != name {
            self.0[name] = self.0[self.0[name]];
            name = self.0[name];
        }
        name
    }

    fn union(&mut self, a: NameId, b: NameId) -> NameId {
        let (a, b) = (self.find(a), self.find(b));
        self.0[b] = a;
        a
    }
}
