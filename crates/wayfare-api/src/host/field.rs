//! Ranges and flow fields.

use wayfare_formats::Map;

use super::{Settings, World, Xyz, goals};
use crate::{Error, Flow, Point, Site};

/// The points that are reached from an origin: the start of a range, or the goals of a flow field.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The points.
    pub points: Vec<Xyz>,
    /// The cost between each and the origin.
    pub costs: Vec<f64>,
    /// The neighbour of each on the way to the origin. At an origin, that point itself.
    pub toward: Vec<Xyz>,
}

impl Field {
    fn new(map: &Map, entries: impl Iterator<Item = ((Site, f64), Option<Site>)>) -> Self {
        let mut field = Self::default();
        for ((at, cost), toward) in entries {
            field.points.push(at.plain(map));
            field.costs.push(cost);
            field.toward.push(toward.unwrap_or(at).plain(map));
        }
        field
    }
}

impl World {
    /// What is within a cost of a point, from the cheapest.
    pub fn range(&self, from: Xyz, max_cost: f64, settings: &Settings) -> Result<Field, Error> {
        let (mut options, map) = (settings.untraced()?.clone(), self.map());
        options.max_cost = Some(max_cost);
        let range = options.range(&map, Some(&Point::plain(from)))?;
        Ok(Field::new(&map, range.sites().zip(range.costs()).zip(range.previous())))
    }
}

/// A [`wayfare::FlowField`] of a grid or a graph.
#[derive(Debug)]
pub struct FlowField(World, Flow);

impl FlowField {
    /// The field toward the nearest of some goals.
    pub fn new(world: &World, to: &[Xyz], settings: &Settings) -> Result<Self, Error> {
        Ok(Self(world.clone(), settings.untraced()?.flow(&world.map(), &goals(to)?)?))
    }

    /// Repairs it after edits to its map.
    pub fn update(&mut self) -> Result<(), Error> {
        self.1.update(&self.0.map())
    }

    /// The cost from a point, and its next step. Where there is none, that is the point itself, and
    /// unless it is a goal the cost is infinite.
    pub fn at(&self, point: Xyz) -> Result<(f64, Xyz), Error> {
        Ok(self.1.at(&Point::plain(point))?.map_or((f64::INFINITY, point), |found| {
            (found.cost, found.next.map_or(point, |next| next.plain(self.1.map())))
        }))
    }

    /// Every point that can reach a goal.
    pub fn field(&self) -> Field {
        Field::new(self.1.map(), self.1.sites().map(|point| ((point.at, point.cost), point.next)))
    }
}
