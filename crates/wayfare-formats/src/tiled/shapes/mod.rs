//! Turning objects and collision shapes into cells, where Tiled draws them.

mod affine;
mod image;
mod lattice;
mod outline;
mod raster;

use tiled::{Object, ObjectData, ObjectShape, Orientation, Tile, TileRenderSize};
use wayfare::Cell;

use self::affine::{Affine, Point};
use self::lattice::Lattice;
use self::outline::Outline;
use self::raster::{EDGE_WORK, Raster, SLACK};
use super::limits::Budget;
use super::load::ID_BITS;
use super::scene::Scene;
use crate::axes::Axes;
use crate::error::Error;
use crate::options::Shapes;

type Give<'a> = &'a mut dyn FnMut(Cell);

pub fn has_collision_shapes(tile: &Tile) -> bool {
    tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty())
}

/// Where cells may be given, and the work that each one counts for.
#[derive(Clone, Copy)]
struct Target {
    window: [Cell; 2],
    cell_work: u64,
}

pub struct Drawer<'a> {
    scene: &'a Scene<'a>,
    lattice: Lattice,
    rule: Shapes,
    map: Target,
    /// Around the origin, as far as one tile of the map can be from another.
    stamp: Target,
    pub work: Budget,
}

impl<'a> Drawer<'a> {
    pub fn new(scene: &'a Scene<'a>, axes: &Axes, rule: Shapes) -> Self {
        let (first, size) = (axes.first(), axes.size().map(|side| side as i32));
        Self {
            scene,
            lattice: Lattice::new(scene.map),
            rule,
            map: Target {
                window: [first, [0, 1].map(|axis| first[axis] + size[axis] - 1)],
                cell_work: 4,
            },
            stamp: Target { window: [size.map(|side| -side), size], cell_work: EDGE_WORK },
            work: Budget::DRAWING,
        }
    }

    /// A tile whose surroundings lie as those of this one do.
    pub fn twin_near_origin(&self, tile: Cell) -> Cell {
        tile.map(|at| if self.lattice.shifted.is_some() { at & 1 } else { 0 })
    }

    /// The cells that the collision shapes of a tile near the origin cover.
    pub fn stamp(&mut self, gid: u32, at: Cell) -> Result<Vec<Cell>, Error> {
        let (mut cells, map) = (Vec::new(), self.scene.map);
        if let Some(tile) = &self.scene.palette.entries[(gid & ID_BITS) as usize].tile {
            let size = image::size(tile.tileset(), Some(tile));
            let drawn = match tile.tileset().tile_render_size {
                TileRenderSize::Tile => size,
                TileRenderSize::Grid => [map.tile_width, map.tile_height].map(f64::from),
            };
            let [x, y] = self.lattice.foot(at);
            let placed =
                image::placed(tile.tileset(), size, drawn, gid, self.is(Orientation::Hexagonal));
            self.shapes_of(tile, placed.moved([x, y - drawn[1]]), self.stamp, &mut |cell| {
                cells.push(cell)
            })?;
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Gives the cells of an object's shape, or of its whole image if it is a tile.
    pub fn object(&mut self, object: &Object, offset: Point, give: Give) -> Result<(), Error> {
        let origin = self.scene.notes.object(object);
        origin.needed()?;
        let (shape, placed) = match self.image_of(object)? {
            Some((size, placed)) => {
                (&ObjectShape::Rect { width: size[0] as f32, height: size[1] as f32 }, placed)
            }
            None => {
                (&object.shape, posed(self.lattice.from_pixels, object, self.lattice.from_pixels))
            }
        };
        self.draw(shape, placed.moved(offset), self.map, give)
            .map_err(|error| origin.place.blame(error))
    }

    /// Gives the cells of the collision shapes of a tile object.
    pub fn collision_shapes(
        &mut self,
        object: &Object,
        offset: Point,
        give: Give,
    ) -> Result<(), Error> {
        match (object.get_tile().and_then(|tile| tile.get_tile()), self.image_of(object)?) {
            (Some(tile), Some((_, placed))) => {
                self.shapes_of(&tile, placed.moved(offset), self.map, give)
            }
            _ => Ok(()),
        }
    }

    /// The size of a tile object's image, and the transform from its pixels to the screen.
    fn image_of(&self, object: &Object) -> Result<Option<(Point, Affine)>, Error> {
        let Some(tile) = object.get_tile() else { return Ok(None) };
        let tileset = tile.get_tileset();
        self.scene.notes.tileset(tileset).origin.needed()?;
        let size = image::size(tileset, tile.get_tile().as_ref());
        let drawn = match object.shape {
            ObjectShape::Rect { width, height } if width != 0.0 && height != 0.0 => {
                [width, height].map(f64::from)
            }
            _ => size,
        };
        let flips = (image::HORIZONTAL * u32::from(tile.flip_h))
            | (image::VERTICAL * u32::from(tile.flip_v))
            | (image::DIAGONAL * u32::from(tile.flip_d));
        let anchor = image::anchor(tileset, self.is(Orientation::Isometric));
        let placed = image::placed(tileset, size, drawn, flips, self.is(Orientation::Hexagonal))
            .moved([0, 1].map(|axis| -anchor[axis] * drawn[axis]));
        Ok(Some((size, posed(placed, object, self.lattice.from_pixels))))
    }

    /// `placed` leads from the pixels of the tile's image to the screen.
    fn shapes_of(
        &mut self,
        tile: &Tile,
        placed: Affine,
        target: Target,
        give: Give,
    ) -> Result<(), Error> {
        let notes = &self.scene.notes;
        let (from_pixels, corner) = match notes.tileset(tile.tileset()).isometric {
            Some(cell @ [width, height]) => (
                Affine::scale([1.0 / height; 2]).then(Affine::diamonds(cell)),
                [(width / 2.0).floor(), image::size(tile.tileset(), Some(tile))[1] - height],
            ),
            None => (Affine::IDENTITY, [0.0; 2]),
        };
        for object in tile.collision.iter().flat_map(|shapes| shapes.object_data()) {
            let origin = notes.object(object);
            origin.needed()?;
            let to_screen = posed(from_pixels, object, from_pixels).moved(corner).then(placed);
            self.draw(&object.shape, to_screen, target, give)
                .map_err(|error| origin.place.blame(error))?;
        }
        Ok(())
    }

    fn draw(
        &mut self,
        shape: &ObjectShape,
        to_screen: Affine,
        target: Target,
        give: Give,
    ) -> Result<(), Error> {
        let core = match self.rule {
            Shapes::Touch => 1.0 - SLACK,
            Shapes::Centre => SLACK,
            Shapes::None => return Ok(()),
        };
        if !self.lattice.from_screen.stretch().is_finite() {
            return Err(Error::bad_input(
                "the map's cells have no area, so a shape cannot cover them; correct its tile size or its skew",
            ));
        }
        self.work.spend(4 * EDGE_WORK)?;
        let Target { window, cell_work } = target;
        let outline = Outline::of(shape, to_screen.then(self.lattice.from_screen));
        Raster { lattice: &self.lattice, window, core, cell_work, work: &mut self.work }
            .draw(&outline, give)
    }

    fn is(&self, orientation: Orientation) -> bool {
        self.scene.map.orientation == orientation
    }
}

/// Turns an object on the screen, about its position, and moves it there.
fn posed(upright: Affine, object: &ObjectData, from_pixels: Affine) -> Affine {
    upright
        .turned(object.rotation.into())
        .moved(from_pixels.apply([object.x, object.y].map(f64::from)))
}
