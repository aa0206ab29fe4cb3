//! Where Tiled draws the image of a tile.

use tiled::{FillMode, ObjectAlignment, Tile, Tileset};

use super::affine::{Affine, Point};
use crate::grids::tiled::load::THIRD_TURN;

/// The top bits of a global tile id.
pub const HORIZONTAL: u32 = 1 << 31;
pub const VERTICAL: u32 = 1 << 30;
/// On hexagonal maps, a sixth of a turn.
pub const DIAGONAL: u32 = 1 << 29;

/// The size of a tile's image, in pixels.
pub fn size(tileset: &Tileset, tile: Option<&Tile>) -> Point {
    let own = tile
        .and_then(|tile| tile.image_rect.as_ref())
        .filter(|rect| rect.width > 0 && rect.height > 0);
    let usual = [tileset.tile_width, tileset.tile_height].map(|side| f64::from(side.max(1)));
    own.map_or(usual, |rect| [rect.width, rect.height].map(f64::from))
}

/// From the pixels of an image to a box of the size `drawn`, whose top left is the origin.
pub fn placed(
    tileset: &Tileset,
    image: Point,
    drawn: Point,
    flips: u32,
    is_hexagonal: bool,
) -> Affine {
    let mut scale = [0, 1].map(|axis| drawn[axis] / image[axis]);
    if tileset.fill_mode == FillMode::PreserveAspectFit {
        scale = [scale[0].min(scale[1]); 2];
    }
    let offset = [tileset.offset_x, tileset.offset_y].map(f64::from);
    let centre = [0, 1].map(|axis| drawn[axis] / 2.0 + offset[axis] * scale[axis]);
    let has = |bit| flips & bit != 0;
    let mirror = Affine::scale([HORIZONTAL, VERTICAL].map(|bit| if has(bit) { -1.0 } else { 1.0 }));
    let centred =
        Affine::IDENTITY.translated(image.map(|side| -side / 2.0)).then(Affine::scale(scale));
    let flipped = if is_hexagonal {
        centred
            .then(mirror)
            .rotated(60.0 * f64::from(has(DIAGONAL)) + 120.0 * f64::from(has(THIRD_TURN)))
    } else if has(DIAGONAL) {
        // The bottom left stays where it is when the sides are swapped.
        centred.then(Affine::TRANSPOSE).then(mirror).translated([(drawn[1] - drawn[0]) / 2.0; 2])
    } else {
        centred.then(mirror)
    };
    flipped.translated(centre)
}

/// The anchor of a tile object, as fractions of its width and height.
pub fn anchor(tileset: &Tileset, is_isometric: bool) -> Point {
    match tileset.object_alignment {
        ObjectAlignment::Unspecified if is_isometric => [0.5, 1.0],
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}
