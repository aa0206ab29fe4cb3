//! The index of a mesh: a hierarchy of its corners, each joined to those that a taut path can reach
//! in one leg. A query joins its ends to the corners that they graze (Shen et al., "Euclidean
//! Pathfinding with Compressed Path Databases").

use super::base::Base;
use super::edges::{Edge, Edges, NONE};
use super::ends::Wanted;
use super::plane::{Xz, distance, side};
use super::polygon::Polygon;
use super::sight::{Cone, Eye, Limit, Sight, is_seen};
use super::surface::Place;
use super::trip::{Stop, Trip};
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::hierarchy::{Hierarchy, Lookup, Network, Route};
use crate::parallel::Workers;
use crate::progress::Task;
use crate::query::Points;
use crate::search::{Progress, Run};

/// Corners that are looked from between two looks at the memory used.
const BATCH: usize = 1024;

pub struct Hubs {
    /// Its ids are the edges that name the corners.
    hierarchy: Hierarchy<u64>,
    scale: Scale,
}

/// The whole units in a length of 1: a power of two.
#[derive(Clone, Copy)]
struct Scale(f64);

impl Scale {
    /// No shortest path is as long as all the edges together.
    fn new(edges: &Edges) -> Self {
        let total: f64 =
            edges.polygons().flat_map(Polygon::segments).map(|[a, b]| distance(a, b)).sum();
        Self(f64::from_bits(((1_u64 << 61) as f64 / total).to_bits() >> 52 << 52))
    }

    #[inline(always)]
    fn units(self, length: f64) -> u64 {
        (length * self.0 + 0.5) as i64 as u64
    }
}

/// The scratch of lookups.
#[derive(Clone, Default)]
pub struct Lookups {
    lookup: Lookup<u64>,
    cones: Vec<Cone>,
    /// The polygons that the ends looked through.
    pub looked: u64,
}

impl Hubs {
    pub fn new(base: &Base, [room, label_room]: [usize; 2], task: Task) -> Option<Self> {
        let (edges, scale) = (&base.edges, Scale::new(&base.edges));
        let corners: Vec<_> = edges
            .polygons()
            .flat_map(Polygon::ids)
            .filter(|&edge| edges[edge].corner == edge)
            .collect();
        let (mut walls, mut nodes) =
            (vec![[[0.0; 2]; 2]; edges.len() as usize], vec![NONE; edges.len() as usize]);
        for (node, &corner) in (0..).zip(&corners) {
            let last = edges.fan(corner).last()?;
            walls[corner as usize] =
                [edges.next(corner), edges.previous(last)].map(|edge| edges[edge].at);
            nodes[corner as usize] = node;
        }
        let mut network = Network::new(corners.clone(), edges.len() as usize, true);
        let (workers, mut arcs) = (Workers::new(), 0);
        for batch in corners.chunks(BATCH) {
            let seen = workers.map(batch, |cones, &corner| taut_legs(edges, &walls, corner, cones));
            for (&from, seen) in batch.iter().zip(seen) {
                arcs += seen.len();
                for to in seen {
                    let cost = scale.units(distance(edges[from].at, edges[to].at)).max(1);
                    network.add_arc(nodes[from as usize], nodes[to as usize], cost);
                }
            }
            if Network::<u64>::least_bytes(edges.len() as usize, corners.len(), arcs) > room {
                return None;
            }
            task.report(0.1 * f64::from(nodes[batch[0] as usize]) / corners.len() as f64);
        }
        Some(Self {
            hierarchy: Hierarchy::new(network, room, label_room, task.part(0.1, 1.0))?,
            scale,
        })
    }

    pub fn read(base: &Base, input: &mut Reader) -> Result<Self, Damaged> {
        let hierarchy = Hierarchy::read(input, base.edges.len() as usize)?;
        let is_corner = |id: u32| base.edges[id].count > 0 && base.edges[id].corner == id;
        crate::file::require(hierarchy.ids().all(is_corner))?;
        Ok(Self { hierarchy, scale: Scale::new(&base.edges) })
    }

    pub fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
    }

    pub fn bytes(&self) -> usize {
        self.hierarchy.bytes()
    }

    pub fn begin(&self, edges: &Edges, trip: &Trip, lookups: &mut Lookups) {
        let Lookups { lookup, cones, looked } = lookups;
        lookup.begin(&self.hierarchy);
        *looked = 0;
        let ends = [&trip.ends.starts, &trip.ends.goals];
        for side in [0, 1] {
            let (root, others) = (ends[side][0].vertex.at, &ends[1 - side][..]);
            let wanted = Wanted::new(others.iter().map(|place| place.face));
            let eye = Joiner { hubs: self, lookup, side, root, others, wanted, sees_other: false };
            let mut sight = Sight { edges, root, cones, eye };
            ends[side].iter().for_each(|place| sight.look_out(edges.polygon(place.polygon)));
            while !sight.cones.is_empty() && !sight.eye.sees_other {
                *looked += sight.follow(8);
            }
            if sight.eye.sees_other {
                cones.clear();
                return lookup.join_directly(self.scale.units(distance(root, others[0].vertex.at)));
            }
        }
    }

    pub fn advance(
        &self,
        edges: &Edges,
        trip: &Trip,
        lookups: &mut Lookups,
        run: Run<'_, '_, Stop>,
    ) -> Result<Progress, Error> {
        let ends = [trip.ends.starts[0], trip.ends.goals[0]]
            .map(|end| Stop::new(end.vertex.at, end.polygon));
        let route = &mut Corners { edges, ends, scale: self.scale, rate: trip.terms.cheapest };
        lookups.lookup.advance(&self.hierarchy, run, (ends, Points::Cells), route)
    }
}

/// The later corners that a corner sees, along a line that is a tangent at both.
fn taut_legs(edges: &Edges, walls: &[[Xz; 2]], corner: u32, cones: &mut Vec<Cone>) -> Vec<u32> {
    let eye = Surveyor { edges, walls, corner, seen: Vec::new() };
    let mut sight = Sight { edges, root: edges[corner].at, cones, eye };
    edges.fan(corner).for_each(|spoke| sight.look_out(edges.polygon(spoke)));
    sight.follow(u64::MAX);
    let mut seen = sight.eye.seen;
    seen.sort_unstable();
    seen.dedup();
    seen
}

struct Surveyor<'a> {
    edges: &'a Edges,
    /// By corner, the far ends of its two walls.
    walls: &'a [[Xz; 2]],
    corner: u32,
    seen: Vec<u32>,
}

impl Eye for Surveyor<'_> {
    fn may_cross(&self, edge: &Edge) -> bool {
        edge.twin != NONE
    }

    fn polygon(&mut self, polygon: Polygon, limits: Option<[Limit; 2]>) {
        let root = &self.edges[self.corner];
        let is_tangent = |at: &Edge, other: &Edge| {
            let [a, b] = self.walls[at.corner as usize].map(|wall| side(at.at, other.at, wall));
            at.is_spiral || a.min(b) >= 0.0 || a.max(b) <= 0.0
        };
        let corners =
            polygon.edges.iter().filter(|edge| edge.corner != NONE && edge.corner > self.corner);
        let taut = corners.filter(|edge| {
            is_seen(root.at, limits, edge.at) && is_tangent(edge, root) && is_tangent(root, edge)
        });
        self.seen.extend(taut.map(|edge| edge.corner));
    }

    fn graze(&mut self, _: u32, _: &Edge, _: usize) {}
}

/// Joins one end of a query to the corners that it grazes.
struct Joiner<'a> {
    hubs: &'a Hubs,
    lookup: &'a mut Lookup<u64>,
    side: usize,
    root: Xz,
    others: &'a [Place],
    wanted: Wanted,
    sees_other: bool,
}

impl Eye for Joiner<'_> {
    #[inline(always)]
    fn may_cross(&self, edge: &Edge) -> bool {
        self.wanted.is_behind(edge)
    }

    #[inline(always)]
    fn polygon(&mut self, polygon: Polygon, limits: Option<[Limit; 2]>) {
        self.sees_other |= self.others.iter().any(|other| {
            other.polygon == polygon.id && is_seen(self.root, limits, other.vertex.at)
        });
    }

    #[inline(always)]
    fn graze(&mut self, _: u32, edge: &Edge, _: usize) {
        if edge.corner != NONE {
            let g = self.hubs.scale.units(distance(self.root, edge.at));
            self.lookup.join(&self.hubs.hierarchy, self.side, edge.corner, g);
        }
    }
}

struct Corners<'a> {
    edges: &'a Edges,
    ends: [Stop; 2],
    scale: Scale,
    rate: f64,
}

impl Route<Stop, u64> for Corners<'_> {
    #[inline]
    fn point(&self, id: u32) -> Stop {
        Stop::new(self.edges[id].at, id)
    }

    #[inline]
    fn estimate(&self, side: usize, id: u32) -> u64 {
        self.scale.units(distance(self.edges[id].at, self.ends[1 - side].at))
    }

    fn report(&self, cost: u64) -> f64 {
        self.rate * (cost as f64 / self.scale.0)
    }

    #[inline]
    fn extend(&mut self, path: &mut Vec<Stop>, stop: Stop, _: bool) {
        path.push(stop);
    }
}
