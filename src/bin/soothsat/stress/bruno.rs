//! Rallies to try, and how they shrink.

use soothsat::bruno::{self, Swing};

use super::Input;
use super::shrink::without_runs;

/// The most that the judge allows.
const MAX_EXCHANGES: usize = 499;

/// Whole exchanges, and at least one, so that the judge allows every rally.
pub struct Rally(Vec<[Swing; 2]>);

impl Input for Rally {
    const PASSES: &[fn(&Self) -> Vec<Self>] = &[fewer_exchanges, plainer_swings];

    fn search(seed: u64, cases: usize) -> impl Iterator<Item = Self> {
        let exchanges = || {
            Swing::ALL
                .into_iter()
                .flat_map(|a| Swing::ALL.map(|b| [a, b]))
        };
        let of_two = exchanges().flat_map(move |a| exchanges().map(move |b| vec![a, b]));
        let every_short = exchanges().map(|a| vec![a]).chain(of_two).take(cases / 2);
        let rest = cases - every_short.clone().count();
        let random = (1..=rest).map(move |index| {
            let length = (index as f64 / rest as f64).powi(3) * MAX_EXCHANGES as f64;
            let swings = bruno::generate(super::case_seed(seed, index), (length as usize).max(3));
            Vec::from_iter(swings).as_chunks().0.to_vec()
        });
        every_short.chain(random).map(Self)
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
