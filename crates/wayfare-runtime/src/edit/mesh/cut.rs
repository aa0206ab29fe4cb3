//! Obstacles and paint, which are both cut out of a navmesh along an outline.

use std::collections::BTreeMap;

use serde_json::Value;
use wayfare::NavMesh;

use crate::bake::triangles::read_class;
use crate::edit::fields::Fields;
use crate::edit::read_id;
use crate::points::point::read_all;
use crate::{Error, Point};

pub const OBSTACLE_FORM: &str = r#"{"obstacle": {"id": "crate", "outline": [POINT, ...], "margin": 0.5}}, to which you can add "height": 2, or {"remove_obstacle": "crate"}"#;
pub const PAINT_FORM: &str = r#"{"paint": {"id": "fire", "outline": [POINT, ...], "class": "f"}}, to which you can add "margin": 0.5 and "height": 2, or {"remove_paint": "fire"}"#;

/// The engine's id of each obstacle and paint of a session, by the id that its step gave it.
pub type Cuts = BTreeMap<(Kind, String), u64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Obstacle,
    Paint,
}

impl Kind {
    pub fn plural(self) -> &'static str {
        match self {
            Self::Obstacle => "obstacles",
            Self::Paint => "painted areas",
        }
    }

    pub fn remove(self, mesh: &mut NavMesh<3>, id: u64) -> Result<(), Error> {
        Ok(match self {
            Self::Obstacle => mesh.remove_obstacle(id.into()),
            Self::Paint => mesh.remove_paint(id.into()),
        }?)
    }
}

/// An obstacle or, if it has a class, paint.
#[derive(Clone, Debug)]
pub struct Cut {
    pub outline: Vec<Point>,
    pub margin: f64,
    pub height: Option<f64>,
    pub class: Option<String>,
}

impl Cut {
    /// Gives the engine's id for it.
    pub fn add(&self, mesh: &mut NavMesh<3>) -> Result<u64, Error> {
        let (outline, margin) = (&read_all(&self.outline, |point| point.on(mesh))?, self.margin);
        Ok(match (self.class.as_deref().map(read_class).transpose()?, self.height) {
            (None, None) => mesh.add_obstacle(outline, margin)?.into(),
            (None, Some(height)) => mesh.add_obstacle_with_height(outline, margin, height)?.into(),
            (Some(class), None) => mesh.paint(outline, margin, class)?.into(),
            (Some(class), Some(height)) => {
                mesh.paint_with_height(outline, margin, height, class)?.into()
            }
        })
    }
}

/// Adds, moves or removes an obstacle or paint.
#[derive(Clone, Debug)]
pub struct CutEdit {
    pub kind: Kind,
    id: Option<String>,
    /// `None` removes it.
    cut: Option<Cut>,
}

impl CutEdit {
    pub fn adding(kind: Kind, fields: &Value) -> Option<Self> {
        let mut fields = Fields::of(fields)?;
        let cut = Cut {
            outline: Point::list(&fields.take("outline")?)?,
            margin: fields.optional("margin", Value::as_f64)?.unwrap_or(0.0),
            height: fields.optional("height", Value::as_f64)?,
            class: if kind == Kind::Paint { Some(read_id(&fields.take("class")?)?) } else { None },
        };
        let id = fields.optional("id", read_id)?;
        fields.finish(Self { kind, id, cut: Some(cut) })
    }

    pub fn removing(kind: Kind, id: &Value) -> Option<Self> {
        Some(Self { kind, id: Some(read_id(id)?), cut: None })
    }

    /// Gives the number of polygons that it replaced.
    pub fn apply(&self, mesh: &mut NavMesh<3>, cuts: &mut Cuts) -> Result<usize, Error> {
        let key = self.id.clone().map(|id| (self.kind, id));
        let new = self.cut.as_ref().map(|cut| cut.add(mesh)).transpose()?;
        let mut changed = new.map_or(0, |_| mesh.changed());
        if let Some(&old) = key.as_ref().and_then(|key| cuts.get(key)) {
            if let Err(error) = self.kind.remove(mesh, old) {
                new.map(|new| self.kind.remove(mesh, new)).transpose()?;
                return Err(error);
            }
            changed += mesh.changed();
        }
        match (key, new) {
            (Some(key), Some(new)) => cuts.insert(key, new),
            (Some(key), None) => cuts.remove(&key),
            (None, _) => None,
        };
        Ok(changed)
    }
}
