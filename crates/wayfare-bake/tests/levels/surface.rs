//! Baked meshes, held against the triangles that they came from.

use wayfare::NavMesh;
use wayfare_bake::Bake;
use wayfare_formats::{Level, gltf, obj, open_level};
use wayfare_testkit::{Rng, data, for_seeds, pick};

use crate::common::*;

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
                // Unlike the cost over slopes, Polyanya's lower bound is exact.
                let query = wayfare::Query::new(from, to).algorithm(wayfare::Algorithm::Polyanya);
                wayfare::Searcher::new().path(mesh, &query).unwrap().lower_bound().unwrap()
            });
            assert!((a - b).abs() < 1e-3, "{path:?}: {a} and {b}");
        });
    }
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
        assert!((26.0..34.0).contains(&answer.lower_bound().unwrap()), "{answer:?}");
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
        let lengths = 14.0_f64.hypot(height)..=14.0 + height;
        assert!(
            costs[0].is_some_and(|cost| lengths.contains(&cost)) && costs[1].is_none(),
            "{costs:?} {passes:?}"
        );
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
fn step_of_exactly_the_climb_is_climbed_and_a_higher_one_is_not() {
    for_seeds(60, |rng| {
        let (radius, climb, angle) =
            (0.2 + 0.5 * rng.f64(), 0.1 + 0.8 * rng.f64(), pick(rng, &[0.0, 0.3]));
        let (bake, base) = (Bake::new().radius(radius).height(1.8).climb(climb), 9.0 * rng.f64());
        let passes = [climb, 1.01 * climb].map(|rise| {
            let level =
                [floor([-4., 0.], base, [-2., 2.]), cuboid([0., base, -2.], [4., base + rise, 2.])];
            cost(
                &turned(&level.concat(), [0.0; 2], angle),
                bake.clone(),
                [-2., base, 0.],
                [2., base + rise, 0.],
            )
            .is_some()
        });
        assert_eq!(passes, [true, false], "{bake:?}");
    });
}

#[test]
fn size_of_the_tiles_does_not_change_what_is_joined() {
    for_seeds(40, |rng| {
        let mut level = two_floors();
        for _ in 0..6 {
            let [x, z] = [30.0 * rng.f64(), 5.0 + 7.0 * rng.f64()];
            level.extend(turned(
                &cuboid([x, 0., z], [x + 2., 0.8 * rng.f64(), z + 1.]),
                [x, z],
                7.0 * rng.f64(),
            ));
        }
        let [small, large] = [1.6 + 6.0 * rng.f64(), 60.0]
            .map(|size| Bake::new().tile_size(size).level(&level).unwrap());
        assert_eq!(small.region_count(), large.region_count());
        let [a, b] = [small, large]
            .map(|mesh| mesh.path([1., 0., 1.], [25., 4., 2.]).unwrap().cost().unwrap());
        assert!((a - b).abs() < 0.1, "{a} and {b}");
    });
}

#[test]
fn spiral_ramp_leads_up_through_every_turn() {
    let at = |step: u32, radius: f64| {
        let angle = f64::from(step) * std::f64::consts::TAU / 24.0;
        [radius * angle.cos(), f64::from(step) / 8.0, radius * angle.sin()]
    };
    let quad = |step| {
        [
            [at(step, 1.5), at(step + 1, 1.5), at(step + 1, 6.0)],
            [at(step, 1.5), at(step + 1, 6.0), at(step, 6.0)],
        ]
    };
    let level: Vec<_> = (0..96).flat_map(quad).collect();
    for tile_size in [3.0, 100.0] {
        let moved: Vec<_> =
            level.iter().map(|triangle| triangle.map(|at| minus(at, [-9., 0., -9.]))).collect();
        let mesh = Bake::new().tile_size(tile_size).level(&moved).unwrap();
        let [from, to] = [2, 94].map(|step| minus(at(step, 4.0), [-9., 0., -9.]));
        assert!((50.0..70.0).contains(&mesh.path(from, to).unwrap().cost().unwrap()));
        assert!(mesh.region_count() == 1 && check_paths(&moved, &mesh, 0.15) > 0.95);
    }
}

#[test]
fn no_mesh_is_left_inside_a_solid_and_a_room_keeps_its_floor() {
    let (yard, pillar) = (floor([0., 30.], 0., [0., 30.]), cuboid([12., 0., 12.], [18., 5., 18.]));
    let open_below: Vec<_> =
        pillar.iter().copied().filter(|face| face.iter().any(|at| at[1] > 0.0)).collect();
    let room = flipped(&cuboid([0.; 3], [30., 4., 30.]));
    let rock = cuboid([-5.; 3], [35., 9., 35.]);
    let roof = floor([10., 20.], 3., [10., 20.]);
    for (level, is_open) in [
        (vec![&yard, &pillar], false),
        (vec![&yard, &pillar, &pillar], false),
        (vec![&yard, &open_below], false),
        (vec![&yard, &turned(&pillar, [15.; 2], 0.4), &roof], false),
        (vec![&room, &pillar], false),
        (vec![&rock, &room, &pillar], false),
        (vec![&rock, &room], true),
        (vec![&yard, &roof], true),
    ] {
        let mesh =
            Bake::new().level(&level.into_iter().flatten().copied().collect::<Vec<_>>()).unwrap();
        assert_eq!([15., 5.].map(|x| mesh.locate([x, 0., 15.]).is_some()), [is_open, true]);
    }
}
