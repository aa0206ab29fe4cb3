//! The exact search (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh").
//!
//! Corners are nodes of their own, so that each is turned once. An expansion follows its cones for a
//! few polygons before it queues them, since most end at a wall sooner than they could be weighed.

use super::ceilings::Ceilings;
use super::edges::{Edge, NONE};
use super::plane::{Segment, Xz, along, cross, distance, dot, length, minus, touch};
use super::polygon::Polygon;
use super::sight::{Cone, Eye, LEFT, Limit, RIGHT, Sight, is_seen};
use super::surface::Surface;
use super::trip::{Stop, Trip};
use crate::error::Error;
use crate::query::Points;
use crate::search::{
    Arena, DenseIndex, Eager, Expander, Kernel, Keyed, Length, NO_HEADING, Order, Progress,
    ROUNDING, Run, Target, Visit,
};

/// The polygons that one expansion follows its cones into.
const DEPTH: u64 = 12;

/// Its g is the cost to its root.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    root: Xz,
    /// An edge of the root's polygon, which starts at the root if that is a corner.
    edge: u32,
    /// `NONE` unless only the best way to it is kept.
    key: u32,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    /// It was grazed from a point, and hides ground on one side.
    Corner {
        behind: Xz,
        hand: usize,
    },
    Cone(Cone),
    Entrance,
    Exit,
    Goal,
    /// Where a unit would stop if its `max_cost` let it get no closer.
    Rest,
}

impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        (self.key != NONE).then_some(self.key)
    }
}

#[derive(Clone, Default)]
pub struct Polyanya {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, Eager<Length, u32>>,
    cones: Vec<Cone>,
    ceilings: Ceilings,
}

impl Polyanya {
    pub fn begin(&mut self, surface: &Surface, trip: &Trip, order: Order) {
        self.kernel.store.index.fit(Trip::keys(surface));
        self.kernel.reset(order);
        self.ceilings.begin(surface.edges.len());
        for start in &trip.ends.starts {
            let node =
                Node { root: start.vertex.at, edge: start.polygon, key: NONE, kind: Kind::Start };
            self.kernel.add_start(node, Length(0.0));
        }
    }

    pub fn advance(
        &mut self,
        surface: &Surface,
        trip: &Trip,
        run: Run<'_, '_, Stop>,
        points: Points,
    ) -> Result<Progress, Error> {
        let target = Context { surface, trip };
        let expander = &mut Looks {
            context: target,
            cones: &mut self.cones,
            ceilings: &mut self.ceilings,
            work: 0,
        };
        // A cone is shown as the point at which it would best be crossed.
        let show = |node: &Node, g: f64, h: f64| match node.kind {
            Kind::Cone(cone) => {
                let (window, aim) =
                    (target.window(node.root, &cone), minus(trip.aims.best(node.root), node.root));
                let [x, z] = along(window, touch(window, [0.0; 2], aim));
                let ahead = trip.terms.cheapest * length([x, z]);
                (
                    Stop::new([node.root[0] + x, node.root[1] + z], cone.edge),
                    g + ahead,
                    (h - ahead).max(0.0),
                )
            }
            _ => (node.stop(), g, h),
        };
        run.drive_as(&mut self.kernel, expander, &target, points, show, |path, visit| {
            if !matches!(visit.node.kind, Kind::Cone(_)) {
                path.push(visit.node.stop());
            }
        })
    }
}

impl Node {
    fn stop(&self) -> Stop {
        Stop { at: self.root, edge: self.edge, is_linked: self.kind == Kind::Exit }
    }
}

#[derive(Clone, Copy)]
struct Context<'a> {
    surface: &'a Surface,
    trip: &'a Trip,
}

impl Context<'_> {
    /// The part of a cone's edge that is between its limits, or a little more, relative to its root.
    #[inline(always)]
    fn window(&self, root: Xz, cone: &Cone) -> Segment {
        let [left, right] = self.surface.edges.segment(cone.edge).map(|end| minus(end, root));
        let cut = |limit: Limit, end: Xz, other: Xz| {
            let ray = minus(limit.through, root);
            let rounding = 4.0
                * f64::EPSILON
                * (ray[0].abs() + ray[1].abs())
                * (end[0].abs() + end[1].abs() + other[0].abs() + other[1].abs());
            let (outside, inside) =
                (cross(ray, end).abs() - rounding, cross(ray, other).abs() + rounding);
            along([end, other], outside.max(0.0) / (outside.abs() + inside))
        };
        [cut(cone.limits[RIGHT], right, left), cut(cone.limits[LEFT], left, right)]
    }
}

impl Target<Node, Length> for Context<'_> {
    #[inline(always)]
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        matches!(node.kind, Kind::Goal)
    }

    #[inline(always)]
    fn estimate(&self, node: &Node) -> Length {
        Length(match &node.kind {
            Kind::Goal => 0.0,
            Kind::Cone(cone) => {
                let window = self.window(node.root, cone);
                self.trip.aims.estimate(|to| {
                    let to = minus(to, node.root);
                    let via = along(window, touch(window, [0.0; 2], to));
                    length(via) + distance(via, to)
                })
            }
            _ => self.trip.aims.from(node.root),
        })
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }

    fn remoteness(&self, node: &Node) -> Option<f64> {
        let Self { surface, trip } = self;
        let vertex =
            trip.ends.range.map(|_| surface.lift(surface.edges.polygon(node.edge), node.root))?;
        trip.ends.asked[1..].iter().map(|goal| goal.distance(vertex)).reduce(f64::min)
    }
}

struct Looks<'a> {
    context: Context<'a>,
    cones: &'a mut Vec<Cone>,
    ceilings: &'a mut Ceilings,
    work: u64,
}

impl Expander<Node, Length> for Looks<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (Context { surface, trip }, Visit { node: Node { root, edge, key, kind }, g, .. }) =
            (self.context, *from);
        if matches!(kind, Kind::Corner { .. }) && self.ceilings.get(key) < g.0 {
            self.work = 1;
            return Ok(());
        }
        let eye = Lookout {
            context: self.context,
            root,
            g: g.0,
            rate: trip.terms.cheapest,
            ceilings: self.ceilings,
            emit,
        };
        let mut sight = Sight { edges: &surface.edges, root, cones: self.cones, eye };
        match kind {
            Kind::Corner { behind, hand: RIGHT } => sight.look_round(edge, behind, RIGHT),
            Kind::Corner { behind, .. } => sight.look_round(edge, behind, LEFT),
            Kind::Cone(cone) => sight.cones.push(cone),
            Kind::Start | Kind::Exit => sight.look_out(surface.edges.polygon(edge)),
            Kind::Entrance => {
                let (cost, exits) = trip.exits(surface, key);
                for Stop { at, edge, .. } in exits {
                    sight.eye.add(Node { root: at, edge, key: NONE, kind: Kind::Exit }, g.0 + cost);
                }
            }
            Kind::Goal | Kind::Rest => {}
        }
        self.work = 2 + sight.follow(DEPTH) + sight.cones.len() as u64;
        while let Some(cone) = sight.cones.pop() {
            sight.eye.add(Node { root, edge, key: NONE, kind: Kind::Cone(cone) }, g.0);
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Node) -> u64 {
        self.work
    }

    fn cost(&mut self, from: Node, to: &Visit<Node, Length>) -> Result<Length, Error> {
        let Context { surface, trip } = self.context;
        Ok(Length(match from.kind {
            Kind::Entrance => trip.exits(surface, from.key).0,
            _ => trip.terms.cheapest * distance(from.root, to.node.root),
        }))
    }
}

/// Turns what is seen from one root into nodes.
struct Lookout<'a, F> {
    context: Context<'a>,
    root: Xz,
    g: f64,
    rate: f64,
    ceilings: &'a mut Ceilings,
    emit: F,
}

impl<F: FnMut(Visit<Node, Length>)> Lookout<'_, F> {
    #[inline(always)]
    fn cost(&self, at: Xz) -> f64 {
        self.g + self.rate * distance(self.root, at)
    }

    #[inline(always)]
    fn reach(&mut self, node: Node) {
        let cost = self.cost(node.root);
        self.add(node, cost);
    }

    #[inline(always)]
    fn add(&mut self, node: Node, cost: f64) {
        (self.emit)(Visit { node, g: Length(cost), heading: NO_HEADING });
    }

    #[inline(never)]
    fn find_marks(&mut self, polygon: Polygon, limits: Option<[Limit; 2]>) {
        let (Context { surface, trip }, root, edge) = (self.context, self.root, polygon.id);
        // The edge of a circle is only known to within rounding.
        let grain = if trip.ends.within > 0.0 || trip.ends.range.is_some() {
            surface.base.scale.grain
        } else {
            0.0
        };
        let is_grazed = |at: Xz| {
            let is_near = |(limit, sign): (&Limit, f64)| {
                sign * limit.side(root, at) >= -grain * distance(root, limit.through)
            };
            limits.is_none_or(|limits| limits.iter().zip([1.0, -1.0]).all(is_near))
        };
        for at in trip.ends.arrivals(polygon, root).filter(|&at| is_grazed(at)) {
            self.reach(Node { root: at, edge, key: Trip::goal_key(surface), kind: Kind::Goal });
        }
        if let Some(most) = trip.ends.range {
            let radius = (most - self.g).max(0.0) / self.rate;
            let closest = trip.ends.asked[1..]
                .iter()
                .filter_map(|goal| polygon.closest_within(goal.at, root, radius));
            for at in closest.map(|at| polygon.settle(at)).filter(|&at| is_grazed(at)) {
                self.add(
                    Node { root: at, edge, key: NONE, kind: Kind::Rest },
                    self.cost(at).min(most),
                );
            }
        }
        for (place, link) in
            surface.links.from(edge).filter(|(place, _)| is_seen(root, limits, place.vertex.at))
        {
            self.reach(Node {
                root: place.vertex.at,
                edge,
                key: Trip::link_key(surface, link),
                kind: Kind::Entrance,
            });
        }
    }
}

impl<F: FnMut(Visit<Node, Length>)> Eye for Lookout<'_, F> {
    #[inline(always)]
    fn may_cross(&self, edge: &Edge) -> bool {
        self.context.trip.may_cross(self.context.surface, edge)
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: Polygon, limits: Option<[Limit; 2]>) {
        if self.context.trip.ends.may_mark(polygon.id) {
            self.find_marks(polygon, limits);
        }
    }

    #[inline(always)]
    fn vertex(&mut self, vertex: &Edge, [right, left]: [&Edge; 2]) -> [bool; 2] {
        // Blocked areas can part the floor around one corner.
        if self.context.trip.terms.blocks_any {
            return [true; 2];
        }
        let cost = self.cost(vertex.at);
        self.ceilings.lower(vertex.corner, cost);
        let is_wanted = |other: &Edge| {
            let (lead, edge) = (
                cost * (1.0 - ROUNDING) - self.ceilings.get(other.corner),
                minus(other.at, vertex.at),
            );
            lead * lead.abs() <= self.rate * self.rate * dot(edge, edge)
        };
        [is_wanted(right), is_wanted(left)]
    }

    #[inline(always)]
    fn graze(&mut self, id: u32, edge: &Edge, hand: usize) {
        let key = self.context.trip.terms.corner(&self.context.surface.edges, id, edge);
        if key != NONE && self.cost(edge.at) <= self.ceilings.get(key) {
            let kind = Kind::Corner { behind: self.root, hand };
            self.reach(Node { root: edge.at, edge: id, key, kind });
        }
    }
}
