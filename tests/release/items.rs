//! Every public item of the first release, with its exact type.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::time::Duration;

use soothsat::bruno::{self, Misfit, Swing, Swings};
use soothsat::cards::{
    self, Assignment, BuildError, Cases, DimacsError, Encoding, Engine, Explanation, Family,
    FormulaSize, GenerateError, Generator, Group, Puzzle, PuzzleBuilder, Reading, Reason, Report,
    SolveError, Solver, Stage, Verdict, VerdictKind,
};
use soothsat::{ParseError, Syntax};

fn value<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
fn choice<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn named<T: Display + Default>() {}
fn error<T: Error + Send + Sync + 'static>() {}
fn shared<T: Clone + Debug + Send + Sync>() {}

#[test]
fn traits_and_signatures() {
    value::<(
        Puzzle,
        Verdict,
        Assignment,
        Report,
        FormulaSize,
        Reason<'static>,
    )>();
    value::<(
        BuildError,
        SolveError,
        GenerateError,
        bruno::Explanation,
        Misfit,
    )>();
    choice::<(
        Syntax,
        Engine,
        Encoding,
        Family,
        Stage,
        VerdictKind,
        Swing,
        bruno::Verdict,
    )>();
    shared::<(
        Solver,
        Generator,
        PuzzleBuilder,
        Explanation,
        Group,
        Reading,
    )>();
    let _ = [named::<Engine>, named::<Encoding>, named::<Family>];
    let _ = [
        error::<ParseError>,
        error::<BuildError>,
        error::<SolveError>,
    ];
    let _ = [error::<DimacsError>, error::<GenerateError>];
    let _: fn(&Puzzle) -> Result<Verdict, SolveError> = cards::solve;
    let _: fn(&Solver, &Puzzle) -> Result<Verdict, SolveError> = Solver::solve;
    let _: fn(&Solver, &Puzzle) -> Result<Report, SolveError> = Solver::report;
    let _: fn(&Puzzle) -> Explanation<'_> = cards::explain;
    let _: fn(PuzzleBuilder) -> Result<Puzzle, BuildError> = PuzzleBuilder::build;
    assert_eq!(
        (
            Encoding::default(),
            Engine::default(),
            Family::default(),
            Syntax::default()
        ),
        (
            Encoding::Pruned,
            Engine::Auto,
            Family::Judge,
            Syntax::Lenient
        )
    );
    assert_eq!(Encoding::ALL[..2], [Encoding::Pruned, Encoding::Direct]);
    assert_eq!(
        Engine::ALL[..4],
        [
            Engine::Auto,
            Engine::Sat,
            Engine::Backtrack,
            Engine::Signature
        ]
    );
    assert_eq!(
        Family::ALL[..4],
        [
            Family::Judge,
            Family::Sparse,
            Family::OneGroup,
            Family::Pigeonhole
        ]
    );
    assert_eq!(VerdictKind::ALL.len(), 3);
}

#[test]
fn the_card_puzzle() -> Result<(), Box<dyn Error>> {
    let generator = Generator::new(7).family(Family::Judge).cards(3).readings(3);
    let text = generator
        .verdict(VerdictKind::Damned)
        .cases()?
        .next()
        .unwrap();
    let mut cases: Cases<&[u8]> = cards::parse(text.as_bytes()).syntax(Syntax::Strict);
    let puzzle: Puzzle = cases.next().unwrap()?;
    assert!(cases.title_lines().is_empty());
    let _: &dyn FusedIterator<Item = Result<Puzzle, ParseError>> = &cases;
    let reading: Reading<'_> = puzzle.readings().next().unwrap();
    assert_eq!(
        (reading.cards().len(), reading.line()),
        (reading.words().len(), Some(2))
    );

    let solver = Solver::default()
        .engine(Engine::Sat)
        .encoding(Encoding::Pruned);
    let Report {
        verdict,
        engine,
        formula,
        nodes,
        ..
    } = solver.timeout(Duration::MAX).report(&puzzle)?;
    let FormulaSize {
        variables,
        clauses,
        literals,
        ..
    } = formula.unwrap();
    assert_eq!(
        (engine, nodes, variables, clauses, literals),
        (Engine::Sat, None, 3, 3, 3)
    );
    assert_eq!(verdict.kind(), VerdictKind::Damned);
    let assignment = match verdict {
        Verdict::Damned(assignment) => assignment,
        Verdict::Dazed | Verdict::Fooled => panic!(),
    };
    assert!(
        assignment
            .iter()
            .all(|(card, word)| assignment.word(card) == Some(word))
    );
    assert!(cards::assignments(&puzzle).eq([assignment]));

    let explanation = cards::explain(&puzzle);
    assert_eq!(explanation.count(), Some(1_u128));
    assert!(
        explanation
            .groups()
            .all(|g| g.cards().len() == g.words().len() && g.readings().len() > 0)
    );
    match explanation.reason() {
        Reason::Damned { assignment, .. } => assert_eq!(assignment.iter().len(), 3),
        Reason::Dazed {
            witnesses: [_, _],
            next_draw,
            ..
        } => panic!("{next_draw:?}"),
        Reason::Fooled {
            conflict,
            shared_cards,
            shared_words,
            repairs,
            ..
        } => {
            panic!("{:?}", (conflict, shared_cards, shared_words, repairs))
        }
    }
    for stage in [Stage::First, Stage::Blocked] {
        let header = match stage {
            Stage::First => "p cnf 3 3\n",
            Stage::Blocked => "p cnf 3 4\n",
        };
        let mut file = Vec::new();
        match cards::write_dimacs(&puzzle, Encoding::Pruned, stage, &mut file) {
            Err(
                DimacsError::Formula(SolveError::TooLarge(_) | SolveError::TimedOut(_))
                | DimacsError::Io(_),
            ) => panic!(),
            other => other?,
        }
        assert!(String::from_utf8(file)?.contains(header));
    }
    let uneven = PuzzleBuilder::default().reading(["I"], ["x", "y"]).build();
    assert_eq!(uneven.unwrap_err().reading(), 1);
    Ok(())
}

#[test]
fn the_rally() -> Result<(), ParseError> {
    let swings: Swings<&[u8]> = bruno::swings(&b"2 lob backhand"[..]).syntax(Syntax::Literal);
    assert!(swings.title_lines().is_empty());
    let rally: Vec<Swing> = swings.collect::<Result<_, _>>()?;
    let bruno::Explanation {
        verdict, misfit, ..
    } = bruno::explain(&rally);
    let Misfit {
        swing,
        after,
        played,
        expected,
        ..
    } = misfit.unwrap();
    assert_eq!(
        (swing, after, played, expected),
        (2, Swing::Lob, Swing::Backhand, &[Swing::Lob][..])
    );
    assert_eq!(verdict, bruno::Verdict::BruNo);
    assert_eq!(
        bruno::judge([Swing::Forehand; 2]),
        bruno::Verdict::NotEnoughInformation
    );
    assert_eq!(
        bruno::judge([Swing::ALL[2]; 2]),
        bruno::Verdict::PossibleBruno
    );
    assert_eq!(bruno::generate(1, 2).count(), 4);
    let error = bruno::parse(&b"3"[..]).unwrap_err();
    assert!(error.line() == 1 && error.io_error().is_none());
    Ok(())
}
