//! Applies the layers of a map to the grid builder, from the bottom up.

use std::collections::HashMap;

use tiled::Object;
use wayfare::Cell;

use super::effect::Effect;
use super::load::{Chunk, ID_BITS};
use super::rules::Rules;
use super::scene::{Content, Layer, Scene};
use super::shapes::{Hit, ShapeRasterizer};
use crate::error::Error;
use crate::grids::builder::GridBuilder;

/// The cost of closing one border, in units of the work budget.
const BORDER_WORK: u64 = 24;

/// Applies every layer, and returns the warnings.
pub fn apply_layers(
    scene: &Scene,
    rules: &Rules,
    builder: &mut GridBuilder,
) -> Result<Vec<String>, Error> {
    let mut writer = LayerWriter {
        scene,
        rules,
        rasterizer: ShapeRasterizer::new(
            scene,
            builder.axes(),
            rules.options.shapes.unwrap_or_default(),
        ),
        has_shape_effects: rules
            .tiles
            .iter()
            .map(|tile| tile.shapes.iter().any(|shape| !shape.is_empty()))
            .collect(),
        footprints: HashMap::new(),
        builder,
        has_shape_walls: false,
        warnings: rules.warnings.clone(),
    };
    let grid_offset = scene.grid_offset();
    for (layer, effect) in scene.layers.iter().zip(&rules.layers) {
        let offset = [0, 1].map(|axis| layer.offset[axis] - grid_offset[axis]);
        match &layer.content {
            Content::Tiles(chunks) => writer.tiles(layer, chunks, effect, offset)?,
            Content::Objects(objects) => writer.objects(layer, objects, effect, offset)?,
            Content::Group | Content::Image => {}
        }
    }
    if writer.has_shape_walls && rules.options.shapes.is_none() {
        writer.warnings.push(
            "every cell that a tile's collision shape overlaps is a wall; choose with --shapes touch, centre or none".to_owned(),
        );
    }
    Ok(writer.warnings)
}

/// Applies an effect to a cell, or closes a border if it is a wall. Returns whether it applied.
#[inline]
fn cover(builder: &mut GridBuilder, hit: Hit, effect: &Effect) -> bool {
    match hit {
        Hit::Cell(tile) => {
            effect.apply(builder, tile);
            true
        }
        Hit::Border(tiles) => {
            effect.terrain().filter(|&terrain| builder.close_border(tiles, terrain)).count() > 0
        }
    }
}

struct LayerWriter<'a> {
    scene: &'a Scene<'a>,
    rules: &'a Rules<'a>,
    rasterizer: ShapeRasterizer<'a>,
    /// Whether any of a tile's collision shapes has an effect of its own, by number in the palette.
    has_shape_effects: Vec<bool>,
    /// Caches what each collision shape covers. The key is the tile id with its flips, and the
    /// equivalent tile near the origin. A shape is rasterized when it is first needed.
    footprints: HashMap<(u32, Cell), Vec<Option<Vec<Hit>>>>,
    builder: &'a mut GridBuilder,
    has_shape_walls: bool,
    warnings: Vec<String>,
}

impl LayerWriter<'_> {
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
                    let own = &self.rules.tiles[number].effect;
                    for effect in [outer, own].into_iter().filter(|effect| !effect.is_empty()) {
                        effect.apply(self.builder, [x, y]);
                        is_used = true;
                    }
                    let are_walls = self.shapes_are_walls(number, own.is_wall.or(outer.is_wall));
                    if are_walls || self.has_shape_effects[number] {
                        self.footprint(gid, [x, y], are_walls)?;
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

    /// Whether a tile has collision shapes that are walls by default, given what its properties say.
    #[inline]
    fn shapes_are_walls(&self, number: usize, is_wall: Option<bool>) -> bool {
        is_wall.is_none()
            && !self.rules.tiles[number].shapes.is_empty()
            && self.rules.uses_collision_shapes()
    }

    /// Applies the collision shapes of one tile of a tile layer.
    fn footprint(&mut self, gid: u32, tile: Cell, are_walls: bool) -> Result<(), Error> {
        let shapes = &self.rules.tiles[(gid & ID_BITS) as usize].shapes;
        let equivalent = self.rasterizer.equivalent_near_origin(tile);
        let footprints =
            self.footprints.entry((gid, equivalent)).or_insert_with(|| vec![None; shapes.len()]);
        for (shape, (own, footprint)) in shapes.iter().zip(footprints).enumerate() {
            let Some(effect) = own.of_shape(are_walls) else {
                self.rasterizer.work.spend(1)?;
                continue;
            };
            let hits = match footprint {
                Some(hits) => hits,
                None => footprint.insert(self.rasterizer.footprint(gid, shape, equivalent)?),
            };
            self.rasterizer.work.spend(hits.len().max(1) as u64)?;
            for &hit in &*hits {
                match hit {
                    Hit::Cell(_) => self.has_shape_walls |= are_walls && own.is_undecided(),
                    Hit::Border(_) => self.rasterizer.work.spend(BORDER_WORK)?,
                }
                cover(
                    self.builder,
                    hit.translated([0, 1].map(|axis| tile[axis] - equivalent[axis])),
                    effect,
                );
            }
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
            let (own, tile) = (self.rules.object(object, number)?, &self.rules.tiles[number]);
            let effect = own.within(outer);
            let are_walls = self.shapes_are_walls(number, effect.is_wall);
            let (builder, mut is_hit) = (&mut *self.builder, false);
            if !effect.is_empty() {
                self.rasterizer
                    .object(object, offset, &mut |hit| is_hit |= cover(builder, hit, &effect))?;
                missed += usize::from(!is_hit);
            }
            if !(are_walls || self.has_shape_effects[number]) {
                continue;
            }
            // An object that is marked as not a wall also overrides its tile's collision shapes.
            let is_opened = own.is_wall == Some(false) && tile.effect.is_wall != Some(false);
            self.rasterizer.work.spend(tile.shapes.len() as u64)?;
            for (shape, own) in tile.shapes.iter().enumerate() {
                let effect = own.of_shape(are_walls);
                if let Some(effect) =
                    effect.filter(|effect| !(is_opened && effect.is_wall == Some(true)))
                {
                    self.rasterizer.collision_shape(object, shape, offset, &mut |hit| {
                        cover(builder, hit, effect);
                        self.has_shape_walls |=
                            are_walls && own.is_undecided() && matches!(hit, Hit::Cell(_));
                    })?;
                }
            }
        }
        if missed > 0 {
            self.warnings.push(format!(
                "no cell is covered by {missed} of the objects in the layer {:?}, such as points and text; give them an area on the map if they should count",
                layer.path()
            ));
        }
        Ok(())
    }
}
