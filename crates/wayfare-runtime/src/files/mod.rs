//! Writing files so that none is lost or left half written.

pub mod atomic;
pub mod save;
