//! Rebaking a level as its objects change.

use std::collections::BTreeMap;

use wayfare::{Link, MapFile, NavMesh};
use wayfare_bake::{Bake, Geometry, LiveLevel};
use wayfare_testkit::{Rng, for_seeds, pick};

use crate::common::*;

/// Every polygon with its area and its walls, and every link, in an order that ids do not affect.
fn contents(mesh: &NavMesh<3>) -> Vec<String> {
    let polygons = mesh.polygons().map(|id| {
        let is_open: Vec<_> = mesh.neighbours(id).unwrap().iter().map(Option::is_some).collect();
        format!("{:?} {:?} {is_open:?}", mesh.outline(id), mesh.area(id))
    });
    let mut all: Vec<_> = polygons.chain(mesh.links().map(|link| format!("{link:?}"))).collect();
    all.sort();
    all
}

fn any_object(rng: &mut Rng) -> Geometry {
    let [x, z] = [0; 2].map(|_| 34.0 * rng.f64() - 4.0);
    let ([width, depth], height) =
        ([0; 2].map(|_| 0.2 + 8.0 * rng.f64()), pick(rng, &[0.0, 0.4, 3.0]));
    let shape = match rng.bool() {
        true => cuboid([x, 0., z], [x + width, height, z + depth]),
        false => ramp([x, x + width], [0., height], [z, z + depth]),
    };
    let shape = turned(&shape, [x, z], pick(rng, &[0.0, 1.0]) * 7.0 * rng.f64());
    match rng.u8(..8) {
        0 => Geometry::new().add_volume(&shape, 'v').clone(),
        _ => made_of(pick(rng, &['.', '.', 'w']), &shape),
    }
}

fn walled_yard() -> (LiveLevel, NavMesh<3>) {
    let mut gate = Geometry::cuboid([49., 0., 0.], [50., 3., 9.]);
    gate.inside("castle");
    let objects = [("yard", made_of('.', &floor([0., 100.], 0., [0., 9.]))), ("gate", gate)];
    Bake::new().tile_size(8.0).live(objects).unwrap()
}

fn crossing(mesh: &NavMesh<3>) -> Option<f64> {
    mesh.path([2., 0., 4.], [98., 0., 4.]).unwrap().cost()
}

#[test]
fn mesh_equals_a_fresh_bake_after_any_edits() {
    for_seeds(25, |rng| {
        let bake = Bake::new().tile_size(pick(rng, &[6.0, 12.8])).jump_down(pick(rng, &[0.0, 4.0]));
        let mut objects = BTreeMap::from([("ground".to_owned(), made_of('.', &two_floors()))]);
        let (mut level, mut mesh) = bake.live(objects.clone()).unwrap();
        for _ in 0..6 {
            for _ in 0..rng.u8(1..4) {
                let name = rng.u8(..6).to_string();
                if rng.u8(..3) == 0 {
                    assert_eq!(
                        level.remove_geometry(&name).is_ok(),
                        objects.remove(&name).is_some()
                    );
                } else {
                    objects.insert(name.clone(), any_object(rng));
                    level.set_geometry(&name, objects[&name].clone()).unwrap();
                }
            }
            if rng.u8(..4) == 0 {
                level = LiveLevel::from_bytes(&level.to_bytes()).unwrap();
                mesh = MapFile::from_bytes(&MapFile::from(mesh).to_bytes())
                    .unwrap()
                    .navmesh()
                    .unwrap();
            }
            level.rebake(&mut mesh).unwrap();
            let mut shuffled: Vec<_> = objects.values().cloned().collect();
            rng.shuffle(&mut shuffled);
            let fresh = bake.clone().threads(rng.usize(1..4)).objects(&shuffled).unwrap();
            assert!(contents(&mesh) == contents(&fresh));
            assert_eq!(mesh.region_count(), fresh.region_count());
        }
    });
}

#[test]
fn rebake_touches_only_the_tiles_near_the_change_and_keeps_what_was_added() {
    let (mut level, mut mesh) = walled_yard();
    let far = mesh.locate([90., 0., 4.]).unwrap().polygon;
    let fence = mesh.add_obstacle(&[[49.5, 0., 0.], [49.5, 0., 9.]], 0.2).unwrap();
    mesh.add_link(Link::new([47., 0., 4.], [52., 0., 4.], 9.0)).unwrap();
    level.remove_geometry("castle").unwrap();
    assert!(level.dirty_tiles() <= 6 && level.objects().eq(["yard"]));
    level.rebake(&mut mesh).unwrap();
    assert!(mesh.has_polygon(far) && mesh.changed() > 0);
    assert_eq!(crossing(&mesh), Some(100.0));
    mesh.remove_obstacle(fence).unwrap();
    assert_eq!(crossing(&mesh), Some(96.0));
    assert!(level.remove_geometry("gate").unwrap_err().to_string().contains("yard"));
}

#[test]
fn rebake_runs_in_slices_on_another_thread_while_the_level_changes() {
    let (mut level, mut mesh) = walled_yard();
    level.remove_geometry("gate").unwrap();
    let (mut first, overtaken) = (level.begin_rebake(), level.begin_rebake());
    let worker = std::thread::spawn(move || {
        while first.step().unwrap() {}
        first
    });
    level.set_geometry("rubble", Geometry::cuboid([48., 0., 0.], [52., 2., 9.])).unwrap();
    assert_eq!(crossing(&mesh), None);
    level.finish_rebake(worker.join().unwrap(), &mut mesh).unwrap();
    assert!(crossing(&mesh).is_some() && level.dirty_tiles() > 0);
    level.rebake(&mut mesh).unwrap();
    level.finish_rebake(overtaken, &mut mesh).unwrap();
    assert_eq!((crossing(&mesh), level.dirty_tiles()), (None, 0));
}

#[test]
fn damaged_level_is_refused_or_read_without_a_panic() {
    let bytes = walled_yard().0.to_bytes();
    assert!((0..bytes.len()).all(|len| LiveLevel::from_bytes(&bytes[..len]).is_err()));
    for_seeds(200, |rng| {
        let mut bytes = bytes.clone();
        let at = rng.usize(..bytes.len());
        bytes[at] ^= 1 << rng.u8(..8);
        if let Ok(level) = LiveLevel::from_bytes(&bytes) {
            assert_eq!(level.objects().count(), 2);
        }
    });
}

/// A bake with jumps reads every triangle, and reads further around each tile.
#[test]
fn mesh_does_not_depend_on_how_much_of_the_level_a_tile_reads() {
    for_seeds(30, |rng| {
        let mut level = floor([0., 12.], 0., [0., 12.]);
        for _ in 0..40 {
            let (base, rise) = (8.0 * rng.f64() - 1.0, pick(rng, &[0.0, 0.5, 3.0]));
            let [x, z] = [0; 2].map(|_| 14.0 * rng.f64() - 3.0);
            level.push(
                [(); 3]
                    .map(|()| [x + 4.0 * rng.f64(), base + rise * rng.f64(), z + 4.0 * rng.f64()]),
            );
        }
        let bake = Bake::new().radius(0.3).tile_size(5.0);
        let [plain, with_jumps] =
            [0.0, 1e-3].map(|drop| bake.clone().jump_down(drop).level(&level).unwrap());
        assert!(contents(&plain) == contents(&with_jumps));
    });
}
