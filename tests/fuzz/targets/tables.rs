//! Any two tables give a case that can be matched, or an error that is safe to print.

#![no_main]

use soothsat::cards::{Columns, Joined, Matcher, Table, TableError};

const OTHER: &[u8] = b"day,user\n1,x\n2024-01-31,y\n31/01/24,x\na,z\n";

fn join(left: &[u8], right: &[u8]) -> Result<Joined, TableError> {
    Table::read("left", left)?.join(Table::read("right", right)?, &Columns::new())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut halves = bytes.splitn(2, |&byte| byte == b'~');
    let (left, right) = (
        halves.next().unwrap_or_default(),
        halves.next().unwrap_or(OTHER),
    );
    let told = match join(left, right) {
        Ok(joined) => {
            let case = &joined.readings;
            assert!(case.iter().all(|reading| {
                reading
                    .cards()
                    .chain(reading.words())
                    .all(|name| !name.is_empty())
            }));
            // Matching costs far more than reading.
            if bytes.len().is_multiple_of(16) {
                let matcher = Matcher::new().min_confidence(0.0).aliases(true);
                let pairs = matcher.run(case).expect("a small case").pairs;
                assert!(
                    pairs
                        .iter()
                        .all(|pair| (0.0..=1.0).contains(&pair.confidence))
                );
            }
            joined.warnings.concat()
        }
        Err(error) => error.to_string(),
    };
    assert!(!told.contains(|c: char| c.is_control() && c != '\n'));
});
