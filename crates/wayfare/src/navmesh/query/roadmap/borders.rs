//! The borders between clusters, and where their entrances are.

use crate::navmesh::geometry::{self, closest, distance};
use crate::navmesh::mesh::{Entrance, EntranceKey, MeshState, NONE, Spacing, least};

/// By spacing, the entrances of a border as long as the side of a block: inside one area, and between two.
const PER_SIDE: [[f64; 2]; 2] = [[4.0, 5.0], [7.0, 15.0]];
/// A vertex is a tip if it sticks out by this share of the distance between two entrances.
const LEAST_TIP: f64 = 0.1;

/// The block and the area of an edge. Neighbours that have the same are in one cluster.
#[inline(always)]
pub fn label(mesh: &MeshState, edge: u32) -> (u32, u8) {
    (mesh.block_of(edge), mesh.edges[edge].area)
}

/// True if an edge is a portal into another cluster.
#[inline(always)]
pub fn is_border(mesh: &MeshState, edge: u32) -> bool {
    let twin = mesh.edges[edge].twin;
    twin != NONE && label(mesh, twin) != label(mesh, edge)
}

/// The next edge of a cluster's outline, unless that is a wall.
fn next_on_outline(mesh: &MeshState, edge: u32) -> Option<u32> {
    let mut next = mesh.edges.next(edge);
    while !is_border(mesh, next) {
        next = mesh.edges.clockwise(next)?;
    }
    Some(next)
}

/// The next edge of a border, unless a wall or a third cluster ends it.
fn next_on_border(mesh: &MeshState, edge: u32) -> Option<u32> {
    let twin = |edge: u32| mesh.edges[edge].twin;
    next_on_outline(mesh, edge)
        .filter(|&next| next_on_outline(mesh, twin(next)) == Some(twin(edge)))
}

/// The edges that two clusters share, in order. Both clusters see it the same way.
#[derive(Clone, Default)]
pub struct Border {
    /// They belong to the cluster with the lower label.
    edges: Vec<u32>,
    is_closed: bool,
}

impl Border {
    /// Finds the border that an edge is on.
    pub fn trace(&mut self, mesh: &MeshState, edge: u32) {
        let twin = |edge: u32| mesh.edges[edge].twin;
        let edge = if label(mesh, edge) < label(mesh, twin(edge)) { edge } else { twin(edge) };
        let onward = |first: u32| {
            std::iter::successors(Some(first), move |&edge| {
                next_on_border(mesh, edge).filter(|&next| next != first)
            })
        };
        self.edges.clear();
        self.edges.extend(onward(onward(twin(edge)).last().map_or(edge, twin)));
        self.is_closed =
            self.edges.last().is_some_and(|&last| next_on_border(mesh, last).is_some());
        if self.is_closed {
            let lowest =
                (0..self.edges.len()).min_by_key(|&at| mesh.edges.vertex(self.edges[at]).key());
            self.edges.rotate_left(lowest.unwrap_or(0));
        }
    }

    /// Its edges on both sides.
    pub fn edges(&self, mesh: &MeshState) -> impl Iterator<Item = u32> {
        self.edges.iter().flat_map(|&edge| [edge, mesh.edges[edge].twin])
    }

    /// Calls `each` with both sides of its entrances. They are about evenly spaced. Cheap paths often bend at
    /// a corner or where areas meet, so an end that is such a vertex is an entrance too.
    pub fn for_each_entrance(
        &self,
        mesh: &MeshState,
        spacing: Spacing,
        mut each: impl FnMut(Entrance),
    ) {
        let (edges, [first, last]) =
            (&mesh.edges, [self.edges[0], self.edges[self.edges.len() - 1]]);
        let [ours, theirs] = [first, edges[first].twin].map(|edge| label(mesh, edge));
        let mut numbers = 0..;
        let mut add = |edge: u32, fraction: f64| {
            let ([start, end], twin, number) =
                (edges.ends(edge), edges[edge].twin, numbers.next().unwrap_or(0));
            for (edge, beyond) in [(edge, [twin, theirs.0]), (twin, [edge, ours.0])] {
                each(Entrance {
                    vertex: start.lerp(end, fraction),
                    key: EntranceKey::on_portal(edge, number),
                    cluster: NONE,
                    beyond,
                    area_beyond: edges[beyond[0]].area,
                });
            }
        };
        if edges.may_bend_at(first) {
            add(first, 0.0);
        }
        if edges.may_bend_at(edges.next(last)) && !self.is_closed {
            add(last, 1.0);
        }
        let (total, parts_areas) =
            (self.edges.iter().map(|&edge| length(mesh, edge)).sum::<f64>(), ours.1 != theirs.1);
        let side =
            mesh.base.block(ours.0).bounds.size().min(mesh.base.block(theirs.0).bounds.size());
        let pieces = ((total / side * PER_SIDE[spacing as usize][usize::from(parts_areas)] + 0.5)
            as u32)
            .clamp(1 + u32::from(parts_areas), 1 << 16);
        let (gap, mut cursor) = (total / f64::from(pieces), Cursor { at: 0, before: 0.0 });
        for piece in u32::from(parts_areas)..pieces {
            let along = gap * (f64::from(piece) + if parts_areas { 0.0 } else { 0.5 });
            let [from, here, to] = [-0.5, 0.0, 0.5]
                .map(|share| cursor.advance(mesh, &self.edges, along + share * gap));
            // A path crosses dear ground at the tips of a ragged border, so the sharpest one nearby is taken.
            let chord = [from, to]
                .map(|(at, fraction)| geometry::along(edges.segment(self.edges[at]), fraction));
            let tips = self.edges[from.0 + 1..=to.0]
                .iter()
                .map(|&edge| (edge, distance(closest(chord, edges[edge].at), edges[edge].at)));
            match least(tips, |tip| -tip.1).filter(|tip| parts_areas && tip.1 > LEAST_TIP * gap) {
                Some((edge, _)) => add(edge, 0.0),
                None => add(self.edges[here.0], here.1),
            }
        }
    }
}

fn length(mesh: &MeshState, edge: u32) -> f64 {
    let [start, end] = mesh.edges.ends(edge);
    start.distance(end)
}

/// A walk along a border: the index of an edge, and the length before it.
struct Cursor {
    at: usize,
    before: f64,
}

impl Cursor {
    /// Moves on to this length from the start, and returns the index of the edge there and a fraction of it.
    fn advance(&mut self, mesh: &MeshState, edges: &[u32], along: f64) -> (usize, f64) {
        while self.at + 1 < edges.len() && self.before + length(mesh, edges[self.at]) < along {
            (self.at, self.before) = (self.at + 1, self.before + length(mesh, edges[self.at]));
        }
        (self.at, (along - self.before) / length(mesh, edges[self.at]))
    }
}
