//! The names that JSON has for the values of the enums. Each takes an int, since C can pass any.

use std::ffi::{CStr, c_char, c_int};

fn name(value: c_int, names: &[&'static CStr]) -> *const c_char {
    usize::try_from(value).ok().and_then(|at| names.get(at)).unwrap_or(&c"").as_ptr()
}

/// The name of a wayfare_code, such as "out_of_bounds". Like the other names, it lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_code_name(code: c_int) -> *const c_char {
    let names = &[
        c"ok",
        c"out_of_bounds",
        c"unknown_node",
        c"invalid_cost",
        c"invalid_option",
        c"overflow",
        c"bad_input",
        c"internal",
    ];
    name(code, names)
}

/// The name of a wayfare_status, such as "no_path".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_status_name(status: c_int) -> *const c_char {
    name(status, &[c"found", c"partial", c"no_path", c"incomplete"])
}

/// The name of a wayfare_quality, such as "exact". None is "".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_quality_name(quality: c_int) -> *const c_char {
    name(quality, &[c"", c"exact", c"bounded", c"unproven"])
}

/// The name of a wayfare_reason, such as "goal_blocked". None is "".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_reason_name(reason: c_int) -> *const c_char {
    let names = &[
        c"",
        c"start_blocked",
        c"goal_blocked",
        c"unreachable",
        c"over_max_cost",
        c"max_expansions",
        c"max_memory",
        c"cancelled",
        c"inconclusive",
    ];
    name(reason, names)
}

/// The name of a wayfare_algorithm, such as "dstar-lite".
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_algorithm_name(algorithm: c_int) -> *const c_char {
    let names = &[
        c"auto",
        c"dijkstra",
        c"astar",
        c"jps",
        c"hub-labels",
        c"dstar-lite",
        c"hpa",
        c"polyanya",
        c"corridor",
    ];
    name(algorithm, names)
}
