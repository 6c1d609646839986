//! Rallies to try, and how they shrink.

use soothsat::Syntax;
use soothsat::bruno::{self, Swing};

use super::problem::Input;
use super::shrink::without_runs;
use crate::support::error::Error;

/// The most that the judge allows.
const MAX_EXCHANGES: usize = 499;

/// Whole exchanges, so that the judge allows every rally.
pub struct Rally(Vec<[Swing; 2]>);

impl Input for Rally {
    const PASSES: &[fn(&Self) -> Vec<Self>] = &[fewer_exchanges, plainer_swings];

    fn search(seed: u64, cases: usize) -> impl Iterator<Item = Self> {
        let of_two = exchanges().flat_map(move |a| exchanges().map(move |b| vec![a, b]));
        let every_short = exchanges().map(|a| vec![a]).chain(of_two).take(cases / 2);
        let rest = cases - every_short.clone().count();
        let random = (1..=rest).map(move |index| {
            let length = (index as f64 / rest as f64).powi(3) * MAX_EXCHANGES as f64;
            generate(
                super::problem::case_seed(seed, index),
                (length as usize).max(3),
            )
        });
        every_short.chain(random).map(Self)
    }

    /// The longest rallies: one exchange over and over with each ending, and then random ones.
    fn hard(seed: u64) -> impl Iterator<Item = Self> {
        let plain = [
            [Swing::Forehand; 2],
            [Swing::Backhand; 2],
            [Swing::Lob, Swing::Forehand],
        ];
        let ending = |usual: [Swing; 2]| {
            exchanges().map(move |last| [vec![usual; MAX_EXCHANGES - 1], vec![last]].concat())
        };
        let random =
            (0..).map(move |index| generate(super::problem::case_seed(seed, index), MAX_EXCHANGES));
        plain.into_iter().flat_map(ending).chain(random).map(Self)
    }

    fn read(text: &[u8]) -> Result<Self, Error> {
        let swings: Vec<Swing> = bruno::swings(text)
            .syntax(Syntax::Strict)
            .collect::<Result<_, _>>()?;
        Ok(Self(swings.as_chunks().0.to_vec()))
    }

    fn text(&self) -> String {
        let swings = self.0.as_flattened();
        let lines = swings.iter().map(|swing| format!("{swing}\n"));
        format!("{}\n{}", swings.len(), String::from_iter(lines))
    }

    fn expected(&self) -> Option<String> {
        Some(format!("{}\n", bruno::judge(self.0.as_flattened())))
    }

    fn explanation(&self) -> String {
        bruno::explain(self.0.as_flattened()).to_string()
    }

    fn difficulty(&self) -> String {
        format!(
            "Nothing should: one look at each of the {} swings is enough.\n\
            Look for an endless loop, or for a wait for more input.",
            2 * self.0.len()
        )
    }
}

fn exchanges() -> impl Iterator<Item = [Swing; 2]> + Clone {
    Swing::ALL
        .into_iter()
        .flat_map(|a| Swing::ALL.map(|b| [a, b]))
}

fn generate(seed: u64, exchanges: usize) -> Vec<[Swing; 2]> {
    Vec::from_iter(bruno::generate(seed, exchanges))
        .as_chunks()
        .0
        .to_vec()
}

fn fewer_exchanges(rally: &Rally) -> Vec<Rally> {
    without_runs(&rally.0).map(Rally).collect()
}

fn plainer_swings(rally: &Rally) -> Vec<Rally> {
    let plain = |swing: Swing| {
        if swing == Swing::Lob {
            swing
        } else {
            Swing::Forehand
        }
    };
    vec![Rally(rally.0.iter().map(|pair| pair.map(plain)).collect())]
}
