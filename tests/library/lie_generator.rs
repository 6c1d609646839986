//! Seeded cases of 40 to 150 readings, with uneven weights and conflicts of three and four. They are
//! beyond brute force, and large enough for every reduction and bound.

use crate::dice::Dice;

pub type Reading = (Vec<String>, Vec<String>);
type Numbers = (Vec<usize>, Vec<usize>);

#[derive(Debug, Clone, Copy)]
pub enum Family {
    /// Each conflict is a card, and each of its readings lacks one of that card's words.
    HittingSet,
    /// The same with conflicts of two, which is a vertex cover.
    Cover,
    /// Some readings have a wrong word.
    Wrong,
    /// The same, with extra words.
    Crowded,
    /// A third of the readings follow another mapping.
    Rival,
}

impl Family {
    pub const ALL: [Self; 5] = [
        Self::HittingSet,
        Self::Cover,
        Self::Wrong,
        Self::Crowded,
        Self::Rival,
    ];

    /// Whether its readings have as many cards as words.
    fn is_even(self) -> bool {
        matches!(self, Self::Cover | Self::Wrong | Self::Rival)
    }

    /// A rule by its name, and up to 50 distinct readings, each given one to four times.
    pub fn case(self, seed: u32) -> (&'static str, Vec<Reading>) {
        let mut dice = Dice::from_seed(&seed.to_le_bytes().repeat(8));
        let count = 24 + dice.below(27);
        let distinct = match self {
            Self::HittingSet => dice.hitting_set(count, &[2, 2, 3, 3, 4]),
            Self::Cover => dice.hitting_set(count, &[2]),
            Self::Wrong => dice.wrong(count, 0),
            Self::Crowded => dice.wrong(count, 4),
            Self::Rival => dice.rival(count),
        };
        let spell =
            |prefix, names: &[usize]| names.iter().map(|n| format!("{prefix}{n}")).collect();
        let mut readings = Vec::new();
        for (cards, words) in distinct.iter().filter(|(cards, _)| !cards.is_empty()) {
            let reading: Reading = (spell("C", cards), spell("w", words));
            readings.extend(vec![reading; 1 + dice.below(4)]);
        }
        while readings.len() < 40 {
            readings.push(readings[dice.below(readings.len())].clone());
        }
        readings.truncate(150);
        match seed % 3 {
            0 if self.is_even() => ("exact", readings),
            1 => (
                "silent-cards",
                readings.into_iter().map(|(a, b)| (b, a)).collect(),
            ),
            _ => ("extra-words", readings),
        }
    }
}

impl Dice {
    /// Adds up to `more` new numbers below `end`, of which the small ones are common.
    fn fill(&mut self, mut names: Vec<usize>, more: usize, end: usize) -> Vec<usize> {
        let size = end.min(names.len() + more);
        while names.len() < size {
            let name = self.below(end).min(self.below(2 * end));
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn hitting_set(&mut self, count: usize, sizes: &[usize]) -> Vec<Numbers> {
        let mut readings = vec![Numbers::default(); count];
        let conflicts = if sizes == [2] { 2 * count } else { count };
        for card in 0..conflicts - self.below(count / 3) {
            let size = sizes[self.below(sizes.len())];
            for (place, reading) in self.fill(Vec::new(), size, count).into_iter().enumerate() {
                let (cards, words) = &mut readings[reading];
                cards.push(card);
                words.extend((0..size).filter(|&n| n != place).map(|n| 4 * card + n));
            }
        }
        readings
    }

    fn wrong(&mut self, count: usize, extras: usize) -> Vec<Numbers> {
        let names = count / 3 + self.below(count / 3);
        let reading = |_| {
            let size = 1 + self.below(3);
            let cards = self.fill(Vec::new(), size, names);
            let mut words = cards.clone();
            if self.below(5) < 2 {
                words = self.fill(words, 1, names);
                words.remove(self.below(size));
            }
            let more = self.below(extras + 1);
            (cards, self.fill(words, more, names))
        };
        (0..count).map(reading).collect()
    }

    fn rival(&mut self, count: usize) -> Vec<Numbers> {
        let moved = 2 + self.below(count / 2);
        let reading = |n| {
            let size = 1 + self.below(4);
            let cards = self.fill(Vec::new(), size, count);
            let word = |&card: &usize| match n % 3 {
                0 if card < moved => (card + 1) % moved,
                _ => card,
            };
            let words = cards.iter().map(word).collect();
            (cards, words)
        };
        (0..count).map(reading).collect()
    }
}
