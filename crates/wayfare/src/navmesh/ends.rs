//! Where a query starts, and where it may end.

use super::bounds::Bounds;
use super::edges::{Edge, NONE};
use super::flood::Flood;
use super::plane::{Vertex, Xz, distance};
use super::polygon::Polygon;
use super::surface::{Place, Surface};
use super::terms::Terms;
use crate::answer::Reason;
use crate::error::Error;
use crate::query::Options;

/// A range of faces. Only an edge that leads to one of them is worth crossing.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    last: u32,
    /// From the first to the last.
    span: u32,
}

impl Wanted {
    pub fn new(faces: impl Iterator<Item = u32>) -> Self {
        let (first, last) =
            faces.fold((u32::MAX, 0), |(first, last), face| (face.min(first), face.max(last)));
        Self { last, span: last.saturating_sub(first) }
    }

    #[inline(always)]
    pub fn is_behind(self, edge: &Edge) -> bool {
        let [first, count] = edge.behind;
        (edge.twin != NONE)
            & (u64::from(self.last.wrapping_sub(first)) < u64::from(count) + u64::from(self.span))
    }
}

#[derive(Clone, Default)]
pub struct Ends {
    pub starts: Vec<Place>,
    /// In order of polygon. With `within`, each has the vertex of a goal that it comes near.
    pub goals: Vec<Place>,
    pub within: f64,
    /// The start and the goals as they were given.
    pub asked: Vec<Vertex>,
    /// Why `goals` are not those that were asked for, but the nearest that can be reached.
    pub shortfall: Option<Reason>,
    /// The `max_cost` of a query for `nearest`, which must then weigh every point within it.
    pub range: Option<f64>,
    pub wanted: Wanted,
    /// The low bits of each polygon with a goal or a link, which rule most others out at once.
    marks: u64,
    /// The polygons that were flooded to find the nearest point.
    pub flooded: u64,
    flood: Flood,
}

impl Ends {
    /// Finds the ends that are in `asked`. Gives a reason if they show that there is no path.
    pub fn resolve(
        &mut self,
        surface: &Surface,
        terms: &Terms,
        options: &Options,
    ) -> Result<Option<Reason>, Error> {
        let margin = if options.nearest { f64::INFINITY } else { options.snap.max(options.within) };
        surface.check_bounds("start", self.asked[0], options.snap)?;
        self.asked[1..].iter().try_for_each(|&goal| surface.check_bounds("goal", goal, margin))?;
        (self.within, self.shortfall, self.flooded) = (options.within, None, 0);
        self.starts.clear();
        self.goals.clear();
        let allows = &|polygon: Polygon| terms.allows(polygon.area());
        let find = |point: Vertex, places: &mut Vec<Place>| {
            if surface.locate(point, allows, places) {
                surface.add_parted(allows, places);
            } else if options.snap > 0.0 {
                let near = surface
                    .closest(point, allows)
                    .filter(|near| near.vertex.distance(point) <= options.snap);
                near.map(|near| surface.locate(near.vertex, allows, places));
            }
        };
        find(self.asked[0], &mut self.starts);
        if self.starts.is_empty() {
            return Ok(Some(Reason::StartBlocked));
        }
        for &goal in &self.asked[1..] {
            match self.within {
                0.0 => find(goal, &mut self.goals),
                radius => add_near(surface, goal, radius, allows, &mut self.goals),
            }
        }
        let reason = if self.goals.is_empty() { Reason::GoalBlocked } else { Reason::Unreachable };
        self.drop_cut_off_goals(surface);
        self.sort_goals();
        if self.range.is_some() {
            self.shortfall = self.goals.is_empty().then_some(reason);
            (self.wanted, self.marks) = (Wanted::new([0, u32::MAX].into_iter()), u64::MAX);
            return Ok(None);
        } else if options.nearest && self.fall_short(surface, terms) {
            self.shortfall = Some(reason);
        }
        let places = || self.goals.iter().chain(surface.links.entrances());
        self.wanted = Wanted::new(places().map(|place| place.face));
        self.marks = places().fold(0, |marks, place| marks | mark(place.polygon));
        Ok(self.goals.is_empty().then_some(reason))
    }

    /// Obstacles and blocked areas only part regions further, so the base's labels always hold.
    fn drop_cut_off_goals(&mut self, surface: &Surface) {
        let (region, links) = (|place: &Place| surface.base.region(place.face), &surface.links);
        let is_home =
            |place: &Place| self.starts.iter().any(|start| region(start) == region(place));
        let may_leave = links.entrances().any(is_home);
        let exits = || links.list.iter().flat_map(|link| &link.exits);
        self.goals.retain(|goal| {
            is_home(goal) || may_leave && exits().any(|exit| region(exit) == region(goal))
        });
    }

    fn sort_goals(&mut self) {
        self.goals.sort_unstable_by_key(|goal| (goal.polygon, goal.vertex.key()));
        self.goals.dedup_by_key(|goal| (goal.polygon, goal.vertex));
    }

    /// If no goal can be reached, replaces them with the closest points that can, and says so.
    fn fall_short(&mut self, surface: &Surface, terms: &Terms) -> bool {
        let allows = &|polygon: Polygon| terms.allows(polygon.area());
        let labels_tell = surface.is_plain(terms);
        let is_goal =
            |polygon| self.goals.binary_search_by_key(&polygon, |goal| goal.polygon).is_ok();
        let arrives = if labels_tell {
            !self.goals.is_empty()
        } else {
            self.flood.spread(surface, &self.starts, allows, is_goal)
        };
        self.flooded = if labels_tell { 0 } else { self.flood.polygons.len() as u64 };
        if arrives {
            return false;
        }
        let is_reached = &|polygon: Polygon| match labels_tell {
            true => self.starts.iter().any(|start| {
                surface.base.region(start.face) == surface.base.region(polygon.face())
            }),
            false => self.flood.has(polygon.id),
        };
        let gap = |&goal: &Vertex| {
            surface.closest(goal, is_reached).map(|near| near.vertex.distance(goal))
        };
        let gap = self.asked[1..].iter().filter_map(gap).fold(f64::INFINITY, f64::min);
        // Points that only rounding tells apart are equally close.
        let gap = gap * (1.0 + 8.0 * f64::EPSILON) + surface.base.scale.grain / 16.0;
        self.goals.clear();
        for &goal in &self.asked[1..] {
            surface.near(&Bounds::at(goal).grown(gap, gap), |polygon| {
                let near = is_reached(polygon).then(|| surface.closest_in(polygon, goal));
                if let Some(near) = near.filter(|near| near.distance(goal) <= gap) {
                    surface.locate(
                        surface.lift(polygon, polygon.settle(near.at)),
                        allows,
                        &mut self.goals,
                    );
                }
            });
        }
        self.within = 0.0;
        self.sort_goals();
        true
    }

    /// Whether a polygon may hold a goal or the entrance of a link.
    #[inline(always)]
    pub fn may_mark(&self, polygon: u32) -> bool {
        self.marks & mark(polygon) != 0
    }

    /// For each goal that a polygon has, the position in it at which a unit would arrive from a point.
    #[inline]
    pub fn arrivals(&self, polygon: Polygon, from: Xz) -> impl Iterator<Item = Xz> {
        let first = self.goals.partition_point(|goal| goal.polygon < polygon.id);
        let goals = self.goals[first..].iter().take_while(move |goal| goal.polygon == polygon.id);
        goals.map(move |goal| match self.within {
            0.0 => goal.vertex.at,
            within => {
                let at = radius_on(polygon, goal.vertex, within)
                    .and_then(|radius| polygon.closest_within(from, goal.vertex.at, radius));
                polygon.settle(at.unwrap_or_else(|| polygon.closest(goal.vertex.at)))
            }
        })
    }
}

#[inline(always)]
fn mark(polygon: u32) -> u64 {
    1 << (polygon % 64)
}

/// How far from a goal, seen from above, a unit on a polygon may stop. `None` if no part of it is
/// near enough. The height that counts is that of its closest position.
fn radius_on(polygon: Polygon, goal: Vertex, within: f64) -> Option<f64> {
    let near = polygon.lift(polygon.closest(goal.at));
    let rise = near.y - goal.y;
    let radius = if rise == 0.0 { within } else { (within * within - rise * rise).sqrt() };
    (distance(near.at, goal.at) <= radius).then_some(radius)
}

/// Lists the polygons that come within a distance of a goal, once that is put on its floor.
fn add_near(
    surface: &Surface,
    goal: Vertex,
    within: f64,
    allows: &dyn Fn(Polygon) -> bool,
    goals: &mut Vec<Place>,
) {
    let goal = surface.base.floor(goal).map_or(goal, |(_, y)| Vertex { y, ..goal });
    surface.near(&Bounds::at(goal).grown(within, within), |polygon| {
        if allows(polygon) && radius_on(polygon, goal, within).is_some() {
            goals.push(Place { polygon: polygon.id, face: polygon.face(), vertex: goal });
        }
    });
}
