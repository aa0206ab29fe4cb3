//! `wayfare._native`, which the Python package in `bindings/python` wraps. Nodes are numbers here,
//! and arrays are bytes. Whatever takes a lock or searches lets go of the GIL first.

mod arguments;
mod build;
mod handles;
mod map;
mod results;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::build::{from_costs, from_edges, from_polygons, from_walls, open};
    #[pymodule_export]
    use crate::handles::{Flow, Scheduler, Search, Searcher};
    #[pymodule_export]
    use crate::map::Map;
}
