//! A table of costs from a grid's hub labels.

use super::hubs::Hubs;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::jps::ScanOrigin;
use crate::grid::moves::{CornerRule, Octile};
use crate::grid::storage::CellStorage;
use crate::index::hierarchy::{GoalBuckets, Label, LabelSearch, Weight};
use crate::search::{Rows, TableJob};
use crate::terrain::WALL;

/// How a start or a goal is joined to the subgoals of uniform ground.
pub struct Access {
    pub origin: ScanOrigin,
    /// Its first jump points.
    pub nodes: Vec<Cell>,
}

impl Hubs {
    pub fn table(&self, storage: &CellStorage, job: TableJob<Cell>) -> Result<Rows, Error> {
        let (rule, units) = match self {
            Self::Hierarchy(hierarchy) => hierarchy.moves(),
            Self::Packed(packed) => packed.moves(),
        };
        let open_ground = Octile::open_ground(units.cheapest);
        let is_free = |cell| storage.class(cell) != WALL;
        let join = |search: &mut LabelSearch<u64>, side, cell| match self {
            _ if !is_free(cell) => (Label::new(), None),
            Self::Hierarchy(hierarchy) => hierarchy.label_of(storage, side, cell, search),
            Self::Packed(packed) => packed.label_of(storage, cell, search),
        };
        let goals = job.each(job.to, |search, &goal| Ok(join(search, 1, goal)))?;
        let (labels, accesses): (Vec<_>, Vec<_>) = goals.into_iter().unzip();
        let (buckets, to) = (GoalBuckets::new(&labels), job.to);
        job.each(job.from, |search, &start| {
            let (label, access) = join(search, 0, start);
            let cost = |((mut best, &goal), goal_access): ((u64, &Cell), &Option<Access>)| {
                if start == goal && is_free(start) {
                    best = 0;
                } else if let (Some(ours), Some(theirs)) = (&access, goal_access) {
                    best = without_hub(storage, (rule, open_ground), [ours, theirs], best);
                }
                if best == u64::INFINITE { f64::INFINITY } else { units.report(best) }
            };
            Ok(buckets.row(&label).into_iter().zip(to).zip(&accesses).map(cost).collect())
        })
    }
}

/// The lower of `best` and the cost of a path that the labels may miss: the canonical one between the
/// ends, or one through a first jump point of the start that the goal reaches directly.
fn without_hub(
    storage: &CellStorage,
    (rule, open_ground): (CornerRule, Octile),
    [start, goal]: [&Access; 2],
    mut best: u64,
) -> u64 {
    let (from, to) = (start.origin.cell, goal.origin.cell);
    let least = open_ground.between(from, to);
    if best == least || start.origin.is_direct(storage, rule, to) {
        return least;
    }
    for &node in &start.nodes {
        let cost = open_ground.between(from, node) + open_ground.between(node, to);
        if cost < best && goal.origin.is_direct(storage, rule, node) {
            best = cost;
        }
    }
    best
}
