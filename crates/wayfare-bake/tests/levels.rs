//! Baked meshes, held against the triangles that they came from.

use wayfare::ErrorKind::{BadInput, InvalidOption};
use wayfare::NavMesh;
use wayfare_bake::Bake;
use wayfare_formats::{Level, gltf, obj, open_level};
use wayfare_testkit::{Rng, data, for_seeds, pick};

type Point = [f64; 3];
type Triangle = [Point; 3];

const CLIMB: f64 = 0.9;

/// A floor that rises along x.
fn ramp([x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Vec<Triangle> {
    let [a, b, c, d] = [[x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]];
    vec![[a, b, c], [a, c, d]]
}

fn floor(x: [f64; 2], y: f64, z: [f64; 2]) -> Vec<Triangle> {
    ramp(x, [y, y], z)
}

/// A wall 3 high that stands on the height 0.
fn wall([x0, z0]: [f64; 2], [x1, z1]: [f64; 2]) -> Vec<Triangle> {
    let [a, b, c, d] = [[x0, 0.0, z0], [x1, 0.0, z1], [x1, 3.0, z1], [x0, 3.0, z0]];
    vec![[a, b, c], [a, c, d]]
}

/// A deck over one end of a yard, and a ramp up to it.
fn two_floors() -> Vec<Triangle> {
    let yard = floor([0., 30.], 0., [0., 12.]);
    [yard, ramp([8., 20.], [0., 4.], [0., 4.]), floor([20., 30.], 4., [0., 12.])].concat()
}

fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn cross(u: Point, v: Point) -> Point {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

fn dot(u: Point, v: Point) -> f64 {
    u[0] * v[0] + u[1] * v[1] + u[2] * v[2]
}

fn raised([x, y, z]: Point, by: f64) -> Point {
    [x, y + by, z]
}

fn pierces(from: Point, to: Point, &[a, b, c]: &Triangle) -> bool {
    let side = |p, q, r, s| dot(cross(minus(q, p), minus(r, p)), minus(s, p));
    let turns = [[a, b], [b, c], [c, a]].map(|[p, q]| side(from, to, p, q));
    side(a, b, c, from) * side(a, b, c, to) < 0.0
        && (turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0))
}

fn middle(corners: &[Point]) -> Point {
    [0, 1, 2].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64)
}

fn any_path(mesh: &NavMesh<3>, rng: &mut Rng) -> Vec<Point> {
    let polygon = pick(rng, &mesh.polygons().collect::<Vec<_>>());
    let from = middle(&mesh.outline(polygon).unwrap());
    let to = mesh.random_point(from, || rng.f64()).unwrap();
    let answer = mesh.path(from, to).unwrap();
    answer.path().unwrap_or_else(|| panic!("{from:?} to {to:?}: {answer:?}")).to_vec()
}

/// Every leg is on the mesh and, at the height of a step, meets no floor, wall or ceiling.
/// Gives the share of the places tried that are within `tolerance` of the ground.
fn check_paths(level: &[Triangle], mesh: &NavMesh<3>, tolerance: f64) -> f64 {
    let (mut tried, mut grounded) = (0.0, 0.0);
    for_seeds(40, |rng| {
        for leg in any_path(mesh, rng).windows(2) {
            let [from, to] = [leg[0], leg[1]].map(|end| raised(end, CLIMB + 0.1));
            let hit = level.iter().find(|triangle| pierces(from, to, triangle));
            assert!(hit.is_none(), "{leg:?} passes through {hit:?}");
            let share = rng.f64();
            let at = [0, 1, 2].map(|axis| leg[0][axis] + share * (leg[1][axis] - leg[0][axis]));
            let off = minus(mesh.closest(at).unwrap().point, at);
            assert!(dot(off, off).sqrt() < 1e-5, "{at:?} is {off:?} from the mesh");
            let (above, below) = (raised(at, tolerance), raised(at, -tolerance));
            tried += 1.0;
            grounded += f64::from(level.iter().any(|triangle| pierces(above, below, triangle)));
        }
    });
    grounded / tried
}

/// Its steps and slivers must load back as a navmesh that is joined in the same way.
fn check_exports(mesh: &NavMesh<3>) {
    let (text, binary) = (obj::write(mesh).unwrap(), gltf::write_binary(mesh).unwrap());
    for model in [obj::read(&text), gltf::read(&binary, None)] {
        let back = model.unwrap().to_navmesh().unwrap();
        assert_eq!(back.region_count(), mesh.region_count());
        for_seeds(40, |rng| {
            let path = any_path(mesh, rng);
            let [a, b] = [mesh, &back].map(|mesh| {
                let [from, to] =
                    [path[0], path[path.len() - 1]].map(|end| mesh.closest(end).unwrap().point);
                mesh.path(from, to).unwrap().cost().unwrap()
            });
            assert!((a - b).abs() < 1e-3, "{path:?}: {a} and {b}");
        });
    }
}

fn cost(level: &[Triangle], bake: Bake, from: Point, to: Point) -> Option<f64> {
    bake.level(level).unwrap().path(from, to).unwrap().cost()
}

#[test]
fn public_levels_bake_and_paths_keep_to_their_floors() {
    let Some(folder) = data::folder("the public levels") else { return };
    let list = |folder: std::path::PathBuf| folder.read_dir().unwrap().map(|at| at.unwrap().path());
    let files = list(folder.join("levels")).flat_map(list);
    let models: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|end| end == "obj" || end == "glb"))
        .collect();
    assert!(models.len() >= 8);
    for file in models {
        let Ok(Level::Geometry(level)) = open_level(&file, &Default::default()) else {
            panic!("{file:?} is no model")
        };
        let mesh = Bake::new().level(level.triangles()).unwrap();
        // The rest are on the slopes that join one step to the next.
        let grounded = check_paths(level.triangles(), &mesh, 0.15);
        assert!(grounded > 0.85, "{file:?}: {grounded}");
        check_exports(&mesh);
    }
}

#[test]
fn upper_floor_is_reached_by_its_ramp_wherever_the_level_is() {
    for offset in [[0.0; 3], [4e6, -3e4, -7e6]] {
        let moved = |point| minus(point, offset);
        let level: Vec<_> = two_floors().iter().map(|triangle| triangle.map(moved)).collect();
        let mesh = Bake::new().level(&level).unwrap();
        let [below, above] = [[25., 0., 8.], [25., 4., 8.]].map(moved);
        let answer = mesh.path(below, above).unwrap();
        assert!((26.0..34.0).contains(&answer.cost().unwrap()), "{answer:?}");
        assert_eq!(mesh.region_count(), 1);
        assert!(check_paths(&level, &mesh, 0.11) > 0.85);
        // Floors are at their own heights, not at those of their voxels.
        for point in [below, above, moved([17., 3., 2.])] {
            let found = mesh.locate(raised(point, 0.5)).unwrap().point;
            assert!((found[1] - point[1]).abs() < 0.03, "{found:?}, not {point:?}");
        }
    }
}

#[test]
fn each_setting_decides_what_can_be_passed() {
    let (yard, across) = (floor([0., 20.], 0., [0., 10.]), [0., 10.]);
    let door = [yard.clone(), wall([10., 0.], [10., 4.]), wall([10., 6.], [10., 10.])].concat();
    let beam = [yard.clone(), floor([9., 11.], 1.6, across)].concat();
    let step = [yard, floor([10., 20.], 0.6, across)].concat();
    let hill = [
        floor([0., 8.], 0., across),
        ramp([8., 12.], [0., 3.], across),
        floor([12., 20.], 3., across),
    ];
    let new = Bake::new;
    for (level, height, passes, stops) in [
        (door, 0.0, new().radius(0.6), new().radius(1.05)),
        (beam, 0.0, new().height(1.4), new().height(1.7)),
        (step, 0.6, new().climb(0.6), new().climb(0.45)),
        (hill.concat(), 3.0, new().slope(38.0), new().slope(36.0)),
    ] {
        let costs = [&passes, &stops]
            .map(|bake| cost(&level, bake.clone(), [3., 0., 5.], [17., height, 5.]));
        assert_eq!(costs, [Some(14.0), None], "{passes:?}");
    }
}

#[test]
fn mesh_keeps_the_radius_from_walls_at_any_angle() {
    for_seeds(30, |rng| {
        let radius = pick(rng, &[0.2, 0.6, 1.0]);
        let walls: Vec<_> =
            (0..3).map(|_| [(); 2].map(|()| [(); 2].map(|()| 20.0 * rng.f64()))).collect();
        let mut level = floor([0., 20.], 0., [0., 20.]);
        level.extend(walls.iter().flat_map(|&[from, to]| wall(from, to)));
        let mesh = Bake::new().radius(radius).level(&level).unwrap();
        for ([from, to], step) in
            walls.iter().flat_map(|wall| (0..=40).map(move |step| (wall, step)))
        {
            let [x, z] =
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / 40.0);
            let off = minus(mesh.closest([x, 0.0, z]).unwrap().point, [x, 0.0, z]);
            assert!(dot(off, off).sqrt() >= radius - 1e-6, "{x},{z} is {off:?} from the mesh");
        }
    });
}

#[test]
fn heaps_of_triangles_give_a_mesh_that_can_be_searched() {
    for_seeds(150, |rng| {
        let mut level = floor([-4., 16.], 0., [-4., 16.]);
        let round = if rng.bool() { f64::round } else { std::convert::identity };
        for _ in 0..rng.u8(..50) {
            let (base, rise) = (5.0 * rng.f64(), pick(rng, &[0.0, 0.5, 3.0]));
            let mut corner = || [12.0 * rng.f64(), base + rise * rng.f64(), 12.0 * rng.f64()];
            level.push([(); 3].map(|()| corner().map(round)));
        }
        let bake = Bake::new().radius(pick(rng, &[0.0, 0.2, 0.6])).height(pick(rng, &[1.0, 2.0]));
        let mesh = bake.cell_size(pick(rng, &[0.2, 0.25, 0.5])).level(&level).unwrap();
        assert!((0..10).all(|_| !any_path(&mesh, rng).is_empty()));
    });
}

#[test]
fn bad_levels_and_settings_say_what_to_do() {
    let (new, yard) = (Bake::new, || floor([0., 100.], 0., [0., 100.]));
    let upside_down = yard().iter().map(|&[a, b, c]| [a, c, b]).collect();
    let tower = (0..70).flat_map(|nth| floor([0., 4.], f64::from(nth) * 3.0, [0., 4.])).collect();
    for (bake, level, kind, part) in [
        (new(), vec![], BadInput, "no triangles"),
        (new(), [yard(), floor([0., 1.], f64::NAN, [0., 1.])].concat(), BadInput, "triangle 2"),
        (new(), floor([0., 1e300], 0., [0., 1.]), BadInput, "triangle 0"),
        (new(), wall([0., 0.], [9., 0.]), BadInput, "no triangle faces up"),
        (new(), upside_down, BadInput, "no triangle faces up"),
        (new(), vec![[[1.0; 3]; 3]], BadInput, "no triangle faces up"),
        (new(), floor([0., 1.], 0., [0., 9.]), BadInput, "no floor has room"),
        (new().radius(1e9), yard(), BadInput, "no floor has room"),
        (new().cell_size(1e9), yard(), BadInput, "no floor has room"),
        (new(), tower, BadInput, "62 floors"),
        (new().cell_size(0.001), yard(), InvalidOption, "4 GB of memory"),
        (new().cell_size(1e-300), yard(), InvalidOption, "4 GB of memory"),
        (new(), floor([0., 20_000.], 0., [0., 3.]), InvalidOption, "65,000 cells"),
        (new(), [yard(), floor([0., 1.], 9e3, [0., 1.])].concat(), InvalidOption, "cell_height"),
        (new().radius(-1.0), yard(), InvalidOption, "radius is -1"),
        (new().height(f64::INFINITY), yard(), InvalidOption, "height is inf"),
        (new().climb(2.0), yard(), InvalidOption, "less than the height"),
        (new().slope(90.0), yard(), InvalidOption, "slope is 90"),
        (new().cell_size(f64::NAN), yard(), InvalidOption, "cell_size is NaN"),
        (new().cell_height(0.001), yard(), InvalidOption, "1/250 of the height"),
    ] {
        let error = bake.level(&level).expect_err(part);
        let message = error.to_string();
        assert!(
            error.kind() == kind && message.contains(part) && message.contains("; "),
            "{message}"
        );
    }
}
