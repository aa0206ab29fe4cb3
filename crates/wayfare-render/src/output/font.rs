//! DejaVu Sans, which is built in so that a picture is the same on every machine.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, PxScale, ScaleFont, point};

pub static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::regular()).expect("the built-in font is sound")
});

/// Each glyph of a line that begins at 0,0, with the x at which it ends.
pub fn glyphs(text: &str, size: f32) -> impl Iterator<Item = (Glyph, f32)> {
    // `PxScale` is the height of a line, but `size` is the height of the em square.
    let scale =
        PxScale::from(size * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(2048.0));
    text.chars().scan(0.0, move |x, character| {
        let glyph = FONT.glyph_id(character).with_scale_and_position(scale, point(*x, 0.0));
        *x += FONT.as_scaled(scale).h_advance(glyph.id);
        Some((glyph, *x))
    })
}

pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text, size).last().map_or(0.0, |(_, end)| end)
}

/// As much of a text as fits, with an ellipsis for the rest.
pub fn clipped(text: &str, size: f32, room: f32) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let kept = glyphs(text, size).take_while(|&(_, end)| end + size <= room).count();
    text.chars().take(kept).chain(['…']).collect()
}

/// Wraps a text into lines that fit.
pub fn wrapped(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= room => {
                line.extend([" ", word])
            }
            _ => lines.push(clipped(word, size, room)),
        }
    }
    lines
}
