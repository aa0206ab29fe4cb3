//! The stopwatch and the tables.

use std::time::{Duration, Instant};

/// The time of one call in microseconds: the best over 0.3 seconds, and of at least three calls
/// unless that takes over 3 seconds.
pub fn micros(mut work: impl FnMut()) -> f64 {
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

pub fn header(names: &[&str]) {
    println!("| {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len() - 1));
}

/// The result of one call, and the seconds that it took.
pub fn seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}
