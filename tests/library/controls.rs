//! Tables in which a control explains the evidence as well as a pair does: names that stay for a run
//! of keys, and team-mates. `l7` goes with `r7`.

use soothsat::cards::Readings;
use soothsat::matching::{Matcher, Matches};

use crate::dice::Dice;

type Rows = Vec<(usize, String)>;

/// Returns (year, holder) for one post over 120 years. A year of change may have both holders.
fn rota(dice: &mut Dice) -> Vec<(usize, usize)> {
    let (mut rows, mut year, mut holder) = (Vec::new(), 1, 0);
    while year < 120 {
        let (start, end) = (
            year - usize::from(dice.below(3) == 0),
            year + 1 + dice.below(5),
        );
        rows.extend((start..end.min(120)).map(|year| (year, holder)));
        (year, holder) = (end, holder + 1);
    }
    rows
}

/// Returns the rows that one `side` logs of the `visits`, of which it loses a tenth.
fn logged(dice: &mut Dice, side: &str, visits: &[(usize, usize)]) -> Rows {
    let kept = visits.iter().filter(|_| dice.below(10) > 0);
    kept.map(|&(key, who)| (key, format!("{side}{who}")))
        .collect()
}

/// Makes the tables of two unrelated posts.
fn two_posts(seed: u8) -> [Rows; 2] {
    let mut dice = Dice::new(seed);
    ["l", "stranger"].map(|side| {
        let rows = rota(&mut dice).into_iter();
        rows.map(|(year, who)| (year, format!("{side}{who}")))
            .collect()
    })
}

fn case(tables: &[Rows; 2]) -> Readings {
    let [left, right] = tables
        .each_ref()
        .map(|rows| rows.iter().map(|(key, name)| (key.to_string(), name)));
    Readings::from_rows(left, right).unwrap()
}

/// Returns the numbers of right and of wrong pairs with a confidence of 0.9 or more.
fn sure(matcher: Matcher, tables: &[Rows; 2]) -> [usize; 2] {
    let case = case(tables);
    let pairs = matcher.min_confidence(0.9).run(&case).unwrap().pairs;
    let right = pairs
        .iter()
        .filter(|it| it.left[1..] == it.right[1..])
        .count();
    [right, pairs.len() - right]
}

fn every_guess(tables: &[Rows; 2]) -> Matches<String, String> {
    let matcher = Matcher::new().min_confidence(0.0);
    matcher.run(&case(tables)).unwrap().into_owned()
}

#[test]
fn the_holders_of_two_unrelated_posts_are_not_paired() {
    let (mut wrong, mut doubted) = ([0; 2], 0);
    for tables in (0..50).map(two_posts) {
        for aliases in [false, true] {
            wrong[usize::from(aliases)] += sure(Matcher::new().aliases(aliases), &tables)[1];
        }
        doubted += every_guess(&tables).doubted;
    }
    // Of some 2,000 holders, a few share their only year by chance.
    assert!(
        wrong[0].max(wrong[1]) <= 5 && doubted > 500,
        "{wrong:?} {doubted}"
    );
}

#[test]
fn the_holders_of_one_post_are_paired() {
    let mut dice = Dice::new(1);
    let visits = rota(&mut dice);
    let tables = ["l", "r"].map(|side| logged(&mut dice, side, &visits));
    let [right, wrong] = sure(Matcher::new(), &tables);
    let holders = visits[visits.len() - 1].1 + 1;
    assert!(10 * right >= 8 * holders && wrong == 0, "{right} {wrong}");
}

#[test]
fn many_true_pairs_do_not_vouch_for_unrelated_runs() {
    let mut dice = Dice::new(2);
    let visits = Vec::from_iter((0..3600).map(|n| (dice.below(120), 100 + n % 300)));
    let mut tables = two_posts(2);
    for (side, rows) in ["l", "r"].into_iter().zip(&mut tables) {
        rows.extend(logged(&mut dice, side, &visits));
    }
    let [right, wrong] = sure(Matcher::new(), &tables);
    assert!(right >= 290 && wrong == 0, "{right} {wrong}");
}

/// Makes tables of 600 visitors each, of whom 300 are in both. Most come on one day, and the rest on two
/// days in a row, so all count as keeping runs. One regular comes every day.
fn visitors(seed: u8) -> [Rows; 2] {
    let (mut dice, mut tables) = (Dice::new(seed), [Vec::new(), Vec::new()]);
    for who in 0..=900 {
        let first = dice.below(3000);
        let days = match who {
            450 => 0..3001,
            _ => first..first + 1 + usize::from(who % 5 == 0),
        };
        for (side, name, has) in [(0, "l", who < 600), (1, "r", who >= 300)] {
            let rows = days.clone().filter(|_| has);
            tables[side].extend(rows.map(|day| (day, format!("{name}{who}"))));
        }
    }
    tables
}

#[test]
fn the_sampling_error_of_the_slides_does_not_lower_rare_names() {
    // With these seeds, a single slide of each name leaves hardly any pair sure.
    for seed in [5, 13, 29] {
        let [right, wrong] = sure(Matcher::new(), &visitors(seed));
        assert!(right >= 200 && right >= 9 * wrong, "{right} {wrong}");
    }
}

#[test]
fn the_slides_follow_the_keys_and_not_the_rows() {
    let tables = two_posts(3);
    let expected = every_guess(&tables);
    let mut shuffled = tables.clone();
    for rows in &mut shuffled {
        rows.sort_by_key(|(key, _)| key * 47 % 127);
    }
    assert_eq!(every_guess(&shuffled), expected);

    // Keys of any type are ordered too. The order of the names decides ties, so it may move a little.
    let [left, right] = shuffled;
    let found = Matcher::new()
        .min_confidence(0.0)
        .match_rows(left, right)
        .unwrap();
    assert!(found.doubted > 0 && found.pairs[0].confidence < 0.9);
}

#[test]
#[cfg(feature = "tables")]
fn dates_are_slid_in_order_of_time_however_they_are_spelled() {
    use soothsat::tables::{Columns, Table};

    let tables = two_posts(4);
    let spellings: [fn(usize) -> String; 3] = [
        |n| format!("2024-{:02}-{:02}", 1 + n / 28, 1 + n % 28),
        |n| format!("{}/{}/2024", 1 + n % 28, 1 + n / 28),
        |n| format!("week {n}"),
    ];
    for spell in spellings {
        let [left, right] = [0, 1].map(|side| {
            let rows = tables[side]
                .iter()
                .map(|(key, name)| [spell(*key), name.clone()]);
            Table::from_rows("table", ["key", ["a", "b"][side]], rows).unwrap()
        });
        let found = Matcher::new()
            .min_confidence(0.0)
            .match_tables(left, right, &Columns::new());
        assert_eq!(found.unwrap().matches, every_guess(&tables));
    }
}

/// Makes tables of 100 people with 30 keys each. Of those below `mates`, every two always work together.
fn teams(seed: u8, mates: usize) -> [Rows; 2] {
    let (mut dice, mut visits) = (Dice::new(seed), Vec::new());
    for who in (0..100).filter(|&who| who >= mates || who % 2 == 0) {
        for _ in 0..30 {
            let key = dice.below(365);
            visits.extend((who..=who + usize::from(who < mates)).map(|who| (key, who)));
        }
    }
    ["l", "r"].map(|side| logged(&mut dice, side, &visits))
}

#[test]
fn team_mates_are_a_coin_flip_and_the_others_stay_sure() {
    for (seed, mates) in [(1, 100), (2, 100), (3, 30), (4, 2)] {
        assert_eq!(sure(Matcher::new(), &teams(seed, mates)), [100 - mates, 0]);
    }
    let unsure = every_guess(&teams(3, 30)).pairs.split_off(70);
    let mean = unsure.iter().map(|pair| pair.confidence).sum::<f64>() / 30.0;
    assert!(unsure.len() == 30 && (0.4..0.6).contains(&mean), "{mean}");
}

#[test]
fn one_known_pair_settles_two_team_mates() {
    assert_eq!(
        sure(Matcher::new().known([("l0", "r0")]), &teams(4, 2)),
        [100, 0]
    );
}

#[test]
fn an_explanation_names_the_rule_that_lowered_a_pair() {
    let reasons = |tables: [Rows; 2], words: &str| {
        let case = case(&tables);
        let why = |who: usize| {
            Matcher::new()
                .explain(format!("l{who}"))
                .run(&case)
                .unwrap()
        };
        (0..20)
            .filter(|&who| why(who).explanations[0].reason.contains(words))
            .count()
    };
    assert!(reasons(two_posts(3), "when one table's keys are slid") >= 10);
    // The model itself sees that the tenth has a rival, and the explanation names that.
    assert_eq!(reasons(teams(3, 10), "their team-mates"), 9);
}
