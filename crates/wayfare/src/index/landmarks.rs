//! The ALT heuristic: lower bounds from the distances to and from a few landmarks (Goldberg and
//! Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory").

use crate::error::Error;
use crate::file::{Damaged, Reader, Writer, require};
use crate::query::Cancel;
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

const COUNT: usize = 8;

/// The distance to each landmark, and then the bitwise complement of the distance from each, in
/// multiples of `quantum`. In every column, a node's value minus the goal's is a lower bound.
type Row = [u16; 2 * COUNT];

/// The row of a goal that is not a node, but lies past some nodes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct GoalRow(Row);

impl GoalRow {
    /// Makes it the row of the nearer of two goals. Its bounds may then be lower than those of both.
    pub fn add(&mut self, other: &Self) {
        self.0 = std::array::from_fn(|column| self.0[column].max(other.0[column]));
    }

    /// How much [`add`](Self::add) would lower its bounds, in all.
    pub fn loss_by(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(&own, other)| u32::from(other.saturating_sub(own))).sum()
    }
}

/// Several nodes, as the least and the greatest of their values in each column.
#[derive(Clone, Copy)]
pub struct NodeSet {
    least: Row,
    most: GoalRow,
}

impl NodeSet {
    pub const EMPTY: Self = Self { least: [u16::MAX; 2 * COUNT], most: GoalRow([0; 2 * COUNT]) };

    pub fn add(&mut self, other: &Self) {
        self.least = std::array::from_fn(|column| self.least[column].min(other.least[column]));
        self.most.add(&other.most);
    }
}

pub struct Landmarks {
    rows: Vec<Row>,
    quantum: f64,
}

impl Landmarks {
    pub fn bytes_for(nodes: usize) -> usize {
        nodes.saturating_mul(size_of::<Row>())
    }

    /// Picks each landmark as far as possible from the others, among the nodes that `seed` reaches.
    /// `sweep` returns the costs from a node to all others or, if backward, from all others to it.
    pub fn new(
        seed: usize,
        symmetric: bool,
        sweep: impl Fn(usize, bool, Option<&Cancel>) -> Result<Vec<f64>, Error> + Sync,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        let cancel = monitor.cancel;
        let mut picker = LandmarkPicker::new(seed, sweep(seed, false, cancel)?);
        let directions = if symmetric { &[false][..] } else { &[false, true] };
        while let Some(landmark) = picker.next_landmark() {
            let costs = Workers::<()>::new()
                .map(directions, |(), &backward| sweep(landmark, backward, cancel));
            let costs = costs.into_iter().collect::<Result<Vec<_>, _>>()?;
            picker.add(&costs[0], &costs[costs.len() - 1]);
            monitor.report(picker.count as f64 / COUNT as f64)?;
        }
        Ok(picker.finish())
    }

    /// A lower bound on the cost from a node to the goal.
    #[inline]
    pub fn estimate(&self, node: usize, goal: usize) -> f64 {
        self.estimate_to_nearest(node, [&GoalRow(self.rows[goal])])
    }

    /// Adds a way to a goal: to a node, and then on for at least this cost.
    pub fn add_goal(&self, goal: &mut GoalRow, node: usize, cost: f64) {
        goal.add(&self.goal_past(&self.set_of([node].into_iter()), cost));
    }

    /// Landmarks for groups of nodes, given the group of each node. They bound the cost from any node of a
    /// group to a goal whose row is from this table.
    pub fn merged(&self, count: usize, groups: impl Iterator<Item = Option<usize>>) -> Self {
        let mut rows = vec![NodeSet::EMPTY.least; count];
        for (row, group) in self.rows.iter().zip(groups) {
            if let Some(least) = group.map(|group| &mut rows[group]) {
                least.iter_mut().zip(row).for_each(|(least, &value)| *least = value.min(*least));
            }
        }
        Self { rows, quantum: self.quantum }
    }

    pub fn set_of(&self, nodes: impl Iterator<Item = usize>) -> NodeSet {
        let mut set = NodeSet::EMPTY;
        nodes.for_each(|node| {
            set.add(&NodeSet { least: self.rows[node], most: GoalRow(self.rows[node]) })
        });
        set
    }

    /// The row of a goal that lies at least this cost past some nodes.
    pub fn goal_past(&self, nodes: &NodeSet, cost: f64) -> GoalRow {
        GoalRow(nodes.most.0.map(|value| value.saturating_sub((cost / self.quantum) as u16)))
    }

    /// A lower bound on the cost from any node of one set to any of another.
    #[inline]
    pub fn estimate_between(&self, from: &NodeSet, to: &NodeSet) -> f64 {
        self.estimate_from_row(&from.least, [&to.most])
    }

    /// A lower bound on the cost from a node to the nearest of some goals.
    #[inline]
    pub fn estimate_to_nearest<'a>(
        &self,
        node: usize,
        goals: impl IntoIterator<Item = &'a GoalRow>,
    ) -> f64 {
        self.estimate_from_row(&self.rows[node], goals)
    }

    #[inline(always)]
    fn estimate_from_row<'a>(
        &self,
        row: &Row,
        goals: impl IntoIterator<Item = &'a GoalRow>,
    ) -> f64 {
        let bound = |goal: &GoalRow| {
            row.iter().zip(&goal.0).map(|(a, b)| a.saturating_sub(*b)).fold(0, u16::max)
        };
        let quanta = goals.into_iter().map(bound).fold(u16::MAX, u16::min);
        // Subtract one quantum because both values were rounded down, and a little more for the
        // rounding of the costs.
        (f64::from(quanta) - 1.001).max(0.0) * self.quantum
    }

    /// The same for one side of a lookup: from a node to the goal (side 0), or from the start to a
    /// node (side 1).
    #[inline]
    pub fn estimate_for_side(&self, side: usize, node: u32, other_end: u32) -> f64 {
        let pair = [node as usize, other_end as usize];
        self.estimate(pair[side], pair[1 - side])
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.rows.len())
    }

    pub fn write(&self, out: &mut Writer) {
        out.put(self.quantum).list(&self.rows);
    }

    pub fn read(input: &mut Reader, nodes: usize) -> Result<Self, Damaged> {
        let (quantum, rows): (f64, Vec<Row>) = (input.get()?, input.list()?);
        require(rows.len() == nodes && quantum > 0.0 && quantum.is_finite())?;
        Ok(Self { rows, quantum })
    }
}

/// Landmarks that are added one at a time, so that the caller can spread their sweeps over frames.
#[derive(Clone)]
pub struct LandmarkPicker {
    seed: usize,
    /// By node, its distance from the nearest landmark so far, or from the seed.
    nearest: Vec<f64>,
    rows: Vec<Row>,
    quantum: f64,
    count: usize,
}

impl LandmarkPicker {
    /// Takes the costs from a seed to all nodes.
    pub fn new(seed: usize, costs: Vec<f64>) -> Self {
        let rows = vec![Row::default(); costs.len()];
        let mut picker = Self { seed, nearest: costs, rows, quantum: 0.0, count: 0 };
        // A distance that does not fit saturates. That weakens a bound but keeps it admissible.
        picker.quantum = (picker.farthest().1 / f64::from(u16::MAX / 2)).max(f64::MIN_POSITIVE);
        picker
    }

    fn farthest(&self) -> (usize, f64) {
        let finite = self.nearest.iter().copied().enumerate().filter(|(_, cost)| cost.is_finite());
        finite.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((self.seed, 0.0))
    }

    /// `None` once there are enough.
    pub fn next_landmark(&self) -> Option<usize> {
        (self.count < COUNT).then(|| self.farthest().0)
    }

    /// Takes the costs from the next landmark to all nodes, and those from all nodes to it.
    pub fn add(&mut self, from: &[f64], to: &[f64]) {
        for (node, row) in self.rows.iter_mut().enumerate() {
            row[self.count] = (to[node] / self.quantum) as u16;
            row[COUNT + self.count] = !((from[node] / self.quantum) as u16);
            self.nearest[node] = self.nearest[node].min(from[node]).min(to[node]);
        }
        self.count += 1;
    }

    pub fn finish(self) -> Landmarks {
        Landmarks { rows: self.rows, quantum: self.quantum }
    }
}
