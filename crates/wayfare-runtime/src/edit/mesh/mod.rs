//! The steps that only a navmesh takes: obstacles, paint, level geometry and tiles.

pub mod cut;
pub mod geometry;
mod tiles;

use std::path::Path;

use wayfare_formats::{Map, MeshMap};

use self::cut::{CutEdit, Cuts, Kind};
use self::geometry::GeometryEdit;
use self::tiles::TileEdit;
use super::Object;
use crate::Error;

/// A change that only a navmesh takes.
#[derive(Clone, Debug)]
pub struct MeshEdit(Change);

#[derive(Clone, Debug)]
enum Change {
    Cut(CutEdit),
    Geometry(GeometryEdit),
    Tiles(TileEdit),
}

impl MeshEdit {
    /// Reads a step, if it is one of these.
    pub(crate) fn read(step: &Object) -> Option<Result<Self, Error>> {
        step.iter().find_map(|(key, value)| {
            let cut = |edit: Option<_>| edit.map(|edit| Ok(Change::Cut(edit)));
            let geometry = |edit: Option<Result<_, _>>| Some(edit?.map(Change::Geometry));
            let tiles = |edit: Option<_>| edit.map(|edit| Ok(Change::Tiles(edit)));
            let (change, form) = match key.as_str() {
                "obstacle" => (cut(CutEdit::adding(Kind::Obstacle, value)), cut::OBSTACLE_FORM),
                "remove_obstacle" => {
                    (cut(CutEdit::removing(Kind::Obstacle, value)), cut::OBSTACLE_FORM)
                }
                "paint" => (cut(CutEdit::adding(Kind::Paint, value)), cut::PAINT_FORM),
                "remove_paint" => (cut(CutEdit::removing(Kind::Paint, value)), cut::PAINT_FORM),
                "geometry" => (geometry(GeometryEdit::setting(value)), geometry::FORM),
                "remove_geometry" => {
                    (geometry(GeometryEdit::removing(value).map(Ok)), geometry::FORM)
                }
                "add_tiles" => (tiles(TileEdit::adding(value)), tiles::FORM),
                "remove_tile" => (tiles(TileEdit::removing(value)), tiles::FORM),
                _ => return None,
            };
            let unreadable =
                || Err(Error::bad_input(format!("cannot read this edit; write {form}")));
            Some(change.filter(|_| step.len() == 1).unwrap_or_else(unreadable).map(Self))
        })
    }

    /// The file that it will read, if it adds tiles.
    pub fn file(&self) -> Option<&Path> {
        if let Change::Tiles(TileEdit::Add { file, .. }) = &self.0 { Some(file) } else { None }
    }

    /// Makes the change, and gives the number of polygons that it replaced. A rebake uses at most
    /// `threads`.
    pub(crate) fn apply(
        &self,
        map: &mut Map,
        cuts: &mut Cuts,
        threads: usize,
    ) -> Result<usize, Error> {
        match &self.0 {
            Change::Cut(edit) => edit.apply(&mut mesh_of(map, edit.kind.plural())?.mesh, cuts),
            Change::Geometry(edit) => edit.apply(mesh_of(map, "geometry edits")?, threads),
            Change::Tiles(edit) => edit.apply(&mut mesh_of(map, "tiles")?.mesh),
        }
    }
}

/// The navmesh that an edit of `things` needs.
pub(crate) fn mesh_of<'a>(map: &'a mut Map, things: &str) -> Result<&'a mut MeshMap, Error> {
    let Map::Mesh(map) = map else {
        return Err(Error::bad_input(format!(
            "{things} need a navmesh; use set on a grid, or unlink on a graph"
        )));
    };
    Ok(map)
}
