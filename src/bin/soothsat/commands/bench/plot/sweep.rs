//! Draws a sweep as a line chart, with the mean time for a case against the size of the case.

use plotters::prelude::*;

use super::style::Style;
use super::{Area, Drawn, FONT, decades, frame, tick};
use crate::commands::bench::flags::Args;
use crate::commands::bench::row::Row;
use crate::commands::bench::trial::Status;

/// Draws the `lines`, each of which has the rows of one contender in order of size.
pub fn draw(area: &Area<'_>, args: &Args, lines: &[Vec<&Row>], styles: &[Style]) -> Drawn {
    // If some cases timed out, the mean is at least this.
    let at_least = |row: &Row| {
        let unsolved = row.stopped as f64 * args.timeout.as_secs_f64();
        let solved = f64::from(!row.is_solution()) * row.sorted_seconds().iter().sum::<f64>();
        (row.status == Status::TimedOut).then_some((solved + unsolved) / row.cases as f64)
    };
    let mean = |row: &&Row| row.seconds_per_case.or(at_least(row));
    let means = lines.iter().flatten().filter_map(mean);
    // The axis leaves room above the slowest time, so that an arrow stays clear of the title.
    let times = decades(means.flat_map(|time| [time, 2.5 * time]));
    let sizes = Vec::from_iter(lines[0].iter().map(|row| size(row)));
    let (least, most) = (sizes[0], sizes[sizes.len() - 1]);
    // The ticks are the sizes themselves. Choosing ticks needs an integer axis, so each size is scaled to one.
    let is_log = least > 0 && most / least >= 16;
    let x = |size: usize| {
        if is_log {
            (1e4 * (size as f64).ln()) as i64
        } else {
            1000 * size as i64
        }
    };
    let margin = (x(most) - x(least)) / 25 + 1;
    let ticks = sizes.iter().map(|&size| x(size)).collect();
    let size_at = |at| sizes.iter().find(|&&size| x(size) == at);
    let unit = if args.lies.len() > 1 { "lies" } else { "cards" };
    let across = (x(least) - margin..x(most) + margin).with_key_points(ticks);
    let mut chart = frame(area, args).build_cartesian_2d(across, times.log_scale())?;
    chart
        .configure_mesh()
        .bold_line_style(BLACK.mix(0.1))
        .light_line_style(TRANSPARENT)
        .label_style((FONT, 15))
        .x_desc(format!(
            "{unit}{}",
            if is_log { " (log scale)" } else { "" }
        ))
        .y_desc("mean time for a case (log scale)")
        .x_label_formatter(&|&at| String::from_iter(size_at(at).map(usize::to_string)))
        .y_label_formatter(&tick)
        .draw()?;

    // How many arrows each size has so far. Time-outs of one size stand side by side.
    let mut arrows = vec![0; sizes.len()];
    for (line, &Style { stroke, dot }) in lines.iter().zip(styles) {
        let measured = |row: &&Row| Some((x(size(row)), row.seconds_per_case?));
        let points = line.iter().filter_map(measured);
        chart.draw_series(LineSeries::new(points.clone(), stroke))?;
        chart.draw_series(points.map(|point| Circle::new(point, 4, dot)))?;
        // A time-out is only a lower bound, so it is not joined to the line.
        if let Some((step, least)) =
            (line.iter().enumerate()).find_map(|(step, row)| Some((step, at_least(row)?)))
        {
            let place = EmptyElement::at((x(sizes[step]), least));
            let stroke = stroke.stroke_width(stroke.stroke_width.min(3));
            chart.draw_series([place + arrow((12 * arrows[step], 0), stroke)])?;
            arrows[step] += 1;
        }
    }
    Ok(())
}

/// The mark of a time-out: an arrow that points up from a bar at the given pixel.
pub fn arrow((x, y): (i32, i32), stroke: ShapeStyle) -> PathElement<(i32, i32)> {
    let bar = [(x - 5, y), (x + 5, y), (x, y)];
    let head = [(x, y - 15), (x - 4, y - 9), (x + 4, y - 9), (x, y - 15)];
    PathElement::new([&bar[..], &head].concat(), stroke)
}

/// The name of a line in the legend, with the reason why it ends if no mark on the chart shows that.
pub fn label(line: &[&Row]) -> String {
    let ending = line.iter().find_map(|row| match row.status {
        Status::TooLarge | Status::TooDense => Some(format!(" (too large at {})", size(row))),
        Status::GaveUp => Some(format!(" (gave up at {})", size(row))),
        Status::Failed => Some(format!(" (failed at {})", size(row))),
        _ => None,
    });
    line[0].name.clone() + &ending.unwrap_or_default()
}

/// The position of `row` in the sweep, which is its number of lies or of cards.
pub fn size(row: &Row) -> usize {
    row.lies.or(row.cards).unwrap_or_default()
}
