//! Baking a list of tiles, on one thread or several.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use wayfare::{Error, Monitor, NavMesh};

use super::config::{Config, TileId};
use super::geometry::Geometry;
use super::object::Object;
use super::tile::{TileBaker, TileInput};

/// A tile, and the objects that reach it.
pub type TileJob<G = Geometry> = (TileId, Vec<Arc<Object<G>>>);

fn has_floor<G: Borrow<Geometry>>(config: &Config, (tile, objects): &TileJob<G>) -> bool {
    objects.iter().any(|object| object.has_floor_in(config, *tile))
}

pub fn bake_tile<G: Borrow<Geometry>>(
    baker: &mut TileBaker,
    config: &Config,
    job @ (tile, objects): &TileJob<G>,
    monitor: Monitor,
) -> Result<Option<NavMesh<3>>, Error> {
    monitor.report(0.0)?;
    if !has_floor(config, job) {
        return Ok(None);
    }
    let mut input = TileInput::default();
    (0..)
        .zip(objects)
        .for_each(|(number, object)| object.add_to(config, *tile, number, &mut input));
    baker.bake(config, *tile, input, monitor)
}

/// The meshes of the tiles that have one, in an order that threads do not affect. The calling thread is one of the `threads`, and is
/// the only one that reports progress.
pub fn bake_tiles<G: Borrow<Geometry> + Send + Sync>(
    config: &Config,
    jobs: &[TileJob<G>],
    threads: usize,
    monitor: Monitor,
) -> Result<Vec<NavMesh<3>>, Error> {
    let mut jobs: Vec<_> = jobs.iter().filter(|job| has_floor(config, job)).collect();
    // The busiest tiles go first, so that the threads finish together.
    jobs.sort_by_cached_key(|(tile, objects)| {
        Reverse(objects.iter().map(|object| object.count_in(*tile)).sum::<usize>())
    });
    let (next, total) = (AtomicUsize::new(0), jobs.len() as f64);
    let work = |monitor: Monitor| {
        let (mut baker, mut meshes) = (TileBaker::default(), Vec::new());
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(job) = jobs.get(index) else { return Ok(meshes) };
            let part = monitor.part(index as f64 / total, (index + 1) as f64 / total);
            let mesh = bake_tile(&mut baker, config, job, part)
                .inspect_err(|_: &Error| next.store(jobs.len(), Relaxed))?;
            meshes.extend(mesh.map(|mesh| (index, mesh)));
        }
    };
    let mut meshes = thread::scope(|scope| {
        // Where a thread cannot be started, as in a browser, the others do its share.
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(Monitor::new())).ok();
        let helpers: Vec<_> = (1..threads.min(jobs.len())).filter_map(start).collect();
        let mut meshes = work(monitor)?;
        for helper in helpers {
            meshes.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok::<_, Error>(meshes)
    })?;
    meshes.sort_by_key(|&(index, _)| index);
    Ok(meshes.into_iter().map(|(_, mesh)| mesh).collect())
}
