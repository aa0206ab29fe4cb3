//! The drawing primitives that all output formats share. Lengths are in pixels, and y points down.

use crate::colours::Colour;

pub type Xy = [f32; 2];

#[derive(Clone)]
pub enum Shape {
    /// Polygons.
    Fill(Vec<Vec<Xy>>, Colour),
    /// Polylines.
    Stroke(Vec<Vec<Xy>>, Pen),
    /// Discs of one radius.
    Dots(Vec<Xy>, f32, Colour),
    Text(Text),
    PixelGrid(PixelGrid),
    /// Shapes that are moved by an offset.
    Group(Xy, Vec<Shape>),
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub is_dashed: bool,
}

#[derive(Clone)]
pub struct Text {
    pub text: String,
    /// The position, at half the height of a capital letter.
    pub at: Xy,
    pub size: f32,
    pub colour: Colour,
    /// The share of its width that lies left of `at`: 0, 0.5 or 1.
    pub anchor: f32,
}

/// Rows of colours, stretched over a rectangle.
#[derive(Clone)]
pub struct PixelGrid {
    pub corner: Xy,
    pub size: Xy,
    pub columns: usize,
    pub colours: Vec<Colour>,
}

impl Pen {
    pub fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, is_dashed: false }
    }

    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// The lengths of a dash and of a gap.
    pub fn dashes(self) -> Option<[f32; 2]> {
        self.is_dashed.then_some([1.5 * self.width + 2.0, 2.0 * self.width + 2.0])
    }
}

impl Shape {
    pub fn rectangle([x, y]: Xy, [width, height]: Xy, colour: Colour) -> Self {
        Self::Fill(
            vec![vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]],
            colour,
        )
    }

    pub fn square([x, y]: Xy, half: f32, colour: Colour) -> Self {
        Self::rectangle([x - half, y - half], [2.0 * half; 2], colour)
    }

    /// A control character, which XML cannot hold, becomes a space.
    pub fn text(text: impl AsRef<str>, at: Xy, size: f32, colour: Colour, anchor: f32) -> Self {
        let text = text
            .as_ref()
            .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        Self::Text(Text { text, at, size, colour, anchor })
    }
}

impl Text {
    /// How far the baseline is below `at`.
    pub fn drop(&self) -> f32 {
        0.365 * self.size
    }
}

pub fn along([from, to]: [Xy; 2], share: f32) -> Xy {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

pub fn distance([from, to]: [Xy; 2]) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// The triangle that points along a line, with its tip at the end.
pub fn arrowhead(line @ [from, tip]: [Xy; 2], length: f32) -> Vec<Xy> {
    let [dx, dy] = [0, 1].map(|axis| (tip[axis] - from[axis]) * length / distance(line).max(1e-3));
    let barb = |side: f32| [tip[0] - dx - side * dy, tip[1] - dy + side * dx];
    vec![tip, barb(0.42), barb(-0.42)]
}
