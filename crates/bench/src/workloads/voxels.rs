//! Generated voxel maps that, unlike the public ones, are not mostly open space.

use wayfare::{Error, Voxel, Voxels};
use wayfare_testkit::Rng;

const SIZE: [usize; 3] = [96, 96, 48];
const ROOM: usize = 8;

fn anywhere(rng: &mut Rng, margin: usize) -> Voxel {
    SIZE.map(|side| rng.usize(..=side - margin) as i32)
}

fn rock() -> Result<Voxels, Error> {
    let mut voxels = Voxels::new(SIZE)?;
    voxels.fill([0; 3], SIZE, '#').map(|()| voxels)
}

/// A random voxel that is free, or one that is not plain ground.
pub fn spot(rng: &mut Rng, voxels: &Voxels, is_free: bool) -> Voxel {
    loop {
        let spot = anywhere(rng, 1);
        if if is_free { voxels.cost(spot).is_some() } else { voxels.get(spot) != Some('.') } {
            return spot;
        }
    }
}

/// Cubic rooms, with a door in two walls out of five.
pub fn rooms(rng: &mut Rng) -> Result<Voxels, Error> {
    let (mut voxels, [columns, rows, floors]) = (rock()?, SIZE.map(|side| side / ROOM));
    for nth in 0..columns * rows * floors {
        let room = [nth % columns, nth / columns % rows, nth / columns / rows];
        let first = room.map(|at| (at * ROOM) as i32);
        voxels.fill(first, [ROOM - 1; 3], '.')?;
        for axis in 0..3 {
            let mut door = first.map(|at| at + rng.i32(0..ROOM as i32 - 1));
            door[axis] = first[axis] + ROOM as i32 - 1;
            voxels.set(door, if rng.u8(..5) < 2 { '.' } else { '#' })?;
        }
    }
    Ok(voxels)
}

/// Tunnels three voxels wide, which wander through rock from its middle.
pub fn tunnels(rng: &mut Rng) -> Result<Voxels, Error> {
    let (mut voxels, mut at) = (rock()?, SIZE.map(|side| side as i32 / 2));
    for _ in 0..600 {
        let (axis, step) = (rng.usize(..3), if rng.bool() { 1 } else { -1 });
        for _ in 0..rng.usize(5..25) {
            at[axis] = (at[axis] + step).clamp(0, SIZE[axis] as i32 - 3);
            voxels.fill(at, [3; 3], '.')?;
        }
    }
    Ok(voxels)
}

/// Overlapping cubes of cost 1 to 9, and no walls.
pub fn terrain(rng: &mut Rng) -> Result<Voxels, Error> {
    let mut voxels = Voxels::new(SIZE)?;
    for _ in 0..400 {
        let side = rng.usize(4..=20);
        voxels.fill(anywhere(rng, side), [side; 3], f64::from(rng.u8(1..=9)))?;
    }
    Ok(voxels)
}
