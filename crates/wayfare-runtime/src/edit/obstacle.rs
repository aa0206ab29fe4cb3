//! The steps that put obstacles on a navmesh and take them off.

use std::collections::BTreeMap;

use serde_json::Value;
use wayfare::ObstacleId;
use wayfare_formats::Map;

use super::read_id;
use crate::keys::with_plain_keys;
use crate::points::point::read_all;
use crate::{Error, Point};

const FORM: &str = r#"cannot read this edit; write {"obstacle": {"id": "crate", "outline": [POINT, ...], "margin": 0.5}} or {"remove_obstacle": "crate"}"#;

/// The obstacles of a session, by the ids that its steps gave them.
pub(crate) type Obstacles = BTreeMap<String, ObstacleId>;

/// Adds, moves or removes an obstacle.
#[derive(Clone, Debug)]
pub struct ObstacleEdit {
    id: Option<String>,
    /// Its outline and its margin, unless it is to be removed.
    shape: Option<(Vec<Point>, f64)>,
}

impl ObstacleEdit {
    /// Reads a step, if it is one of these.
    pub(crate) fn read(step: &serde_json::Map<String, Value>) -> Option<Result<Self, Error>> {
        let edit = match (step.get("obstacle"), step.get("remove_obstacle")) {
            (None, None) => return None,
            (Some(Value::Object(fields)), _) => Self::adding(with_plain_keys(fields.clone())),
            (None, Some(id)) => read_id(id).map(|id| Self { id: Some(id), shape: None }),
            _ => None,
        };
        Some(edit.filter(|_| step.len() == 1).ok_or_else(|| Error::bad_input(FORM)))
    }

    fn adding(mut fields: serde_json::Map<String, Value>) -> Option<Self> {
        let outline = Point::list(&fields.remove("outline")?)?;
        let margin = fields.remove("margin").map_or(Some(0.0), |margin| margin.as_f64())?;
        let id = fields.remove("id").map_or(Some(None), |id| read_id(&id).map(Some))?;
        fields.is_empty().then_some(Self { id, shape: Some((outline, margin)) })
    }

    pub(crate) fn apply(&self, map: &mut Map, obstacles: &mut Obstacles) -> Result<(), Error> {
        let Map::Mesh(map) = map else {
            return Err(Error::bad_input(
                "obstacles need a navmesh; use set on a grid, or unlink on a graph",
            ));
        };
        let (mesh, old) =
            (&mut map.mesh, self.id.as_ref().and_then(|id| obstacles.get(id)).copied());
        let add = |(outline, margin): &(Vec<Point>, f64)| {
            Ok::<_, Error>(mesh.add_obstacle(&read_all(outline, |point| point.on(mesh))?, *margin)?)
        };
        let new = self.shape.as_ref().map(add).transpose()?;
        if let Some(Err(error)) = old.map(|old| mesh.remove_obstacle(old)) {
            new.map(|new| mesh.remove_obstacle(new)).transpose()?;
            return Err(error.into());
        }
        match (&self.id, new) {
            (Some(id), Some(new)) => obstacles.insert(id.clone(), new),
            (Some(id), None) => obstacles.remove(id),
            (None, _) => None,
        };
        Ok(())
    }
}
