//! The names of the enums' values, as JSON has them. Each function takes an int, because C can pass any value.

use std::ffi::{CString, c_char, c_int};
use std::sync::LazyLock;

use serde_json::json;
use wayfare::{Algorithm, ErrorKind, Quality, Reason};
use wayfare_runtime::{AgentReason, AgentState, FleetState, Status};

use crate::agent::{wayfare_agent_reason, wayfare_agent_state};
use crate::answer::{wayfare_algorithm, wayfare_quality, wayfare_reason, wayfare_status};
use crate::error::wayfare_code;
use crate::fleet::wayfare_fleet_state;
use crate::reservations::wayfare_at_end;

/// The values of one C enum, each with its name.
type Names = LazyLock<Vec<(c_int, CString)>>;

fn names<T: Copy>(all: &[T], named: fn(T) -> (c_int, String)) -> Vec<(c_int, CString)> {
    let for_c = |(value, name)| (value, CString::new(name).unwrap_or_default());
    all.iter().copied().map(named).map(for_c).collect()
}

fn name(names: &Names, value: c_int) -> *const c_char {
    names.iter().find(|(known, _)| *known == value).map_or(c"", |(_, name)| name).as_ptr()
}

/// The name of a wayfare_code, such as "out_of_bounds". Like all these names, it is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_code_name(code: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(ErrorKind::ALL, |kind| (wayfare_code::from(kind) as c_int, kind.to_string()))
    });
    if code == wayfare_code::Ok as c_int { c"ok".as_ptr() } else { name(&NAMES, code) }
}

/// The name of a wayfare_status, such as "no_path".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_status_name(status: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(&[Status::Found, Status::Partial, Status::NoPath, Status::Incomplete], |status| {
            let name = json!(status).as_str().unwrap_or_default().to_owned();
            (wayfare_status::from(status) as c_int, name)
        })
    });
    name(&NAMES, status)
}

/// The name of a wayfare_quality, such as "exact". None is "".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_quality_name(quality: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(Quality::ALL, |each| (wayfare_quality::from(each) as c_int, each.to_string()))
    });
    name(&NAMES, quality)
}

/// The name of a wayfare_reason, such as "goal_blocked". None is "".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_reason_name(reason: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(Reason::ALL, |each| (wayfare_reason::from(each) as c_int, each.to_string()))
    });
    name(&NAMES, reason)
}

/// The name of a wayfare_algorithm, such as "dstar-lite".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_algorithm_name(algorithm: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(Algorithm::ALL, |each| (wayfare_algorithm::from(each) as c_int, each.to_string()))
    });
    name(&NAMES, algorithm)
}

/// The name of a wayfare_agent_state, such as "on_link".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_agent_state_name(state: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(AgentState::ALL, |each| (wayfare_agent_state::from(each) as c_int, each.to_string()))
    });
    name(&NAMES, state)
}

/// The name of a wayfare_agent_reason, such as "blocked_by_agents". None is "".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_agent_reason_name(reason: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(AgentReason::ALL, |each| {
            (wayfare_agent_reason::from(Some(each)) as c_int, each.to_string())
        })
    });
    name(&NAMES, reason)
}

/// The name of a wayfare_fleet_state, such as "no_path".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_fleet_state_name(state: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        names(&FleetState::ALL, |each| (wayfare_fleet_state::from(each) as c_int, each.to_string()))
    });
    name(&NAMES, state)
}

/// The name of a wayfare_at_end: "stay" or "leave".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_at_end_name(at_end: c_int) -> *const c_char {
    static NAMES: Names = Names::new(|| {
        let all = [(wayfare_at_end::Stay, "stay"), (wayfare_at_end::Leave, "leave")];
        names(&all, |(each, name)| (each as c_int, name.to_owned()))
    });
    name(&NAMES, at_end)
}
