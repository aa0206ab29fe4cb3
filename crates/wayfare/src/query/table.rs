//! The one table of options: each one's name, type, default and help, and the maps that take it.
//!
//! A row gives [`Query`] its builder method and its field. The command's flags, the keys of a step,
//! each binding's declarations and the manual's table all follow from these rows.

use std::f64::consts::SQRT_2;

use super::Query;
use super::choices::{Algorithm, Corners, Moves, Points};
use super::declare::option_table;
use super::heuristic::Heuristic;
use super::info::Support::{Honoured, Ignored, IgnoredIf, Refused};
use super::info::{OptionGroup, OptionInfo, Support, ValueKind};
use super::value::{OptionValue, Stored};
use crate::error::Error;

/// The support of grids, voxels, graphs, navmeshes and spaces of your own, in that order.
type Maps = [Support; 5];

const EVERY_MAP: Maps = [Honoured; 5];
const NO_CELLS: Support = Refused { needs: "cells", fix: "leave it out" };
const NO_WALLS: Support = Refused { needs: "walls", fix: "leave it out" };
const NO_ARCS: Support = Refused { needs: "arcs", fix: "leave it out" };
const NO_CELL_ARCS: Support = Refused { needs: "arcs", fix: "use overlay instead" };
const NO_POSITIONS: Support =
    Refused { needs: "positions", fix: "accept more states in its is_goal" };

fn is_distance(distance: f64) -> bool {
    distance >= 0.0 && distance.is_finite()
}

option_table! {
    // These are fixed once a search has begun.
    options {
        /// Default: [`Moves::Eight`], or on voxels [`Moves::TwentySix`].
        Moves moves(Moves): Option<Moves> = None, {
            help: "The neighbours of a cell: 8, 4, a hex layout or any angle; among voxels 26, 18 or 6, or 8 or 4 to keep to one floor.",
            value: Choice(Moves::NAMES), default: "8, 26 among voxels, or the map's own hexes", group: Moves,
            maps: [Honoured, Honoured, IgnoredIf(&["8", "4"]), IgnoredIf(&["8", "any"]), IgnoredIf(&["8"])],
        }
        /// Default: [`Corners::Never`].
        Corners corners(Corners): Corners = Corners::Never, {
            help: "When a diagonal move may cut a corner: never, if one side cell is free, or always.",
            value: Choice(Corners::NAMES), default: "never", group: Moves,
            maps: [Honoured, Honoured, Ignored, NO_CELLS, NO_CELLS],
        }
        /// Default: sqrt(2).
        DiagonalCost diagonal_cost(f64): f64 = SQRT_2, {
            help: "The length of a diagonal move.",
            value: Number, default: "sqrt(2)", group: Moves,
            maps: [Honoured, Honoured, Ignored, NO_CELLS, NO_CELLS],
            valid: |cost: f64| cost > 0.0 && cost.is_finite(),
            advice: "use a finite number above 0, or 4-way moves for no diagonals",
        }
        /// A move costs the costliest cell that the unit then covers. Default: 1. At most 255, or 16 on voxels.
        Size size(u32): u32 = 1, {
            help: "The unit covers this many cells along each axis, and its point is the top-left one.",
            value: Count, default: "1", group: Unit,
            maps: [Honoured, Honoured, NO_CELLS, Refused { needs: "cells", fix: "use radius instead" }, NO_CELLS],
            valid: |size: f64| size >= 1.0,
            advice: "use 1 for a unit of one cell, or more",
        }
        /// The first query for a radius erodes the mesh, and later ones reuse that. Default: 0.
        Radius radius(f64): f64 = 0.0, {
            help: "On a navmesh, keep this far from walls, obstacles and blocked areas, less the radius that the mesh was baked for.",
            value: Distance, default: "0", group: Unit,
            maps: [
                Refused { needs: "polygons", fix: "use size, inflate the walls, or bake a navmesh" },
                Refused { needs: "polygons", fix: "use size instead" },
                NO_WALLS,
                Honoured,
                NO_WALLS,
            ],
            valid: is_distance,
            advice: "use a finite distance of 0 or more",
        }
        /// The distance is a straight line, or on hexes a count of steps. Default: 0.
        Within within(f64): f64 = 0.0, {
            help: "Arrive at any free point at most this far from a goal, which may itself be blocked.",
            value: Distance, default: "0", group: Goal,
            maps: [Honoured, Honoured, Honoured, Honoured, NO_POSITIONS],
            valid: is_distance,
            advice: "use a finite distance of 0 or more",
        }
        /// Of several such points it takes the cheapest. The outcome is then [`Partial`](crate::Outcome::Partial).
        Nearest nearest(bool): bool = false, {
            help: "If no goal can be reached, go to the reachable point that is closest to one.",
            value: Flag, default: "off", group: Goal,
            maps: [Honoured, Honoured, Honoured, Honoured, NO_POSITIONS],
        }
        /// Other maps ignore it. Default: 0.
        Snap snap(f64): f64 = 0.0, {
            help: "On a navmesh, move each end to the closest point of the mesh within this distance.",
            value: Distance, default: "0", group: Goal,
            maps: [Ignored, Ignored, Ignored, Honoured, Ignored],
            valid: is_distance,
            advice: "use a finite distance of 0 or more",
        }
        /// Default: [`Algorithm::Auto`].
        Algorithm algorithm(Algorithm): Algorithm = Algorithm::Auto, {
            help: "How to search. auto is the fastest exact method. If the one named cannot answer the query, another runs, and the answer says which.",
            value: Choice(Algorithm::NAMES), default: "auto", group: Search,
            maps: EVERY_MAP,
        }
        /// Default: [`Heuristic::AUTO`].
        Heuristic heuristic(Heuristic): Heuristic = Heuristic::AUTO, {
            help: "The estimate of the cost to the goal. auto never overestimates. Several names mean their maximum.",
            value: Choices(Heuristic::NAMES), default: "auto", group: Search,
            maps: EVERY_MAP,
        }
        /// The search is ordered by `g + weight * h`. The bound holds if the heuristic never
        /// overestimates. Default and minimum: 1.
        Weight weight(f64): f64 = 1.0, {
            help: "Accept a path of up to this many times the cheapest, to find it sooner.",
            value: Number, default: "1", group: Search,
            maps: EVERY_MAP,
            valid: |weight: f64| weight >= 1.0 && weight.is_finite(),
            advice: "use 1 for the cheapest path, or a larger finite number to trade cost for speed",
        }
        /// Default: [`Points::Cells`].
        Points points(Points): Points = Points::Cells, {
            help: "Which points of the path to list: all its cells, only its corners, or none.",
            value: Choice(Points::NAMES), default: "cells", group: Search,
            maps: EVERY_MAP,
        }
        /// See [`Answer::waypoints`](crate::Answer::waypoints).
        Smooth smooth(bool): bool = false, {
            help: "Add waypoints, joined by straight lines that cross no wall and no ground that costs more than the path's.",
            value: Flag, default: "off", group: Search,
            maps: [Honoured, Honoured, NO_CELLS, Ignored, NO_CELLS],
        }
    }
    // These can be raised while a search is paused.
    limits {
        /// A path that costs exactly this is accepted.
        MaxCost max_cost(f64): Option<f64> = None, {
            help: "Accept only a path that costs at most this.",
            value: Distance, default: "none", group: Budget,
            maps: EVERY_MAP,
            valid: |cost: f64| cost >= 0.0,
            advice: "use 0 or more, or leave it out for no limit",
        }
        MaxExpansions max_expansions(u64): Option<u64> = None, {
            help: "Stop, incomplete, rather than expand more nodes than this.",
            value: Count, default: "none", group: Budget,
            maps: EVERY_MAP,
        }
        /// It counts the search's records and open list, and the tables that a grid builds for it: a view, clusters or a mesh.
        /// If those do not fit, a search runs that needs none. The map, and capacity kept from other searches, do not count.
        MaxMemory max_memory(usize): Option<usize> = None, {
            help: "Stop, incomplete, rather than let the search take more bytes than this.",
            value: Bytes, default: "none", group: Budget,
            maps: EVERY_MAP,
        }
    }
    // These are not single values of a query. `Query` and `Prepare` have methods of their own for
    // some, and the caller of the search carries out the others.
    others {
        Cost cost {
            help: "What each terrain class costs this unit: a number above 0, or blocked.",
            value: ClassCosts, default: "none", group: Unit,
            maps: [Honoured, Honoured, NO_CELLS, Honoured, NO_CELLS],
        }
        Overlay overlay {
            help: "An extra cost for each of some cells, for this query alone: 0 or more, or blocked.",
            value: PointCosts, default: "none", group: Unit,
            maps: [Honoured, Honoured, NO_CELLS, Refused { needs: "cells", fix: "give areas a cost, or add an obstacle" }, NO_CELLS],
        }
        ArcOverlay arc_overlay {
            help: "An extra cost for each of some arcs of a graph, for this query alone: 0 or more, or blocked.",
            value: ArcCosts, default: "none", group: Unit,
            maps: [NO_CELL_ARCS, NO_CELL_ARCS, Honoured, NO_ARCS, NO_ARCS],
        }
        Slice slice {
            help: "Run in steps of at most this many expansions. The answer is the same.",
            value: Count, default: "none", group: Budget,
            maps: EVERY_MAP,
        }
        Trace trace {
            help: "Write the search's events to this file.",
            value: File, default: "none", group: Search,
            maps: EVERY_MAP,
        }
        MaxIndexMemory max_index_memory {
            help: "The most bytes that the indexes of prepare may take.",
            value: Bytes, default: "256MB", group: Prepare,
            maps: [Honoured, Honoured, Honoured, Honoured, Ignored],
        }
        IndexEffort index_effort {
            help: "How much work prepare may do, as a multiple of the default for a map of this size.",
            value: Number, default: "1", group: Prepare,
            maps: [Honoured, Honoured, Honoured, Honoured, Ignored],
        }
    }
}
