//! Draws the result of `bench` as SVG: a line chart for a sweep, and otherwise a cactus plot. This module
//! has what the two share, which is the file, the frame and the legend.

mod cactus;
mod style;
mod sweep;

use std::io;
use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use style::Style;

use super::flags::Args;
use super::row::Row;
use super::table;
use super::trial::Status;
use crate::error::Error;
use crate::flags::args::ANY;
use crate::io::output_file::{Content, OutputFile};

type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const PLOT: Content = Content {
    flag: "--plot",
    name: "an SVG plot",
    is_start: |text| text.starts_with("<svg"),
};
const FONT: &str = "sans-serif";
const CHART_WIDTH: u32 = 620;

/// Checks, before any work is done, that `path` is safe to write.
///
/// # Errors
///
/// Fails if `path` has an extension other than `.svg`, or as [`OutputFile::check`] does.
pub fn check<'p>(args: &Args, path: &'p Path) -> Result<OutputFile<'p>, Error> {
    let extension = path.extension().unwrap_or("svg".as_ref());
    if !extension.eq_ignore_ascii_case("svg") {
        return Err(Error::Usage(
            "--plot writes SVG; name a file that ends in .svg".into(),
        ));
    }
    OutputFile::check(&PLOT, path, args.file.as_deref(), &args.command)
}

/// Draws the chart and writes it to `file`. `tables` has the rows for each step of the sweep.
///
/// # Errors
///
/// Fails if the file cannot be written.
pub fn save(args: &Args, tables: &[Vec<Row>], file: &OutputFile<'_>) -> Result<(), Error> {
    let svg = svg(args, tables)
        .map_err(|error| Error::file("write", file.path, io::Error::other(error)))?;
    file.write(&svg)
}

fn svg(args: &Args, tables: &[Vec<Row>]) -> Drawn<String> {
    let mut lines = Vec::from_iter(
        (0..tables[0].len()).map(|index| Vec::from_iter(tables.iter().map(|rows| &rows[index]))),
    );
    for line in &mut lines {
        line.sort_by_key(|row| sweep::size(row));
    }
    let is_sweep = tables.len() > 1;
    let label = |line: &Vec<&Row>| {
        let text = if is_sweep {
            sweep::label(line)
        } else {
            cactus::label(line[0])
        };
        // The name's control characters are already escaped, but XML also forbids these two characters.
        text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
    };
    let labels = Vec::from_iter(lines.iter().map(label));
    let styles = style::choose(&Vec::from_iter(tables[0].iter().map(|row| &*row.name)));
    let lengths = labels.iter().map(|label| label.chars().count() as u32);
    let width = CHART_WIDTH + 70 + 7 * lengths.fold(24, u32::max);
    let size = (width, 420.max(22 * (lines.len() as u32 + 5)));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&WHITE)?;
        let (left, right) = area.split_horizontally(CHART_WIDTH);
        if is_sweep {
            sweep::draw(&left, args, &lines, &styles)?;
        } else {
            cactus::draw(&left, args, &tables[0], &styles)?;
        }
        let mut rows = tables.iter().flatten();
        let has_arrows = is_sweep && rows.any(|row| row.status == Status::TimedOut);
        draw_legend(&right, args, labels.into_iter().zip(styles), has_arrows)?;
        area.present()?;
    }
    Ok(svg)
}

/// Draws the legend in an empty chart beside the real one, where it hides no line.
fn draw_legend(
    area: &Area<'_>,
    args: &Args,
    entries: impl Iterator<Item = (String, Style)>,
    has_arrows: bool,
) -> Drawn {
    let mut legend = ChartBuilder::on(area)
        .margin_top(48)
        .build_cartesian_2d(0..1, 0..1)?;
    let no_points = || std::iter::empty::<Pixel<(i32, i32)>>();
    for (label, style) in entries {
        let entry = legend.draw_series(no_points())?.label(label);
        entry.legend(move |at| Circle::new(at, 5, style.dot));
    }
    if has_arrows {
        legend
            .draw_series(no_points())?
            .label("at least this (timed out)")
            .legend(|(left, top)| sweep::arrow((left, top + 7), BLACK.into()));
    }
    if !(args.solver.is_empty() && args.command.is_empty()) {
        legend
            .draw_series(no_points())?
            .label("commands include start-up");
    }
    let mut labels = legend.configure_series_labels();
    labels.position(SeriesLabelPosition::UpperLeft);
    labels.legend_area_size(14).label_font((FONT, 15)).draw()
}

/// Starts a chart with its title and its margins.
fn frame<'a, 'b>(area: &'a Area<'b>, args: &Args) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut frame = ChartBuilder::on(area);
    frame.caption(title(args), (FONT, 20)).margin(20);
    frame.x_label_area_size(46).y_label_area_size(76);
    frame
}

/// Returns the range between two powers of ten that holds all these `seconds`.
fn decades(seconds: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let powers = seconds.map(|time| time.max(1e-9).log10());
    let least = powers.clone().reduce(f64::min).unwrap_or(0.0).floor();
    let most = powers.fold(least + 1.0, f64::max).ceil();
    10f64.powf(least)..10f64.powf(most)
}

/// Labels a time on an axis.
fn tick(&seconds: &f64) -> String {
    table::time(seconds * 1.0001, usize::from(seconds < 9e-7))
}

fn title(args: &Args) -> String {
    let mut title = match (&args.file, &args.cards[..]) {
        (Some(_), _) => "The given cases".into(),
        (None, [cards]) => format!(
            "The {} family, {cards} cards",
            args.family.unwrap_or_default()
        ),
        (None, _) => format!("The {} family", args.family.unwrap_or_default()),
    };
    if let Some(rule) = args.allow {
        title += &format!(", {rule}");
    }
    title
        + &match args.lies[..] {
            [ANY] => ", any lies".into(),
            [lies] => format!(", lies: {lies}"),
            _ => String::new(),
        }
}
