//! Fleets against the validator and the oracles of the test kit.

mod benchmark;
mod common;
mod errors;
mod lifelong;
mod plans;
mod reservations;
