//! Areas: cutting a layer's triangles along the true borders of materials and volumes.
//!
//! Every line at which the area may change splits the pieces that it passes through. Each piece then
//! has one area, which is looked up at its centre.

use rustc_hash::{FxHashMap, FxHashSet};

use super::face::{Face, Plan, Point, Volume, bounds, lerp, normal, plan, side};
use super::field::Cell;
use super::portals::Ground;
use super::raster::Raster;
use super::sheet::Sheet;
use crate::level::config::Config;
use crate::level::geometry::PLAIN;

/// A vertex that is this many cells from a line is on it.
const ON_LINE: f64 = 1e-5;

type Segment = [Point; 2];

/// What decides the areas of one tile.
pub struct Areas<'a> {
    config: &'a Config,
    raster: &'a Raster,
    ground: &'a Ground<'a>,
    faces: &'a [Face],
    volumes: &'a [Volume],
    /// How many floor triangles of an area have each edge. It is empty if all have one area.
    edge_counts: FxHashMap<([[u64; 3]; 2], u8), u32>,
}

impl<'a> Areas<'a> {
    pub fn new(
        config: &'a Config,
        raster: &'a Raster,
        ground: &'a Ground<'a>,
        faces: &'a [Face],
        volumes: &'a [Volume],
    ) -> Self {
        let (floors, mut edge_counts) =
            (faces.iter().filter(|face| face.is_floor), FxHashMap::default());
        if floors.clone().zip(floors.clone().skip(1)).any(|(a, b)| a.area != b.area) {
            // A triangle that the level lists twice is next to its copy.
            let mut last = None;
            for face in floors.filter(|face| last.replace(face.key()) != Some(face.key())) {
                sides(&face.corners).for_each(|edge| {
                    *edge_counts.entry((edge_key(edge), face.area)).or_default() += 1
                });
            }
        }
        Self { config, raster, ground, faces, volumes, edge_counts }
    }

    /// The lines in a layer at which the material of the floor may change.
    pub fn material_borders(&self, cells: &[u32]) -> Vec<Segment> {
        if self.edge_counts.is_empty() {
            return Vec::new();
        }
        let (field, mut near_border, mut pairs) =
            (self.ground.field, Vec::new(), FxHashSet::default());
        let area = |face: u32| self.faces[face as usize].area;
        for &index in cells {
            let (cell, links) = (&field.cells[index as usize], field.links[index as usize]);
            let beside = links.map(|next| field.cells[next as usize].face);
            if self.floors_in(cell).chain(beside).any(|face| area(face) != area(cell.face)) {
                near_border.extend(self.floors_in(cell));
                let both =
                    self.floors_in(cell).flat_map(|a| self.floors_in(cell).map(move |b| [a, b]));
                pairs.extend(both.filter(|&[a, b]| a < b && area(a) != area(b)));
            }
        }
        near_border.sort_unstable();
        near_border.dedup();
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_unstable();
        let outlines =
            near_border.into_iter().map(|face| &self.faces[face as usize]).flat_map(|face| {
                sides(&face.corners)
                    .filter(|&edge| self.edge_counts[&(edge_key(edge), face.area)] != 2)
            });
        let crossings = pairs
            .into_iter()
            .filter_map(|pair| self.intersection(pair.map(|at| &self.faces[at as usize])));
        outlines.chain(crossings).collect()
    }

    /// A triangle of the mesh as convex pieces, each with its area.
    pub fn pieces(
        &self,
        sheet: &Sheet,
        triangle: [Point; 3],
        borders: &[Segment],
    ) -> Vec<(Vec<Point>, u8)> {
        let extent = bounds(&triangle);
        let mut lines: Vec<_> =
            borders.iter().copied().filter(|line| overlap(bounds(line), extent)).collect();
        self.add_volume_borders(triangle, &mut lines);
        let (mut open, mut pieces) = (vec![(triangle.to_vec(), lines)], Vec::new());
        while let Some((piece, mut lines)) = open.pop() {
            lines.retain(|&line| passes_through(line, &piece));
            if lines.is_empty() {
                let area = self.area_at(sheet, centre(&piece));
                pieces.push((piece, area));
            } else {
                // The middle line of a long border leaves about half of it on each side.
                let line = lines.remove(lines.len() / 2);
                let half = |sign: f64| clip(&piece, |at| sign * offset(line, at));
                open.extend([(half(1.0), lines.clone()), (half(-1.0), lines)]);
            }
        }
        match pieces.iter().all(|(_, area)| *area == pieces[0].1) {
            true => vec![(triangle.to_vec(), pieces[0].1)],
            false => pieces,
        }
    }

    /// The floor triangles that make a cell's floor, or lie within a step under it.
    fn floors_in(&self, cell: &Cell) -> impl Iterator<Item = u32> + Clone {
        let heights = cell.low - self.config.climb..=cell.top;
        let fragments = self.raster.column(cell.column as usize).iter();
        let near = fragments.filter(move |fragment| heights.contains(&fragment.high));
        near.map(|fragment| fragment.face).filter(|&face| self.faces[face as usize].is_floor)
    }

    /// Where one floor comes up through another, as a shore does through water.
    fn intersection(&self, [first, second]: [&Face; 2]) -> Option<Segment> {
        let rise = |at: Point| {
            Some(at[2] - second.height(plan(at)))
                .filter(|rise| rise.abs() > self.config.slack)
                .unwrap_or(0.0)
        };
        let mut ends = Vec::new();
        for [a, b] in sides(&first.corners) {
            ends.extend((rise(a) == 0.0).then_some(a));
            ends.extend(
                (rise(a) * rise(b) < 0.0).then(|| lerp(a, b, rise(a) / (rise(a) - rise(b)))),
            );
        }
        let sign = second.normal[2].signum();
        sides(&second.corners).try_fold(Segment::try_from(ends).ok()?, |[from, to], [a, b]| {
            let [near, far] = [from, to].map(|end| sign * side(a, b, plan(end)));
            let clipped = |end: Point, inside: f64| {
                if inside < 0.0 { lerp(from, to, near / (near - far)) } else { end }
            };
            (near >= 0.0 || far >= 0.0).then(|| [clipped(from, near), clipped(to, far)])
        })
    }

    /// The heights above the floor at which a volume counts. So one may rest on the floor, hover a step
    /// above it, or end flush with it.
    fn volume_range(&self) -> [f64; 2] {
        [-16.0 * self.config.slack, self.config.climb.max(self.config.cell_height)]
    }

    fn add_volume_borders(&self, corners: [Point; 3], lines: &mut Vec<Segment>) {
        let floor =
            Face { corners, normal: normal(&corners), is_floor: true, area: PLAIN, shell: None };
        let ([below, above], extent) = (self.volume_range(), bounds(&corners));
        let faces = self.volumes.iter().flat_map(|volume| &volume.faces);
        for face in faces.filter(|face| overlap(bounds(&face.corners), extent)) {
            let rise = |at: Point| at[2] - floor.height(plan(at));
            let near = clip(&clip(&face.corners, |at| rise(at) - below), |at| above - rise(at));
            lines.extend(sides(&near));
        }
    }

    /// A volume comes before a material. Of floors in one plane, one that has an area is on top.
    fn area_at(&self, sheet: &Sheet, point: Point) -> u8 {
        let (at, [below, above]) = (plan(point), self.volume_range());
        let holds = |volume: &&Volume| {
            let crossings = volume.faces.iter().filter(|face| face.covers(at));
            let rises =
                crossings.map(|face| face.height(at) - point[2]).filter(|&rise| rise >= below);
            rises.clone().count() % 2 == 1 || rises.clone().any(|rise| rise <= above)
        };
        let material = || {
            // On the border of a column, the triangle that covers a point may be in the next one.
            let at =
                at.map(|at| at.clamp(at.floor() + 0.1 * ON_LINE, at.floor() + 1.0 - 0.1 * ON_LINE));
            let cell =
                self.ground.field.cells.get(sheet.cells[self.raster.column_at(at)?] as usize)?;
            let floors = self
                .floors_in(cell)
                .map(|face| &self.faces[face as usize])
                .filter(|face| face.covers(at));
            let top = floors.clone().map(|face| face.height(at)).fold(f64::NEG_INFINITY, f64::max);
            let on_top = floors.filter(|face| face.height(at) >= top - self.config.slack);
            on_top.map(|face| face.area).max().or(Some(self.faces[cell.face as usize].area))
        };
        self.volumes
            .iter()
            .filter(holds)
            .map(|volume| volume.area)
            .max()
            .or_else(material)
            .unwrap_or(PLAIN)
    }
}

fn sides(ring: &[Point]) -> impl Iterator<Item = Segment> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn edge_key(ends: Segment) -> [[u64; 3]; 2] {
    let [a, b] = ends.map(|end| end.map(f64::to_bits));
    [a.min(b), a.max(b)]
}

fn overlap([low, high]: [Point; 2], [other_low, other_high]: [Point; 2]) -> bool {
    (0..2).all(|axis| low[axis] <= other_high[axis] && other_low[axis] <= high[axis])
}

fn centre(ring: &[Point]) -> Point {
    let mean = |axis: usize| {
        ring.iter().map(|at| at[axis] - ring[0][axis]).sum::<f64>() / ring.len() as f64
    };
    [0, 1, 2].map(|axis| ring[0][axis] + mean(axis))
}

fn length([a, b]: [Plan; 2]) -> f64 {
    ((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1])).sqrt()
}

/// How far left of a line a point is. It is 0 if the point is on the line, or the line has no length.
fn offset(line @ [a, b]: Segment, at: Point) -> f64 {
    let (area, length) = (side(a, b, plan(at)), length(line.map(plan)));
    if length > ON_LINE && area.abs() > ON_LINE * length { area / length } else { 0.0 }
}

/// Whether a segment enters a convex, counter-clockwise ring: no edge of either separates them.
fn passes_through(line: Segment, ring: &[Point]) -> bool {
    let has_side = |sign: f64| ring.iter().any(|&at| sign * offset(line, at) > 0.0);
    let separates = |edge: Segment| {
        length(edge.map(plan)) > ON_LINE && line.iter().all(|&end| offset(edge, end) <= 0.0)
    };
    has_side(1.0) && has_side(-1.0) && !sides(ring).any(separates)
}

/// The part of a convex ring where a linear function is 0 or more.
fn clip(ring: &[Point], value: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for [a, b] in sides(ring) {
        let (here, next) = (value(a), value(b));
        kept.extend((here >= 0.0).then_some(a));
        kept.extend((here * next < 0.0).then(|| lerp(a, b, here / (here - next))));
    }
    kept
}
