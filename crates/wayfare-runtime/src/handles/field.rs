//! Ranges and flow fields.

use wayfare::{Cancel, ErrorKind, MeshRange, OptionValue, QueryOption};
use wayfare_formats::Map;

use super::{MapHandle, Xyz, goals};
use crate::{Error, Flow, FlowPoint, MapPoint, Options, Point};

/// The points that are reached from an origin: the start of a range, or the goals of a flow field.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The points.
    pub points: Vec<Xyz>,
    /// The cost between each and the origin.
    pub costs: Vec<f64>,
    /// The neighbour of each on the way to the origin. At an origin, that point itself.
    pub toward: Vec<Xyz>,
    /// For a range on a navmesh, what lies between the points.
    pub mesh_range: Option<RangeOnMesh>,
}

/// A [`wayfare::MeshRange`].
#[derive(Clone, Debug)]
pub struct RangeOnMesh {
    map: Map,
    range: MeshRange<3>,
}

/// Convex polygons.
#[derive(Clone, Debug, Default)]
pub struct Outlines {
    /// The corners of each, one polygon after another.
    pub vertices: Vec<Xyz>,
    /// The count of each one's vertices.
    pub sizes: Vec<u32>,
}

impl RangeOnMesh {
    /// The cost of a point. Infinite if it is out of range.
    pub fn cost(&self, point: Xyz) -> Result<f64, Error> {
        Ok(self.range.cost(position(&self.map, point)?).unwrap_or(f64::INFINITY))
    }

    /// A path from the start to a point. Empty if that is out of range.
    pub fn path_to(&self, point: Xyz) -> Result<Vec<Xyz>, Error> {
        Ok(self.plain(self.range.path_to(position(&self.map, point)?).unwrap_or_default()))
    }

    /// The ground in range that costs at most this much.
    pub fn outlines(&self, max_cost: f64) -> Result<Outlines, Error> {
        wayfare::Query::new((), ()).max_cost(max_cost).check()?;
        let outlines = self.range.outlines_within(max_cost);
        let sizes = outlines.iter().map(|outline| outline.len() as u32).collect();
        Ok(Outlines { vertices: self.plain(outlines.concat()), sizes })
    }

    fn plain(&self, points: Vec<[f64; 3]>) -> Vec<Xyz> {
        points.into_iter().map(|point| MapPoint::Position(point).plain(&self.map)).collect()
    }
}

fn position(map: &Map, point: Xyz) -> Result<[f64; 3], Error> {
    let Map::Mesh(map) = map else {
        return Err(Error::bad_input(
            "this is for navmeshes; on other maps a step that is not to a neighbour takes a link",
        ));
    };
    Point::plain(point).on(&map.mesh)
}

impl Field {
    fn push(&mut self, point: Xyz, cost: f64, toward: Xyz) {
        self.points.push(point);
        self.costs.push(cost);
        self.toward.push(toward);
    }
}

impl MapHandle {
    /// What is within a cost of a point, from the cheapest.
    pub fn range(&self, from: Xyz, max_cost: f64, options: &Options) -> Result<Field, Error> {
        let mut field = Field::default();
        let each = |point, cost, toward| field.push(point, cost, toward);
        let mesh_range = self.for_each_in_range(from, max_cost, options, each)?;
        Ok(Field { mesh_range, ..field })
    }

    /// Calls `each` with the entries of that range's [`Field`], for a caller that keeps them in a smaller
    /// form. Returns its `mesh_range`.
    pub fn for_each_in_range(
        &self,
        from: Xyz,
        max_cost: f64,
        options: &Options,
        mut each: impl FnMut(Xyz, f64, Xyz),
    ) -> Result<Option<RangeOnMesh>, Error> {
        let (mut options, map) = (options.untraced()?.clone(), self.map()?);
        options.set(QueryOption::MaxCost, Some(OptionValue::Number(max_cost)))?;
        let on_mesh =
            options.for_each_in_range(&map, &Point::plain(from), |at, cost, previous| {
                each(at.plain(&map), cost, previous.unwrap_or(at).plain(&map));
            })?;
        Ok(on_mesh.map(|range| RangeOnMesh { map: Map::clone(&map), range }))
    }
}

/// A [`wayfare::FlowField`] of a grid, voxels or a graph, or a [`wayfare::MeshFlowField`].
#[derive(Debug)]
pub struct FlowField {
    handle: MapHandle,
    flow: Flow,
    /// The flag that it was made with, which also stops its later work.
    cancel: Cancel,
    /// Whether the last call was an update that was cancelled. Its caller expects a finished field.
    was_interrupted: bool,
}

impl FlowField {
    /// The field toward the nearest of some goals.
    pub fn new(handle: &MapHandle, to: &[Xyz], options: &Options) -> Result<Self, Error> {
        let mut field = Self::start(handle, to, options)?;
        field.update().map(|()| field)
    }

    /// The same field before any work, which [`tick`](Self::tick) does.
    pub fn start(handle: &MapHandle, to: &[Xyz], options: &Options) -> Result<Self, Error> {
        let options = options.untraced()?;
        let flow = options.start_flow(&*handle.map()?, &goals(to)?)?;
        let cancel = options.cancel.clone().unwrap_or_default();
        Ok(Self { handle: handle.clone(), flow, cancel, was_interrupted: false })
    }

    /// Does about this much work toward the field of its map as it is now. Returns the work that it did.
    pub fn tick(&mut self, work: u64) -> Result<u64, Error> {
        self.was_interrupted = false;
        self.flow.tick(&*self.handle.map()?, work, &self.cancel)
    }

    /// Finishes it, or repairs it after edits to its map.
    pub fn update(&mut self) -> Result<(), Error> {
        let updated = self.tick(u64::MAX).map(drop);
        self.was_interrupted =
            updated.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled);
        updated
    }

    /// Whether every point is settled, for the map as it was at the last tick or update.
    pub fn is_finished(&self) -> bool {
        self.flow.is_finished()
    }

    /// The cost from a point to the nearest goal, and the next step. At a goal the next step is the
    /// point itself. So it is where no goal can be reached, and the cost is then infinite. So it is too
    /// where the field is not settled yet, and the cost is then NaN.
    pub fn at(&self, point: Xyz) -> Result<(f64, Xyz), Error> {
        let flow = self.readable()?;
        let no_cost = if flow.is_finished() { f64::INFINITY } else { f64::NAN };
        Ok(flow.at(&Point::plain(point))?.map_or((no_cost, point), |found| {
            (found.cost, found.next.map_or(point, |next| next.plain(flow.map())))
        }))
    }

    /// The next step, or where the field is not settled a legal move down its costs so far. It is the
    /// point itself if there is none.
    pub fn next_so_far(&self, point: Xyz) -> Result<Xyz, Error> {
        let next = self.readable()?.next_so_far(&Point::plain(point))?;
        Ok(next.map_or(point, |next| next.plain(self.flow.map())))
    }

    /// On a navmesh, whether the next step so far from a point is a link.
    pub fn takes_link(&self, point: Xyz) -> Result<bool, Error> {
        let flow = self.readable()?;
        let at = position(flow.map(), point)?;
        Ok(flow
            .on_mesh()
            .and_then(|field| field.step_so_far(at))
            .is_some_and(|step| step.takes_link))
    }

    /// Every settled point that can reach a goal. On a navmesh, the goals and the vertices.
    pub fn field(&self) -> Result<Field, Error> {
        let mut field = Field::default();
        self.for_each(|point, cost, toward| field.push(point, cost, toward)).map(|()| field)
    }

    /// Calls `each` with the entries of [`field`](Self::field).
    pub fn for_each(&self, mut each: impl FnMut(Xyz, f64, Xyz)) -> Result<(), Error> {
        let (flow, map) = (self.readable()?, self.flow.map());
        for (nth, FlowPoint { at, cost, next }) in flow.points().enumerate() {
            if nth.is_multiple_of(4096) && self.cancel.is_cancelled() {
                return Err(Error::new(ErrorKind::Cancelled, "listing the field was cancelled"));
            }
            each(at.plain(map), cost, next.unwrap_or(at).plain(map));
        }
        Ok(())
    }

    fn readable(&self) -> Result<&Flow, Error> {
        if self.was_interrupted {
            let message = "the flow field's last update was interrupted; update it again";
            return Err(Error::new(ErrorKind::Cancelled, message));
        }
        Ok(&self.flow)
    }
}
