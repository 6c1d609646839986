//! A sweep as an SVG picture: the time for a case, against its size.

use std::fs;
use std::io;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::row::Row;
use super::trial::Status;
use super::{Args, table};
use crate::args::ANY;
use crate::error::Error;
use crate::output;

type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const FONT: &str = "sans-serif";
const CHART_WIDTH: u32 = 620;
const LEGEND_LINE: i32 = 22;
/// Both axes are drawn in whole steps, so many to a power of ten or to the whole axis.
const STEPS: f64 = 10_000.0;
/// Okabe and Ito's colours, which colour-blind readers can tell apart, without their yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub fn check(args: &Args, path: &Path) -> Result<(), Error> {
    if args.cards.is_empty() && args.lies.len() < 2 {
        return Err(Error::Usage(
            "--plot draws a sweep; give sizes, as in --cards 10,15,20".into(),
        ));
    }
    if path
        .extension()
        .is_some_and(|kind| !kind.eq_ignore_ascii_case("svg"))
    {
        return Err(Error::Usage(
            "--plot writes SVG; name a file that ends in .svg".into(),
        ));
    }
    output::check_target("--plot", path, None)
}

/// `tables` has the rows of each step of the sweep.
pub fn save(args: &Args, tables: &[Vec<Row>], path: &Path) -> Result<(), Error> {
    let mut lines = Vec::from_iter(
        (0..tables[0].len()).map(|index| Vec::from_iter(tables.iter().map(|rows| &rows[index]))),
    );
    lines
        .iter_mut()
        .for_each(|line| line.sort_by_key(|row| size(row)));
    let longest = lines
        .iter()
        .map(|line| label(line).chars().count())
        .fold(24, usize::max);
    let height = 420.max(LEGEND_LINE as u32 * (lines.len() as u32 + 5));
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (CHART_WIDTH + 50 + 7 * longest as u32, height))
        .into_drawing_area();
    let drawn = draw(area, args, &lines).map_err(io::Error::other);
    drawn
        .and_then(|()| fs::write(path, svg))
        .map_err(|source| Error::file("write", path, source))
}

fn draw(area: Area<'_>, args: &Args, lines: &[Vec<&Row>]) -> Drawn {
    area.fill(&WHITE)?;
    let (left, right) = area.split_horizontally(CHART_WIDTH);
    chart(&left, args, lines)?;
    legend(&right, args, lines)?;
    area.present()
}

fn chart(area: &Area<'_>, args: &Args, lines: &[Vec<&Row>]) -> Drawn {
    let sizes = Vec::from_iter(lines[0].iter().map(|row| size(row)));
    let (least, most) = (sizes[0], sizes[sizes.len() - 1]);
    let is_log = least > 0 && most / least >= 16;
    let x = |size: usize| match is_log {
        true => log(size as f64),
        false => (size as f64 / most.max(1) as f64 * STEPS) as i32,
    };
    // A row that timed out would have taken at least this long for a case.
    let limit = args.timeout.as_secs_f64() / lines[0][0].cases as f64;
    let y = |row: &Row| {
        row.seconds_per_case
            .or((row.status == Status::TimedOut).then_some(limit))
            .map(log)
    };
    let (step, heights) = (
        STEPS as i32,
        lines.iter().flatten().filter_map(|row| y(row)),
    );
    let bottom = heights.clone().min().unwrap_or(0).div_euclid(step);
    let top = heights.max().unwrap_or(0).div_euclid(step) + 1;
    let margin = (x(most) - x(least)).max(step / 10) / 25;

    let mut chart = ChartBuilder::on(area)
        .caption(title(args), (FONT, 20))
        .margin(14)
        .x_label_area_size(46)
        .y_label_area_size(76)
        .build_cartesian_2d(
            (x(least) - margin..x(most) + margin)
                .with_key_points(sizes.iter().map(|&size| x(size)).collect()),
            (bottom * step..top * step)
                .with_key_points((bottom..=top).map(|power| power * step).collect()),
        )?;
    let x_label = |at: &i32| {
        sizes
            .iter()
            .find(|&&size| x(size) == *at)
            .map_or(String::new(), usize::to_string)
    };
    let y_label = |at: &i32| {
        table::time(
            10f64.powi(at / step) * 1.0001,
            (-6 - at / step).max(0) as usize,
        )
    };
    let unit = if args.lies.len() > 1 { "lies" } else { "cards" };
    chart
        .configure_mesh()
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 15))
        .x_desc(format!(
            "{unit}{}",
            if is_log { " (log scale)" } else { "" }
        ))
        .y_desc("mean time for a case (log scale)")
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .draw()?;
    for (index, line) in lines.iter().enumerate() {
        // A line goes up to the first time-out, and no further.
        let follows_answer = |at: usize| at == 0 || line[at - 1].status == Status::Done;
        let shown =
            (0..line.len()).filter(|&at| line[at].status == Status::Done || follows_answer(at));
        let points = Vec::from_iter(
            shown.filter_map(|at| Some(((x(size(line[at])), y(line[at])?), line[at].status))),
        );
        let (stroke, dot) = styles(index);
        chart.draw_series(LineSeries::new(
            points.iter().map(|&(point, _)| point),
            stroke,
        ))?;
        for (point, status) in points {
            match status {
                Status::Done => chart.draw_series([Circle::new(point, 4, dot)])?,
                _ => chart.draw_series([Cross::new(point, 5, stroke)])?,
            };
        }
    }
    Ok(())
}

fn legend(area: &Area<'_>, args: &Args, lines: &[Vec<&Row>]) -> Drawn {
    let height = |index: usize| 56 + LEGEND_LINE * index as i32;
    let text = |index: usize, text: String| {
        area.draw(&Text::new(text, (32, height(index) - 6), (FONT, 15)))
    };
    for (index, line) in lines.iter().enumerate() {
        let (stroke, dot) = styles(index);
        area.draw(&PathElement::new(
            [(0, height(index)), (24, height(index))],
            stroke,
        ))?;
        area.draw(&Circle::new((12, height(index)), 4, dot))?;
        text(index, label(line))?;
    }
    let mut index = lines.len() + 1;
    if lines
        .iter()
        .flatten()
        .any(|row| row.status == Status::TimedOut)
    {
        area.draw(&Cross::new((12, height(index)), 5, BLACK.stroke_width(2)))?;
        text(
            index,
            format!(
                "over {} s for {} cases",
                args.timeout.as_secs_f64(),
                lines[0][0].cases
            ),
        )?;
        index += 1;
    }
    if !(args.solver.is_empty() && args.command.is_empty()) {
        text(index, "commands include start-up".into())?;
    }
    Ok(())
}

/// The line and the dots of a series. Once the colours run out, the dots are hollow.
fn styles(index: usize) -> (ShapeStyle, ShapeStyle) {
    let colour = COLOURS[index % COLOURS.len()];
    match index < COLOURS.len() {
        true => (colour.stroke_width(2), colour.filled()),
        false => (colour.stroke_width(1), colour.stroke_width(2)),
    }
}

fn title(args: &Args) -> String {
    let mut title = format!("The {} family", args.family.unwrap_or_default());
    if let Some(rule) = args.allow {
        title += &format!(", {rule}");
    }
    title
        + &match (&args.lies[..], &args.cards[..]) {
            ([ANY], _) => ", any lies".into(),
            ([lies], _) => format!(", lies: {lies}"),
            ([_, ..], [cards]) => format!(", cards: {cards}"),
            _ => String::new(),
        }
}

/// A line's name, and why it ends if no mark shows that.
fn label(line: &[&Row]) -> String {
    let ending = line.iter().find_map(|row| match row.status {
        Status::TooLarge => Some(format!(" (too large at {})", size(row))),
        Status::Failed => Some(format!(" (failed at {})", size(row))),
        _ => None,
    });
    line[0].name.clone() + &ending.unwrap_or_default()
}

fn size(row: &Row) -> usize {
    row.lies.or(row.cards).unwrap_or_default()
}

fn log(value: f64) -> i32 {
    (value.max(1e-9).log10() * STEPS).round() as i32
}
