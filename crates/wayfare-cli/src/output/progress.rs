//! A progress bar for long jobs.

use std::cell::Cell;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Runs a job with a monitor that shows its [`Progress`].
pub fn monitored<T>(job: impl FnOnce(wayfare::Monitor) -> T) -> T {
    Progress::during(|progress| job(wayfare::Monitor::new().progress(progress)))
}

/// A progress bar on standard error. It appears only on a terminal, and only after half a second.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    /// The resolution of a bar that shows a fraction from 0 to 1.
    const TICKS: f64 = 1000.0;

    /// Shows a bar while a job runs. The job receives a callback for the fraction that is done.
    pub fn during<T>(job: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
        let progress = Self::new(Self::TICKS as u64);
        job(&|share| progress.set((share * Self::TICKS) as u64))
    }

    /// The progress callback for a query that builds a mesh or clusters. The bar appears at the
    /// first call, and is removed at 1.
    pub fn on_build_progress(share: f64) {
        thread_local!(static SHOWN: Cell<Option<Progress>> = const { Cell::new(None) });
        let shown = SHOWN.take();
        if share < 1.0 {
            let progress = shown.unwrap_or_else(|| Self::new(Self::TICKS as u64));
            progress.set((share * Self::TICKS) as u64);
            SHOWN.set(Some(progress));
        }
    }

    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% in {elapsed}");
        let bar = ProgressBar::new(total).with_finish(ProgressFinish::AndClear);
        Self { bar: bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())) }
    }

    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden() }
    }

    pub fn set(&self, done: u64) {
        if self.bar.elapsed() > Duration::from_millis(500) {
            self.bar.set_position(done);
        }
    }
}
