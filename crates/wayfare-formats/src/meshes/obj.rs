//! Wavefront OBJ models. A material, group or object named `area_w` has the terrain class `w`.
//!
//! ```
//! use wayfare_formats::obj;
//!
//! let mesh = obj::read("v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4")?.to_navmesh()?;
//! assert_eq!(obj::read(&obj::write(&mesh)?)?.triangles().len(), 2);
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use rustc_hash::FxHashMap;
use tobj::{LoadError, LoadOptions};
use wayfare::NavMesh;

use super::geometry::parts::{Object, Part};
use super::geometry::{FENCES, Geometry, Point, Role, triangulate};
use super::indexed::IndexedMesh;
use crate::error::Error;
use crate::input::lines::{Line, clip, lines};

/// A file reduced to its vertices and faces, for `tobj`. Given the whole file, `tobj` would refuse
/// bad textures or colours, and would drop lines and the names of materials that it cannot open.
#[derive(Default)]
struct Preprocessed<'a> {
    text: String,
    lines: Vec<Line<'a>>,
    faces: Vec<Face<'a>>,
    vertex_count: usize,
    objects: Names,
    materials: Names,
}

/// Names in the order that they first appear. A name that comes again means the same thing.
#[derive(Default)]
struct Names {
    list: Vec<String>,
    indexes: FxHashMap<String, usize>,
}

impl Names {
    /// The index of the name on the rest of a line, or `None` if that is blank.
    fn index(&mut self, text: &str) -> Option<usize> {
        // 3ds Max numbers its materials as in `Material #25`, which is no comment.
        let is_comment =
            |word: &&str| word.strip_prefix('#').is_some_and(|rest| rest.parse::<u32>().is_err());
        let name =
            Vec::from_iter(text.split_whitespace().take_while(|word| !is_comment(word))).join(" ");
        (!name.is_empty()).then(|| {
            *self.indexes.entry(name).or_insert_with_key(|name| {
                self.list.push(name.clone());
                self.list.len() - 1
            })
        })
    }
}

/// A face, or a line of fences.
struct Face<'a> {
    is_fence: bool,
    line: Line<'a>,
    corners: usize,
    part: Part,
    vertices_before: usize,
}

/// Reads a model's faces. It needs no `.mtl` file.
pub fn read(text: &str) -> Result<Geometry, Error> {
    let text = joined(text);
    let reduced = Preprocessed::new(&text)?;
    let mut rest = reduced.text.as_bytes();
    let options = LoadOptions { single_index: true, ..LoadOptions::default() };
    let (models, _) = tobj::load_obj_buf(&mut rest, &options, |_| Err(LoadError::OpenFileFailed))
        .map_err(|error| reduced.explain(error, rest))?;
    let mut corners = models.iter().flat_map(|model| {
        let positions = model.mesh.positions.as_chunks::<3>().0;
        model.mesh.indices.iter().map(|&index| positions[index as usize])
    });
    let mut geometry = Geometry::default();
    for face in &reduced.faces {
        let corners: Vec<Point> = corners.by_ref().take(face.corners).collect();
        if let Some(corner) = corners.iter().find(|corner| !corner.iter().all(|at| at.is_finite()))
        {
            let message = format!("this face has the vertex {corner:?}; use finite numbers");
            return Err(Error::bad_input(message).at_line(face.line.number));
        }
        if face.is_fence {
            geometry.fences.extend(corners.windows(2).map(|ends| [ends[0], ends[1]]));
            continue;
        }
        for triangle in triangulate::triangles(&corners) {
            geometry.push(triangle.map(|corner| corners[corner]), face.part);
            geometry.lines.push(face.line.number);
        }
    }
    let objects = reduced.objects.list.into_iter().map(|name| Object { name, parent: None });
    (geometry.objects, geometry.materials) = (objects.collect(), reduced.materials.list);
    geometry.unless_empty()
}

/// Writes a mesh's polygons in full precision, with a material for each terrain class. Walls that
/// have floor on both sides become lines, in an object named `fences`.
pub fn write(mesh: &NavMesh<3>) -> Result<String, Error> {
    let mesh = IndexedMesh::new(mesh)?;
    let mut text = "o navmesh\n".to_owned();
    text.extend(mesh.vertices.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")));
    for (material, faces) in mesh.materials() {
        text += &format!("usemtl {material}\n");
        for face in faces {
            text.push('f');
            text.extend(face.iter().map(|vertex| format!(" {}", vertex + 1)));
            text.push('\n');
        }
    }
    if !mesh.fences.is_empty() {
        text += &format!("o {FENCES}\n");
        text.extend(mesh.fences.iter().map(|[from, to]| format!("l {} {}\n", from + 1, to + 1)));
    }
    Ok(text)
}

/// Joins each line that ends in a backslash to the next. Blank lines are added so that later line
/// numbers do not change.
fn joined(text: &str) -> String {
    let (mut joined, mut line_breaks) = (String::with_capacity(text.len()), 0);
    for line in text.lines() {
        line_breaks += 1;
        match line.trim_end().strip_suffix('\\').filter(|start| !start.contains('#')) {
            Some(start) => joined.extend([start, " "]),
            None => joined.extend([line, &"\n".repeat(std::mem::take(&mut line_breaks))]),
        }
    }
    joined
}

/// The words of a line before any comment, without the textures and normals of a face's corners.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
    words.map(|word| word.split_once('/').map_or(word, |(vertex, _)| vertex))
}

impl<'a> Preprocessed<'a> {
    fn new(text: &'a str) -> Result<Self, Error> {
        let (mut reduced, mut material, mut group, mut object) =
            <(Self, Role, Role, Role)>::default();
        let (mut material_index, mut group_index, mut object_index) = (None, None, None);
        for line in lines(text) {
            let role = material.or(group).or(object);
            let fence = line.after("l").filter(|_| role.is_fences);
            if let Some(numbers) = line.after("v") {
                reduced.keep(line, "v", words(numbers).take(3));
                reduced.vertex_count += 1;
            } else if let Some(corners) = line.after("f").or(fence).map(words) {
                let (count, is_fence) = (corners.clone().count(), fence.is_some());
                if count < 3 - usize::from(is_fence) || corners.clone().any(str::is_empty) {
                    return Err(unreadable(line));
                } else if count > triangulate::MAX_CORNERS && !is_fence {
                    let message = format!(
                        "this face has {count} vertices, past the limit of {}; export the model as triangles",
                        triangulate::MAX_CORNERS
                    );
                    return Err(Error::bad_input(message).at_line(line.number));
                }
                reduced.keep(line, "f", corners);
                let part = role.part(object_index.or(group_index), material_index);
                let vertices_before = reduced.vertex_count;
                reduced.faces.push(Face { is_fence, line, corners: count, part, vertices_before });
            } else if let Some(name) = line.after("usemtl") {
                material = Role::of(words(name));
                material_index = reduced.materials.index(name);
            } else if let Some(names) = line.after("g") {
                group = Role::of(words(names));
                group_index = reduced.objects.index(names);
            } else if let Some(name) = line.after("o") {
                object = Role::of(words(name));
                object_index = reduced.objects.index(name);
            }
        }
        Ok(reduced)
    }

    fn keep(&mut self, line: Line<'a>, keyword: &str, words: impl Iterator<Item = &'a str>) {
        self.lines.push(line);
        self.text += keyword;
        self.text.extend(words.flat_map(|word| [" ", word]));
        self.text.push('\n');
    }

    /// Finds the line that caused an error. `rest` is the text that `tobj` did not read.
    fn explain(&self, error: LoadError, rest: &[u8]) -> Error {
        if error != LoadError::FaceVertexOutOfBounds {
            let unread = rest.iter().filter(|&&byte| byte == b'\n').count();
            return unreadable(self.lines[(self.lines.len() - unread).saturating_sub(1)]);
        }
        let count = self.vertex_count;
        let bad_index = self.faces.iter().find_map(|face| {
            let known = -(face.vertices_before as i64)..=count as i64;
            let mut indices =
                words(face.line.text).filter_map(|word| Some((word, word.parse().ok()?)));
            let (word, index) = indices.find(|(_, index)| *index == 0 || !known.contains(index))?;
            let message =
                format!("there is no vertex {index}; the file has {count}, counted from 1");
            Some(face.line.locate(word, Error::bad_input(message)))
        });
        bad_index.unwrap_or_else(|| Error::bad_input(format!("{error}; export the model again")))
    }
}

fn unreadable(line: Line) -> Error {
    let (form, is_readable): (_, fn(&str) -> bool) = match line.after("v") {
        Some(_) => ("a vertex is \"v X Y Z\", with a point for decimals", |word| {
            word.parse::<f64>().is_ok()
        }),
        None => ("a face is \"f\" and the numbers of three or more vertices", |word| {
            word.parse::<isize>().is_ok()
        }),
    };
    let error = Error::bad_input(format!("cannot read {:?}; {form}", clip(line.text)));
    match words(line.text).skip(1).find(|word| !is_readable(word)) {
        Some(word) => line.locate(word, error),
        None => error.at_line(line.number),
    }
}
