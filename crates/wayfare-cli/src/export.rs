//! Writing a map in the format that a file's name asks for.

use std::io::Write;
use std::path::Path;

use bytesize::ByteSize;
use wayfare::NavMesh;
use wayfare_api::{Error, Info, Options};
use wayfare_formats::{Map, gltf, mesh, obj, prepared};

use crate::draft::Draft;
use crate::output::{self, Exit, Failure, Output};

type Writer = fn(&Map) -> Result<Vec<u8>, Error>;

const WRITERS: [(&str, Writer); 5] = [
    ("wayfare", prepared::write),
    ("obj", |map| Ok(obj::write(navmesh(map)?)?.into())),
    ("glb", |map| gltf::write_binary(navmesh(map)?)),
    ("gltf", |map| Ok(gltf::write(navmesh(map)?)?.into())),
    ("mesh", |map| Ok(mesh::write(&flat(map)?)?.into())),
];

pub struct Export<'a> {
    path: &'a Path,
    input: &'a Path,
    format: &'static str,
    write: Writer,
}

impl<'a> Export<'a> {
    /// Finds out if the file cannot be written, before any work is done.
    pub fn new(path: &'a Path, input: &'a Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        let Some(&(format, write)) =
            WRITERS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name))
        else {
            let message =
                "the name does not give a format; end it in .wayfare, .obj, .glb, .gltf or .mesh";
            return Err(Error::bad_input(message).in_file(path));
        };
        drop(Draft::create(path, &[input])?);
        Ok(Self { path, input, format, write })
    }

    /// Writes the map and describes it.
    pub fn finish(self, map: &Map, json: bool, out: &mut Output) -> Result<Exit, Failure> {
        let info =
            Info::new(map, &Options::default()).map_err(|error| error.in_file(self.input))?;
        let bytes = (self.write)(map).map_err(|error| error.in_file(self.path))?;
        let mut draft = Draft::create(self.path, &[self.input])?;
        draft.writer.write_all(&bytes).map_err(|error| Error::io(self.path, &error))?;
        draft.finish()?;
        if let Map::Mesh(map) = map {
            self.warn_of_losses(&map.mesh);
        }
        if json {
            out.json(&info)?;
        } else {
            let size = ByteSize(bytes.len() as u64).display().si();
            out.line(format_args!("wrote {} ({size})\n{info}", self.path.display()))?;
        }
        Ok(Exit::Done)
    }

    fn warn_of_losses(&self, mesh: &NavMesh<3>) {
        let has_classes = || mesh.polygons().any(|polygon| mesh.area(polygon) != Ok('.'));
        for (what, is_lost) in [
            ("links", self.format != "wayfare" && mesh.links().next().is_some()),
            ("terrain classes", self.format == "mesh" && has_classes()),
        ] {
            if is_lost {
                output::warn(format_args!(
                    "{}: this format leaves out the {what}; write a .wayfare file to keep them",
                    self.path.display()
                ));
            }
        }
    }
}

fn navmesh(map: &Map) -> Result<&NavMesh<3>, Error> {
    match map {
        Map::Mesh(map) => Ok(&map.mesh),
        _ => Err(Error::bad_input(
            "this format holds only navmeshes; write a .wayfare file, or make a navmesh of a grid with `wayfare bake`",
        )),
    }
}

fn flat(map: &Map) -> Result<NavMesh, Error> {
    navmesh(map)?.flat().ok_or_else(|| {
        Error::bad_input("a .mesh file has no heights; write a .wayfare, .obj or .glb file")
    })
}
