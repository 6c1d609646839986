//! Chooses how each contender is drawn. An engine has the same colour in every plot.
//!
//! # References
//!
//! The palette is from Masataka Okabe and Kei Ito, "Color Universal Design (CUD): How to make figures and presentations that are friendly to Colorblind people", 2002, <https://jfly.uni-koeln.de/color/>.

use plotters::prelude::*;

/// Okabe and Ito's palette, which colour-blind readers can tell apart, without its yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// Each of these engines always gets the colour at the same index, and so does its `--plain` version.
const ENGINES: [&str; 5] = ["sat direct", "sat pruned", "backtrack", "signature", "auto"];

/// How one contender is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub stroke: ShapeStyle,
    pub dot: ShapeStyle,
}

/// Chooses a style for each of the `names`. If some are textbook engines, those are bold and the others
/// are thin. Otherwise a line is thin only once the colours have run out.
pub fn choose(names: &[&str]) -> Vec<Style> {
    let is_plain = |name: &str| name.ends_with(" plain");
    let has_plain = names.iter().any(|name| is_plain(name));
    let colour_of = |engine: &str| ENGINES.iter().position(|&it| it == engine);
    let own = |name: &str| colour_of(name.trim_end_matches(" plain"));
    let (engines, colours) = (ENGINES.len(), COLOURS.len());
    let all = (engines..colours).chain(0..engines).chain(colours..);
    let mut spare = all.filter(|&index| names.iter().all(|name| own(name) != Some(index)));
    let style = |name: &&str| {
        let index = own(name).or_else(|| spare.next()).unwrap_or_default();
        let colour = COLOURS[index % COLOURS.len()];
        let (width, dot) = match is_plain(name) {
            true => (4, colour.filled()),
            false if has_plain || index >= COLOURS.len() => (1, colour.stroke_width(1)),
            false => (2, colour.filled()),
        };
        Style {
            stroke: colour.stroke_width(width),
            dot,
        }
    };
    names.iter().map(style).collect()
}
