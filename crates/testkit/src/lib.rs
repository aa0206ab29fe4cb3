//! Oracles, path validators and generators. Nothing here depends on the engine.

pub mod data;
mod graph;
mod grid;
pub mod mesh;
mod scene;

pub use fastrand::Rng;
pub use graph::Network;
pub use grid::{Board, Rule};
pub use scene::{Scene, Spot, Unit};

/// Whether two costs agree to the engine's stated precision.
pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 2e-9 * a.abs().min(b.abs())
}

/// Whether `a` is at most `b`, to the engine's stated precision.
pub fn at_most(a: f64, b: f64) -> bool {
    a <= b || close(a, b)
}

/// Runs a property once for each seed, and names the seed of a failure.
///
/// `WAYFARE_SEEDS` multiplies the number of seeds, for a longer run, and `WAYFARE_FIRST_SEED` skips to one.
pub fn for_seeds(count: u64, mut property: impl FnMut(&mut Rng)) {
    struct Named(u64);
    impl Drop for Named {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    let number =
        |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a whole number"));
    let first = number("WAYFARE_FIRST_SEED").unwrap_or(0);
    for seed in first..first + count * number("WAYFARE_SEEDS").unwrap_or(1) {
        let _named = Named(seed);
        property(&mut Rng::with_seed(seed));
    }
}

/// One of the choices, at random.
pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}
