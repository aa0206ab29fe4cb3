//! The triangles of a model, whichever format it came in.

pub mod ears;
mod survey;

use wayfare::NavMesh;

use crate::error::Error;

pub type Point = [f64; 3];

/// Vertices merge within this share of a mesh's size: a few times the precision of an `f32`.
const WELD: f64 = 1e-6;

/// The name of the material or group whose lines are walls.
pub const FENCES: &str = "fences";

/// A model's triangles, with Y up: a level to bake, or a navmesh that was made elsewhere.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    triangles: Vec<[Point; 3]>,
    areas: Vec<char>,
    /// The edges that cannot be crossed.
    pub(crate) fences: Vec<[Point; 2]>,
    /// The line that each triangle is on, in a text file.
    pub(crate) lines: Vec<usize>,
    pub(crate) reach: Option<f64>,
}

impl Geometry {
    /// The triangles. Their corners run counter-clockwise seen from the front.
    pub fn triangles(&self) -> &[[[f64; 3]; 3]] {
        &self.triangles
    }

    /// Takes the triangles as the walkable surface itself. Refuses a model with walls or ceilings.
    pub fn to_navmesh(&self) -> Result<NavMesh<3>, Error> {
        if let Some(parts) = survey::unwalkable_parts(&self.triangles) {
            return Err(Error::bad_input(format!(
                "this has {parts}, so it is a level and not a navmesh; make one from it with \
                 `wayfare bake LEVEL -o OUT.wayfare`"
            )));
        }
        let [low, high] = survey::bounds(self.triangles.as_flattened());
        let mut builder = NavMesh::<3>::builder();
        builder.mend(WELD * (high[0] - low[0]).max(high[2] - low[2]).min(f64::MAX)).merge();
        self.reach.map(|reach| builder.reach(reach));
        for &[from, to] in &self.fences {
            builder.wall(from, to);
        }
        for (&triangle, &area) in self.triangles.iter().zip(&self.areas) {
            builder.area(area).polygon(triangle);
        }
        builder.build().map_err(|error| {
            match error.polygon().and_then(|triangle| self.lines.get(triangle)) {
                Some(&line) => Error::from(error).at_line(line),
                None => error.into(),
            }
        })
    }

    /// Makes room for this many triangles, if the memory can be had.
    #[cfg(feature = "gltf")]
    pub(crate) fn reserve(&mut self, count: usize) -> Option<()> {
        self.triangles.try_reserve_exact(count).and(self.areas.try_reserve_exact(count)).ok()
    }

    pub(crate) fn push(&mut self, triangle: [Point; 3], area: Option<char>) {
        self.triangles.push(triangle);
        self.areas.push(area.unwrap_or('.'));
    }

    pub(crate) fn unless_empty(self) -> Result<Self, Error> {
        if self.triangles.is_empty() {
            return Err(Error::bad_input("the model has no faces; export it with its geometry"));
        }
        Ok(self)
    }
}

/// The terrain class of a material or a group: `area_w`, or Blender's copy of it, `area_w.001`.
pub fn area_named(name: &str) -> Option<char> {
    let (class, rest) = name.strip_prefix("area_")?.split_at_checked(1)?;
    let is_class = |class: &char| class.is_ascii_alphabetic() || ('1'..='9').contains(class);
    class.chars().next().filter(|class| is_class(class) && is_suffix(rest))
}

pub fn is_fences(name: &str) -> bool {
    name.strip_prefix(FENCES).is_some_and(is_suffix)
}

fn is_suffix(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with('.')
}

/// Twice a triangle's area, in the direction that it faces.
fn normal([a, b, c]: &[Point; 3]) -> Point {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}
