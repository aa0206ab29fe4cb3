//! The engine, through its public API, against the testkit's oracles.

mod budgets;
mod common;
mod errors;
mod exhaustive;
mod files;
mod graphs;
mod grids;
mod many;
mod prepared;
mod snapshots;
mod spaces;
mod traces;
