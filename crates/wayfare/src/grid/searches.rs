//! The kernels of Dijkstra's algorithm, A* and jump point search on a grid.

use super::Cell;
use super::jumps::{Jumps, Room};
use super::layout::Layout;
use super::plan::{Method, Plan};
use super::steps::Steps;
use super::target::AnyGoal;
use super::trail::Trail;
use crate::error::Error;
use crate::landmarks::Landmarks;
use crate::lattice::{Lattice, Pages, Units};
use crate::query::Points;
use crate::search::{Arena, Buckets, Eager, Kernel, Lanes, Order, PairIndex, Progress, Run, Visit};

/// For searches whose nodes are scattered.
pub type SparseKernel = Kernel<Arena<Cell, u64, PairIndex>, Eager<u64, u32>>;

#[derive(Clone, Default)]
pub struct Searches {
    pub lanes: Kernel<Pages<2>, Lanes<Cell>>,
    pub heap: Kernel<Pages<2>, Buckets<Cell>>,
    /// Whether `heap` has the pages, which it shares with `lanes`.
    heap_has_pages: bool,
    pub jumps: SparseKernel,
    pub room: Option<Room>,
}

impl Searches {
    pub fn begin(
        &mut self,
        layout: &Layout,
        (method, order): (Method, Order),
        units: &Units,
        from: Cell,
    ) {
        if method != Method::Jumps && self.heap_has_pages != (method == Method::Heap) {
            std::mem::swap(&mut self.lanes.store, &mut self.heap.store);
            self.heap_has_pages ^= true;
        }
        match method {
            Method::Lanes(rises) => {
                self.lanes.queue.set_rises(rises);
                self.lanes.store.fit(layout.sides());
                self.lanes.begin(from, order);
            }
            Method::Heap => {
                self.heap.store.fit(layout.sides());
                self.heap.queue.fit(units.cheapest[0]);
                self.heap.begin(from, order);
            }
            Method::Jumps => {
                if let Some(runs) = &mut self.room.get_or_insert_default().runs {
                    runs.clear();
                }
                self.jumps.begin(from, order);
            }
        }
    }

    pub fn advance(
        &mut self,
        (layout, landmarks): (&Layout, Option<&Landmarks>),
        (ends, points): ([Cell; 2], Points),
        plan: &Plan,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let Plan { method, rule, canonical, goal, named, .. } = *plan;
        let target =
            AnyGoal { layout, goal, named, landmarks: landmarks.filter(|_| plan.landmarks) };
        let (units, moves) = (goal.units, rule.table(canonical));
        let mut trail = Trail::new(rule, points);
        let extend =
            |path: &mut Vec<Cell>, visit: Visit<Cell, u64>| trail.extend(path, visit.node, true);
        match method {
            Method::Lanes(_) => {
                let mut steps = Steps::<true> { layout, moves, units, backward: false };
                run.drive(&mut self.lanes, &mut steps, &goal, points, extend)
            }
            Method::Heap => {
                let mut steps = Steps::<false> { layout, moves, units, backward: false };
                run.drive(&mut self.heap, &mut steps, &target, points, extend)
            }
            Method::Jumps => {
                let mut jumps = Jumps::new(
                    layout,
                    rule,
                    units.cheapest,
                    ends,
                    &[],
                    self.room.get_or_insert_default(),
                );
                run.drive(&mut self.jumps, &mut jumps, &target, points, extend)
            }
        }
    }
}
