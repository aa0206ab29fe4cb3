//! `wayfare._native`, the extension module under the Python package in `bindings/python`.
//!
//! Nodes are numbers here, and arrays are bytes. Every call that locks or searches releases the GIL first.

// A new variant must be a compile error here, not something that a wildcard takes for another.
#![warn(clippy::wildcard_enum_match_arm)]

mod arguments;
mod bake;
mod build;
mod costmap;
mod crowd;
mod fleet;
mod handles;
mod interrupt;
mod map;
mod navmesh;
mod results;
mod routing;
mod vehicle;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::bake::{bake, bake_triangles};
    #[pymodule_export]
    use crate::build::{check_size, from_costs, from_edges, from_polygons, from_walls, open};
    #[pymodule_export]
    use crate::costmap::{cell_costs, costmap_values, with_costmap};
    #[pymodule_export]
    use crate::crowd::{Crowd, agent_states};
    #[pymodule_export]
    use crate::fleet::{Fleet, FleetPlan, FleetPlanner, Reservations, fleet_states};
    #[pymodule_export]
    use crate::handles::{Flow, MeshRange, PathWatcher, Scheduler, Search, Searcher};
    #[pymodule_export]
    use crate::map::Map;
    #[pymodule_export]
    use crate::navmesh::Mesh;
    #[pymodule_export]
    use crate::routing::{cost_table, k_paths};
    #[pymodule_export]
    use crate::vehicle::VehicleSearch;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
