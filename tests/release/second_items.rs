//! Every item that the second release made public, with its exact type.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::time::Duration;

use soothsat::cards::{
    self, Amo, Assignment, BuildError, Cases, Conflict, DecodeError, DimacsError, Engine, Evidence,
    Export, Family, FormulaSize, Generator, LieBounds, LikelyPair, Matcher, Matching, Model,
    PushError, Puzzle, Readings, Report, Rule, SolveError, Solver, Stage, Tolerance, Tracker,
    Wording, Work,
};
use soothsat::{ParseError, Printable, Remedy, Syntax};

type Outcome = Result<(), Box<dyn Error>>;

fn value<T: Clone + Debug + Eq + Send + Sync>() {}
fn choice<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn shown<T: Display + Clone + Debug + Send + Sync>() {}
fn fresh<T: Default + Clone + Debug + Send + Sync>() {}
fn error<T: Error + Send + Sync + 'static>() {}
fn compared<T: Clone + Debug + PartialEq + Send + Sync>() {}
fn held<T: Debug + Send + Sync>() {}
fn fused<T: FusedIterator>() {}

fn one_lie() -> Readings {
    Readings::new([(["A"], ["x"]), (["A"], ["x"]), (["A"], ["y"])]).unwrap()
}

#[test]
fn traits() {
    value::<(Readings, Conflict<'_>, Model, Work, LieBounds, PushError)>();
    choice::<(Amo, Rule, Tolerance, Remedy)>();
    fresh::<(
        Matcher,
        Rule,
        Tolerance,
        Tracker<u8, u8>,
        Wording,
        Work,
        LieBounds,
    )>();
    compared::<(Matching<'_>, LikelyPair<'_>)>();
    held::<Export<'_>>();
    fused::<Cases<&[u8], Readings>>();
    shown::<Amo>();
    shown::<Rule>();
    shown::<Readings>();
    shown::<Evidence<'_>>();
    shown::<Wording>();
    shown::<LieBounds>();
    shown::<Printable<'_>>();
    error::<DecodeError>();
    error::<PushError>();
    let _: fn(&Solver, &Readings) -> Result<Report, SolveError> = Solver::infer;
    let _: for<'c> fn(&Solver, &'c Readings) -> Result<Evidence<'c>, SolveError> = Solver::evidence;
    let _: for<'c> fn(&Matcher, &'c Readings) -> Result<Matching<'c>, SolveError> = Matcher::run;
    let _: fn(&BuildError) -> &[Remedy] = BuildError::remedies;
    let amos = [
        Amo::Pairwise,
        Amo::Ladder,
        Amo::Commander,
        Amo::Product,
        Amo::Binary,
    ];
    assert!(Amo::ALL.starts_with(&amos));
    assert!(Rule::ALL.starts_with(&[Rule::Exact, Rule::ExtraWords, Rule::SilentCards]));
    assert_eq!(format!("{:>12}", Rule::ExtraWords), " extra-words");
    assert_eq!(Printable("a\tb").to_string(), r"a\tb");
}

#[test]
fn readings() -> Outcome {
    let rows = Readings::from_rows([("mon", "A"), ("mon", "B")], [("mon", "x")])?;
    let reading = rows.reading(1).unwrap();
    assert_eq!((reading.key(), rows.iter().len()), (Some("mon"), 1));
    assert_eq!(reading.place().to_string(), "1 (key mon)");
    rows.check(Tolerance::new().allow(Rule::SilentCards))?;
    let uneven = Puzzle::try_from(rows).unwrap_err();
    assert_eq!(uneven.remedies(), [Remedy::SilentCards, Remedy::Lies]);
    let puzzle = Puzzle::try_from(one_lie())?;
    assert_eq!(
        (&*puzzle, Readings::from(puzzle.clone())),
        (&one_lie(), one_lie())
    );
    Solver::new().report(&Box::new(puzzle))?;

    let cases = cards::parse(&b"1\na, b -> x y z\n"[..]).syntax(Syntax::Literal);
    let mut cases = cases.tolerate(Tolerance::new().allow(Rule::ExtraWords));
    let _: Readings = cases.next().unwrap()?;
    let warnings: Vec<ParseError> = cases.take_warnings();
    assert_eq!(warnings[0].remedies(), [Remedy::Tables]);
    let _ = [Remedy::Literal, Remedy::ExtraWords];
    Ok(cases.stop()?)
}

#[test]
fn lies() -> Outcome {
    let solver = Solver::new()
        .tolerate(Tolerance::new().lies(1))
        .certain(true);
    let sat = solver
        .clone()
        .engine(Engine::Sat)
        .amo(Amo::Ladder)
        .order(false)
        .count_derived(true);
    let Report {
        work,
        groups,
        lies,
        certain,
        false_readings,
        ..
    } = sat.infer(&one_lie())?;
    assert_eq!(
        (groups, lies, false_readings),
        (None::<usize>, Some(1_usize), Some(vec![3_usize]))
    );
    assert_eq!(certain.unwrap().word("A"), Some("x"));
    let Work {
        formulas,
        variables,
        clauses_written,
        clauses_loaded,
        solves,
        clauses_derived,
        ..
    } = work.unwrap();
    let _: [u64; 6] = [
        formulas,
        variables,
        clauses_written,
        clauses_loaded,
        solves,
        clauses_derived.unwrap(),
    ];

    let case = one_lie();
    let evidence = solver.evidence(&case)?;
    assert!(!evidence.wording().is_cut());
    let Evidence {
        report,
        witnesses,
        conflicts,
        ..
    } = evidence;
    let _: (Report, Option<[Assignment; 2]>) = (report, witnesses);
    let Conflict {
        readings,
        false_reading,
        cards,
        words,
        ..
    } = conflicts[0].clone();
    assert_eq!(
        (readings, false_reading, cards, words),
        (vec![1, 3], Some(3), vec!["A"], vec![])
    );
    let _: Wording = cards::explain(&Puzzle::try_from(one_lie())?).wording();

    let late = solver
        .clone()
        .timeout(Duration::ZERO)
        .infer(&case)
        .unwrap_err();
    assert!(late.is_time_out());
    let SolveError::Unfinished { cause, bounds, .. } = late else {
        panic!()
    };
    let _: (Box<SolveError>, usize, Option<usize>) = (cause, bounds.at_least, bounds.at_most);
    assert_eq!(
        solver.engine(Engine::Signature).infer(&case),
        Err(SolveError::NeedsSearch)
    );
    let _ = [SolveError::TooDeep, SolveError::TooManyPairs(1_u64)];

    let covers = Generator::new(1)
        .family(Family::Cover)
        .cards(3)
        .tolerate(Tolerance::new());
    assert!(covers.cases()?.next().is_some());
    Ok(())
}

#[test]
fn export() -> Outcome {
    let puzzle = Puzzle::builder().reading(["I"], ["one"]).build()?;
    let first = Solver::new().export(&puzzle, Stage::First)?.labels(true);
    let _: FormulaSize = first.size();
    first.write(Vec::new())?;
    assert!(first.is_satisfiable()?);
    assert!(matches!(
        first.prove(Vec::new()),
        Err(DimacsError::Satisfiable)
    ));
    let Model {
        assignment,
        false_readings,
        ..
    } = first.decode(&b"v 1 0"[..])?.unwrap();
    assert_eq!(
        (assignment.word("I"), false_readings),
        (Some("one"), vec![])
    );
    assert!(matches!(
        first.decode(&b"SAT"[..]),
        Err(DecodeError::NoValues)
    ));
    assert!(matches!(
        first.decode(&b"v -1 0"[..]),
        Err(DecodeError::Misfit(_))
    ));
    assert!(matches!(
        first.decode(&b"hello"[..]),
        Err(DecodeError::Text(_))
    ));
    Ok(Solver::new()
        .export(&puzzle, Stage::Blocked)?
        .prove(Vec::new())?)
}

#[test]
fn tracker() -> Outcome {
    let mut tracker: Tracker<String, u8> = Tracker::new();
    tracker.push(["A".to_owned()], [1])?;
    assert_eq!(
        (tracker.word("A"), tracker.card(&1)),
        (Some(&1), Some(&"A".into()))
    );
    assert_eq!(tracker.certain().count(), 1);
    assert_eq!(tracker.push(["A".to_owned()], [2]), Err(PushError::Fooled));
    let _ = [PushError::RepeatedCard, PushError::RepeatedWord];
    Ok(())
}

#[test]
fn matcher() -> Outcome {
    let case = Readings::new([(["A"], ["x"])])?;
    let matcher = Matcher::new().min_confidence(0.5).aliases(true);
    let Matching {
        pairs,
        names,
        alone,
        missed,
        ..
    } = matcher.run_with_progress(&case, |_: f64| {})?;
    assert_eq!(
        (names, alone, missed),
        ([1_usize; 2], [0_usize; 2], Some([0.0_f64; 2]))
    );
    let LikelyPair {
        left,
        right,
        confidence,
        both,
        left_only,
        right_only,
        runner_up,
        is_alias,
        ..
    } = pairs[0];
    assert_eq!(
        (left, right, confidence, runner_up, is_alias),
        ("A", "x", 1.0_f64, None::<&str>, false)
    );
    assert_eq!([both, left_only, right_only], [1_usize, 0, 0]);
    Ok(())
}

#[test]
#[cfg(feature = "tables")]
fn tables() -> Outcome {
    use soothsat::cards::{Columns, Joined, Table, TableError};

    fresh::<Columns>();
    held::<(Table, Joined)>();
    error::<TableError>();
    let join = |columns: Columns| {
        let table = || Table::read("table", &b"day,a,b\n1,x,y\n"[..]);
        table()?.join(table()?, &columns)
    };
    let Joined {
        readings,
        columns,
        warnings,
        ..
    } = join(Columns::new().on("day").left("a").right("b"))?;
    let _: (Readings, [String; 2], Vec<String>) = (readings, columns, warnings);
    let on = Columns::new().on("day");
    for (columns, remedy) in [
        (Columns::new(), Remedy::KeyColumn),
        (on.clone(), Remedy::LeftColumn),
        (on.left("a"), Remedy::RightColumn),
    ] {
        let error = join(columns).unwrap_err();
        assert_eq!(
            (error.remedies(), error.line()),
            (&[remedy][..], None::<u64>)
        );
    }
    Ok(())
}
