//! Resolving the start and the goals of a query to locations on the mesh.

use super::area_costs::AreaCosts;
use super::reachability::{Reachability, components_for};
use crate::error::Error;
use crate::navmesh::erode::{Eroded, Ground, Leg, Surroundings};
use crate::navmesh::geometry::{Bounds, Vertex, Xz, distance};
use crate::navmesh::mesh::{Edge, MeshLocation, MeshState, NONE, Polygon, polygon_bit};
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
    /// The `polygon_bit` of each polygon with a goal or a link entrance.
    target_mask: u64,
    reachability: Reachability,
    /// Only a unit with a radius has legs.
    pub start_leg: Option<Leg>,
    pub goal_legs: Vec<Leg>,
    pub surroundings: Surroundings,
}

impl Endpoints {
    /// Locates the points in `requested`. Returns a reason if that proves there is no path.
    /// If `mesh` is that of a view, `eroded` has its source.
    pub fn resolve(
        &mut self,
        mesh: &MeshState,
        eroded: Option<Eroded>,
        area_costs: &AreaCosts,
        options: &Options,
    ) -> Result<Option<Reason>, Error> {
        let source = eroded.map_or(mesh, |eroded| eroded.source);
        let ground = Ground { mesh, source, eroded };
        check_ends(source, self.requested.iter().copied(), options)?;
        self.policy = GoalPolicy::new(options);
        self.starts.clear();
        self.goals.clear();
        self.goal_legs.clear();
        let allows = &|polygon: Polygon| area_costs.allows(polygon.area());
        let mut find = |point: Vertex, snap: f64, locations: &mut Vec<MeshLocation>| {
            let first = locations.len();
            let leg = ground.locate(point, snap, allows, &mut self.surroundings, locations);
            if locations.len() > first {
                mesh.add_locations_across_cuts(allows, locations);
            }
            leg
        };
        self.start_leg = find(self.requested[0], options.snap, &mut self.starts);
        if self.starts.is_empty() {
            return Ok(Some(Reason::StartBlocked));
        }
        for &goal in &self.requested[1..] {
            match self.policy.within {
                0.0 => self.goal_legs.extend(find(goal, options.snap, &mut self.goals)),
                radius => {
                    let goal = source.base.floor(goal).map_or(goal, |(_, y)| Vertex { y, ..goal });
                    add_near(mesh, goal, radius, allows, &mut self.goals);
                }
            }
        }
        if eroded.is_some() && self.goals.is_empty() && self.policy.within > 0.0 {
            // The unit may be able to stand at a goal that is further than that from the view.
            for &goal in &self.requested[1..] {
                self.goal_legs.extend(find(goal, 0.0, &mut self.goals));
            }
            self.policy.within = if self.goals.is_empty() { options.within } else { 0.0 };
        }
        let is_any_free = !self.goals.is_empty();
        self.reachability.begin(mesh, area_costs, &self.starts);
        self.goals.retain(|goal| self.reachability.reaches(mesh, area_costs, goal.polygon));
        self.goal_legs.retain(|leg| self.goals.iter().any(|goal| goal.vertex == leg.on_view));
        let is_cut_off = self.goals.is_empty();
        if is_cut_off && options.nearest && self.nearest_max_cost.is_none() {
            self.go_to_nearest(mesh, area_costs);
        }
        self.sort_goals();
        if is_cut_off && let Some(reason) = self.policy.no_goal_is_reachable(is_any_free) {
            return Ok(Some(reason));
        }
        if self.nearest_max_cost.is_some() {
            (self.target_faces, self.target_mask) =
                (TargetFaces::new([0, u32::MAX].into_iter()), u64::MAX);
            return Ok(None);
        }
        let (links, goals) = (mesh.link_summary(), self.goals.iter());
        let entrance_faces = links.entrance_faces.into_iter().flatten();
        self.target_faces =
            TargetFaces::new(goals.clone().map(|goal| goal.face).chain(entrance_faces));
        self.target_mask =
            goals.fold(links.entrance_mask, |mask, goal| mask | polygon_bit(goal.polygon));
        // If `nearest` found no point to go to, there is no partial path either.
        Ok(self.policy.partial_reason.filter(|_| self.goals.is_empty()))
    }

    fn sort_goals(&mut self) {
        self.goals.sort_unstable_by_key(|goal| (goal.polygon, goal.vertex.key()));
        self.goals.dedup_by_key(|goal| (goal.polygon, goal.vertex));
    }

    /// Makes goals of the closest points that the unit can reach.
    fn go_to_nearest(&mut self, mesh: &MeshState, area_costs: &AreaCosts) {
        let allows = &|polygon: Polygon| area_costs.allows(polygon.area());
        self.reachability.complete(mesh, area_costs);
        let (components, _) = components_for(mesh, area_costs);
        let is_reached =
            &|polygon: Polygon| self.reachability.contains(components.label(polygon.id));
        let gap =
            |&goal: &Vertex| mesh.closest(goal, is_reached).map(|near| near.vertex.distance(goal));
        let gap = self.requested[1..].iter().filter_map(gap).fold(f64::INFINITY, f64::min);
        // Points whose distances differ only by rounding count as equally close.
        let gap = gap * (1.0 + 8.0 * f64::EPSILON) + mesh.base.tolerances.epsilon / 16.0;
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
    }

    /// False if a polygon certainly has no goal and no link entrance.
    #[inline(always)]
    pub fn may_have_target(&self, polygon: u32) -> bool {
        self.target_mask & polygon_bit(polygon) != 0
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

/// The horizontal distance from a goal within which a unit on this polygon has arrived. `None` if
/// no part of the polygon is in range. It uses the height of the polygon's closest point.
fn radius_on(polygon: Polygon, goal: Vertex, within: f64) -> Option<f64> {
    let near = polygon.with_height(polygon.closest(goal.at));
    let rise = near.y - goal.y;
    let radius = if rise == 0.0 { within } else { (within * within - rise * rise).sqrt() };
    (distance(near.at, goal.at) <= radius).then_some(radius)
}

/// Appends the polygons within a distance of a goal.
fn add_near(
    mesh: &MeshState,
    goal: Vertex,
    within: f64,
    allows: &dyn Fn(Polygon) -> bool,
    goals: &mut Vec<MeshLocation>,
) {
    mesh.for_each_near(&Bounds::at(goal).expanded(within, within), |polygon| {
        if allows(polygon) && radius_on(polygon, goal, within).is_some() {
            goals.push(MeshLocation { polygon: polygon.id, face: polygon.face(), vertex: goal });
        }
    });
}

/// Refuses a start, or a goal after it, that is too far from the mesh.
#[inline]
pub fn check_ends(
    mesh: &MeshState,
    mut ends: impl Iterator<Item = Vertex>,
    options: &Options,
) -> Result<(), Error> {
    let margin = if options.nearest { f64::INFINITY } else { options.snap.max(options.within) };
    ends.next().map_or(Ok(()), |start| mesh.check_bounds("start", start, options.snap))?;
    ends.try_for_each(|goal| mesh.check_bounds("goal", goal, margin))
}
