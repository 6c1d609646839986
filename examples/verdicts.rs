//! Handling each verdict with its explanation.
//!
//! `cargo run --example verdicts`

use soothsat::cards::{self, Solver, Verdict};

const CASES: &str = "\
2
IV 3S -> the king will come
IV -> a king
1
I II -> one two
3
I -> one
II -> two
I -> two
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for puzzle in cards::parse(CASES.as_bytes()) {
        let puzzle = puzzle?;
        let evidence = Solver::new().evidence(&puzzle)?;
        match &evidence.report.verdict {
            Verdict::Damned(assignment) => {
                for (card, word) in assignment.iter() {
                    println!("{card} means {word}");
                }
            }
            Verdict::Dazed => {
                let next_draw = evidence.next_draw().unwrap_or_default();
                for assignment in cards::assignments(&puzzle).take(10) {
                    println!("it could be {assignment:?}");
                }
                println!("to find out, draw {next_draw:?}");
            }
            Verdict::Fooled => {
                let conflict = &evidence.conflicts[0].readings;
                let repairs = evidence.repairs().unwrap_or_default();
                println!("readings {conflict:?} clash; dropping any one of {repairs:?} mends that");
            }
        }
    }
    Ok(())
}
