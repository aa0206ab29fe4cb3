//! Ranges and flow fields.

use wayfare::{Cancel, ErrorKind, OptionValue, QueryOption};
use wayfare_formats::Map;

use super::{MapHandle, Xyz, goals};
use crate::{Error, Flow, MapPoint, Options, Point};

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
    fn new(
        map: &Map,
        entries: impl Iterator<Item = ((MapPoint, f64), Option<MapPoint>)>,
        cancel: Option<&Cancel>,
    ) -> Result<Self, Error> {
        let mut field = Self::default();
        for ((at, cost), toward) in entries {
            if field.costs.len().is_multiple_of(4096) && cancel.is_some_and(Cancel::is_cancelled) {
                return Err(Error::new(ErrorKind::Cancelled, "listing the field was cancelled"));
            }
            field.points.push(at.plain(map));
            field.costs.push(cost);
            field.toward.push(toward.unwrap_or(at).plain(map));
        }
        Ok(field)
    }
}

impl MapHandle {
    /// What is within a cost of a point, from the cheapest.
    pub fn range(&self, from: Xyz, max_cost: f64, options: &Options) -> Result<Field, Error> {
        let (mut options, map) = (options.untraced()?.clone(), self.map()?);
        options.set(QueryOption::MaxCost, Some(OptionValue::Number(max_cost)))?;
        let range = options.range(&map, Some(&Point::plain(from)))?;
        let entries = range.points().zip(range.costs()).zip(range.previous());
        Field::new(&map, entries, options.cancel.as_ref())
    }
}

/// A [`wayfare::FlowField`] of a grid or a graph.
#[derive(Debug)]
pub struct FlowField {
    handle: MapHandle,
    flow: Flow,
    /// The flag that it was made with, which also stops its later work.
    cancel: Cancel,
    /// Whether the last update was cancelled, which leaves the field empty.
    is_unfinished: bool,
}

impl FlowField {
    /// The field toward the nearest of some goals.
    pub fn new(handle: &MapHandle, to: &[Xyz], options: &Options) -> Result<Self, Error> {
        let options = options.untraced()?;
        let flow = options.flow(&*handle.map()?, &goals(to)?)?;
        let cancel = options.cancel.clone().unwrap_or_default();
        Ok(Self { handle: handle.clone(), flow, cancel, is_unfinished: false })
    }

    /// Repairs it after edits to its map.
    pub fn update(&mut self) -> Result<(), Error> {
        let updated = self.flow.update(&*self.handle.map()?, &self.cancel);
        self.is_unfinished =
            updated.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled);
        updated
    }

    /// The cost from a point to the nearest goal, and the next step. At a goal the next step is the
    /// point itself. So it is where no goal can be reached, and the cost is then infinite.
    pub fn at(&self, point: Xyz) -> Result<(f64, Xyz), Error> {
        let flow = self.finished()?;
        Ok(flow.at(&Point::plain(point))?.map_or((f64::INFINITY, point), |found| {
            (found.cost, found.next.map_or(point, |next| next.plain(flow.map())))
        }))
    }

    /// Every point that can reach a goal.
    pub fn field(&self) -> Result<Field, Error> {
        let flow = self.finished()?;
        let entries = flow.points().map(|point| ((point.at, point.cost), point.next));
        Field::new(flow.map(), entries, Some(&self.cancel))
    }

    fn finished(&self) -> Result<&Flow, Error> {
        if self.is_unfinished {
            let message = "the flow field's last update was interrupted; update it again";
            return Err(Error::new(ErrorKind::Cancelled, message));
        }
        Ok(&self.flow)
    }
}
