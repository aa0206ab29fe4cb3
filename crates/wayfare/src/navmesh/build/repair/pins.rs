//! The vertices along the seams. Those that are close together become one pin, and each edge that
//! passed one of them is bent through that pin.

use rustc_hash::FxHashMap;

use crate::navmesh::build::hull_tree::{HullTree, Margin};
use crate::navmesh::build::weld::Welder;
use crate::navmesh::geometry::{Bounds, Ring, Vertex, dot, minus, ring};
use crate::navmesh::mesh::{EdgeKey, edge_key};

// These distances are in seams.

/// Vertices this close are one site from the start, which limits how many sites are near another.
const SITE: f64 = 0.25;
/// An edge is bent through the pin of each site this close to it.
const CRACK: f64 = 1.0 + SITE;
/// Sites this close share a pin. At the root of 2 times `CRACK`, the parts of a bent edge are all
/// shorter than it was.
pub const WELD: f64 = 1.8;
/// The most that a vertex moves, however long a chain of close sites is.
const MAX_SHIFT: f64 = 4.0;

/// How often the parts of a bent edge may be bent again.
const MAX_BENDS: usize = 4;

pub struct Pins {
    sites: Ring,
    tree: HullTree<[Vertex; 1]>,
    /// By site, the site that it moves to.
    pins: Vec<usize>,
    site_of: FxHashMap<[u64; 3], usize>,
    /// For each edge that has shifted, the pins that it passed before. Edges that have become one
    /// share their list, so that they bend alike.
    passed: FxHashMap<EdgeKey, Ring>,
    seam: f64,
}

impl Pins {
    pub fn new(rings: &[&[Vertex]], seam: f64) -> Self {
        let (mut welder, mut sites) = (Welder::new(SITE * seam), Ring::new());
        let mut site_of = FxHashMap::default();
        for &vertex in rings.iter().copied().flatten() {
            if !site_of.contains_key(&vertex.key()) {
                let site = *site_of.entry(welder.weld(vertex).key()).or_insert_with(|| {
                    sites.push(vertex);
                    sites.len() - 1
                });
                site_of.insert(vertex.key(), site);
            }
        }
        let tree = HullTree::new(sites.iter().map(|&site| [site]));
        let (pins, passed) = (clusters(&sites, &tree, seam), FxHashMap::default());
        let mut pins = Self { sites, tree, pins, site_of, passed, seam };
        for before in rings.iter().flat_map(|ring| ring::sides(ring)) {
            let after = before.map(|end| pins.shifted(end));
            let passed = if after == before { Ring::new() } else { pins.along(before, after) };
            if !passed.is_empty() {
                pins.passed.entry(edge_key(after)).or_default().extend(passed);
            }
        }
        pins
    }

    /// Moves the vertices of a ring to their pins, and bends its edges.
    pub fn crack(&self, ring: &[Vertex]) -> Ring {
        let mut cracked = Ring::with_capacity(ring.len());
        for ends in ring::sides(ring) {
            self.bend(ends.map(|end| self.shifted(end)), MAX_BENDS, &mut cracked);
        }
        cracked
    }

    /// True if a ring has a vertex that is no site, but is close enough to one to share its pin.
    pub fn is_beside(&self, ring: &[Vertex]) -> bool {
        let mut others = ring.iter().filter(|vertex| !self.site_of.contains_key(&vertex.key()));
        others.any(|&at| !self.tree.near(&[at], Margin::all_round(WELD * self.seam)).is_empty())
    }

    fn pin(&self, site: usize) -> Vertex {
        self.sites[self.pins[site]]
    }

    fn shifted(&self, vertex: Vertex) -> Vertex {
        self.site_of.get(&vertex.key()).map_or(vertex, |&site| self.pin(site))
    }

    /// The pins of the sites near an edge. Each must split the shifted edge into two shorter ones, or
    /// two edges could keep bending through each other's ends.
    fn along(&self, before: [Vertex; 2], after: [Vertex; 2]) -> Ring {
        let near = self.tree.near(&before, Margin::all_round(CRACK * self.seam)).into_iter();
        (near.map(|site| site as usize))
            .filter(|&site| gap(before, self.sites[site]) <= CRACK * self.seam)
            .map(|site| self.pin(site))
            .filter(|pin| after.iter().all(|end| end.distance(*pin) < after[0].distance(after[1])))
            .collect()
    }

    /// Appends the start of a shifted edge and the pins along it. Its twin gets the same pins.
    fn bend(&self, [a, b]: [Vertex; 2], bends: usize, out: &mut Ring) {
        let is_reversed = b.key() < a.key();
        let ends = if is_reversed { [b, a] } else { [a, b] };
        // The pins that it passed come first. The straight line between its new ends may run by
        // others, which belong to one side of it.
        let passed = self.passed.get(&edge_key(ends)).cloned();
        let mut pins = passed.unwrap_or_else(|| self.along(ends, ends));
        if bends == 0 || pins.is_empty() {
            return out.push(a);
        }
        pins.sort_by(|&a, &b| project_in_3d(ends, a).total_cmp(&project_in_3d(ends, b)));
        pins.dedup();
        if is_reversed {
            pins.reverse();
        }
        let mut from = a;
        for to in pins.into_iter().chain([b]) {
            self.bend([from, to], bends - 1, out);
            from = to;
        }
    }
}

/// Single-linkage clustering, the closest sites first. Returns the first site of each one's cluster.
fn clusters(sites: &[Vertex], tree: &HullTree<[Vertex; 1]>, seam: f64) -> Vec<usize> {
    let mut pairs = Vec::new();
    for (site, &at) in sites.iter().enumerate() {
        let near = tree.near(&[at], Margin::all_round(WELD * seam)).into_iter();
        let earlier = near.map(|other| other as usize).take_while(|&other| other < site);
        pairs.extend(earlier.map(|other| (at.distance(sites[other]), [other, site])));
    }
    pairs.retain(|pair| pair.0 <= WELD * seam);
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut parents: Vec<_> = (0..sites.len()).collect();
    let mut bounds: Vec<_> = sites.iter().copied().map(Bounds::at).collect();
    let root = |parents: &[usize], mut site: usize| {
        while parents[site] != site {
            site = parents[site];
        }
        site
    };
    for (_, pair) in pairs {
        let [a, b] = pair.map(|site| root(&parents, site));
        let both = bounds[a].union(bounds[b]);
        if matches!(both.corners(), [low, high] if low.distance(high) <= (MAX_SHIFT - SITE) * seam)
        {
            (parents[a.max(b)], bounds[a.min(b)]) = (a.min(b), both);
        }
    }
    (0..sites.len()).map(|site| root(&parents, site)).collect()
}

/// Projects a point onto the line of an edge. The result is 0 at its start and 1 at its end.
pub fn project_in_3d([a, b]: [Vertex; 2], point: Vertex) -> f64 {
    let along =
        |to: Vertex| dot(minus(to.at, a.at), minus(b.at, a.at)) + (to.y - a.y) * (b.y - a.y);
    along(point) / along(b)
}

/// The distance from an edge to a point, in 3D.
pub fn gap(ends @ [a, b]: [Vertex; 2], point: Vertex) -> f64 {
    a.lerp(b, project_in_3d(ends, point)).distance(point)
}
