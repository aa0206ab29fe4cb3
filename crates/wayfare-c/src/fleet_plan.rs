//! A fleet's plan as C sees it.

use std::ffi::{CString, c_char};

use wayfare_runtime::FleetPlan;

use crate::answer::{wayfare_quality, wayfare_reason, wayfare_status};
use crate::memory::export_view;
use crate::search::wayfare_points;

/// Paths on which no two agents collide, and what is proven about them. A number that does not apply is NaN.
/// Later releases may add fields at the end.
#[repr(C)]
pub struct wayfare_fleet_plan {
    /// Found, no path or incomplete.
    pub status: wayfare_status,
    pub quality: wayfare_quality,
    pub reason: wayfare_reason,
    /// The sum of the arrival times.
    pub cost: f64,
    /// No plan costs less than this.
    pub lower_bound: f64,
    /// The plan costs at most this many times the cheapest.
    pub bound: f64,
    /// The latest arrival time.
    pub makespan: f64,
    /// The work that the planning took, in the units of a step.
    pub work: u64,
    pub micros: f64,
    /// paths[i].points[t] is where agent i is at time t. A path ends at the agent's last arrival.
    /// There are none unless a plan was found.
    pub paths: *const wayfare_points,
    pub paths_length: usize,
    /// If there is no plan: agents that cannot all arrive, even with no others on the map.
    pub blocked_agents: *const u32,
    pub blocked_agents_length: usize,
    /// What is proven, in one line.
    pub verdict: *const c_char,
}

pub fn export_plan(plan: &FleetPlan) -> *mut wayfare_fleet_plan {
    let mut paths = vec![Vec::new(); plan.path_count()];
    for (agent, path) in paths.iter_mut().enumerate() {
        plan.write_path(agent, path);
    }
    let views = Vec::from_iter(
        paths
            .iter()
            .map(|path| wayfare_points { points: path.as_ptr().cast(), length: path.len() }),
    );
    let blocked = Vec::from_iter(plan.blocked_agents().iter().map(|&agent| agent as u32));
    let (summary, verdict) = (plan.summary(), CString::new(plan.verdict()).unwrap_or_default());
    export_view((paths, views, blocked, verdict), |(_, views, blocked, verdict)| {
        wayfare_fleet_plan {
            status: summary.status.into(),
            quality: summary.quality.map_or(wayfare_quality::None, Into::into),
            reason: summary.reason.map_or(wayfare_reason::None, Into::into),
            cost: steps_or_nan(summary.cost),
            lower_bound: steps_or_nan(summary.lower_bound),
            bound: summary.bound.unwrap_or(f64::NAN),
            makespan: steps_or_nan(summary.makespan),
            work: summary.work,
            micros: summary.micros,
            paths: views.as_ptr(),
            paths_length: views.len(),
            blocked_agents: blocked.as_ptr(),
            blocked_agents_length: blocked.len(),
            verdict: verdict.as_ptr(),
        }
    })
}

pub fn steps_or_nan(steps: Option<u64>) -> f64 {
    steps.map_or(f64::NAN, |steps| steps as f64)
}
