//! The engine, through its public API, against the testkit's oracles.

mod budgets;
mod changes;
mod common;
mod errors;
mod exhaustive;
mod files;
mod flows;
mod graphs;
mod grids;
mod hpa;
mod many;
mod prepared;
mod scheduler;
mod snapshots;
mod spaces;
mod traces;
