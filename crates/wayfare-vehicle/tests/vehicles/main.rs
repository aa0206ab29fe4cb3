//! Vehicles against the validator and the formulas of the test kit.

mod common;
mod obstacles;
mod open_space;
mod verdicts;
