//! The likeliest pairs, on tables whose truth is known: `l7` goes with the `r` name that ends in `-7`.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use soothsat::cards::Readings;
use soothsat::matching::{LikelyPair, Matcher};

use crate::support::{case, one_group, seeded};

type Rows = Vec<(String, String)>;

struct Dice(TestRng);

impl Dice {
    fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    /// Each name under 1 to `most` keys.
    fn visits(
        &mut self,
        names: std::ops::Range<usize>,
        keys: usize,
        most: usize,
    ) -> Vec<(usize, usize)> {
        let mut visits = BTreeSet::new();
        for name in names {
            for _ in 0..=self.below(most) {
                visits.insert((self.below(keys), name));
            }
        }
        Vec::from_iter(visits)
    }

    fn table(&mut self, side: &str, visits: &[(usize, usize)], percent_lost: usize) -> Rows {
        let kept = visits.iter().filter(|_| self.below(100) >= percent_lost);
        // Ties go by name, so names in the same order would be paired right for no reason.
        let spell = |name: usize| match side {
            "l" => format!("l{name}"),
            _ => format!("r{}-{name}", name * name * 7919 % 10007),
        };
        kept.map(|&(key, name)| (key.to_string(), spell(name)))
            .collect()
    }

    fn tables(&mut self, names: usize, keys: usize, most: usize, lost: [usize; 2]) -> [Rows; 2] {
        let visits = self.visits(0..names, keys, most);
        [
            self.table("l", &visits, lost[0]),
            self.table("r", &visits, lost[1]),
        ]
    }
}

fn join([left, right]: [Rows; 2]) -> Readings {
    Readings::from_rows(left, right).unwrap()
}

fn all(case: &Readings) -> Vec<LikelyPair<'_>> {
    Matcher::new().min_confidence(0.0).run(case).unwrap().pairs
}

fn is_right(pair: &LikelyPair<'_>) -> bool {
    pair.right.ends_with(&format!("-{}", &pair.left[1..]))
}

#[test]
fn a_confidence_is_a_probability() {
    let mut bins = [(0.0, 0.0, 0.0); 4];
    for (seed, lost) in [(1, [30, 30]), (2, [0, 50]), (3, [45, 15])] {
        let mut dice = Dice::new(seed);
        let mut tables = dice.tables(400, 150, 6, lost);
        let strangers = dice.visits(1000..1060, 150, 6);
        tables[0].extend(dice.table("l", &strangers, 0));
        for pair in all(&join(tables)) {
            let bin = &mut bins[[0.3, 0.6, 0.9].partition_point(|&edge| edge <= pair.confidence)];
            *bin = (
                bin.0 + 1.0,
                bin.1 + pair.confidence,
                bin.2 + f64::from(is_right(&pair)),
            );
        }
    }
    for (index, (count, promised, right)) in bins.into_iter().enumerate() {
        // Three standard deviations of a fair coin. Guesses at rare names may be too modest.
        let slack = 1.5 * f64::sqrt(count);
        assert!(count >= 30.0 && promised - right < slack, "{bins:?}");
        assert!(index == 0 || right - promised < slack, "{bins:?}");
    }
    assert!(
        bins[3].0 > 300.0 && bins[3].2 / bins[3].0 > 0.97,
        "{bins:?}"
    );
}

#[test]
fn it_tells_what_each_side_misses() {
    let case = join(Dice::new(4).tables(200, 300, 30, [5, 30]));
    let matching = Matcher::new().run(&case).unwrap();
    let [left, right] = matching.missed.unwrap();
    assert!(
        (left - 0.05).abs() < 0.02 && (right - 0.3).abs() < 0.03,
        "{left} {right}"
    );
    assert_eq!(
        matching.alone,
        matching.names.map(|names| names - matching.pairs.len())
    );
    assert!(matching.pairs.len() > 180 && matching.pairs.iter().all(|pair| pair.confidence >= 0.6));
    for pair in &matching.pairs {
        let has = |left, right| {
            let is_it = |r: &soothsat::cards::Reading| {
                (
                    r.cards().any(|c| c == pair.left),
                    r.words().any(|w| w == pair.right),
                ) == (left, right)
            };
            case.iter().filter(is_it).count()
        };
        assert_eq!(
            [pair.both, pair.left_only, pair.right_only],
            [has(true, true), has(true, false), has(false, true)]
        );
    }
}

#[test]
fn sides_order_and_threads_do_not_matter() {
    let [left, right] = Dice::new(5).tables(150, 60, 6, [20, 30]);
    let case = join([left.clone(), right.clone()]);
    let pairs = all(&case);
    assert!(pairs.is_sorted_by(|a, b| a.confidence >= b.confidence));

    let reversed = join([&left, &right].map(|rows| rows.iter().rev().cloned().collect()));
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    assert_eq!(pool.install(|| all(&reversed)), pairs);

    let turned = join([right, left]);
    let as_given = pairs
        .iter()
        .map(|pair| ((pair.left, pair.right), (pair.confidence, pair.left_only)));
    let turned_back = all(&turned)
        .into_iter()
        .map(|pair| ((pair.right, pair.left), (pair.confidence, pair.right_only)));
    assert_eq!(
        BTreeMap::from_iter(as_given),
        BTreeMap::from_iter(turned_back)
    );
}

#[test]
fn unrelated_tables_give_no_pair() {
    let [left, _] = Dice::new(6).tables(300, 100, 12, [0, 0]);
    let [_, right] = Dice::new(7).tables(300, 100, 12, [0, 0]);
    assert_eq!(Matcher::new().run(&join([left, right])).unwrap().pairs, []);
}

#[test]
fn logic_answers_exact_readings() {
    let puzzle = case("I II III IV -> one two three four;I -> one");
    let pairs = all(&puzzle);
    assert_eq!(
        (pairs[0].left, pairs[0].right, pairs[0].runner_up),
        ("I", "one", None)
    );
    assert!(
        pairs
            .iter()
            .map(|pair| pair.confidence)
            .eq([1.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0])
    );
    assert_eq!(Matcher::new().run(&one_group(2)).unwrap().alone, [2, 2]);
}

#[test]
fn a_tie_is_never_sure() {
    let mut tables = Dice::new(8).tables(40, 80, 20, [10, 10]);
    for (side, rows) in ["l", "r"].into_iter().zip(&mut tables) {
        rows.extend((0..30).map(|n| ((n / 2).to_string(), format!("{side}twin{}", n % 2))));
    }
    let case = join(tables);
    let twins = Vec::from_iter(
        all(&case)
            .into_iter()
            .filter(|pair| pair.left.contains("twin")),
    );
    assert_eq!(twins.len(), 2);
    for pair in twins {
        assert!(
            (0.49..=0.5).contains(&pair.confidence) && pair.runner_up.unwrap().contains("twin")
        );
        assert_ne!(pair.runner_up, Some(pair.right));
    }
}

#[test]
fn a_second_name_joins_its_pair() {
    let [mut left, right] = Dice::new(9).tables(100, 400, 40, [3, 3]);
    for (key, name) in &mut left {
        if name.ends_with('0') && key.parse::<u32>().unwrap() < 130 {
            *name = name.replace('l', "m");
        }
    }
    let mut dice = Dice::new(10);
    let strangers = dice.visits(500..540, 400, 8);
    left.extend(dice.table("l", &strangers, 0));
    let case = join([left, right]);
    let pairs = |aliases| Matcher::new().aliases(aliases).run(&case).unwrap().pairs;
    assert!(pairs(false).iter().all(|pair| !pair.is_alias));
    let aliases = Vec::from_iter(pairs(true).into_iter().filter(|pair| pair.is_alias));
    assert!(
        aliases.len() >= 5 && aliases.iter().all(is_right),
        "{aliases:?}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    #[test]
    fn any_rows_give_one_to_one_pairs(rows in prop::collection::vec((any::<bool>(), 0..6u8, 0..5u8), 1..50)) {
        let side = |left| rows.iter().filter(|row| row.0 == left).map(|row| (row.1.to_string(), row.2.to_string())).collect();
        let case = join([side(true), side(false)]);
        let pairs = Matcher::new().min_confidence(0.0).aliases(true).run(&case).unwrap().pairs;
        prop_assert!(pairs.iter().all(|pair| (0.0..=1.0).contains(&pair.confidence) && pair.both > 0));
        let names = Vec::from_iter(pairs.iter().filter(|pair| !pair.is_alias).flat_map(|pair| [(0, pair.left), (1, pair.right)]));
        prop_assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
    }
}
