//! The hierarchy of a graph, over its weights as exact whole numbers.

use super::Node;
use super::map::GraphData;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::index::hierarchy::{Hierarchy, Lookup, MemoryLimits, Network, Route, Weight};
use crate::index::landmarks::Landmarks;
use crate::query::Points;
use crate::search::{Progress, Run};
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
        limits: MemoryLimits,
        monitor: Monitor,
    ) -> Option<Hierarchy<C>> {
        let mut network =
            Network::new((0..data.nodes as u32).collect(), data.nodes, !data.directed);
        for (from, to, weight) in data.edges() {
            monitor.check().ok()?;
            let cost = (((weight / self.unit) as u128) << self.free_bits).max(1);
            network.add_arc(from, to, cost.try_into().ok()?);
        }
        Hierarchy::new(network, limits, monitor)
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
        (((h / self.scale.unit) as u128) << self.scale.free_bits).try_into().unwrap_or(C::MAX_COST)
    }

    fn report(&self, cost: C) -> f64 {
        (cost.into() >> self.scale.free_bits) as f64 * self.scale.unit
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

#[derive(Clone, Default)]
pub struct Lookups {
    narrow: Lookup<u64>,
    wide: Lookup<u128>,
}

impl Hubs {
    pub fn new(data: &GraphData, limits: MemoryLimits, monitor: Monitor) -> Option<Self> {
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

    pub fn begin(&self, ends: [Node; 2], lookups: &mut Lookups) {
        match &self.width {
            Width::Narrow(hierarchy) => lookups.narrow.begin_at_nodes(hierarchy, ends),
            Width::Wide(hierarchy) => lookups.wide.begin_at_nodes(hierarchy, ends),
        }
    }

    pub fn advance(
        &self,
        landmarks: Option<&Landmarks>,
        (ends, points): ([Node; 2], Points),
        lookups: &mut Lookups,
        run: Run<'_, '_, Node>,
    ) -> Result<Progress, Error> {
        let route = &mut GraphRoute { scale: self.scale, landmarks, ends };
        match &self.width {
            Width::Narrow(hierarchy) => {
                lookups.narrow.advance(hierarchy, run, (ends, points), route)
            }
            Width::Wide(hierarchy) => lookups.wide.advance(hierarchy, run, (ends, points), route),
        }
    }
}
