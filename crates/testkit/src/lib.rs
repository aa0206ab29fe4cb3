//! Test support: oracles (slow reference solvers), path validators and random map generators.
//!
//! Nothing here depends on the engine, so a bug in the engine cannot hide in its own reference.

pub mod crowd;
pub mod data;
pub mod fleet;
mod graph;
mod grid;
pub mod level;
pub mod mesh;
mod scene;
pub mod vehicle;

pub use fastrand::Rng;
pub use graph::Network;
pub use grid::{Board, Rule};
pub use scene::{Position, Scene, Unit};

/// Whether two costs agree to the engine's stated precision.
pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 2e-9 * a.abs().min(b.abs())
}

/// Whether `a` is at most `b`, to the engine's stated precision.
pub fn at_most(a: f64, b: f64) -> bool {
    a <= b || close(a, b)
}

/// Runs a property once for each seed, and prints the seed if it fails.
///
/// `WAYFARE_SEEDS` multiplies the number of seeds, for a longer run, and `WAYFARE_FIRST_SEED` sets the first seed.
pub fn for_seeds(count: u64, mut property: impl FnMut(&mut Rng)) {
    struct PrintSeedOnPanic(u64);
    impl Drop for PrintSeedOnPanic {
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
        let _guard = PrintSeedOnPanic(seed);
        property(&mut Rng::with_seed(seed));
    }
}

/// Picks one of the choices at random.
pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}
