//! Baking levels and baking them again after an edit, beside Recast. Random points on the meshes.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use wayfare::{Error, MeshQuery, NavMesh, Query, Searcher};
use wayfare_bake::{Bake, Geometry};
use wayfare_testkit::level::Triangle;
use wayfare_testkit::{Rng, pick};

use crate::HEAP;
use crate::peers::recast;
use crate::report::Markdown;
use crate::timing::{ask_once, best_micros};
use crate::workloads::levels::{Workload, baker};

const REBAKES: usize = 10;
const POINTS: usize = 200;
/// How far the goal of a short query is from its start, in metres.
const SHORT: f64 = 5.0;

/// The mesh, the best time in milliseconds, and the most megabytes in use during a bake.
fn bake(baker: &Bake, triangles: &[Triangle]) -> Result<(NavMesh<3>, f64, f64), Error> {
    let (mut mesh, before) = (None, HEAP.current_usage());
    HEAP.reset_peak_usage();
    let micros = best_micros(|| {
        mesh = None;
        mesh = Some(baker.level(triangles));
    });
    let megabytes = (HEAP.peak_usage() - before) as f64 / 1e6;
    Ok((mesh.expect("one run or more")?, micros / 1e3, megabytes))
}

/// The best milliseconds to remove the wall of a live level and bring its mesh up to date.
fn rebake_millis(Workload { triangles, wall, .. }: &Workload) -> Result<f64, Error> {
    let rest = Geometry::from(&[&triangles[..wall.start], &triangles[wall.end..]].concat()[..]);
    let wall = Geometry::from(&triangles[wall.clone()]);
    let (mut level, mut mesh) = baker().live([("rest", rest), ("wall", wall.clone())])?;
    let mut best = f64::INFINITY;
    for _ in 0..REBAKES {
        let start = Instant::now();
        level.remove_geometry("wall")?;
        level.rebake(&mut mesh)?;
        best = best.min(start.elapsed().as_secs_f64() * 1e3);
        level.set_geometry("wall", wall.clone())?;
        level.rebake(&mut mesh)?;
    }
    Ok(best)
}

/// The mean microseconds of a random point, and of a short query that has a path.
fn random_point_micros(mesh: &NavMesh<3>) -> Result<[f64; 2], Error> {
    let (rng, polygons) = (&mut Rng::with_seed(2), Vec::from_iter(mesh.polygons()));
    let mut queries = Vec::new();
    for _ in 0..POINTS {
        let outline = mesh.outline(pick(rng, &polygons))?;
        let from = [0, 1, 2]
            .map(|axis| outline.iter().map(|at| at[axis]).sum::<f64>() / outline.len() as f64);
        let (sin, cos) = (TAU * rng.f64()).sin_cos();
        let to = mesh.slide(from, [from[0] + SHORT * cos, from[1], from[2] + SHORT * sin])?;
        queries.push([from, to]);
    }
    let (mut searcher, mut unit) = (Searcher::new(), MeshQuery::new());
    unit.random_point(mesh, queries[0][0], || 0.5)?;
    let (query, paths) = ask_once(&queries, |&[from, to]| {
        black_box(searcher.path(mesh, &Query::new(from, to))).map(drop)
    });
    let (point, points) =
        ask_once(&queries, |&[from, _]| unit.random_point(mesh, from, || rng.f64()).map(drop));
    paths.into_iter().chain(points).collect::<Result<(), _>>()?;
    Ok([point, query])
}

/// Three cells of a row: a count of Recast's, its time, and that time over ours.
fn beside(peer: Option<(usize, f64)>, millis: f64) -> String {
    peer.map_or("| |".into(), |(count, peer)| format!("{count} | {peer:.1} | {:.2}", peer / millis))
}

pub fn speed(out: &mut Markdown, levels: &[Workload], peers: bool) -> Result<(), Error> {
    out.header(&[
        "Level",
        "Triangles",
        "Polygons",
        "Peak MB",
        "Bake ms",
        "Recast's polygons",
        "Recast ms",
        "Times Recast",
        "Speed-up on two threads",
    ]);
    let (mut rebakes, mut points) = (Vec::new(), Vec::new());
    for level @ Workload { name, triangles, wall, .. } in levels {
        let peer = peers.then(|| recast::run_or_skip(level, &[])).flatten();
        let (mesh, millis, megabytes) = bake(&baker(), triangles)?;
        out.row(format!(
            "| {name} | {} | {} | {megabytes:.0} | {millis:.1} | {} | {:.2} |",
            triangles.len(),
            mesh.polygons().count(),
            beside(peer.as_ref().map(|peer| (peer.polygons, peer.bake_millis)), millis),
            millis / bake(&baker().threads(2), triangles)?.1
        ));
        if !wall.is_empty() {
            let millis = rebake_millis(level)?;
            let peer = peer.map(|peer| (peer.rebuilt_tiles, peer.rebuild_millis));
            rebakes.push(format!("| {name} | {millis:.1} | {} |", beside(peer, millis)));
        }
        let [point, query] = random_point_micros(&mesh)?;
        points.push(format!("| {name} | {point:.2} | {query:.2} |"));
    }
    if !rebakes.is_empty() {
        out.header(&["Level", "Rebake ms", "Recast's tiles", "Recast ms", "Times Recast"]);
        rebakes.into_iter().for_each(|row| out.row(row));
    }
    out.header(&["Level", "`random_point` µs", "Short query µs"]);
    points.into_iter().for_each(|row| out.row(row));
    Ok(())
}
