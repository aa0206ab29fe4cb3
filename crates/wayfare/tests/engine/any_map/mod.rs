//! Tests of features that several kinds of map share.

mod budgets;
mod cancelling;
mod changes;
mod edited_graphs;
mod errors;
mod explanations;
mod extreme_costs;
mod files;
mod flows;
mod links;
mod many;
mod movement;
mod option_table;
mod prepared;
mod reachable;
mod scheduler;
mod snapshots;
mod targets;
mod traces;
mod watching;
