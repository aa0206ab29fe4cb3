//! Tables of costs, and the k cheapest paths.

use std::num::NonZeroUsize;

use wayfare::Quality;

use super::{MapHandle, PathQuery, Xyz, points};
use crate::threads::Threads;
use crate::{Error, KPaths, Options};

/// The most costs in one table. WebAssembly has room for fewer.
const MAX_COSTS: usize = if cfg!(target_family = "wasm") { 1 << 25 } else { 1 << 27 };

/// The cost from each of some starts to each of some goals.
#[derive(Clone, Debug)]
pub struct CostTable {
    /// A row for each start, one after another. A cost is infinite where there is no path.
    pub costs: Vec<f64>,
    /// `Exact`, or `Unproven` if some costs are of paths that may not be the cheapest.
    pub quality: Quality,
}

impl MapHandle {
    /// A table that is the same on any number of threads. With none given, it uses all cores.
    pub fn cost_table(
        &self,
        [from, to]: [&[Xyz]; 2],
        options: &Options,
        threads: Option<NonZeroUsize>,
    ) -> Result<CostTable, Error> {
        let (rows, columns) = (from.len(), to.len());
        if rows.saturating_mul(columns) > MAX_COSTS {
            return Err(Error::bad_input(format!(
                "a table of {rows} by {columns} has more than {MAX_COSTS} costs; ask for some rows at a time"
            )));
        }
        let (map, options) = (self.map()?.clone(), options.untraced()?);
        let pool = threads.map_or_else(Threads::all, |count| Threads::exactly(count.get()))?;
        let (table, quality) = pool.run(|| options.cost_table(&map, &points(from), &points(to)))?;
        let mut costs = Vec::with_capacity(rows * columns);
        costs.extend(table.into_iter().flatten().map(|cost| cost.unwrap_or(f64::INFINITY)));
        Ok(CostTable { costs, quality })
    }

    /// The `k` cheapest paths of a graph that visit no node twice.
    pub fn k_paths(&self, query: PathQuery, k: usize) -> Result<KPaths, Error> {
        let map = self.map()?.clone();
        query.request()?.k_paths(&map, k)
    }
}
