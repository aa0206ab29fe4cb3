//! A mesh as it was built, before any obstacle. Its polygons are called faces.

use std::collections::BTreeSet;

use super::bounds::{Bounds, Tree};
use super::edges::{ANYWHERE, Edges, NONE};
use super::plane::{Vertex, distance, side};
use super::polygon::Polygon;
use super::soup::Soup;

/// The two tolerances of a mesh, seen from above.
#[derive(Clone, Copy)]
pub struct Scale {
    /// A few hundred times the rounding of one coordinate.
    pub grain: f64,
    /// A point this close to the mesh is on it. It allows for single precision.
    pub slack: f64,
}

impl Scale {
    pub fn new(bounds: &Bounds) -> Self {
        let grain = bounds.magnitude() * 256.0 * f64::EPSILON;
        Self { grain, slack: (bounds.size() * 1e-7).max(grain) }
    }

    /// Whether two heights at one position are those of one floor.
    #[inline]
    pub fn is_level(self, a: f64, b: f64) -> bool {
        (a - b).abs() <= 16.0 * self.slack
    }
}

#[derive(Clone, Copy)]
pub struct Face {
    pub polygon: u32,
    pub region: u32,
}

pub struct Base {
    pub edges: Edges,
    /// In depth-first order, so that what lies behind a bridge is a range of them.
    pub faces: Vec<Face>,
    pub tree: Tree,
    /// The areas that it has, each once.
    pub areas: Vec<u8>,
    pub is_flat: bool,
    /// How far above or below a floor a point may be.
    pub reach: f64,
    pub scale: Scale,
}

impl Base {
    /// `twins` has the twin of each edge of the soup.
    pub fn new(soup: &Soup, twins: &[u32], is_flat: bool, reach: f64) -> Self {
        let tour = Tour::new(soup, twins);
        let (mut edges, mut faces) = (Edges::default(), Vec::new());
        for (face, &(polygon, region)) in (0..).zip(&tour.order) {
            let ring = soup.ring(polygon);
            let first = edges.allocate(ring.len());
            edges.write(first, ring, face, soup.area(polygon), 0);
            faces.push(Face { polygon: first, region });
        }
        let placed = |edge: u32| {
            let polygon = soup.owner(edge);
            faces[tour.places[polygon as usize] as usize].polygon + edge - soup.edges(polygon).start
        };
        for (edge, &twin) in (0..).zip(twins).filter(|&(_, &twin)| twin != NONE) {
            edges.join(placed(edge), placed(twin), ANYWHERE);
        }
        for &(edge, [first, end]) in &tour.bridges {
            let (inward, outward) = (placed(edge), placed(twins[edge as usize]));
            edges.join(inward, outward, [first, end - first]);
            edges.join(outward, inward, [end, first.wrapping_sub(end)]);
        }
        (0..)
            .zip(twins)
            .filter(|&(_, &twin)| twin == NONE)
            .for_each(|(wall, _)| edges.label(placed(wall)));
        let boxes: Vec<_> =
            edges.polygons().map(|polygon| Bounds::of(polygon.vertices())).collect();
        let mut areas: Vec<_> = soup.polygons().map(|polygon| soup.area(polygon)).collect();
        areas.sort_unstable();
        areas.dedup();
        let tree = Tree::new(&boxes);
        Self { edges, faces, scale: Scale::new(&tree.bounds()), tree, areas, is_flat, reach }
    }

    #[inline]
    pub fn region(&self, face: u32) -> u32 {
        self.faces[face as usize].region
    }

    pub fn polygon(&self, face: u32) -> Polygon<'_> {
        self.edges.polygon(self.faces[face as usize].polygon)
    }

    /// The face that is nearest above or below a point, within reach, and its height there.
    pub fn floor(&self, point: Vertex) -> Option<(u32, f64)> {
        let (mut best, mut rise) = (None, self.reach + self.scale.slack);
        self.tree.near(&Bounds::at(point).grown(self.scale.slack, rise), |face| {
            let near = self.polygon(face).lift(self.polygon(face).closest(point.at));
            if distance(near.at, point.at) <= self.scale.slack && (near.y - point.y).abs() <= rise {
                (best, rise) = (Some((face, near.y)), (near.y - point.y).abs());
            }
        });
        best
    }

    /// Whether a face is too thin to hold a new vertex.
    pub fn is_hairline(&self, face: u32) -> bool {
        self.width(face) <= 16.0 * self.scale.grain
    }

    /// At least the width of a face, and at most three times that.
    pub fn width(&self, face: u32) -> f64 {
        let polygon = self.polygon(face);
        let area: f64 = polygon.segments().map(|[a, b]| side(polygon.edges[0].at, a, b)).sum();
        area / Bounds::of(polygon.vertices()).size()
    }

    /// A face, those beside it, and those that only hairlines part it from.
    pub fn neighbours(&self, face: u32) -> BTreeSet<u32> {
        let (mut found, mut open) = (BTreeSet::from([face]), vec![face]);
        while let Some(face) = open.pop() {
            let twins = self.polygon(face).edges.iter().filter(|edge| edge.twin != NONE);
            let beside = twins.map(|edge| self.edges[edge.twin].face);
            open.extend(beside.filter(|&face| found.insert(face) && self.is_hairline(face)));
        }
        found
    }
}

/// A depth-first walk over the polygons, which finds the edges that are the only way between two
/// parts (Tarjan, "A Note on Finding the Bridges of a Graph"). A shortest path never crosses one twice.
struct Tour {
    /// Each polygon and its region.
    order: Vec<(u32, u32)>,
    /// By polygon, its place in that order.
    places: Vec<u32>,
    /// An edge that leads away from the root, and the range of places behind it.
    bridges: Vec<(u32, [u32; 2])>,
}

impl Tour {
    fn new(soup: &Soup, twins: &[u32]) -> Self {
        let mut tour =
            Self { order: Vec::new(), places: vec![NONE; soup.len()], bridges: Vec::new() };
        let (mut region, mut stack) = (0, Vec::new());
        for root in soup.polygons() {
            if tour.places[root as usize] != NONE {
                continue;
            }
            stack.push(tour.enter(soup, root, NONE, region));
            while let Some(visit) = stack.last_mut() {
                let Some(edge) = visit.edges.next() else {
                    let Visit { entry, place, lowest, .. } = *visit;
                    stack.pop();
                    if let Some(parent) = stack.last_mut() {
                        parent.lowest = parent.lowest.min(lowest);
                        let behind = [place, tour.order.len() as u32];
                        tour.bridges.extend((lowest == place).then_some((entry, behind)));
                    }
                    continue;
                };
                let twin = twins[edge as usize];
                if twin != NONE && twin != visit.entry {
                    match tour.places[soup.owner(twin) as usize] {
                        NONE => stack.push(tour.enter(soup, soup.owner(twin), edge, region)),
                        place => visit.lowest = visit.lowest.min(place),
                    }
                }
            }
            region += 1;
        }
        tour
    }

    fn enter(&mut self, soup: &Soup, polygon: u32, entry: u32, region: u32) -> Visit {
        let place = self.order.len() as u32;
        self.order.push((polygon, region));
        self.places[polygon as usize] = place;
        Visit { edges: soup.edges(polygon), entry, place, lowest: place }
    }
}

struct Visit {
    /// Those still to cross.
    edges: std::ops::Range<u32>,
    /// The parent's edge that led here.
    entry: u32,
    place: u32,
    /// The earliest place that can be reached from here or below without that edge.
    lowest: u32,
}
