//! An algorithm portfolio: two engines take turns, so a case takes about twice the time of the better
//! one. A turn is a number of [steps](super::meter), so every run gives the same result.

use std::thread;

use super::meter::{Coroutine, Meter, Search};
use crate::model::SolveError;

/// The steps in a turn, which last a few milliseconds.
const TURN: i64 = 500_000;

/// Runs both `engines`, and returns the answer that comes first. The first turn of each has `lead`
/// steps. If one engine gives up, the other goes on alone. If both do, the error is that of the second.
pub(super) fn alternate<T: Send>(
    meter: &Meter<'_>,
    lead: i64,
    engines: [Search<'_, T>; 2],
) -> Result<T, SolveError> {
    thread::scope(|scope| {
        let [mut first, mut second] = engines.map(|engine| Coroutine::new(scope, meter, engine));
        let mut turn = lead;
        loop {
            if let Some(result) = first.resume(turn) {
                return result.or_else(|_| second.finish());
            }
            if let Some(result) = second.resume(turn) {
                return result.or_else(|error| first.finish().or(Err(error)));
            }
            turn = TURN;
        }
    })
}
