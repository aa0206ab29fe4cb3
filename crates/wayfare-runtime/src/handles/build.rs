//! Maps from a program's own arrays.

use serde_json::Value;
use wayfare::{GraphBuilder, Grid, NavMesh, Node};
use wayfare_formats::{Cells, GraphMap, Id, Map, MeshMap};

use super::MapHandle;
use crate::Error;
use crate::bake::triangles::check_indices;

/// The arrays of a graph. Those that are optional may be empty.
#[derive(Clone, Copy, Debug)]
pub struct GraphData<'a> {
    /// The least count of nodes. An edge to a higher number adds more.
    pub nodes: usize,
    /// Whether each edge runs one way.
    pub is_directed: bool,
    /// The two nodes of each edge.
    pub edges: &'a [Node],
    /// Optional: the cost of each edge, in place of 1.
    pub weights: &'a [f64],
    /// Optional: 2 or 3 coordinates for each node.
    pub positions: &'a [f64],
    /// Optional: the `given` heuristic of each node.
    pub h: &'a [f64],
    /// Optional: the id of each node, as a JSON array.
    pub ids: &'a str,
}

/// The arrays of a navmesh. Those that are optional may be empty.
#[derive(Clone, Copy, Debug)]
pub struct MeshData<'a> {
    /// The coordinates in a vertex: 2, or 3 with Y up.
    pub dimensions: usize,
    /// The coordinates of each vertex.
    pub vertices: &'a [f64],
    /// The vertices of each convex polygon, one after another.
    pub indices: &'a [u32],
    /// Optional: the count of each polygon's vertices, in place of 3.
    pub sizes: &'a [u32],
    /// Optional: the terrain class of each polygon, in place of `.`.
    pub areas: &'a [u8],
    /// If above 0, the [`mend`](wayfare::MeshBuilder::mend) for polygons that do not quite meet.
    pub tolerance: f64,
}

/// Refuses a list that does not have `each` items for each of `count` things. It may have none.
fn check_length(
    name: &str,
    length: usize,
    each: &[usize],
    (count, things): (usize, &str),
) -> Result<(), Error> {
    if length == 0 || each.iter().any(|each| each * count == length) {
        return Ok(());
    }
    let each = each.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
    Err(Error::bad_input(format!(
        "{name} has {length} items for {count} {things}; give {each} for each"
    )))
}

impl MapHandle {
    /// A grid from the characters of a text grid, row by row.
    pub fn from_chars([width, height]: [usize; 2], cells: &[u8]) -> Result<Self, Error> {
        if width.checked_mul(height) != Some(cells.len()) {
            return Err(Error::bad_input(format!(
                "{} characters do not fill {width}x{height} cells; give one for each",
                cells.len()
            )));
        }
        let grid = Grid::from_chars(width, height, |[x, y]| {
            cells[y as usize * width + x as usize].into()
        })?;
        Self::new(Map::Grid(grid.into()))
    }

    /// A grid from the lines of a text grid.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Self::new(Map::Grid(wayfare_formats::text::read(text)?))
    }

    /// A grid or voxels, where anything but 0 is a wall.
    pub fn from_walls(sides: &[usize], walls: &[u8]) -> Result<Self, Error> {
        Self::new(wayfare_formats::from_array(sides, walls, Cells::Walls)?)
    }

    /// A grid or voxels from the cost of entering each cell.
    pub fn from_costs(sides: &[usize], costs: &[f64]) -> Result<Self, Error> {
        Self::new(wayfare_formats::from_array(sides, costs, Cells::Costs)?)
    }

    /// A graph.
    pub fn from_edges(data: GraphData) -> Result<Self, Error> {
        let (edges, rest) = data.edges.as_chunks();
        let nodes = data
            .edges
            .iter()
            .fold(data.nodes, |count, &node| count.max((node as usize).saturating_add(1)));
        if !rest.is_empty() {
            return Err(Error::bad_input("the last edge has one node; give two for each"));
        }
        let mut graph =
            if data.is_directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
        if let Some(last) = nodes.checked_sub(1) {
            graph.node(last.try_into().unwrap_or(Node::MAX))?;
        }
        check_length("weights", data.weights.len(), &[1], (edges.len(), "edges"))?;
        check_length("positions", data.positions.len(), &[2, 3], (nodes, "nodes"))?;
        check_length("h", data.h.len(), &[1], (nodes, "nodes"))?;
        for (edge, &[from, to]) in edges.iter().enumerate() {
            graph.edge(from, to, data.weights.get(edge).copied().unwrap_or(1.0))?;
        }
        for (node, position) in
            (0..).zip(data.positions.chunks((data.positions.len() / nodes.max(1)).max(1)))
        {
            graph.position(node, position)?;
        }
        (0..).zip(data.h).try_for_each(|(node, &h)| graph.h(node, h).map(drop))?;
        let ids: Vec<Value> = match data.ids {
            "" => Vec::new(),
            ids => serde_json::from_str(ids).map_err(|error| {
                Error::bad_input(format!("cannot read the ids: {error}; give a JSON array"))
            })?,
        };
        Self::new(Map::Graph(GraphMap::new(graph.build(), ids.iter().map(Id::from))?))
    }

    /// A navmesh.
    pub fn from_polygons(data: MeshData) -> Result<Self, Error> {
        Self::new(Map::Mesh(match data.dimensions {
            2 => MeshMap::from(mesh::<2>(data)?),
            3 => MeshMap::from(mesh::<3>(data)?),
            other => {
                return Err(Error::bad_input(format!(
                    "a vertex cannot have {other} coordinates; use 2, or 3 with Y up"
                )));
            }
        }))
    }
}

fn mesh<const D: usize>(data: MeshData) -> Result<NavMesh<D>, Error> {
    let (vertices, spare) = data.vertices.as_chunks::<D>();
    let triangles = vec![3; if data.sizes.is_empty() { data.indices.len().div_ceil(3) } else { 0 }];
    let sizes = if data.sizes.is_empty() { &triangles } else { data.sizes };
    let needed: u64 = sizes.iter().copied().map(u64::from).sum();
    check_length("areas", data.areas.len(), &[1], (sizes.len(), "polygons"))?;
    if !spare.is_empty() {
        return Err(Error::bad_input(format!(
            "the last vertex is cut short; give {D} coordinates for each"
        )));
    } else if needed != data.indices.len() as u64 {
        return Err(Error::bad_input(format!(
            "the polygons have {needed} vertices in all; give that many indices, not {}",
            data.indices.len()
        )));
    }
    check_indices(data.indices, vertices.len())?;
    let (mut mesh, mut indices) = (NavMesh::<D>::builder(), data.indices.iter());
    if data.tolerance != 0.0 {
        mesh.mend(data.tolerance);
    }
    for (polygon, &size) in sizes.iter().enumerate() {
        mesh.area(data.areas.get(polygon).map_or('.', |&area| area.into()));
        mesh.polygon(indices.by_ref().take(size as usize).map(|&index| vertices[index as usize]));
    }
    Ok(mesh.build()?)
}
