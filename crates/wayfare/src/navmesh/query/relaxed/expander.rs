//! The nodes of the relaxed search, and the walks between them.

use std::ops::Range;

use super::base_walks::BaseWalks;
use crate::error::Error;
use crate::navmesh::geometry::{Xz, distance};
use crate::navmesh::mesh::{HubLabels, MeshLocation, MeshState, NONE};
use crate::navmesh::query::context::{QueryContext, Waypoint};
use crate::navmesh::query::vertex_bounds::VertexBounds;
use crate::search::{Expander, Keyed, Length, NO_HEADING, Target, Visit};

/// The number of points that a path is taken to have, until one is looked up.
const USUAL_POINTS: usize = 12;

/// About the work that Polyanya takes for a path of so many points. The search gives up before it
/// has done more, which limits what it can waste.
fn work_of_polyanya(points: usize) -> u64 {
    (200 + 10 * points * points) as u64
}

/// Where a walk ends: at the goal with this index, or at the entrance of this arc.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Goal(usize),
    Link(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The start, as the origin of walks to links.
    Start,
    /// A walk that is not looked up yet. It is from the exit of an arc, or from the start for `NONE`,
    /// where the cost is `g`. The node is where the walk leads, at the cost of a straight line.
    Unmeasured { origin: u32, g: f64, end: End },
    /// The exit of the waypoint's arc, after the walk with this number.
    LinkExit(usize),
    /// A goal, after the walk with this number.
    Arrival(usize),
    /// The search gives up.
    Abandoned,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub waypoint: Waypoint,
    pub kind: Kind,
}

impl Node {
    pub fn new(location: MeshLocation, kind: Kind) -> Self {
        Self { waypoint: Waypoint::new(location.vertex.at, location.polygon), kind }
    }
}

impl Keyed for Node {
    fn key(&self) -> Option<u32> {
        matches!(self.kind, Kind::LinkExit(_)).then_some(self.waypoint.arc)
    }
}

/// What the expander keeps between slices.
#[derive(Clone, Default)]
pub struct State {
    pub walks: BaseWalks,
    /// The locations of the goals, the nearest to the start first, and the range of each goal.
    locations: Vec<MeshLocation>,
    goals: Vec<Range<usize>>,
    /// The cost of the cheapest arrival so far.
    best: f64,
    /// By arc, the lowest cost at its exit so far.
    exit_costs: VertexBounds,
    max_work: u64,
    pub is_abandoned: bool,
}

impl State {
    pub fn begin(&mut self, mesh: &MeshState, context: &QueryContext) {
        let start = context.endpoints.starts[0];
        self.locations.clone_from(&context.endpoints.goals);
        self.locations.sort_unstable_by_key(|&MeshLocation { vertex, polygon, .. }| {
            (distance(start.vertex.at, vertex.at).to_bits(), vertex.key(), polygon)
        });
        self.goals.clear();
        for goal in self.locations.chunk_by(|a, b| a.vertex == b.vertex) {
            let first = self.goals.last().map_or(0, |last| last.end);
            self.goals.push(first..first + goal.len());
        }
        self.walks.clear();
        self.exit_costs.begin(mesh.links.arc_count());
        (self.best, self.is_abandoned) = (f64::INFINITY, false);
        self.max_work = work_of_polyanya(USUAL_POINTS);
    }

    fn goal(&self, index: usize) -> &[MeshLocation] {
        &self.locations[self.goals[index].clone()]
    }
}

/// The locations of the exit of an arc, or of the start for `NONE`.
pub fn origin_of<'a>(
    mesh: &'a MeshState,
    context: &'a QueryContext,
    arc: u32,
) -> &'a [MeshLocation] {
    if arc == NONE { &context.endpoints.starts } else { mesh.links.arc(arc).exits }
}

pub fn walk_cost(context: &QueryContext, walk: &[Waypoint]) -> f64 {
    let legs = walk.windows(2).map(|leg| distance(leg[0].at, leg[1].at));
    legs.fold(0.0, |sum, leg| sum + context.area_costs.cheapest * leg)
}

pub struct RelaxedTarget<'a>(pub &'a QueryContext);

impl Target<Node, Length> for RelaxedTarget<'_> {
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        matches!(node.kind, Kind::Arrival(_) | Kind::Abandoned)
    }

    fn estimate(&self, node: &Node) -> Length {
        Length(self.0.goal_heuristic.estimate_from(node.waypoint.at))
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }
}

pub struct WalkExpander<'a> {
    pub mesh: &'a MeshState,
    pub hubs: &'a HubLabels,
    pub context: &'a QueryContext,
    pub state: &'a mut State,
    pub work: u64,
}

impl Expander<Node, Length> for WalkExpander<'_> {
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        mut emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (before, Visit { node, g: Length(cost), .. }) = (self.state.walks.work, *from);
        let mut emit = |node, g| emit(Visit { node, g: Length(g), heading: NO_HEADING });
        self.work = 2;
        let expanded = match node.kind {
            _ if self.state.is_abandoned => None,
            Kind::Unmeasured { origin: NONE, end: End::Goal(index), .. } => {
                self.walk_from_start(index, &mut emit)
            }
            Kind::Unmeasured { end: End::Link(arc), .. } if !self.may_help(arc, cost) => Some(()),
            Kind::Unmeasured { origin, g, end } => self.measure(origin, g, end, &mut emit),
            _ => self.queue_walks(node.waypoint.arc, cost, &mut emit),
        };
        if expanded.is_none() {
            self.state.is_abandoned = true;
            emit(Node { kind: Kind::Abandoned, ..node }, cost);
        }
        self.work += self.state.walks.work - before;
        Ok(())
    }

    fn work(&self, _: &Node) -> u64 {
        self.work
    }
}

/// A method returns `None` to give up.
impl WalkExpander<'_> {
    /// Measures the walk from the start to one goal, and queues that to the next.
    fn walk_from_start(&mut self, index: usize, emit: &mut impl FnMut(Node, f64)) -> Option<()> {
        let starts = &self.context.endpoints.starts;
        if index == 0 && !self.mesh.links.list.is_empty() {
            emit(Node::new(starts[0], Kind::Start), 0.0);
        }
        if self.are_connected(starts, self.state.goal(index)) {
            self.measure(NONE, 0.0, End::Goal(index), emit)?;
        }
        if index + 1 < self.state.goals.len() {
            self.queue_goal(NONE, 0.0, index + 1, emit);
        }
        Some(())
    }

    /// Looks up a walk.
    fn measure(
        &mut self,
        origin: u32,
        g: f64,
        end: End,
        emit: &mut impl FnMut(Node, f64),
    ) -> Option<()> {
        let (mesh, context) = (self.mesh, self.context);
        let State { walks, locations, goals, best, max_work, .. } = self.state;
        let to = match end {
            End::Goal(index) => &locations[goals[index].clone()],
            End::Link(arc) => mesh.links.arc(arc).entrances,
        };
        (walks.work <= *max_work).then_some(())?;
        let walk = walks.look_up(mesh, self.hubs, [origin_of(mesh, context, origin), to])?;
        let cost = g + walk_cost(context, walks.points(walk));
        if let End::Link(arc) = end {
            let cost = cost + context.arc_cost(mesh, arc);
            if self.may_help(arc, cost) {
                self.state.exit_costs.lower(arc, cost);
                let exit = Node::new(mesh.links.arc(arc).exits[0], Kind::LinkExit(walk));
                emit(Node { waypoint: Waypoint { arc, ..exit.waypoint }, ..exit }, cost);
            }
        } else if cost < *best {
            if origin == NONE {
                *max_work = work_of_polyanya(walks.points(walk).len());
            }
            *best = cost;
            emit(Node::new(to[0], Kind::Arrival(walk)), cost);
        }
        Some(())
    }

    /// Queues the walks from an origin that a straight line does not rule out.
    fn queue_walks(&mut self, origin: u32, g: f64, emit: &mut impl FnMut(Node, f64)) -> Option<()> {
        let (mesh, context) = (self.mesh, self.context);
        let from = origin_of(mesh, context, origin);
        let goals = if origin == NONE { 0 } else { self.state.goals.len() };
        for index in (0..goals).filter(|&index| self.are_connected(from, self.state.goal(index))) {
            self.queue_goal(origin, g, index, emit);
        }
        let State { ref walks, best, max_work, .. } = *self.state;
        // A link takes a walk to it, and often another from it.
        let mut room = 2 * max_work.saturating_sub(walks.work) / (3 * walks.work_per_lookup());
        let (at, reach) = (from[0].vertex.at, (best - g) / context.area_costs.cheapest);
        let near = mesh.link_summary().entrances_near(at, reach);
        self.work += (goals + near.len()) as u64 / 4;
        for &(entrance, arc) in near {
            let least = g + self.straight_cost(at, entrance);
            if least < best
                && let (least, link) = (least + context.arc_cost(mesh, arc), mesh.links.arc(arc))
                && self.may_help(arc, least)
                && self.are_connected(from, link.entrances)
            {
                room = room.checked_sub(1)?;
                let kind = Kind::Unmeasured { origin, g, end: End::Link(arc) };
                emit(Node::new(link.exits[0], kind), least);
            }
        }
        Some(())
    }

    fn queue_goal(&self, origin: u32, g: f64, index: usize, emit: &mut impl FnMut(Node, f64)) {
        let (from, goal) =
            (origin_of(self.mesh, self.context, origin)[0], self.state.goal(index)[0]);
        let least = g + self.straight_cost(from.vertex.at, goal.vertex.at);
        if least < self.state.best {
            emit(Node::new(goal, Kind::Unmeasured { origin, g, end: End::Goal(index) }), least);
        }
    }

    /// False if this cost at the exit of an arc cannot lead to a cheaper path.
    fn may_help(&self, arc: u32, cost: f64) -> bool {
        let exit = self.mesh.links.arc(arc).exits[0].vertex.at;
        cost < self.state.exit_costs.get(arc)
            && cost + self.context.goal_heuristic.estimate_from(exit) < self.state.best
    }

    fn straight_cost(&self, from: Xz, to: Xz) -> f64 {
        self.context.area_costs.cheapest * distance(from, to)
    }

    /// False if no walk on the current mesh joins two points.
    fn are_connected(&self, from: &[MeshLocation], to: &[MeshLocation]) -> bool {
        let component = |at: &MeshLocation| self.mesh.components.label(at.polygon);
        from.iter().any(|a| to.iter().any(|b| component(a) == component(b)))
    }
}
