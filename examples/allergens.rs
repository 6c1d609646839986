//! Which ingredient holds which allergen, from labels in a language that we cannot read.
//!
//! Each allergen that a label declares is in one of its ingredients, and most ingredients hold
//! none: extra words. One label here is misprinted: a lie.
//!
//! `cargo run --example allergens`

use std::error::Error;

use soothsat::cards::{Readings, Rule, Solver, Tolerance};

/// The dish, the allergens that it declares, and its ingredients.
const LABELS: [(&str, &str, &str); 9] = [
    ("pancakes", "egg milk", "voru tesk palu omi"),
    ("custard", "egg milk", "tesk voru sindra"),
    ("meringue", "egg", "voru sindra"),
    ("omelette", "egg", "voru kef brul"),
    ("pesto", "nuts milk", "brul halm tesk jorin"),
    ("praline", "nuts", "halm sindra"),
    ("sorbet", "milk", "sindra lumo"),
    ("granola", "nuts", "omi halm lumo"),
    ("hummus", "sesame", "darb jorin kef"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let case = Readings::new(
        LABELS.map(|(_, allergens, ingredients)| (allergens.split(' '), ingredients.split(' '))),
    )?;
    let tolerance = Tolerance::new().allow(Rule::ExtraWords).lies(2);
    let report = Solver::new()
        .tolerate(tolerance)
        .certain(true)
        .report(&case)?;

    // The case is Dazed, since sesame is on one label only. The rest is certain all the same.
    println!("{}", report.verdict);
    for (allergen, ingredient) in report.certain.iter().flat_map(|pairs| pairs.iter()) {
        println!("{ingredient} is {allergen}");
    }
    for number in report.false_readings.unwrap_or_default() {
        println!("the label of the {} is wrong", LABELS[number - 1].0);
    }
    Ok(())
}
