//! Every item that the third release made public, with its exact type.

use std::error::Error;
use std::fmt::Debug;

use soothsat::Cancel;
use soothsat::cards::{self, Engine, Readings, SolveError, Solved, Solver, Tolerance, VerdictKind};
use soothsat::matching::{Alone, LikelyPair, Matcher, Matches, Matching, Pair};

type Outcome = Result<(), Box<dyn Error>>;

fn held<T: Clone + Debug + Send + Sync>() {}
fn compared<T: Clone + Debug + PartialEq + Send + Sync>() {}

fn two_pairs() -> Readings {
    Readings::new([(["A"], ["x"]), (["B"], ["y"])]).unwrap()
}

#[test]
fn cancelling() {
    held::<Cancel>();
    let (cancel, case): (Cancel, _) = (Cancel::default(), two_pairs());
    let solver = Solver::new()
        .tolerate(Tolerance::new().lies(1))
        .cancel_on(&cancel);
    let matcher = Matcher::new().cancel_on(&Cancel::new()).cancel_on(&cancel);
    assert!(solver.report(&case).is_ok() && matcher.run(&case).is_ok());
    cancel.clone().cancel();
    assert!(matches!(solver.report(&case), Err(SolveError::Cancelled)));
    assert!(matches!(matcher.run(&case), Err(SolveError::Cancelled)));
}

#[test]
fn ids_of_any_type() -> Outcome {
    compared::<(
        Solved<u8, char>,
        Matches<u8, char>,
        Pair<u8, char>,
        Alone<u8, char>,
    )>();
    let solver = Solver::new()
        .tolerate(Tolerance::new().lies(1))
        .certain(true);
    let solved: Solved<u8, char> =
        solver.solve_readings([([7], ['a']), ([7], ['a']), ([7], ['b'])])?;
    let _: Engine = solved.engine;
    assert_eq!(
        (solved.verdict, solved.lies),
        (VerdictKind::Damned, Some(1_usize))
    );
    assert_eq!(solved.assignment, Some(vec![(7, 'a')]));
    assert_eq!(solved.certain, solved.assignment);
    assert_eq!(solved.false_readings, Some(vec![3_usize]));

    let found: Matches<u8, char> =
        Matcher::new().match_rows([(1, 7), (2, 8)], [(1, 'a'), (2, 'b')])?;
    let pair: &Pair<u8, char> = &found.pairs[0];
    assert_eq!(
        (pair.left, pair.right, pair.runner_up, pair.is_alias),
        (7, 'a', None, false)
    );
    assert_eq!(
        (pair.confidence, pair.both, pair.left_only, pair.right_only),
        (1.0, 1, 0, 0)
    );
    assert_eq!(
        (found.names, found.alone, found.missed),
        ([2, 2], [0, 0], Some([0.0, 0.0]))
    );
    assert_eq!((found.doubted, found.by_logic), (0_usize, true));
    Ok(())
}

#[test]
fn known_pairs_and_lone_names() -> Outcome {
    let case = Readings::new([(["A", "B"], ["x", "y"]), (["C", "D"], ["v", "w"])])?;
    let found: Matching<'_> =
        Matcher::new().run_given(&case, &[("A", "y"), ("Z", "z")], |_: f64| {})?;
    let pairs: &[LikelyPair<'_>] = &found.pairs;
    assert!(
        pairs
            .iter()
            .map(|pair| (pair.left, pair.right))
            .eq([("A", "y"), ("B", "x")])
    );
    let lone = found.unpaired.iter().map(|alone| match *alone {
        Alone::Left(name, keys) | Alone::Right(name, keys) => (name, keys),
    });
    assert!(lone.eq([("C", 1_usize), ("D", 1), ("v", 1), ("w", 1)]));
    let _: (&[String], cards::Matching<'_>) = (&found.warnings, found.clone());
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn json() -> Outcome {
    use serde_json::{json, to_value};

    let case = two_pairs();
    let solved = Solver::new().solve_readings([([7], ["a"])])?;
    assert_eq!(to_value(&solved)?["assignment"], json!({"7": "a"}));
    assert_eq!(to_value(Solver::new().report(&case)?)?["verdict"], "damned");
    assert_eq!(to_value(Solver::new().evidence(&case)?)?["count"], "1");
    assert_eq!(
        to_value(&Matcher::new().run(&case)?.pairs[0])?["right"],
        "x"
    );
    assert_eq!(to_value(Alone::<_, u8>::Left("A", 2))?["left_only"], 2);
    Ok(())
}

#[cfg(feature = "tables")]
mod tables {
    use std::borrow::Cow;
    use std::time::Duration;

    use soothsat::Remedy;
    use soothsat::tables::{Clock, Columns, Joined, Shift, Table, TableError, Window, tidy};

    use super::*;

    fn table(text: &str) -> Table {
        Table::read("table", text.as_bytes()).unwrap()
    }

    #[test]
    fn by_keys() -> Outcome {
        compared::<(Clock, Shift, Window)>();
        held::<Columns>();
        let left = Table::read_in(
            "windows-1252",
            "left",
            &b"day,id\n1,\xe9\n1,none\n2,B\n"[..],
        )?;
        let right = Table::from_rows("right", ["date", "user"], [["1", "x"]])?;
        let columns = Columns::new()
            .left_on(["day"])
            .right_on(["date"])
            .left("id")
            .right("user");
        let columns = columns.header(true).missing(["none"]).shared_keys(true);
        let joined: Joined = left.join(right, &columns)?;
        let found = Matcher::new().run(&joined.readings)?;
        assert_eq!((found.pairs[0].left, found.names), ("é", [1, 1]));
        assert_eq!(
            (&joined.columns, joined.clock),
            (&["id", "user"].map(String::from), None)
        );
        assert_eq!(joined.key_columns, [["day"], ["date"]]);
        let _: (&[String], &[Remedy]) = (&joined.warnings, &joined.remedies);

        let known: Vec<(String, String)> =
            table("user,id\nx,A\n").pairs(&joined.columns, &columns, false)?;
        assert_eq!(known, [("A".into(), "x".into())]);
        assert_eq!(tidy(" a "), Cow::Borrowed("a"));
        Ok(())
    }

    #[test]
    fn by_times() -> Outcome {
        let (window, shift) = (
            Window::Fixed(Duration::from_secs(30)),
            Shift::from_seconds(-3600.0),
        );
        assert_eq!(
            ("30s".parse::<Window>()?, "auto".parse::<Window>()?),
            (window, Window::Auto)
        );
        assert_eq!(("-1h".parse::<Shift>()?, shift.seconds()), (shift, -3600.0));
        let left = table("time,id\n2024-03-04 09:00:00,A\n2024-03-04 12:00:00,B\n");
        let right = table("time,user\n2024-03-04 08:00:05,x\n2024-03-04 11:00:05,y\n");
        let joined = left.join(
            right,
            &Columns::new().on("time").within(window).shift(shift),
        )?;
        let clock: Clock = joined.clock.unwrap();
        assert_eq!(
            (clock.shift, clock.window),
            (shift, Duration::from_secs(30))
        );
        assert_eq!(clock.to_string(), format!("shift {shift}, window 30s"));
        assert_eq!(Matcher::new().run(&joined.readings)?.pairs.len(), 2);
        Ok(())
    }

    #[test]
    fn errors() {
        let error: TableError = Table::read("left", &b"day,id\n1,\xe9\n"[..]).err().unwrap();
        assert_eq!(
            (error.line(), error.remedies()),
            (Some(2_u64), &[Remedy::Charset][..])
        );
        let _: Box<dyn Error + Send + Sync> = error.into();
        let _ = [
            Remedy::KeyColumn,
            Remedy::LeftColumn,
            Remedy::RightColumn,
            Remedy::OwnKeys,
            Remedy::NoHeader,
            Remedy::Missing,
            Remedy::SharedKeys,
            Remedy::Within,
            Remedy::Shift,
            Remedy::MoreTime,
        ];
    }
}
