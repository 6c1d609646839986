//! Tests the matcher on generated tables whose true pairs are known: the left name `l7` goes with
//! the right name that ends in `-7`.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use soothsat::cards::Readings;
use soothsat::matching::{Alone, MatchError, Matcher, Pair};
use soothsat::{Cancel, Progress};

use crate::dice::Dice;
use crate::support::{case, one_group, seeded};

type Rows = Vec<(String, String)>;

impl Dice {
    /// Returns (key, name) for each of the `names` under 1 to `most` random keys.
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

    /// Returns the rows that one `side` logs of the `visits`, losing some at random.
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

/// The ways in which different names come to appear under the same keys.
#[derive(Debug, Clone, Copy)]
enum Company {
    Weekdays,
    Turnover,
    Teams,
    Duos,
    Mild,
}

impl Company {
    const ALL: [Self; 5] = [
        Self::Weekdays,
        Self::Turnover,
        Self::Teams,
        Self::Duos,
        Self::Mild,
    ];

    /// Returns two tables with 150 keys and this many `names` each, of which the first `pairs` have
    /// a partner. Each table loses `lost` percent of its rows.
    fn tables(self, seed: u8, names: usize, pairs: usize, lost: usize) -> [Rows; 2] {
        let mut dice = Dice::new(seed);
        let everyone = 2 * names - pairs;
        let on_duty = Vec::from_iter((0..everyone * 150).map(|_| dice.below(10) < 3));
        let mut visits = Vec::new();
        for name in 0..everyone {
            let team = dice.below(everyone);
            let keen = 50 + dice.below(45);
            let first = dice.below(120);
            for key in 0..150 {
                let duty = |teams: usize| on_duty[team % teams * 150 + key];
                let percent = match self {
                    Self::Weekdays if key % 7 < 5 => keen,
                    Self::Turnover if (first..first + 50).contains(&key) => keen,
                    Self::Teams if duty(5) => 80,
                    Self::Duos if duty(everyone / 2) => 80,
                    Self::Mild => 15 + 30 * usize::from(duty(5)),
                    _ => 2,
                };
                if dice.below(100) < percent {
                    visits.push((key, name));
                }
            }
        }
        let left = Vec::from_iter(visits.iter().copied().filter(|&(_, name)| name < names));
        visits.retain(|&(_, name)| name < pairs || name >= names);
        [dice.table("l", &left, lost), dice.table("r", &visits, lost)]
    }
}

/// Returns how many pairs have a confidence of 0.9 or more, and how many of those are right.
fn count_sure(pairs: &[Pair<&str, &str>]) -> (usize, usize) {
    let sure = pairs.iter().filter(|pair| pair.confidence >= 0.9);
    (
        sure.clone().count(),
        sure.filter(|pair| is_right(pair)).count(),
    )
}

fn join([left, right]: [Rows; 2]) -> Readings {
    Readings::from_rows(left, right).unwrap()
}

fn every_guess(case: &Readings) -> Vec<Pair<&str, &str>> {
    Matcher::new().min_confidence(0.0).run(case).unwrap().pairs
}

fn is_right(pair: &Pair<&str, &str>) -> bool {
    pair.right.ends_with(&format!("-{}", &pair.left[1..]))
}

/// Returns, for each of four bands of confidence, the number of pairs, the sum of their
/// confidences, and the number that are right.
fn bands(tables: impl IntoIterator<Item = [Rows; 2]>) -> [(f64, f64, f64); 4] {
    let mut bands = [(0.0, 0.0, 0.0); 4];
    for case in tables.into_iter().map(join) {
        for pair in every_guess(&case) {
            let band = &mut bands[[0.3, 0.6, 0.9].partition_point(|&edge| edge <= pair.confidence)];
            *band = (
                band.0 + 1.0,
                band.1 + pair.confidence,
                band.2 + f64::from(is_right(&pair)),
            );
        }
    }
    bands
}

#[test]
fn confidences_are_calibrated() {
    let tables = Company::ALL
        .into_iter()
        .flat_map(|company| [1, 2].map(|seed| company.tables(seed, 100, 50, 30)));
    let bands = bands(tables);
    for (count, promised, right) in bands {
        // A confidence that is too low is tolerated a little more than one that is too high.
        assert!(
            count >= 20.0 && (-0.15..0.1).contains(&((promised - right) / count)),
            "{bands:?}"
        );
    }
    assert!(bands[3].2 / bands[3].0 > 0.97, "{bands:?}");
}

#[test]
fn the_confidence_of_rare_names_is_not_too_high() {
    let bands = bands(
        [(1, [30, 30]), (2, [0, 50]), (3, [45, 15])].map(|(seed, lost)| {
            let mut dice = Dice::new(seed);
            let mut tables = dice.tables(400, 150, 6, lost);
            let strangers = dice.visits(1000..1060, 150, 6);
            tables[0].extend(dice.table("l", &strangers, 0));
            tables
        }),
    );
    assert!(
        bands
            .iter()
            .all(|(count, promised, right)| promised - right < 1.5 * count.sqrt()),
        "{bands:?}"
    );
    assert!(
        bands[3].0 > 300.0 && bands[3].2 / bands[3].0 > 0.97,
        "{bands:?}"
    );
}

#[test]
fn the_share_of_missed_rows_is_estimated_for_each_side() {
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
fn swapping_tables_reordering_rows_and_threads_change_no_pair() {
    let [left, right] = Dice::new(5).tables(150, 60, 6, [20, 30]);
    let case = join([left.clone(), right.clone()]);
    let pairs = every_guess(&case);
    assert!(pairs.is_sorted_by(|a, b| a.confidence >= b.confidence));

    let reversed = join([&left, &right].map(|rows| rows.iter().rev().cloned().collect()));
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    assert_eq!(pool.install(|| every_guess(&reversed)), pairs);

    let turned = join([right, left]);
    let as_given = pairs
        .iter()
        .map(|pair| ((pair.left, pair.right), (pair.confidence, pair.left_only)));
    let turned_back = every_guess(&turned)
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
fn companions_without_partners_are_seldom_sure() {
    let mut doubted = 0;
    for (company, seed) in Company::ALL.into_iter().zip(20..) {
        for names in [6, 20, 60] {
            let case = join(company.tables(seed, names, 0, 10));
            let matching = Matcher::new().run(&case).unwrap();
            assert!(count_sure(&matching.pairs).0 <= 3, "{company:?} {names}");
            doubted += matching.doubted;
        }
    }
    assert!(doubted > 50, "{doubted}");
}

#[test]
fn the_correction_for_company_loses_few_true_pairs() {
    for (pairs, least) in [(30, 105), (60, 295)] {
        let each = Company::ALL
            .map(|company| count_sure(&every_guess(&join(company.tables(30, 60, pairs, 10)))));
        let (given, right) = each
            .iter()
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        assert!(right >= least && 100 * right >= 97 * given, "{each:?}");
    }
}

#[test]
fn the_confidence_of_the_model_is_capped_below_one() {
    let case = join(Dice::new(11).tables(20, 400, 200, [1, 1]));
    let matching = Matcher::new().run(&case).unwrap();
    assert!(!matching.by_logic);
    assert_eq!(matching.pairs[0].confidence, 0.9999);
}

#[test]
fn a_time_limit_stops_a_match() {
    let case = join(Dice::new(11).tables(20, 40, 9, [9, 9]));
    let limit = std::time::Duration::ZERO;
    assert_eq!(
        Matcher::new().timeout(limit).run(&case),
        Err(MatchError::TimedOut(limit))
    );
}

#[test]
fn aliases_that_appear_together_are_found() {
    let mut dice = Dice::new(12);
    let visits = dice.visits(0..200, 96, 30);
    let (mut left, right) = (dice.table("l", &visits, 10), dice.table("r", &visits, 10));
    let seconds = dice.table(
        "l",
        &Vec::from_iter(visits.into_iter().filter(|visit| visit.1 < 60)),
        10,
    );
    left.extend(
        seconds
            .into_iter()
            .map(|(key, name)| (key, name.replace('l', "m"))),
    );
    let case = join([left, right]);
    let pairs = Matcher::new().aliases(true).run(&case).unwrap().pairs;
    let right = Vec::from_iter(pairs.iter().filter(|pair| is_right(pair)));
    assert!(
        right.iter().filter(|pair| pair.is_alias).count() >= 48
            && 100 * right.len() >= 97 * pairs.len()
    );
}

#[test]
fn aliases_that_appear_together_are_found_in_both_tables() {
    let mut dice = Dice::new(14);
    let visits = dice.visits(0..100, 120, 60);
    let mut tables = ["l", "r"].map(|side| dice.table(side, &visits, 10));
    for ((side, names), rows) in [("l", 0..20), ("r", 20..40)].into_iter().zip(&mut tables) {
        let own = Vec::from_iter(visits.iter().copied().filter(|it| names.contains(&it.1)));
        let seconds = dice.table(side, &own, 10).into_iter();
        rows.extend(seconds.map(|(key, name)| (key, name.replace(side, "m"))));
    }
    let case = join(tables);
    let (given, right) = count_sure(&Matcher::new().aliases(true).run(&case).unwrap().pairs);
    assert!(right >= 126 && given == right, "{right} of {given}");
}

/// Counts the sure pairs of `tables`, first as they are and then with `more` rows in the left one.
fn sure_with(tables: [Rows; 2], more: Rows) -> [(usize, usize); 2] {
    let mut lopsided = tables.clone();
    lopsided[0].extend(more);
    [tables, lopsided].map(|tables| count_sure(&every_guess(&join(tables))))
}

#[test]
fn companions_in_only_one_table_cost_few_pairs() {
    let mut dice = Dice::new(15);
    let mut visits = dice.visits(0..150, 2000, 16);
    let left = Vec::from_iter(visits.iter().copied().filter(|visit| visit.1 < 100));
    visits.retain(|visit| visit.1 >= 50);
    let tables = [dice.table("l", &left, 10), dice.table("r", &visits, 10)];
    let couples = dice.visits(200..240, 2000, 16).into_iter();
    let couples = Vec::from_iter(couples.flat_map(|(key, name)| [(key, name), (key, name + 40)]));
    let [before, after] = sure_with(tables, dice.table("l", &couples, 10));
    assert!(
        before.1 >= 35 && 100 * after.1 >= 88 * before.1 && after.0 == after.1,
        "{before:?} {after:?}"
    );
}

#[test]
fn many_lone_names_in_one_table_cause_few_wrong_pairs() {
    let mut dice = Dice::new(16);
    let strangers = dice.visits(1000..4000, 150, 4);
    let [before, after] = sure_with(
        Company::Duos.tables(16, 200, 100, 10),
        dice.table("l", &strangers, 0),
    );
    assert!(
        before.1 >= 50 && 100 * after.1 >= 88 * before.1 && 100 * after.1 >= 97 * after.0,
        "{before:?} {after:?}"
    );
}

#[test]
fn a_key_with_every_name_changes_few_pairs() {
    let mut tables = Dice::new(17).tables(1500, 1500, 12, [10, 10]);
    let before = count_sure(&every_guess(&join(tables.clone())));
    for rows in &mut tables {
        let batch = Vec::from_iter(rows.iter().map(|(_, name)| ("batch".into(), name.clone())));
        rows.extend(batch);
    }
    let after = count_sure(&every_guess(&join(tables)));
    assert!(
        100 * after.1 >= 95 * before.1 && 100 * after.1 >= 98 * after.0,
        "{before:?} {after:?}"
    );
}

#[test]
fn cancelling_stops_a_match_during_the_fit() {
    let case = join(Dice::new(11).tables(5000, 100, 9, [9, 9]));
    let cancel = Cancel::new();
    let progress = Progress::new();
    let matcher = Matcher::new().cancel_on(&cancel).tell(&progress);
    std::thread::scope(|scope| {
        let work = scope.spawn(|| matcher.run(&case));
        while progress.to_string().is_empty() && !work.is_finished() {
            std::thread::yield_now();
        }
        cancel.cancel();
        assert_eq!(work.join().unwrap(), Err(MatchError::Cancelled));
    });
    assert!(progress.to_string().starts_with("matching, "), "{progress}");
}

#[test]
fn bad_settings_empty_tables_and_timeouts_give_clear_errors() {
    let error = |matcher: Matcher, rows: &[(u8, u8)]| {
        let found = matcher.match_rows(rows.to_vec(), rows.to_vec());
        found.unwrap_err().to_string()
    };
    for confidence in [90.0, -0.1, f64::NAN] {
        assert!(
            error(Matcher::new().min_confidence(confidence), &[(1, 1)]).contains("from 0 to 1")
        );
    }
    assert!(error(Matcher::new().known([("1", "1")]), &[(1, 1)]).contains("names as text"));
    assert!(error(Matcher::new(), &[]).starts_with("both tables are empty"));
    let late = Matcher::new().timeout(std::time::Duration::ZERO);
    assert!(error(late, &[(1, 1)]).starts_with("no answer within the time limit"));
}

#[test]
fn an_explanation_agrees_with_the_pairs() {
    let case = join(Company::Duos.tables(18, 30, 15, 10));
    let (mut paired, mut doubted) = (0, 0);
    for name in (0..30).step_by(3).map(|name| format!("l{name}")) {
        let found = Matcher::new().explain(&name).run(&case).unwrap();
        let [why] = &found.explanations[..] else {
            panic!("{found:?}")
        };
        let best = &why.candidates[0];
        if let Some(pair) = found.pairs.iter().find(|pair| pair.left == name) {
            assert_eq!(
                (&*best.name, best.confidence, best.both, best.name_only),
                (pair.right, pair.confidence, pair.both, pair.left_only)
            );
            assert!(
                why.reason
                    .starts_with(&format!("{name} goes with {}", pair.right))
            );
            paired += 1;
        } else {
            assert!(why.reason.contains("is left alone"), "{why}");
        }
        doubted +=
            usize::from(why.reason.contains("company") && best.before_company > best.confidence);
        for ((key, own), other) in why
            .keys
            .iter()
            .zip(why.marks.chars())
            .zip(best.marks.chars())
        {
            let reading = case.iter().find(|it| it.key() == Some(key)).unwrap();
            assert_eq!(own == '#', reading.cards().any(|card| card == name));
            assert_eq!(other == '#', reading.words().any(|word| word == best.name));
        }
        let text = why.to_string();
        assert!(
            text.contains("shortened to") && text.lines().count() <= 24,
            "{text}"
        );
    }
    assert!(paired > 0 && doubted > 0, "{paired} {doubted}");
}

#[test]
fn a_team_mate_is_no_alias() {
    let case = join(Company::Teams.tables(13, 60, 30, 10));
    let pairs = Matcher::new().aliases(true).run(&case).unwrap().pairs;
    assert!(
        pairs.len() >= 20 && pairs.iter().all(|pair| !pair.is_alias),
        "{pairs:?}"
    );
}

#[test]
fn exact_readings_give_each_of_k_twins_confidence_one_over_k() {
    let puzzle = case("I II III IV -> one two three four;I -> one");
    let pairs = every_guess(&puzzle);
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
        every_guess(&case)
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
fn a_near_tie_is_never_sure() {
    let mut tables = Dice::new(8).tables(40, 80, 20, [10, 10]);
    // Each twin has one row of its own, which the other table lacks.
    for ((side, own), rows) in [("l", 20), ("r", 30)].into_iter().zip(&mut tables) {
        rows.extend((0..30).map(|n| ((n / 2).to_string(), format!("{side}twin{}", n % 2))));
        rows.push((own.to_string(), format!("{side}twin0")));
    }
    let case = join(tables);
    let twins = every_guess(&case)
        .into_iter()
        .filter(|pair| pair.left.contains("twin"));
    let confidences = Vec::from_iter(twins.map(|pair| pair.confidence));
    assert!(
        confidences.len() == 2 && confidences.iter().all(|p| (0.4..0.7).contains(p)),
        "{confidences:?}"
    );
}

#[test]
fn an_alias_that_takes_over_is_paired_only_with_the_setting() {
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

/// Returns the reason that the matcher gives for the partner of `name`, or for its lack of one.
fn reason(case: &Readings, name: &str) -> String {
    let found = Matcher::new().explain(name).run(case).unwrap();
    found.explanations[0].reason.clone()
}

#[test]
fn keys_beyond_the_other_tables_period_are_left_out() {
    let [mut left, mut right] = Dice::new(20).tables(60, 90, 60, [5, 5]);
    left.retain(|(key, _)| key.parse::<u32>().unwrap() < 60);
    right.retain(|(key, _)| key.parse::<u32>().unwrap() >= 25);
    left.push(("0".into(), "early".into()));
    let case = join([left, right]);
    let found = Matcher::new().run(&case).unwrap();
    let (given, right) = count_sure(&found.pairs);
    assert!(right >= 50 && given == right, "{right} of {given}");
    assert_eq!(found.keys_left_out, [25, 30]);
    assert!(found.missed.unwrap().iter().all(|&share| share < 0.1));
    assert!(found.unpaired.contains(&Alone::Left("early", 1)));
    let why = reason(&case, "early");
    assert!(
        why.ends_with("1 of its keys cannot count, as the other table does not cover them."),
        "{why}"
    );

    let known = Matcher::new()
        .known([("early", "r0-0")])
        .run(&case)
        .unwrap();
    assert!(known.pairs.iter().any(|pair| pair.left == "early"));
    assert_eq!(known.warnings, [""; 0]);
}

#[test]
fn tables_without_a_common_key_give_no_pair() {
    let [left, mut right] = Dice::new(21).tables(60, 10, 10, [0, 0]);
    right.iter_mut().for_each(|(key, _)| key.push('x'));
    let case = join([left, right]);
    let found = Matcher::new()
        .min_confidence(0.0)
        .aliases(true)
        .run(&case)
        .unwrap();
    assert_eq!((found.pairs.len(), found.keys_left_out), (0, [10, 10]));
}

#[test]
#[cfg(feature = "tables")]
fn keys_that_hold_one_name_stay_evidence_even_with_shared_keys() {
    use soothsat::tables::{Columns, Table};

    let mut dice = Dice::new(22);
    let visits = dice.visits(0..300, 20_000, 12);
    let csv = [("l", 0..160), ("r", 140..300)].map(|(side, names)| {
        let own = Vec::from_iter(visits.iter().copied().filter(|it| names.contains(&it.1)));
        let rows = dice.table(side, &own, 10).into_iter();
        rows.fold(format!("key,{side}\n"), |text, (key, name)| {
            text + &key + "," + &name + "\n"
        })
    });
    let [plain, shared] = [false, true].map(|only_shared| {
        let [left, right] = csv
            .each_ref()
            .map(|text| Table::read("table", text.as_bytes()).unwrap());
        let columns = Columns::new().shared_keys(only_shared);
        Matcher::new().match_tables(left, right, &columns).unwrap()
    });
    assert_eq!(plain.matches, shared.matches);
    assert_eq!(
        (plain.matches.keys_left_out, plain.joined.remedies),
        ([0, 0], vec![])
    );
    let pairs = &plain.matches.pairs;
    let is_right = |pair: &Pair<String, String>| pair.right.ends_with(&pair.left.replace('l', "-"));
    assert!(pairs.len() >= 12 && pairs.iter().all(is_right), "{pairs:?}");
}

#[test]
fn being_under_every_key_is_no_evidence() {
    let [mut left, _] = Dice::new(23).tables(20, 100, 20, [0, 0]);
    let [_, mut right] = Dice::new(24).tables(20, 100, 20, [0, 0]);
    left.extend((0..100).map(|key| (key.to_string(), "bot".into())));
    right.extend((0..100).map(|key| (key.to_string(), "cron".into())));
    let case = join([left, right]);
    assert_eq!(Matcher::new().run(&case).unwrap().pairs, []);
    assert!(reason(&case, "bot").contains("100 of 100 keys, but unrelated names"));
}

#[test]
fn team_mates_are_seldom_sure_when_keys_are_few() {
    let mut wrong = 0;
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let on_duty = Vec::from_iter((0..11 * 30).map(|_| dice.below(10) < 4));
        let mut visits = Vec::new();
        for name in 0..45 {
            let team = dice.below(11);
            let percent = |key: &usize| if on_duty[team * 30 + key] { 70 } else { 5 };
            let keys = (0..30).filter(|key| dice.below(100) < percent(key));
            visits.extend(keys.map(|key| (key, name)));
        }
        let tables = [("l", 0..30), ("r", 15..45)].map(|(side, names)| {
            let own = Vec::from_iter(visits.iter().copied().filter(|it| names.contains(&it.1)));
            dice.table(side, &own, 20)
        });
        let (given, right) = count_sure(&every_guess(&join(tables)));
        wrong += given - right;
    }
    assert!(wrong <= 4, "{wrong}");
}

#[test]
fn feeding_sure_pairs_back_as_known_loses_no_other_pairs() {
    let (mut before, mut after) = (0, 0);
    for seed in 0..10 {
        let mut dice = Dice::new(seed);
        let visits = dice.visits(0..75, 30, 14);
        let case = join([("l", 0..50), ("r", 25..75)].map(|(side, names)| {
            let own = Vec::from_iter(visits.iter().copied().filter(|it| names.contains(&it.1)));
            dice.table(side, &own, 20)
        }));
        let first = Matcher::new().run(&case).unwrap().pairs;
        let known = first.iter().filter(|pair| pair.confidence >= 0.9);
        let matcher = Matcher::new().known(known.map(|pair| (pair.left, pair.right)));
        let second = matcher.run(&case).unwrap().pairs;
        let others = |pairs: &[Pair<&str, &str>], below: f64| {
            pairs
                .iter()
                .filter(|pair| pair.confidence < below && is_right(pair))
                .count()
        };
        before += others(&first, 0.9);
        after += others(&second, 1.0);
    }
    assert!(before >= 20 && after >= before, "{before} {after}");
}

#[test]
fn a_known_pair_keeps_its_alias() {
    let [mut left, right] = Dice::new(9).tables(100, 400, 40, [3, 3]);
    for (key, name) in &mut left {
        if name.ends_with('0') && key.parse::<u32>().unwrap() < 130 {
            *name = name.replace('l', "m");
        }
    }
    let case = join([left, right]);
    let matcher = Matcher::new().aliases(true);
    let (aliases, firsts): (Vec<_>, Vec<_>) = matcher
        .run(&case)
        .unwrap()
        .pairs
        .into_iter()
        .partition(|pair| pair.is_alias);
    let has_alias = |pair: &&Pair<&str, &str>| aliases.iter().any(|it| it.right == pair.right);
    let known = firsts
        .iter()
        .filter(has_alias)
        .map(|pair| (pair.left, pair.right));
    let again = matcher.known(known).run(&case).unwrap().pairs;
    assert!(aliases.len() >= 5);
    for alias in &aliases {
        assert!(
            again
                .iter()
                .any(|it| (it.left, it.right) == (alias.left, alias.right)),
            "{alias:?}"
        );
    }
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

#[test]
fn rows_of_any_type_match_as_their_text_does() {
    let mut dice = Dice::new(1);
    let visits = (0..60_u32).flat_map(|day| (0..12_u64).map(move |who| (day, who)));
    let left = Vec::from_iter(visits.filter(|_| dice.below(4) == 0));
    let kept = left
        .iter()
        .enumerate()
        .filter(|&(row, &(_, who))| row % 7 > 0 && who > 0);
    let right = Vec::from_iter(kept.map(|(_, &(day, who))| (day, (who, 'x'))));
    let found = Matcher::new()
        .match_rows(left.clone(), right.clone())
        .unwrap();
    assert!(
        found.pairs.len() == 11
            && found
                .pairs
                .iter()
                .all(|pair| pair.right == (pair.left, 'x'))
    );
    assert!(matches!(found.unpaired[..], [Alone::Left(0, _)]));

    let text = Readings::from_rows(
        left.iter()
            .map(|(day, who)| (day.to_string(), who.to_string())),
        right
            .iter()
            .map(|(day, who)| (day.to_string(), format!("{who:?}"))),
    );
    let text = text.unwrap();
    for (ours, theirs) in found
        .pairs
        .iter()
        .zip(Matcher::new().run(&text).unwrap().pairs)
    {
        assert!((ours.confidence - theirs.confidence).abs() < 1e-9);
    }
}

#[test]
fn the_types_of_a_match_are_send_and_sync() {
    fn send_and_sync<T: std::fmt::Debug + Send + Sync>() {}
    send_and_sync::<(Matcher, MatchError)>();
}

#[test]
fn a_cancelled_matcher_gives_no_pairs() {
    let cancel = Cancel::new();
    cancel.cancel();
    let case = one_group(3);
    assert_eq!(
        Matcher::new().cancel_on(&cancel).run(&case),
        Err(MatchError::Cancelled)
    );
}
