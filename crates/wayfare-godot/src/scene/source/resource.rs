//! A map from a resource: a `WayfareMap`, a `NavigationPolygon` or a `NavigationMesh`.

use godot::meta::PackedElement;
use godot::prelude::*;
use wayfare::Up;
use wayfare_runtime::Map;
use wayfare_runtime::handles::{MapHandle, MapKind};

use super::watched::Watched;
use super::{Effort, Source, SourceSettings};
use crate::error::{Error, invalid_option};
use crate::map::{from_navigation_mesh, from_navigation_polygon};
use crate::scene::placement::{Lattice, Placement};
use crate::scene::spatial::Spatial;
use crate::scene::world::Surface;

pub struct ResourceSource {
    settings: SourceSettings,
    watched: Option<Watched>,
    /// Numbers that an edit of the resource changes.
    revision: Option<[u64; 3]>,
    /// Godot copies an array before it changes one that is shared. So while these are held, other
    /// vertices have another address.
    vertices: Variant,
}

impl ResourceSource {
    pub fn new(settings: SourceSettings) -> Self {
        let watched = match &settings {
            SourceSettings::NavigationPolygon(polygon) => Some(polygon.clone().upcast()),
            SourceSettings::NavigationMesh(mesh) => Some(mesh.clone().upcast()),
            _ => None,
        };
        Self {
            settings,
            watched: watched.map(Watched::new),
            revision: None,
            vertices: Variant::nil(),
        }
    }

    /// Not every edit of Godot's navigation resources emits `changed`, so their arrays are looked at too.
    fn revision(&mut self) -> [u64; 3] {
        fn hold<T: PackedElement>(held: &mut Variant, vertices: PackedArray<T>) -> u64 {
            *held = vertices.to_variant();
            vertices.as_slice().as_ptr() as u64
        }
        let [first, second] = match &self.settings {
            SourceSettings::Map(map, _) => map.bind().revision(),
            SourceSettings::NavigationPolygon(polygon) => [
                hold(&mut self.vertices, polygon.get_vertices()),
                polygon.get_polygon_count() as u64,
            ],
            SourceSettings::NavigationMesh(mesh) => {
                [hold(&mut self.vertices, mesh.get_vertices()), mesh.get_polygon_count() as u64]
            }
            _ => [0; 2],
        };
        [first, second, self.watched.as_ref().map_or(0, Watched::edits)]
    }
}

impl Source for ResourceSource {
    fn poll(
        &mut self,
        region: &Spatial,
        _: Option<&mut [Surface]>,
        _: Effort,
    ) -> Result<Option<Vec<Surface>>, Error> {
        let revision = self.revision();
        if self.revision.replace(revision) == Some(revision) {
            return Ok(None);
        }
        let (map, scale) = match &self.settings {
            SourceSettings::Map(map, scale) => (map.bind().handle()?.snapshot()?, *scale),
            SourceSettings::NavigationPolygon(polygon) => {
                (from_navigation_polygon(polygon.clone())?, 1.0)
            }
            SourceSettings::NavigationMesh(mesh) => (from_navigation_mesh(mesh.clone())?, 1.0),
            _ => {
                return Err(Error::bad_input("the region has no map; press Bake, or run the game"));
            }
        };
        Ok(Some(vec![place(map, scale, region.dimensions())?]))
    }
}

/// Lays a map in a scene. In 3D, a flat one lies on the ground with its y along z.
pub fn place(map: MapHandle, scale: real, dimensions: usize) -> Result<Surface, Error> {
    let shape = map.shape();
    let has_z_up = matches!(&*map.map()?, Map::Mesh(map) if map.mesh.up() == Up::Z);
    let (x, y, z) = (Vector3::RIGHT, Vector3::UP, Vector3::BACK);
    let basis = match (shape.dimensions, dimensions) {
        _ if !(scale > 0.0 && scale.is_finite()) => {
            return Err(invalid_option(format!(
                "map_scale cannot be {scale}; use a length above 0"
            )));
        }
        _ if shape.pose.is_some() => {
            return Err(Error::bad_input(
                "a grid in metres cannot be placed; save it without --world, and set map_scale",
            ));
        }
        (3, 2) => return Err(Error::bad_input("the map is in 3D; use a WayfareRegion3D")),
        (2, 3) => Basis::from_cols(x, z, -y),
        (3, 3) if has_z_up => Basis::from_cols(x, -z, y),
        _ => Basis::IDENTITY,
    };
    let to_scene = Transform3D::new(basis * scale, Vector3::ZERO);
    let lattice = (shape.kind == MapKind::Grid).then_some(Lattice::Squares);
    Ok(Surface::new(map, Placement::new(to_scene, shape.dimensions == 2), lattice))
}
