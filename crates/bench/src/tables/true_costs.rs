//! Paths over slopes, roads and mud, beside Detour with the same costs.

use wayfare::{Error, MeshQuery, NavMesh, Prepare, Query, Searcher};
use wayfare_bake::{Geometry, Surface as Material};
use wayfare_testkit::Rng;
use wayfare_testkit::level::Countryside;
use wayfare_testkit::mesh::surface::{Place, Surface};

use crate::peers::recast;
use crate::report::Markdown;
use crate::timing::{ask_once, seconds};
use crate::workloads::levels::{Workload, baker, countryside};

const QUERIES: usize = 1000;
/// The oracle is slow, so it answers only this many of them.
const CHECKED: usize = 50;
/// The oracle's pieces of each edge.
const PIECES: u32 = 8;

fn bake(level: &Workload) -> Result<NavMesh<3>, Error> {
    let mut geometry = Geometry::new();
    for (&triangle, &area) in level.triangles.iter().zip(&level.classes) {
        geometry.add(triangle, Material { area, ..Material::default() });
    }
    baker().objects(&[geometry])
}

fn surface(mesh: &NavMesh<3>) -> Result<Surface, Error> {
    let mut triangles = Vec::new();
    for polygon in mesh.polygons() {
        let (outline, class) = (mesh.outline(polygon)?, mesh.area(polygon)?);
        triangles
            .extend(outline[1..].windows(2).map(|side| ([outline[0], side[0], side[1]], class)));
    }
    Ok(Surface { triangles, costs: Countryside::COSTS.into() })
}

/// Pairs of random points on the ground.
fn random_ends(mesh: &NavMesh<3>, count: usize) -> Result<Vec<[Place; 2]>, Error> {
    let (mut rng, mut unit) = (Rng::with_seed(3), MeshQuery::new());
    let corner = unit.closest(mesh, [0.0; 3]).expect("the level has ground").point;
    let mut point = || unit.random_point(mesh, corner, || rng.f64());
    (0..count).map(|_| Ok([point()?, point()?])).collect()
}

fn priced([from, to]: [Place; 2]) -> Query<Place> {
    Countryside::COSTS
        .iter()
        .fold(Query::new(from, to), |query, &(class, cost)| query.cost(class, cost))
}

/// The mean microseconds of a query, and each cost.
fn ask(mesh: &NavMesh<3>, ends: &[[Place; 2]]) -> Result<(f64, Vec<Option<f64>>), Error> {
    let (mut searcher, queries) =
        (Searcher::new(), Vec::from_iter(ends.iter().copied().map(priced)));
    let (micros, costs) =
        ask_once(&queries, |query| searcher.path(mesh, query).map(|it| it.cost()));
    Ok((micros, costs.into_iter().collect::<Result<_, _>>()?))
}

pub fn speed(out: &mut Markdown, peers: bool) -> Result<(), Error> {
    let level = countryside();
    let mesh = bake(&level)?;
    let (ends, surface) = (random_ends(&mesh, 2 * QUERIES)?, surface(&mesh)?);
    let (ends, others) = ends.split_at(QUERIES);
    let oracle = Vec::from_iter(
        ends[..CHECKED].iter().map(|&[from, to]| surface.cheapest(from, to, PIECES)),
    );
    let detour = peers.then(|| recast::run_or_skip(&level, ends)).flatten();
    out.header(&["Search", "µs", "Times Detour's speed", "Mean cost over the oracle's", "Worst"]);
    let mut row = |name: &str, (micros, costs): (f64, Vec<Option<f64>>)| {
        let ratios = Vec::from_iter(
            costs.iter().zip(&oracle).filter_map(|(cost, least)| Some((*cost)? / least)),
        );
        let (mean, worst) = (
            ratios.iter().sum::<f64>() / ratios.len() as f64,
            ratios.iter().copied().fold(0.0, f64::max),
        );
        let speed = detour
            .as_ref()
            .map_or(String::new(), |peer| format!("{:.2}", peer.query_micros / micros));
        out.row(format!("| {name} | {micros:.0} | {speed} | {mean:.3} | {worst:.3} |"));
    };
    if let Some(peer) = &detour {
        row("Detour", (peer.query_micros, peer.costs.clone()));
    }
    row("`auto`, from a fresh bake", ask(&mesh, ends)?);
    let warm = bake(&level)?;
    ask(&warm, others)?;
    row("`auto`, after other queries", ask(&warm, ends)?);
    let mut mesh = bake(&level)?;
    let (prepared, time) = seconds(|| mesh.prepare(&Prepare::new()));
    prepared?;
    row(&format!("Prepared, in {time:.1} s"), ask(&mesh, ends)?);

    out.header(&["Unprepared", "First µs", "Later µs", "Time over a point's"]);
    let mut point = None;
    for radius in [0.0, 1.0, 2.0] {
        let mut searcher = Searcher::new();
        let mut ask = |&ends: &[Place; 2]| {
            searcher.path(&warm, &priced(ends).radius(radius).snap(3.0)).map(drop)
        };
        let [(first, _), _, (later, answers)] =
            [&others[..1], &others[1..], ends].map(|ends| ask_once(ends, &mut ask));
        answers.into_iter().collect::<Result<(), _>>()?;
        out.row(format!(
            "| `radius` {radius} | {first:.0} | {later:.0} | {:.2} |",
            later / *point.get_or_insert(later)
        ));
    }
    Ok(())
}
