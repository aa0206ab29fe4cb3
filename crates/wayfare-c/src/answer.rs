//! The answer that a thread is lent.

use std::cell::RefCell;
use std::ffi::c_char;
use std::ptr::null;

use wayfare::{Algorithm, Quality, Reason};
use wayfare_api::host::Answer;
use wayfare_api::{Error, Status, Summary};

use crate::arguments::wayfare_point;

/// How a query ended.
#[repr(C)]
pub enum wayfare_status {
    /// A path reaches the goal.
    Found,
    /// It is proven that none does, and the path leads to the nearest point.
    Partial,
    /// It is proven that there is none.
    NoPath,
    /// A budget ran out, and nothing is claimed.
    Incomplete,
}

/// What is proven of a path.
#[repr(C)]
pub enum wayfare_quality {
    /// There is no path.
    None,
    /// No path is cheaper.
    Exact,
    /// It costs at most `bound` times the cheapest.
    Bounded,
    /// It is legal.
    Unproven,
}

/// Why the status is not found.
#[repr(C)]
pub enum wayfare_reason {
    None,
    StartBlocked,
    GoalBlocked,
    Unreachable,
    OverMaxCost,
    MaxExpansions,
    MaxMemory,
    Cancelled,
    Inconclusive,
}

/// The algorithm that ran.
#[repr(C)]
pub enum wayfare_algorithm {
    Auto,
    Dijkstra,
    Astar,
    Jps,
    HubLabels,
    DstarLite,
    Hpa,
    Polyanya,
    Corridor,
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

/// An answer. It is lent until its thread next calls a function that gives one, or ends.
/// A number that does not apply is NaN. Later releases may add fields at the end.
#[repr(C)]
pub struct wayfare_answer {
    pub status: wayfare_status,
    pub quality: wayfare_quality,
    pub reason: wayfare_reason,
    pub algorithm: wayfare_algorithm,
    pub cost: f64,
    /// No path is cheaper.
    pub lower_bound: f64,
    pub bound: f64,
    /// The count of edits to the map that it is true of.
    pub version: u64,
    pub stats: wayfare_stats,
    /// From the start to the goal, both included.
    pub path: *const wayfare_point,
    pub path_length: usize,
    /// Those of the option `smooth`.
    pub waypoints: *const wayfare_point,
    pub waypoints_length: usize,
    /// The events as JSON Lines, if the option `trace` is "-". Otherwise NULL.
    pub trace: *const c_char,
    /// Whether the points are cells, voxels or nodes, rather than positions.
    pub is_whole: bool,
}

thread_local! {
    static LENT: RefCell<(Answer, Option<wayfare_answer>)> = RefCell::default();
}

/// Has the thread's answer filled in, and lends it.
pub fn lend(
    fill: impl FnOnce(&mut Answer) -> Result<Summary, Error>,
) -> Result<*const wayfare_answer, Error> {
    lend_if_any(|answer| Some(fill(answer)))
}

/// The same, or null if there is nothing to fill it with.
pub fn lend_if_any(
    fill: impl FnOnce(&mut Answer) -> Option<Result<Summary, Error>>,
) -> Result<*const wayfare_answer, Error> {
    LENT.with_borrow_mut(|(answer, view)| {
        let Some(summary) = fill(answer) else { return Ok(null()) };
        Ok(&raw const *view.insert(wayfare_answer::new(&summary?, answer)))
    })
}

impl wayfare_answer {
    fn new(summary: &Summary, answer: &mut Answer) -> Self {
        let Summary { version, stats, micros, .. } = *summary;
        let wayfare::Stats { expanded, generated, reopened, stale, peak_open, .. } = stats;
        let [cost, lower_bound, bound] = [summary.cost, summary.lower_bound, summary.bound]
            .map(|number| number.unwrap_or(f64::NAN));
        answer.trace.extend((!answer.trace.is_empty()).then_some(0));
        Self {
            status: match summary.status {
                Status::Found => wayfare_status::Found,
                Status::Partial => wayfare_status::Partial,
                Status::NoPath => wayfare_status::NoPath,
                _ => wayfare_status::Incomplete,
            },
            quality: match summary.quality {
                Some(Quality::Exact) => wayfare_quality::Exact,
                Some(Quality::Bounded) => wayfare_quality::Bounded,
                Some(_) => wayfare_quality::Unproven,
                None => wayfare_quality::None,
            },
            reason: match summary.reason {
                Some(Reason::StartBlocked) => wayfare_reason::StartBlocked,
                Some(Reason::GoalBlocked) => wayfare_reason::GoalBlocked,
                Some(Reason::Unreachable) => wayfare_reason::Unreachable,
                Some(Reason::OverMaxCost) => wayfare_reason::OverMaxCost,
                Some(Reason::MaxExpansions) => wayfare_reason::MaxExpansions,
                Some(Reason::MaxMemory) => wayfare_reason::MaxMemory,
                Some(Reason::Cancelled) => wayfare_reason::Cancelled,
                Some(_) => wayfare_reason::Inconclusive,
                None => wayfare_reason::None,
            },
            algorithm: match summary.algorithm {
                Algorithm::Dijkstra => wayfare_algorithm::Dijkstra,
                Algorithm::AStar => wayfare_algorithm::Astar,
                Algorithm::Jps => wayfare_algorithm::Jps,
                Algorithm::HubLabels => wayfare_algorithm::HubLabels,
                Algorithm::DStarLite => wayfare_algorithm::DstarLite,
                Algorithm::Hpa => wayfare_algorithm::Hpa,
                Algorithm::Polyanya => wayfare_algorithm::Polyanya,
                Algorithm::Corridor => wayfare_algorithm::Corridor,
                _ => wayfare_algorithm::Auto,
            },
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
        }
    }
}
