//! `WayfareAStar2D` and `WayfareAStar3D`, which differ only in their vectors.

use godot::prelude::*;
use wayfare::Searcher;

use super::points::{Point, Points, distance};
use super::returned::Returned;
use super::{Request, overrides, weighted};
use crate::error::{Error, or_blank};
use crate::vector::{Vector, packed};

macro_rules! astar_class {
    ($(#[doc = $doc:tt])+ $class:ident, $vector:ident) => {
        $(#[doc = $doc])+
        ///
        /// A path is a cheapest one, even with weight scales below 1. Of several that cost the same, it
        /// may be another one than Godot finds.
        #[derive(GodotClass)]
        #[class(init, tool, base = RefCounted)]
        pub struct $class {
            /// If true, `_filter_neighbor` is asked about each move.
            #[var(get = is_neighbor_filter_enabled)]
            neighbor_filter_enabled: bool,
            points: Points,
            searcher: Searcher<Points>,
            base: Base<RefCounted>,
        }

        #[godot_api]
        impl $class {
            #[func]
            fn is_neighbor_filter_enabled(&self) -> bool {
                self.neighbor_filter_enabled
            }

            /// Override this to give the length of a move. The default is the distance.
            #[func(virtual, gd_self)]
            fn compute_cost(this: Gd<Self>, from_id: i64, to_id: i64) -> Returned<f64> {
                let points = &this.bind().points;
                Returned(or_blank(|| Ok(distance(points.get(from_id)?, points.get(to_id)?))))
            }

            /// Override this to estimate the cost from a point to the goal. The default is the distance.
            #[func(virtual, gd_self)]
            fn estimate_cost(this: Gd<Self>, from_id: i64, end_id: i64) -> Returned<f64> {
                let points = &this.bind().points;
                Returned(or_blank(|| Ok(distance(points.get(from_id)?, points.get(end_id)?))))
            }

            /// Override this and return true to forbid a move. It needs `neighbor_filter_enabled`.
            #[func(virtual, gd_self)]
            fn filter_neighbor(this: Gd<Self>, from_id: i64, neighbor_id: i64) -> Returned<bool> {
                let _ = (this, from_id, neighbor_id);
                Returned(false)
            }

            /// An id that no point has.
            #[func]
            fn get_available_point_id(&mut self) -> i64 {
                self.points.available_id()
            }

            /// Adds a point, or changes the one that has this id. The length of a move into it is
            /// multiplied by its weight scale.
            #[func]
            fn add_point(&mut self, id: i64, position: $vector, #[opt(default = 1.0)] weight_scale: real) {
                or_blank(|| self.points.add(id, position.to_3d(), weight_scale))
            }

            /// Removes a point and its connections.
            #[func]
            fn remove_point(&mut self, id: i64) {
                or_blank(|| self.points.remove(id))
            }

            /// True if a point has this id.
            #[func]
            fn has_point(&self, id: i64) -> bool {
                self.points.has(id)
            }

            /// Where a point is.
            #[func]
            fn get_point_position(&self, id: i64) -> $vector {
                or_blank(|| Ok(Vector::from_3d(self.points.get(id)?.position)))
            }

            /// Moves a point.
            #[func]
            fn set_point_position(&mut self, id: i64, position: $vector) {
                or_blank(|| self.points.get_mut(id).map(|point| point.position = position.to_3d()))
            }

            /// What the length of a move into a point is multiplied by.
            #[func]
            fn get_point_weight_scale(&self, id: i64) -> real {
                or_blank(|| self.points.get(id).map(Point::weight_scale))
            }

            /// Sets what the length of a move into a point is multiplied by.
            #[func]
            fn set_point_weight_scale(&mut self, id: i64, weight_scale: real) {
                or_blank(|| self.points.add(id, self.points.get(id)?.position, weight_scale))
            }

            /// True if paths keep out of a point.
            #[func]
            fn is_point_disabled(&self, id: i64) -> bool {
                or_blank(|| Ok(self.points.get(id)?.is_disabled))
            }

            /// Keeps paths out of a point, or lets them in again.
            #[func]
            fn set_point_disabled(&mut self, id: i64, #[opt(default = true)] disabled: bool) {
                or_blank(|| self.points.get_mut(id).map(|point| point.is_disabled = disabled))
            }

            /// Lets paths move from one point to another, and back if it is bidirectional.
            #[func]
            fn connect_points(&mut self, id: i64, to_id: i64, #[opt(default = true)] bidirectional: bool) {
                or_blank(|| self.points.connect([id, to_id], bidirectional))
            }

            /// Removes the move from one point to another, and the move back if it is bidirectional.
            #[func]
            fn disconnect_points(&mut self, id: i64, to_id: i64, #[opt(default = true)] bidirectional: bool) {
                or_blank(|| self.points.disconnect([id, to_id], bidirectional))
            }

            /// True if there is a move from one point to the other. If bidirectional, a move back counts too.
            #[func]
            fn are_points_connected(&self, id: i64, to_id: i64, #[opt(default = true)] bidirectional: bool) -> bool {
                self.points.are_connected([id, to_id], bidirectional)
            }

            /// The points that a point has moves to.
            #[func]
            fn get_point_connections(&self, id: i64) -> PackedInt64Array {
                or_blank(|| Ok(self.points.connections(self.points.get(id)?).map(|to| to.id).collect()))
            }

            /// The id of every point.
            #[func]
            fn get_point_ids(&self) -> PackedInt64Array {
                self.points.iter().map(|point| point.id).collect()
            }

            /// The number of points.
            #[func]
            fn get_point_count(&self) -> i64 {
                self.points.iter().len() as i64
            }

            /// The number of points that there is room for.
            #[func]
            fn get_point_capacity(&self) -> i64 {
                self.points.capacity() as i64
            }

            /// Makes room for this many points in all.
            #[func]
            fn reserve_space(&mut self, num_nodes: i64) {
                or_blank(|| self.points.reserve(num_nodes))
            }

            /// Removes every point.
            #[func]
            fn clear(&mut self) {
                self.points = Points::default();
            }

            /// The id of the point that is closest to a position, or -1 if there is none.
            #[func]
            fn get_closest_point(&self, to_position: $vector, #[opt(default = false)] include_disabled: bool) -> i64 {
                self.points.closest(to_position.to_3d(), include_disabled).unwrap_or(-1)
            }

            /// The closest position on any connection between two enabled points.
            #[func]
            fn get_closest_position_in_segment(&self, to_position: $vector) -> $vector {
                Vector::from_3d(self.points.closest_on_connection(to_position.to_3d()).unwrap_or_default())
            }

            /// The ids of a cheapest path, or none if there is no path. A partial path ends as close to
            /// the goal as it can.
            #[func(gd_self)]
            fn get_id_path(this: Gd<Self>, from_id: i64, to_id: i64, #[opt(default = false)] allow_partial_path: bool) -> PackedInt64Array {
                let request = Request { from: from_id, to: to_id, allows_partial: allow_partial_path };
                or_blank(|| Self::path(this, request)).into()
            }

            /// The positions of the points that `get_id_path` gives.
            #[func(gd_self)]
            fn get_point_path(this: Gd<Self>, from_id: i64, to_id: i64, #[opt(default = false)] allow_partial_path: bool) -> PackedArray<$vector> {
                let path = Self::get_id_path(this.clone(), from_id, to_id, allow_partial_path);
                let points = &this.bind().points;
                packed(path.as_slice().iter().filter_map(|&id| Some(points.get(id).ok()?.position)))
            }
        }

        impl $class {
            fn path(mut this: Gd<Self>, request: Request<i64>) -> Result<Vec<i64>, Error> {
                let is_scripted = overrides(&this, &["_compute_cost", "_estimate_cost", "_filter_neighbor"]);
                let mut graph = this.bind_mut();
                let Self { points, searcher, neighbor_filter_enabled: filters, .. } = &mut *graph;
                let (start, goal) = (points.get(request.from)?, points.get(request.to)?);
                if start.is_disabled {
                    return Ok(Vec::new());
                } else if !is_scripted {
                    return plain_path(points, searcher, request);
                }
                let (filters, is_goal_open) = (*filters, !goal.is_disabled);
                // The script may call the graph's methods.
                drop(graph);
                let successors = |&from: &i64| {
                    let (moves, this) = (moves_from(&this.bind().points, from), &this);
                    let is_allowed = move |&(to, _): &(i64, real)| !(filters && Self::filter_neighbor(this.clone(), from, to).0);
                    let cost = move |(to, scale)| (to, weighted(Self::compute_cost(this.clone(), from, to).0, scale));
                    moves.into_iter().filter(is_allowed).map(cost)
                };
                let estimate = |from| Self::estimate_cost(this.clone(), from, request.to).0;
                let space = wayfare::from_fn(successors).with_heuristic(|&from: &i64, _: &i64| estimate(from));
                request.solve((&mut Searcher::new(), &space), is_goal_open, |query| query, estimate)
            }
        }
    };
}

astar_class! {
    /// A replacement for `AStar2D`, with the same properties and methods. Change the class name and nothing else.
    WayfareAStar2D, Vector2
}

astar_class! {
    /// A replacement for `AStar3D`, with the same properties and methods. Change the class name and nothing else.
    WayfareAStar3D, Vector3
}

/// The path where no script has a say.
fn plain_path(
    points: &Points,
    searcher: &mut Searcher<Points>,
    Request { from, to, allows_partial }: Request<i64>,
) -> Result<Vec<i64>, Error> {
    let request = Request { from: points.slot(from)?, to: points.slot(to)?, allows_partial };
    let goal = points.at(request.to);
    let estimate = |slot| distance(points.at(slot), goal);
    let path = request.solve((searcher, points), !goal.is_disabled, |query| query, estimate)?;
    Ok(path.into_iter().map(|slot| points.at(slot).id).collect())
}

/// The id and the weight scale of each enabled point that a point leads to.
fn moves_from(points: &Points, id: i64) -> Vec<(i64, real)> {
    let connections = points.get(id).into_iter().flat_map(|point| points.connections(point));
    connections.filter(|to| !to.is_disabled).map(|to| (to.id, to.weight_scale())).collect()
}
