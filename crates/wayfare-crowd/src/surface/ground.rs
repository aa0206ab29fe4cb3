//! What one agent can ask of the ground, on a map of either kind.

use wayfare::{MeshQuery, NavMesh, PolygonId};

use super::grid::Cells;
use super::mesh::Polygons;
use super::{Location, Surface, to_coordinates, to_point};
use crate::geometry::{Point, Segment, Vec2, ring_of_squares};
use crate::options::{AgentOptions, Costs};

/// The share of its clearance by which an agent may come closer to a wall. It lets the agent into a gap that it fits exactly.
pub const WALL_SLACK: f64 = 0.001;
/// An agent that the bake has already made room for still keeps this share of its radius from the mesh's edge.
const LEAST_CLEARANCE: f64 = 0.001;
/// A walk on a mesh goes in pieces of at most this many radii, which keeps each flood small.
const PIECE_RADII: f64 = 32.0;
/// Reading this many cells is about one unit of the engine's work.
const READS_PER_WORK: u64 = 8;
/// Locating a point on a mesh takes about as long as reading this many cells.
const LOCATE_READS: u64 = 64;

#[derive(Clone, Default)]
pub struct GroundScratch {
    query: MeshQuery,
    polygons: Vec<PolygonId>,
    reads: u64,
}

impl GroundScratch {
    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.reads) / READS_PER_WORK
    }
}

/// A straight walk that arrives.
#[derive(Clone, Copy)]
pub struct Walk {
    pub end: Location,
    /// Its length as seen from above, times the costs of the ground.
    pub cost: f64,
}

pub struct Ground<'a> {
    pub surface: &'a Surface,
    pub costs: &'a Costs,
    pub radius: f64,
    /// How far the agent's centre keeps from the map's walls.
    pub clearance: f64,
    scratch: &'a mut GroundScratch,
}

impl<'a> Ground<'a> {
    #[inline]
    pub fn new(
        surface: &'a Surface,
        options: &'a AgentOptions,
        scratch: &'a mut GroundScratch,
    ) -> Self {
        let radius = options.radius;
        let clearance = (radius - surface.baked_radius()).max(LEAST_CLEARANCE * radius);
        Self { surface, costs: &options.costs, radius, clearance, scratch }
    }

    /// True if the agent walks right along the edges of a baked mesh.
    pub fn touches_walls(&self) -> bool {
        self.clearance <= LEAST_CLEARANCE * self.radius
    }

    /// A position that is this far behind a wall is there only by rounding.
    #[inline]
    pub fn tolerance(&self) -> f64 {
        0.1 * LEAST_CLEARANCE * self.radius
    }

    fn cells(&mut self, grid: &'a wayfare::Grid) -> Cells<'_> {
        Cells { grid, costs: self.costs, reads: &mut self.scratch.reads }
    }

    fn polygons(&mut self, mesh: &'a NavMesh<3>) -> Polygons<'_> {
        let tolerance = self.tolerance();
        let GroundScratch { polygons: reached, reads, .. } = self.scratch;
        Polygons { mesh, profile: &self.costs.profile, tolerance, reached, reads }
    }

    /// The least that any ground costs the agent, and the most.
    pub fn cost_range(&self) -> [f64; 2] {
        match self.surface {
            Surface::Grid(grid) => grid.cost_range(&self.costs.profile),
            Surface::Mesh(mesh) => mesh.cost_range(&self.costs.profile),
        }
    }

    /// The cost of the ground, if all of it costs the agent the same.
    pub fn uniform_cost(&self) -> Option<f64> {
        let [least, most] = self.cost_range();
        (least == most && self.costs.overlay.is_empty()).then_some(least)
    }

    /// Where a point is, if that is on ground that the agent may enter. It may be too near a wall.
    pub fn locate(&mut self, point: Point) -> Option<Location> {
        match self.surface {
            Surface::Grid(grid) => {
                self.cells(grid).locate(point.at).map(Point::level).map(Location::bare)
            }
            Surface::Mesh(mesh) => self.ask(mesh, point, MeshQuery::locate),
        }
    }

    /// Like `locate`, but it also takes a point in the margin that a bake has left along the walls.
    pub fn locate_near(&mut self, point: Point) -> Option<Location> {
        let (margin, gap) =
            (1.5 * self.surface.baked_radius(), self.surface.floor_gap(self.radius));
        self.locate(point).or_else(|| {
            self.closest(point).filter(|Location { point: near, .. }| {
                near.at.distance(point.at) <= margin && (near.height - point.height).abs() < gap
            })
        })
    }

    fn closest(&mut self, point: Point) -> Option<Location> {
        let Surface::Mesh(mesh) = self.surface else { return None };
        self.ask(mesh, point, MeshQuery::closest)
    }

    fn ask(
        &mut self,
        mesh: &NavMesh<3>,
        point: Point,
        question: fn(&mut MeshQuery, &NavMesh<3>, [f64; 3]) -> Option<wayfare::Location<3>>,
    ) -> Option<Location> {
        self.scratch.reads += LOCATE_READS;
        self.scratch.query.set_costs(self.costs.profile.costs().iter().copied()).ok()?;
        let found = question(&mut self.scratch.query, mesh, to_coordinates(mesh.up(), point))?;
        Some(Location { point: to_point(mesh.up(), found.point), polygon: Some(found.polygon) })
    }

    /// Calls `each` with the walls within some distance of a location, and with a few that are further.
    pub fn walls_near(&mut self, place: Location, distance: f64, mut each: impl FnMut(Segment)) {
        let line = Segment::new(place.point.at, place.point.at);
        let each = |wall| {
            each(wall);
            true
        };
        _ = match (self.surface, place.polygon) {
            (Surface::Grid(grid), _) => self.cells(grid).all_walls(line, distance, each),
            (Surface::Mesh(mesh), Some(start)) => {
                self.polygons(mesh).all_walls(start, line, distance, each)
            }
            (Surface::Mesh(_), None) => true,
        };
    }

    /// Follows a straight line over the ground. `None` if it meets a wall, or passes within `clearance` of one.
    pub fn walk(&mut self, from: Location, to: Vec2, clearance: f64) -> Option<Walk> {
        let clearance = if self.touches_walls() { 0.0 } else { clearance };
        let is_clear = |line: Segment, wall: Segment| {
            clearance == 0.0 || wall.side(line.from) < 0.0 || !line.is_near(wall, clearance)
        };
        let whole = Segment::new(from.point.at, to);
        match self.surface {
            Surface::Grid(grid) => {
                // With some clearance the walls alone say whether the way is open.
                let uniform = self
                    .uniform_cost()
                    .filter(|_| clearance > 0.0)
                    .map(|cost| cost * whole.span().length());
                let mut cells = self.cells(grid);
                let cost = uniform.or_else(|| cells.trace(whole))?;
                (clearance == 0.0
                    || cells.all_walls(whole, clearance, |wall| is_clear(whole, wall)))
                .then_some(Walk { end: Location::bare(Point::level(to)), cost })
            }
            Surface::Mesh(mesh) => {
                let (length, uniform) = (whole.span().length(), self.uniform_cost());
                let pieces = (length / (PIECE_RADII * self.radius)).min(1023.0) as u32 + 1;
                let (mut polygons, mut walk) = (self.polygons(mesh), Walk { end: from, cost: 0.0 });
                for left in (0..pieces).rev() {
                    let end = to - whole.span() * (f64::from(left) / f64::from(pieces));
                    let (start, line) = (walk.end.polygon?, Segment::new(walk.end.point.at, end));
                    polygons
                        .all_walls(start, line, clearance, |wall| is_clear(line, wall))
                        .then_some(())?;
                    walk.end = polygons.end_of(line)?;
                    let mean = uniform.unwrap_or_else(|| polygons.mean_cost(line));
                    walk.cost += mean * length / f64::from(pieces);
                }
                Some(walk)
            }
        }
    }

    /// A [`walk`](Self::walk) that must also end on the point's own floor.
    pub fn walk_to(&mut self, from: Location, to: Point, clearance: f64) -> Option<Walk> {
        let gap = self.surface.floor_gap(self.radius);
        self.walk(from, to.at, clearance)
            .filter(|walk| (walk.end.point.height - to.height).abs() < gap)
    }

    /// The clearance with which a straight walk is tested. It allows for standing right against a wall.
    pub fn walking_clearance(&self) -> f64 {
        0.98 * self.clearance
    }

    /// Where a straight walk ends, or about where a wall stops it.
    pub fn walk_toward(&mut self, from: Location, to: Vec2) -> Location {
        let (clearance, mut reached, mut step) = (self.clearance * (1.0 - WALL_SLACK), from, 1.0);
        for _ in 0..7 {
            let target = reached.point.at + (to - from.point.at) * step;
            reached = self.walk(reached, target, clearance).map_or(reached, |walk| walk.end);
            if step == 1.0 && reached.point.at == target {
                break;
            }
            step /= 2.0;
        }
        reached
    }

    /// Where a short step ends that is known to keep clear of the walls.
    #[inline]
    pub fn step(&mut self, from: Location, to: Vec2) -> Option<Location> {
        let Surface::Mesh(mesh) = self.surface else {
            return Some(Location::bare(Point::level(to)));
        };
        let inside = self.polygons(mesh).find_in(from.polygon?, to, 0.0);
        inside.or_else(|| self.walk(from, to, 0.0).map(|walk| walk.end))
    }

    /// Moves a location away from the walls until the agent fits. `None` if it does not fit near there.
    pub fn fit(&mut self, mut place: Location) -> Option<Location> {
        let (clearance, tolerance) = (self.clearance, self.tolerance());
        for _ in 0..16 {
            let (at, mut nearest) = (place.point.at, None);
            let mut least = clearance * (1.0 - 1.5 * WALL_SLACK);
            self.walls_near(place, clearance, |wall| {
                let distance = wall.closest(at).distance(at);
                if distance < least && wall.faces(at, tolerance) {
                    (least, nearest) = (distance, Some(wall));
                }
            });
            let Some(wall) = nearest else { return Some(place) };
            let (touch, normal) = (wall.closest(at), wall.span().perp().normalize_or_zero());
            let away = if least > 2.0 * tolerance { (at - touch) / least } else { normal };
            // From a sharp corner, a step straight away from one wall would cross the other.
            let along = (wall.from + wall.to) / 2.0 - touch;
            let targets = [Vec2::ZERO, along.clamp_length_max(16.0 * clearance)];
            place = targets
                .into_iter()
                .find_map(|along| self.walk(place, touch + away * clearance + along, 0.0))?
                .end;
        }
        None
    }

    /// About the closest location to a point at which the agent fits and which `accept` takes. It prefers the point's own floor.
    pub fn find_room(
        &mut self,
        point: Point,
        mut accept: impl FnMut(Point) -> bool,
    ) -> Option<Location> {
        let gap = self.surface.floor_gap(self.radius);
        let closest = self.locate(point).or_else(|| self.closest(point));
        let beside = closest.filter(|near| (near.point.height - point.height).abs() < gap);
        let centre = beside.map_or(point, |near| near.point);
        let mut best = beside.and_then(|near| self.fit(near)).filter(|room| accept(room.point));
        let distance = |room: Location| room.point.at.distance(centre.at);
        // The rings have the same number of samples at each scale, so a wide search is still a short one.
        let scales =
            (0..8).flat_map(|scale| (8 * scale.min(1) + 1..=16).map(move |ring| (scale, ring)));
        for (scale, ring) in scales {
            let spacing = self.radius * f64::from(1 << scale);
            if best.is_some_and(|best| distance(best) <= spacing * f64::from(ring + 1)) {
                break;
            }
            for offset in ring_of_squares(ring) {
                let room = self.locate(centre.moved_to(centre.at + offset * spacing));
                let room = room.and_then(|room| self.fit(room)).filter(|&room| {
                    best.is_none_or(|best| distance(room) < distance(best)) && accept(room.point)
                });
                best = room.or(best);
            }
        }
        best.or_else(|| self.fit(closest?))
    }
}
