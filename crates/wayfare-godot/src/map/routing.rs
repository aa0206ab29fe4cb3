//! Tables of costs, and the k cheapest paths.

use std::num::NonZeroUsize;

use godot::prelude::*;

use super::WayfareMap;
use super::answer::status_name;
use super::coordinates::Coordinates;
use super::options::{Options, read_options};
use super::query::Question;

#[godot_api(secondary)]
impl WayfareMap {
    /// The cheapest cost from each of some points to each of others. `costs[i][j]` is from `from[i]` to
    /// `to[j]`, and is `INF` where there is no path. `quality` is `exact`, or `unproven` if some costs are of
    /// paths that may not be the cheapest. With 0 threads it uses all cores.
    #[func]
    fn cost_table(
        &self,
        from: Variant,
        to: Variant,
        #[opt(default = Options::none())] options: Options,
        #[opt(default = 0)] threads: u32,
    ) -> VarDictionary {
        self.with(|map| {
            let (from, to) = (map.read_all(&from)?, map.read_all(&to)?);
            let threads = NonZeroUsize::new(threads as usize);
            let table = map.cost_table([&from, &to], &read_options(&options, map)?, threads)?;
            let row = |at| PackedFloat64Array::from(&table.costs[at * to.len()..][..to.len()]);
            let costs: Array<PackedFloat64Array> = (0..from.len()).map(row).collect();
            Ok(vdict! { "costs" => &costs, "quality" => table.quality.name() })
        })
    }

    /// The `k` cheapest paths of a graph that visit no node twice. `paths` has the `cost` and the `path` of
    /// each, in order. `status` is `found`, `no_path` or `incomplete`, and `reason` says why there are fewer
    /// than `k`. No other path costs less than `lower_bound`, which is `INF` if there is no other.
    #[func]
    fn k_paths(
        &self,
        from: Variant,
        to: Variant,
        k: u32,
        #[opt(default = Options::none())] options: Options,
    ) -> VarDictionary {
        let question = Question { from: &from, to: &to, options: &options };
        self.with(|map| {
            let ranked = question.ask(map, |query| map.k_paths(query, k as usize))?;
            let describe = |(nodes, cost): &(Vec<u32>, f64)| {
                let path = PackedInt32Array::from_iter(nodes.iter().map(|&node| node as i32));
                vdict! { "cost" => *cost, "path" => &path }
            };
            let paths: Array<VarDictionary> = ranked.paths.iter().map(describe).collect();
            Ok(vdict! {
                "status" => &status_name(ranked.status),
                "reason" => ranked.reason.map_or("", |reason| reason.name()),
                "lower_bound" => ranked.lower_bound.unwrap_or(f64::INFINITY),
                "paths" => &paths,
            })
        })
    }
}
