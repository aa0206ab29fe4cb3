//! The engine, through its public API, against the testkit's oracles.

mod budgets;
mod common;
mod errors;
mod exhaustive;
mod graphs;
mod grids;
mod snapshots;
mod spaces;
mod traces;
