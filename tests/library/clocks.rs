//! Joining logs by their times. In these logs `l7` goes with `r92`, since the two numbers add up to
//! 99.

use std::time::Duration;

use soothsat::matching::MatchError;
use soothsat::matching::Matcher;
use soothsat::tables::{Columns, Joined, Table, TableError, Window};
use soothsat::{Cancel, Remedy};

use crate::dice::Dice;

/// All times in these tests are in milliseconds.
const HOUR: i64 = 3_600_000;
type Log = Vec<(i64, String)>;

/// Makes two logs of 1,500 events of 100 people within `span`. Each log loses a tenth of them, and
/// `stamp` gives the time of an event by the right clock.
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

/// Counts the sure pairs, and asserts that all of them are right.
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
fn unrelated_jobs_with_the_same_period_have_no_shift() {
    let mut dice = Dice::new(12);
    let logs = ["l", "r"].map(|side| {
        let runs = |job: usize| {
            let period = [15, 30, 60, 120][job % 4];
            let minutes = (dice.below(period)..1440).step_by(period);
            minutes.map(move |minute| (60_000 * minute as i64, format!("{side}{job}")))
        };
        (0..20).flat_map(runs).collect()
    });
    let joined = join(logs, &auto());
    assert_eq!(joined.clock, None);
}

#[test]
fn a_step_for_summer_time_gets_a_warning() {
    let logs = logs(4, 200 * HOUR, |time, _| {
        time + HOUR * i64::from(time > 130 * HOUR)
    });
    let joined = join(logs, &auto());
    assert_eq!(joined.clock.unwrap().shift.seconds(), 0.0);
    assert!(
        joined.warnings[0].contains("the shift steps from 0s to 1h"),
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
fn the_common_spellings_of_time_need_no_format() {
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
        "31/Jan/2024:10:00:00 +0100",
        "Wed, 31 Jan 2024 09:00:00 +0000",
        "Wed Jan 31 04:00:00 2024 -0500",
        "2024-01-31 09:00:00.25 +0000 UTC",
        "Jan 31, 2024 9:00:00\u{202F}AM",
        "2024-01-31T10:00:00+01:00[Europe/Paris]",
    ] {
        assert_eq!(
            with(&[time]).unwrap().readings.to_string(),
            "1\na -> a",
            "{time}"
        );
    }
    for (time, cause) in [
        ("soon", "is not a time"),
        ("2024-01-31T10:00:00[Europe/Paris]", "gives no offset"),
    ] {
        let error = with(&["1706691600", time]).unwrap_err();
        assert!(
            error.line() == Some(2) && error.to_string().contains(cause),
            "{error}"
        );
        assert_eq!(error.remedies(), [Remedy::TimeFormat]);
    }
    assert!(
        with(&["2023-01-31 09:00"])
            .unwrap_err()
            .to_string()
            .contains("no common period")
    );
}

#[test]
fn a_time_format_reads_spellings_that_are_not_recognised() {
    let rows = |times: [&str; 2], names: [&str; 2]| {
        Vec::from_iter((0..2).map(|row| [times[row], names[row]].map(String::from)))
    };
    let with = |format: &str, times| {
        let columns = (Columns::new().within("1s".parse().unwrap()))
            .shift("0s".parse().unwrap())
            .time_formats("auto".parse().unwrap(), format.parse().unwrap());
        let new_year = rows(["2023-12-31 18:00", "2024-01-01 06:00"], ["a", "b"]);
        join_rows([new_year, rows(times, ["x", "y"])], &columns)
    };
    for (format, times) in [
        ("%b %e %H:%M:%S", ["Dec 31 18:00:00", "Jan  1 06:00:00"]),
        ("%Y%m%d%H%M", ["202312311800", "202401010600"]),
        ("excel", ["45291.75", "45292.25"]),
    ] {
        let joined = with(format, times).unwrap();
        assert_eq!(joined.readings.to_string(), "2\na -> x\nb -> y");
        // Without it, they are refused or lie in another period, and that is told.
        assert_eq!(
            with("auto", times).unwrap_err().remedies(),
            [Remedy::TimeFormat]
        );
    }
    assert_eq!(
        with("excel", ["45291.75", "noon"]).unwrap_err().line(),
        Some(2)
    );
}

#[test]
fn a_log_that_fits_into_one_window_gets_a_warning() {
    let rows =
        |name: &str| Vec::from_iter((1..5).map(|n| [format!("45355.{n}"), format!("{name}{n}")]));
    let joined = join_rows(
        [rows("l"), rows("r")],
        &Columns::new().within("30s".parse().unwrap()),
    )
    .unwrap();
    assert!(joined.warnings[0].contains("1970-01-01 12:35:55, fall within one window"));
    assert!(joined.remedies.contains(&Remedy::TimeFormat));
}

#[test]
fn equal_times_win_over_a_burst_of_rows_around_them() {
    // Teams of ten act within five seconds, and the right log has every other row.
    let (mut dice, mut logs) = (Dice::new(7), [Log::new(), Log::new()]);
    for _ in 0..100 {
        let (start, team) = (dice.below(HOUR as usize), dice.below(10));
        for row in 0..10 {
            let (time, who) = (
                (start + dice.below(5000)) as i64,
                10 * team + dice.below(10),
            );
            logs[0].push((time, format!("l{who}")));
            logs[1].extend((row % 2 == 0).then(|| (time, format!("r{}", 99 - who))));
        }
    }
    assert!(sure(&join(logs, &auto())) >= 95);
}

#[test]
fn a_timetable_does_not_hide_the_shift() {
    // The same slots every day echo a day away.
    let (mut dice, mut logs) = (Dice::new(8), [Log::new(), Log::new()]);
    let slots = Vec::from_iter((0..100).map(|_| 5 * (72 + dice.below(192)) as i64));
    for minute in (0..10).flat_map(|day| slots.iter().map(move |slot| day * 1440 + slot)) {
        let (who, late) = (dice.below(100), 180 + dice.below(4) as i64);
        logs[0].push((60_000 * minute, format!("l{who}")));
        logs[1].push((60_000 * (minute + late), format!("r{}", 99 - who)));
    }
    let joined = join(logs, &auto());
    assert!((joined.clock.unwrap().shift.seconds() / 60.0 - 181.5).abs() < 3.0);
    assert!(sure(&joined) >= 96);
}

#[test]
fn the_window_is_found_for_a_given_shift_and_the_reverse() {
    let logs = logs(9, 20 * HOUR, |time, dice| {
        time + HOUR + dice.below(9000) as i64
    });
    let with_window = Columns::new().within("10s".parse().unwrap());
    for columns in [with_window, auto().shift("1h".parse().unwrap())] {
        assert!(sure(&join(logs.clone(), &columns)) >= 97);
    }
}

#[test]
fn logs_that_are_days_apart_get_their_shift() {
    let joined = join(logs(10, 500 * HOUR, |time, _| time + 288 * HOUR), &auto());
    assert_eq!(joined.clock.unwrap().shift.to_string(), "288h");
}

#[test]
fn a_stray_time_does_not_stretch_the_period() {
    let [mut left, right] = logs(11, 50 * HOUR, |time, _| time);
    left.retain(|&(time, _)| time > 25 * HOUR);
    left.push((-1_700_000_000_000, "l0".into()));
    let joined = join([left, right], &auto());
    assert!(
        joined.periods.unwrap()[0]
            .to_string()
            .starts_with("2023-11-15")
    );
    let [missed, _] = Matcher::new()
        .run(&joined.readings)
        .unwrap()
        .missed
        .unwrap();
    assert!(missed < 0.15, "{missed}");
}

#[test]
fn rows_must_agree_in_the_by_column_to_be_joined() {
    let table =
        |name, rows: [[&str; 3]; 2]| Table::from_rows(name, ["at", "site", name], rows).unwrap();
    let left = table("id", [["60", "north", "a"], ["60", "south", "b"]]);
    let right = table("user", [["61", "South", "y"], ["61", "north", "x"]]);
    let columns = Columns::new().within("5s".parse().unwrap()).by(["site"]);
    let joined = left.join(right, &columns.shift("0s".parse().unwrap()));
    assert_eq!(joined.unwrap().readings.to_string(), "2\na -> x\nb -> y");
}

#[test]
fn a_join_can_be_stopped() {
    let (cancel, limit) = (Cancel::new(), Duration::ZERO);
    cancel.cancel();
    for (columns, cause) in [
        (auto().timeout(limit), MatchError::TimedOut(limit)),
        (Columns::new().cancel_on(&cancel), MatchError::Cancelled),
    ] {
        let rows = [0, 1].map(|_| vec![["60", "a"].map(String::from)]);
        assert_eq!(
            join_rows(rows, &columns).unwrap_err().gave_up(),
            Some(cause)
        );
    }
}
