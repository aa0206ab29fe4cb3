//! Crowds: how well they get through the scenes, and how long a tick takes.

use wayfare::{Grid, NavMesh};
use wayfare_crowd::{AgentOptions, AgentState, Crowd, CrowdMap};
use wayfare_formats::Error;
use wayfare_testkit::Rng;
use wayfare_testkit::crowd::{CrowdRecord, CrowdScene, distance};

use crate::peers::crowds::{self as peers, Run};
use crate::report::Markdown;
use crate::timing::seconds;

pub const TICK: f64 = 1.0 / 30.0;
const SEEDS: u64 = 5;
/// The number of ticks for which the open scene runs.
const OPEN_TICKS: u32 = 300;

fn grid_of(scene: &CrowdScene) -> Result<Grid, Error> {
    Ok(Grid::from_walls(scene.side, scene.side, |cell| scene.is_wall(cell))?)
}

fn mesh_of(scene: &CrowdScene) -> Result<NavMesh, Error> {
    let side = scene.side as f64;
    let floor = [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]];
    let mut mesh = NavMesh::builder().polygon(floor).build()?;
    scene.walls.iter().try_for_each(|wall| mesh.add_obstacle(wall, 0.0).map(drop))?;
    Ok(mesh)
}

fn populate(map: &impl CrowdMap<2>, scene: &CrowdScene) -> Result<Crowd, Error> {
    let mut crowd = Crowd::new(map);
    for walker in &scene.walkers {
        let options = AgentOptions::new().radius(walker.radius).speed(walker.speed);
        let agent = crowd.add(map, walker.at, options)?;
        crowd.set_goal(map, agent, walker.to.unwrap_or(walker.at))?;
    }
    Ok(crowd)
}

/// Plays a scene for two minutes. Also returns the number of agents that say that they have arrived.
fn play(map: &impl CrowdMap<2>, scene: &CrowdScene) -> Result<(CrowdRecord, usize), Error> {
    let (mut crowd, mut record) = (populate(map, scene)?, CrowdRecord::default());
    while record.time < 120.0 {
        crowd.tick(map, TICK)?;
        let positions = crowd.agents().map(|agent| agent.position()).collect();
        record.observe(&scene.walkers, positions, TICK, |_, most| most);
    }
    Ok((record, crowd.agents().filter(|agent| agent.state() == AgentState::Arrived).count()))
}

pub fn scenes(out: &mut Markdown) -> Result<(), Error> {
    out.header(&[
        "Scene",
        "Arrived",
        "Time over walking alone",
        "At rest s",
        "Overlap",
        "From goal",
    ]);
    let circle = CrowdScene::circle as fn(&mut Rng) -> CrowdScene;
    for (name, make) in [
        ("Circle", circle),
        ("Corridor", CrowdScene::corridor),
        ("Door", CrowdScene::door),
        ("Gather", CrowdScene::gather),
    ] {
        let (mut worst, mut arrived) = ([0.0f64; 4], 1.0f64);
        for seed in 0..SEEDS {
            let rng = &mut Rng::with_seed(seed);
            let scene = make(rng).turned(seed as f64);
            for (record, count) in
                [play(&grid_of(&scene)?, &scene)?, play(&mesh_of(&scene)?, &scene)?]
            {
                let ends = scene.walkers.iter().zip(&record.positions);
                let misses = ends.filter_map(|(walker, &at)| Some(distance(walker.to?, at)));
                let (slowdown, miss) =
                    (record.mean_slowdown(&scene.walkers), misses.fold(0.0, f64::max));
                let figures = [slowdown, record.last_motion, 100.0 * record.overlap, miss];
                worst = std::array::from_fn(|nth| worst[nth].max(figures[nth]));
                arrived = arrived.min(count as f64 / scene.walkers.len() as f64);
            }
        }
        let ([slowdown, rest, overlap, miss], arrived) = (worst, 100.0 * arrived);
        let slowdown = if name == "Gather" { String::new() } else { format!("{slowdown:.2}") };
        out.row(format!(
            "| {name} | {arrived:.0}% | {slowdown} | {rest:.0} | {overlap:.0}% | {miss:.1} |"
        ));
    }
    Ok(())
}

fn run(map: &(impl CrowdMap<2> + Sync), scene: &CrowdScene, threads: usize) -> Result<Run, Error> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads can be started");
    let mut crowd = populate(map, scene)?;
    let tick =
        |_| if threads == 1 { crowd.tick(map, TICK) } else { crowd.tick_parallel(map, TICK) };
    let (ticked, seconds) = pool.install(|| seconds(|| (0..OPEN_TICKS).try_for_each(tick)));
    ticked?;
    let agents = crowd.agents().zip(&scene.walkers);
    Ok(Run {
        seconds,
        distance: agents.map(|(agent, walker)| distance(agent.position(), walker.at)).sum(),
    })
}

/// The best of three runs.
fn best<E>(run: impl Fn() -> Result<Run, E>) -> Result<Run, E> {
    let runs = [run()?, run()?, run()?].into_iter();
    Ok(runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there are three"))
}

pub fn speed(out: &mut Markdown, has_peers: bool) -> Result<(), Error> {
    out.header(&[
        "Crowd",
        "Agents",
        "Threads",
        "µs for each agent and tick",
        "Ratio",
        "Mean distance come",
    ]);
    let [small, large] = [[50, 40], [160, 125]]
        .map(|size| CrowdScene::open(&mut Rng::with_seed(1), size).turned(0.3));
    let mut first = None;
    let mut row = |name: &str, scene: &CrowdScene, threads: usize, run: Run| {
        let agents = scene.walkers.len() as f64;
        let micros = 1e6 * run.seconds / agents / f64::from(OPEN_TICKS);
        let (ratio, distance) = (micros / *first.get_or_insert(micros), run.distance / agents);
        out.row(format!(
            "| {name} | {agents} | {threads} | {micros:.2} | {ratio:.2} | {distance:.1} |"
        ));
    };
    let (mesh, grid, large_mesh) = (mesh_of(&small)?, grid_of(&small)?, mesh_of(&large)?);
    row("wayfare, navmesh", &small, 1, best(|| run(&mesh, &small, 1))?);
    row("wayfare, grid", &small, 1, best(|| run(&grid, &small, 1))?);
    let detour = peers::detour as fn(&CrowdScene, u32, f64) -> _;
    for (name, peer) in [("DetourCrowd", detour), ("`landmass`", peers::landmass)] {
        match has_peers.then(|| best(|| peer(&small, OPEN_TICKS, TICK))) {
            Some(Ok(run)) => row(name, &small, 1, run),
            Some(Err(error)) => eprintln!("skipped: {name}: {error}"),
            None => {}
        }
    }
    for threads in [1, 2] {
        row("wayfare, navmesh", &large, threads, best(|| run(&large_mesh, &large, threads))?);
    }
    Ok(())
}
