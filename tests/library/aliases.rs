//! Tests the search for second partners: aliases, and names that change hands.

use std::collections::BTreeSet;

use soothsat::cards::Readings;
use soothsat::matching::{Matcher, Matches};

use crate::dice::Dice;

/// Two logs of 20 people on 100 days, and the pairs that are true in them.
struct Logs {
    case: Readings,
    truth: BTreeSet<(String, String)>,
}

impl Logs {
    /// Person `n` is `user{n}` on the right. `badges` gives their left names on a day, and each log
    /// loses `percent_lost` of its rows.
    fn new(seed: u8, percent_lost: usize, badges: impl Fn(usize, usize) -> Vec<usize>) -> Self {
        let mut dice = Dice::new(seed);
        let (mut left, mut right, mut truth) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (day, person) in (0..100).flat_map(|day| (0..20).map(move |person| (day, person))) {
            if dice.below(10) < 3 {
                right.push((day.to_string(), format!("user{person}")));
                for badge in badges(person, day) {
                    left.push((day.to_string(), format!("badge{badge}")));
                    truth.insert((format!("badge{badge}"), format!("user{person}")));
                }
            }
        }
        left.retain(|_| dice.below(100) >= percent_lost);
        right.retain(|_| dice.below(100) >= percent_lost);
        let case = Readings::from_rows(left, right).unwrap();
        Self { case, truth }
    }

    /// Person 0 uses badge 99 on every third day.
    fn with_one_alias(seed: u8) -> Self {
        Self::new(seed, 5, |person, day| {
            vec![if person == 0 && day % 3 == 0 {
                99
            } else {
                person
            }]
        })
    }

    fn run(&self, matcher: Matcher) -> Matches<&str, &str> {
        matcher.min_confidence(0.9).run(&self.case).unwrap()
    }

    #[track_caller]
    fn assert_finds_the_truth(&self) {
        let pairs = self.run(Matcher::new().aliases(true)).pairs;
        let found = pairs.iter().map(|it| (it.left.into(), it.right.into()));
        assert_eq!(BTreeSet::from_iter(found), self.truth);
        assert_eq!(pairs.len(), self.truth.len());
    }

    fn reason(&self, matcher: Matcher, name: &str) -> String {
        self.run(matcher.explain(name))
            .explanations
            .remove(0)
            .reason
    }
}

#[test]
fn a_single_alias_is_found_and_marked() {
    for logs in (1..4).map(Logs::with_one_alias) {
        logs.assert_finds_the_truth();
        let pairs = logs.run(Matcher::new().aliases(true)).pairs;
        let aliases = pairs.iter().filter(|pair| pair.is_alias);
        assert_eq!(Vec::from_iter(aliases.map(|it| it.left)), ["badge99"]);
    }
}

#[test]
fn a_badge_that_is_replaced_halfway_is_found_in_clean_logs() {
    let badges = |person, day| vec![if person == 0 && day >= 50 { 99 } else { person }];
    Logs::new(1, 0, badges).assert_finds_the_truth();
}

#[test]
fn the_holders_of_badges_that_change_hands_are_found() {
    let badges = |person: usize, day| vec![person ^ usize::from(person < 6 && day >= 65)];
    let (mut exist, mut given, mut right) = (0, 0, 0);
    for logs in (1..6).map(|seed| Logs::new(seed, 5, badges)) {
        let pairs = logs.run(Matcher::new().aliases(true)).pairs;
        let found = pairs.iter().map(|it| (it.left.into(), it.right.into()));
        exist += logs.truth.len();
        given += pairs.len();
        right += found.filter(|pair| logs.truth.contains(pair)).count();
    }
    // One-to-one pairs could hold only 100 of the 130.
    assert!(
        100 * right >= 95 * exist && 100 * right >= 98 * given,
        "{right} right of {given} given and {exist} that exist"
    );
}

#[test]
fn two_badges_under_the_very_same_keys_are_both_found() {
    let badges = |person, _| {
        if person == 0 {
            vec![0, 99]
        } else {
            vec![person]
        }
    };
    Logs::new(4, 0, badges).assert_finds_the_truth();
}

#[test]
fn logs_without_aliases_get_no_second_partner() {
    for seed in 1..6 {
        let logs = Logs::new(seed, 10, |person, _| vec![person]);
        logs.assert_finds_the_truth();
        assert_eq!(logs.run(Matcher::new()).second_partners, 0);
    }
}

#[test]
fn without_the_setting_a_second_partner_is_counted_but_not_paired() {
    let logs = Logs::with_one_alias(1);
    let found = logs.run(Matcher::new());
    assert_eq!(found.second_partners, 1);
    assert!(found.pairs.iter().all(|pair| pair.left != "badge99"));
    assert_eq!(logs.run(Matcher::new().aliases(true)).second_partners, 0);
}

#[test]
fn either_known_name_of_a_person_leads_to_the_other() {
    let logs = Logs::with_one_alias(1);
    for (known, other) in [("badge0", "badge99"), ("badge99", "badge0")] {
        let matcher = Matcher::new().aliases(true).known([(known, "user0")]);
        let pairs = logs.run(matcher).pairs;
        let own = pairs.iter().filter(|pair| pair.right == "user0");
        assert_eq!(Vec::from_iter(own.map(|it| it.left)), [known, other]);
    }
}

#[test]
fn an_explanation_names_the_second_partner() {
    let logs = Logs::with_one_alias(1);
    for (aliases, name, end) in [
        (
            true,
            "user0",
            "user0 has both badge0 and badge99, which take turns.",
        ),
        (
            true,
            "badge99",
            "user0 has both badge99 and badge0, which take turns.",
        ),
        (
            false,
            "badge99",
            "if aliases were allowed, it would likely be paired with user0.",
        ),
    ] {
        let reason = logs.reason(Matcher::new().aliases(aliases), name);
        assert!(reason.ends_with(end), "{reason}");
    }
    let together = Logs::new(4, 0, |person, _| vec![person, person + 50]);
    let reason = together.reason(Matcher::new().aliases(true), "user0");
    assert!(reason.ends_with("which appear together."), "{reason}");
}
