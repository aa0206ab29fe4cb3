//! The hierarchy of a graph, over its weights as exact whole numbers.

use super::Node;
use super::map::GraphData;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::index::hierarchy::{
    GoalBuckets, Hierarchy, LabelSearch, Limits, Lookup, Network, Potentials, Route, Weight,
};
use crate::index::landmarks::Landmarks;
use crate::query::Points;
use crate::search::{Cost, Progress, Rows, Run, Sum, TableJob};
use crate::util::monitor::Monitor;

/// Every weight is a whole number of units.
#[derive(Clone, Copy)]
struct Scale {
    /// A power of two.
    unit: f64,
    /// Low bits that count the arcs of weight 0, so that no cycle is free.
    free_bits: u32,
    /// The bits that the costliest conceivable path needs.
    bits: u32,
}

impl Scale {
    /// `None` if the weights are too far apart to share a unit.
    fn new(data: &GraphData) -> Option<Self> {
        let weights = || data.arcs.arcs().map(|(_, _, weight)| weight);
        let unit = weights()
            .filter(|&weight| weight > 0.0)
            .map(lowest_bit)
            .reduce(f64::min)
            .unwrap_or(1.0);
        let has_free_arcs = weights().any(|weight| weight == 0.0);
        let free_bits = if has_free_arcs { data.nodes.ilog2() + 1 } else { 0 };
        let units = data.max_path_cost / unit;
        let bits = ((units as u128).max(1).ilog2() + 2) + free_bits;
        (bits <= 126).then_some(Self { unit, free_bits, bits })
    }

    fn hierarchy<C: Weight + TryFrom<u128>>(
        self,
        data: &GraphData,
        limits: Limits,
        monitor: Monitor,
    ) -> Option<Hierarchy<C>> {
        let mut network =
            Network::new((0..data.nodes as u32).collect(), data.nodes, !data.directed);
        for (from, to, weight) in data.edges() {
            monitor.check().ok()?;
            network.add_arc(from, to, self.units(weight).max(1).try_into().ok()?);
        }
        Hierarchy::new(network, limits, monitor)
    }

    /// A cost as a whole number, rounded down. One that no path can reach may be lowered further.
    #[inline]
    fn units(self, cost: f64) -> u128 {
        ((cost / self.unit) as u128).min(u128::MAX_COST >> self.free_bits) << self.free_bits
    }

    #[inline]
    fn report(self, cost: impl Into<u128>) -> f64 {
        (cost.into() >> self.free_bits) as f64 * self.unit
    }

    fn table<C: Weight + Into<u128>>(
        self,
        hierarchy: &Hierarchy<C>,
        job: TableJob<Node>,
    ) -> Result<Rows, Error> {
        let label = |search: &mut LabelSearch<C>, side, node| {
            search.search(hierarchy, side, [(node, C::ZERO)])
        };
        let labels = job.each(job.to, |search, &goal| Ok(label(search, 1, goal)))?;
        let (buckets, to) = (GoalBuckets::new(&labels), job.to);
        job.each(job.from, |search, &start| {
            let report = |(cost, &goal): (C, &Node)| match cost {
                _ if start == goal => 0.0,
                _ if cost == C::INFINITE => f64::INFINITY,
                _ => self.report(cost),
            };
            Ok(buckets.row(&label(search, 0, start)).into_iter().zip(to).map(report).collect())
        })
    }

    /// The inverse of `units`, to the precision of a search.
    #[inline]
    fn sum(self, cost: impl Into<u128>) -> Sum {
        let (cost, unit) = (cost.into() >> self.free_bits, self.unit);
        let round_down =
            |cost: u128| cost & u128::MAX << (128 - cost.leading_zeros()).saturating_sub(53);
        match cost {
            ..0x20_0000_0000_0000 => Sum::of_estimate(cost as u64 as f64 * unit),
            _ => {
                let high = round_down(cost);
                let [high, low] = [high, round_down(cost - high)]
                    .map(|part| Sum::of_estimate(part as f64 * unit));
                high.plus(low)
            }
        }
    }
}

/// The largest power of two that divides a positive number.
fn lowest_bit(weight: f64) -> f64 {
    let bits = weight.to_bits();
    if bits.trailing_zeros() >= 52 { weight } else { weight - f64::from_bits(bits & (bits - 1)) }
}

struct GraphRoute<'a> {
    scale: Scale,
    landmarks: Option<&'a Landmarks>,
    ends: [Node; 2],
}

impl<C: Weight + Into<u128> + TryFrom<u128>> Route<Node, C> for GraphRoute<'_> {
    fn point(&self, id: u32) -> Node {
        id
    }

    #[inline]
    fn estimate(&self, side: usize, id: u32) -> C {
        let other_end = self.ends[1 - side];
        let h = self.landmarks.map_or(0.0, |all| all.estimate_for_side(side, id, other_end));
        self.scale.units(h).try_into().unwrap_or(C::MAX_COST)
    }

    fn report(&self, cost: C) -> f64 {
        self.scale.report(cost)
    }

    fn extend(&mut self, path: &mut Vec<Node>, node: Node, _: bool) {
        if path.last() != Some(&node) {
            path.push(node);
        }
    }
}

enum Width {
    Narrow(Hierarchy<u64>),
    Wide(Hierarchy<u128>),
}

pub struct Hubs {
    scale: Scale,
    width: Width,
}

/// Reusable memory, for each width of costs.
#[derive(Clone, Default)]
pub struct ForEachWidth<N, W> {
    narrow: N,
    wide: W,
}

pub type Lookups = ForEachWidth<Lookup<u64>, Lookup<u128>>;
pub type GraphPotentials = ForEachWidth<Potentials<u64>, Potentials<u128>>;

/// Evaluates an expression with the hierarchy of some hubs, and the memory of the same width.
macro_rules! with_width {
    ($hubs:expr, $hierarchy:ident, $scratch:ident => $body:expr) => {
        match (&$hubs.width, $scratch) {
            (Width::Narrow($hierarchy), ForEachWidth { narrow: $scratch, .. }) => $body,
            (Width::Wide($hierarchy), ForEachWidth { wide: $scratch, .. }) => $body,
        }
    };
}

impl Hubs {
    pub fn new(data: &GraphData, limits: Limits, monitor: Monitor) -> Option<Self> {
        let scale = Scale::new(data)?;
        let width = match scale.bits {
            ..=62 => Width::Narrow(scale.hierarchy(data, limits, monitor)?),
            _ => Width::Wide(scale.hierarchy(data, limits, monitor)?),
        };
        Some(Self { scale, width })
    }

    pub fn read(data: &GraphData, input: &mut Reader) -> Result<Self, Damaged> {
        let scale = Scale::new(data).ok_or(Damaged)?;
        let width = match scale.bits {
            ..=62 => Width::Narrow(Hierarchy::read(input, data.nodes)?),
            _ => Width::Wide(Hierarchy::read(input, data.nodes)?),
        };
        Ok(Self { scale, width })
    }

    pub fn write(&self, out: &mut Writer) {
        match &self.width {
            Width::Narrow(hierarchy) => hierarchy.write(out),
            Width::Wide(hierarchy) => hierarchy.write(out),
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.width {
            Width::Narrow(hierarchy) => hierarchy.bytes(),
            Width::Wide(hierarchy) => hierarchy.bytes(),
        }
    }

    pub fn table(&self, job: TableJob<Node>) -> Result<Rows, Error> {
        match &self.width {
            Width::Narrow(hierarchy) => self.scale.table(hierarchy, job),
            Width::Wide(hierarchy) => self.scale.table(hierarchy, job),
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&self, ends: [Node; 2], lookups: &mut Lookups) {
        with_width!(self, hierarchy, lookups => lookups.begin_at_nodes(hierarchy, ends));
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &self,
        landmarks: Option<&Landmarks>,
        (ends, points): ([Node; 2], Points),
        lookups: &mut Lookups,
        run: Run<'_, '_, Node>,
    ) -> Result<Progress, Error> {
        let route = &mut GraphRoute { scale: self.scale, landmarks, ends };
        with_width!(self, hierarchy, lookups => lookups.advance(hierarchy, run, (ends, points), route))
    }
}

/// The methods of [`Potentials`], in the graph's own costs.
impl Hubs {
    pub fn begin_potentials(&self, potentials: &mut GraphPotentials) {
        with_width!(self, hierarchy, potentials => potentials.begin(hierarchy));
    }

    pub fn add_goal(&self, potentials: &mut GraphPotentials, goal: Node) {
        with_width!(self, hierarchy, potentials => potentials.add_goal(hierarchy, goal, 0));
    }

    pub fn add_arc(&self, potentials: &mut GraphPotentials, ends: [Node; 2], weight: f64) -> bool {
        let weight = self.scale.units(weight);
        with_width!(self, hierarchy, potentials => potentials.add_arc(hierarchy, ends, weight))
    }

    pub fn spread(&self, potentials: &mut GraphPotentials) -> bool {
        with_width!(self, hierarchy, potentials => potentials.spread(hierarchy))
    }

    #[inline]
    pub fn cost_from(&self, potentials: &mut GraphPotentials, node: Node) -> Sum {
        with_width!(self, hierarchy, potentials => self.scale.sum(potentials.cost_from(hierarchy, node)))
    }

    pub fn work(&self, potentials: &GraphPotentials) -> u64 {
        with_width!(self, _hierarchy, potentials => potentials.work())
    }
}
