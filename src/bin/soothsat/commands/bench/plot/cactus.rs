//! Draws a cactus plot, as the SAT competitions do: how many cases each contender solves within each
//! time. A better line lies further up and to the left, and a heavy tail is a line that flattens early.

use plotters::prelude::*;

use super::style::Style;
use super::{Area, Drawn, FONT, decades, frame, tick};
use crate::commands::bench::flags::Args;
use crate::commands::bench::row::Row;
use crate::commands::bench::trial::Status;

/// A line has at most about this many steps, so that a large suite gives no large file.
const MAX_STEPS: usize = 500;

/// Draws a line for each of the `rows`.
pub fn draw(area: &Area<'_>, args: &Args, rows: &[Row], styles: &[Style]) -> Drawn {
    let cases = rows[0].cases;
    // The line of a contender that timed out runs on to the limit.
    let end = |row: &Row| (row.status == Status::TimedOut).then_some(args.timeout.as_secs_f64());
    let times = |row: &Row| row.sorted_seconds().into_iter().chain(end(row));
    let x = decades(rows.iter().flat_map(times)).log_scale();
    let mut chart = frame(area, args).build_cartesian_2d(x, 0..cases + cases.div_ceil(25))?;
    chart
        .configure_mesh()
        .bold_line_style(BLACK.mix(0.1))
        .light_line_style(TRANSPARENT)
        .label_style((FONT, 15))
        .x_desc("time for a case (log scale)")
        .y_desc("cases solved within that time")
        .x_label_formatter(&tick)
        .draw()?;
    for (row, style) in rows.iter().zip(styles) {
        let seconds = row.sorted_seconds();
        let Some(&worst) = seconds.last() else {
            continue;
        };
        // A solution has only its mean time, so it gets a dot and no line.
        if !row.is_solution() {
            let (mut corners, mut solved) = (Vec::new(), 0);
            for step in seconds.chunks(cases.div_ceil(MAX_STEPS)) {
                let time = step[step.len() - 1];
                corners.extend([(time, solved), (time, solved + step.len())]);
                solved += step.len();
            }
            corners.extend(end(row).map(|limit| (limit, solved)));
            chart.draw_series(LineSeries::new(corners, style.stroke))?;
        }
        let last = end(row).filter(|_| !row.is_solution()).unwrap_or(worst);
        chart.draw_series([Circle::new((last, seconds.len()), 4, style.dot)])?;
    }
    Ok(())
}

/// The name of a line in the legend.
pub fn label(row: &Row) -> String {
    let note = if row.is_solution() { ", mean time" } else { "" };
    format!("{} ({} solved{note})", row.name, row.answered)
}
