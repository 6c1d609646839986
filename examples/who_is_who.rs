//! Which pseudonymous id is which user, from who was present in each time window.
//!
//! `cargo run --example who_is_who`

use soothsat::cards::{Puzzle, Solver};

/// For each hour: the ids in an anonymised log, and the users who were signed in.
const WINDOWS: [(&[&str], &[&str]); 3] = [
    (&["7f3a", "c01d", "9b2e"], &["ada", "bo", "cy"]),
    (&["c01d", "e4e4", "5a5a"], &["ada", "di", "ed"]),
    (&["9b2e", "c01d"], &["cy", "ada"]),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = Puzzle::builder();
    for (ids, users) in WINDOWS {
        builder = builder.reading(ids, users);
    }
    let puzzle = builder.build()?;

    // Groups give all that is known, even when some ids are still in doubt.
    let evidence = Solver::new().evidence(&puzzle)?;
    if evidence.count() == Some(0) {
        println!("The two logs contradict each other.\n{evidence}");
        return Ok(());
    }
    for group in evidence.groups().into_iter().flatten() {
        let users: Vec<&str> = group.words().collect();
        for id in group.cards() {
            println!("{id} is {}", users.join(" or "));
        }
    }
    Ok(())
}
