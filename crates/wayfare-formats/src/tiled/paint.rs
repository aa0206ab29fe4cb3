//! Laying the layers on the canvas, from the bottom.

use std::collections::{HashMap, hash_map};

use tiled::Object;
use wayfare::Cell;

use super::load::{Chunk, ID_BITS};
use super::palette::Entry;
use super::rules::{Effect, Rules};
use super::scene::{Content, Layer, Scene};
use super::shapes::{Drawer, has_collision_shapes};
use crate::canvas::{Canvas, Paint};
use crate::error::Error;

/// Paints every layer, and gives the warnings.
pub fn paint(scene: &Scene, rules: &Rules, canvas: &mut Canvas) -> Result<Vec<String>, Error> {
    let floor = vec![false; if rules.options.floor.is_empty() { 0 } else { canvas.tiles.len() }];
    let has_shapes = |entry: &Entry| {
        rules.uses_collision_shapes() && entry.tile.as_ref().is_some_and(has_collision_shapes)
    };
    let mut painter = Painter {
        scene,
        rules,
        drawer: Drawer::new(scene, canvas.axes(), rules.options.shapes.unwrap_or_default()),
        has_shapes: scene.palette.entries.iter().map(has_shapes).collect(),
        stamps: HashMap::new(),
        board: Board { canvas, floor },
        has_shape_walls: false,
        warnings: rules.unused_properties().into_iter().collect(),
    };
    let grid_offset = scene.grid_offset();
    for (layer, effect) in scene.layers.iter().zip(&rules.layers) {
        let offset = [0, 1].map(|axis| layer.offset[axis] - grid_offset[axis]);
        match &layer.content {
            Content::Tiles(chunks) => painter.tiles(layer, chunks, effect, offset)?,
            Content::Objects(objects) => painter.objects(layer, objects, effect, offset)?,
            Content::Group | Content::Image => {}
        }
    }
    painter.board.wall_off_the_rest();
    if painter.has_shape_walls && rules.options.shapes.is_none() {
        painter.warnings.push(
            "every cell that a tile's collision shape overlaps is a wall; choose with --shapes touch, centre or none".to_owned(),
        );
    }
    Ok(painter.warnings)
}

struct Board<'a> {
    canvas: &'a mut Canvas,
    /// Which tiles a floor layer covers. Empty if there is no such layer.
    floor: Vec<bool>,
}

impl Board<'_> {
    #[inline]
    fn apply(&mut self, tile: Cell, effect: &Effect) {
        effect.paints().for_each(|paint| self.canvas.put(tile, paint));
        if let Some(index) = self.canvas.axes().index(tile).filter(|_| effect.is_floor) {
            self.floor[index] = true;
        }
    }

    fn wall_off_the_rest(&mut self) {
        for index in (0..self.floor.len()).filter(|&index| !self.floor[index]) {
            self.canvas.tiles[index] = self.canvas.painted(self.canvas.tiles[index], Paint::Wall);
        }
    }
}

struct Painter<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules<'a>,
    drawer: Drawer<'a>,
    /// By number in the palette.
    has_shapes: Vec<bool>,
    /// The cells that a flipped tile's shapes cover, by its place in the pattern of the grid.
    stamps: HashMap<(u32, Cell), Vec<Cell>>,
    board: Board<'a>,
    has_shape_walls: bool,
    warnings: Vec<String>,
}

impl Painter<'_> {
    fn tiles(
        &mut self,
        layer: &Layer,
        chunks: &[Chunk],
        outer: &Effect,
        offset: [f64; 2],
    ) -> Result<(), Error> {
        let mut is_used = false;
        for chunk in chunks {
            for (row, y) in chunk.gids.chunks(chunk.size[0]).zip(chunk.corner[1]..) {
                for (&gid, x) in
                    row.iter().zip(chunk.corner[0]..).filter(|(gid, _)| *gid & ID_BITS != 0)
                {
                    let number = (gid & ID_BITS) as usize;
                    let own = &self.rules.tiles[number];
                    for effect in [outer, own].into_iter().filter(|effect| !effect.is_idle()) {
                        self.board.apply([x, y], effect);
                        is_used = true;
                    }
                    if self.has_shapes[number] && own.is_wall.or(outer.is_wall).is_none() {
                        self.stamp(gid, [x, y])?;
                        is_used = true;
                    }
                }
            }
        }
        let tile = [self.scene.map.tile_width, self.scene.map.tile_height].map(f64::from);
        if is_used && (0..2).any(|axis| offset[axis].abs() >= tile[axis] / 2.0) {
            self.warnings.push(format!(
                "the layer {:?} is drawn {},{} pixels off the grid, but its tiles count in their own cells; set its offset to 0 to see them there",
                layer.path(), offset[0], offset[1]
            ));
        }
        Ok(())
    }

    /// Blocks the cells that a tile's collision shapes cover.
    fn stamp(&mut self, gid: u32, tile: Cell) -> Result<(), Error> {
        let twin = self.drawer.twin_near_origin(tile);
        let cells = match self.stamps.entry((gid, twin)) {
            hash_map::Entry::Occupied(known) => known.into_mut(),
            new => new.or_insert(self.drawer.stamp(gid, twin)?),
        };
        self.drawer.work.spend(cells.len() as u64)?;
        self.has_shape_walls |= !cells.is_empty();
        for cell in cells {
            let cell = [0, 1].map(|axis| (tile[axis] - twin[axis]).saturating_add(cell[axis]));
            self.board.canvas.put(cell, Paint::Wall);
        }
        Ok(())
    }

    fn objects(
        &mut self,
        layer: &Layer,
        objects: &[(Object, u32)],
        outer: &Effect,
        offset: [f64; 2],
    ) -> Result<(), Error> {
        let mut missed = 0;
        for (object, number) in objects.iter().map(|(object, number)| (object, *number as usize)) {
            let own = self.rules.effect(&object.properties, &object.user_type)?;
            let effect = own.within(&self.rules.tiles[number]).within(outer);
            let (board, mut is_hit) = (&mut self.board, false);
            if !effect.is_idle() {
                self.drawer.object(object, offset, &mut |cell| {
                    board.apply(cell, &effect);
                    is_hit = true;
                })?;
                missed += usize::from(!is_hit);
            }
            if self.has_shapes[number] && effect.is_wall.is_none() {
                self.drawer.collision_shapes(object, offset, &mut |cell| {
                    board.canvas.put(cell, Paint::Wall);
                    self.has_shape_walls = true;
                })?;
            }
        }
        if missed > 0 {
            self.warnings.push(format!(
                "no cell is covered by {missed} of the objects in the layer {:?}, such as points, text and lines along the grid; give them an area on the map if they should count",
                layer.path()
            ));
        }
        Ok(())
    }
}
