//! An answer as C sees it. The values of its enums are released, so add new ones at the end.

use std::ffi::c_char;
use std::ptr::null;

use wayfare::{Algorithm, Quality, Reason};
use wayfare_runtime::handles::Answer;
use wayfare_runtime::{Status, Summary};

use crate::arguments::wayfare_point;
use crate::link::{LinkList, wayfare_link_taken};

/// How a query ended.
#[repr(C)]
pub enum wayfare_status {
    /// A path reaches the goal.
    Found,
    /// No path reaches the goal, which is proven. The path leads to the nearest reachable point.
    Partial,
    /// No path reaches the goal, which is proven.
    NoPath,
    /// The search stopped early. A path may or may not exist.
    Incomplete,
}

/// What is proven about the cost of a path.
#[repr(C)]
pub enum wayfare_quality {
    /// There is no path.
    None,
    /// No path is cheaper.
    Exact,
    /// The path costs at most the answer's bound times the cheapest.
    Bounded,
    /// The path is legal, and nothing more is known.
    Unproven,
}

/// Why no path to the goal was found.
#[repr(C)]
pub enum wayfare_reason {
    /// A path was found.
    None,
    /// The unit cannot stand at the start.
    StartBlocked,
    /// The unit cannot stand at any goal.
    GoalBlocked,
    /// No moves lead from the start to a goal.
    Unreachable,
    /// No path is within the limit on its cost.
    OverMaxCost,
    /// The budget of expansions ran out.
    MaxExpansions,
    /// The budget of memory ran out.
    MaxMemory,
    /// The search was cancelled, or has not ended yet.
    Cancelled,
    /// The path that was found costs more than the limit, and is not proven to be the cheapest.
    Inconclusive,
}

/// A search algorithm. If the one that is asked for cannot answer a query, another runs.
#[repr(C)]
pub enum wayfare_algorithm {
    /// The fastest exact method for the map and the query.
    Auto,
    /// Dijkstra's algorithm, which uses no heuristic.
    Dijkstra,
    /// A*, or weighted A* when the weight is above 1.
    Astar,
    /// Jump point search.
    Jps,
    /// A lookup in the index of a prepared map.
    HubLabels,
    /// D* Lite, which repairs the last plan to the same goal. Keep a searcher for each unit.
    DstarLite,
    /// HPA*, which is fast on large grids but not exact.
    Hpa,
    /// The shortest path at any angle, on a navmesh.
    Polyanya,
    /// A* over the polygons of a navmesh, pulled tight.
    Corridor,
    /// A* that expands 8x8 cells at a time, for terrain and hexes.
    BlockAstar,
}

/// The work that a query took.
#[repr(C)]
pub struct wayfare_stats {
    pub expanded: u64,
    pub generated: u64,
    pub reopened: u64,
    pub stale: u64,
    pub peak_open: u64,
    pub micros: f64,
}

/// The result of a query. One that is lent lasts until its thread is next lent an answer, or ends.
/// A number that does not apply is NaN. Later releases may add fields at the end.
#[repr(C)]
pub struct wayfare_answer {
    pub status: wayfare_status,
    pub quality: wayfare_quality,
    pub reason: wayfare_reason,
    pub algorithm: wayfare_algorithm,
    pub cost: f64,
    /// No path costs less than this.
    pub lower_bound: f64,
    /// The path costs at most this many times the cheapest.
    pub bound: f64,
    /// The version of the map that was searched.
    pub version: u64,
    pub stats: wayfare_stats,
    /// From the start to the goal, both included.
    pub path: *const wayfare_point,
    pub path_length: usize,
    /// The ends of the straight legs, if the option "smooth" is on.
    pub waypoints: *const wayfare_point,
    pub waypoints_length: usize,
    /// The events as JSON Lines, if the option "trace" is "-". Otherwise NULL.
    pub trace: *const c_char,
    /// Whether the points are cells, voxels or nodes, rather than positions.
    pub is_whole: bool,
    /// The legs of the path that take links, in order.
    pub links: *const wayfare_link_taken,
    pub links_length: usize,
}

impl From<Status> for wayfare_status {
    fn from(status: Status) -> Self {
        match status {
            Status::Found => Self::Found,
            Status::Partial => Self::Partial,
            Status::NoPath => Self::NoPath,
            Status::Incomplete => Self::Incomplete,
            Status::Edited | Status::Done | Status::Ticked | Status::Error => {
                unreachable!("no query ends as {status:?}")
            }
        }
    }
}

impl From<Quality> for wayfare_quality {
    fn from(quality: Quality) -> Self {
        match quality {
            Quality::Exact => Self::Exact,
            Quality::Bounded => Self::Bounded,
            Quality::Unproven => Self::Unproven,
        }
    }
}

impl From<Reason> for wayfare_reason {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::StartBlocked => Self::StartBlocked,
            Reason::GoalBlocked => Self::GoalBlocked,
            Reason::Unreachable => Self::Unreachable,
            Reason::OverMaxCost => Self::OverMaxCost,
            Reason::MaxExpansions => Self::MaxExpansions,
            Reason::MaxMemory => Self::MaxMemory,
            Reason::Cancelled => Self::Cancelled,
            Reason::Inconclusive => Self::Inconclusive,
        }
    }
}

impl From<Algorithm> for wayfare_algorithm {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Auto => Self::Auto,
            Algorithm::Dijkstra => Self::Dijkstra,
            Algorithm::AStar => Self::Astar,
            Algorithm::Jps => Self::Jps,
            Algorithm::HubLabels => Self::HubLabels,
            Algorithm::DStarLite => Self::DstarLite,
            Algorithm::Hpa => Self::Hpa,
            Algorithm::Polyanya => Self::Polyanya,
            Algorithm::Corridor => Self::Corridor,
            Algorithm::BlockAStar => Self::BlockAstar,
        }
    }
}

impl wayfare_answer {
    /// The result points into `answer` and `links`.
    pub fn new(summary: &Summary, answer: &mut Answer, links: &mut LinkList) -> Self {
        let Summary { version, stats, micros, .. } = *summary;
        let wayfare::Stats { expanded, generated, reopened, stale, peak_open, .. } = stats;
        let [cost, lower_bound, bound] = [summary.cost, summary.lower_bound, summary.bound]
            .map(|number| number.unwrap_or(f64::NAN));
        answer.trace.extend((!answer.trace.is_empty()).then_some(0));
        Self {
            status: summary.status.into(),
            quality: summary.quality.map_or(wayfare_quality::None, Into::into),
            reason: summary.reason.map_or(wayfare_reason::None, Into::into),
            algorithm: summary.algorithm.into(),
            cost,
            lower_bound,
            bound,
            version,
            stats: wayfare_stats { expanded, generated, reopened, stale, peak_open, micros },
            path: answer.path.as_ptr().cast(),
            path_length: answer.path.len(),
            waypoints: answer.waypoints.as_ptr().cast(),
            waypoints_length: answer.waypoints.len(),
            trace: if answer.trace.is_empty() { null() } else { answer.trace.as_ptr().cast() },
            is_whole: answer.is_whole,
            links: links.fill(&answer.links).as_ptr(),
            links_length: answer.links.len(),
        }
    }
}
