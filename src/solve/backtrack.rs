//! The backtracking engine: over words for `exact` readings, also in a `plain` way, and by
//! branch and bound with `lies`.

pub(super) mod exact;
pub(super) mod lies;
pub(super) mod plain;

mod pairs;
mod readings;
#[cfg(test)]
mod tests;

/// The reductions and bounds. Brute force is too small to reach most, so the tests show that theirs do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumCount)]
enum Shortcut {
    Spare,
    LastOfConflict,
    Outweighs,
    Opposite,
    GivesWay,
    CliqueBound,
    ConflictBound,
    PartsOfReadings,
    LinearBound,
    PairTooDear,
    ReadingTooDear,
    PartsOfPairs,
}

impl Shortcut {
    #[inline]
    fn fires_if(self, _it_does: bool) {
        #[cfg(test)]
        if _it_does {
            *tests::FIRED.lock().unwrap().entry(self).or_default() += 1;
        }
    }

    #[inline]
    fn fires(self) {
        self.fires_if(true);
    }
}
