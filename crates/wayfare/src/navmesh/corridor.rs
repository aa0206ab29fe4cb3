//! A* over polygons. Each is entered once, at the point of its edge that looks best for the goal.

use super::edges::NONE;
use super::plane::{Xz, along, distance, touch};
use super::surface::Surface;
use super::trip::{Stop, Trip};
use crate::error::Error;
use crate::query::Points;
use crate::search::{
    Arena, DenseIndex, Eager, Expander, Kernel, Keyed, Length, NO_HEADING, Order, Progress, Run,
    Target, Visit,
};

/// Two ways into a polygon end at different points, so their costs alone cannot be compared. The
/// kernel's g is therefore the cost and the estimate together, and its h is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub stop: Stop,
    cost: f64,
    key: u32,
    /// Whether it is on the stop's edge, which it came in by.
    pub is_gate: bool,
}

impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        (self.key != NONE).then_some(self.key)
    }
}

#[derive(Clone, Default)]
pub struct Corridor {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, Eager<Length, u32>>,
    /// The way that was last listed, from the start.
    pub nodes: Vec<Node>,
}

impl Corridor {
    pub fn begin(&mut self, surface: &Surface, trip: &Trip) {
        self.kernel.store.index.fit(Trip::keys(surface));
        self.kernel.reset(Order::EXACT);
        // They may differ by rounding, and none must seem cheaper by way of another.
        let f = Length(trip.aims.from(trip.ends.starts[0].vertex.at));
        for start in &trip.ends.starts {
            let (at, key) = (start.vertex.at, start.polygon);
            let node = Node { stop: Stop::new(at, key), cost: 0.0, key, is_gate: false };
            self.kernel.add_start(node, f);
        }
    }

    /// The verdict that it writes is on the way through the points of `nodes`, and proves no cost.
    pub fn advance(
        &mut self,
        surface: &Surface,
        trip: &Trip,
        run: Run<'_, '_, Stop>,
    ) -> Result<Progress, Error> {
        let crossings = Crossings { surface, trip };
        let show = |node: &Node, f: f64, _| (node.stop, node.cost, (f - node.cost).max(0.0));
        self.nodes.clear();
        let progress = run.drive_as(
            &mut self.kernel,
            &mut { crossings },
            &crossings,
            Points::Cells,
            show,
            |_, visit| self.nodes.push(visit.node),
        );
        self.nodes.reverse();
        progress
    }
}

impl Node {
    /// The cost of the link that starts at it.
    pub fn link_cost(&self, surface: &Surface, trip: &Trip) -> f64 {
        trip.exits(surface, self.key).0
    }
}

#[derive(Clone, Copy)]
struct Crossings<'a> {
    surface: &'a Surface,
    trip: &'a Trip,
}

impl Target<Node, Length> for Crossings<'_> {
    #[inline(always)]
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        node.key == Trip::goal_key(self.surface)
    }

    #[inline(always)]
    fn estimate(&self, _: &Node) -> Length {
        Length(0.0)
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }
}

impl Expander<Node, Length> for Crossings<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        mut emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (Self { surface, trip }, Node { stop, cost, key, is_gate }) = (*self, from.node);
        // No node is cheaper than its parent, so none is opened twice.
        let mut emit = |node: Node| {
            let f = Length(node.cost + trip.aims.from(node.stop.at));
            emit(Visit { node, g: f.max(from.g), heading: NO_HEADING });
        };
        if key != NONE && key > Trip::goal_key(surface) {
            let (fare, exits) = trip.exits(surface, key);
            exits
                .for_each(|stop| emit(Node { stop, cost: cost + fare, key: NONE, is_gate: false }));
            return Ok(());
        }
        let polygon = surface.edges.polygon(stop.edge);
        let (rate, aim) = (trip.terms.cost(polygon.area()), trip.aims.best(stop.at));
        let node = |at: Xz, edge, key, is_gate| Node {
            stop: Stop::new(at, edge),
            cost: cost + rate * distance(stop.at, at),
            key,
            is_gate,
        };
        for (index, edge) in polygon.edges.iter().enumerate() {
            if trip.may_cross(surface, edge) && !(is_gate && polygon.id + index as u32 == stop.edge)
            {
                let gate = [edge.at, polygon.edges[polygon.after(index)].at];
                let key = edge.twin - u32::from(surface.edges[edge.twin].index);
                emit(node(along(gate, touch(gate, stop.at, aim)), edge.twin, key, true));
            }
        }
        if trip.ends.may_mark(polygon.id) {
            let goals =
                trip.ends.arrivals(polygon, stop.at).map(|at| (at, Trip::goal_key(surface)));
            let links = surface
                .links
                .from(polygon.id)
                .map(|(place, link)| (place.vertex.at, Trip::link_key(surface, link)));
            goals.chain(links).for_each(|(at, key)| emit(node(at, polygon.id, key, false)));
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Node) -> u64 {
        2
    }
}
