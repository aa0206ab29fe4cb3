//! The hierarchy of a graph, over its weights as exact whole numbers.

use super::Node;
use super::map::Parts;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::hierarchy::{Hierarchy, Lookup, Network, Route, Weight};
use crate::landmarks::Landmarks;
use crate::progress::Task;
use crate::query::Points;
use crate::search::{Progress, Run};

/// Every weight is a whole number of units.
#[derive(Clone, Copy)]
struct Scale {
    /// A power of two.
    unit: f64,
    /// Low bits that count the arcs of weight 0, so that no cycle is free.
    free_bits: u32,
    /// The bits that the dearest conceivable path needs.
    bits: u32,
}

impl Scale {
    /// `None` if the weights are too far apart to share a unit.
    fn new(parts: &Parts) -> Option<Self> {
        let weights = || parts.arcs.arcs().map(|(_, _, weight)| weight);
        let unit = weights()
            .filter(|&weight| weight > 0.0)
            .map(lowest_bit)
            .reduce(f64::min)
            .unwrap_or(1.0);
        let has_free_arcs = weights().any(|weight| weight == 0.0);
        let free_bits = if has_free_arcs { parts.nodes.ilog2() + 1 } else { 0 };
        let units = parts.dearest_path / unit;
        let bits = ((units as u128).max(1).ilog2() + 2) + free_bits;
        (bits <= 126).then_some(Self { unit, free_bits, bits })
    }

    fn hierarchy<C: Weight + TryFrom<u128>>(
        self,
        parts: &Parts,
        [room, label_room]: [usize; 2],
        task: Task,
    ) -> Option<Hierarchy<C>> {
        let mut network =
            Network::new((0..parts.nodes as u32).collect(), parts.nodes, !parts.directed);
        for (from, to, weight) in
            parts.arcs.arcs().filter(|&(from, to, _)| parts.directed || from < to)
        {
            let cost = (((weight / self.unit) as u128) << self.free_bits).max(1);
            network.add_arc(from, to, cost.try_into().ok()?);
        }
        Hierarchy::new(network, room, label_room, task)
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
        let pair = [id, self.ends[1 - side]].map(|node| node as usize);
        let h =
            self.landmarks.map_or(0.0, |landmarks| landmarks.estimate(pair[side], pair[1 - side]));
        (((h / self.scale.unit) as u128) << self.scale.free_bits).try_into().unwrap_or(C::CAP)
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
    pub fn new(parts: &Parts, rooms: [usize; 2], task: Task) -> Option<Self> {
        let scale = Scale::new(parts)?;
        let width = match scale.bits {
            ..=62 => Width::Narrow(scale.hierarchy(parts, rooms, task)?),
            _ => Width::Wide(scale.hierarchy(parts, rooms, task)?),
        };
        Some(Self { scale, width })
    }

    pub fn read(parts: &Parts, input: &mut Reader) -> Result<Self, Damaged> {
        let scale = Scale::new(parts).ok_or(Damaged)?;
        let width = match scale.bits {
            ..=62 => Width::Narrow(Hierarchy::read(input, parts.nodes)?),
            _ => Width::Wide(Hierarchy::read(input, parts.nodes)?),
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
        fn join<C: Weight>(
            hierarchy: &Hierarchy<C>,
            [from, to]: [Node; 2],
            lookup: &mut Lookup<C>,
        ) {
            lookup.begin(hierarchy);
            if from == to {
                return lookup.join_directly(C::ZERO);
            }
            lookup.join(hierarchy, 0, from, C::ZERO);
            lookup.join(hierarchy, 1, to, C::ZERO);
        }
        match &self.width {
            Width::Narrow(hierarchy) => join(hierarchy, ends, &mut lookups.narrow),
            Width::Wide(hierarchy) => join(hierarchy, ends, &mut lookups.wide),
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
