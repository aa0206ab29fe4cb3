//! The steps that change the objects of a live level.

use std::sync::Arc;

use serde_json::Value;
use wayfare::NavMesh;
use wayfare_bake::{Geometry, LiveLevel};
use wayfare_formats::MeshMap;

use crate::bake::triangles::{Triangles, cuboid, named, read_class};
use crate::edit::fields::Fields;
use crate::edit::read_id;
use crate::points::point::read_all;
use crate::{Error, Point};

pub const FORM: &str = r#"{"geometry": {"id": "rubble", "box": [CORNER, CORNER]}} or {"geometry": {"id": "ramp", "vertices": [POINT, ...], "triangles": [[0, 1, 2], ...]}}, to which you can add "class": "w", or {"remove_geometry": "rubble"}"#;

/// Adds, moves or removes an object, and rebakes the tiles that it touches.
#[derive(Clone, Debug)]
pub struct GeometryEdit {
    id: String,
    /// `None` removes it.
    geometry: Option<Geometry>,
}

impl GeometryEdit {
    /// `None` if the fields do not have the form of an object.
    pub fn setting(fields: &Value) -> Option<Result<Self, Error>> {
        let mut fields = Fields::of(fields)?;
        let (id, class) = (read_id(&fields.take("id")?)?, fields.optional("class", read_id)?);
        let areas = class.as_deref().unwrap_or_default();
        let geometry = if let Some(corners) = fields.take("box") {
            let [a, b] = &Point::list(&corners)?.try_into().ok()?;
            vertex(a).and_then(|a| cuboid([a, vertex(b)?], areas))
        } else {
            let vertices = Point::list(&fields.take("vertices")?)?;
            let triangles: Vec<[u32; 3]> =
                serde_json::from_value(fields.take("triangles")?).ok()?;
            read_all(&vertices, vertex).and_then(|vertices| {
                class.as_deref().map(read_class).transpose()?;
                let (vertices, indices) = (vertices.as_flattened(), triangles.as_flattened());
                Triangles { vertices, indices, areas }.geometry()
            })
        };
        fields.finish(geometry.map(|geometry| Self { id, geometry: Some(geometry) }))
    }

    pub fn removing(id: &Value) -> Option<Self> {
        Some(Self { id: read_id(id)?, geometry: None })
    }

    /// Gives the number of polygons that it replaced.
    pub fn apply(&self, map: &mut MeshMap, threads: usize) -> Result<usize, Error> {
        let (level, mesh) = live(map)?;
        match &self.geometry {
            Some(geometry) => level.set_geometry(&self.id, named(&self.id, geometry.clone()))?,
            None => level.remove_geometry(&self.id)?,
        }
        level.set_threads(threads);
        level.rebake(mesh)?;
        Ok(mesh.changed())
    }
}

fn vertex(point: &Point) -> Result<[f64; 3], Error> {
    point.decimals("a point of a level is three numbers, such as [3.5, 0, 1]")
}

/// A map's level and its mesh, to change. A level that a snapshot shares is copied first.
pub fn live(map: &mut MeshMap) -> Result<(&mut LiveLevel, &mut NavMesh<3>), Error> {
    Ok((Arc::make_mut(map.level.as_mut().ok_or_else(not_live)?), &mut map.mesh))
}

pub fn not_live() -> Error {
    Error::bad_input(
        "this navmesh does not keep its level, so its geometry cannot change; bake it again with --live",
    )
}
