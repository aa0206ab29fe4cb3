//! Building a grid's mesh one tile at a time, and replacing the tiles that an edit touches.
//!
//! The tiles are the leaves of a quadtree: large where the map is open, and small where it needs many
//! polygons. They depend on the cells alone, so a repaired mesh has the polygons of a fresh one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::mesh::GridMesh;
use super::rectangles::{Covering, cover_area};
use super::survey::{SQUARE, Survey, squares};
use crate::grid::Cell;
use crate::grid::storage::{CellChanges, Rectangle};
use crate::navmesh::{FittedTile, NavMesh};
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

/// The side of the largest tile, and about the most rectangles in one.
const MAX_SIDE: i32 = 256;
const MAX_RECTANGLES: usize = 256;
const WORK_PER_POLYGON: u64 = 80;
/// The least and the most work in one change of the mesh. The tiles around a small edit are replaced
/// together, so that the mesh never falls apart in between.
const BATCH: [u64; 2] = [10_000, 1_000_000];

#[derive(Clone)]
struct Tile {
    side: i32,
    rectangles: Arc<[Covering<u8>]>,
    /// The corners of other tiles' rectangles on its border, when its polygons were last made.
    borrowed: Option<Arc<[Cell]>>,
}

#[derive(Clone)]
pub struct TileBuilder {
    survey: Arc<Survey>,
    changes: CellChanges,
    /// By top-left cell.
    tiles: BTreeMap<Cell, Tile>,
    mesh: NavMesh,
    // The stages of a repair. Each lists top-left cells.
    changed_squares: BTreeSet<Cell>,
    /// Roots of the quadtree that have a changed square.
    to_divide: BTreeSet<Cell>,
    to_cover: BTreeSet<Cell>,
    /// Tiles that are gone, or whose polygons may be outdated.
    to_place: BTreeSet<Cell>,
}

impl Builder for TileBuilder {
    type Key = ();
    type Source = Arc<Survey>;
    type Table = GridMesh;

    fn new((): &(), survey: &Arc<Survey>) -> Self {
        let (tiles, changed_squares, to_divide, to_cover, to_place) = Default::default();
        let (survey, changes) = (Arc::clone(survey), CellChanges::new(Arc::clone(&survey.cells)));
        let mesh = NavMesh::without_tiles();
        Self { survey, changes, tiles, mesh, changed_squares, to_divide, to_cover, to_place }
    }

    fn follow(&mut self, survey: &Arc<Survey>) {
        match survey.areas.agrees_with(&self.survey.areas) {
            true => self.changes.follow(Arc::clone(&survey.cells)),
            false => self.changes = CellChanges::new(Arc::clone(&survey.cells)),
        }
        self.survey = Arc::clone(survey);
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<GridMesh, Unfinished> {
        self.changes.scan(slice, |_, changed| {
            self.to_divide.insert(origin_of(changed.first, MAX_SIDE));
            self.changed_squares.extend(squares(changed).map(|part| origin_of(part.first, SQUARE)));
        })?;
        while let Some(&root) = self.to_divide.first() {
            slice.check()?;
            self.to_divide.pop_first();
            self.divide(root, MAX_SIDE);
            slice.charge(400);
        }
        while let Some(&origin) = self.to_cover.first() {
            slice.check()?;
            self.to_cover.pop_first();
            slice.charge(self.cover(origin));
        }
        while !self.to_place.is_empty() {
            slice.check()?;
            slice.monitor.report(
                1.0 - self.to_place.len() as f64 / self.tiles.len().max(self.to_place.len()) as f64,
            )?;
            let work = self.place(slice.left().clamp(BATCH[0], BATCH[1]));
            slice.charge(work);
        }
        slice.monitor.report(1.0)?;
        let areas = Some(Arc::clone(&self.survey.areas)).filter(|areas| !areas.is_uniform());
        Ok(GridMesh { mesh: self.mesh.clone(), areas, bytes: self.survey.bytes() })
    }
}

/// The top-left cell of the square of this side that holds a cell.
fn origin_of(cell: Cell, side: i32) -> Cell {
    cell.map(|at| at & -side)
}

impl TileBuilder {
    fn area(&self, origin: Cell, side: i32) -> Rectangle {
        Rectangle { first: origin, last: origin.map(|at| at + side - 1) }
            .grown(0, &self.survey.cells)
    }

    /// Updates the tiles under a node of the quadtree, and lists those to cover again.
    fn divide(&mut self, origin: Cell, side: i32) {
        let area = self.area(origin, side);
        if side > SQUARE && self.survey.rectangles_in(area) > MAX_RECTANGLES {
            for [x, y] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                let child = [origin[0] + x * side / 2, origin[1] + y * side / 2];
                if area.contains(child) {
                    self.divide(child, side / 2);
                }
            }
            return;
        }
        let mut is_outdated = self.tiles.get(&origin).is_none_or(|tile| tile.side != side);
        for square in squares(area).map(|square| square.first) {
            is_outdated |= self.changed_squares.remove(&square);
            if square != origin && self.tiles.remove(&square).is_some() {
                self.to_place.insert(square);
            }
        }
        if is_outdated {
            self.tiles.insert(origin, Tile { side, rectangles: Arc::default(), borrowed: None });
            self.to_cover.insert(origin);
        }
    }

    /// Returns the work that it took.
    fn cover(&mut self, origin: Cell) -> u64 {
        let area = self.area(origin, self.tiles[&origin].side);
        let rectangles = cover_area(&self.survey.cells, &self.survey.areas, area);
        let work = 50 + area.area() / 10 + rectangles.len() as u64;
        self.tiles.entry(origin).and_modify(|tile| tile.rectangles = rectangles.into());
        let around = self.tiles_around(area);
        self.to_place.extend(around.into_iter().chain([origin]));
        work
    }

    /// The tiles that touch the one with these cells.
    fn tiles_around(&self, own: Rectangle) -> BTreeSet<Cell> {
        let holder = |cell: Cell| {
            let sides =
                std::iter::successors(Some(SQUARE), |&side| (side < MAX_SIDE).then_some(2 * side));
            // A smaller square has either no tile at its origin, or the one that holds it.
            sides.map(|side| origin_of(cell, side)).find(|origin| self.tiles.contains_key(origin))
        };
        let near = squares(own.grown(1, &self.survey.cells)).map(|square| square.first);
        near.filter(|&cell| !own.contains(cell)).filter_map(holder).collect()
    }

    /// Replaces outdated tiles in the mesh, for about this much work. Returns the work that it took.
    fn place(&mut self, limit: u64) -> u64 {
        let (mut changes, mut work) = (Vec::new(), 0);
        while work < limit
            && let Some(origin) = self.to_place.pop_first()
        {
            let Some(tile) = self.tiles.get(&origin) else {
                changes.push((origin, None));
                continue;
            };
            let area = self.area(origin, tile.side);
            let borrowed = self.corners_on_border(area);
            work += 100;
            if tile.borrowed.as_deref() != Some(&borrowed) {
                work += WORK_PER_POLYGON * tile.rectangles.len() as u64;
                changes.push((origin, fit(area, &tile.rectangles, &borrowed)));
                self.tiles.entry(origin).and_modify(|tile| tile.borrowed = Some(borrowed.into()));
            }
        }
        if !changes.is_empty() {
            self.mesh.set_fitted_tiles(changes);
            work += 200 + 2 * self.tiles.len() as u64;
        }
        work
    }

    /// The corners that the rectangles of other tiles have on the border of this one, sorted.
    fn corners_on_border(&self, area: Rectangle) -> Vec<Cell> {
        let border = Rectangle { first: area.first, last: area.last.map(|at| at + 1) };
        let others = self.tiles_around(area).into_iter();
        let rectangles = others.flat_map(|other| self.tiles[&other].rectangles.iter());
        let mut found: Vec<_> = rectangles
            .flat_map(|rectangle| corners(rectangle.0))
            .filter(|&at| border.contains(at))
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

fn corners([[left, top], [right, bottom]]: [Cell; 2]) -> [Cell; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// The polygons of a tile: its rectangles, each with every corner of another that lies on its sides.
fn fit(area: Rectangle, rectangles: &[Covering<u8>], borrowed: &[Cell]) -> Option<FittedTile> {
    let [width, height] = area.size().map(|side| side + 1);
    let index = |[x, y]: Cell| (y - area.first[1]) as usize * width + (x - area.first[0]) as usize;
    let mut is_vertex = vec![false; width * height];
    let own = rectangles.iter().flat_map(|rectangle| corners(rectangle.0));
    own.chain(borrowed.iter().copied()).for_each(|corner| is_vertex[index(corner)] = true);
    let is_vertex = &is_vertex;
    let polygons = rectangles.iter().map(|&(extent, class)| {
        let sides = corners(extent).into_iter().zip([[1, 0], [0, 1], [-1, 0], [0, -1]]);
        let outline = sides.flat_map(move |([x, y], [dx, dy]): (Cell, Cell)| {
            let axis = usize::from(dx == 0);
            (0..extent[1][axis] - extent[0][axis])
                .map(move |along| [x + dx * along, y + dy * along])
        });
        (outline.filter(move |&at| is_vertex[index(at)]).map(|at| at.map(f64::from)), class)
    });
    let border = [area.first, area.last.map(|at| at + 1)].map(|corner| corner.map(f64::from));
    FittedTile::new(polygons, border)
}
