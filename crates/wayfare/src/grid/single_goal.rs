//! A*, Dijkstra's algorithm and JPS, for square moves to one cell.

use super::Cell;
use super::index::IndexBound;
use super::jps::JumpExpander;
use super::kernels::{KernelKind, Kernels};
use super::moves::{
    CellVisit, CombinedTarget, CornerRule, OctileTarget, PathBuilder, SquareExpander,
};
use super::storage::CellStorage;
use crate::error::Error;
use crate::lattice::LatticeMetric;
use crate::query::{Algorithm, Points};
use crate::search::{Order, Progress, Run};

#[derive(Clone, Copy)]
pub struct SingleGoalSearch {
    pub algorithm: Algorithm,
    pub kernel: KernelKind,
    pub order: Order,
    pub start: Cell,
    pub rule: CornerRule,
    /// True if A* tries only canonical moves. JPS always does.
    pub is_canonical: bool,
    pub target: OctileTarget,
    /// The distance that the query names as its heuristic, if that differs from the octile one.
    pub named: Option<LatticeMetric>,
}

impl SingleGoalSearch {
    #[inline]
    pub fn begin(&self, storage: &CellStorage, kernels: &mut Kernels) {
        kernels.begin(storage, self.kernel, self.order, &self.target.units, self.start);
    }

    pub fn advance(
        &self,
        (storage, bound): (&CellStorage, &IndexBound),
        kernels: &mut Kernels,
        run: Run<'_, '_, Cell>,
        points: Points,
    ) -> Result<Progress, Error> {
        let Self { rule, target: goal, named, .. } = *self;
        let target = bound.with(CombinedTarget { goal, named }, goal.units);
        let (units, moves) = (goal.units, rule.table(self.is_canonical));
        let mut builder = PathBuilder::new(rule, points);
        let extend =
            |path: &mut Vec<Cell>, visit: CellVisit| builder.extend(path, visit.node, true);
        match self.kernel {
            KernelKind::Fifo(_) => {
                let mut squares = SquareExpander::<true> { storage, moves, units, backward: false };
                run.drive(&mut kernels.fifo, &mut squares, &goal, points, extend)
            }
            KernelKind::Buckets => {
                let mut squares =
                    SquareExpander::<false> { storage, moves, units, backward: false };
                run.drive(&mut kernels.buckets, &mut squares, &target, points, extend)
            }
            KernelKind::Jumps => {
                let ends = [self.start, goal.cell];
                let scratch = kernels.jump_scratch.get_or_insert_default();
                let mut jumps =
                    JumpExpander::new(storage, rule, units.cheapest, ends, &[], scratch);
                run.drive(&mut kernels.jumps, &mut jumps, &target, points, extend)
            }
        }
    }
}
