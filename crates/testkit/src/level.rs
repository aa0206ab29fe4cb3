//! Generates levels to bake.

use std::f64::consts::TAU;

use crate::Rng;

/// Y is up, and the corners run counter-clockwise seen from the front.
pub type Triangle = [[f64; 3]; 3];

/// The side of a square of ground, in metres.
const GROUND_CELL: f64 = 2.0;
/// The side of a plot, which has room for one house.
const PLOT: f64 = 25.0;
const WALL_THICKNESS: f64 = 0.3;
const WALL_HEIGHT: f64 = 3.0;
const DOOR_WIDTH: f64 = 2.4;

/// A level in metres, as named objects.
#[derive(Clone, Debug)]
pub struct Level {
    /// The name and the triangles of each object.
    pub objects: Vec<(String, Vec<Triangle>)>,
}

impl Level {
    /// A square of rolling hills, with a house on about half of its plots.
    ///
    /// The objects are `ground`, and for house N the closed boxes `house_N_roof` and `house_N_wall_0`
    /// to `house_N_wall_4`. The door is between the last two walls.
    pub fn hills(rng: &mut Rng, side: f64) -> Self {
        let hills = Hills::new(rng);
        let mut objects = vec![("ground".to_owned(), hills.ground(side))];
        let plots = squares((side / PLOT) as u32).filter(|_| rng.bool()).collect::<Vec<_>>();
        for (number, plot) in plots.into_iter().enumerate() {
            let size = [(); 2].map(|()| 7.0 + 6.0 * rng.f64());
            let corner =
                [0, 1].map(|axis| PLOT * plot[axis] + 2.0 + (PLOT - 4.0 - size[axis]) * rng.f64());
            let parts = house(&hills, corner, size).into_iter();
            objects.extend(parts.map(|(part, faces)| (format!("house_{number}_{part}"), faces)));
        }
        Self { objects }
    }

    /// The triangles of all the objects, in order.
    pub fn triangles(&self) -> Vec<Triangle> {
        self.objects.iter().flat_map(|(_, triangles)| triangles).copied().collect()
    }

    /// The text of an OBJ file, with an `o` line for each object.
    pub fn to_obj(&self) -> String {
        let face = |face: &Triangle| {
            face.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -3 -2 -1\n"
        };
        let object = |(name, faces): &(String, Vec<Triangle>)| {
            format!("o {name}\n{}", faces.iter().map(face).collect::<String>())
        };
        self.objects.iter().map(object).collect()
    }
}

/// Winding roads and patches of mud, on a square of ground.
pub struct Countryside {
    /// The axis that each runs along, where it is on the other axis, and the phase of its bends.
    roads: Vec<(usize, f64, f64)>,
    /// The centre and the radius of each patch.
    mud: Vec<([f64; 2], f64)>,
}

impl Countryside {
    /// The cost of a road, of plain ground and of mud.
    pub const COSTS: [(char, f64); 3] = [('r', 1.0), ('.', 2.0), ('m', 6.0)];

    /// A road 6 m wide runs each way about every 125 m. Mud covers about a fifth of the rest.
    pub fn new(rng: &mut Rng, side: f64) -> Self {
        let lines = (0..(side / 125.0).ceil() as u32).flat_map(|line| [(0, line), (1, line)]);
        let roads = lines.map(|(axis, line)| {
            (axis, 125.0 * (f64::from(line) + 0.3 + 0.4 * rng.f64()), TAU * rng.f64())
        });
        let roads = roads.collect();
        let patch = |_| ([(); 2].map(|()| side * rng.f64()), 8.0 + 20.0 * rng.f64());
        Self { roads, mud: (0..(side * side / 5000.0) as u32).map(patch).collect() }
    }

    /// The class of a triangle, by where its middle is.
    pub fn class(&self, triangle: &Triangle) -> char {
        let at = [0, 2].map(|axis| triangle.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0);
        let is_road = |&(axis, line, phase): &(usize, f64, f64)| {
            (at[1 - axis] - line - 18.0 * (at[axis] / 40.0 + phase).sin()).abs() < 3.0
        };
        let is_mud = |(centre, radius): &([f64; 2], f64)| {
            (at[0] - centre[0]).hypot(at[1] - centre[1]) < *radius
        };
        match (self.roads.iter().any(is_road), self.mud.iter().any(is_mud)) {
            (true, _) => 'r',
            (_, true) => 'm',
            _ => '.',
        }
    }
}

/// A sum of waves, each with its wave vector, its phase and its amplitude.
struct Hills([([f64; 2], f64, f64); 4]);

impl Hills {
    fn new(rng: &mut Rng) -> Self {
        Self([(170.0, 6.0), (90.0, 2.5), (41.0, 0.8), (17.0, 0.2)].map(|(length, amplitude)| {
            let (sin, cos) = (TAU * rng.f64()).sin_cos();
            ([cos, sin].map(|part| part * TAU / length), TAU * rng.f64(), amplitude)
        }))
    }

    fn height(&self, [x, z]: [f64; 2]) -> f64 {
        self.0
            .iter()
            .map(|(wave, phase, size)| size * (wave[0] * x + wave[1] * z + phase).sin())
            .sum()
    }

    fn ground(&self, side: f64) -> Vec<Triangle> {
        let cell = |[x, z]: [f64; 2]| {
            let corners = [[x, z], [x, z + 1.0], [x + 1.0, z + 1.0], [x + 1.0, z]];
            let scaled = corners.map(|corner| corner.map(|at| (GROUND_CELL * at).min(side)));
            halves(scaled.map(|[x, z]| [x, self.height([x, z]), z]))
        };
        squares((side / GROUND_CELL).ceil() as u32).flat_map(cell).collect()
    }
}

/// The walls reach into the ground, which is the floor of the house.
fn house(
    hills: &Hills,
    [x, z]: [f64; 2],
    [width, depth]: [f64; 2],
) -> Vec<(String, Vec<Triangle>)> {
    let heights =
        || squares(5).map(|[u, v]| hills.height([x + width * u / 4.0, z + depth * v / 4.0]));
    let foot = heights().fold(f64::INFINITY, f64::min) - 0.5;
    let eaves = heights().fold(f64::NEG_INFINITY, f64::max) + WALL_HEIGHT;
    let (right, back, jamb) = (x + width, z + depth, (width - DOOR_WIDTH) / 2.0);
    let walls = [
        [x, z, x + WALL_THICKNESS, back],
        [right - WALL_THICKNESS, z, right, back],
        [x, back - WALL_THICKNESS, right, back],
        [x, z, x + jamb, z + WALL_THICKNESS],
        [right - jamb, z, right, z + WALL_THICKNESS],
    ];
    let walls = walls.into_iter().enumerate().map(|(number, [x, z, right, back])| {
        (format!("wall_{number}"), closed_box([x, foot, z], [right, eaves, back]))
    });
    let roof = closed_box([x, eaves, z], [right, eaves + WALL_THICKNESS, back]);
    walls.chain([("roof".to_owned(), roof)]).collect()
}

fn closed_box(low: [f64; 3], high: [f64; 3]) -> Vec<Triangle> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]);
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|face| halves(face.map(corner))).collect()
}

fn halves([a, b, c, d]: [[f64; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

/// The whole-numbered points of a square, row by row.
fn squares(count: u32) -> impl Iterator<Item = [f64; 2]> {
    (0..count).flat_map(move |z| (0..count).map(move |x| [x, z].map(f64::from)))
}
