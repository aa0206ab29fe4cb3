//! A navmesh as an indexed face set, which is the form that the writers need.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use wayfare::{NavMesh, Up};

use crate::error::Error;

pub struct IndexedMesh {
    pub vertices: Vec<[f64; 3]>,
    /// Each with its terrain class, and counter-clockwise in a plot of x against the other level axis.
    pub faces: Vec<(Vec<u32>, char)>,
    /// The face to the left of each edge.
    pub owners: HashMap<[u32; 2], usize>,
    /// The walls that have a face on both sides, the lower vertex first.
    pub fences: BTreeSet<[u32; 2]>,
    up: Up,
}

impl IndexedMesh {
    pub fn new(mesh: &NavMesh<3>) -> Result<Self, Error> {
        if mesh.polygon_count() == 0 {
            return Err(Error::bad_input(
                "the navmesh has no polygons, which this format needs; write a .wayfare file",
            ));
        }
        let (mut vertices, mut numbers, mut faces) = (Vec::new(), HashMap::new(), Vec::new());
        let (mut owners, mut fences) = (HashMap::new(), BTreeSet::new());
        for polygon in mesh.polygons() {
            let outline = mesh.outline(polygon)?;
            let number = |corner: &[f64; 3]| {
                // Adding 0 makes -0 the same vertex as 0.
                *numbers.entry(corner.map(|at| (at + 0.0).to_bits())).or_insert_with(|| {
                    vertices.push(*corner);
                    vertices.len() as u32 - 1
                })
            };
            let face: Vec<u32> = outline.iter().map(number).collect();
            let mut across = mesh.neighbours(polygon)?;
            across.rotate_right(1);
            for (edge @ [from, to], across) in edges(&face).zip(across) {
                if across.is_none() && owners.contains_key(&[to, from]) {
                    fences.insert([from.min(to), from.max(to)]);
                }
                owners.insert(edge, faces.len());
            }
            faces.push((face, mesh.area(polygon)?));
        }
        Ok(Self { vertices, faces, owners, fences, up: mesh.up() })
    }

    /// The faces of each material, wound so that they face up.
    pub fn materials(&self) -> BTreeMap<String, Vec<Vec<u32>>> {
        let mut materials = BTreeMap::<_, Vec<_>>::new();
        for (face, class) in &self.faces {
            let name = if *class == '.' { "ground".to_owned() } else { format!("area_{class}") };
            let mut face = face.clone();
            if self.up == Up::Y {
                face.reverse();
            }
            materials.entry(name).or_default().push(face);
        }
        materials
    }
}

/// The edge that ends at each vertex of a face.
pub fn edges(face: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    face.last().into_iter().chain(face).zip(face).map(|(&from, &to)| [from, to])
}
