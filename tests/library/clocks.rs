//! Logs with clock times, in which `l7` goes with `r92`: the two numbers add up to 99.

use soothsat::Remedy;
use soothsat::matching::Matcher;
use soothsat::tables::{Columns, Joined, Table, TableError, Window};

use crate::support::Dice;

/// In milliseconds, as all times here are.
const HOUR: i64 = 3_600_000;
type Log = Vec<(i64, String)>;

/// 1,500 events of 100 people within `span`. Each log loses a tenth, and `stamp` is the right clock.
fn logs(seed: u8, span: i64, stamp: impl Fn(i64, &mut Dice) -> i64) -> [Log; 2] {
    let (mut dice, mut logs) = (Dice::new(seed), [Log::new(), Log::new()]);
    for _ in 0..1500 {
        let (time, who) = (dice.below(span as usize) as i64, dice.below(100));
        let rows = [
            (time, format!("l{who}")),
            (stamp(time, &mut dice), format!("r{}", 99 - who)),
        ];
        for (log, row) in logs.iter_mut().zip(rows) {
            log.extend((dice.below(10) > 0).then_some(row));
        }
    }
    logs
}

fn join_rows(rows: [Vec<[String; 2]>; 2], columns: &Columns) -> Result<Joined, TableError> {
    let [left, right] = rows;
    Table::from_rows("L", ["at", "id"], left)?
        .join(Table::from_rows("R", ["at", "user"], right)?, columns)
}

fn join(logs: [Log; 2], columns: &Columns) -> Joined {
    let row = |(time, name): (i64, String)| [(1_700_000_000_000 + time).to_string(), name];
    join_rows(logs.map(|log| log.into_iter().map(row).collect()), columns).unwrap()
}

fn auto() -> Columns {
    Columns::new().within(Window::Auto)
}

/// How many pairs are sure. All of them must be right.
fn sure(joined: &Joined) -> usize {
    let found = Matcher::new()
        .min_confidence(0.9)
        .run(&joined.readings)
        .unwrap();
    let number = |name: &str| name[1..].parse::<usize>().unwrap();
    assert!(
        found
            .pairs
            .iter()
            .all(|pair| number(pair.left) + number(pair.right) == 99)
    );
    found.pairs.len()
}

#[test]
fn the_shift_and_the_window_are_found() {
    for (span, shift, delay) in [
        (4 * HOUR, -23 * HOUR, 15_000),
        (60_000, 8 * HOUR + 123, 100),
    ] {
        let logs = logs(1, span, |time, dice| {
            time + shift + dice.below(delay) as i64
        });
        let joined = join(logs, &auto());
        let (clock, delay) = (joined.clock.unwrap(), delay as f64);
        let late = clock.shift.seconds() * 1000.0 - shift as f64;
        assert!((0.0..delay).contains(&late), "{clock}");
        assert!(
            (0.5..2.0).contains(&(clock.window.as_millis() as f64 / delay)),
            "{clock}"
        );
        assert!(sure(&joined) >= 97, "{clock}");
    }
}

#[test]
fn logs_of_different_events_have_no_shift() {
    for span in [HOUR / 60, 9 * HOUR] {
        let ([left, _], [_, right]) = (logs(2, span, |t, _| t), logs(3, span, |t, _| t));
        let joined = join([left, right], &auto());
        assert!(joined.clock.is_none() && joined.warnings[0].starts_with("no shift stands out"));
        assert_eq!(sure(&joined), 0);
    }
}

#[test]
fn summer_time_is_told() {
    let logs = logs(4, 200 * HOUR, |time, _| {
        time + HOUR * i64::from(time > 130 * HOUR)
    });
    let joined = join(logs, &auto());
    assert_eq!(joined.clock.unwrap().shift.seconds(), 0.0);
    assert!(
        joined.warnings[0].contains("also line up at a shift of 1h"),
        "{:?}",
        joined.warnings
    );
}

#[test]
fn only_the_period_of_both_logs_counts() {
    let [left, mut right] = logs(5, 50 * HOUR, |time, _| time + 700);
    right.retain(|&(time, _)| time > 30 * HOUR);
    let columns = Columns::new()
        .within("2s".parse().unwrap())
        .shift("0".parse().unwrap());
    let joined = join([left, right], &columns);
    assert!(
        joined.warnings[0].starts_with("L: left out 8"),
        "{:?}",
        joined.warnings
    );
    assert!(sure(&joined) >= 90);
}

#[test]
fn times_that_are_seldom_equal_point_to_a_window() {
    let logs = logs(6, HOUR, |time, dice| time + dice.below(50) as i64);
    assert_eq!(join(logs, &Columns::new()).remedies[0], Remedy::Within);
}

#[test]
fn each_table_spells_its_times_its_own_way() {
    let columns = Columns::new()
        .within("1s".parse().unwrap())
        .shift("0s".parse().unwrap());
    let with = |times: &[&str]| {
        let rows =
            |times: &[&str]| Vec::from_iter(times.iter().map(|&time| [time.into(), "a".into()]));
        join_rows([rows(&["2024-01-31T09:00:00Z"]), rows(times)], &columns)
    };
    for time in [
        "2024-01-31 09:00:00",
        "2024-01-31T14:30:00.25+05:30",
        "2024-01-31 01:00:00 -0800",
        "2024-01-31 09:00:00 UTC",
        "1706691600",
        "1706691600.5",
        "1706691600250",
        "20240131090000",
    ] {
        assert_eq!(
            with(&[time]).unwrap().readings.to_string(),
            "1\na -> a",
            "{time}"
        );
    }
    assert_eq!(with(&["1706691600", "soon"]).unwrap_err().line(), Some(2));
    assert!(
        with(&["2023-01-31 09:00"])
            .unwrap_err()
            .to_string()
            .contains("no common period")
    );
}
