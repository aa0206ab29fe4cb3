//! Shapes as pixels.

use ab_glyph::Font;
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use wayfare_runtime::Error;

use super::cannot_draw;
use super::font::{self, FONT};
use crate::colours::{Colour, mix};
use crate::shapes::{PixelGrid, Shape, Text, Xy};

/// One path with many subpaths is much slower to fill than many paths with a few.
const PARTS_AT_ONCE: usize = 32;

pub fn draw([width, height]: [u32; 2], shapes: &[Shape]) -> Result<Pixmap, Error> {
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| cannot_draw("it is too large"))?;
    pixmap.fill(Color::WHITE);
    shapes.iter().for_each(|shape| put(&mut pixmap, [0.0; 2], shape));
    Ok(pixmap)
}

fn put(pixmap: &mut Pixmap, offset @ [left, top]: Xy, shape: &Shape) {
    let moved = Transform::from_translate(left, top);
    match shape {
        Shape::Fill(rings, colour) => {
            for path in rings.chunks(PARTS_AT_ONCE).filter_map(|rings| outline(rings).finish()) {
                pixmap.fill_path(&path, &paint(*colour), FillRule::Winding, moved, None);
            }
        }
        Shape::Stroke(lines, pen) => {
            let dash = pen.dashes().and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
            let stroke = Stroke {
                width: pen.width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash,
                ..Stroke::default()
            };
            for path in lines.chunks(PARTS_AT_ONCE).filter_map(|lines| outline(lines).finish()) {
                pixmap.stroke_path(&path, &paint(pen.colour), &stroke, moved, None);
            }
        }
        Shape::Dots(centres, radius, colour) => {
            for path in centres.iter().filter_map(|&[x, y]| PathBuilder::from_circle(x, y, *radius))
            {
                pixmap.fill_path(&path, &paint(*colour), FillRule::Winding, moved, None);
            }
        }
        Shape::Text(text) => write(pixmap, offset, text),
        Shape::PixelGrid(pixel_grid) => put_pixel_grid(pixmap, offset, pixel_grid),
        Shape::Group([x, y], shapes) => {
            shapes.iter().for_each(|shape| put(pixmap, [left + x, top + y], shape))
        }
    }
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn outline(lines: &[Vec<Xy>]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (&[x, y], rest) in lines.iter().filter_map(|line| line.split_first()) {
        path.move_to(x, y);
        rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    }
    path
}

/// The red, green and blue of a pixel, if it is in the picture.
fn pixel(pixmap: &mut Pixmap, [x, y]: [i64; 2]) -> Option<&mut Colour> {
    let width = i64::from(pixmap.width());
    let index = usize::try_from(y * width + x).ok().filter(|_| (0..width).contains(&x))?;
    pixmap.data_mut().get_mut(4 * index..)?.first_chunk_mut()
}

fn write(pixmap: &mut Pixmap, [left, top]: Xy, text: &Text) {
    let left = left + text.at[0] - text.anchor * font::width(&text.text, text.size);
    let baseline = (top + text.at[1] + text.drop()).round();
    for (mut glyph, _) in font::glyphs(&text.text, text.size) {
        glyph.position += ab_glyph::point(left, baseline);
        let Some(outlined) = FONT.outline_glyph(glyph) else { continue };
        let corner = outlined.px_bounds().min;
        outlined.draw(|x, y, coverage| {
            if let Some(pixel) =
                pixel(pixmap, [corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y)])
            {
                *pixel = mix([*pixel, text.colour], coverage.min(1.0).into());
            }
        });
    }
}

fn put_pixel_grid(
    pixmap: &mut Pixmap,
    offset: Xy,
    PixelGrid { corner, size, columns, colours }: &PixelGrid,
) {
    let [left, top] = [0, 1].map(|axis| (offset[axis] + corner[axis]).round() as i64);
    let ([width, height], rows) = (size.map(|side| side.round() as usize), colours.len() / columns);
    let places: Vec<usize> = (0..width).map(|x| x * columns / width).collect();
    for y in 0..height {
        let row = &colours[y * rows / height * columns..];
        for (x, &place) in places.iter().enumerate() {
            if let Some(pixel) = pixel(pixmap, [left + x as i64, top + y as i64]) {
                *pixel = row[place];
            }
        }
    }
}
