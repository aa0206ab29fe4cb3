//! Adding and removing small obstacles on navmeshes.

use std::f64::consts::{FRAC_PI_2, TAU};

use wayfare::{Error, NavMesh};
use wayfare_testkit::mesh::Point;
use wayfare_testkit::mesh::plane::{between, rectangle};
use wayfare_testkit::{Rng, pick};

use crate::report::Markdown;
use crate::timing::seconds;
use crate::workloads::{is_chosen, meshes};

const OBSTACLES: usize = 1000;

/// A mesh of `count` by `count` squares, of which about one in ten is left out.
fn squares(count: u16, side: f64) -> Result<NavMesh, Error> {
    let (rng, mut builder) = (&mut Rng::with_seed(3), NavMesh::<2>::builder());
    for cell in (0..count).flat_map(|y| (0..count).map(move |x| [x, y])) {
        if cell == [0, 0] || rng.u8(..10) > 0 {
            builder.polygon(rectangle(cell.map(|at| side * f64::from(at)), [side; 2]));
        }
    }
    builder.build()
}

/// A square of side 1, at any angle, with its centre in a polygon.
fn random_square_in(rng: &mut Rng, outline: &[Point]) -> [Point; 4] {
    let first = rng.usize(..outline.len());
    let [a, b, c] = [0, 1, 2].map(|step| outline[(first + step) % outline.len()]);
    let ([x, y], turn) = (between(a, between(b, c, rng.f64()), rng.f64().sqrt()), TAU * rng.f64());
    [0.0, 1.0, 2.0, 3.0].map(|quarter| {
        let (sin, cos) = (turn + FRAC_PI_2 * quarter).sin_cos();
        [x + cos * 0.5_f64.sqrt(), y + sin * 0.5_f64.sqrt()]
    })
}

/// Times an edit while a snapshot is held, as a running search would hold one.
fn timed<T>(mesh: &mut NavMesh, times: &mut Vec<f64>, edit: impl FnOnce(&mut NavMesh) -> T) -> T {
    let _snapshot = mesh.clone();
    let (result, time) = seconds(|| edit(mesh));
    times.push(1e6 * time);
    result
}

/// Adds all the obstacles, then removes them in another order.
fn time_edits(out: &mut Markdown, name: &str, mut mesh: NavMesh) -> Result<(), Error> {
    let (rng, polygons) = (&mut Rng::with_seed(5), mesh.polygons().collect::<Vec<_>>());
    let outlines = (0..OBSTACLES)
        .map(|_| mesh.outline(pick(rng, &polygons)).map(|outline| random_square_in(rng, &outline)))
        .collect::<Result<Vec<_>, _>>()?;
    let (mut ids, mut adding, mut removing) = (Vec::new(), Vec::new(), Vec::new());
    for outline in &outlines {
        ids.push(timed(&mut mesh, &mut adding, |mesh| mesh.add_obstacle(outline, 0.0))?);
    }
    rng.shuffle(&mut ids);
    for id in ids {
        timed(&mut mesh, &mut removing, |mesh| mesh.remove_obstacle(id))?;
    }
    let [add, remove] = [adding, removing].map(|mut times| {
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        format!("{mean:.0} | {:.0}", times[times.len() * 99 / 100])
    });
    out.row(format!("| {name} | {} | {add} | {remove} |", polygons.len()));
    Ok(())
}

/// Times the meshes whose names contain one of `names`.
pub fn speed(out: &mut Markdown, names: &[String]) -> Result<(), wayfare_formats::Error> {
    let public = meshes::load(names)?;
    out.header(&["Mesh", "Polygons", "Add µs", "Add p99 µs", "Remove µs", "Remove p99 µs"]);
    for workload in public {
        time_edits(out, workload.name, workload.mesh)?;
    }
    for (name, count, side) in
        [("generated-small", 105, 2.0), ("generated-large", 1054, 2.0), ("crowded", 1, 100.0)]
    {
        if is_chosen(name, names) {
            time_edits(out, name, squares(count, side)?)?;
        }
    }
    Ok(())
}
