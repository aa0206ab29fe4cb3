//! The page around the panels: the title, their captions and the legend.

use crate::colours::{Colour, FAINT_INK, INK, RULE};
use crate::output::font;
use crate::shapes::{Pen, Shape, Xy};

const MARGIN: f32 = 20.0;
const LINE: f32 = 20.0;
const TITLE: f32 = 17.0;
const HEADING: f32 = 14.0;
const TEXT: f32 = 12.5;
/// The minimum width of a panel, so that its caption fits.
const MIN_WIDTH: f32 = 340.0;

/// An entry of the legend: a sample around 0,0, and what it means.
#[derive(Clone)]
pub struct LegendEntry(pub Vec<Shape>, pub String);

impl LegendEntry {
    pub fn swatch(colour: Colour, meaning: impl Into<String>) -> Self {
        Self(
            vec![Shape::square([0.0; 2], 8.0, RULE), Shape::square([0.0; 2], 7.0, colour)],
            meaning.into(),
        )
    }

    pub fn line(pen: Pen, meaning: impl Into<String>) -> Self {
        Self(vec![Shape::Stroke(vec![vec![[-8.0, 0.0], [8.0, 0.0]]], pen)], meaning.into())
    }
}

/// The heading of a panel, and a sentence below that.
pub type Caption = [String; 2];

pub struct Page {
    pub size: Xy,
    /// The title and the legend.
    fixed: Vec<Shape>,
    /// The top left of each panel's caption.
    corners: Vec<Xy>,
    column: f32,
    caption_height: f32,
}

impl Page {
    /// Lays out panels of one size, with `across` in each row. `captions` must be the longest that
    /// the panels will show.
    pub fn new(
        title: &str,
        panel: Xy,
        across: usize,
        captions: &[Caption],
        legend: &[LegendEntry],
    ) -> Self {
        let (column, across) = (panel[0].max(MIN_WIDTH).ceil(), across.min(captions.len()).max(1));
        let room = across as f32 * (column + MARGIN) - MARGIN;
        let (mut fixed, mut y) = (Vec::new(), MARGIN - 4.0);
        if !title.is_empty() {
            let title = font::clipped(title, TITLE, room);
            fixed.push(Shape::text(title, [MARGIN, y + LINE / 2.0], TITLE, INK, 0.0));
            y += LINE + 6.0;
        }
        let lines =
            captions.iter().map(|caption| lines_of(caption, column).len()).max().unwrap_or(0);
        let caption_height = lines as f32 * LINE + 6.0;
        let row = caption_height + panel[1].ceil() + 12.0;
        let corner = |place: usize| {
            [
                MARGIN + (place % across) as f32 * (column + MARGIN),
                y + (place / across) as f32 * row,
            ]
        };
        let corners = (0..captions.len()).map(corner).collect();
        y += captions.len().div_ceil(across) as f32 * row;
        let mut x = 0.0;
        for LegendEntry(sample, meaning) in legend {
            let meaning = font::clipped(meaning, TEXT, 240.0);
            let width = 24.0 + font::width(&meaning, TEXT);
            if x > 0.0 && x + width > room {
                (x, y) = (0.0, y + LINE + 3.0);
            }
            fixed.push(Shape::Group([MARGIN + x + 9.0, y + LINE / 2.0], sample.clone()));
            fixed.push(Shape::text(meaning, [MARGIN + x + 24.0, y + LINE / 2.0], TEXT, INK, 0.0));
            x += (width + 16.0).round();
        }
        let height = y + if legend.is_empty() { 6.0 } else { LINE + MARGIN - 4.0 };
        Self { size: [room + 2.0 * MARGIN, height], fixed, corners, column, caption_height }
    }

    pub fn shapes(&self, panels: impl Iterator<Item = (Caption, Vec<Shape>)>) -> Vec<Shape> {
        let mut shapes = self.fixed.clone();
        for (&[x, y], (caption, panel)) in self.corners.iter().zip(panels) {
            for (line, (text, size, colour)) in
                lines_of(&caption, self.column).into_iter().enumerate()
            {
                let at = [x, y + (line as f32 + 0.5) * LINE];
                shapes.push(Shape::text(text, at, size, colour, 0.0));
            }
            shapes.push(Shape::Group([x, y + self.caption_height], panel));
        }
        shapes
    }
}

fn lines_of([heading, sentence]: &Caption, room: f32) -> Vec<(String, f32, Colour)> {
    let lines = |text, size, colour| {
        font::wrapped(text, size, room).into_iter().map(move |line| (line, size, colour))
    };
    lines(heading, HEADING, INK)
        .chain(lines(sentence, TEXT, FAINT_INK))
        .filter(|line| !line.0.is_empty())
        .collect()
}
