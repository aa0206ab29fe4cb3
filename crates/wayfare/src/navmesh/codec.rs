//! Reading and writing a mesh in a map file.

use std::sync::Arc;

use super::geometry::{Up, Vertex, ring};
use super::map::NavMesh;
use super::mesh::{
    Cut, CutFloors, HubLabels, MeshSettings, MeshState, NONE, PolygonSoup, PolygonTag, TileShape,
};
use super::tiles::TileChanges;
use crate::file::{
    Damaged, Field, HUB_LABELS, Kind, MESH_LANDMARKS, Reader, TILED_MESH, Writer, require,
};
use crate::query::Link;
use crate::terrain::area_of;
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
    pub(crate) fn write(&self, out: &mut Writer) {
        let mesh = &*self.0;
        let MeshSettings { is_flat, up, reach, agent_radius } = mesh.base.settings;
        out.section(TILED_MESH, |out| {
            out.put([is_flat, up == Up::Z].map(u8::from)).put([reach, agent_radius]);
            out.put(mesh.base.tiles.len() as u64);
            mesh.base.tiles.iter().for_each(|tile| write_shape(&tile.shape, out.put(tile.id)));
            out.put(mesh.links.list.len() as u64);
            for link in &mesh.links.list {
                let Link { from, to, cost, id, class, both_ways } = &link.given;
                let class = class.map_or(0, |class| class as u8);
                out.put([*from, *to]).put(*cost).put([class, u8::from(*both_ways)]);
                out.list(id.as_deref().unwrap_or("").as_bytes()).list(link.tile.as_slice());
            }
            out.put([mesh.next_cut, mesh.cuts.len() as u64]);
            for (&id, cut) in &mesh.cuts {
                let CutFloors { heights, is_clipped } = cut.floors;
                out.put(id).put(cut.margin).list(&cut.outline);
                out.put(heights).put([u8::from(is_clipped), cut.area.unwrap_or(0)]);
            }
        });
        self.write_indexes(HUB_LABELS, out);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read(kind: Kind, input: &mut Reader) -> Result<Self, Damaged> {
        let is_tiled = kind == TILED_MESH;
        let mut mesh = if is_tiled { read_tiles(input)? } else { read_one_piece(input)? };
        for _ in 0..input.get::<u64>()? {
            read_link(&mut mesh, is_tiled, input)?;
        }
        let [next, count]: [u64; 2] = input.get()?;
        for _ in 0..count {
            let id: u64 = input.get()?;
            require((mesh.next_cut..next).contains(&id))?;
            mesh.toggle_cut(id, read_cut(&mesh, is_tiled, input)?.into())?;
            mesh.next_cut = id + 1;
        }
        (mesh.next_cut, mesh.changed) = (next, 0);
        require(next < 1 << 63).map(|()| Self(mesh.into()))
    }
}

impl<const D: usize> NavMesh<D> {
    /// `hubs` is the kind of section for its hub labels.
    pub(crate) fn write_indexes(&self, hubs: Kind, out: &mut Writer) {
        self.0.hubs.iter().for_each(|labels| out.section(hubs, |out| labels.write(out)));
        if let Some(landmarks) = &self.0.landmarks {
            out.section(MESH_LANDMARKS, |out| _ = out.put(landmarks.max_bytes as u64));
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read_index(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        let mesh = Arc::make_mut(&mut self.0);
        if kind == MESH_LANDMARKS {
            require(mesh.landmarks.is_none())?;
            let max_bytes = usize::try_from(input.get::<u64>()?).unwrap_or(usize::MAX);
            return Ok(mesh.prepare_landmarks(max_bytes, Monitor::new())?);
        }
        mesh.hubs = Some(HubLabels::read(&mesh.base, input)?.into());
        Ok(())
    }
}

/// Version 1 of the section has one tile, with Y up.
fn read_one_piece(input: &mut Reader) -> Result<MeshState, Damaged> {
    let (is_flat, reach) = (input.get::<u8>()? != 0, input.get()?);
    let settings = MeshSettings { is_flat, up: Up::Y, reach, agent_radius: 0.0 };
    assemble(settings, TileChanges::from([([0, 0], Some(read_shape(is_flat, input)?.into()))]))
}

fn read_tiles(input: &mut Reader) -> Result<MeshState, Damaged> {
    let [is_flat, is_z_up] = input.get::<[u8; 2]>()?.map(|flag| flag != 0);
    let ([reach, agent_radius], up) = (input.get()?, if is_z_up { Up::Z } else { Up::Y });
    let mut tiles = TileChanges::new();
    for _ in 0..input.get::<u64>()? {
        require(tiles.insert(input.get()?, Some(read_shape(is_flat, input)?.into())).is_none())?;
    }
    require(!(is_flat && is_z_up))?;
    assemble(MeshSettings { is_flat, up, reach, agent_radius }, tiles)
}

fn assemble(settings: MeshSettings, tiles: TileChanges) -> Result<MeshState, Damaged> {
    settings.check()?;
    Ok(MeshState::with_tiles(settings, tiles, 0, Monitor::new())?)
}

fn write_shape(TileShape { soup, twins, .. }: &TileShape, out: &mut Writer) {
    let polygons: Vec<_> = soup.rings().map(|(ring, tag)| [ring.len() as u8, tag.area]).collect();
    out.list(&polygons).list(&soup.vertices).list(twins);
}

fn read_shape(is_flat: bool, input: &mut Reader) -> Result<TileShape, Damaged> {
    let (polygons, vertices, twins): (Vec<[u8; 2]>, Vec<Vertex>, Vec<u32>) =
        (input.list()?, input.list()?, input.list()?);
    require(!polygons.is_empty())?;
    require(vertices.iter().all(|&vertex| vertex.is_in_range() && (vertex.y == 0.0 || !is_flat)))?;
    let (mut soup, mut rest) = (PolygonSoup::default(), &vertices[..]);
    for [count, area] in polygons {
        let ring = rest.split_off(..usize::from(count)).ok_or(Damaged)?;
        require(ring::is_mesh_polygon(ring) && is_area(area))?;
        soup.push(ring.iter().copied(), PolygonTag { area, number: 0 });
    }
    require(rest.is_empty() && twins.len() == vertices.len())?;
    let is_paired = |(edge, &twin): (u32, &u32)| {
        let [a, b] = soup.ends_of(edge);
        twin == NONE || twins.get(twin as usize) == Some(&edge) && soup.ends_of(twin) == [b, a]
    };
    require((0..).zip(&twins).all(is_paired))?;
    Ok(TileShape::new(soup, twins))
}

fn is_area(area: u8) -> bool {
    area_of(area.into()) == Some(area)
}

fn read_link(mesh: &mut MeshState, is_tiled: bool, input: &mut Reader) -> Result<(), Damaged> {
    let (mut link, mut tile) = (Link::new(input.get()?, input.get()?, input.get()?), None);
    if is_tiled {
        let [class, both_ways]: [u8; 2] = input.get()?;
        let id = str::from_utf8(input.raw_list(1)?).map_err(|_| Damaged)?;
        (link.class, link.both_ways) = ((class != 0).then_some(class.into()), both_ways != 0);
        link.id = (!id.is_empty()).then(|| id.into());
        tile = input.list()?.pop();
    }
    require(tile.is_none_or(|tile| mesh.base.tile(tile).is_some()))?;
    require([link.from, link.to].into_iter().all(Vertex::is_in_range))?;
    link.check()?;
    mesh.insert_link(link, tile);
    Ok(())
}

fn read_cut(mesh: &MeshState, is_tiled: bool, input: &mut Reader) -> Result<Cut, Damaged> {
    let (margin, outline): (f64, Vec<Vertex>) = (input.get()?, input.list()?);
    let (floors, area) = if is_tiled {
        let (heights, [is_clipped, area]): ([f64; 2], [u8; 2]) = (input.get()?, input.get()?);
        require(heights[0] <= heights[1] && (area == 0 || is_area(area)))?;
        (CutFloors { heights, is_clipped: is_clipped != 0 }, (area != 0).then_some(area))
    } else {
        (CutFloors::within_half_the_reach(&mesh.base, &outline), None)
    };
    Cut::check(&outline, margin, area)?;
    Ok(Cut::new(outline, margin, floors, area, mesh.base.tolerances.epsilon)?)
}
