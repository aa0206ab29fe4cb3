//! Finding the paths that an edit broke: a watcher against walking them all.

use wayfare::{Error, PathWatcher, Query, Searcher};
use wayfare_testkit::Rng;

use super::edits::random_cell;
use crate::report::Markdown;
use crate::timing::seconds;
use crate::workloads::grids::Workload;

const EDITS: usize = 50;

pub fn speed(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&["Map", "Paths", "Broken by an edit", "`watch` µs", "`poll` µs", "Walking all µs"]);
    for Workload { name, grid, queries } in workloads {
        let (mut searcher, mut paths) = (Searcher::new(), Vec::new());
        for &[from, to] in queries {
            let query = Query::new(from, to);
            paths.extend(
                searcher.path(grid, &query)?.path().map(|path| (path.to_vec(), query.clone())),
            );
        }
        let mut watcher = PathWatcher::new(grid);
        let (watched, watching) = seconds(|| {
            (0..)
                .zip(&paths)
                .try_for_each(|(key, (path, query))| watcher.watch(grid, key, path, query))
        });
        watched?;
        let (rng, mut broken, mut polling, mut walking) = (&mut Rng::with_seed(4), 0, 0.0, 0.0);
        for _ in 0..EDITS {
            let mut edited = grid.clone();
            let free = std::iter::repeat_with(|| random_cell(rng, grid))
                .find(|&cell| grid.clearance(cell) >= 3);
            edited.fill(free.expect("the search for a site has no end"), [3, 3], '#')?;
            let (breaks, polled) = seconds(|| watcher.poll(&edited));
            let (expected, walked) = seconds(|| {
                let keyed = (0..).zip(&paths);
                Vec::from_iter(keyed.filter_map(|(key, (path, query))| {
                    Some((key, edited.first_break(path, query)?))
                }))
            });
            assert_eq!(breaks, expected, "{name}");
            (broken, polling, walking) =
                (broken + breaks.len(), polling + polled, walking + walked);
            for (key, _) in breaks {
                let (path, query) = &paths[key as usize];
                watcher.watch(grid, key, path, query)?;
            }
            assert_eq!(watcher.poll(grid), []);
        }
        let [broken, polling, walking] =
            [broken as f64, 1e6 * polling, 1e6 * walking].map(|sum| sum / EDITS as f64);
        out.row(format!(
            "| {name} | {} | {broken:.1} | {:.0} | {polling:.0} | {walking:.0} |",
            paths.len(),
            1e6 * watching / paths.len() as f64
        ));
    }
    Ok(())
}
