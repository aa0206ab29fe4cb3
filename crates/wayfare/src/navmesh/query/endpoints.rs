//! Resolving the start and the goals of a query to locations on the mesh.

use super::area_costs::AreaCosts;
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Vertex, Xz, distance};
use crate::navmesh::mesh::{Edge, FloodFill, MeshLocation, MeshState, NONE, Polygon};
use crate::query::{GoalPolicy, Options, Reason};

/// A range of faces that contains every goal and link entrance. A search skips the portals that
/// lead to none of them.
#[derive(Clone, Copy, Default)]
pub struct TargetFaces {
    last: u32,
    /// `last` minus the first face.
    span: u32,
}

impl TargetFaces {
    pub fn new(faces: impl Iterator<Item = u32>) -> Self {
        let (first, last) =
            faces.fold((u32::MAX, 0), |(first, last), face| (face.min(first), face.max(last)));
        Self { last, span: last.saturating_sub(first) }
    }

    #[inline(always)]
    pub fn are_behind(self, edge: &Edge) -> bool {
        let [first, count] = edge.reachable_faces;
        (edge.twin != NONE)
            & (u64::from(self.last.wrapping_sub(first)) < u64::from(count) + u64::from(self.span))
    }
}

#[derive(Clone, Default)]
pub struct Endpoints {
    pub starts: Vec<MeshLocation>,
    /// Sorted by polygon. With `within`, each pairs a goal's vertex with a polygon in range of it.
    pub goals: Vec<MeshLocation>,
    pub policy: GoalPolicy,
    /// The start and then the goals, as the user gave them.
    pub requested: Vec<Vertex>,
    /// The `max_cost` of a `nearest` query. The search must then consider every point within it.
    pub nearest_max_cost: Option<f64>,
    pub target_faces: TargetFaces,
    /// Bit `polygon % 64` is set for each polygon with a goal or a link entrance. It rejects most
    /// other polygons with one test.
    target_mask: u64,
    /// The number of polygons that the flood fill for `nearest` visited.
    pub flooded: u64,
    flood: FloodFill,
}

impl Endpoints {
    /// Locates the points in `requested`. Returns a reason if that proves there is no path.
    pub fn resolve(
        &mut self,
        mesh: &MeshState,
        area_costs: &AreaCosts,
        options: &Options,
    ) -> Result<Option<Reason>, Error> {
        let margin = if options.nearest { f64::INFINITY } else { options.snap.max(options.within) };
        mesh.check_bounds("start", self.requested[0], options.snap)?;
        self.requested[1..].iter().try_for_each(|&goal| mesh.check_bounds("goal", goal, margin))?;
        (self.policy, self.flooded) = (GoalPolicy::new(options), 0);
        self.starts.clear();
        self.goals.clear();
        let allows = &|polygon: Polygon| area_costs.allows(polygon.area());
        let find = |point: Vertex, locations: &mut Vec<MeshLocation>| {
            if mesh.locate(point, allows, locations) {
                mesh.add_locations_across_cuts(allows, locations);
            } else if options.snap > 0.0 {
                let near = mesh
                    .closest(point, allows)
                    .filter(|near| near.vertex.distance(point) <= options.snap);
                near.map(|near| mesh.locate(near.vertex, allows, locations));
            }
        };
        find(self.requested[0], &mut self.starts);
        if self.starts.is_empty() {
            return Ok(Some(Reason::StartBlocked));
        }
        for &goal in &self.requested[1..] {
            match self.policy.within {
                0.0 => find(goal, &mut self.goals),
                radius => add_near(mesh, goal, radius, allows, &mut self.goals),
            }
        }
        let is_any_free = !self.goals.is_empty();
        self.drop_unreachable_goals(mesh);
        self.sort_goals();
        let is_cut_off = if options.nearest && self.nearest_max_cost.is_none() {
            self.replace_goals_with_nearest(mesh, area_costs)
        } else {
            self.goals.is_empty()
        };
        if is_cut_off && let Some(reason) = self.policy.no_goal_is_reachable(is_any_free) {
            return Ok(Some(reason));
        }
        if self.nearest_max_cost.is_some() {
            (self.target_faces, self.target_mask) =
                (TargetFaces::new([0, u32::MAX].into_iter()), u64::MAX);
            return Ok(None);
        }
        let locations = || self.goals.iter().chain(mesh.links.entrances());
        self.target_faces = TargetFaces::new(locations().map(|location| location.face));
        self.target_mask =
            locations().fold(0, |target_mask, location| target_mask | mask_bit(location.polygon));
        // If `nearest` found no point to go to, there is no partial path either.
        Ok(self.policy.partial_reason.filter(|_| self.goals.is_empty()))
    }

    /// Obstacles and blocked areas can only split connected components, so a goal that is cut off
    /// in the base mesh is cut off now.
    fn drop_unreachable_goals(&mut self, mesh: &MeshState) {
        let (component, links) =
            (|location: &MeshLocation| mesh.base.component(location.face), &mesh.links);
        let is_in_start_component = |location: &MeshLocation| {
            self.starts.iter().any(|start| component(start) == component(location))
        };
        let may_leave = links.entrances().any(is_in_start_component);
        let exits = || links.list.iter().flat_map(|link| &link.exits);
        self.goals.retain(|goal| {
            is_in_start_component(goal)
                || may_leave && exits().any(|exit| component(exit) == component(goal))
        });
    }

    fn sort_goals(&mut self) {
        self.goals.sort_unstable_by_key(|goal| (goal.polygon, goal.vertex.key()));
        self.goals.dedup_by_key(|goal| (goal.polygon, goal.vertex));
    }

    /// If no goal is reachable, replaces the goals with the closest points that are. True if so.
    fn replace_goals_with_nearest(&mut self, mesh: &MeshState, area_costs: &AreaCosts) -> bool {
        let allows = &|polygon: Polygon| area_costs.allows(polygon.area());
        let components_are_exact = area_costs.sees_base_mesh(mesh);
        let is_goal =
            |polygon| self.goals.binary_search_by_key(&polygon, |goal| goal.polygon).is_ok();
        let arrives = if components_are_exact {
            !self.goals.is_empty()
        } else {
            self.flood.fill(mesh, &self.starts, allows, is_goal)
        };
        self.flooded = if components_are_exact { 0 } else { self.flood.polygons.len() as u64 };
        if arrives {
            return false;
        }
        let is_reached = &|polygon: Polygon| match components_are_exact {
            true => self.starts.iter().any(|start| {
                mesh.base.component(start.face) == mesh.base.component(polygon.face())
            }),
            false => self.flood.contains(polygon.id),
        };
        let gap =
            |&goal: &Vertex| mesh.closest(goal, is_reached).map(|near| near.vertex.distance(goal));
        let gap = self.requested[1..].iter().filter_map(gap).fold(f64::INFINITY, f64::min);
        // Points whose distances differ only by rounding count as equally close.
        let gap = gap * (1.0 + 8.0 * f64::EPSILON) + mesh.base.tolerances.epsilon / 16.0;
        self.goals.clear();
        for &goal in &self.requested[1..] {
            mesh.for_each_near(&Bounds::at(goal).expanded(gap, gap), |polygon| {
                let near = is_reached(polygon).then(|| mesh.closest_in(polygon, goal));
                if let Some(near) = near.filter(|near| near.distance(goal) <= gap) {
                    mesh.locate(
                        mesh.location_near(polygon, near.at).vertex,
                        allows,
                        &mut self.goals,
                    );
                }
            });
        }
        self.sort_goals();
        true
    }

    /// False if a polygon certainly has no goal and no link entrance.
    #[inline(always)]
    pub fn may_have_target(&self, polygon: u32) -> bool {
        self.target_mask & mask_bit(polygon) != 0
    }

    /// For each goal of a polygon, the point in it where a unit coming from `from` would arrive.
    #[inline]
    pub fn arrival_points(&self, polygon: Polygon, from: Xz) -> impl Iterator<Item = Xz> {
        let first = self.goals.partition_point(|goal| goal.polygon < polygon.id);
        let goals = self.goals[first..].iter().take_while(move |goal| goal.polygon == polygon.id);
        goals.map(move |goal| match self.policy.within {
            0.0 => goal.vertex.at,
            within => {
                let at = radius_on(polygon, goal.vertex, within)
                    .and_then(|radius| polygon.closest_within(from, goal.vertex.at, radius));
                polygon.nudge_inside(at.unwrap_or_else(|| polygon.closest(goal.vertex.at)))
            }
        })
    }
}

#[inline(always)]
fn mask_bit(polygon: u32) -> u64 {
    1 << (polygon % 64)
}

/// The horizontal distance from a goal within which a unit on this polygon has arrived. `None` if
/// no part of the polygon is in range. It uses the height of the polygon's closest point.
fn radius_on(polygon: Polygon, goal: Vertex, within: f64) -> Option<f64> {
    let near = polygon.with_height(polygon.closest(goal.at));
    let rise = near.y - goal.y;
    let radius = if rise == 0.0 { within } else { (within * within - rise * rise).sqrt() };
    (distance(near.at, goal.at) <= radius).then_some(radius)
}

/// Appends the polygons within a distance of a goal, after moving the goal onto its floor.
fn add_near(
    mesh: &MeshState,
    goal: Vertex,
    within: f64,
    allows: &dyn Fn(Polygon) -> bool,
    goals: &mut Vec<MeshLocation>,
) {
    let goal = mesh.base.floor(goal).map_or(goal, |(_, y)| Vertex { y, ..goal });
    mesh.for_each_near(&Bounds::at(goal).expanded(within, within), |polygon| {
        if allows(polygon) && radius_on(polygon, goal, within).is_some() {
            goals.push(MeshLocation { polygon: polygon.id, face: polygon.face(), vertex: goal });
        }
    });
}
