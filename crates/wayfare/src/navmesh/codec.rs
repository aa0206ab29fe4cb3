//! Reading and writing a mesh in a map file.

use std::sync::Arc;

use super::geometry::{Vertex, ring};
use super::map::NavMesh;
use super::mesh::{BaseMesh, HubLabels, NONE, Obstacle, PolygonSoup, PolygonTag};
use crate::file::{Damaged, Field, HUB_LABELS, Kind, MESH, Reader, Writer, require};
use crate::terrain::{WALL, class_of};
use crate::util::monitor::Monitor;

impl Field for Vertex {
    const SIZE: usize = 24;

    fn put(self, out: &mut Writer) {
        out.put(self.point::<3>());
    }

    #[inline]
    fn get(bytes: &[u8]) -> Self {
        Self::new(<[f64; 3]>::get(bytes))
    }
}

impl NavMesh<3> {
    /// Faces are written in their depth-first order, so reading gives them the same ids again.
    pub(crate) fn write(&self, out: &mut Writer) {
        let (mesh, base) = (&*self.0, &*self.0.base);
        let mut positions = vec![NONE; base.edges.len() as usize];
        let edges = || base.edges.polygons().flat_map(|polygon| polygon.ids());
        edges().zip(0..).for_each(|(edge, position)| positions[edge as usize] = position);
        let polygons: Vec<_> = base
            .edges
            .polygons()
            .map(|polygon| [polygon.edges.len() as u8, polygon.area()])
            .collect();
        let vertices: Vec<_> = edges().map(|edge| base.edges.vertex(edge)).collect();
        let twins: Vec<_> = edges()
            .map(|edge| positions.get(base.edges[edge].twin as usize).copied().unwrap_or(NONE))
            .collect();
        out.section(MESH, |out| {
            out.put(u8::from(base.is_flat))
                .put(base.reach)
                .list(&polygons)
                .list(&vertices)
                .list(&twins);
            out.put(mesh.links.list.len() as u64);
            mesh.links.list.iter().for_each(|link| _ = out.put(link.ends).put(link.cost));
            out.put([mesh.next_obstacle, mesh.obstacles.len() as u64]);
            for (&id, obstacle) in &mesh.obstacles {
                out.put(id).put(obstacle.margin).list(&obstacle.outline);
            }
        });
        self.write_hubs(HUB_LABELS, out);
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let mut navmesh = Self::new(read_base(input)?);
        let mesh = Arc::make_mut(&mut navmesh.0);
        for _ in 0..input.get::<u64>()? {
            mesh.link(input.get()?, input.get()?)?;
        }
        let [next, count]: [u64; 2] = input.get()?;
        for _ in 0..count {
            let (id, margin): (u64, f64) = (input.get()?, input.get()?);
            require((mesh.next_obstacle..next).contains(&id))?;
            mesh.toggle_obstacle(id, Obstacle::new(&mesh.base, input.list()?, margin)?.into())?;
            mesh.next_obstacle = id + 1;
        }
        mesh.next_obstacle = next;
        require(next < 1 << 63).map(|()| navmesh)
    }
}

impl<const D: usize> NavMesh<D> {
    pub(crate) fn write_hubs(&self, kind: Kind, out: &mut Writer) {
        self.0.hubs.iter().for_each(|hubs| out.section(kind, |out| hubs.write(out)));
    }

    pub(crate) fn read_hubs(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        Arc::make_mut(&mut self.0).hubs = Some(HubLabels::read(&self.0.base, input)?.into());
        Ok(())
    }
}

fn read_base(input: &mut Reader) -> Result<BaseMesh, Damaged> {
    let (is_flat, reach) = (input.get::<u8>()? != 0, input.get::<f64>()?);
    let (polygons, vertices, twins): (Vec<[u8; 2]>, Vec<Vertex>, Vec<u32>) =
        (input.list()?, input.list()?, input.list()?);
    require(reach >= 0.0 && reach.is_finite() && !polygons.is_empty())?;
    require(vertices.iter().all(|&vertex| vertex.is_in_range() && (vertex.y == 0.0 || !is_flat)))?;
    let (mut soup, mut rest) = (PolygonSoup::default(), &vertices[..]);
    for [count, area] in polygons {
        let ring = rest.split_off(..usize::from(count)).ok_or(Damaged)?;
        require(
            ring::is_mesh_polygon(ring) && area != WALL && class_of(area.into()) == Some(area),
        )?;
        soup.push(ring.iter().copied(), PolygonTag { area, number: 0 });
    }
    require(rest.is_empty() && twins.len() == vertices.len())?;
    let is_paired = |(edge, &twin): (u32, &u32)| {
        let [a, b] = soup.ends_of(edge);
        twin == NONE || twins.get(twin as usize) == Some(&edge) && soup.ends_of(twin) == [b, a]
    };
    require((0..).zip(&twins).all(is_paired))?;
    BaseMesh::new(&soup, &twins, is_flat, reach, Monitor::new()).map_err(|_| Damaged)
}
