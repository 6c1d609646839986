//! Logs in which a wrong shift fits about as well as the right one. `l7` goes with `r7`.

use soothsat::Remedy;
use soothsat::matching::Matcher;
use soothsat::tables::{Columns, Matched, Table, Window};

use crate::dice::Dice;

/// In seconds, as all times here are.
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// 2024-03-04 00:00:00.
const START: i64 = 1_709_510_400;

/// Rows of a time and the number of a name.
type Log = Vec<(i64, i64)>;

fn below(dice: &mut Dice, limit: i64) -> i64 {
    dice.below(limit as usize) as i64
}

fn auto() -> Columns {
    Columns::new().within(Window::Auto)
}

fn shifted(shift: &str) -> Columns {
    auto().shift(shift.parse().unwrap())
}

fn run(matcher: Matcher, [left, right]: &[Log; 2], columns: &Columns) -> Matched {
    let table = |side: &str, log: &Log| {
        let row = |&(time, who): &(i64, i64)| [(START + time).to_string(), format!("{side}{who}")];
        Table::from_rows(side, ["at", side], log.iter().map(row)).unwrap()
    };
    let (left, right) = (table("l", left), table("r", right));
    matcher.match_tables(left, right, columns).unwrap()
}

/// How many pairs are sure, and the warnings. Every sure pair must be right.
fn sure(logs: &[Log; 2], columns: &Columns) -> (usize, String) {
    let found = run(Matcher::new().min_confidence(0.9), logs, columns);
    for pair in &found.matches.pairs {
        assert_eq!(pair.left[1..], pair.right[1..]);
    }
    let warnings = [found.joined.warnings, found.matches.warnings].concat();
    (found.matches.pairs.len(), warnings.join("\n"))
}

/// Attempts that end two or three seconds after they start. The first few stand `alone`, and each of
/// the others ends in the second in which the next one starts.
fn attempts(count: i64, alone: i64) -> [Log; 2] {
    let (mut dice, mut logs, mut now) = (Dice::new(1), [Log::new(), Log::new()], 0);
    for who in 0..count {
        logs[0].push((now, who));
        now += 2 + i64::from(dice.below(4) == 0);
        logs[1].push((now, who));
        if who < alone {
            now += 3 + below(&mut dice, 20);
        }
    }
    logs
}

/// Each person has a time of day, and keeps to it within a minute on each of ten days.
fn commuters(dice: &mut Dice, people: std::ops::Range<i64>) -> Log {
    let days = people.flat_map(|who| (0..10).map(move |day| (day, who)));
    let row = |(day, who)| (day * DAY + 9 * HOUR + who % 4 * 1000 + below(dice, 60), who);
    days.map(row).collect()
}

/// Twelve events for each of 20 people, at any time within ten days.
fn visitors(dice: &mut Dice) -> Log {
    (0..240).map(|n| (below(dice, 10 * DAY), n % 20)).collect()
}

#[test]
fn events_that_run_back_to_back_ask_for_the_shift() {
    let logs = attempts(60, 0);
    let found = run(Matcher::new().explain("l7"), &logs, &auto());
    assert!(found.matches.pairs.is_empty() && found.joined.clock.is_none());
    assert_eq!(found.joined.remedies, [Remedy::Shift]);
    let tie = "too few names meet again and again to confirm a shift; the best fit is at";
    assert!(found.joined.warnings[0].contains(tie), "{found:?}");
    assert!(found.matches.explanations[0].reason.contains(tie));
    assert_eq!(sure(&logs, &shifted("2s")).0, 60);
}

#[test]
fn logs_in_which_each_name_comes_once_ask_for_the_shift() {
    // Jobs of any length, each of which ends as the next starts, fit perfectly at the wrong shift 0s.
    let mut dice = Dice::new(6);
    let mut times = Vec::from_iter((0..=60).map(|_| 60 * below(&mut dice, 1440)));
    times.sort_unstable();
    let serial: [Log; 2] =
        [0, 1].map(|side| times[side..side + 60].iter().copied().zip(0..).collect());
    // A second row in the same visit, as when a train arrives and departs, confirms nothing.
    let dwelling = serial.clone().map(|log| {
        let twice = log
            .into_iter()
            .flat_map(|(time, who)| [(time, who), (time + 20, who)]);
        twice.collect()
    });
    for logs in [serial, dwelling, attempts(150, 60)] {
        let (pairs, warnings) = sure(&logs, &auto());
        assert!(
            pairs == 0 && warnings.contains("only if you know the delay"),
            "{warnings}"
        );
    }
    assert_eq!(
        sure(&attempts(150, 60), &shifted("2s")),
        (150, String::new())
    );
}

#[test]
fn strangers_who_keep_the_same_hours_are_not_joined() {
    let mut dice = Dice::new(2);
    let logs = [commuters(&mut dice, 0..4), commuters(&mut dice, 4..8)];
    let (pairs, warnings) = sure(&logs, &auto());
    assert!(
        pairs == 0 && warnings.contains("no rows were joined"),
        "{warnings}"
    );
    let (pairs, warnings) = sure(&logs, &shifted("0s"));
    assert!(
        pairs == 0 && warnings.contains("4 pairs may only keep the same hours"),
        "{warnings}"
    );
}

#[test]
fn a_habit_is_not_sure_even_if_other_pairs_settle_the_clock() {
    let mut dice = Dice::new(3);
    let left = visitors(&mut dice);
    let right = Vec::from_iter(
        left.iter()
            .map(|&(time, who)| (time + below(&mut dice, 90), who)),
    );
    let logs = [
        [left, commuters(&mut dice, 100..101)].concat(),
        [right, commuters(&mut dice, 104..105)].concat(),
    ];
    let found = run(Matcher::new().explain("r104"), &logs, &auto());
    assert_eq!(found.matches.pairs.len(), 20);
    assert_eq!(found.matches.alone, [1, 1]);
    let in_two_calls = Matcher::new().run(&found.joined.readings).unwrap();
    assert_eq!(in_two_calls.into_owned().pairs, found.matches.pairs);
    let why = &found.matches.explanations[0];
    assert!(
        why.reason
            .contains("may only keep the same hours: they meet 10 times"),
        "{why}"
    );
    assert_eq!(why.candidates[0].confidence, 0.5);

    let known = run(Matcher::new().known([("l100", "r104")]), &logs, &auto());
    assert_eq!(known.matches.pairs.len(), 21);
}

#[test]
fn a_log_that_repeats_each_event_an_hour_later_shows_no_habit() {
    let left = visitors(&mut Dice::new(4));
    let twice = left
        .iter()
        .flat_map(|&(time, who)| [(time, who), (time + HOUR, who)]);
    let right = twice.collect();
    assert_eq!(sure(&[left, right], &auto()).0, 20);
}

#[test]
fn a_step_in_hourly_appointments_gives_no_sure_pair() {
    // Each client has the same hour on 15 days. The left clock goes forward on day 15, 19 March.
    let slots = (0..30).flat_map(|day| (8..14).map(move |hour| (day, hour)));
    let right =
        Vec::from_iter(slots.map(|(day, hour)| (day * DAY + hour * HOUR, day / 15 * 100 + hour)));
    let forward = |&(time, who): &(i64, i64)| (time + HOUR * i64::from(time > 15 * DAY), who);
    let logs = [right.iter().map(forward).collect(), right];
    for columns in [auto(), shifted("0s")] {
        let (pairs, warnings) = sure(&logs, &columns);
        assert!(pairs == 0 && !warnings.contains("steps"), "{warnings}");
    }
}

#[test]
fn a_heartbeat_shows_no_step() {
    let left = visitors(&mut Dice::new(7));
    let beats = (0..10 * DAY).step_by(300).map(|time| (time, 100));
    let left = Vec::from_iter(left.into_iter().chain(beats));
    let right = left.iter().map(|&(time, who)| (time + HOUR, who)).collect();
    let found = run(Matcher::new().min_confidence(0.9), &[left, right], &auto());
    assert_eq!(found.joined.clock.unwrap().shift.to_string(), "1h");
    assert_eq!(
        (found.matches.pairs.len(), found.joined.warnings),
        (20, vec![])
    );
}

#[test]
fn a_clock_that_steps_by_an_hour_and_back_is_corrected_both_times() {
    let mut dice = Dice::new(5);
    // Each name has its three rows on one day, so a name that is paired has been given the right shift.
    let time = |who: i64, dice: &mut Dice| who / 10 * DAY + 60 * below(dice, 1440);
    let left = Vec::from_iter((0..900).map(|n| (time(n / 3, &mut dice), n / 3)));
    let is_ahead = |time| (10 * DAY..20 * DAY).contains(&time);
    let ahead = |&(time, who): &(i64, i64)| (time + HOUR * i64::from(is_ahead(time)), who);
    let right = left.iter().map(ahead).collect();
    let logs = [left, right];
    for columns in [auto(), shifted("0s")] {
        let (pairs, warnings) = sure(&logs, &columns);
        assert!(pairs >= 280, "{pairs}, {warnings}");
        assert!(
            warnings.contains("from 0s to 1h") && warnings.contains("1 more time"),
            "{warnings}"
        );
    }
}
