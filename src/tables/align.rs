//! Joins two logs by their times, when the two clocks differ and one log is written later.
//!
//! A [`Clock`] is a shift and a window. It turns the logs into readings: the right times are shifted,
//! the logs are merged, and the merged log is cut wherever a gap is longer than the window (`logs`).
//! The clock is chosen in four stages.
//!
//! 1. The cross-correlation of the two logs proposes clocks (`lags`).
//! 2. Each is scored by the pairs that it gives (`trials`), and the best is refined (`search`).
//! 3. Time slides show which pairs keep a mere habit, and which meet again and again (`slides`). Only
//!    the latter can confirm a shift that was searched for (`confirm`).
//! 4. If those pairs show a step of one hour, the times are corrected and the search runs again
//!    (`steps`).

// Each module uses only those above it.
mod instants;
mod lags;

mod logs;

mod slides;
mod trials;

mod confirm;
mod search;

mod steps;

use std::sync::Arc;

use confirm::Decision;
pub(super) use instants::period_of;
pub(super) use logs::Logs;
use search::REACH;
use slides::{Aligned, Timelines};
use steps::Steps;

use super::columns::settings::Columns;
use super::error::{Notes, TableError};
use super::time::clock::{Clock, HOUR, Micros, Shift, Window, micros};
use crate::deadline::{Deadline, Stopped};
use crate::matching::Origin;
use crate::model::Readings;
use crate::remedy::Remedy;
use crate::text::{Printable, counted};

/// A warning names at most this many of the best shifts.
const SHIFTS_NAMED: usize = 3;

/// Makes readings of the `logs`. It also returns the clock, if one was accepted. If not,
/// each reading has rows of one log only.
///
/// # Errors
///
/// Fails if the logs have no period in common at the clock, or if the `deadline` passes.
pub(super) fn join(
    mut logs: Logs,
    columns: &Columns,
    deadline: Deadline<'_>,
    notes: &mut Notes,
) -> Result<(Readings, Option<Clock>), TableError> {
    let may_be_misread = matches!(columns.window, Some(Window::Fixed(it)) if warn_if_short(&logs, micros(it), notes));
    let with_origin = |readings, timelines, clock, why_apart| {
        let chronology = Box::new(Aligned { timelines, clock });
        let origin = Origin {
            chronology,
            may_be_misread,
            why_apart,
        };
        Readings {
            attachment: Some(Arc::new(origin)),
            ..readings
        }
    };
    let (decision, timelines) = choose_clock(&mut logs, columns, deadline, notes)?;
    let Decision::Clock(clock) = decision else {
        notes.remedies.push(Remedy::Shift);
        let why = if let Decision::Unconfirmed(shifts) = decision {
            describe_unconfirmed(&shifts)
        } else {
            notes.remedies.push(Remedy::TimeFormat);
            describe_no_clock(&logs, columns.shift)
        };
        notes.warnings.push(why.clone());
        let apart = logs.rows.iter().flat_map(|rows| logs::cut(rows, 0));
        let readings = logs.readings(&Vec::from_iter(apart));
        let readings = with_origin(readings, timelines, Clock::new(0, 0), Some(why));
        return Ok((readings, None));
    };

    let rows = std::mem::take(&mut logs.rows);
    let all = rows.each_ref().map(Vec::len);
    let rows = logs.merge(rows.into_iter().flatten(), clock);
    for (side, table) in logs.tables.iter().enumerate() {
        let is_own = |row: &&logs::Row| usize::from(row.side) == side;
        let kept = rows.iter().filter(is_own).count();
        if kept == 0 {
            let shift = clock.shift;
            let periods = describe_periods(&logs);
            let why = format!("at a shift of {shift} the logs cover no common period: {periods}");
            return Err(TableError::new(why, [Remedy::TimeFormat]));
        } else if kept < all[side] {
            let rows = counted(all[side] - kept, "row");
            let warning = format!("left out {rows} beyond the period that both logs cover");
            notes.warn_of(table, warning);
        }
    }
    let readings = logs.readings(&logs::cut(&rows, clock.width()));
    Ok((with_origin(readings, timelines, clock, None), Some(clock)))
}

/// Searches for the clock, and corrects the `logs` for any steps in it.
fn choose_clock(
    logs: &mut Logs,
    columns: &Columns,
    deadline: Deadline<'_>,
    notes: &mut Notes,
) -> Result<(Decision, Timelines), Stopped> {
    let (mut best, mut tried) = search::find(logs, columns, deadline)?;
    let mut timelines = Timelines::new(logs);
    // The best window may be so wide that it takes in both sides of a step, and so hides it.
    let narrow = trials::best_narrow(&tried).filter(|_| 2 * best.clock.width() >= HOUR);
    let steps_from = |trial| Steps::find(trial, &tried, logs, &timelines);
    if let Some(steps) = steps_from(&best).or_else(|| steps_from(narrow?)) {
        notes.warnings.push(steps.to_string());
        logs.correct_left(|time| steps.correct(time));
        (best, tried) = search::find(logs, columns, deadline)?;
        timelines = Timelines::new(logs);
    }
    let decision = match (columns.shift, columns.window) {
        (None, _) => confirm::decide(&best, &tried, &timelines),
        (_, Some(Window::Auto)) if !best.has_pairs => Decision::Nothing,
        _ => Decision::Clock(best.clock),
    };
    Ok((decision, timelines))
}

/// Warns of a log that fits into one `window`, which suggests that its times were misread. Returns
/// whether there is one.
fn warn_if_short(logs: &Logs, window: Micros, notes: &mut Notes) -> bool {
    let before = notes.warnings.len();
    for (side, period) in logs.periods.iter().enumerate() {
        if period.length() <= window && logs.times[side].len() > 1 {
            let why = format!(
                "all its times, {period}, fall within one window, so they tell no names apart"
            );
            notes.warn_of(&logs.tables[side], why);
            notes.remedies.push(Remedy::TimeFormat);
        }
    }
    notes.warnings.len() > before
}

/// Explains that nothing confirms any of the best `shifts`.
fn describe_unconfirmed(shifts: &[Shift]) -> String {
    let named = shifts.iter().take(SHIFTS_NAMED).map(Shift::to_string);
    format!(
        "no rows were joined, since too few names meet again and again to confirm a shift; the best fit is at {}, but two rhythms can fit by coincidence, so give the shift only if you know the delay between the logs",
        Vec::from_iter(named).join(", then ")
    )
}

/// Explains that no clock gave pairs, at the `given` shift or at any.
fn describe_no_clock(logs: &Logs, given: Option<Shift>) -> String {
    let [left, right] = logs.periods;
    let shift = given.map_or(0, |shift| shift.0);
    let gap = (right.first - shift - left.last).max(left.first - right.last + shift);
    let looked = match given {
        Some(_) => "no window stands out at that shift: none gives a pair".into(),
        None => format!(
            "no shift stands out: none gives pairs within {} of equal times, or of the logs' starts",
            Shift(REACH)
        ),
    };
    let cause = (gap > REACH).then_some("; their periods do not meet");
    let (cause, periods) = (cause.unwrap_or_default(), describe_periods(logs));
    format!("{looked}, so no rows were joined{cause}; {periods}")
}

fn describe_periods(logs: &Logs) -> String {
    let names = logs.tables.each_ref().map(|table| Printable(table));
    let covers = |side: usize| format!("{} covers {}", names[side], logs.periods[side]);
    format!("{}, and {}", covers(0), covers(1))
}
