//! Pieces of levels, and the geometry that the tests check them with.

use wayfare::NavMesh;
use wayfare_bake::{Bake, Geometry, Surface};

pub type Point = [f64; 3];
pub type Triangle = [Point; 3];

pub const CLIMB: f64 = 0.9;

/// A floor that rises along x.
pub fn ramp([x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Vec<Triangle> {
    let [a, b, c, d] = [[x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]];
    vec![[a, b, c], [a, c, d]]
}

pub fn floor(x: [f64; 2], y: f64, z: [f64; 2]) -> Vec<Triangle> {
    ramp(x, [y, y], z)
}

/// A wall 3 high that stands on the height 0.
pub fn wall([x0, z0]: [f64; 2], [x1, z1]: [f64; 2]) -> Vec<Triangle> {
    let [a, b, c, d] = [[x0, 0.0, z0], [x1, 0.0, z1], [x1, 3.0, z1], [x0, 3.0, z0]];
    vec![[a, b, c], [a, c, d]]
}

/// A deck over one end of a yard, and a ramp up to it.
pub fn two_floors() -> Vec<Triangle> {
    let yard = floor([0., 30.], 0., [0., 12.]);
    [yard, ramp([8., 20.], [0., 4.], [0., 4.]), floor([20., 30.], 4., [0., 12.])].concat()
}

pub fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

pub fn cross(u: Point, v: Point) -> Point {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

pub fn dot(u: Point, v: Point) -> f64 {
    u[0] * v[0] + u[1] * v[1] + u[2] * v[2]
}

pub fn raised([x, y, z]: Point, by: f64) -> Point {
    [x, y + by, z]
}

pub fn pierces(from: Point, to: Point, &[a, b, c]: &Triangle) -> bool {
    let side = |p, q, r, s| dot(cross(minus(q, p), minus(r, p)), minus(s, p));
    let turns = [[a, b], [b, c], [c, a]].map(|[p, q]| side(from, to, p, q));
    side(a, b, c, from) * side(a, b, c, to) < 0.0
        && (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
}

pub fn middle(corners: &[Point]) -> Point {
    [0, 1, 2].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64)
}

pub fn cost(level: &[Triangle], bake: Bake, from: Point, to: Point) -> Option<f64> {
    bake.level(level).unwrap().path(from, to).unwrap().cost()
}

pub fn made_of(area: char, triangles: &[Triangle]) -> Geometry {
    let mut geometry = Geometry::new();
    triangles
        .iter()
        .for_each(|&triangle| _ = geometry.add(triangle, Surface { area, ..Surface::default() }));
    geometry
}

pub fn cuboid(a: Point, b: Point) -> Vec<Triangle> {
    Geometry::cuboid(a, b).triangles().to_vec()
}

pub fn flipped(triangles: &[Triangle]) -> Vec<Triangle> {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

/// Turns triangles about a vertical line.
pub fn turned(triangles: &[Triangle], [cx, cz]: [f64; 2], angle: f64) -> Vec<Triangle> {
    let (sin, cos) = angle.sin_cos();
    let turn = |[x, y, z]: Point| {
        [cx + (x - cx) * cos - (z - cz) * sin, y, cz + (x - cx) * sin + (z - cz) * cos]
    };
    triangles.iter().map(|triangle| triangle.map(turn)).collect()
}

pub fn area_at(mesh: &NavMesh<3>, point: Point) -> Option<char> {
    mesh.locate(point).map(|location| mesh.area(location.polygon).unwrap())
}
