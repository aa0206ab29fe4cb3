//! The triangles of a model, whichever format it came in.

mod axes;
mod classify;
mod fences;
pub mod parts;
mod skirts;
pub mod triangulate;

use wayfare::{NavMesh, Up};

use self::parts::{Object, Part};
use crate::error::Error;
use crate::map::MeshMap;

pub type Point = [f64; 3];

/// The distance at which vertices are welded, as a fraction of the mesh's size. It is a few times
/// the precision of an `f32`.
const WELD: f64 = 1e-6;

/// The widest seam that is closed, as a fraction of the reach and of the mesh's size, whichever
/// gives less. That is a millimetre in a model in metres.
const SEAM: [f64; 2] = [5e-4, 1e-3];
/// The highest step, as a fraction of the reach.
const STEP: f64 = 0.25;

/// The name of the material or group whose lines are walls.
pub const FENCES: &str = "fences";

/// The limits of [`repair`](wayfare::MeshBuilder::repair) for one model.
#[derive(Clone, Copy)]
struct Limits {
    seam: f64,
    step: f64,
}

/// A model's triangles, in its own axes: a level to bake, or a navmesh that was made elsewhere.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    triangles: Vec<[Point; 3]>,
    areas: Vec<char>,
    /// Each with the index of its first triangle.
    parts: Vec<(Part, usize)>,
    pub(crate) objects: Vec<Object>,
    pub(crate) materials: Vec<String>,
    /// The edges that cannot be crossed.
    pub(crate) fences: Vec<[Point; 2]>,
    /// The line that each triangle is on, in a text file.
    pub(crate) lines: Vec<usize>,
    pub(crate) reach: Option<f64>,
    pub(crate) up: Option<Up>,
    pub(crate) warnings: Vec<String>,
}

impl Geometry {
    /// The triangles. Their corners run counter-clockwise seen from the front.
    pub fn triangles(&self) -> &[[[f64; 3]; 3]] {
        &self.triangles
    }

    /// The lines that cannot be crossed.
    pub fn fences(&self) -> &[[[f64; 3]; 2]] {
        &self.fences
    }

    /// The warnings from reading the file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Takes the triangles as the walkable surface itself. Refuses a model with walls or ceilings.
    pub fn to_navmesh(&self) -> Result<NavMesh<3>, Error> {
        Ok(self.to_map()?.mesh)
    }

    /// The navmesh, with a warning if some fences could not be placed on it.
    /// This model must have Y up, and the mesh is turned back so that it has `up`.
    fn build(&self, up: Up) -> Result<MeshMap, Error> {
        let own = |point| up.swap_with_y(point);
        let [low, high] = classify::bounds(self.triangles.as_flattened());
        let size = (high[0] - low[0]).max(high[2] - low[2]).min(f64::MAX);
        let (tolerance, reach) =
            (WELD * size, self.reach.unwrap_or(wayfare::MeshBuilder::<3>::DEFAULT_REACH));
        let limits =
            Limits { seam: (SEAM[0] * reach).min(SEAM[1] * size) + tolerance, step: STEP * reach };
        if let Some(parts) = classify::unwalkable_parts(&self.triangles, limits) {
            return Err(Error::bad_input(format!(
                "this has {parts} (with {up:?} up), so it is a level and not a navmesh; make one from it with \
                 `wayfare bake LEVEL -o OUT.wayfare`"
            )));
        }
        let mut builder = NavMesh::<3>::builder();
        builder.up(up).mend(tolerance).repair(limits.seam, limits.step).merge().reach(reach);
        let walls = fences::walls(&self.fences, &self.triangles, tolerance);
        for &[from, to] in &walls.edges {
            builder.wall(own(from), own(to));
        }
        for (index, (&triangle, &area)) in self.triangles.iter().zip(&self.areas).enumerate() {
            builder.area(area).polygon(walls.polygon(index, triangle).map(own));
        }
        let mesh = builder.build().map_err(|error| {
            match error.polygon().and_then(|triangle| self.lines.get(triangle)) {
                Some(&line) => Error::from(error).at_line(line),
                None => error.into(),
            }
        })?;
        let warning = walls.unplaced.first().map(|ends| {
            let [from, to] = ends.map(own);
            format!(
                "the fence from {from:?} to {to:?} ({} in all) leaves the edges of the faces, and \
                 can be crossed where it does; cut the faces along it",
                walls.unplaced.len()
            )
        });
        Ok(MeshMap {
            warnings: self.warnings.iter().cloned().chain(warning).collect(),
            ..mesh.into()
        })
    }

    pub(crate) fn has_area(&self, area: char) -> bool {
        self.areas.contains(&area)
    }

    /// Reserves memory for this many triangles. `None` if the allocation fails.
    pub(crate) fn reserve(&mut self, count: usize) -> Option<()> {
        self.triangles.try_reserve_exact(count).and(self.areas.try_reserve_exact(count)).ok()
    }

    pub(crate) fn push(&mut self, triangle: [Point; 3], part: Part) {
        if self.parts.last().is_none_or(|&(last, _)| last != part) {
            self.parts.push((part, self.triangles.len()));
        }
        self.triangles.push(triangle);
        self.areas.push(part.area.unwrap_or('.'));
    }

    pub(crate) fn unless_empty(self) -> Result<Self, Error> {
        if self.triangles.is_empty() {
            return Err(Error::bad_input("the model has no faces; export it with its geometry"));
        }
        Ok(self)
    }
}

/// The meaning of the name of a material, group, object or node.
#[derive(Clone, Copy, Default)]
pub struct Role {
    /// Whether its lines are walls.
    pub is_fences: bool,
    /// The terrain class of its faces.
    pub area: Option<char>,
    /// The terrain class of the floor inside it, if it is not solid.
    pub volume: Option<char>,
}

impl Role {
    /// The first name that gives a terrain class decides it.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let named = |name| Self {
            is_fences: is_fences(name),
            area: class_named("area_", name),
            volume: volume_class(name),
        };
        names.into_iter().map(named).fold(Self::default(), Self::or)
    }

    /// Fills the unset parts of this role from `outer`.
    pub fn or(self, outer: Self) -> Self {
        Self {
            is_fences: self.is_fences || outer.is_fences,
            area: self.area.or(outer.area),
            volume: self.volume.or(outer.volume),
        }
    }

    /// The part that has this role.
    pub fn part(self, object: Option<usize>, material: Option<usize>) -> Part {
        Part { object, material, area: self.area, volume: self.volume, is_double_sided: false }
    }
}

/// The terrain class of the floor inside an object, if a name such as `volume_w` says that it is not solid.
pub fn volume_class(name: &str) -> Option<char> {
    class_named("volume_", name)
}

/// The terrain class of a name: `area_w`, or Blender's copy of it, `area_w.001`.
fn class_named(prefix: &str, name: &str) -> Option<char> {
    let (class, rest) = name.strip_prefix(prefix)?.split_at_checked(1)?;
    let is_class = |class: &char| class.is_ascii_alphabetic() || ('1'..='9').contains(class);
    class.chars().next().filter(|class| is_class(class) && is_suffix(rest))
}

fn is_fences(name: &str) -> bool {
    name.strip_prefix(FENCES).is_some_and(is_suffix)
}

fn is_suffix(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with('.')
}

/// The height of a triangle that faces up, at a point that is above or below it.
fn height_at(floor @ &[a, b, c]: &[Point; 3], point: Point) -> Option<f64> {
    let is_over =
        [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| normal(&[from, to, point])[1] >= 0.0);
    is_over.then(|| point[1] - dot(normal(floor), minus(point, a)) / normal(floor)[1])
}

fn centroid(face: &[Point; 3]) -> Point {
    [0, 1, 2].map(|axis| face.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0)
}

/// The normal of a triangle. Its length is twice the area.
fn normal([a, b, c]: &[Point; 3]) -> Point {
    let [u, v] = [b, c].map(|to| minus(*to, *a));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
