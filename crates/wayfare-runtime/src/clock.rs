//! Timing a step.

use std::time::Instant;

/// Bare WebAssembly has no clock, so there every time is 0 and the host does the timing.
pub const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

#[derive(Clone, Copy)]
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(HAS_CLOCK.then(Instant::now))
    }

    pub fn micros(self) -> f64 {
        self.0.map_or(0.0, |began| began.elapsed().as_nanos() as f64 / 1e3)
    }
}
