//! Tables of costs, and the k cheapest paths.

use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use wayfare_runtime::KPaths;
use wayfare_runtime::handles::{PathQuery, Xyz};

use crate::answer::{wayfare_quality, wayfare_reason, wayfare_status};
use crate::arguments::{points, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::export_view;
use crate::options::{wayfare_options, with_options};
use crate::warnings::with_warnings;

/// The cost from each of some starts to each of some goals.
#[repr(C)]
pub struct wayfare_costs {
    /// costs[i * columns + j] is the cost from start i to goal j. It is INFINITY where there is no path.
    pub costs: *const f64,
    pub rows: usize,
    pub columns: usize,
    /// Exact, or unproven if some costs are of paths that may not be the cheapest, as over a navmesh's slopes.
    pub quality: wayfare_quality,
}

/// One of the k cheapest paths.
#[repr(C)]
pub struct wayfare_ranked_path {
    pub cost: f64,
    /// From the start to the goal, both included.
    pub path: *const wayfare_point,
    pub path_length: usize,
}

/// The cheapest paths, in order of cost. No path that is left out is cheaper than one that is listed.
/// Later releases may add fields at the end.
#[repr(C)]
pub struct wayfare_ranked_paths {
    /// Found if these are the k cheapest or all that there are. Otherwise no path, or incomplete.
    pub status: wayfare_status,
    /// Why there are fewer than k.
    pub reason: wayfare_reason,
    /// No path that is left out costs less than this. NaN if it is proven that there is none.
    pub lower_bound: f64,
    pub paths: *const wayfare_ranked_path,
    pub paths_length: usize,
}

/// Makes a table of the cheapest cost from each start to each goal. With 0 `threads` it uses all cores.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_cost_table(
    map: Option<&wayfare_map>,
    from: *const wayfare_point,
    from_length: usize,
    to: *const wayfare_point,
    to_length: usize,
    threads: usize,
    options: Option<&wayfare_options>,
    table: Option<&mut MaybeUninit<*mut wayfare_costs>>,
) -> wayfare_code {
    guard(|| {
        write_output(table, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let ends =
                unsafe { [points(from, from_length, "from")?, points(to, to_length, "to")?] };
            let threads = NonZeroUsize::new(threads);
            let table = with_warnings(map, |handle| {
                with_options(options, |options| handle.cost_table(ends, options, threads))
            })?;
            Ok(export_view(table, |table| wayfare_costs {
                costs: table.costs.as_ptr(),
                rows: from_length,
                columns: to_length,
                quality: table.quality.into(),
            }))
        })
    })
}

/// Makes a list of the k cheapest paths of a graph that visit no node twice. Budgets are for all of them together.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_k_paths(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: wayfare_point,
    k: usize,
    options: Option<&wayfare_options>,
    paths: Option<&mut MaybeUninit<*mut wayfare_ranked_paths>>,
) -> wayfare_code {
    let (from, to) = (from.xyz(), &[to.xyz()]);
    let rank = || {
        with_warnings(map, |handle| {
            with_options(options, |options| handle.k_paths(PathQuery { from, to, options }, k))
        })
    };
    guard(|| write_output(paths, || rank().map(|ranked| export_paths(&ranked))))
}

fn export_paths(ranked: &KPaths) -> *mut wayfare_ranked_paths {
    let points = |nodes: &[u32]| nodes.iter().map(|&node| [node.into(), 0.0, 0.0]).collect();
    let paths: Vec<Vec<Xyz>> = ranked.paths.iter().map(|(nodes, _)| points(nodes)).collect();
    let views = Vec::from_iter(paths.iter().zip(&ranked.paths).map(|(path, &(_, cost))| {
        wayfare_ranked_path { cost, path: path.as_ptr().cast(), path_length: path.len() }
    }));
    export_view((paths, views), |(_, views)| wayfare_ranked_paths {
        status: ranked.status.into(),
        reason: ranked.reason.map_or(wayfare_reason::None, Into::into),
        lower_bound: ranked.lower_bound.unwrap_or(f64::NAN),
        paths: views.as_ptr(),
        paths_length: views.len(),
    })
}
