//! Baking one tile. It needs only the triangles in and just around it.
//!
//! | Step | Result |
//! |---|---|
//! | `cull`, `raster` | The heights of the triangles in each column |
//! | `field` | The cells with a floor and headroom, and the steps between them |
//! | `erode` | Those that are the agent's radius from every edge |
//! | `heights`, `layers`, `portals` | Parts that can be laid flat, with borders that their neighbours share |
//! | `contour`, `triangulate` | A few triangles for each part |
//! | `areas`, `jumps` | Their terrain classes, and links off their edges |

mod areas;
mod contour;
mod cull;
mod erode;
pub mod face;
mod field;
mod heights;
mod jumps;
mod layers;
mod portals;
mod raster;
mod sheet;
mod triangulate;

use wayfare::{Error, Link, MeshBuilder, Monitor, NavMesh};

use self::areas::Areas;
use self::face::{Face, Point, Volume};
use self::field::Field;
use self::jumps::Jumps;
use self::layers::Layers;
use self::portals::Ground;
use self::raster::Raster;
use self::sheet::{Node, Sheet};
use super::config::{Config, TileId};
use crate::bad_input;

/// The part of the level that one tile needs.
#[derive(Default)]
pub struct TileInput {
    pub faces: Vec<Face>,
    pub volumes: Vec<Volume>,
}

impl TileInput {
    /// Makes the mesh independent of the order of the level's objects and triangles.
    fn sort(&mut self) {
        self.faces.sort_by_cached_key(Face::key);
        // A solid that is listed twice would otherwise count as two, and so as none.
        self.faces.dedup_by(|a, b| {
            a.shell.is_some() && (a.normal, a.shell) == (b.normal, b.shell) && a.key() == b.key()
        });
        self.volumes.iter_mut().for_each(|volume| volume.faces.sort_by_cached_key(Face::key));
        self.volumes
            .sort_by_cached_key(|volume| Vec::from_iter(volume.faces.iter().map(Face::key)));
    }
}

/// The memory that one thread reuses from tile to tile.
#[derive(Default)]
pub struct TileBaker {
    raster: Raster,
    field: Field,
    sheet: Sheet,
}

impl TileBaker {
    /// `None` if nothing in the tile is walkable.
    pub fn bake(
        &mut self,
        config: &Config,
        tile: TileId,
        mut input: TileInput,
        monitor: Monitor,
    ) -> Result<Option<NavMesh<3>>, Error> {
        let (padding, width) = (config.padding, config.tile_cells + 2 * config.padding);
        let origin = tile.map(|at| f64::from(at) * config.tile_cells as f64 - padding as f64);
        cull::cull(config, origin, width, &mut input.faces);
        input.sort();
        self.raster.fill(origin, width, &input.faces);
        monitor.report(0.2)?;
        self.field.fill(config, &self.raster, &input.faces);
        monitor.report(0.4)?;
        let (field, is_kept) = (&self.field, erode::erode(&self.field, config.radius_in_cells()));
        let mut ground = Ground {
            field,
            layers: Layers::new(field, &is_kept, width, padding..width - padding),
            corners: heights::corners(config, field),
            is_pinned: vec![false; is_kept.len()],
            is_kept,
        };
        ground.simplify_portals();
        monitor.report(0.6)?;

        let mut builder = NavMesh::builder();
        builder.up(config.up).tile(tile).reach(config.height).agent_radius(config.radius).merge();
        let mut mesher = Mesher {
            areas: Areas::new(config, &self.raster, &ground, &input.faces, &input.volumes),
            jumps: Jumps { config, raster: &self.raster, ground: &ground },
            traced: vec![0; field.cells.len()],
            builder,
            is_empty: true,
        };
        for cells in &ground.layers.cells {
            self.sheet.lay_out(&ground, width, cells);
            mesher.add_layer(&mut self.sheet, cells).ok_or_else(|| {
                let [column, row] = tile;
                bad_input(format!("tile {column},{row} cannot be triangulated; use another cell_size, and report this"))
            })?;
        }
        (!mesher.is_empty).then(|| mesher.builder.build_with(monitor.part(0.8, 1.0))).transpose()
    }
}

/// Turns the layers of a tile into polygons and links.
struct Mesher<'a> {
    areas: Areas<'a>,
    jumps: Jumps<'a>,
    traced: Vec<u8>,
    builder: MeshBuilder<3>,
    is_empty: bool,
}

impl Mesher<'_> {
    fn add_layer(&mut self, sheet: &mut Sheet, cells: &[u32]) -> Option<()> {
        let Jumps { config, raster, ground } = self.jumps;
        let edges = contour::contours(ground, sheet, cells, &mut self.traced);
        let is_small =
            (cells.len() as f64) < 4.0 * config.radius_in_cells() * config.radius_in_cells();
        if edges.is_empty() || is_small && !edges.iter().any(|edge| edge.is_portal) {
            return Some(());
        }
        let point = |at: Node| -> Point {
            [
                raster.origin[0] + f64::from(at[0]),
                raster.origin[1] + f64::from(at[1]),
                sheet.corner(at).height,
            ]
        };
        let borders = self.areas.material_borders(cells);
        for triangle in triangulate::triangulate(sheet, &edges)? {
            let pieces = self.areas.pieces(sheet, triangle.map(point), &borders);
            if pieces.len() > 1 {
                // A cut leaves vertices in the middle of its neighbours' edges.
                let farthest = raster.origin[0].abs().max(raster.origin[1].abs());
                self.builder.mend(config.cell_size * (1e-7_f64).max(8.0 * f64::EPSILON * farthest));
            }
            for (ring, area) in pieces {
                self.builder
                    .area(area.into())
                    .polygon(ring.into_iter().map(|at| config.in_model(at)));
                self.is_empty = false;
            }
        }
        for wall in edges.iter().filter(|edge| config.has_jumps() && !edge.is_portal) {
            for ends in self.jumps.over_wall(wall.ends.map(point)) {
                let [from, to] = ends.map(|end| config.in_model(end));
                let length = (0..3)
                    .map(|axis| (to[axis] - from[axis]) * (to[axis] - from[axis]))
                    .sum::<f64>()
                    .sqrt();
                self.builder.link(Link::new(from, to, length).class(MeshBuilder::<3>::JUMP_CLASS));
            }
        }
        Some(())
    }
}
