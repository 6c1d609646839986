//! Solves readings with extra words and no lies, by maximum bipartite matching.
//!
//! A card's *candidates* are the words that appear in all of its readings. The readings are all
//! true if each card gets a candidate of its own. Silent cards are the same problem with cards and
//! words exchanged.
//!
//! The edges of the graph join groups of names with equal signatures, not single names, so that one
//! huge reading makes only one edge.
//!
//! # References
//!
//! - `AllDifferentConstraint` in OR-Tools builds a graph like that of [`Bipartite::certain`], after
//!   Régin, "A Filtering Algorithm for Constraints of Difference in CSPs" (1994).

mod augmenting_paths;
mod strong_components;

use augmenting_paths::Augmenter;
use strong_components::Node;

use crate::deadline::{Deadline, Stopped};
use crate::model::{
    CardId, GroupId, Groups, Id, IdVec, Incidence, Lists, MAX_PAIRS, Pairing, ReadingId,
    SolveError, WordId,
};

/// The graph of which cards can mean which words.
pub(super) struct Bipartite<'d> {
    groups: Groups,
    signatures: Lists<GroupId, ReadingId>,
    group_of_card: IdVec<CardId, GroupId>,
    group_of_word: IdVec<WordId, GroupId>,
    /// For each group, the groups whose words its cards can mean.
    candidates: Lists<GroupId, GroupId>,
    deadline: Deadline<'d>,
}

/// For each card that a maximum matching leaves without a word, the cards that its search for an
/// augmenting path reached. The first set has fewer candidates than cards, which violates Hall's
/// condition. A later set need not, because its search skipped the words that earlier ones saw.
type StuckSets = Vec<Vec<CardId>>;

impl<'d> Bipartite<'d> {
    pub(super) fn new(case: &Incidence, deadline: Deadline<'d>) -> Result<Self, SolveError> {
        let groups = Groups::of(case);
        let signatures = groups.signatures(case);
        let candidates = candidates(&groups, &signatures, case.len(), deadline)?;
        Ok(Self {
            group_of_card: groups.cards.owners(case.cards.count),
            group_of_word: groups.words.owners(case.words.count),
            groups,
            signatures,
            candidates,
            deadline,
        })
    }

    /// Returns a word for every card, or else the sets of cards that show why there is no such
    /// matching.
    pub(super) fn assign(&self) -> Result<Result<Pairing, StuckSets>, Stopped> {
        self.augmenter(None).run(self.deadline)
    }

    fn augmenter(&self, banned: Option<(GroupId, GroupId)>) -> Augmenter<'_> {
        Augmenter::new(&self.groups, &self.candidates, &self.group_of_card, banned)
    }

    /// Returns, for each of the [`StuckSets`], the readings that its cards appear in. A conflict is
    /// likely to lie among them.
    pub(super) fn suspects(&self) -> Result<Vec<Vec<ReadingId>>, Stopped> {
        let stuck_sets = self.assign()?.err().unwrap_or_default();
        let readings = |stuck: &Vec<CardId>| {
            self.deadline.check()?;
            Ok(self.union(stuck, &self.signatures))
        };
        stuck_sets.iter().map(readings).collect()
    }

    /// Returns a set of cards and all their candidates, which are fewer. Both lists are empty if
    /// every card can get a word.
    pub(super) fn shortage(&self) -> Result<(Vec<CardId>, Vec<WordId>), Stopped> {
        let stuck_sets = self.assign()?.err().unwrap_or_default();
        let stuck = stuck_sets.into_iter().next().unwrap_or_default();
        let groups = self.union(&stuck, &self.candidates);
        let words = self.groups.words.of(&groups).flatten();
        Ok((stuck, words.copied().collect()))
    }

    /// Returns the sorted union of the `lists` of the groups that `cards` belong to.
    fn union<T: Id>(&self, cards: &[CardId], lists: &Lists<GroupId, T>) -> Vec<T> {
        let groups = cards.iter().map(|&card| self.group_of_card[card]);
        let mut all = Vec::from_iter(groups.flat_map(|group| &lists[group]).copied());
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Returns the pairs of `solution` that every other solution has too, by Régin's method.
    ///
    /// A pair can change if it lies on an alternating cycle, or on an alternating path to a free
    /// word. One extra node turns such paths into cycles. A pair is then certain if its card and
    /// its word are in different strongly connected components.
    pub(super) fn certain(&self, solution: &Pairing) -> Pairing {
        let groups = &self.groups;
        let cards_of = |group: GroupId| Node::new(2 * group.index());
        let words_of = |group: GroupId| Node::new(2 * group.index() + 1);
        let spare = Node::new(2 * groups.len());
        // Names in one group are interchangeable, so a pair can only be certain if its card is the
        // only card of its group, and its word the only word.
        let is_lone = |of_card: GroupId, of_word: GroupId| {
            groups.cards[of_card].len() == 1 && groups.words[of_word].len() == 1
        };
        let group_pair = |(card, word)| (self.group_of_card[card], self.group_of_word[word]);
        let held = || solution.pairs().map(group_pair);

        let mut taken: IdVec<GroupId, usize> = IdVec::filled(groups.len(), 0);
        let mut only_pair: IdVec<GroupId, Option<GroupId>> = IdVec::filled(groups.len(), None);
        for (of_card, of_word) in held() {
            taken[of_word] += 1;
            only_pair[of_card] = is_lone(of_card, of_word).then_some(of_word);
        }
        let is_open = |&(of_card, of_word): &(_, _)| only_pair[of_card] != Some(of_word);
        let could_take = self.candidates.pairs().filter(is_open);
        let is_free = |&group: &_| taken[group] < groups.words[group].len();
        let has_free_word = groups.ids().filter(is_free);
        let edges = (could_take.map(|(of_card, of_word)| (cards_of(of_card), words_of(of_word))))
            .chain(held().map(|(of_card, of_word)| (words_of(of_word), cards_of(of_card))))
            .chain(has_free_word.map(|group| (words_of(group), spare)))
            .chain(groups.ids().map(|group| (spare, words_of(group))));
        let component = strong_components::components(&Lists::from_pairs(spare.index() + 1, edges));

        let is_certain = |card: CardId| {
            let group = self.group_of_card[card];
            only_pair[group]
                .is_some_and(|of_word| component[cards_of(group)] != component[words_of(of_word)])
        };
        solution
            .entries()
            .map(|(card, word)| if is_certain(card) { *word } else { None })
            .collect()
    }

    /// Returns a solution other than `first`, or `None` if all the pairs of `first` are `certain`.
    pub(super) fn another(
        &self,
        first: &Pairing,
        certain: &Pairing,
    ) -> Result<Option<Pairing>, Stopped> {
        let Some((card, word)) = first.pairs().find(|&(card, _)| certain[card].is_none()) else {
            return Ok(None);
        };
        let (of_card, of_word) = (self.group_of_card[card], self.group_of_word[word]);
        // If the card or the word shares its group with another, exchanging the two gives a second
        // solution. Otherwise the matching is run again without this pair.
        let words_of_group = self.groups.cards[of_card]
            .iter()
            .filter_map(|&member| first[member]);
        let mut alike = words_of_group.chain(self.groups.words[of_word].iter().copied());
        let Some(other) = alike.find(|&other| other != word) else {
            let augmenter = self.augmenter(Some((of_card, of_word)));
            return Ok(augmenter.run(self.deadline)?.ok());
        };
        let mut second = first.clone();
        if let Some(holder) = second.iter_mut().find(|held| **held == Some(other)) {
            *holder = Some(word);
        }
        second[card] = Some(other);
        Ok(Some(second))
    }
}

/// Returns, for each group that has cards, the groups of words whose signature includes its own.
/// Only the groups in its smallest reading need to be tested.
fn candidates(
    groups: &Groups,
    signatures: &Lists<GroupId, ReadingId>,
    readings: usize,
    deadline: Deadline<'_>,
) -> Result<Lists<GroupId, GroupId>, SolveError> {
    // Each signature is folded into 64 bits, so that one comparison rules out most groups.
    let mut folded: IdVec<GroupId, u64> = IdVec::filled(groups.len(), 0);
    for (group, reading) in signatures.pairs() {
        folded[group] |= 1 << (reading.index() % 64);
    }
    let with_words = signatures
        .pairs()
        .filter(|&(group, _)| !groups.words[group].is_empty());
    let by_reading = with_words.map(|(group, reading)| (reading, group));
    let spoken = Lists::from_pairs(readings, by_reading);
    let mut candidates = Lists::default();
    for (group, signature) in signatures.entries() {
        deadline.check_at(group.index() as u64)?;
        if groups.cards[group].is_empty() {
            candidates.close();
            continue;
        }
        let smallest = spoken.of(signature).min_by_key(|others| others.len());
        for &other in smallest.unwrap_or_default() {
            let has_other = |reading| signatures[other].binary_search(reading).is_ok();
            if folded[group] & !folded[other] == 0 && signature.iter().all(has_other) {
                candidates.push(other);
            }
        }
        candidates.close();
        if candidates.total() as u64 > MAX_PAIRS {
            return Err(SolveError::TooManyPairs(MAX_PAIRS));
        }
    }
    Ok(candidates)
}
