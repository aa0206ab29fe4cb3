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
mod links;
mod many;
mod natural;
mod prepared;
mod scheduler;
mod snapshots;
mod spaces;
mod targets;
mod traces;
mod units;
