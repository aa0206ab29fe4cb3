//! Measures times.

use std::time::{Duration, Instant};

/// Asks each query once, as a game would. Returns the mean time in microseconds, and the answers.
///
/// A second pass would find its data in the processor's caches, which would favour the fastest searches.
pub fn ask_once<Q, A>(queries: &[Q], ask: impl FnMut(&Q) -> A) -> (f64, Vec<A>) {
    let mut answers = Vec::with_capacity(queries.len());
    let ((), time) = seconds(|| answers.extend(queries.iter().map(ask)));
    (1e6 * time / queries.len() as f64, answers)
}

/// The best time in microseconds of a job that can be repeated, such as loading. The job is repeated
/// for 0.3 seconds. It runs at least three times, unless that takes over 3 seconds.
pub fn best_micros(mut work: impl FnMut()) -> f64 {
    let (began, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while began.elapsed() < Duration::from_millis(if runs < 3 { 3000 } else { 300 }) {
        let start = Instant::now();
        work();
        best = best.min(start.elapsed());
        runs += 1;
    }
    best.as_secs_f64() * 1e6
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<f64> = values.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

/// The result of one call, and the seconds that it took.
pub fn seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}
