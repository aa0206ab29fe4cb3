//! Rasterizes objects and collision shapes into cells and borders, at the positions where Tiled
//! draws them.

mod affine;
mod border;
mod image;
mod lattice;
mod outline;
mod raster;

use tiled::{Object, ObjectData, ObjectShape, Orientation, Tile, TileRenderSize};
use wayfare::Cell;

use self::affine::{Affine, Point};
use self::lattice::Lattice;
use self::outline::Outline;
use self::raster::{EDGE_WORK, Raster, TOLERANCE};
use super::limits::Budget;
use super::load::ID_BITS;
use super::palette::collision_shapes;
use super::scene::Scene;
use crate::error::Error;
use crate::map::axes::Axes;
use crate::options::Shapes;

/// What a shape covers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hit {
    Cell(Cell),
    /// The border between two neighbours, which a line runs along.
    Border([Cell; 2]),
}

impl Hit {
    pub fn translated(self, by: Cell) -> Self {
        let translated = |cell: Cell| [0, 1].map(|axis| cell[axis].saturating_add(by[axis]));
        match self {
            Self::Cell(cell) => Self::Cell(translated(cell)),
            Self::Border(cells) => Self::Border(cells.map(translated)),
        }
    }
}

type Emit<'a> = &'a mut dyn FnMut(Hit);

/// The rectangle that output is clipped to, and the work that is charged for each cell.
#[derive(Clone, Copy)]
struct Target {
    window: [Cell; 2],
    cell_work: u64,
}

pub struct ShapeRasterizer<'a> {
    scene: &'a Scene<'a>,
    lattice: Lattice,
    rule: Shapes,
    map: Target,
    /// The target for cached footprints. It reaches one map size from the origin in each direction.
    footprint: Target,
    pub work: Budget,
}

impl<'a> ShapeRasterizer<'a> {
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
            footprint: Target { window: [size.map(|side| -side), size], cell_work: EDGE_WORK },
            work: Budget::DRAWING,
        }
    }

    /// The tile near the origin whose neighbours have the same layout as this tile's.
    pub fn equivalent_near_origin(&self, tile: Cell) -> Cell {
        tile.map(|at| if self.lattice.shifted.is_some() { at & 1 } else { 0 })
    }

    /// What one of the collision shapes of a tile near the origin covers.
    pub fn footprint(&mut self, gid: u32, shape: usize, at: Cell) -> Result<Vec<Hit>, Error> {
        let (mut hits, map) = (Vec::new(), self.scene.map);
        if let Some(tile) = &self.scene.palette.entries[(gid & ID_BITS) as usize].tile {
            let size = image::size(tile.tileset(), Some(tile));
            let drawn = match tile.tileset().tile_render_size {
                TileRenderSize::Tile => size,
                TileRenderSize::Grid => [map.tile_width, map.tile_height].map(f64::from),
            };
            let [x, y] = self.lattice.foot(at);
            let placed =
                image::placed(tile.tileset(), size, drawn, gid, self.is(Orientation::Hexagonal));
            self.shape_of(
                tile,
                shape,
                placed.translated([x, y - drawn[1]]),
                self.footprint,
                &mut |hit| hits.push(hit),
            )?;
        }
        hits.sort_unstable();
        hits.dedup();
        Ok(hits)
    }

    /// Emits what an object's shape covers. For a tile object, that is its whole image.
    pub fn object(&mut self, object: &Object, offset: Point, emit: Emit) -> Result<(), Error> {
        let origin = self.scene.tables.object(object);
        origin.require()?;
        let (shape, placed) = match self.image_of(object)? {
            Some((size, placed)) => {
                (&ObjectShape::Rect { width: size[0] as f32, height: size[1] as f32 }, placed)
            }
            None => (
                &object.shape,
                with_pose(self.lattice.from_pixels, object, self.lattice.from_pixels),
            ),
        };
        self.draw(shape, placed.translated(offset), self.map, emit)
            .map_err(|error| origin.location.locate(error))
    }

    /// Emits what one collision shape of a tile object covers.
    pub fn collision_shape(
        &mut self,
        object: &Object,
        shape: usize,
        offset: Point,
        emit: Emit,
    ) -> Result<(), Error> {
        match (object.get_tile().and_then(|tile| tile.get_tile()), self.image_of(object)?) {
            (Some(tile), Some((_, placed))) => {
                self.shape_of(&tile, shape, placed.translated(offset), self.map, emit)
            }
            _ => Ok(()),
        }
    }

    /// The size of a tile object's image, and the transform from its pixels to the screen.
    fn image_of(&self, object: &Object) -> Result<Option<(Point, Affine)>, Error> {
        let Some(tile) = object.get_tile() else { return Ok(None) };
        let tileset = tile.get_tileset();
        self.scene.tables.tileset(tileset).origin.require()?;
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
            .translated([0, 1].map(|axis| -anchor[axis] * drawn[axis]));
        Ok(Some((size, with_pose(placed, object, self.lattice.from_pixels))))
    }

    /// Emits what one collision shape of a tile covers. `placed` maps the tile's pixels to the
    /// screen.
    fn shape_of(
        &mut self,
        tile: &Tile,
        shape: usize,
        placed: Affine,
        target: Target,
        emit: Emit,
    ) -> Result<(), Error> {
        let tables = &self.scene.tables;
        let (from_pixels, corner) = match tables.tileset(tile.tileset()).isometric {
            Some(cell @ [width, height]) => (
                Affine::scale([1.0 / height; 2]).then(Affine::diamonds(cell)),
                [(width / 2.0).floor(), image::size(tile.tileset(), Some(tile))[1] - height],
            ),
            None => (Affine::IDENTITY, [0.0; 2]),
        };
        let object = &collision_shapes(tile)[shape];
        let origin = tables.object(object);
        origin.require()?;
        let to_screen = with_pose(from_pixels, object, from_pixels).translated(corner).then(placed);
        self.draw(&object.shape, to_screen, target, emit)
            .map_err(|error| origin.location.locate(error))
    }

    fn draw(
        &mut self,
        shape: &ObjectShape,
        to_screen: Affine,
        target: Target,
        emit: Emit,
    ) -> Result<(), Error> {
        let core = match self.rule {
            Shapes::Touch => 1.0 - TOLERANCE,
            Shapes::Centre => TOLERANCE,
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
            .draw(&outline, emit)
    }

    fn is(&self, orientation: Orientation) -> bool {
        self.scene.map.orientation == orientation
    }
}

/// Applies an object's rotation about its position, and then moves it to that position.
fn with_pose(upright: Affine, object: &ObjectData, from_pixels: Affine) -> Affine {
    upright
        .rotated(object.rotation.into())
        .translated(from_pixels.apply([object.x, object.y].map(f64::from)))
}
