//! Two logs of times to readings: line the clocks up, and cut the merged timeline at its gaps.

mod instants;
mod lags;

use std::time::Duration;

use instants::instants;
use lags::Lags;

use super::clock::{Clock, Micros, SECOND, Shift, Window, micros};
use super::error::{Notes, TableError};
use super::side::Keys;
use crate::input::rows::KeyMap;
use crate::model::{IdVec, ReadingId};
use crate::remedy::Remedy;
use crate::text::counted;

/// A day, and room for a delay on top.
const REACH: Micros = 26 * 3600 * SECOND;
/// The cells in which lags are counted: first the coarsest, and then finer while the peak is narrow.
const CELLS: [Micros; 3] = [SECOND, SECOND / 50, SECOND / 1000];
/// Logs that last less than this together have too few of the coarsest cells for a peak to stand out.
const SHORT_LOGS: Micros = 600 * SECOND;
/// A stretch without a gap is cut into readings of this many windows. Shorter ones would part more
/// events from their partners, and longer ones would tell less.
const SHORTEST: Micros = 2;
const LONGEST: Micros = 4;
/// In a quiet log, the window may grow to this many times the peak, to take in late rows.
const MAX_WIDENING: Micros = 8;

/// A distinct key, at its time by the left clock.
#[derive(Clone, Copy)]
struct Mark {
    time: Micros,
    side: u8,
    key: ReadingId,
}

pub(super) fn join(
    keys: [Keys<'_>; 2],
    window: Window,
    shift: Option<Shift>,
    notes: &mut Notes,
) -> Result<(KeyMap, Option<Clock>), TableError> {
    let (left, right) = rayon::join(|| instants(keys[0]), || instants(keys[1]));
    let times = [left?, right?];
    let logs = [0, 1].map(|side| {
        let rows = keys[side]
            .rows
            .entries()
            .flat_map(|(key, &rows)| std::iter::repeat_n(times[side][key], rows as usize));
        let mut log = Vec::from_iter(rows);
        log.sort_unstable();
        log
    });
    let logs = [&logs[0][..], &logs[1]];
    let clock = match (window, shift) {
        (Window::Fixed(window), Some(shift)) => Some(Clock { shift, window }),
        (Window::Fixed(window), None) => {
            find_clock(logs, None, notes).map(|clock| Clock { window, ..clock })
        }
        (Window::Auto, shift) => find_clock(logs, shift, notes),
    };
    let Some(clock) = clock else {
        notes.warnings.push(match shift {
            Some(_) => "no window stands out at that shift, so no rows were joined",
            None => "no shift stands out, up to a day either way, so no rows were joined; the logs may not be of the same events",
        }.into());
        notes.remedies.push(Remedy::Shift);
        let unjoined = times[1].iter().map(|_| None).collect();
        return Ok((
            KeyMap::of_all(keys.map(|keys| &keys.all.names), &unjoined),
            None,
        ));
    };

    let (window, ahead) = (micros(clock.window), [0, clock.shift.0]);
    let first = (logs[0][0]).max(logs[1][0] - ahead[1]) - window;
    let last = (logs[0][logs[0].len() - 1]).min(logs[1][logs[1].len() - 1] - ahead[1]) + window;
    let mut marks = Vec::new();
    for side in [0, 1] {
        let all = times[side].entries().map(|(key, time)| Mark {
            time: time - ahead[side],
            side: side as u8,
            key,
        });
        let before = marks.len();
        marks.extend(all.filter(|mark| (first..=last).contains(&mark.time)));
        let kept: usize = marks[before..]
            .iter()
            .map(|mark| keys[side].rows[mark.key] as usize)
            .sum();
        match logs[side].len() - kept {
            _ if kept == 0 => {
                let why = format!(
                    "at a shift of {} the logs cover no common period; check the shift, and the units of the times",
                    clock.shift
                );
                return Err(TableError::of_both(why, []));
            }
            0 => {}
            rows => notes.warn_of(
                keys[side].table,
                format!(
                    "left out {} beyond the period that both logs cover",
                    counted(rows, "row")
                ),
            ),
        }
    }
    marks.sort_unstable_by_key(|mark| (mark.time, mark.side));

    let mut map = KeyMap {
        reading_of: times
            .each_ref()
            .map(|times| IdVec::filled(times.len(), None)),
        ..KeyMap::default()
    };
    for reading in cut(&marks, window) {
        let id = map
            .keys
            .push(&keys[usize::from(reading[0].side)].all.names[reading[0].key]);
        for mark in reading {
            map.reading_of[usize::from(mark.side)][mark.key] = Some(id);
        }
    }
    Ok((map, Some(clock)))
}

fn find_clock(logs: [&[Micros]; 2], given: Option<Shift>, notes: &mut Notes) -> Option<Clock> {
    let mut gaps = Vec::from_iter(
        logs.iter()
            .flat_map(|log| log.windows(2))
            .map(|two| two[1] - two[0])
            .filter(|&gap| gap > 0),
    );
    gaps.sort_unstable();
    // Times to the minute would give a peak at every minute, in cells of a second.
    let tick = gaps.iter().copied().reduce(gcd).unwrap_or(SECOND);
    // A window up to this costs little: it runs hardly any two rows of one log together.
    let harmless = gaps.get(gaps.len() / 10).map_or(0, |gap| gap / 2);

    let (mut centre, mut reach) = (given.map_or(0, |shift| shift.0), REACH);
    let (mut cells, mut window) = (&CELLS[..], None);
    let span = logs
        .iter()
        .map(|log| log[log.len() - 1] - log[0])
        .sum::<Micros>();
    let apart = logs[1][0] - logs[0][0];
    if span < SHORT_LOGS && (apart - centre).abs() < if given.is_some() { span } else { REACH } {
        (cells, reach) = (&CELLS[1..], 2 * span);
        centre = given.map_or(apart, |shift| shift.0);
    }
    for cell in cells.iter().map(|&cell| cell.max(tick.min(3600 * SECOND))) {
        let Some(peak) = Lags::count(logs, cell, centre, reach).peak(given.is_some()) else {
            break;
        };
        if let Some(second) = peak.second.filter(|_| window.is_none()) {
            notes.warnings.push(format!(
                "the logs also line up at a shift of {}, as when a clock changes for summer time; those rows count as missed",
                Shift(second)
            ));
        }
        if given.is_none() {
            centre = peak.low + (peak.high - peak.low) / 2;
        }
        // Times between the cells' edges can lag by one cell more.
        let width = (peak.high - peak.low).max((centre - peak.low).abs())
            + if cell == tick { 0 } else { cell };
        window = Some(width.max(harmless.min(MAX_WIDENING * width.max(cell))));
        if cell == tick || width > 4 * cell || width <= harmless {
            break;
        }
        reach = 100 * cell;
    }
    window.map(|window| Clock {
        shift: Shift(centre),
        window: Duration::from_micros(window as u64),
    })
}

fn gcd(a: Micros, b: Micros) -> Micros {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Cuts at every gap over the `window`, and a long stretch at its widest gaps. An event that is
/// parted from its partner is just a missed row.
fn cut(marks: &[Mark], window: Micros) -> Vec<&[Mark]> {
    let mut readings = Vec::new();
    for mut stretch in marks.chunk_by(|a, b| b.time - a.time <= window) {
        while stretch[stretch.len() - 1].time - stretch[0].time > LONGEST * window {
            let first_after = |windows: Micros| {
                stretch.partition_point(|mark| mark.time - stretch[0].time <= windows * window)
            };
            let places = (first_after(SHORTEST)..=first_after(LONGEST)).rev();
            let widest = places.max_by_key(|&place| stretch[place].time - stretch[place - 1].time);
            let (reading, rest) = stretch.split_at(widest.unwrap_or(1));
            readings.push(reading);
            stretch = rest;
        }
        readings.push(stretch);
    }
    readings
}
