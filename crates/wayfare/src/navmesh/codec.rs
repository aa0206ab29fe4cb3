//! A mesh as sections of a file.

use std::sync::Arc;

use super::base::Base;
use super::builder::{is_ready, is_sound};
use super::edges::NONE;
use super::hubs::Hubs;
use super::map::NavMesh;
use super::obstacle::Obstacle;
use super::plane::Vertex;
use super::soup::{Soup, Tag};
use crate::file::{Damaged, Field, HUB_LABELS, Kind, MESH, Reader, Writer, require};
use crate::terrain::{WALL, class_of};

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
    /// The base is written in its own order, which building it again keeps.
    pub(crate) fn write(&self, out: &mut Writer) {
        let (surface, base) = (&*self.0, &*self.0.base);
        let mut places = vec![NONE; base.edges.len() as usize];
        let edges = || base.edges.polygons().flat_map(|polygon| polygon.ids());
        edges().zip(0..).for_each(|(edge, place)| places[edge as usize] = place);
        let polygons: Vec<_> = base
            .edges
            .polygons()
            .map(|polygon| [polygon.edges.len() as u8, polygon.area()])
            .collect();
        let vertices: Vec<_> = edges().map(|edge| base.edges.vertex(edge)).collect();
        let twins: Vec<_> = edges()
            .map(|edge| places.get(base.edges[edge].twin as usize).copied().unwrap_or(NONE))
            .collect();
        out.section(MESH, |out| {
            out.put(u8::from(base.is_flat))
                .put(base.reach)
                .list(&polygons)
                .list(&vertices)
                .list(&twins);
            out.put(surface.links.list.len() as u64);
            surface.links.list.iter().for_each(|link| _ = out.put(link.ends).put(link.cost));
            out.put([surface.next_obstacle, surface.obstacles.len() as u64]);
            for (&id, obstacle) in &surface.obstacles {
                out.put(id).put(obstacle.margin).list(&obstacle.outline);
            }
        });
        self.write_hubs(HUB_LABELS, out);
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let mut mesh = Self::new(read_base(input)?);
        let surface = Arc::make_mut(&mut mesh.0);
        for _ in 0..input.get::<u64>()? {
            surface.link(input.get()?, input.get()?)?;
        }
        let [next, count]: [u64; 2] = input.get()?;
        for _ in 0..count {
            let (id, margin): (u64, f64) = (input.get()?, input.get()?);
            require((surface.next_obstacle..next).contains(&id))?;
            surface.toggle(id, Obstacle::new(&surface.base, input.list()?, margin)?.into())?;
            surface.next_obstacle = id + 1;
        }
        surface.next_obstacle = next;
        require(next < 1 << 63).map(|()| mesh)
    }
}

impl<const D: usize> NavMesh<D> {
    pub(crate) fn write_hubs(&self, kind: Kind, out: &mut Writer) {
        self.0.hubs.iter().for_each(|hubs| out.section(kind, |out| hubs.write(out)));
    }

    pub(crate) fn read_hubs(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        Arc::make_mut(&mut self.0).hubs = Some(Hubs::read(&self.0.base, input)?.into());
        Ok(())
    }
}

fn read_base(input: &mut Reader) -> Result<Base, Damaged> {
    let (is_flat, reach) = (input.get::<u8>()? != 0, input.get::<f64>()?);
    let (polygons, vertices, twins): (Vec<[u8; 2]>, Vec<Vertex>, Vec<u32>) =
        (input.list()?, input.list()?, input.list()?);
    require(reach >= 0.0 && reach.is_finite() && !polygons.is_empty())?;
    require(vertices.iter().all(|&vertex| is_sound(vertex) && (vertex.y == 0.0 || !is_flat)))?;
    let (mut soup, mut rest) = (Soup::default(), &vertices[..]);
    for [count, area] in polygons {
        let ring = rest.split_off(..usize::from(count)).ok_or(Damaged)?;
        require(is_ready(ring) && area != WALL && class_of(area.into()) == Some(area))?;
        soup.push(ring.iter().copied(), Tag { area, number: 0 });
    }
    require(rest.is_empty() && twins.len() == vertices.len())?;
    let is_paired = |(edge, &twin): (u32, &u32)| {
        let [a, b] = soup.ends_of(edge);
        twin == NONE || twins.get(twin as usize) == Some(&edge) && soup.ends_of(twin) == [b, a]
    };
    require((0..).zip(&twins).all(is_paired))?;
    Ok(Base::new(&soup, &twins, is_flat, reach))
}
