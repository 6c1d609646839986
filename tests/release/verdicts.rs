//! Handling each verdict with its explanation.

use soothsat::ParseError;
use soothsat::cards::{self, Reason};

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

pub fn main() -> Result<(), ParseError> {
    for puzzle in cards::parse(CASES.as_bytes()) {
        let puzzle = puzzle?;
        match cards::explain(&puzzle).reason() {
            Reason::Damned { assignment, .. } => {
                for (card, word) in assignment.iter() {
                    println!("{card} means {word}");
                }
            }
            Reason::Dazed { next_draw, .. } => {
                for assignment in cards::assignments(&puzzle).take(10) {
                    println!("it could be {assignment:?}");
                }
                println!("to find out, draw {next_draw:?}");
            }
            Reason::Fooled {
                conflict, repairs, ..
            } => {
                println!("readings {conflict:?} clash; dropping any one of {repairs:?} mends that");
            }
        }
    }
    Ok(())
}
