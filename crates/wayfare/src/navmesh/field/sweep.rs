//! The sweep: the wavefront search with no goal, which keeps its fronts.
//!
//! A node is a portal whose envelope has changed, or a link. The search may leave a border at one point of each
//! interval, since its path is pulled tight afterwards. A field cannot, so here fronts are refracted.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::costs::{CostField, Entry, standing_at};
use super::envelope::{Envelope, Window};
use crate::error::{Error, ErrorKind};
use crate::navmesh::NavMesh;
use crate::navmesh::geometry::{Segment, Vertex, along, distance, project};
use crate::navmesh::mesh::{MeshState, NONE, Polygon, View};
use crate::navmesh::query::area_costs::AreaCosts;
use crate::navmesh::query::front::{Front, Spread};
use crate::navmesh::query::surface_path::SurfacePoint;
use crate::navmesh::query::unfolding::EdgeFrame;
use crate::query::{Budget, Cancel, MapKind, Query, Stats};
use crate::search::{
    Arena, DenseIndex, Expander, Heap, Kernel, Keyed, Length, NO_HEADING, NoGoal, Order,
    StopReason, Visit,
};

/// One portal may add this share of the cost of walking along it,
const PORTAL_TOLERANCE: f64 = 0.005;
/// and at most this share of the cost so far.
const COST_TOLERANCE: f64 = 0.002;
/// A portal waits for the cost at its middle, so that its fronts arrive in time to be merged. It waits for at
/// most this many times the cost of its cheapest news.
const MAX_WAIT: f64 = 1.25;
/// A new portal has room for this many windows, which is enough for most.
const FIRST_WINDOWS: usize = 4;
/// The units of work for carrying one window to a portal.
const OFFER_WORK: u64 = 12;

/// Which way a unit travels. Walking costs the same both ways, so only links differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    FromOrigins,
    ToOrigins,
}

impl CostField {
    /// The field of a query's unit and `max_cost`, with no entries yet.
    pub fn for_query<const D: usize>(
        mesh: &NavMesh<D>,
        query: &Query<[f64; D]>,
    ) -> Result<Self, Error> {
        query.check()?;
        query.check_support(MapKind::NavMesh)?;
        Ok(Self::on_view(mesh, query, mesh.0.view_for(query)?))
    }

    /// The same, for a query that has been checked and the view of its unit.
    pub fn on_view<const D: usize>(
        mesh: &NavMesh<D>,
        query: &Query<[f64; D]>,
        view: Option<Arc<View>>,
    ) -> Self {
        let (source, mut area_costs) = (Arc::clone(&mesh.0), AreaCosts::default());
        area_costs.set(&source, &query.profile);
        let max_cost = query.budget.limits.max_cost.unwrap_or(f64::MAX).min(f64::MAX);
        Self::empty(source, view, area_costs, max_cost)
    }

    /// Fills the field. Origins that are blocked are skipped.
    pub fn sweep(
        &mut self,
        origins: &[Vertex],
        direction: Direction,
        snap: f64,
        cancel: Option<Cancel>,
    ) -> Result<Stats, Error> {
        direction.check_origins(&self.source, origins, snap)?;
        let mut sweep = PausedSweep::new(self, origins, direction, snap);
        match sweep.advance(self, &Budget::only_cost(None, cancel), u64::MAX)? {
            StopReason::Spent(_) => Err(Error::cancelled()),
            _ => Ok(sweep.stats()),
        }
    }
}

impl Direction {
    pub fn check_origins(
        self,
        mesh: &MeshState,
        origins: &[Vertex],
        snap: f64,
    ) -> Result<(), Error> {
        let role = if self == Self::FromOrigins { "start" } else { "goal" };
        origins.iter().try_for_each(|&origin| mesh.check_bounds(role, origin, snap))
    }
}

/// A sweep between two slices.
#[derive(Clone)]
pub struct PausedSweep {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, Heap<Length, u32>>,
    reached: Reached,
}

impl PausedSweep {
    /// Gives an empty field its first entries.
    pub fn new(field: &mut CostField, origins: &[Vertex], direction: Direction, snap: f64) -> Self {
        let mesh = &Arc::clone(&field.mesh);
        let mut paused = Self { kernel: Kernel::default(), reached: Reached::new(mesh, direction) };
        paused.kernel.begin(Node::Origins, Order::EXACT);
        Sweep::new(mesh, field, &mut paused.reached).locate(origins, snap);
        paused
    }

    pub fn advance(
        &mut self,
        field: &mut CostField,
        budget: &Budget,
        work: u64,
    ) -> Result<StopReason, Error> {
        let mesh = &Arc::clone(&field.mesh);
        let sweep = &mut Sweep::new(mesh, field, &mut self.reached);
        self.kernel.advance(sweep, &NoGoal, budget, work, |_, _, _| {})
    }

    /// The fronts that are still to come lower no cost below this.
    pub fn settled_below(&self) -> f64 {
        self.kernel.held_f().0 / MAX_WAIT * (1.0 - COST_TOLERANCE)
    }

    pub fn stats(&self) -> Stats {
        self.kernel.stats()
    }

    pub fn bytes(&self) -> usize {
        let portal = size_of::<(Portal, [Window; FIRST_WINDOWS], [u32; 2])>();
        self.kernel.bytes() + self.reached.portals.len() * portal
    }
}

#[derive(Clone, Copy)]
enum Node {
    Origins,
    /// An index of `Reached::portals`.
    Portal(u32),
    Arc(u32),
}

/// A node is queued again whenever it has news, whatever its cost.
impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        None
    }
}

#[derive(Clone)]
struct Portal {
    /// The lower of its two edges, along which the envelope is measured.
    edge: u32,
    tolerance: Tolerance,
    envelope: Envelope,
    /// The cost at which it is queued. Infinite if it is not.
    due: f64,
}

#[derive(Clone, Copy)]
struct Tolerance {
    length: f64,
    /// The cost of the portal's cheaper side.
    unit_cost: f64,
    slack: f64,
}

impl Tolerance {
    /// The most that may be added to a cost on the portal.
    #[inline(always)]
    fn at(self, cost: f64) -> f64 {
        let share = (PORTAL_TOLERANCE * self.unit_cost * self.length).min(COST_TOLERANCE * cost);
        share.max(self.unit_cost * self.slack).max(1e-12 * cost)
    }
}

/// What a sweep keeps from one expansion to the next.
#[derive(Clone)]
struct Reached {
    direction: Direction,
    /// Each with the cost of the leg to it, if it stands for a point just off a view.
    origins: Vec<(SurfacePoint, f64)>,
    portals: Vec<Portal>,
    /// By its lower edge, the index of each portal that was reached.
    indexes: FxHashMap<u32, u32>,
    /// Toward the origins, the exit of every arc, sorted by polygon.
    exits: Vec<SurfacePoint>,
    /// By arc, the least cost beyond it, and the end at which the sweep came to it.
    arcs: FxHashMap<u32, (f64, SurfacePoint)>,
}

impl Reached {
    fn new(mesh: &MeshState, direction: Direction) -> Self {
        let mut exits = Vec::new();
        for arc in mesh.links.arcs().filter(|_| direction == Direction::ToOrigins) {
            let ends = mesh.links.arc(arc).exits.iter();
            exits.extend(ends.map(|exit| SurfacePoint { arc, ..standing_at(exit) }));
        }
        exits.sort_unstable_by_key(|exit| (exit.edge, exit.arc));
        let (origins, portals, indexes, arcs) = Default::default();
        Self { direction, origins, portals, indexes, exits, arcs }
    }
}

struct Sweep<'a> {
    mesh: &'a MeshState,
    field: &'a mut CostField,
    reached: &'a mut Reached,
    /// The nodes to queue, the windows to spread, and those that are offered to one portal.
    news: Vec<(Node, f64)>,
    taken: Vec<Window>,
    offers: Vec<Window>,
    has_overflowed: bool,
    work: u64,
}

impl Expander<Node, Length> for Sweep<'_> {
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        mut emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        self.work = 1;
        match from.node {
            Node::Origins => self.leave_origins(),
            Node::Portal(index) => self.leave_portal(index, from.g.0),
            Node::Arc(arc) => self.take_arc(arc, from.g.0),
        }
        for (node, cost) in self.news.drain(..) {
            emit(Visit { node, g: Length(cost), heading: NO_HEADING });
        }
        let message = "a cost is too large to hold; use smaller costs for areas and links";
        if self.has_overflowed { Err(Error::new(ErrorKind::Overflow, message)) } else { Ok(()) }
    }

    fn work(&self, _: &Node) -> u64 {
        self.work
    }
}

impl<'a> Sweep<'a> {
    fn new(mesh: &'a MeshState, field: &'a mut CostField, reached: &'a mut Reached) -> Self {
        let (news, taken, offers, has_overflowed, work) = Default::default();
        Self { mesh, field, reached, news, taken, offers, has_overflowed, work }
    }

    /// Gives the field its first entries.
    fn locate(&mut self, origins: &[Vertex], snap: f64) {
        let mut locations = Vec::new();
        for &origin in origins {
            let leg = self.field.locate(origin, snap, &mut locations);
            let cost = leg.map_or(0.0, |leg| self.field.walk(leg.outward()));
            self.field.origin_legs.extend(leg.map(|leg| (leg, standing_at(&locations[0]))));
            for mut point in locations.drain(..).map(|at| standing_at(&at)) {
                // An origin that moved only by a rounding error is kept as the user gave it.
                if point.vertex.distance(origin) <= self.mesh.base.tolerances.epsilon {
                    point.vertex = origin;
                }
                self.field
                    .add(point.edge, Entry::Point { vertex: point.vertex, cost, before: point });
                self.reached.origins.push((point, cost));
            }
        }
    }

    fn leave_origins(&mut self) {
        for (point, cost) in std::mem::take(&mut self.reached.origins) {
            let entry = Entry::Point { vertex: point.vertex, cost, before: point };
            self.spread(self.mesh.edges.polygon(point.edge), entry);
        }
    }

    fn take_arc(&mut self, arc: u32, queued_at: f64) {
        let ((cost, before), ends) = (self.reached.arcs[&arc], self.mesh.links.arc(arc));
        let ends = if self.reached.direction == Direction::FromOrigins {
            ends.exits
        } else {
            ends.entrances
        };
        for end in ends.iter().filter(|_| cost == queued_at) {
            let (polygon, known) =
                (self.mesh.edges.polygon(end.polygon), self.field.read_in(standing_at(end), NONE));
            if self.field.area_costs.allows(polygon.area())
                && known.is_none_or(|known| cost < known.cost * (1.0 - 1e-9))
            {
                self.enter(polygon, Entry::Point { vertex: end.vertex, cost, before });
            }
        }
    }

    fn leave_portal(&mut self, index: u32, queued_at: f64) {
        let portal = &mut self.reached.portals[index as usize];
        if portal.due != queued_at {
            return;
        }
        let (lower, tolerance, mut taken) =
            (portal.edge, portal.tolerance, std::mem::take(&mut self.taken));
        portal.due = f64::INFINITY;
        portal.envelope.take_pending(|cost| tolerance.at(cost), &mut taken);
        for window in taken.drain(..) {
            let window =
                if window.edge == lower { window } else { window.mirrored(tolerance.length) };
            match window.is_point {
                true => self.follow_border(window, tolerance.length),
                false => self.enter_by(window),
            }
        }
        self.taken = taken;
    }

    /// Paths cross at one point, follow the cheaper side, and may turn back into the costlier one anywhere.
    fn follow_border(&mut self, window: Window, length: f64) {
        self.enter_by(window.on([window.front.source[0]; 2]));
        let edge = self.mesh.edges[window.edge].twin;
        let (back, unit_cost) = (window.mirrored(length), self.unit_cost(edge));
        let ([first, last], source) = (back.front.window, back.front.source[0]);
        for ends in [[first, source.min(last)], [source.max(first), last]] {
            if ends[0] < ends[1] && unit_cost > window.unit_cost {
                let costs = ends.map(|x| back.cost_at(x));
                self.enter_by(Window { edge, unit_cost, ..back }.straight(ends, costs));
            }
        }
    }

    #[inline]
    fn enter_by(&mut self, window @ Window { edge, front, .. }: Window) {
        if window.least_cost() <= self.field.max_cost {
            self.enter(self.mesh.edges.polygon(edge), Entry::Portal { edge, front });
        }
    }

    #[inline]
    fn enter(&mut self, polygon: Polygon, entry: Entry) {
        self.field.add(polygon.id, entry);
        self.spread(polygon, entry);
    }

    #[inline(always)]
    fn unit_cost(&self, edge: u32) -> f64 {
        self.field.area_costs.cost(self.mesh.edges[edge].area)
    }

    /// Carries an entry to the other portals and the links of its polygon.
    fn spread(&mut self, polygon: Polygon, entry: Entry) {
        let (edges, unit_cost) = (&self.mesh.edges, self.unit_cost(polygon.id));
        match entry {
            Entry::Portal { edge, front } => {
                let spread = Spread { front, frame: EdgeFrame::new(edges, edge), unit_cost };
                for (_, twin, ends) in spread.portals(polygon).filter(|portal| portal.0 != edge) {
                    self.cross(&spread, twin, ends);
                }
            }
            Entry::Point { vertex, cost, .. } => {
                for twin in polygon.twins() {
                    let frame = EdgeFrame::new(edges, edges[twin].twin);
                    let spread = Spread::from_point(frame, vertex, cost, unit_cost);
                    self.cross(&spread, twin, [[frame.length, 0.0], [0.0; 2]]);
                }
            }
        }
        if !self.mesh.links.list.is_empty() {
            self.reach_links(polygon, entry.cost_function(self.mesh, unit_cost));
        }
    }

    fn reach_links(&mut self, polygon: Polygon, cost_at: impl Fn(Vertex) -> f64) {
        let links = &self.mesh.links;
        let mut reach = |end: SurfacePoint| {
            let link = links.arc(end.arc).link;
            let Some(price) = self.field.area_costs.link_cost(link.cost, link.class) else {
                return;
            };
            let cost = cost_at(end.vertex) + price;
            self.has_overflowed |= !cost.is_finite() && self.field.max_cost == f64::MAX;
            if cost <= self.field.max_cost
                && self.reached.arcs.get(&end.arc).is_none_or(|known| cost < known.0)
            {
                self.reached.arcs.insert(end.arc, (cost, end));
                self.news.push((Node::Arc(end.arc), cost));
            }
        };
        if self.reached.direction == Direction::FromOrigins {
            let entrances = links.entered_in(polygon.id);
            entrances.for_each(|(at, arc)| reach(SurfacePoint { arc, ..standing_at(at) }));
        } else {
            let exits = &self.reached.exits
                [self.reached.exits.partition_point(|exit| exit.edge < polygon.id)..];
            exits.iter().take_while(|exit| exit.edge == polygon.id).copied().for_each(reach);
        }
    }

    /// Offers a front to a portal. `edge` belongs to the polygon beyond, and `ends` are its ends in the front's frame.
    #[inline]
    fn cross(&mut self, spread: &Spread, edge: u32, ends: Segment) {
        let unit_cost = self.unit_cost(edge);
        if unit_cost.is_infinite() {
            return;
        }
        let index = self.portal(edge, unit_cost.min(spread.unit_cost));
        let Portal { edge: lower, tolerance, envelope, due } =
            &mut self.reached.portals[index as usize];
        let (length, epsilon) = (tolerance.length, self.mesh.base.tolerances.epsilon);
        // A polygon that is not planar does not unfold to its true size.
        let is_true_size =
            (distance(ends[0], ends[1]) - length).abs() <= epsilon.min(1e-6 * length);
        let blank = Window { unit_cost, is_pending: true, ..Window::unreached(edge, length) };
        spread.for_each_part(ends, |front, part| {
            if unit_cost == spread.unit_cost && is_true_size {
                let window = part.map(|fraction| fraction * length);
                let front = Front { source: front.source_beyond(ends), window, ..front };
                self.offers.push(Window { front, ..blank });
            } else {
                let cost_at = |fraction| front.cost_at(along(ends, fraction), spread.unit_cost);
                let nearest = project(ends, front.source).max(part[0]).min(part[1]);
                for half in [[part[0], nearest], [nearest, part[1]]] {
                    refract(
                        blank,
                        *tolerance,
                        &cost_at,
                        half.map(|at| (at, cost_at(at))),
                        &mut self.offers,
                    );
                }
            }
        });
        let mut least = f64::INFINITY;
        self.work += OFFER_WORK * self.offers.len() as u64;
        for offer in self.offers.drain(..) {
            let offer = if edge == *lower { offer } else { offer.mirrored(length) };
            let cost = offer.least_cost();
            if !cost.is_finite() {
                self.has_overflowed = true;
            } else if envelope.insert(&offer, tolerance.at(cost)) {
                least = least.min(cost.max(0.0));
            }
        }
        if least <= self.field.max_cost {
            let cost = envelope.cost_at(0.5 * length).min(MAX_WAIT * least).max(least);
            if cost < *due {
                *due = cost;
                self.news.push((Node::Portal(index), cost));
            }
        }
    }

    /// The index of an edge's portal.
    #[inline]
    fn portal(&mut self, edge: u32, unit_cost: f64) -> u32 {
        let edge = edge.min(self.mesh.edges[edge].twin);
        *self.reached.indexes.entry(edge).or_insert_with(|| {
            let [start, end] = self.mesh.edges.ends(edge);
            let (length, slack) = (start.distance(end), self.mesh.base.tolerances.slack);
            let mut windows = Vec::with_capacity(FIRST_WINDOWS);
            windows.push(Window::unreached(edge, length));
            let tolerance = Tolerance { length, unit_cost, slack };
            self.reached.portals.push(Portal {
                edge,
                tolerance,
                envelope: Envelope(windows),
                due: f64::INFINITY,
            });
            self.reached.portals.len() as u32 - 1
        })
    }
}

/// Appends the windows that carry a front into ground of another cost, between two fractions of a portal that come
/// with their costs. The cost is convex and only rises or falls there, so its chords lie above it.
fn refract(
    blank: Window,
    tolerance: Tolerance,
    cost_at: &impl Fn(f64) -> f64,
    [first, last]: [(f64, f64); 2],
    offers: &mut Vec<Window>,
) {
    let window @ [from, to] = [first.0, last.0].map(|fraction| fraction * tolerance.length);
    let (middle, least) = (first.0.midpoint(last.0), first.1.min(last.1));
    if from >= to {
        return;
    }
    let middle = (middle, cost_at(middle));
    let is_steep = |[a, b]: [(f64, f64); 2]| {
        (b.1 - a.1).abs() >= blank.unit_cost * (b.0 - a.0) * tolerance.length
    };
    if first.1.midpoint(last.1) - middle.1 > tolerance.at(least) && to - from > tolerance.slack {
        let halves = [[first, middle], [middle, last]];
        let cheaper = usize::from(last.1 < first.1);
        refract(blank, tolerance, cost_at, halves[cheaper], offers);
        if !is_steep(halves[cheaper]) {
            refract(blank, tolerance, cost_at, halves[1 - cheaper], offers);
        }
    } else if !is_steep([first, last]) {
        offers.push(blank.straight(window, [first.1, last.1]));
    } else {
        // Past the critical angle it is cheaper to cross at once, and walk along the far side.
        let (x, window) =
            if first.1 < last.1 { (from, [from, tolerance.length]) } else { (to, [0.0, to]) };
        let front = Front { source: [x, 0.0], cost: least, window };
        offers.push(Window { front, is_point: true, ..blank });
    }
}
