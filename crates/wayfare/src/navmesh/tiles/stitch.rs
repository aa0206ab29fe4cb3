//! Stitching: giving a tile the vertices that its neighbours have along its border, so that both
//! sides have the same edges there.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::navmesh::geometry::{
    Bounds, BoundsTree, Vertex, distance, is_near_segment, project, ring,
};
use crate::navmesh::mesh::{NONE, PolygonSoup, TileId, TileShape, Tolerances, edge_key};
use crate::util::monitor::Monitor;

impl TileShape {
    /// Its box, and as far around it as a neighbour's vertex counts as on its border.
    pub fn surroundings(&self) -> Bounds {
        let tolerances = Tolerances::new(&self.bounds);
        self.bounds.expanded(tolerances.epsilon, tolerances.floor_gap())
    }
}

/// The ends of the unmatched walls that other tiles have in or around one tile.
struct BorderVertices {
    /// Sorted by tile.
    vertices: Vec<(TileId, Vertex)>,
    tree: BoundsTree,
    tolerances: Tolerances,
}

impl BorderVertices {
    /// Of the vertices that differ from this one only by rounding, that of the first tile. All tiles
    /// agree on it.
    fn first_near(&self, vertex: Vertex) -> Option<(TileId, Vertex)> {
        let mut first = NONE;
        self.tree.for_each_near(&self.around([vertex]), |index| {
            if self.coincide(vertex, self.vertices[index as usize].1) {
                first = first.min(index);
            }
        });
        self.vertices.get(first as usize).copied()
    }

    fn coincide(&self, a: Vertex, b: Vertex) -> bool {
        distance(a.at, b.at) <= self.tolerances.epsilon && self.tolerances.is_same_floor(a.y, b.y)
    }

    fn around<const N: usize>(&self, vertices: [Vertex; N]) -> Bounds {
        Bounds::of(vertices).expanded(self.tolerances.epsilon, self.tolerances.floor_gap())
    }

    /// Appends the vertices that lie on a wall, between its ends.
    fn on_wall(&self, [a, b]: [Vertex; 2], found: &mut Vec<Vertex>) {
        self.tree.for_each_near(&self.around([a, b]), |index| {
            let (vertex, wall) = (self.vertices[index as usize].1, [a.at, b.at]);
            if is_near_segment(wall, vertex.at, self.tolerances.epsilon)
                && self.tolerances.is_same_floor(a.lerp(b, project(wall, vertex.at)).y, vertex.y)
                && !(self.coincide(a, vertex) || self.coincide(b, vertex))
            {
                found.extend(self.first_near(vertex).map(|(_, first)| first));
            }
        });
    }
}

/// The tile's polygons with its neighbours' vertices. It is `shape` itself if none is missing.
pub fn stitch(
    id: TileId,
    shape: &Arc<TileShape>,
    neighbours: &[(TileId, &TileShape)],
) -> Result<Arc<TileShape>, Error> {
    let boxes = neighbours.iter().map(|(_, neighbour)| neighbour.bounds);
    let tolerances = Tolerances::new(&boxes.fold(shape.bounds, Bounds::union));
    // Only a few roundings, so that a crack between two tiles stays as it would in one piece.
    let tolerances = Tolerances { epsilon: tolerances.epsilon / 32.0, ..tolerances };
    let near = shape.bounds.expanded(tolerances.epsilon, tolerances.floor_gap());
    let is_near = |end: &Vertex| near.intersects(&Bounds::at(*end));
    let walls = neighbours
        .iter()
        .flat_map(|&(id, other)| other.open_walls().map(move |(_, ends)| (id, ends)));
    let walls: Vec<_> = walls.filter(|(_, ends)| ends.iter().any(is_near)).collect();
    // A wall that another tile has exactly is left alone, even if a sliver puts a vertex close to it.
    let all = walls.iter().map(|&(_, ends)| ends).chain(shape.open_walls().map(|(_, ends)| ends));
    let directed: FxHashSet<_> = all.map(|ends| ends.map(Vertex::key)).collect();
    let is_loose = |[a, b]: [Vertex; 2]| !directed.contains(&[b.key(), a.key()]);
    let loose = walls.into_iter().filter(|&(_, ends)| is_loose(ends));
    let mut vertices: Vec<_> = loose
        .flat_map(|(id, ends)| ends.map(|end| (id, end)))
        .filter(|(_, end)| is_near(end))
        .collect();
    if vertices.is_empty() {
        return Ok(Arc::clone(shape));
    }
    vertices.sort_by_key(|&(id, _)| id);
    let boxes: Vec<_> = vertices.iter().map(|&(_, vertex)| Bounds::at(vertex)).collect();
    let border = BorderVertices { vertices, tree: BoundsTree::new(&boxes), tolerances };
    let weld = |vertex: Vertex| {
        border.first_near(vertex).filter(|&(other, _)| other < id).map_or(vertex, |first| first.1)
    };

    let mut missing = Vec::new();
    let is_whole = shape.open_walls().all(|(_, wall)| {
        if is_loose(wall) {
            border.on_wall(wall, &mut missing);
        }
        missing.is_empty() && wall.map(weld) == wall
    });
    if is_whole {
        return Ok(Arc::clone(shape));
    }
    let (mut soup, mut twins) = (PolygonSoup::default(), shape.twins.iter());
    for (ring, tag) in shape.soup.rings() {
        let welded: Vec<_> = ring.iter().copied().map(weld).collect();
        let refined = ring::refined(&welded, |edge, extra| {
            if twins.next() == Some(&NONE) && is_loose(edge) {
                border.on_wall(edge, extra);
            }
        });
        // A polygon that is thinner than the tolerance may have no area left.
        ring::partition(refined).into_iter().flatten().for_each(|piece| soup.push(piece, tag));
    }
    let walls = shape.walls().map(|(_, ends)| edge_key(ends.map(weld))).collect();
    let twins = soup.twins(&walls, Monitor::new(), |_| {})?;
    Ok(Arc::new(TileShape::new(soup, twins)))
}
